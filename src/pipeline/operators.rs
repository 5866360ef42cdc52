//! Described transforms and sinks.

use super::description::{KEY_COLUMN, TransformTraits};
use super::record::{FRAMING_COLUMN, SIZE_COLUMN, Size, long_column};
use crate::data::{Batch, Key};
use crate::error::{Error, Result};
use crate::metrics::Gauges;
use crate::runtime::{Context, Operator, Saved, Signal, State, SubtaskInfo};
use indexmap::IndexSet;
use std::rc::Rc;

pub const COMMIT_MESSAGE_BYTES: u32 = 64;

const MAX_STATE_KEYS: usize = 5_000_000;
const MAX_ROWS_FROM_A_STEP: f64 = 1e7;

pub struct Transform {
    traits: TransformTraits,
    size: Size,
    info: SubtaskInfo,
    /// The part of a record that its inputs so far have earned and not been given.
    owed: f64,
    keys: Rc<IndexSet<i64>>,
}

impl Transform {
    pub fn new(traits: TransformTraits, size: Size, info: SubtaskInfo) -> Self {
        Self { traits, size, info, owed: 0.0, keys: Rc::default() }
    }

    fn remember_keys(&mut self, batch: &Batch) -> Result<()> {
        for key in batch.columns[KEY_COLUMN].longs() {
            if !self.keys.contains(key) {
                Rc::make_mut(&mut self.keys).insert(*key);
            }
        }
        if self.keys.len() * self.info.parallelism as usize > MAX_STATE_KEYS {
            return Err(Error::limit(format!("A transform's state has grown past the limit of {MAX_STATE_KEYS} keys")));
        }
        Ok(())
    }

    fn select(&mut self, batch: &Batch) -> Result<Batch> {
        if batch.len as f64 * self.traits.selectivity > MAX_ROWS_FROM_A_STEP {
            let message =
                format!("Selectivities in one task multiply to more than {MAX_ROWS_FROM_A_STEP} records at once");
            return Err(Error::limit(message));
        }
        let mut rows = Vec::with_capacity((batch.len as f64 * self.traits.selectivity) as usize + 1);
        for row in 0..batch.len as u32 {
            self.owed += self.traits.selectivity;
            // Ten times 0.1 falls just short of 1.
            while self.owed > 1.0 - 1e-9 {
                self.owed -= 1.0;
                rows.push(row);
            }
        }
        Ok(batch.select(&rows))
    }
}

impl Operator for Transform {
    fn process(&mut self, _port: usize, mut batch: Batch, _context: &mut Context) -> Result<Batch> {
        if batch.len == 0 {
            return Ok(batch);
        }
        if self.traits.state_bytes.is_some() {
            self.remember_keys(&batch)?;
        }
        if self.traits.selectivity != 1.0 {
            batch = self.select(&batch)?;
        }
        if let Some(bytes) = self.traits.record_bytes.filter(|_| batch.columns.len() > SIZE_COLUMN) {
            batch.columns[SIZE_COLUMN] = long_column(match self.size.framing {
                Some(framing) => vec![i64::from(framing + bytes); batch.len],
                None => {
                    batch.columns[FRAMING_COLUMN].longs().iter().map(|framing| framing + i64::from(bytes)).collect()
                }
            });
        }
        Ok(batch)
    }

    fn gauges(&self) -> Gauges {
        let state_keys = self.keys.len() as u64;
        Gauges { state_keys, state_bytes: state_keys * self.traits.state_bytes.unwrap_or(0), ..Gauges::default() }
    }

    fn snapshot(&mut self) -> Option<State> {
        Some(State::new((self.owed, self.keys.clone()), self.gauges().state_bytes))
    }

    fn restore(&mut self, saved: &Saved) {
        type Kept = (f64, Rc<IndexSet<i64>>);
        if let Some((owed, keys)) = saved.own::<Kept>() {
            (self.owed, self.keys) = (*owed, keys.clone());
            return;
        }
        let keys = saved.sharing_keys_with::<Kept>(self.info).flat_map(|(_, keys)| keys.iter().copied());
        self.keys = Rc::new(keys.filter(|&key| self.info.owns_key(Key::hash_long(key))).collect());
    }
}

pub struct Writer {
    pub size: Size,
    pub has_committer: bool,
}

impl Operator for Writer {
    fn process(&mut self, _port: usize, batch: Batch, context: &mut Context) -> Result<Batch> {
        if batch.len > 0 {
            let total = |column: usize| batch.columns[column].longs().iter().sum::<i64>() as u64;
            let in_all_rows = |bytes: u32| u64::from(bytes) * batch.len as u64;
            let framing = || self.size.framing.map_or_else(|| total(FRAMING_COLUMN), in_all_rows);
            context.external_bytes += self.size.payload.map_or_else(|| total(SIZE_COLUMN) - framing(), in_all_rows);
        }
        Ok(batch.without_rows())
    }

    /// A writer hands its committer a summary, and the one thing to commit.
    fn on_signal(&mut self, signal: Signal, _context: &mut Context) -> Result<Batch> {
        Ok(if self.has_committer && signal != Signal::Timer { Batch::new(Vec::new(), 2) } else { Batch::default() })
    }
}

pub struct Committer;

impl Operator for Committer {
    fn process(&mut self, _port: usize, batch: Batch, _context: &mut Context) -> Result<Batch> {
        Ok(batch.without_rows())
    }
}
