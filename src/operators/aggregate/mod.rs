//! Aggregate functions over an entry, shared by GROUP BY, windows and OVER.
//!
//! An entry's first word counts its rows. Each call keeps numbers in the words after it, and any values in the items
//! under its own prefix. The operator may use the words past `Aggregator::words`, and the items under `OWN_PREFIX`.

mod call;
mod partial;
mod result;

pub use partial::Partials;

use super::state::{Entry, Row, read_word, sortable, unsortable};
use super::{AggregateCall, Aggregation};
use crate::data::{Cell, DataType};
use crate::error::Result;
use call::Call;

pub const OWN_PREFIX: [u8; 2] = [0, 0];

#[derive(Clone)]
pub struct Aggregator {
    calls: Vec<Call>,
    pub words: usize,
    item_key: Vec<u8>,
    cell_starts: Vec<u32>,
}

/// Where a row's values come from.
#[derive(Clone, Copy)]
enum Cells<'a> {
    Of(&'a Row<'a>),
    /// A row of cells, and where each begins.
    Stored(&'a [u8], &'a [u32]),
}

impl<'a> Cells<'a> {
    #[inline]
    fn get(self, column: usize) -> Cell<'a> {
        match self {
            Self::Of(row) => row.cell(column),
            Self::Stored(row, starts) => Cell::split(&row[starts[column] as usize..]).0,
        }
    }
}

impl Aggregator {
    /// `retracts` says whether rows may be taken out again.
    pub fn new(calls: &[AggregateCall], types: &[DataType], retracts: bool) -> Self {
        let mut aggregator = Self { calls: Vec::new(), words: 1, item_key: Vec::new(), cell_starts: Vec::new() };
        for (index, spec) in calls.iter().enumerate() {
            let call = Call::new(spec, types, retracts, index, aggregator.words);
            aggregator.words += call.words();
            aggregator.calls.push(call);
        }
        aggregator
    }

    #[inline]
    pub fn value_bytes(&self) -> usize {
        8 * self.words
    }

    #[inline]
    pub fn is_empty(entry: &Entry) -> bool {
        entry.word(0) == 0
    }

    #[inline]
    pub fn add_row(&mut self, entry: &mut Entry, row: &Row) {
        self.add(entry, Cells::Of(row), if row.kind.retracts() { -1 } else { 1 });
    }

    /// An `amount` of -1 takes the row out.
    pub fn add_stored(&mut self, entry: &mut Entry, row: &[u8], amount: i64) {
        let (mut starts, mut rest) = (std::mem::take(&mut self.cell_starts), row);
        starts.clear();
        while !rest.is_empty() {
            starts.push((row.len() - rest.len()) as u32);
            rest = Cell::split(rest).1;
        }
        self.add(entry, Cells::Stored(row, &starts), amount);
        self.cell_starts = starts;
    }

    fn add(&mut self, entry: &mut Entry, row: Cells, amount: i64) {
        entry.add_to_word(0, amount);
        for call in &self.calls {
            let AggregateCall { arguments, filter, is_distinct, ignores_retractions, .. } = &call.spec;
            let value = arguments.first().map_or(Cell(Some(&[])), |&column| row.get(column));
            if (amount < 0 && *ignores_retractions)
                || filter.is_some_and(|column| !row.get(column).is_true())
                || (value.0.is_none() && !call.takes_nulls)
                || arguments.iter().skip(1).any(|&column| row.get(column).0.is_none())
            {
                continue;
            }
            if *is_distinct {
                self.item_key.clear();
                self.item_key.extend_from_slice(&call.distinct_prefix());
                arguments.iter().for_each(|&column| row.get(column).write(&mut self.item_key));
                let before = entry.add_count(&self.item_key, amount, &[]);
                call.add_if_distinct(entry, value, [before, before + amount], &mut self.item_key);
            } else {
                call.add(entry, value, amount, &mut self.item_key);
            }
        }
    }

    /// Adds the rows that `other` stands for, after those in `entry`.
    pub fn merge(&mut self, entry: &mut Entry, other: &Entry) {
        self.merge_unseen(entry, other, None);
    }

    /// As `merge`, but the values that DISTINCT calls have seen may be kept in another entry.
    pub fn merge_unseen(&mut self, entry: &mut Entry, other: &Entry, mut seen: Option<&mut Entry>) {
        entry.add_to_word(0, other.word(0));
        for call in &self.calls {
            if !call.spec.is_distinct {
                call.merge(entry, other, &mut self.item_key);
                continue;
            }
            let prefix = call.distinct_prefix();
            for item in other.items_with(&prefix) {
                let amount = read_word(item.value, 0);
                let before = seen.as_deref_mut().unwrap_or(entry).add_count(item.key, amount, &[]);
                let value = Cell::split(&item.key[prefix.len()..]).0;
                call.add_if_distinct(entry, value, [before, before + amount], &mut self.item_key);
            }
        }
    }

    /// Appends a cell for each call.
    pub fn write_results(&self, entry: &Entry, out: &mut Vec<u8>) -> Result<()> {
        self.calls.iter().try_for_each(|call| call.write_result(entry, out))
    }
}

/// The key's types, and then the calls'.
pub fn grouped_types(aggregation: &Aggregation) -> Vec<DataType> {
    let mut types = aggregation.input.key_types();
    types.extend(aggregation.calls.iter().map(|call| call.result.clone()));
    types
}

/// The key for an operator's own item, which sorts by time and ahead of all calls' items.
pub fn own_key(time: i64) -> [u8; 10] {
    let mut key = [0; 10];
    key[OWN_PREFIX.len()..].copy_from_slice(&sortable(time));
    key
}

pub fn own_time(key: &[u8]) -> i64 {
    unsortable(&key[OWN_PREFIX.len()..])
}
