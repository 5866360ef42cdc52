//! The one runtime: an event queue that moves batches through subtasks and buffers on a virtual clock.

mod arrivals;
mod events;
mod execution;
mod footprint;
mod job;
mod lookup;
mod network;
mod operator;
mod output;
mod restart;
mod result_table;
mod settings;
mod spec;
mod split_watermarks;
mod valve;

pub use arrivals::Arrivals;
pub use job::{Job, Rescale};
pub use lookup::{Lookup, LookupSpec};
pub use operator::{Context, Operator, Random, Saved, Signal, Source, State, SubtaskInfo};
pub use output::Output;
pub use spec::{Behaviour, External, JobPlan, MAX_RATE, OperatorSpec, Rate, Recipe, SourceSpec};
pub use split_watermarks::SplitWatermarks;
pub use valve::WatermarkValve;

use rand::{Rng, SeedableRng};

/// An independent seed for the `index`th of something's parts.
pub fn derive_seed(seed: u64, index: u64) -> u64 {
    Random::seed_from_u64(Random::seed_from_u64(seed).next_u64() ^ index).next_u64()
}
