//! The one error type: a code, a message, and where they apply a place and a hint.

use serde::Serialize;
use std::fmt;

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Code {
    Syntax,
    /// Flink would refuse it too.
    Invalid,
    /// Flink accepts it, and Millrace cannot run it.
    Unsupported,
    Limit,
    /// Two declarations disagree, or a running program is in the way.
    Conflict,
    /// A user's JavaScript threw.
    Program,
    /// A row failed the job.
    Data,
    /// A failure that the user injected.
    Injected,
    /// A checkpoint failure that the job does not tolerate.
    Checkpoint,
    /// Our bug.
    Internal,
}

/// A range of bytes in the text that the user gave.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Span {
    pub start: usize,
    pub end: usize,
}

impl Span {
    pub fn to(self, last: Span) -> Span {
        Span { start: self.start, end: last.end }
    }
}

/// Boxed, so that a `Result` stays small on the paths that succeed.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Error(Box<Details>);

/// Lines and columns count from 1. Columns count UTF-16 units, as editors in a browser do.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Details {
    pub code: Code,
    pub message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hint: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub column: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub end_line: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub end_column: Option<usize>,
    /// The number under which JavaScript keeps what a user's code threw.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cause: Option<u32>,
    #[serde(skip)]
    pub span: Option<Span>,
}

impl Error {
    pub fn new(code: Code, message: impl Into<String>) -> Self {
        let message = message.into();
        Self(Box::new(Details {
            code,
            message,
            hint: None,
            line: None,
            column: None,
            end_line: None,
            end_column: None,
            cause: None,
            span: None,
        }))
    }

    pub fn syntax(message: impl Into<String>) -> Self {
        Self::new(Code::Syntax, message)
    }

    pub fn invalid(message: impl Into<String>) -> Self {
        Self::new(Code::Invalid, message)
    }

    pub fn unsupported(message: impl Into<String>) -> Self {
        Self::new(Code::Unsupported, message)
    }

    pub fn limit(message: impl Into<String>) -> Self {
        Self::new(Code::Limit, message)
    }

    pub fn data(message: impl Into<String>) -> Self {
        Self::new(Code::Data, message)
    }

    pub fn internal(message: impl Into<String>) -> Self {
        Self::new(Code::Internal, message)
    }

    pub fn with_hint(mut self, hint: impl Into<String>) -> Self {
        self.0.hint = Some(hint.into());
        self
    }

    pub fn caused_by(mut self, thrown: u32) -> Self {
        self.0.cause = Some(thrown);
        self
    }

    /// Hints at the candidate nearest to a misspelled name, if one is near enough.
    pub fn suggesting<'a>(self, name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Self {
        match nearest(name, candidates) {
            Some(candidate) => self.with_hint(format!("Did you mean `{candidate}`?")),
            None => self,
        }
    }

    /// Says what was being done, ahead of what went wrong.
    pub fn within(mut self, context: impl fmt::Display) -> Self {
        self.0.message = format!("{context}: {}", self.0.message);
        self
    }

    /// Places the error, unless code nearer to its cause already has.
    pub fn at(mut self, span: Span) -> Self {
        self.0.span.get_or_insert(span);
        self
    }

    pub fn at_line(mut self, line: usize, column: usize) -> Self {
        (self.0.line, self.0.column) = (Some(line), Some(column));
        self
    }

    /// Turns the span into lines and columns of the text that it points into.
    pub fn located_in(mut self, text: &str) -> Self {
        let Some(span) = self.0.span.take() else { return self };
        let (line, column) = line_and_column(text, span.start);
        let (end_line, end_column) = line_and_column(text, span.end);
        (self.0.end_line, self.0.end_column) = (Some(end_line), Some(end_column));
        self.at_line(line, column)
    }
}

impl std::ops::Deref for Error {
    type Target = Details;

    fn deref(&self) -> &Details {
        &self.0
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

pub fn line_and_column(text: &str, offset: usize) -> (usize, usize) {
    let before = text.get(..offset).unwrap_or(text);
    let last_line = before.rsplit('\n').next().unwrap_or_default();
    (before.matches('\n').count() + 1, last_line.encode_utf16().count() + 1)
}

/// The candidate that a few typing slips, or another letter case, would turn into `name`.
pub fn nearest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    nearest_among(name, &mut candidates.into_iter())
}

/// Not generic, so that the module holds it once.
fn nearest_among<'a>(name: &str, candidates: &mut dyn Iterator<Item = &'a str>) -> Option<&'a str> {
    // Comparing two names takes the square of their length, and nobody types one this long.
    let name = Some(name).filter(|name| name.len() <= 128)?.to_lowercase();
    let allowed_slips = (name.len() / 3).max(1);
    candidates
        .filter(|candidate| candidate.len().abs_diff(name.len()) <= allowed_slips)
        .map(|candidate| (strsim::osa_distance(&name, &candidate.to_lowercase()), candidate))
        .filter(|(slips, _)| *slips <= allowed_slips)
        .min_by_key(|(slips, _)| *slips)
        .map(|(_, candidate)| candidate)
}
