//! Records as they cross to JavaScript and back: one array of numbers and one string for a whole batch.
//!
//! A record is its number of cells, and then the cells. A cell is its kind with flags, the length of its name if that
//! differs from the last at its position, and its number or the length of its text. Lengths count in the
//! reader's units: UTF-16 on the way to JavaScript, and bytes on the way back.

use super::datum::Datum;
use super::records::{BARE, Records, RecordsBuilder};

/// For those who can choose how many to put on one.
pub const RECORDS_PER_TAPE: usize = 2048;
const NEW_NAME: i64 = 16;

#[derive(Default)]
pub struct Tape {
    pub numbers: Vec<f64>,
    pub text: String,
}

impl Tape {
    pub fn of(records: &Records) -> Self {
        let mut tape = Self { numbers: Vec::with_capacity(records.len() + 2 * records.kinds.len()), ..Self::default() };
        let mut usual_names: Vec<Option<(u32, u32)>> = Vec::new();
        let names = records.names.buffer.as_bytes();
        let spelling = |(start, end): (u32, u32)| &names[start as usize..end as usize];
        for row in 0..records.len() {
            let cells = records.cells(row);
            tape.numbers.push(cells.len() as f64);
            usual_names.resize(usual_names.len().max(cells.len()), None);
            for (cell, usual) in cells.zip(&mut usual_names) {
                let (kind, name) = (records.kinds[cell], records.names.views[cell]);
                if usual.replace(name).is_some_and(|usual| usual == name || spelling(usual) == spelling(name)) {
                    tape.numbers.push(kind as f64);
                } else {
                    tape.numbers.push((kind | NEW_NAME) as f64);
                    tape.push_text(records.names.get(cell));
                }
                if has_text(kind) {
                    tape.push_text(records.texts.get(cell));
                } else {
                    tape.numbers.push(records.numbers[cell]);
                }
            }
        }
        tape
    }

    #[inline]
    fn push_text(&mut self, text: &str) {
        self.text.push_str(text);
        self.numbers.push(if text.is_ascii() { text.len() } else { text.encode_utf16().count() } as f64);
    }

    pub fn into_records(self) -> Records {
        let mut end = 0;
        let mut cut = |bytes: f64| {
            let start = end;
            end = start + bytes as u32;
            if self.text.get(start as usize..end as usize).is_some() { (start, end) } else { (0, 0) }
        };
        let (mut records, mut numbers) =
            (RecordsBuilder::with_cells(self.numbers.len() / 2), self.numbers.iter().copied());
        while let Some(cells) = numbers.next() {
            records.usual_names.resize(records.usual_names.len().max(cells as usize), (0, 0));
            for position in 0..cells as usize {
                let mut next = || numbers.next().unwrap_or_default();
                let kind = next() as i64;
                if kind & NEW_NAME != 0 {
                    records.usual_names[position] = cut(next());
                }
                let (number, text) = if has_text(kind) { (0.0, cut(next())) } else { (next(), (0, 0)) };
                records.push_cell(records.usual_names[position], kind & !NEW_NAME, number, text);
            }
            records.end_record();
        }
        records.buffer = self.text;
        records.finish()
    }
}

#[inline]
fn has_text(kind: i64) -> bool {
    kind & (BARE - 1) >= i64::from(Datum::FIRST_TEXT_KIND)
}
