//! The middle of a split DISTINCT aggregation. It remembers the values of each key and bucket, and passes on only what
//! the new ones add.

use super::aggregate::{Aggregator, Partials};
use super::state::{Bundle, Keyed, Logic, Row, Step};
use super::{Aggregation, Blueprint, Emit};
use crate::data::{Cell, DataType, Nanos};
use crate::error::Result;
use crate::whole_module::whole_module_only;

const COST: Nanos = 400;

/// Reads the local phase of `partial`, whose key is `final_width` columns and then the buckets. The global phase
/// after it takes the same aggregation with only those columns as its key, and no call DISTINCT.
pub fn incremental_aggregate(partial: &Aggregation, final_width: usize, emit: Emit) -> Result<Blueprint> {
    whole_module_only();
    let (input, mut calls) = (partial.input.clone(), partial.calls.clone());
    let (key_types, extra_fields) = (input.key_types(), usize::from(input.updates));
    let aggregator = Aggregator::new(&calls, &input.types, input.updates);
    calls.iter_mut().for_each(|call| call.is_distinct = false);
    let final_types = key_types[..final_width].to_vec();
    let output =
        Partials::new(&Aggregator::new(&calls, &input.types, input.updates), final_types.clone(), extra_fields);
    let mut keyed = Keyed::new("IncrementalGroupAggregate", COST, &input, Vec::new());
    keyed.keys = vec![(0..key_types.len()).collect()];
    let logic = move |_| -> Result<Box<dyn Logic>> {
        Ok(Box::new(Incremental {
            input: Partials::new(&aggregator, key_types.clone(), extra_fields),
            output: output.clone(),
            aggregator: aggregator.clone(),
            bundle: Bundle::new(emit.mini_batch.unwrap_or(1), key_types.clone()),
            final_types: final_types.clone(),
            ttl_ms: input.ttl_ms,
        }))
    };
    Partials::emitting(keyed, final_width, Box::new(logic))
}

struct Incremental {
    aggregator: Aggregator,
    input: Partials,
    output: Partials,
    bundle: Bundle,
    final_types: Vec<DataType>,
    ttl_ms: i64,
}

impl Logic for Incremental {
    fn on_row(&mut self, row: &Row, key: &mut Vec<u8>, step: &mut Step) -> Result<()> {
        let (slot, _) = self.bundle.entries.open(key, self.aggregator.value_bytes());
        self.input.merge(&mut self.aggregator, &mut self.bundle.entries.edit(slot), row);
        if self.bundle.count_row(step.out.origin) { self.flush(step) } else { Ok(()) }
    }

    fn flush(&mut self, step: &mut Step) -> Result<()> {
        let mut changes = Bundle::prepending(self.final_types.clone());
        for (entry, origin) in self.bundle.drain() {
            let buckets = self.final_types.iter().fold(entry.key(), |rest, _| Cell::split(rest).1);
            let final_key = &entry.key()[..entry.key().len() - buckets.len()];
            let (change, _) = changes.entries.open(final_key, self.aggregator.value_bytes());
            changes.count_row(origin);
            let (seen, _) = step.store.open(entry.key(), 0);
            self.aggregator.merge_unseen(&mut changes.entries.edit(change), &entry, Some(&mut step.store.edit(seen)));
            if !step.store.remove_if_bare(seen) {
                step.keep_for(seen, self.ttl_ms);
            }
        }
        for (change, origin) in changes.drain() {
            step.out.origin = origin;
            self.output.emit(change.key(), 0, &change, &mut step.out);
        }
        Ok(())
    }

    fn held_bytes(&self) -> usize {
        self.bundle.entries.bytes()
    }
}
