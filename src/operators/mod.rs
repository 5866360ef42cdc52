//! The operators between a SQL job's sources and its sinks, one to a file.

mod aggregate;
mod calc;
mod constraint_enforcer;
mod correlate;
mod deduplicate;
mod drop_update_before;
mod expand;
mod group_aggregate;
mod incremental_aggregate;
mod join;
mod mini_batch_assigner;
mod over_aggregate;
mod pairs;
mod pattern;
mod rank;
mod sink_materializer;
mod specs;
mod state;
mod temporal_sort;
mod timestamp_inserter;
mod watermark_assigner;
mod window;

pub use calc::calc;
pub use constraint_enforcer::{LengthRule, NullRule, constraint_enforcer};
pub use correlate::{Unnest, correlate};
pub use deduplicate::{changelog_normalize, deduplicate};
pub use drop_update_before::drop_update_before;
pub use expand::expand;
pub use group_aggregate::group_aggregate;
pub use incremental_aggregate::incremental_aggregate;
pub use join::{interval_join, join, lookup_join, temporal_join, window_join};
pub use mini_batch_assigner::{event_time_mini_batch_assigner, mini_batch_assigner};
pub use over_aggregate::over_aggregate;
pub use pattern::{Formulas, Pattern, PatternVariable, Reading, ReadingKind, Skip, match_pattern};
pub use rank::rank;
pub use sink_materializer::sink_materializer;
pub use specs::*;
pub use temporal_sort::temporal_sort;
pub use timestamp_inserter::timestamp_inserter;
pub use watermark_assigner::watermark_assigner;
pub use window::{window_aggregate, window_deduplicate, window_rank, window_table_function};

use crate::data::{Batch, Nanos, WireFormat};
use crate::error::{Error, Result};
use crate::runtime::{Context, Operator, SubtaskInfo};
use std::rc::Rc;

/// How to make an operator's instances, and what they do to a job's time and bytes.
pub struct Blueprint {
    pub create: Rc<dyn Fn(SubtaskInfo) -> Box<dyn Operator>>,
    /// For each row that it takes in.
    pub cost: Nanos,
    /// Whether its records carry a timestamp on the wire. `None` if they do whenever its input's do.
    pub timestamped: Option<bool>,
    /// Set if its records are accumulators, and not rows of the plan's columns.
    pub output: Option<WireFormat>,
}

type Create = dyn Fn(SubtaskInfo) -> Result<Box<dyn Operator>>;

impl Blueprint {
    /// For operators that compile expressions. One is made at once, so that a bad pattern is a planning error.
    fn compiling(cost: Nanos, timestamped: Option<bool>, create: Box<Create>) -> Result<Self> {
        create(SubtaskInfo { index: 0, parallelism: 1, max_parallelism: 1, seed: 0, now: 0 })?;
        let create = move |subtask: SubtaskInfo| create(subtask).unwrap_or_else(|error| Box::new(Failing(error)));
        Ok(Self { create: Rc::new(create), cost, timestamped, output: None })
    }
}

/// Stands in for an instance that could not be made, to fail the job with the reason.
struct Failing(Error);

impl Operator for Failing {
    fn process(&mut self, _port: usize, _batch: Batch, _context: &mut Context) -> Result<Batch> {
        Err(self.0.clone())
    }
}
