//! A source subtask's step: which rows have arrived, and when each of them leaves.

use super::World;
use super::step_size::StepSize;
use super::subtask::{LONGEST_STEP, Subtask};
use super::task::Task;
use crate::data::Nanos;
use crate::error::Result;

impl Subtask {
    /// When the row that is `ahead` of the source's next one arrives. Without a rate, all are there.
    pub fn next_arrival(&self, task: &Task, world: &World, ahead: u64) -> Option<Nanos> {
        if self.index >= task.readers {
            return None;
        }
        let Some(arrivals) = &world.nodes[task.stages[0].node].arrivals else { return Some(world.now) };
        let in_turn = (self.position() + ahead) * u64::from(task.readers) + u64::from(self.index);
        arrivals.time_of(self.chain.source().and_then(|source| source.record(ahead)).unwrap_or(in_turn))
    }

    /// How many of a source's rows will have arrived, and been processed, by the deadline.
    pub(super) fn rows_in_time(&self, size: &StepSize, task: &Task, world: &World) -> usize {
        let (now, row_cost) = (world.now, size.row_cost as Nanos);
        let (mut rows, mut too_many) = (1, size.rows + 1);
        while too_many - rows > 1 {
            let middle = rows.midpoint(too_many);
            let is_in_time = |arrival: Nanos| arrival <= now || arrival.saturating_add(row_cost) <= size.deadline;
            if self.next_arrival(task, world, middle as u64 - 1).is_some_and(is_in_time) {
                rows = middle;
            } else {
                too_many = middle;
            }
        }
        rows
    }

    pub(super) fn read_source(
        &mut self,
        rows: usize,
        row_cost: Nanos,
        first_arrival: Nanos,
        task: &Task,
        world: &mut World,
    ) -> Result<()> {
        let now = world.now;
        self.effects.context.backlog_wait = now - first_arrival;
        // A source that numbers its records has moved on after the read.
        let last_asked_for = self.next_arrival(task, world, rows as u64 - 1).unwrap_or(now);
        let mut batch = self.chain.read(rows, &mut self.effects)?;
        let rows = batch.len.max(1) as u64;
        let last_arrival = self.next_arrival(task, world, rows - 1).map_or(last_asked_for, |at| at.min(last_asked_for));

        // Rows leave evenly, as fast as the slower of their arrival and their processing allows.
        let gap = row_cost.max(last_arrival.saturating_sub(now) / (rows - 1).max(1)).min(LONGEST_STEP / rows);
        let first_departure = now + task.stages[0].cost.min(LONGEST_STEP);
        batch.origins = (0..batch.len as u64).map(|row| first_departure + row * gap).collect();
        self.chain.feed(task, 0, batch, None, &mut self.effects)?;
        self.begin_step(None, last_arrival + self.effects.cost.min(LONGEST_STEP) / rows, world);
        Ok(())
    }
}
