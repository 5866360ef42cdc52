//! A batch of programs' records. They have no common schema, so each field carries its name and kind.

use super::datum::Datum;
use crate::data::{Column, RECORD_HEADER_BYTES, Texts, Values};
use std::borrow::Cow;
use std::ops::Range;
use std::rc::Rc;

/// Marks the one cell of a record that is a plain value, such as a word, and not an object.
pub(super) const BARE: i64 = 8;

type View = (u32, u32);

#[derive(Clone, Default)]
pub struct Records {
    /// The cell after each record's last.
    pub(super) ends: Vec<u32>,
    pub(super) names: Texts,
    pub(super) kinds: Vec<i64>,
    pub(super) numbers: Vec<f64>,
    pub(super) texts: Texts,
}

impl Records {
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    pub fn is_empty(&self) -> bool {
        self.ends.is_empty()
    }

    #[inline]
    pub(super) fn cells(&self, row: usize) -> Range<usize> {
        row.checked_sub(1).map_or(0, |before| self.ends[before] as usize)..self.ends[row] as usize
    }

    #[inline]
    fn datum(&self, cell: usize) -> Datum<'_> {
        Datum::from_parts((self.kinds[cell] & !BARE) as u8, self.numbers[cell], self.texts.get(cell))
    }

    /// A plain value counts as the field `value`.
    #[inline]
    fn name(&self, cell: usize) -> &str {
        if self.kinds[cell] & BARE == 0 { self.names.get(cell) } else { "value" }
    }

    #[inline]
    pub fn fields(&self, row: usize) -> impl Iterator<Item = (&str, Datum<'_>)> {
        self.cells(row).map(|cell| (self.name(cell), self.datum(cell)))
    }

    /// Null if the record has no such field.
    #[inline]
    pub fn get(&self, row: usize, name: &str) -> Datum<'_> {
        self.get_near(row, 0, name)
    }

    /// As `get`, looking outward from a likely position, so that a wide record is not searched for each of its fields.
    #[inline]
    pub fn get_near(&self, row: usize, position: usize, name: &str) -> Datum<'_> {
        let cells = self.cells(row);
        let middle = (cells.start + position).min(cells.end);
        let mut outward = (0..cells.len()).flat_map(|step| [middle + step, middle.wrapping_sub(step + 1)]);
        let found = outward.find(|cell| cells.contains(cell) && self.name(*cell) == name);
        found.map_or(Datum::Null, |cell| self.datum(cell))
    }

    /// The kind, the number and the text of a record's first field, which it must have.
    pub fn first_field(&self, row: usize) -> (u8, f64, &str) {
        let cell = self.cells(row).start;
        (self.kinds[cell] as u8, self.numbers[cell], self.texts.get(cell))
    }

    pub fn names(&self, row: usize) -> impl Iterator<Item = &str> {
        self.cells(row).map(|cell| self.name(cell))
    }

    /// True for a field that holds null, too.
    pub fn has(&self, row: usize, name: &str) -> bool {
        self.names(row).any(|own| own == name)
    }

    /// The record as one value.
    pub fn whole(&self, row: usize) -> Datum<'_> {
        match self.cells(row).next() {
            Some(cell) if self.kinds[cell] & BARE != 0 => self.datum(cell),
            _ => Datum::of_fields(self.fields(row)),
        }
    }

    /// What each record takes between two tasks: a word for each field, and its text.
    pub fn sizes(&self) -> Vec<i64> {
        let size = |row| {
            let views = &self.texts.views[self.cells(row)];
            i64::from(RECORD_HEADER_BYTES + views.iter().map(|(start, end)| 8 + end - start).sum::<u32>())
        };
        (0..self.len()).map(size).collect()
    }

    pub fn bytes(&self) -> u64 {
        self.sizes().iter().sum::<i64>() as u64
    }

    pub fn slice(&self, rows: Range<usize>) -> Cow<'_, Self> {
        if rows.len() == self.len() {
            return Cow::Borrowed(self);
        }
        let mut part = RecordsBuilder::default();
        rows.for_each(|row| part.copy(self, row));
        Cow::Owned(part.finish())
    }

    pub fn into_column(self) -> Column {
        let cells = [
            Values::Text(self.names),
            Values::Long(self.kinds),
            Values::Double(self.numbers),
            Values::Text(self.texts),
        ];
        let items = Rc::new(Values::Row(cells.map(|values| Rc::new(values.into())).into()).into());
        Values::List { offsets: [&[0], &self.ends[..]].concat(), items }.into()
    }

    /// The inverse of `into_column`.
    pub fn from_column(column: &Column) -> Self {
        if let Values::List { offsets, items } = &column.values
            && let Values::Row(cells) = &items.values
            && let [Values::Text(names), Values::Long(kinds), Values::Double(numbers), Values::Text(texts)] =
                [0, 1, 2, 3].map(|index| cells[index].values.clone())
        {
            return Self { ends: offsets[1..].to_vec(), names, kinds, numbers, texts };
        }
        Self::default()
    }
}

#[derive(Default)]
pub struct RecordsBuilder {
    pub(super) buffer: String,
    pub(super) ends: Vec<u32>,
    pub(super) names: Vec<View>,
    pub(super) kinds: Vec<i64>,
    pub(super) numbers: Vec<f64>,
    pub(super) texts: Vec<View>,
    /// The last name at each position of a record, which the next record can usually share.
    pub(super) usual_names: Vec<View>,
}

impl RecordsBuilder {
    pub fn with_cells(cells: usize) -> Self {
        let (names, texts) = (Vec::with_capacity(cells), Vec::with_capacity(cells));
        Self { names, texts, kinds: Vec::with_capacity(cells), numbers: Vec::with_capacity(cells), ..Self::default() }
    }

    pub fn len(&self) -> usize {
        self.ends.len()
    }

    pub fn is_empty(&self) -> bool {
        self.ends.is_empty()
    }

    #[inline]
    fn keep(&mut self, text: &str) -> View {
        let start = self.buffer.len() as u32;
        self.buffer.push_str(text);
        (start, self.buffer.len() as u32)
    }

    #[inline]
    fn record_start(&self) -> usize {
        self.ends.last().map_or(0, |&end| end as usize)
    }

    /// Adds a field to the record that `end_record` will end.
    #[inline]
    pub fn field(&mut self, name: &str, datum: &Datum) -> &mut Self {
        let position = self.kinds.len() - self.record_start();
        if position == self.usual_names.len() {
            self.usual_names.push((0, 0));
        }
        let (start, end) = self.usual_names[position];
        if &self.buffer.as_bytes()[start as usize..end as usize] != name.as_bytes() {
            self.usual_names[position] = self.keep(name);
        }
        let (kind, number, text) = datum.parts();
        let text = self.keep(text);
        self.push_cell(self.usual_names[position], kind.into(), number, text);
        self
    }

    #[inline]
    pub(super) fn push_cell(&mut self, name: View, kind: i64, number: f64, text: View) {
        self.names.push(name);
        self.kinds.push(kind);
        self.numbers.push(number);
        self.texts.push(text);
    }

    #[inline]
    pub fn end_record(&mut self) {
        self.ends.push(self.kinds.len() as u32);
    }

    /// Adds a record that is a plain value.
    #[inline]
    pub fn value(&mut self, datum: &Datum) {
        let (kind, number, text) = datum.parts();
        let text = self.keep(text);
        self.push_cell((0, 0), i64::from(kind) | BARE, number, text);
        self.end_record();
    }

    /// Forgets the fields since the last record ended.
    pub fn discard_record(&mut self) {
        let start = self.record_start();
        self.names.truncate(start);
        self.kinds.truncate(start);
        self.numbers.truncate(start);
        self.texts.truncate(start);
    }

    pub fn copy(&mut self, from: &Records, row: usize) {
        for cell in from.cells(row) {
            self.field(from.names.get(cell), &from.datum(cell));
            let last = self.kinds.len() - 1;
            self.kinds[last] = from.kinds[cell];
        }
        self.end_record();
    }

    pub fn extend(&mut self, from: &Records) {
        (0..from.len()).for_each(|row| self.copy(from, row));
    }

    pub fn finish(self) -> Records {
        let buffer = Rc::new(self.buffer);
        Records {
            ends: self.ends,
            names: Texts { buffer: buffer.clone(), views: self.names },
            kinds: self.kinds,
            numbers: self.numbers,
            texts: Texts { buffer, views: self.texts },
        }
    }
}
