//! Finds the rows and fields of CSV text.

use super::Csv;
use crate::connectors::formats::cells::{Cell, Kind};
use crate::connectors::formats::scan::{NO_BYTE, Stops, Walk, byte_at};

#[derive(Clone, Copy)]
pub enum Flaw {
    UnclosedQuote,
    TextAfterQuote,
}

pub struct Splitter<'a> {
    csv: &'a Csv,
    text: &'a [u8],
    pub at: usize,
    stops: Stops,
    /// The delimiter, if it is one byte and no option makes fields need a closer look.
    plain_delimiter: Option<u8>,
}

impl<'a> Splitter<'a> {
    pub fn new(csv: &'a Csv, text: &'a str, at: usize) -> Self {
        let delimiter = csv.delimiter.as_bytes()[0];
        let escape = if csv.escape == NO_BYTE { delimiter } else { csv.escape };
        let is_plain = delimiter.is_ascii() && csv.escape == NO_BYTE && !csv.trims;
        let stops = Stops::new([delimiter, b'\n', b'\r', escape]);
        Self { csv, text: text.as_bytes(), at, stops, plain_delimiter: is_plain.then_some(delimiter) }
    }

    /// Moves to the start of the next row, if there is one.
    #[inline]
    pub fn has_row(&mut self) -> bool {
        while self.csv.allows_comments {
            match byte_at(self.text, self.at) {
                b' ' | b'\r' | b'\n' => self.at += 1,
                b'#' => self.skip_line(),
                _ => break,
            }
        }
        self.at < self.text.len()
    }

    /// Hands each field of the row to `take` with its position. Returns how many there are, and the last one.
    #[inline(always)]
    pub fn row(&mut self, mut take: impl FnMut(usize, Cell)) -> Result<(usize, Cell), Flaw> {
        let (text, quote) = (self.text, self.csv.quote);
        let (mut at, mut count, mut walk) = (self.at, 0, Walk::new(&self.stops, text, self.at));
        loop {
            let (cell, has_more);
            if let Some(delimiter) = self.plain_delimiter
                && byte_at(text, at) != quote
            {
                let end = walk.next(&self.stops, text);
                (cell, has_more) = (Cell::new(Kind::Text, at, end), byte_at(text, end) == delimiter);
                at = end + usize::from(has_more);
            } else {
                self.at = at;
                (cell, has_more) = (self.any_field()?, self.skip_delimiter());
                (at, walk) = (self.at, Walk::new(&self.stops, text, self.at));
            }
            take(count, cell);
            count += 1;
            if !has_more {
                self.at = at;
                self.skip_line_end();
                return Ok((count, cell));
            }
        }
    }

    pub fn skip_line(&mut self) {
        self.at = Stops::new([b'\n', b'\r', b'\n', b'\r']).find(self.text, self.at);
        self.skip_line_end();
    }

    #[inline]
    fn skip_line_end(&mut self) {
        self.at += usize::from(byte_at(self.text, self.at) == b'\r');
        self.at += usize::from(byte_at(self.text, self.at) == b'\n');
    }

    fn is_at_delimiter(&self) -> bool {
        self.csv.delimiter.bytes().zip(self.at..).all(|(byte, at)| byte_at(self.text, at) == byte)
    }

    fn is_at_field_end(&self) -> bool {
        matches!(byte_at(self.text, self.at), b'\n' | b'\r' | NO_BYTE) || self.is_at_delimiter()
    }

    fn skip_delimiter(&mut self) -> bool {
        let is_there = self.is_at_delimiter();
        self.at += if is_there { self.csv.delimiter.len() } else { 0 };
        is_there
    }

    fn skip_blanks(&mut self) {
        while byte_at(self.text, self.at) <= b' ' && !self.is_at_field_end() {
            self.at += 1;
        }
    }

    #[inline(never)]
    fn any_field(&mut self) -> Result<Cell, Flaw> {
        if self.csv.trims {
            self.skip_blanks();
        }
        if self.text.get(self.at) == Some(&self.csv.quote) {
            return self.quoted_field();
        }
        let (start, mut kind) = (self.at, Kind::Text);
        loop {
            self.at = self.stops.find(self.text, self.at);
            if self.is_at_field_end() {
                let field = &self.text[start..self.at];
                let len = if self.csv.trims { field.trim_ascii_end().len() } else { field.len() };
                return Ok(Cell::new(kind, start, start + len));
            }
            if self.text[self.at] == self.csv.escape {
                kind = Kind::Escaped;
                self.at += 1;
            }
            self.at += 1;
        }
    }

    /// An escaped cell keeps its opening quote, which tells `unescape` that quotes are doubled in it.
    fn quoted_field(&mut self) -> Result<Cell, Flaw> {
        let Csv { quote, escape, .. } = *self.csv;
        let stops = Stops::new([quote, escape, quote, escape]);
        let (start, mut kind) = (self.at, Kind::Text);
        let mut end = stops.find(self.text, start + 1);
        while end < self.text.len() && (self.text[end] != quote || byte_at(self.text, end + 1) == quote) {
            kind = Kind::Escaped;
            end = stops.find(self.text, end + 2);
        }
        self.at = self.text.len().min(end + 1);
        if end >= self.text.len() {
            return Err(Flaw::UnclosedQuote);
        }
        self.skip_blanks();
        let cell = Cell::new(kind, start + usize::from(kind == Kind::Text), end);
        if self.is_at_field_end() { Ok(cell) } else { Err(Flaw::TextAfterQuote) }
    }
}

/// Writes what an escaped cell stands for.
pub fn unescape(csv: &Csv, out: &mut String, text: &str) {
    let is_quoted = text.as_bytes().first() == Some(&csv.quote);
    let is_escape = |byte: u8| byte == csv.escape || is_quoted && byte == csv.quote;
    let mut rest = &text[usize::from(is_quoted)..];
    while let Some(at) = rest.bytes().position(is_escape) {
        out.push_str(&rest[..at]);
        let mut letters = rest[at + 1..].chars();
        match letters.next() {
            Some('0') => out.push('\0'),
            Some('n') => out.push('\n'),
            Some('r') => out.push('\r'),
            Some('t') => out.push('\t'),
            Some(other) => out.push(other),
            None => {}
        }
        rest = letters.as_str();
    }
    out.push_str(rest);
}
