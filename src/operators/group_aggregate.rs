//! GROUP BY without a window: row by row, in mini-batches, or as one of two phases.

use super::aggregate::{Aggregator, Partials, grouped_types};
use super::state::{Bundle, Entry, Keyed, Logic, Row, Slot, Step, Upcoming};
use super::{AggregateCall, Aggregation, Blueprint, Emit, Phase};
use crate::data::Nanos;
use crate::data::compare;
use crate::error::Result;

const COST: Nanos = 800;
/// A mini-batch spares each row the trip to state.
const BUNDLED_COST: Nanos = 250;

/// Emits the key's columns, and then the calls' results.
pub fn group_aggregate(aggregation: &Aggregation, phase: Phase, emit: Emit) -> Result<Blueprint> {
    let input = aggregation.input.clone();
    let aggregator = Aggregator::new(&aggregation.calls, &input.types, input.updates);
    let partials = Partials::new(&aggregator, input.key_types(), input.updates.into());
    let (name, bundle_rows) = match phase {
        Phase::Local => ("LocalGroupAggregate", emit.mini_batch.or(Some(1))),
        Phase::Global => ("GlobalGroupAggregate", emit.mini_batch.or(Some(1))),
        Phase::One | Phase::Legacy => ("GroupAggregate", emit.mini_batch),
    };
    let cost = if bundle_rows.is_some() { BUNDLED_COST } else { COST };
    let mut keyed = Keyed::new(name, cost, &input, grouped_types(aggregation)).keeping_timestamps(emit);
    keyed.gauges.keys_past_ttl = (input.ttl_ms > 0 && phase != Phase::Local).then_some(0);
    let counts_rows = |call: &AggregateCall| call.arguments.is_empty() && call.filter.is_none();
    let needs_no_before = !emit.update_before && !input.updates && aggregation.calls.iter().any(counts_rows);
    let logic = move |_| -> Result<Box<dyn Logic>> {
        Ok(Box::new(GroupAggregate {
            aggregator: aggregator.clone(),
            partials: partials.clone(),
            phase,
            bundle: bundle_rows.map(|rows| Bundle::new(rows, input.key_types())),
            update_before: emit.update_before,
            needs_no_before,
            ttl_ms: input.ttl_ms,
            before: Vec::new(),
            after: Vec::new(),
        }))
    };
    Partials::running(keyed, phase, Box::new(logic))
}

struct GroupAggregate {
    aggregator: Aggregator,
    partials: Partials,
    phase: Phase,
    /// In one phase, rows go straight into state, and each entry here has the key's last results as its one item.
    /// In two, the entries are accumulators.
    bundle: Option<Bundle>,
    update_before: bool,
    /// Each row changes the results, and nothing wants those from before.
    needs_no_before: bool,
    ttl_ms: i64,
    before: Vec<u8>,
    after: Vec<u8>,
}

impl Logic for GroupAggregate {
    fn on_row(&mut self, row: &Row, key: &mut Vec<u8>, step: &mut Step) -> Result<()> {
        let Some(bundle) = &mut self.bundle else {
            let Some((slot, is_new)) = open(&self.aggregator, row, key, step) else { return Ok(()) };
            self.note_results(slot, is_new, step)?;
            self.aggregator.add_row(&mut step.store.edit(slot), row);
            return self.emit_change(slot, is_new, step);
        };
        if matches!(self.phase, Phase::Local | Phase::Global) {
            let (slot, _) = bundle.entries.open(key, self.aggregator.value_bytes());
            let entry = &mut bundle.entries.edit(slot);
            match self.phase {
                Phase::Local => self.aggregator.add_row(entry, row),
                _ => self.partials.merge(&mut self.aggregator, entry, row),
            }
        } else if let Some((slot, is_new)) = open(&self.aggregator, row, key, step) {
            if let (noted, true) = bundle.entries.open(key, 0)
                && !is_new
            {
                self.before.clear();
                self.aggregator.write_results(step.store.get(slot), &mut self.before)?;
                bundle.entries.edit(noted).add(&[], &[&self.before]);
                step.store.clear_timer(slot);
            }
            self.aggregator.add_row(&mut step.store.edit(slot), row);
        }
        if bundle.count_row(step.out.origin) { self.flush(step) } else { Ok(()) }
    }

    fn flush(&mut self, step: &mut Step) -> Result<()> {
        for entries in self.bundle.as_mut().map(Bundle::drain).unwrap_or_default().chunks(Upcoming::ROWS) {
            if self.phase == Phase::Global {
                Upcoming::warm_like(entries, &step.store);
            }
            for (entry, origin) in entries {
                step.out.origin = *origin;
                self.emit_bundled(entry, step)?;
            }
        }
        Ok(())
    }

    fn held_bytes(&self) -> usize {
        self.bundle.as_ref().map_or(0, |bundle| bundle.entries.bytes())
    }
}

/// A retraction for a key that has no state, as after its TTL, is dropped.
#[inline]
fn open(aggregator: &Aggregator, row: &Row, key: &[u8], step: &mut Step) -> Option<(Slot, bool)> {
    if row.kind.retracts() {
        step.store.find(key).map(|slot| (slot, false))
    } else {
        Some(step.store.open(key, aggregator.value_bytes()))
    }
}

impl GroupAggregate {
    fn emit_bundled(&mut self, bundled: &Entry, step: &mut Step) -> Result<()> {
        if self.phase == Phase::Local {
            self.partials.emit(bundled.key(), 0, bundled, &mut step.out);
            return Ok(());
        }
        let (slot, mut is_new) = step.store.open(bundled.key(), self.aggregator.value_bytes());
        if self.phase == Phase::Global {
            self.note_results(slot, is_new, step)?;
            self.aggregator.merge(&mut step.store.edit(slot), bundled);
        } else {
            is_new = !bundled.has_items();
            self.before.clear();
            bundled.items().for_each(|item| self.before.extend_from_slice(item.value));
        }
        self.emit_change(slot, is_new, step)
    }

    #[inline]
    fn note_results(&mut self, slot: Slot, is_new: bool, step: &Step) -> Result<()> {
        self.before.clear();
        if is_new || self.needs_no_before {
            Ok(())
        } else {
            self.aggregator.write_results(step.store.get(slot), &mut self.before)
        }
    }

    /// Under a TTL an unchanged result is sent too, to keep the state downstream alive.
    fn emit_change(&mut self, slot: Slot, is_new: bool, step: &mut Step) -> Result<()> {
        let (entry, before) = (step.store.get(slot), (!is_new).then_some(&self.before[..]));
        if Aggregator::is_empty(entry) {
            step.out.change(entry.key(), before, None, self.update_before);
            step.store.remove(slot);
            return Ok(());
        }
        self.after.clear();
        self.aggregator.write_results(entry, &mut self.after)?;
        if is_new || self.ttl_ms > 0 || compare(&self.before, &self.after).is_ne() {
            step.out.change(entry.key(), before, Some(&self.after), self.update_before);
        }
        step.keep_for(slot, self.ttl_ms);
        Ok(())
    }
}
