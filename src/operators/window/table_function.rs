//! A window table function by itself: repeats each row for its windows, with their start, end and time.

use super::grid::Grid;
use super::session::{Content, sessions};
use crate::data::{Batch, Nanos, Values, check_weight};
use crate::error::Result;
use crate::operators::state::{Keyed, Row};
use crate::operators::{Blueprint, KeyedInput, Window, WindowKind, WindowProperty};
use crate::runtime::{Context, Operator};
use std::rc::Rc;

const COST: Nanos = 150;
const SESSION_COST: Nanos = 900;
/// What the three added columns weigh.
const WINDOW_BYTES: u64 = 48;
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
            check_weight(WINDOW_BYTES * rows.len() as u64)?;
        }
        if !rows.iter().copied().eq(0..batch.len as u32) {
            batch = batch.repeat(&rows)?;
        }
        for property in PROPERTIES {
            let values = ends.iter().map(|&end| grid.property(property, grid.start(end), end));
            batch.columns.push(Rc::new(Values::Long(values.collect()).into()));
        }
        Ok(batch)
    }
}
