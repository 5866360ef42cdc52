//! What a stateful operator says for itself, and what it works with.

use super::{Clock, Emitter, Slot, Store, Upcoming};
use crate::data::{Batch, Cell, Column, RowKind};
use crate::error::Result;
use crate::operators::Time;
use std::rc::Rc;

pub trait Logic {
    /// `key` holds the cells of the row's key. A logic with several entries for a key appends to it.
    fn on_row(&mut self, row: &Row, key: &mut Vec<u8>, step: &mut Step) -> Result<()>;

    /// An entry's event-time or processing-time timer has fired.
    fn on_timer(&mut self, _slot: Slot, _due: i64, _step: &mut Step) -> Result<()> {
        Ok(())
    }

    fn on_expiry(&mut self, slot: Slot, step: &mut Step) {
        step.store.remove(slot);
    }

    /// The watermark has moved on, and its timers are about to fire.
    fn on_watermark(&mut self, step: &mut Step) -> Result<()> {
        self.flush(step)
    }

    /// Emits what it holds outside of checkpoints.
    fn flush(&mut self, _step: &mut Step) -> Result<()> {
        Ok(())
    }

    /// Fetches the entries that some rows will need.
    fn warm(&self, keys: &mut Upcoming, store: &Store) {
        keys.warm(store, &[]);
    }

    /// The bytes that it holds outside of the store.
    fn held_bytes(&self) -> usize {
        0
    }

    /// Entries that wait for a watermark, but have no timer yet.
    fn timers_to_set(&self) -> usize {
        0
    }

    /// A chance to work on the whole columns of a step's output.
    fn after_batch(&mut self, output: Batch, _now_ms: i64) -> Result<Batch> {
        Ok(output)
    }
}

pub struct Step {
    pub store: Store,
    pub out: Emitter,
    pub watermark: i64,
    /// Processing time.
    pub now_ms: i64,
    pub late_rows: u64,
}

impl Step {
    /// Starts an entry's TTL again, as each write does.
    #[inline]
    pub fn keep_for(&mut self, slot: Slot, ttl_ms: i64) {
        if ttl_ms > 0 {
            self.store.set_timer(slot, Clock::Expiry, self.now_ms.saturating_add(ttl_ms));
        }
    }

    /// How far a clock has come.
    pub fn progress(&self, clock: Clock) -> i64 {
        match clock {
            Clock::Event => self.watermark,
            Clock::Processing => self.now_ms - 1,
            Clock::Expiry => self.now_ms,
        }
    }
}

pub struct Row<'a> {
    pub port: usize,
    pub columns: &'a [Rc<Column>],
    pub index: usize,
    pub batch_len: usize,
    pub kind: RowKind,
}

impl<'a> Row<'a> {
    #[inline]
    pub fn cell(&self, column: usize) -> Cell<'a> {
        self.columns[column].cell(self.index)
    }

    /// Appends all of its cells.
    pub fn write(&self, out: &mut Vec<u8>) {
        self.columns.iter().for_each(|column| column.cell(self.index).write(out));
    }

    #[inline]
    pub fn write_columns(&self, out: &mut Vec<u8>, columns: &[usize]) {
        columns.iter().for_each(|&column| self.cell(column).write(out));
    }

    #[inline]
    pub fn long(&self, column: usize) -> i64 {
        self.columns[column].longs().get(self.index).copied().unwrap_or_default()
    }

    #[inline]
    pub fn time(&self, time: Time, step: &Step) -> i64 {
        match time {
            Time::Event(column) => self.long(column),
            Time::Processing => step.now_ms,
        }
    }
}

impl From<Time> for Clock {
    fn from(time: Time) -> Self {
        if time == Time::Processing { Self::Processing } else { Self::Event }
    }
}
