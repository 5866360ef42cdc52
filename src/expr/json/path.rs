//! JSON paths, such as `lax $.items[0].name`.

use super::{Json, check_nesting, write_array};
use crate::error::{Error, Result};
use crate::expr::args::check_size;

enum Step {
    Member(String),
    Indexes(Vec<i64>),
    Slice(i64, i64),
    Children,
    /// The value itself and all that it holds, at any depth.
    Descendants,
    Length,
}

pub struct Path {
    pub is_lax: bool,
    /// Absent if the path is malformed.
    steps: Option<Vec<Step>>,
}

impl Path {
    pub fn new(text: &str) -> Result<Self> {
        let (mode, rest) = text.trim_start().split_once(' ').unwrap_or_default();
        let is_lax = mode.eq_ignore_ascii_case("lax");
        let path = (if is_lax || mode.eq_ignore_ascii_case("strict") { rest } else { text }).trim();
        let counted = path.strip_suffix(".length()").or(path.strip_suffix(".size()"));
        let rest = counted.unwrap_or(path);
        if rest.ends_with(')') || ["[?", "','", "', '"].iter().any(|sign| rest.contains(sign)) {
            return Err(Error::unsupported(format!(
                "The JSON path '{text}' has a filter, a function or a list of names, which are not supported"
            )));
        }
        let mut steps = rest.strip_prefix(['$', '@']).map_or_else(|| parse_steps(&format!(".{rest}")), parse_steps);
        steps.iter_mut().for_each(|steps| steps.extend(counted.map(|_| Step::Length)));
        Ok(Self { is_lax, steps })
    }

    pub fn is_malformed(&self) -> bool {
        self.steps.is_none()
    }

    /// The JSON at the path, if there is any. A path that can match many values gives an array of them. That, or a
    /// length, is written to `made`.
    pub fn find<'a>(&self, document: Json<'a>, made: &'a mut String) -> Result<Option<Json<'a>>> {
        let (mut steps, mut only) = (self.steps.iter().flatten().peekable(), Some(document));
        while let Some(step) = steps.next_if(|step| step.is_singular()) {
            only = only.and_then(|value| step.pick(value));
        }
        let length = match steps.peek() {
            None => return Ok(only),
            Some(Step::Length) => only.filter(|value| !value.is_scalar()).map(|value| value.children().count()),
            Some(_) if only.is_none() && !self.is_lax => None,
            Some(_) => {
                let mut found = Vec::from_iter(only);
                while let Some(step) = steps.next_if(|step| !matches!(step, Step::Length)) {
                    found = step.follow_all(&found)?;
                }
                if steps.peek().is_none() {
                    write_array(made, found.into_iter(), &|out, value| {
                        out.push_str(value.0);
                        Ok(())
                    })?;
                    return Ok(Some(Json(made)));
                }
                Some(found.len())
            }
        };
        let Some(length) = length else { return Ok(None) };
        *made = length.to_string();
        Ok(Some(Json(made)))
    }
}

fn from_start(index: i64, len: usize) -> i64 {
    if index < 0 { index + len as i64 } else { index }
}

impl Step {
    fn is_singular(&self) -> bool {
        matches!(self, Self::Member(_)) || matches!(self, Self::Indexes(indexes) if indexes.len() == 1)
    }

    /// For a singular step.
    fn pick<'a>(&self, value: Json<'a>) -> Option<Json<'a>> {
        match self {
            Self::Member(name) => value.members().filter(|(key, _)| key == name).last().map(|(_, value)| value),
            Self::Indexes(indexes) => {
                let len = if indexes[0] < 0 { value.elements().count() } else { 0 };
                value.elements().nth(usize::try_from(from_start(indexes[0], len)).ok()?)
            }
            _ => None,
        }
    }

    fn follow_all<'a>(&self, values: &[Json<'a>]) -> Result<Vec<Json<'a>>> {
        let (mut found, mut bytes) = (Vec::new(), 0);
        for &value in values {
            let known = found.len();
            self.follow(value, &mut found, 0)?;
            bytes += found[known..].iter().map(|value| value.0.len() as u64).sum::<u64>();
            check_size(bytes)?;
        }
        Ok(found)
    }

    fn follow<'a>(&self, value: Json<'a>, found: &mut Vec<Json<'a>>, depth: usize) -> Result<()> {
        match self {
            Self::Member(_) => found.extend(self.pick(value)),
            Self::Indexes(indexes) => {
                let elements: Vec<_> = value.elements().collect();
                let element = |&index: &i64| elements.get(usize::try_from(from_start(index, elements.len())).ok()?);
                found.extend(indexes.iter().filter_map(element));
            }
            Self::Slice(start, end) => {
                let elements: Vec<_> = value.elements().collect();
                let [start, end] =
                    [*start, *end].map(|at| from_start(at, elements.len()).clamp(0, elements.len() as i64));
                found.extend(elements.get(start as usize..end as usize).unwrap_or_default());
            }
            Self::Children => found.extend(value.children()),
            Self::Descendants => {
                check_nesting(depth)?;
                found.push(value);
                value.children().try_for_each(|child| self.follow(child, found, depth + 1))?;
            }
            Self::Length => {}
        }
        Ok(())
    }
}

fn parse_steps(mut rest: &str) -> Option<Vec<Step>> {
    let mut steps = Vec::new();
    while !rest.is_empty() {
        if let Some(inside) = rest.strip_prefix('[') {
            let (step, after) = parse_brackets(inside.trim_start())?;
            steps.push(step);
            rest = after;
            continue;
        }
        rest = rest.strip_prefix('.')?;
        if let Some(after) = rest.strip_prefix('.') {
            steps.push(Step::Descendants);
            rest = after;
        }
        let (name, after) = rest.split_at(rest.find(['.', '[']).unwrap_or(rest.len()));
        match name {
            "" if after.starts_with('[') => {}
            "*" => steps.push(Step::Children),
            _ if name.is_empty() || name.contains(' ') => return None,
            _ => steps.push(Step::Member(name.into())),
        }
        rest = after;
    }
    Some(steps)
}

/// The step, and what follows the closing bracket.
fn parse_brackets(text: &str) -> Option<(Step, &str)> {
    if let Some(quote) = text.chars().next().filter(|quote| matches!(quote, '\'' | '"')) {
        let (name, rest) = text[1..].split_once(quote)?;
        return Some((Step::Member(name.into()), rest.trim_start().strip_prefix(']')?));
    }
    let (inside, rest) = text.split_once(']')?;
    let index = |text: &str| text.trim().parse::<i32>().ok().map(i64::from);
    let bound = |text: &str, default| if text.trim().is_empty() { Some(default) } else { index(text) };
    let step = match inside.split_once(':') {
        _ if inside.trim() == "*" => Step::Children,
        Some((start, end)) => Step::Slice(bound(start, 0)?, bound(end, i64::MAX)?),
        None => Step::Indexes(inside.split(',').map(index).collect::<Option<_>>()?),
    };
    Some((step, rest))
}
