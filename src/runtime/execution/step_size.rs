//! How many rows a step takes: as many as fit before anything happens that could tell the difference.

use super::World;
use super::subtask::Subtask;
use super::task::Task;
use crate::data::{MILLISECOND, Nanos};
use crate::runtime::network::Network;

/// Small enough that a batch's columns stay in the processor's cache.
const MAX_ROWS: usize = 2048;
/// Heavy rows go in fewer at a time, which keeps a step short and far from the limits on memory.
const MAX_WEIGHT: u64 = 8 << 20;
/// Steps end on multiples of this, so that counters move smoothly and are exact at round times.
const MAX_SPAN: Nanos = 100 * MILLISECOND;
/// What a step may last if a filter that has dropped every row so far begins to keep them all.
const WORST_SPAN: Nanos = 10 * MAX_SPAN;

pub struct StepSize {
    /// As many as there is time for.
    pub rows: usize,
    /// The time by which the step should end.
    pub deadline: Nanos,
    pub row_cost: f64,
}

impl StepSize {
    pub fn new(subtask: &Subtask, task: &Task, network: &Network, world: &World, timer: Option<Nanos>) -> Self {
        let now = world.now;
        let interruptions = [timer, network.next_flush(subtask.id, now), world.next_interruption()];
        // Stopping at round times as well as for flushes would double the steps, which a wide task cannot afford.
        let latest = if task.is_wide { now + MAX_SPAN } else { (now + 1).next_multiple_of(MAX_SPAN) };
        let deadline = interruptions.into_iter().flatten().fold(latest, Nanos::min);
        let (row_cost, worst_row_cost) = task.row_costs(&subtask.chain.counters);
        // Nothing is known yet of what the chain makes of a row, so the first steps are small.
        let rows = rows_within(deadline.saturating_sub(now), row_cost)
            .min(rows_within(WORST_SPAN, worst_row_cost))
            .min((4 * subtask.records_since_start(0)).min(MAX_ROWS as u64) as usize)
            .min((MAX_WEIGHT / subtask.chain.weight_per_row.max(1)) as usize)
            .max(1);
        Self { rows, deadline, row_cost }
    }

    /// How many of the rows that are `at_hand` it takes, so as to end when it fills a buffer.
    pub fn rows_of(&self, at_hand: usize, subtask: &Subtask, task: &Task, network: &Network, world: &World) -> usize {
        let brief = rows_within(MILLISECOND, self.row_cost).min(brief_rows(subtask, task, world));
        network.rows_that_fit(subtask.id, self.rows.min(at_hand), brief, subtask.records_since_start(0))
    }
}

fn rows_within(span: Nanos, row_cost: f64) -> usize {
    (span as f64 / row_cost.max(1e-3)) as usize
}

/// A paced source's rows take as long as the gaps between them.
fn brief_rows(subtask: &Subtask, task: &Task, world: &World) -> usize {
    match &world.nodes[task.stages[0].node].arrivals {
        Some(arrivals) if subtask.next_arrival(task, world, 0) >= Some(world.now) => {
            (arrivals.rate_at(world.now) / f64::from(task.readers) / 1000.0) as usize
        }
        _ => usize::MAX,
    }
}
