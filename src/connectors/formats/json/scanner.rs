//! Finds and checks the values of one line of JSON, without converting them.
//!
//! A method that meets malformed text returns `None`, and leaves `at` on the offending byte.

use crate::connectors::formats::cells::{Cell, Grid, Kind};
use crate::connectors::formats::scan::{NO_BYTE, Stops, byte_at, repeats};
use crate::data::Field;
use crate::data::text::unescape;

/// Jackson's limit.
const MAX_DEPTH: u32 = 1000;

#[derive(Clone, Copy)]
pub struct Scanner<'a> {
    text: &'a [u8],
    pub at: usize,
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a str, at: usize) -> Self {
        Self { text: text.as_bytes(), at }
    }

    #[inline(always)]
    pub fn byte(&self) -> u8 {
        byte_at(self.text, self.at)
    }

    /// Skips blanks, and returns the byte after them.
    #[inline(always)]
    pub fn peek(&mut self) -> u8 {
        loop {
            match self.byte() {
                byte @ b'!'.. => return byte,
                b' ' | b'\t' | b'\r' => self.at += 1,
                byte => return byte,
            }
        }
    }

    #[inline(always)]
    fn expect(&mut self, byte: u8) -> Option<()> {
        (self.peek() == byte).then(|| self.at += 1)
    }

    /// Enters an object or an array, and says whether anything is in it. If not, it leaves it again.
    #[inline(always)]
    pub fn enter(&mut self, [open, close]: [u8; 2]) -> Option<bool> {
        self.expect(open)?;
        Some(self.expect(close).is_none())
    }

    /// Moves on after an item, and says whether another follows.
    #[inline(always)]
    pub fn has_more(&mut self, close: u8) -> Option<bool> {
        if self.expect(b',').is_some() { Some(true) } else { self.expect(close).map(|()| false) }
    }

    #[inline(always)]
    pub fn skip_line(&mut self) {
        if self.byte() != b'\n' {
            self.at = Stops::new([b'\n'; 4]).find(self.text, self.at);
        }
        self.at = self.text.len().min(self.at + 1);
    }

    /// A key and its colon.
    pub fn key(&mut self) -> Option<Cell> {
        let key = (self.peek() == b'"').then(|| self.string())??;
        self.expect(b':').map(|()| key)
    }

    #[inline(always)]
    pub fn value(&mut self, depth: u32) -> Option<Cell> {
        match self.peek() {
            b'"' => self.string(),
            b'-' | b'0'..=b'9' => self.number(),
            _ => {
                // The copy lets the caller's scanner stay in registers.
                let mut copy = *self;
                let cell = copy.other_value(depth);
                self.at = copy.at;
                cell
            }
        }
    }

    #[inline(never)]
    fn other_value(&mut self, depth: u32) -> Option<Cell> {
        let start = self.at;
        let (kind, len) = match self.text[start..] {
            [b'n', b'u', b'l', b'l', ..] => (Kind::Null, 4),
            [b't', b'r', b'u', b'e', ..] => (Kind::Bare, 4),
            [b'f', b'a', b'l', b's', b'e', ..] => (Kind::Bare, 5),
            [open @ (b'{' | b'['), ..] if depth < MAX_DEPTH => {
                let close = if open == b'{' { b'}' } else { b']' };
                let mut has_more = self.enter([open, close])?;
                while has_more {
                    if open == b'{' {
                        self.key()?;
                    }
                    self.value(depth + 1)?;
                    has_more = self.has_more(close)?;
                }
                (Kind::Nested, 0)
            }
            _ => return None,
        };
        self.at += len;
        Some(if kind == Kind::Null { Cell::default() } else { Cell::new(kind, start, self.at) })
    }

    #[inline(always)]
    pub fn string(&mut self) -> Option<Cell> {
        let (start, mut kind) = (self.at + 1, Kind::Text);
        loop {
            self.at = Stops::new(*b"\"\\\n\n").find(self.text, self.at + 1);
            if self.byte() == b'"' {
                self.at += 1;
                return Some(Cell::new(kind, start, self.at - 1));
            }
            kind = Kind::Escaped;
            self.at += escape_len(&self.text[self.at..])? - 1;
        }
    }

    #[inline(always)]
    pub fn number(&mut self) -> Option<Cell> {
        let start = self.at;
        self.at += usize::from(self.byte() == b'-');
        if self.byte() == b'0' {
            self.at += 1;
        } else {
            self.digits()?;
        }
        if self.byte() == b'.' {
            self.at += 1;
            self.digits()?;
        }
        if matches!(self.byte(), b'e' | b'E') {
            self.at += 1;
            self.at += usize::from(matches!(self.byte(), b'+' | b'-'));
            self.digits()?;
        }
        Some(Cell::new(Kind::Bare, start, self.at))
    }

    #[inline(always)]
    fn digits(&mut self) -> Option<()> {
        let start = self.at;
        while self.byte().is_ascii_digit() {
            self.at += 1;
        }
        (self.at > start).then_some(())
    }

    pub fn is_at_line_end(&self) -> bool {
        matches!(self.byte(), b'\n' | NO_BYTE)
    }
}

#[inline(never)]
fn escape_len(text: &[u8]) -> Option<usize> {
    match text {
        [b'\\', b'"' | b'\\' | b'/' | b'b' | b'f' | b'n' | b'r' | b't', ..] => Some(2),
        [b'\\', b'u', rest @ ..] => rest.get(..4)?.iter().all(u8::is_ascii_hexdigit).then_some(6),
        _ => None,
    }
}

/// Sorts the members of objects into a grid's columns.
pub struct Members<'a> {
    fields: &'a [Field],
    text: &'a str,
    /// The keys of the last object. The next one most likely has the same, in the same order.
    last_keys: Vec<SeenKey>,
}

#[derive(Clone, Copy)]
struct SeenKey {
    start: usize,
    /// Through the colon.
    len: usize,
    /// `usize::MAX` if no field has its name.
    column: usize,
}

impl<'a> Members<'a> {
    pub fn new(fields: &'a [Field], text: &'a str) -> Self {
        Self { fields, text, last_keys: Vec::new() }
    }

    /// Reads an object, and returns how many fields it set. As in Flink, a repeated key counts twice,
    /// and once the count is full the rest are skipped.
    #[inline(never)]
    pub fn read(&mut self, outer: &mut Scanner, grid: &mut Grid, row: usize) -> Option<usize> {
        let mut scanner = *outer;
        let found = self.read_members(&mut scanner, &mut grid.columns, row);
        outer.at = scanner.at;
        found
    }

    #[inline(always)]
    fn read_members(&mut self, scanner: &mut Scanner, columns: &mut [Vec<Cell>], row: usize) -> Option<usize> {
        let (mut position, mut found) = (0, 0);
        let mut has_more = scanner.enter(*b"{}")?;
        while has_more {
            let key = match self.last_keys.get(position) {
                Some(&key) if repeats(scanner.text, key.start, scanner.at, key.len) => key,
                _ => self.learn_key(scanner.at, position).map_err(|at| scanner.at = at).ok()?,
            };
            scanner.at += key.len;
            let cell = scanner.value(1)?;
            if key.column < columns.len() && found < columns.len() {
                columns[key.column][row] = cell;
                found += 1;
            }
            position += 1;
            has_more = scanner.has_more(b'}')?;
        }
        Some(found)
    }

    /// Fails with the place where the key is malformed.
    #[inline(never)]
    fn learn_key(&mut self, start: usize, position: usize) -> Result<SeenKey, usize> {
        let mut scanner = Scanner::new(self.text, start);
        let cell = scanner.key().ok_or(scanner.at)?;
        let (mut name, mut unescaped) = (cell.text(self.text), String::new());
        if cell.kind == Kind::Escaped {
            unescape(&mut unescaped, name);
            name = &unescaped;
        }
        let column = self.fields.iter().position(|field| field.name == name).unwrap_or(usize::MAX);
        let key = SeenKey { start, len: scanner.at - start, column };
        match self.last_keys.get_mut(position) {
            Some(last) => *last = key,
            None => self.last_keys.push(key),
        }
        Ok(key)
    }
}
