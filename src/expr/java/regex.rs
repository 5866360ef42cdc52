//! Regular expressions that find what Java's find.

use super::regex_syntax::translate;
use crate::error::{Error, Result};
use crate::expr::args::shortened;
use crate::whole_module::whole_module_only;
use indexmap::IndexMap;
use regex_automata::util::{captures::Captures, syntax};
use regex_automata::{Input, meta};
use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;

/// At worst, matching takes time in proportion to this for each character of the text.
const MAX_COMPILED_BYTES: usize = 4 << 20;
const MAX_CACHE_BYTES: usize = 128 << 10;
const MAX_NESTING: u32 = 100;
/// What a pattern is taken to need for matching, beside its compiled form.
const SCRATCH_BYTES: usize = 32 << 10;
/// Past this, the patterns that nothing holds are forgotten.
const REMEMBERED_BYTES: usize = 8 << 20;
const MAX_TOTAL_BYTES: usize = 256 << 20;

thread_local! {
    /// Compiling is slow, so planning, all subtasks, and rows that bring the same pattern share one.
    static KNOWN: RefCell<IndexMap<String, Rc<Regex>>> = RefCell::default();
}

pub struct Regex {
    compiled: meta::Regex,
    bytes: usize,
    scratch: RefCell<(meta::Cache, Captures)>,
}

impl Regex {
    /// `None` for a malformed pattern, which each function treats in its own way.
    pub fn of(pattern: &str) -> Result<Option<Rc<Self>>> {
        whole_module_only();
        KNOWN.with_borrow_mut(|known| {
            if let Some(regex) = known.get(pattern) {
                return Ok(Some(regex.clone()));
            }
            let total = |known: &IndexMap<_, Rc<Self>>| known.values().map(|regex| regex.bytes).sum::<usize>();
            if total(known) > REMEMBERED_BYTES {
                known.retain(|_, regex| Rc::strong_count(regex) > 1);
            }
            if total(known) > MAX_TOTAL_BYTES {
                return Err(Error::limit("The regular expressions of all jobs would take more than 256 MiB"));
            }
            let regex = Self::compile(pattern)?.map(Rc::new);
            known.extend(regex.clone().map(|regex| (pattern.to_owned(), regex)));
            Ok(regex)
        })
    }

    fn compile(pattern: &str) -> Result<Option<Self>> {
        let named = || format!("The regular expression '{}'", shortened(pattern));
        let too_large = || Error::limit(format!("{} is too large", named()));
        if pattern.len() > MAX_COMPILED_BYTES / 16 {
            return Err(too_large());
        }
        let translated = translate(pattern)
            .map_err(|construct| Error::unsupported(format!("{} uses {construct}, which is not supported", named())))?;
        let limits =
            meta::Config::new().nfa_size_limit(Some(MAX_COMPILED_BYTES)).hybrid_cache_capacity(MAX_CACHE_BYTES);
        let syntax = syntax::Config::new().nest_limit(MAX_NESTING);
        match meta::Builder::new().configure(limits).syntax(syntax).build(&translated) {
            Ok(compiled) => {
                let scratch = RefCell::new((compiled.create_cache(), compiled.create_captures()));
                Ok(Some(Self { bytes: 2 * compiled.memory_usage() + SCRATCH_BYTES, compiled, scratch }))
            }
            Err(error) => match error.syntax_error() {
                Some(error) if !error.to_string().ends_with(&format!("brackets ({MAX_NESTING})")) => Ok(None),
                _ => Err(too_large()),
            },
        }
    }

    /// One that is found only where it matches the whole text.
    pub fn anchored(pattern: &str) -> Result<Option<Rc<Self>>> {
        Self::of(&format!(r"\A(?:{pattern})\z"))
    }

    pub fn is_found_in(&self, text: &str) -> bool {
        whole_module_only();
        self.compiled.search_half_with(&mut self.scratch.borrow_mut().0, &Input::new(text).earliest(true)).is_some()
    }

    pub fn has_group(&self, group: i64) -> bool {
        (0..self.compiled.captures_len() as i64).contains(&group)
    }

    /// Where `group` matched, for each match. As in Java, an empty match may follow right after another.
    pub fn matches<'a>(&'a self, text: &'a str, group: usize) -> impl Iterator<Item = Option<Range<usize>>> {
        let mut next = Some(0);
        std::iter::from_fn(move || {
            let ((cache, groups), input) = (&mut *self.scratch.borrow_mut(), Input::new(text).range(next?..));
            let (found, wanted) = if group == 0 {
                self.compiled.search_with(cache, &input).map(|found| (found, Some(found.span())))?
            } else {
                self.compiled.search_captures_with(cache, &input, groups);
                (groups.get_match()?, groups.get_group(group))
            };
            let skipped =
                if found.is_empty() { text[found.end()..].chars().next().map(char::len_utf8) } else { Some(0) };
            next = skipped.map(|skipped| found.end() + skipped);
            Some(wanted.map(|span| span.range()))
        })
    }

    /// The matches at which `String.split` splits.
    pub fn separators<'a>(&'a self, text: &'a str) -> impl Iterator<Item = Range<usize>> {
        self.matches(text, 0).flatten().filter(|found| found.end > 0)
    }

    /// `String.split`, which drops empty parts at the end.
    pub fn split<'a>(&self, text: &'a str) -> Vec<&'a str> {
        let (mut parts, mut start) = (Vec::new(), 0);
        for found in self.separators(text) {
            parts.push(&text[start..found.start]);
            start = found.end;
        }
        parts.push(&text[start..]);
        while parts.last() == Some(&"") {
            parts.pop();
        }
        parts
    }
}
