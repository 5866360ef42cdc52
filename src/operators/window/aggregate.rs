//! Aggregates over TUMBLE, HOP and CUMULATE. A row goes into one slice, and a window merges its slices as it closes.
//!
//! An entry stands for a key and an end. It holds the slice with that end, and has the timer of the window with it.
//! A hopping window's entry also lists the earlier slices in it that have rows.

use super::grid::{Grid, join_key, split_key};
use super::session::{Content, sessions};
use crate::data::{Nanos, RowKind};
use crate::error::Result;
use crate::operators::aggregate::{Aggregator, OWN_PREFIX, Partials, grouped_types, own_key, own_time};
use crate::operators::state::{Bundle, Clock, Emitter, Entry, Keyed, Logic, Row, Slot, Step, Store, Upcoming};
use crate::operators::{Aggregation, Blueprint, Phase, Window, WindowKind, WindowProperty};

const COST: Nanos = 600;
const LOCAL_COST: Nanos = 300;
/// Flink also flushes its buffer when that is full.
const BUFFER_BYTES: usize = 64 << 20;

/// Emits the key's columns, the calls' results, and then the properties.
pub fn window_aggregate(
    aggregation: &Aggregation,
    window: &Window,
    properties: &[WindowProperty],
    phase: Phase,
) -> Result<Blueprint> {
    let (input, grid, properties) = (&aggregation.input, Grid::new(window)?, properties.to_vec());
    let aggregator = Aggregator::new(&aggregation.calls, &input.types, input.updates);
    let mut output = grouped_types(aggregation);
    output.extend(properties.iter().map(|&property| grid.property_type(property)));
    let named = |name| grid.reported_by(Keyed::new(name, COST, input, output.clone()));
    let mut keyed = match phase {
        Phase::One => named("WindowAggregate"),
        Phase::Legacy => named("GroupWindowAggregate"),
        Phase::Global => named("GlobalWindowAggregate"),
        Phase::Local => Keyed { cost: LOCAL_COST, ..named("LocalWindowAggregate") },
    };
    keyed.gauges.late_records_dropped.take_if(|_| phase == Phase::Local);
    if matches!(window.kind, WindowKind::Session { .. }) {
        return sessions(keyed, grid, properties, Content::Aggregates(aggregator));
    }
    let partials = Partials::new(&aggregator, input.key_types(), 1 + usize::from(input.updates));
    let is_tumbling = matches!(window.kind, WindowKind::Tumble { .. }) && phase != Phase::Legacy;
    let is_buffered = phase == Phase::Local || (is_tumbling && grid.flushes_late());
    let logic = move |_| -> Result<Box<dyn Logic>> {
        Ok(Box::new(WindowAggregate {
            grid: grid.clone(),
            aggregator: aggregator.clone(),
            partials: partials.clone(),
            properties: properties.clone(),
            phase,
            is_buffered,
            buffer: Bundle::in_order_of_arrival(),
            without_timers: Vec::new(),
            earliest_buffered: None,
            last_slice_end: 0,
            next_flush: i64::MIN,
            fired_until: i64::MIN,
            merged: Entry::default(),
            slices: Vec::new(),
            key: Vec::new(),
        }))
    };
    Partials::running(keyed, phase, Box::new(logic))
}

struct WindowAggregate {
    grid: Grid,
    aggregator: Aggregator,
    partials: Partials,
    properties: Vec<WindowProperty>,
    phase: Phase,
    /// Flink buffers rows until one of their slices closes. Where that cannot change the results, they go straight
    /// into state here, and only their timers wait, which decide the order in which keys come out.
    is_buffered: bool,
    buffer: Bundle,
    without_timers: Vec<Slot>,
    /// The end of the first slice that has had a row since the last flush.
    earliest_buffered: Option<i64>,
    last_slice_end: i64,
    next_flush: i64,
    /// The watermark before the one that is being handled.
    fired_until: i64,
    merged: Entry,
    slices: Vec<i64>,
    key: Vec<u8>,
}

impl Logic for WindowAggregate {
    fn on_row(&mut self, row: &Row, key: &mut Vec<u8>, step: &mut Step) -> Result<()> {
        let slice_end = if self.phase == Phase::Global {
            self.partials.slice_end(row)
        } else {
            let Some(time) = self.grid.time_of(row, step.now_ms) else { return Ok(()) };
            self.grid.slice_end(time)
        };

        let mut entry = if self.is_buffered && (self.phase == Phase::Local || !self.grid.has_closed(slice_end, step)) {
            key.extend_from_slice(&slice_end.to_le_bytes());
            let (slot, _) = self.buffer.entries.open(key, self.aggregator.value_bytes());
            self.buffer.count_row(step.out.origin);
            self.buffer.entries.edit(slot)
        } else {
            let Some(slot) = self.open_slice(key, slice_end, step) else { return Ok(()) };
            step.store.edit(slot)
        };
        match self.phase {
            Phase::Global => self.partials.merge(&mut self.aggregator, &mut entry, row),
            _ => self.aggregator.add_row(&mut entry, row),
        }
        drop(entry);
        self.last_slice_end = slice_end;
        self.earliest_buffered = Some(self.earliest_buffered.map_or(slice_end, |end| end.min(slice_end)));
        if self.held_bytes() > BUFFER_BYTES { self.flush(step) } else { Ok(()) }
    }

    fn on_watermark(&mut self, step: &mut Step) -> Result<()> {
        if (step.watermark >= self.next_flush || !self.is_buffered) && self.grid.clock == Clock::Event {
            self.next_flush = self.grid.next_flush(step.watermark);
            if self.earliest_buffered.is_some_and(|end| self.grid.has_closed(end, step)) {
                self.flush(step)?;
            }
        }
        self.fired_until = step.watermark;
        Ok(())
    }

    fn flush(&mut self, step: &mut Step) -> Result<()> {
        self.earliest_buffered = None;
        for slot in self.without_timers.drain(..) {
            let due = self.grid.due(split_key(step.store.get(slot).key()).1);
            step.store.set_timer(slot, Clock::Event, due);
        }
        for (entry, origin) in self.buffer.drain() {
            let (cells, slice_end) = split_key(entry.key());
            if self.phase == Phase::Local {
                step.out.origin = origin;
                self.partials.emit(cells, slice_end, &entry, &mut step.out);
            } else if self.grid.due(slice_end) > self.fired_until {
                let slot = self.open_window(cells, slice_end, step);
                self.aggregator.merge(&mut step.store.edit(slot), &entry);
            }
        }
        Ok(())
    }

    fn on_timer(&mut self, slot: Slot, _due: i64, step: &mut Step) -> Result<()> {
        let is_shared = !self.grid.is_attached();
        match self.grid.kind {
            WindowKind::Hop { .. } if is_shared => self.close_hopping(slot, step),
            WindowKind::Cumulate { .. } if is_shared => self.close_cumulating(slot, step),
            _ => {
                let entry = step.store.remove(slot);
                self.emit(entry.key(), &entry, &mut step.out)
            }
        }
    }

    fn warm(&self, keys: &mut Upcoming, store: &Store) {
        let slice_end = self.last_slice_end.to_le_bytes();
        keys.warm(if self.is_buffered { &self.buffer.entries } else { store }, &slice_end);
    }

    fn held_bytes(&self) -> usize {
        self.buffer.entries.bytes()
    }

    fn timers_to_set(&self) -> usize {
        self.without_timers.len() + self.buffer.entries.count()
    }
}

impl WindowAggregate {
    /// Also sees to it that the first window that is still open for the slice will close. A late row has none.
    #[inline]
    fn open_slice(&mut self, key: &mut Vec<u8>, slice_end: i64, step: &mut Step) -> Option<Slot> {
        if self.grid.first_end(slice_end) != slice_end || self.grid.has_closed(slice_end, step) {
            return self.open_earlier_slice(key, slice_end, step);
        }
        key.extend_from_slice(&slice_end.to_le_bytes());
        let (slot, is_new) = step.store.open(key, self.aggregator.value_bytes());
        if is_new && self.grid.clock == Clock::Event && self.phase != Phase::Legacy {
            self.without_timers.push(slot);
        } else if is_new {
            step.store.set_timer(slot, self.grid.clock, self.grid.due(slice_end));
        }
        Some(slot)
    }

    /// For a slice that ends before its first open window does.
    fn open_earlier_slice(&mut self, cells: &[u8], mut slice_end: i64, step: &mut Step) -> Option<Slot> {
        let (mut end, last_end) = (self.grid.first_end(slice_end), self.grid.last_end(slice_end));
        if self.grid.has_closed(last_end, step) {
            step.late_rows += 1;
            return None;
        }
        while self.grid.has_closed(end, step) {
            end += self.grid.stride;
        }

        if end > last_end {
            return None;
        }
        let window = self.open_window(cells, end, step);
        match self.grid.kind {
            WindowKind::Cumulate { step, .. } => slice_end = self.grid.start(end) + step,
            _ => list(&mut step.store.edit(window), slice_end),
        }
        Some(self.open(cells, slice_end, step))
    }

    fn open(&mut self, cells: &[u8], end: i64, step: &mut Step) -> Slot {
        join_key(&mut self.key, cells, end);
        step.store.open(&self.key, self.aggregator.value_bytes()).0
    }

    fn open_window(&mut self, cells: &[u8], end: i64, step: &mut Step) -> Slot {
        let slot = self.open(cells, end, step);
        step.store.set_timer(slot, self.grid.clock, self.grid.due(end));
        slot
    }

    fn close_hopping(&mut self, slot: Slot, step: &mut Step) -> Result<()> {
        let (mut slices, mut merged) = (std::mem::take(&mut self.slices), std::mem::take(&mut self.merged));
        let key = step.store.get(slot).key().to_vec();
        let (cells, end) = split_key(&key);
        {
            let entry = &mut step.store.edit(slot);
            slices.clear();
            slices.extend(entry.items_with(&OWN_PREFIX).map(|item| own_time(item.key)));
            slices.push(end);
            let listed = entry.after(&own_key(i64::MAX));
            entry.remove_before(listed);
        }
        // The order shows in LISTAGG, and in the last digit of a sum of doubles.
        if self.phase != Phase::Legacy {
            slices.reverse();
        }
        merged.unpack(&[], self.aggregator.value_bytes());
        let next_end = end + self.grid.stride;
        slices.retain(|&slice_end| {
            let slice = self.open(cells, slice_end, step);
            self.aggregator.merge(&mut merged, step.store.get(slice));
            let is_needed = slice_end > next_end - self.grid.size && !Aggregator::is_empty(step.store.get(slice));
            if !is_needed {
                step.store.remove(slice);
            }
            is_needed
        });
        self.emit(&key, &merged, &mut step.out)?;
        if !Aggregator::is_empty(&merged) {
            let next = self.open_window(cells, next_end, step);
            slices.iter().for_each(|&slice_end| list(&mut step.store.edit(next), slice_end));
        }
        (self.slices, self.merged) = (slices, merged);
        Ok(())
    }

    /// The first slice gathers the others.
    fn close_cumulating(&mut self, slot: Slot, step: &mut Step) -> Result<()> {
        let key = step.store.get(slot).key().to_vec();
        let (cells, end) = split_key(&key);
        let first = self.open(cells, self.grid.start(end) + self.grid.stride, step);
        if first != slot {
            let slice = step.store.remove(slot);
            self.aggregator.merge(&mut step.store.edit(first), &slice);
        }
        self.emit(&key, step.store.get(first), &mut step.out)?;
        if end < self.grid.last_end(end) {
            self.open_window(cells, end + self.grid.stride, step);
        } else {
            step.store.remove(first);
        }
        Ok(())
    }

    fn emit(&self, key: &[u8], entry: &Entry, out: &mut Emitter) -> Result<()> {
        if Aggregator::is_empty(entry) {
            return Ok(());
        }
        let (cells, end) = split_key(key);
        let row = out.row(RowKind::Insert, &[cells]);
        self.aggregator.write_results(entry, row)?;
        self.grid.write_properties(row, &self.properties, self.grid.start(end), end);
        Ok(())
    }
}

fn list(window: &mut Entry, slice_end: i64) {
    let key = own_key(slice_end);
    if let Err(place) = window.find(&key) {
        window.insert(place, &key, &[]);
    }
}
