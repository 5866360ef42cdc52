//! MATCH_RECOGNIZE: puts each key's rows in order of time, and emits a row for each run of them that fits a pattern.

mod attempts;
mod formulas;
mod rows;
mod spec;

pub use spec::*;

use super::state::{Clock, Keyed, Logic, Order, Row, Slot, Step, sortable, unsortable};
use super::{Blueprint, KeyedInput, Time};
use crate::data::{CellRows, Column, DataType, Nanos, RowKind, flattened};
use crate::error::Result;
use crate::expr::{Evaluator, Expr, Zone};
use crate::whole_module::whole_module_only;
use attempts::{Attempt, Attempts};
use formulas::Calculator;
use rows::{WAITING, first_waiting, numbered_key};
use std::rc::Rc;

const COST: Nanos = 5_000;

pub fn match_pattern(input: &KeyedInput, pattern: &Pattern, zone: &Zone) -> Result<Blueprint> {
    whole_module_only();
    let types_of = |values: &[Expr]| values.iter().map(|value| value.data_type.clone()).collect::<Vec<_>>();
    let keyed = Keyed::new("Match", COST, input, types_of(&pattern.measures.values));
    let keyed = Keyed { timestamped: Some(true), ..keyed.waiting_on(pattern.time.into(), true) };
    let row_types = [&input.types[..], &types_of(&pattern.computed)].concat();
    let (pattern, input_types, zone) = (Rc::new(pattern.clone()), input.types.clone(), zone.clone());
    keyed.running(Box::new(move |seed| {
        let calculator = |formulas| Calculator::new(formulas, &row_types, &zone, seed);
        Ok(Box::new(Matcher {
            order: Order::new(&pattern.order, &input_types),
            computed: Evaluator::new(&pattern.computed, &zone, seed)?,
            conditions: pattern.variables.iter().map(|own| calculator(&own.condition)).collect::<Result<_>>()?,
            measures: calculator(&pattern.measures)?,
            input_types: input_types.clone(),
            pattern: pattern.clone(),
        }))
    }))
}

/// An entry's value is the key's attempts, and its items are the key's rows.
struct Matcher {
    pattern: Rc<Pattern>,
    input_types: Vec<DataType>,
    order: Order,
    computed: Evaluator,
    /// For each variable.
    conditions: Vec<Calculator>,
    measures: Calculator,
}

impl Logic for Matcher {
    fn on_row(&mut self, row: &Row, key: &mut Vec<u8>, step: &mut Step) -> Result<()> {
        let (time, is_event_time) = (row.time(self.pattern.time, step), self.pattern.time != Time::Processing);
        if is_event_time && time <= step.watermark {
            step.late_rows += 1;
            return Ok(());
        }
        let (cells, (slot, _)) = (self.cells_of(row, step.now_ms)?, step.store.open(key, 0));
        let mut sort_key = [&[WAITING][..], &sortable(time)].concat();
        self.order.write(&mut sort_key, row);
        step.store.edit(slot).add(&sort_key, &[&cells]);
        if !is_event_time && self.pattern.order.is_empty() {
            return self.advance(slot, time, step);
        }
        step.store.set_timer_by(slot, self.pattern.time.into(), time);
        Ok(())
    }

    fn on_timer(&mut self, slot: Slot, _due: i64, step: &mut Step) -> Result<()> {
        self.advance(slot, step.progress(self.pattern.time.into()), step)
    }
}

impl Matcher {
    fn cells_of(&mut self, row: &Row, now_ms: i64) -> Result<Vec<u8>> {
        let mut cells = Vec::new();
        row.write(&mut cells);
        if !self.pattern.computed.is_empty() {
            let mut alone = CellRows::default();
            alone.begin().extend_from_slice(&cells);
            write_only_row(&self.computed.project(&alone.take(&self.input_types), now_ms)?, &mut cells);
        }
        Ok(cells)
    }

    /// Takes the key's rows up to a time.
    fn advance(&mut self, slot: Slot, until: i64, step: &mut Step) -> Result<()> {
        let mut attempts = Attempts::read(step.store.get(slot).value(), &self.pattern);
        let next_time = loop {
            let Some(row) = first_waiting(step.store.get(slot)) else { break None };
            let (time, place, cells) = (unsortable(&row.key[1..]), row.place, row.value.to_vec());
            if time > until {
                break Some(time);
            }
            step.store.edit(slot).remove(place);
            self.settle(&mut attempts, time, slot, step)?;
            step.store.edit(slot).add(&numbered_key(attempts.next_row), &[&cells]);
            let (entry, now_ms) = (step.store.get(slot), step.now_ms);
            attempts.take_row(time, &self.pattern, &mut |variable, tried: &[&Attempt]| {
                let condition = &mut self.conditions[variable];
                tried.iter().try_for_each(|attempt| condition.offer(attempt, Some(variable), entry))?;
                condition.passing(now_ms)
            })?;
            self.settle(&mut attempts, time, slot, step)?;
        };
        self.settle(&mut attempts, until, slot, step)?;
        self.save(&attempts, next_time, slot, step);
        Ok(())
    }

    /// Emits the matches that are certain at this time.
    fn settle(&mut self, attempts: &mut Attempts, time: i64, slot: Slot, step: &mut Step) -> Result<()> {
        attempts.drop_timed_out(time, &self.pattern);
        while let Some(found) = attempts.next_match(&self.pattern)? {
            self.measures.offer(&found, None, step.store.get(slot))?;
            write_only_row(&self.measures.values(step.now_ms)?, step.out.row(RowKind::Insert, &[]));
        }
        Ok(())
    }

    fn save(&self, attempts: &Attempts, next_time: Option<i64>, slot: Slot, step: &mut Step) {
        let oldest = step.store.get(slot).before(&numbered_key(attempts.oldest_row()));
        step.store.edit(slot).remove_before(oldest);
        if step.store.remove_if_bare(slot) {
            return;
        }
        let mut value = Vec::new();
        attempts.write(&mut value);
        step.store.edit(slot).set_value(&value);
        if let Some(due) = next_time.into_iter().chain(attempts.next_timeout(&self.pattern)).min() {
            step.store.set_timer(slot, Clock::from(self.pattern.time), due);
        }
    }
}

fn write_only_row(columns: &[Rc<Column>], out: &mut Vec<u8>) {
    columns.iter().for_each(|column| flattened(column).cell(0).write(out));
}
