//! The operator around a logic. It feeds it rows, watermarks and timers in order, and reports, limits, saves and
//! restores its state.

use super::budget::Share;
use super::store::Pages;
use super::{Clock, Emitter, Logic, Row, Step, Store, Upcoming};
use crate::data::{Batch, DataType, MILLISECOND, Nanos, Progress, Watermark, flattened, hash_cells};
use crate::error::Result;
use crate::metrics::Gauges;
use crate::operators::{Blueprint, Emit, KeyedInput};
use crate::runtime::{Context, Operator, Saved, Signal, State, SubtaskInfo};
use std::rc::Rc;

/// Expired entries are never read, and an idle operator clears them away this often.
const SWEEP_MS: u64 = 1000;

/// It gets a seed.
pub type MakeLogic = dyn Fn(u64) -> Result<Box<dyn Logic>>;

pub struct Keyed {
    /// For messages.
    pub name: &'static str,
    pub cost: Nanos,
    /// By port.
    pub keys: Vec<Vec<usize>>,
    pub key_types: Vec<DataType>,
    pub output: Rc<[DataType]>,
    pub timestamped: Option<bool>,
    /// The optional ones that are set here are reported, and kept up to date if they count something.
    pub gauges: Gauges,
    /// How far the watermarks that it sends lag those that it gets.
    pub watermark_delay_ms: i64,
}

impl Keyed {
    pub fn new(name: &'static str, cost: Nanos, input: &KeyedInput, output: Vec<DataType>) -> Self {
        Self {
            name,
            cost,
            keys: vec![input.key.clone()],
            key_types: input.key_types(),
            output: output.into(),
            timestamped: Some(false),
            gauges: Gauges::default(),
            watermark_delay_ms: 0,
        }
    }

    /// Reports the entries that wait for a watermark and, if Flink's operator counts them, late rows.
    pub fn waiting_on(mut self, clock: Clock, counts_late_rows: bool) -> Self {
        self.gauges.waiting_for_watermark = (clock == Clock::Event).then_some(0);
        self.gauges.late_records_dropped = counts_late_rows.then_some(0);
        self
    }

    /// For an operator that hands each record's timestamp on to the rows that it causes, unless it waits for a
    /// mini-batch.
    pub fn keeping_timestamps(self, emit: Emit) -> Self {
        Self { timestamped: emit.mini_batch.and(Some(false)), ..self }
    }

    pub fn running(self, logic: Box<MakeLogic>) -> Result<Blueprint> {
        let (cost, timestamped, shape, operator_bytes) = (self.cost, self.timestamped, Rc::new(self), Rc::default());
        let create = move |subtask: SubtaskInfo| -> Result<Box<dyn Operator>> {
            let (store, out) = (Store::default(), Emitter::new(shape.output.clone()));
            Ok(Box::new(KeyedOperator {
                shape: shape.clone(),
                subtask,
                logic: logic(subtask.seed)?,
                step: Step { store, out, watermark: Watermark::NONE.0, now_ms: 0, late_rows: 0 },
                key: Vec::new(),
                upcoming: Upcoming::default(),
                share: Share::of(&operator_bytes),
                start_ms: None,
            }))
        };
        Blueprint::compiling(cost, timestamped, Box::new(create))
    }
}

struct KeyedOperator {
    shape: Rc<Keyed>,
    subtask: SubtaskInfo,
    logic: Box<dyn Logic>,
    step: Step,
    key: Vec<u8>,
    upcoming: Upcoming,
    share: Share,
    /// The processing time at which the virtual clock stood at 0. Known from the first step on.
    start_ms: Option<i64>,
}

struct Snapshot {
    pages: Pages,
    watermark: i64,
}

impl Operator for KeyedOperator {
    fn process(&mut self, port: usize, mut batch: Batch, context: &mut Context) -> Result<Batch> {
        self.begin(context)?;
        batch.columns.iter_mut().for_each(|column| *column = flattened(column));
        let mut done = 0;
        for mark in &batch.marks {
            self.feed(port, &batch, done..mark.after_rows)?;
            self.pass(mark.progress)?;
            done = mark.after_rows;
        }
        self.feed(port, &batch, done..batch.len)?;
        self.finish()
    }

    fn on_signal(&mut self, signal: Signal, context: &mut Context) -> Result<Batch> {
        self.begin(context)?;
        if signal != Signal::Timer {
            self.logic.flush(&mut self.step)?;
        }
        self.finish()
    }

    fn next_timer(&self) -> Option<Nanos> {
        let store = &self.step.store;
        let elapsed = |due: i64| self.start_ms.map_or(0, |start| due.saturating_sub(start).max(0) as u64);
        let timer = store.next_due(Clock::Processing).map(|due| elapsed(due.saturating_add(1)));
        let sweep = store.next_due(Clock::Expiry).map(|due| elapsed(due).next_multiple_of(SWEEP_MS));
        let due_ms = timer.into_iter().chain(sweep).min()?;
        Some(due_ms.checked_mul(MILLISECOND).filter(|&due| due < Nanos::MAX / 4)?.max(self.subtask.now))
    }

    fn gauges(&self) -> Gauges {
        let (gauges, store) = (self.shape.gauges, &self.step.store);
        Gauges {
            state_keys: store.count() as u64,
            state_bytes: store.bytes() as u64,
            late_records_dropped: gauges.late_records_dropped.and(Some(self.step.late_rows)),
            waiting_for_watermark: gauges
                .waiting_for_watermark
                .and(Some(store.timers_set(Clock::Event) + self.logic.timers_to_set() as u64)),
            keys_past_ttl: gauges.keys_past_ttl.and(Some(store.timers_overdue(Clock::Expiry))),
            ..gauges
        }
    }

    fn snapshot(&mut self) -> Option<State> {
        let Step { store, watermark, .. } = &self.step;
        Some(State::new(Snapshot { pages: store.pages().clone(), watermark: *watermark }, store.bytes() as u64))
    }

    fn restore(&mut self, saved: &Saved) {
        let store = &mut self.step.store;
        if let Some(own) = saved.own::<Snapshot>() {
            own.pages.entries().for_each(|entry| store.put(entry.clone()));
            self.step.watermark = own.watermark;
            return;
        }
        let mut scratch = Vec::new();
        for entry in saved.sharing_keys_with::<Snapshot>(self.subtask).flat_map(|snapshot| snapshot.pages.entries()) {
            let mut hash_code = || hash_cells(&self.shape.key_types, entry.key(), &mut scratch);
            if self.subtask.parallelism == 1 || self.subtask.owns_key(hash_code()) {
                store.put(entry.clone());
            }
        }
        self.step.watermark = saved.all::<Snapshot>().map(|all| all.watermark).min().unwrap_or(Watermark::NONE.0);
    }
}

impl KeyedOperator {
    fn begin(&mut self, context: &Context) -> Result<()> {
        self.start_ms = Some(context.epoch_ms - (context.now / MILLISECOND) as i64);
        (self.step.now_ms, self.step.out.origin) = (context.epoch_ms, context.now);
        self.fire(Clock::Processing)?;
        self.fire(Clock::Expiry)
    }

    fn feed(&mut self, port: usize, batch: &Batch, rows: std::ops::Range<usize>) -> Result<()> {
        let key_columns = &self.shape.keys[port];
        for index in rows {
            if index % Upcoming::ROWS == 0 && self.share.bytes() > Upcoming::CACHED_BYTES {
                self.upcoming.look_at(batch, index, key_columns);
                self.logic.warm(&mut self.upcoming, &self.step.store);
            }
            let row = Row { port, columns: &batch.columns, index, batch_len: batch.len, kind: batch.kind(index) };
            self.key.clear();
            row.write_columns(&mut self.key, key_columns);
            if let Some(&origin) = batch.origins.get(index) {
                self.step.out.origin = origin;
            }
            self.logic.on_row(&row, &mut self.key, &mut self.step)?;
            self.step.out.check_size(self.shape.name)?;
        }
        Ok(())
    }

    fn pass(&mut self, mut progress: Progress) -> Result<()> {
        if let Progress::Watermark(watermark) = &mut progress {
            self.step.watermark = self.step.watermark.max(watermark.0);
            self.logic.on_watermark(&mut self.step)?;
            self.fire(Clock::Event)?;
            if *watermark != Watermark::END {
                watermark.0 = watermark.0.saturating_sub(self.shape.watermark_delay_ms);
            }
        }
        self.step.out.mark(progress);
        Ok(())
    }

    fn fire(&mut self, clock: Clock) -> Result<()> {
        let until = self.step.progress(clock);
        while let Some((slot, due)) = self.step.store.take_due(clock, until) {
            match clock {
                Clock::Expiry => self.logic.on_expiry(slot, &mut self.step),
                _ => self.logic.on_timer(slot, due, &mut self.step)?,
            }
            self.step.out.check_size(self.shape.name)?;
        }
        Ok(())
    }

    fn finish(&mut self) -> Result<Batch> {
        self.share.resize(self.step.store.bytes() + self.logic.held_bytes(), self.shape.name)?;
        let output = self.step.out.finish();
        if output.len == 0 { Ok(output) } else { self.logic.after_batch(output, self.step.now_ms) }
    }
}
