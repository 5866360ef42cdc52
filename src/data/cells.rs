//! Values as bytes, for state. A cell says how long it is, so a row is its cells end to end, rows are joined by
//! joining their bytes, and equal rows have equal bytes.

use super::{Column, Texts, Values};
use bytemuck::bytes_of;
use std::cmp::Ordering;
use std::rc::Rc;

pub const NULL_CELL: u8 = 0;
/// Any lower tag is the payload's length plus one. After this one the length follows in four bytes.
const LONG_TAG: u8 = u8::MAX;

/// A value's bytes, or `None` for NULL.
#[derive(Clone, Copy, Default)]
pub struct Cell<'a>(pub Option<&'a [u8]>);

impl<'a> Cell<'a> {
    /// The first cell, and the bytes after it.
    #[inline]
    pub fn split(bytes: &'a [u8]) -> (Self, &'a [u8]) {
        let (length, rest) = match bytes.split_first() {
            None => return (Self(None), bytes),
            Some((&NULL_CELL, rest)) => return (Self(None), rest),
            Some((&LONG_TAG, rest)) => (u32::from_le_bytes(leading(rest)) as usize, &rest[4..]),
            Some((&tag, rest)) => (usize::from(tag) - 1, rest),
        };
        let (payload, rest) = rest.split_at(length);
        (Self(Some(payload)), rest)
    }

    /// The cell at an index among a row's.
    pub fn nth(row: &'a [u8], index: usize) -> Self {
        Self::all(row).nth(index).unwrap_or_default()
    }

    pub fn all(mut bytes: &'a [u8]) -> impl Iterator<Item = Self> {
        std::iter::from_fn(move || {
            let (cell, rest) = Self::split(Some(bytes).filter(|bytes| !bytes.is_empty())?);
            bytes = rest;
            Some(cell)
        })
    }

    #[inline]
    pub fn bytes(self) -> &'a [u8] {
        self.0.unwrap_or_default()
    }

    #[inline]
    pub fn long(self) -> i64 {
        i64::from_le_bytes(leading(self.bytes()))
    }

    /// Of either integer layout.
    #[inline]
    pub fn wide(self) -> i128 {
        self.bytes().first_chunk().map_or_else(|| self.long().into(), |bytes| i128::from_le_bytes(*bytes))
    }

    #[inline]
    pub fn double(self) -> f64 {
        f64::from_bits(self.long() as u64)
    }

    pub fn is_true(self) -> bool {
        matches!(self.0, Some([1]))
    }

    #[inline]
    pub fn write(self, out: &mut Vec<u8>) {
        match self.0 {
            None => out.push(NULL_CELL),
            Some(payload) if payload.len() == 8 => write_long_cell(out, self.long()),
            Some(payload) => {
                write_length(out, payload.len());
                append_bytes(out, payload);
            }
        }
    }
}

#[inline]
fn leading<const N: usize>(bytes: &[u8]) -> [u8; N] {
    bytes.first_chunk().copied().unwrap_or([0; N])
}

/// `extend_from_slice`, but in words while that beats wasm's `memory.copy`, which is slow to start.
#[inline]
pub fn append_bytes(out: &mut Vec<u8>, bytes: &[u8]) {
    match (bytes.len(), bytes.last_chunk::<8>()) {
        (..=64, Some(last)) => {
            let end = out.len() + bytes.len();
            bytes[..bytes.len() - 1].as_chunks::<8>().0.iter().for_each(|word| out.extend_from_slice(word));
            out.truncate(end - 8);
            out.extend_from_slice(last);
        }
        (_, None) => bytes.iter().for_each(|&byte| out.push(byte)),
        _ => out.extend_from_slice(bytes),
    }
}

/// `Ord::cmp`, a word at a time, which wasm's `memcmp` is not.
#[inline]
pub fn compare(a: &[u8], b: &[u8]) -> Ordering {
    let word = |bytes: &[u8; 8]| u64::from_le_bytes(*bytes);
    let words = a.as_chunks().0.iter().zip(b.as_chunks().0);
    let mut at = 0;
    for (a, b) in words {
        let difference = word(a) ^ word(b);
        if difference != 0 {
            let byte = difference.trailing_zeros() as usize / 8;
            return a[byte].cmp(&b[byte]);
        }
        at += 8;
    }
    a[at..].iter().cmp(&b[at..])
}

/// Begins a cell whose payload the caller appends.
#[inline]
pub fn write_length(out: &mut Vec<u8>, length: usize) {
    if length < usize::from(LONG_TAG) - 1 {
        out.push(length as u8 + 1);
    } else {
        out.push(LONG_TAG);
        out.extend_from_slice(&(length as u32).to_le_bytes());
    }
}

#[inline]
pub fn write_long_cell(out: &mut Vec<u8>, value: i64) {
    let mut cell = [9; 9];
    cell[1..].copy_from_slice(&value.to_le_bytes());
    out.extend_from_slice(&cell);
}

impl Column {
    /// The column must be [`flattened`].
    #[inline]
    pub fn cell(&self, row: usize) -> Cell<'_> {
        Cell(match &self.values {
            _ if self.is_null(row) => None,
            Values::Long(values) => Some(bytes_of(&values[row])),
            Values::Double(values) => Some(bytes_of(&values[row])),
            Values::Wide(values) => Some(bytes_of(&values[row])),
            Values::Bool(values) => Some(if values[row] { &[1] } else { &[0] }),
            Values::Text(Texts { buffer, views }) => {
                Some(&buffer.as_bytes()[views[row].0 as usize..views[row].1 as usize])
            }
            Values::Binary(values) => Some(&values[row]),
            Values::List { .. } | Values::Row(_) => None,
        })
    }
}

/// The column, or if its values are nested, a binary one in which each is the cells of its parts.
pub fn flattened(column: &Rc<Column>) -> Rc<Column> {
    let (parts, offsets) = match &column.values {
        Values::List { offsets, items } => (std::slice::from_ref(items), Some(offsets)),
        Values::Row(fields) => (&fields[..], None),
        _ => return column.clone(),
    };
    let parts: Vec<_> = parts.iter().map(flattened).collect();
    let (mut values, mut bytes) = (Vec::new(), Vec::new());
    for row in 0..column.len() {
        bytes.clear();
        for inner in offsets.map_or(row..row + 1, |offsets| offsets[row] as usize..offsets[row + 1] as usize) {
            parts.iter().for_each(|part| part.cell(inner).write(&mut bytes));
        }
        values.push(bytes[..].into());
    }
    Rc::new(Column { values: Values::Binary(values), nulls: column.nulls.clone() })
}
