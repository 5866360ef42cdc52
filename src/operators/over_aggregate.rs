//! Aggregates over the rows of a partition up to each row, in order of time.
//!
//! Beside its accumulators an entry holds, by time, the rows that are in the frame and then those that wait.

use super::aggregate::{Aggregator, OWN_PREFIX, own_key, own_time};
use super::state::{Clock, Emitter, Entry, Keyed, Logic, Row, Slot, Step};
use super::{AggregateFunction, Aggregation, Blueprint, Frame, Time};
use crate::data::{Cell, Nanos, RowKind};
use crate::error::Result;

const COST: Nanos = 1200;
/// The words after the accumulators: the last time whose rows have come out, and when a range has none left.
const LAST_TIME: usize = 0;
const CLEARED_AT: usize = 1;

/// Emits the input's columns, and then the calls' results.
pub fn over_aggregate(aggregation: &Aggregation, time: Time, frame: Frame) -> Result<Blueprint> {
    let (input, mut calls) = (&aggregation.input, aggregation.calls.clone());
    let mut output = input.types.clone();
    for call in &mut calls {
        output.push(call.result.clone());
        if let (AggregateFunction::Rank | AggregateFunction::DenseRank, Time::Event(column)) = (&call.function, time) {
            call.arguments = vec![column];
        }
    }
    let is_bounded = !matches!(frame, Frame::Rows(None) | Frame::Range(None));
    let aggregator = Aggregator::new(&calls, &input.types, is_bounded);
    let is_event_time = time != Time::Processing;
    let keyed = Keyed::new("OverAggregate", COST, input, output).waiting_on(time.into(), is_event_time);
    let logic =
        Over { aggregator, time, frame, is_bounded, ttl_ms: input.ttl_ms, rows: Vec::new(), leaving: Vec::new() };
    Keyed { timestamped: is_event_time.then_some(true), ..keyed }
        .running(Box::new(move |_| Ok(Box::new(logic.clone()))))
}

#[derive(Clone)]
struct Over {
    aggregator: Aggregator,
    time: Time,
    frame: Frame,
    is_bounded: bool,
    ttl_ms: i64,
    /// The rows that are being worked on, each as one cell.
    rows: Vec<u8>,
    leaving: Vec<u8>,
}

impl Logic for Over {
    fn on_row(&mut self, row: &Row, key: &mut Vec<u8>, step: &mut Step) -> Result<()> {
        let (time, words, is_event_time) =
            (row.time(self.time, step), self.aggregator.words, self.time != Time::Processing);
        if is_event_time && !self.is_bounded && time <= step.watermark {
            step.late_rows += 1;
            return Ok(());
        }
        let (slot, is_new) = step.store.open(key, 8 * (words + 2));
        if is_event_time && self.is_bounded && !is_new && time <= step.store.get(slot).word(words + LAST_TIME) {
            step.late_rows += 1;
            return Ok(());
        }
        let mut cells = std::mem::take(&mut self.rows);
        cells.clear();
        row.write(&mut cells);
        let waits = is_event_time || matches!(self.frame, Frame::Range(Some(_)));
        {
            let entry = &mut *step.store.edit(slot);
            if waits || self.is_bounded {
                entry.add(&own_key(time), &[&cells]);
            }
            if let Frame::Range(Some(span)) = self.frame
                && entry.word(words + CLEARED_AT) <= time.saturating_add(span)
            {
                entry.set_word(words + CLEARED_AT, time.saturating_add(span).saturating_add(span / 2 + 1));
            }
            if !waits {
                self.take_row(entry, &cells, &mut step.out)?;
            }
        }
        self.rows = cells;
        if waits {
            step.store.set_timer_by(slot, self.time.into(), time);
        } else {
            step.keep_for(slot, self.ttl_ms);
        }
        Ok(())
    }

    fn on_timer(&mut self, slot: Slot, due: i64, step: &mut Step) -> Result<()> {
        let (key, words, clock) = (own_key(due), self.aggregator.words, Clock::from(self.time));
        let mut rows = std::mem::take(&mut self.rows);
        rows.clear();
        step.store.get(slot).items_with(&key).for_each(|item| Cell(Some(item.value)).write(&mut rows));
        if !rows.is_empty() {
            self.take_peers(&mut step.store.edit(slot), due, &rows, &mut step.out)?;
        } else if due >= step.store.get(slot).word(words + CLEARED_AT) {
            step.store.remove(slot);
            return Ok(());
        }
        self.rows = rows;
        let entry = step.store.get(slot);
        let next = entry.items_at(entry.after(&key)).next().filter(|item| item.key.starts_with(&OWN_PREFIX));
        match (next.map(|item| own_time(item.key)), self.frame) {
            (Some(time), _) => step.store.set_timer(slot, clock, time),
            (None, Frame::Range(Some(_))) => step.store.set_timer(slot, clock, entry.word(words + CLEARED_AT)),
            _ => step.keep_for(slot, self.ttl_ms),
        }
        Ok(())
    }
}

impl Over {
    /// Takes the rows that have one time. In a RANGE they all get the same results.
    fn take_peers(&mut self, entry: &mut Entry, time: i64, rows: &[u8], out: &mut Emitter) -> Result<()> {
        let rows = || Cell::all(rows).map(Cell::bytes);
        entry.set_word(self.aggregator.words + LAST_TIME, time);
        if !self.is_bounded {
            entry.remove_before(entry.after(&own_key(time)));
        }
        let Frame::Range(span) = self.frame else { return rows().try_for_each(|row| self.take_row(entry, row, out)) };
        let start = span.map(|span| time.saturating_sub(span));
        while start.is_some_and(|start| entry.items().next().is_some_and(|oldest| own_time(oldest.key) < start)) {
            self.retract_oldest(entry);
        }
        rows().for_each(|row| self.aggregator.add_stored(entry, row, 1));
        rows().try_for_each(|row| self.aggregator.write_results(entry, out.row(RowKind::Insert, &[row])))
    }

    fn take_row(&mut self, entry: &mut Entry, row: &[u8], out: &mut Emitter) -> Result<()> {
        if matches!(self.frame, Frame::Rows(Some(preceding)) if entry.word(0) as u64 > preceding) {
            self.retract_oldest(entry);
        }
        self.aggregator.add_stored(entry, row, 1);
        self.aggregator.write_results(entry, out.row(RowKind::Insert, &[row]))
    }

    fn retract_oldest(&mut self, entry: &mut Entry) {
        let Some(oldest) = entry.items().next() else { return };
        self.leaving.clear();
        self.leaving.extend_from_slice(oldest.value);
        entry.remove(oldest.place);
        self.aggregator.add_stored(entry, &self.leaving, -1);
    }
}
