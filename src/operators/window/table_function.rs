//! A window table function by itself: repeats each row for its windows, with their start, end and time.

use super::grid::Grid;
use super::session::{Content, sessions};
use crate::data::{Batch, Nanos, Values};
use crate::error::{Error, Result};
use crate::operators::state::{Keyed, Row};
use crate::operators::{Blueprint, KeyedInput, Window, WindowKind, WindowProperty};
use crate::runtime::{Context, Operator};
use std::rc::Rc;

const COST: Nanos = 150;
const SESSION_COST: Nanos = 900;
const MAX_OUTPUT_VALUES: usize = 50_000_000;
const PROPERTIES: [WindowProperty; 3] = [WindowProperty::Start, WindowProperty::End, WindowProperty::Time];

/// Only a SESSION has a key.
pub fn window_table_function(input: &KeyedInput, window: &Window) -> Result<Blueprint> {
    let grid = Grid::new(window)?;
    if matches!(window.kind, WindowKind::Session { .. }) {
        let mut output = input.types.clone();
        output.extend(PROPERTIES.map(|property| grid.property_type(property)));
        let keyed = grid.reported_by(Keyed::new("WindowTableFunction", SESSION_COST, input, output));
        return sessions(keyed, grid, PROPERTIES.to_vec(), Content::Rows);
    }
    Blueprint::compiling(COST, Some(false), Box::new(move |_| Ok(Box::new(Aligned(grid.clone())))))
}

struct Aligned(Grid);

impl Operator for Aligned {
    fn process(&mut self, _port: usize, mut batch: Batch, context: &mut Context) -> Result<Batch> {
        if batch.len == 0 {
            return Ok(batch);
        }
        let grid = &mut self.0;
        let (mut rows, mut ends) = (Vec::new(), Vec::new());
        for index in 0..batch.len {
            let row = Row { port: 0, columns: &batch.columns, index, batch_len: batch.len, kind: batch.kind(index) };
            let Some(time) = grid.time_of(&row, context.epoch_ms) else { continue };
            let (slice_end, first) = (grid.slice_end(time), ends.len());
            let (mut end, last_end) = (grid.first_end(slice_end), grid.last_end(slice_end));
            while end <= last_end {
                ends.push(end);
                end += grid.stride;
            }
            if matches!(grid.kind, WindowKind::Hop { .. }) {
                ends[first..].reverse();
            }
            rows.resize(ends.len(), index as u32);
            if rows.len() > MAX_OUTPUT_VALUES / (batch.columns.len() + PROPERTIES.len()) {
                let message = format!("WindowTableFunction would put out more than {MAX_OUTPUT_VALUES} values at once");
                return Err(Error::limit(message).with_hint("Use a longer slide or step."));
            }
        }
        if !rows.iter().copied().eq(0..batch.len as u32) {
            batch = batch.select(&rows);
        }
        for property in PROPERTIES {
            let values = ends.iter().map(|&end| grid.property(property, grid.start(end), end));
            batch.columns.push(Rc::new(Values::Long(values.collect()).into()));
        }
        Ok(batch)
    }
}
