//! JSON documents. A document stays text, and only the parts on a path are taken apart.

mod path;

pub use path::Path;

use super::decimal::Decimal;
use crate::data::text::{unescape, write_quoted};
use crate::error::{Error, Result};
use serde::de::Deserialize;
use serde_json::value::RawValue;
use std::borrow::Cow;

const MAX_NESTING: usize = 100;

/// The text of one well-formed value.
#[derive(Clone, Copy)]
pub struct Json<'a>(&'a str);

fn check_nesting(depth: usize) -> Result<()> {
    if depth <= MAX_NESTING {
        Ok(())
    } else {
        Err(Error::limit(format!("the JSON is nested more than {MAX_NESTING} levels deep")))
    }
}

type Write<'a, T> = &'a dyn Fn(&mut String, T) -> Result<()>;

/// Flink sorts the keys of every object that it writes. Of a repeated key the last counts.
pub fn write_object<T>(out: &mut String, mut members: Vec<(Cow<str>, T)>, write: Write<T>) -> Result<()> {
    members.reverse();
    members.sort_by(|a, b| a.0.cmp(&b.0));
    members.dedup_by(|a, b| a.0 == b.0);
    write_list(out, ['{', '}'], members.into_iter(), &|out, (key, value)| {
        write_quoted(out, &key, false);
        out.push(':');
        write(out, value)
    })
}

pub fn write_array<T>(out: &mut String, elements: impl Iterator<Item = T>, write: Write<T>) -> Result<()> {
    write_list(out, ['[', ']'], elements, write)
}

fn write_list<T>(out: &mut String, brackets: [char; 2], items: impl Iterator<Item = T>, write: Write<T>) -> Result<()> {
    out.push(brackets[0]);
    for (count, item) in items.enumerate() {
        out.extend((count > 0).then_some(','));
        write(out, item)?;
    }
    out.push(brackets[1]);
    Ok(())
}

/// The length of the well-formed value that a text begins with.
fn value_length(text: &[u8]) -> usize {
    let (mut at, mut depth) = (0, 0);
    while let Some(&byte) = text.get(at) {
        match byte {
            b',' | b']' | b'}' | ..=b' ' if depth == 0 => break,
            b'[' | b'{' => depth += 1,
            b']' | b'}' => depth -= 1,
            b'"' => {
                at += 1;
                while text[at] != b'"' {
                    at += if text[at] == b'\\' { 2 } else { 1 };
                }
                if depth == 0 {
                    return at + 1;
                }
            }
            _ => {}
        }
        at += 1;
    }
    at
}

impl<'a> Json<'a> {
    /// The first value of the text. Like Flink, it does not look at what follows.
    pub fn parse(text: &'a str) -> Option<Self> {
        <&RawValue>::deserialize(&mut serde_json::Deserializer::from_str(text)).ok().map(|value| Self(value.get()))
    }

    pub fn text(self) -> &'a str {
        self.0
    }

    pub fn is_null(self) -> bool {
        self.0 == "null"
    }

    pub fn is_object(self) -> bool {
        self.0.starts_with('{')
    }

    pub fn is_array(self) -> bool {
        self.0.starts_with('[')
    }

    pub fn is_scalar(self) -> bool {
        !self.is_object() && !self.is_array()
    }

    pub fn as_string(self) -> Option<Cow<'a, str>> {
        let inside = self.0.strip_prefix('"')?.strip_suffix('"')?;
        if !inside.bytes().any(|byte| byte == b'\\') {
            return Some(inside.into());
        }
        let mut text = String::new();
        unescape(&mut text, inside);
        Some(text.into())
    }

    /// An array's elements, or an object's keys and values in turn.
    fn parts(self, is_wanted: bool) -> impl Iterator<Item = Self> {
        let mut rest = if is_wanted { &self.0[1..self.0.len() - 1] } else { "" };
        std::iter::from_fn(move || {
            rest = &rest[rest.bytes().position(|byte| !matches!(byte, b',' | b':' | ..=b' '))?..];
            let (part, after) = rest.split_at(value_length(rest.as_bytes()));
            rest = after;
            Some(Self(part))
        })
    }

    /// In the order written.
    fn members(self) -> impl Iterator<Item = (Cow<'a, str>, Self)> {
        let mut parts = self.parts(self.is_object());
        std::iter::from_fn(move || Some((parts.next()?.as_string()?, parts.next()?)))
    }

    pub fn elements(self) -> impl Iterator<Item = Self> {
        self.parts(self.is_array())
    }

    fn children(self) -> impl Iterator<Item = Self> {
        self.members().map(|(_, value)| value).chain(self.elements())
    }

    /// Without blanks, and with keys and numbers as Flink writes them.
    pub fn write(self, out: &mut String) -> Result<()> {
        self.write_at(out, 0)
    }

    fn write_at(self, out: &mut String, depth: usize) -> Result<()> {
        check_nesting(depth)?;
        let write_inner = |out: &mut String, inner: Self| inner.write_at(out, depth + 1);
        if self.is_object() {
            return write_object(out, self.members().collect(), &write_inner);
        }
        if self.is_array() {
            return write_array(out, self.elements(), &write_inner);
        }
        match self.as_string() {
            Some(text) => write_quoted(out, &text, false),
            None => match Decimal::parse(self.0) {
                Some(number) => number.write_java_text(out),
                None => out.push_str(self.0),
            },
        }
        Ok(())
    }
}
