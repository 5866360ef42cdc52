//! Reads faker's expressions, such as `id-#{regexify '[a-f]{4}'}`, and the regular expressions in them.

use super::{Pattern, directives};
use crate::data::TypeKind;
use crate::error::{Error, Result};

const MAX_DEPTH: u32 = 32;
/// How many times more than its minimum `*`, `+` and `{n,}` may repeat.
const OPEN_REPEATS: u32 = 9;
const PRINTABLE: (char, char) = (' ', '~');

/// What a pattern is for, and what has been learnt about it.
pub struct Target<'a> {
    /// Decides how times are spelled.
    pub kind: &'a TypeKind,
    /// Whether it takes words from our own lists, which only stand in for faker's.
    pub imitates_words: bool,
    depth: u32,
}

/// Also returns whether the pattern imitates one of faker's word lists.
pub fn expression(text: &str, kind: &TypeKind) -> Result<(Pattern, bool)> {
    let mut target = Target::new(kind);
    Ok((target.template(text, "")?, target.imitates_words))
}

impl<'a> Target<'a> {
    pub fn new(kind: &'a TypeKind) -> Self {
        Self { kind, imitates_words: false, depth: 0 }
    }

    /// Text with directives in it. Where `wildcards` has them, `#` is a digit and `?` a letter.
    pub fn template(&mut self, mut text: &str, wildcards: &str) -> Result<Pattern> {
        let mut parts = Vec::new();
        while let Some(next) = take(&mut text) {
            match next {
                '#' if skip(&mut text, "{") => parts.push(self.directive(&mut text)?),
                '#' if wildcards.contains(next) => parts.push(Pattern::Character(vec![('0', '9')])),
                '?' if wildcards.contains(next) => parts.push(Pattern::Character(vec![('a', 'z')])),
                _ => push_literal(&mut parts, next),
            }
        }
        Ok(Pattern::Sequence(parts))
    }

    /// After its `#{`. Like faker, it heeds only the quoted arguments, whatever lies between them.
    fn directive(&mut self, text: &mut &str) -> Result<Pattern> {
        let unclosed =
            || Error::invalid("a `#{` is never closed").with_hint("Write, for example, #{numerify ''###''}.");
        let is_in_name = |letter: char| letter.is_ascii_alphanumeric() || "._".contains(letter);
        let trimmed = text.trim_start();
        let (name, mut rest) = trimmed.split_at(trimmed.find(|letter| !is_in_name(letter)).ok_or_else(unclosed)?);
        let mut arguments = Vec::new();
        loop {
            match take(&mut rest).ok_or_else(unclosed)? {
                '}' => break,
                '\'' => {
                    let (argument, after) = rest.split_once('\'').ok_or_else(unclosed)?;
                    arguments.push(argument);
                    rest = after;
                }
                _ => {}
            }
        }
        *text = rest;
        directives::pattern(name, &arguments, self)
    }

    pub fn regex(&mut self, mut text: &str) -> Result<Pattern> {
        let pattern = self.alternatives(&mut text)?;
        if text.is_empty() { Ok(pattern) } else { Err(Error::invalid("a `)` has no `(`")) }
    }

    fn alternatives(&mut self, text: &mut &str) -> Result<Pattern> {
        if self.depth > MAX_DEPTH {
            return Err(Error::limit(format!("groups may be nested {MAX_DEPTH} deep")));
        }
        self.depth += 1;
        let mut choices = vec![self.sequence(text)?];
        while skip(text, "|") {
            choices.push(self.sequence(text)?);
        }
        self.depth -= 1;
        Ok(if choices.len() == 1 { choices.remove(0) } else { Pattern::Choice(choices) })
    }

    fn sequence(&mut self, text: &mut &str) -> Result<Pattern> {
        let mut parts = Vec::new();
        while !text.starts_with(['|', ')'])
            && let Some(next) = take(text)
        {
            let atom = match next {
                '^' | '$' => continue,
                '#' if text.starts_with('{') && text[1..].starts_with(char::is_alphabetic) => {
                    skip(text, "{");
                    self.directive(text)?
                }
                '(' => {
                    skip(text, "?:");
                    let group = self.alternatives(text)?;
                    skip(text, ")").then_some(group).ok_or_else(|| Error::invalid("a `(` is never closed"))?
                }
                '[' => Pattern::Character(class(text)?),
                '.' => Pattern::Character(vec![PRINTABLE]),
                '\\' => Pattern::Character(escaped(text)?),
                _ if !text.starts_with(['?', '*', '+', '{']) => {
                    push_literal(&mut parts, next);
                    continue;
                }
                _ => Pattern::Text(next.into()),
            };
            parts.push(match repeats(text)? {
                None | Some((1, 1)) => atom,
                Some((min, max)) => Pattern::Repeat { part: Box::new(atom), min, max },
            });
        }
        Ok(Pattern::Sequence(parts))
    }
}

fn take(text: &mut &str) -> Option<char> {
    let next = text.chars().next()?;
    *text = &text[next.len_utf8()..];
    Some(next)
}

fn skip(text: &mut &str, prefix: &str) -> bool {
    text.strip_prefix(prefix).map(|rest| *text = rest).is_some()
}

fn push_literal(parts: &mut Vec<Pattern>, letter: char) {
    match parts.last_mut() {
        Some(Pattern::Text(text)) => text.push(letter),
        _ => parts.push(Pattern::Text(letter.into())),
    }
}

fn repeats(text: &mut &str) -> Result<Option<(u32, u32)>> {
    if !text.starts_with(['?', '*', '+', '{']) {
        return Ok(None);
    }
    let bounds = match take(text) {
        Some('?') => Some((0, 1)),
        Some('*') => Some((0, OPEN_REPEATS)),
        Some('+') => Some((1, 1 + OPEN_REPEATS)),
        _ => text.split_once('}').and_then(|(inside, rest)| {
            *text = rest;
            let (min, max) = inside.split_once(',').unwrap_or((inside, inside));
            let min: u32 = min.trim().parse().ok()?;
            Some((min, if max.is_empty() { min.checked_add(OPEN_REPEATS)? } else { max.trim().parse().ok()? }))
        }),
    };
    skip(text, "?");
    let bounds = bounds.filter(|(min, max)| min <= max);
    bounds.map(Some).ok_or_else(|| Error::invalid("a repetition must be like `{3}` or `{2,5}`"))
}

/// After its backslash.
fn escaped(text: &mut &str) -> Result<Vec<(char, char)>> {
    let next = take(text).ok_or_else(|| Error::invalid("nothing follows a `\\`"))?;
    let ranges = match next.to_ascii_lowercase() {
        'd' => vec![('0', '9')],
        'w' => vec![('a', 'z'), ('A', 'Z'), ('0', '9'), ('_', '_')],
        's' => vec![(' ', ' ')],
        't' if next == 't' => vec![('\t', '\t')],
        'n' if next == 'n' => vec![('\n', '\n')],
        _ if next.is_ascii_alphanumeric() => return Err(Error::unsupported(format!("`\\{next}` is not supported"))),
        _ => vec![(next, next)],
    };
    Ok(if next.is_ascii_uppercase() { other_than(&ranges) } else { ranges })
}

/// After its `[`.
fn class(text: &mut &str) -> Result<Vec<(char, char)>> {
    let (is_negated, mut ranges) = (skip(text, "^"), Vec::new());
    while !skip(text, "]") {
        match take(text).ok_or_else(|| Error::invalid("a `[` is never closed"))? {
            '\\' => ranges.extend(escaped(text)?),
            first if !text.starts_with("-]") && skip(text, "-") => ranges.push((first, take(text).unwrap_or(first))),
            only => ranges.push((only, only)),
        }
    }
    let is_backwards = ranges.iter().any(|(first, last)| first > last);
    let ranges = if is_negated { other_than(&ranges) } else { ranges };
    if is_backwards || ranges.is_empty() {
        return Err(Error::invalid("a `[…]` is empty, or has a range that runs backwards"));
    }
    Ok(ranges)
}

fn other_than(ranges: &[(char, char)]) -> Vec<(char, char)> {
    let is_other = |letter: &char| !ranges.iter().any(|(first, last)| (first..=last).contains(&letter));
    (PRINTABLE.0..=PRINTABLE.1).filter(is_other).map(|letter| (letter, letter)).collect()
}
