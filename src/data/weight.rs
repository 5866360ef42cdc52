//! What values would take if each were held by itself. Views and repeats make a batch cheap to build, but whatever
//! reads it may copy every value. The figures are the same on every platform, so that limits are too.

use super::{Batch, Column, Values};
use crate::error::{Error, Result};
use std::ops::Range;

/// A value in a row, and an item of a collection, beside their text.
const VALUE_BYTES: u64 = 16;
pub const ITEM_BYTES: u64 = 32;
const MAX_BATCH_BYTES: u64 = 1 << 30;

impl Column {
    /// The text and the items of some rows.
    pub fn weight(&self, rows: Range<usize>) -> u64 {
        match &self.values {
            Values::Text(texts) => texts.views[rows].iter().map(|(start, end)| u64::from(end - start)).sum(),
            Values::Binary(values) => values[rows].iter().map(|value| value.len() as u64).sum(),
            Values::List { offsets, items } => {
                let places = offsets[rows.start] as usize..offsets[rows.end] as usize;
                ITEM_BYTES * places.len() as u64 + items.weight(places)
            }
            Values::Row(fields) => fields.iter().map(|field| field.weight(rows.clone())).sum(),
            _ => 0,
        }
    }
}

impl Batch {
    pub fn weight(&self) -> u64 {
        self.weight_of(0..self.len)
    }

    fn weight_of(&self, rows: Range<usize>) -> u64 {
        let bare = VALUE_BYTES * rows.len() as u64;
        self.columns.iter().map(|column| bare + column.weight(rows.clone())).sum()
    }

    /// As `select`, unless the repeats would weigh too much.
    pub fn repeat(&self, rows: &[u32]) -> Result<Self> {
        let of_run = |run: &[u32]| self.weight_of(run[0] as usize..run[0] as usize + 1) * run.len() as u64;
        let most_repeats = rows.chunk_by(u32::eq).map(<[u32]>::len).max().unwrap_or(0);
        if self.weight().saturating_mul(most_repeats as u64) > MAX_BATCH_BYTES {
            check_weight(rows.chunk_by(u32::eq).map(of_run).sum())?;
        }
        Ok(self.select(rows))
    }
}

pub fn check_weight(bytes: u64) -> Result<()> {
    if bytes <= MAX_BATCH_BYTES {
        return Ok(());
    }
    Err(Error::limit("One step would make more than 1 GiB of rows")
        .with_hint("Leave large columns out before rows are repeated, or repeat them less often."))
}
