//! The table that an updating SELECT's changelog adds up to.

use crate::data::{Batch, CellRows, DataType, RowKind, flattened};
use hashbrown::HashMap;
use rustc_hash::FxBuildHasher;
use std::rc::Rc;

/// So that a small table is not tidied after every other change.
const SPARE_SLOTS: usize = 1024;

/// Rows in the order in which they came. An update takes the place of the row that it replaces.
#[derive(Clone, Default)]
pub struct ResultTable {
    slots: Vec<Slot>,
    /// For each distinct row, the slot that was last filled with it.
    places: HashMap<Rc<[u8]>, usize, FxBuildHasher>,
    /// Slots whose row was the first half of an update.
    awaiting_update: Vec<usize>,
    rows: usize,
    bytes: usize,
}

#[derive(Clone, Default)]
struct Slot {
    row: Option<Rc<[u8]>>,
    /// Another slot with an equal row.
    twin: Option<usize>,
}

impl ResultTable {
    pub fn apply(&mut self, batch: &Batch) {
        self.change(batch, &mut (0..batch.len).map(|row| (row, batch.kind(row))));
    }

    /// Takes back the batch's changes from row `first` on.
    pub fn undo(&mut self, batch: &Batch, first: usize) {
        let opposite = |row| RowKind::ALL[RowKind::ALL.len() - 1 - batch.kind(row) as usize];
        self.change(batch, &mut (first..batch.len).rev().map(|row| (row, opposite(row))));
    }

    pub fn last_rows(&self, count: usize, types: &[DataType]) -> Batch {
        let mut rows: Vec<_> = self.slots.iter().rev().filter_map(|slot| slot.row.as_ref()).take(count).collect();
        let mut cells = CellRows::default();
        while let Some(row) = rows.pop() {
            cells.begin().extend_from_slice(row);
        }
        cells.take(types)
    }

    /// Closes the gaps, and forgets the oldest rows that are past the bounds. It waits until that is worth the work.
    pub fn tidy(&mut self, most_rows: usize, most_bytes: usize) {
        let is_too_large = self.rows > most_rows + most_rows / 4 || self.bytes > most_bytes + most_bytes / 4;
        if !is_too_large && self.slots.len() <= 2 * self.rows + SPARE_SLOTS {
            return;
        }
        let Self { slots, mut rows, mut bytes, .. } = std::mem::take(self);
        for row in slots.into_iter().filter_map(|slot| slot.row) {
            if is_too_large && (rows > most_rows || bytes > most_bytes) {
                (rows, bytes) = (rows - 1, bytes - row.len());
            } else {
                self.add(row, None);
            }
        }
    }

    fn change(&mut self, batch: &Batch, changes: &mut dyn Iterator<Item = (usize, RowKind)>) {
        let columns: Vec<_> = batch.columns.iter().map(flattened).collect();
        let mut bytes = Vec::new();
        for (row, kind) in changes {
            bytes.clear();
            columns.iter().for_each(|column| column.cell(row).write(&mut bytes));
            if kind.retracts() {
                let place = self.remove(&bytes);
                self.awaiting_update.extend(place.filter(|_| kind == RowKind::UpdateBefore));
            } else {
                let place = if kind == RowKind::UpdateAfter { self.awaiting_update.pop() } else { None };
                self.add(bytes[..].into(), place);
            }
        }
    }

    fn add(&mut self, row: Rc<[u8]>, place: Option<usize>) {
        let place = place.unwrap_or_else(|| {
            self.slots.push(Slot::default());
            self.slots.len() - 1
        });
        (self.rows, self.bytes) = (self.rows + 1, self.bytes + row.len());
        self.slots[place] = Slot { twin: self.places.insert(row.clone(), place), row: Some(row) };
    }

    /// A row that has been forgotten has no place.
    fn remove(&mut self, row: &[u8]) -> Option<usize> {
        let (row, place) = self.places.remove_entry(row)?;
        (self.rows, self.bytes) = (self.rows - 1, self.bytes - row.len());
        if let Some(twin) = std::mem::take(&mut self.slots[place]).twin {
            self.places.insert(row, twin);
        }
        Some(place)
    }
}
