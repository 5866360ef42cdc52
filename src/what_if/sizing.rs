//! The smallest parallelism of each task that keeps up with a rate.

use super::{Blueprint, Figures, Pace};
use crate::data::SECOND;
use crate::diagnose::{Change, Evidence, busiest, busy_subtasks, hottest_key, sources_of};
use crate::error::{Error, Result};
use crate::graph;
use crate::metrics::{JobSnapshot, JobState, SourceSnapshot, VertexSnapshot, View};
use serde::Serialize;
use std::collections::BTreeMap;

const TRIAL_SECONDS: u64 = 12;
const MAX_TRIALS: usize = 60;
/// A subtask that is never idle does not keep up, whatever its buffers still hide.
const FULLY_BUSY: f64 = 0.995;

#[derive(Serialize)]
pub struct Sizing {
    pub parallelism: BTreeMap<String, u32>,
    pub slots: u32,
    /// For Flink.
    pub settings: BTreeMap<String, Option<String>>,
    pub figures: Figures,
}

/// Starts below what can be enough, and only ever adds subtasks, so that the first size that keeps up is the smallest.
pub async fn size(mut blueprint: Blueprint, records_per_second: f64, pace: Pace) -> Result<Sizing> {
    blueprint.pace(records_per_second);
    let tasks = graph::chain(blueprint.operators(), blueprint.config())?;
    let mut sizes = vec![1; tasks.vertices.len()];
    for _ in 0..MAX_TRIALS {
        let change = Change { parallelism: sizes.iter().copied().enumerate().collect(), ..Change::default() };
        let mut environment = blueprint.start(&change)?;
        pace.advance(&mut environment, TRIAL_SECONDS * SECOND).await?;
        let job = Evidence::of(environment.job(0), View::Complete).job;
        if job.state != JobState::Running {
            let message =
                format!("The job must run for {TRIAL_SECONDS} s at that rate to be sized, and it stopped before");
            return Err(job
                .error
                .unwrap_or(Error::invalid(message).with_hint("Give it more input, or an unbounded source.")));
        }
        if job.vertices.iter().all(|vertex| busiest(vertex).0 < FULLY_BUSY && !is_held_back(vertex)) {
            return Ok(Sizing {
                parallelism: sizes.iter().enumerate().map(|(vertex, size)| (vertex.to_string(), *size)).collect(),
                slots: job.slots,
                settings: blueprint.settings(&change)?.into_iter().collect(),
                figures: Figures::of(&job),
            });
        }
        grow(&job, &mut sizes, records_per_second)?;
    }
    Err(Error::limit(format!("No size that keeps up was found in {MAX_TRIALS} trials")))
}

fn is_held_back(vertex: &VertexSnapshot) -> bool {
    vertex.subtasks.iter().any(|subtask| subtask.shares.idle < 1.0 - FULLY_BUSY)
}

fn grow(job: &JobSnapshot, sizes: &mut [u32], target: f64) -> Result<()> {
    let most = job.vertices.iter().map(|vertex| busiest(vertex).0).fold(0.0, f64::max);
    for (index, vertex) in
        job.vertices.iter().enumerate().filter(|(_, vertex)| busiest(vertex).0 >= most.min(FULLY_BUSY))
    {
        let (work, shortfall) = (busy_subtasks(vertex), shortfall(job, index));
        let cannot = |cause: String| {
            Err(Error::invalid(format!(
                "No parallelism lets {} keep up with {target} records a second: {cause}",
                vertex.name
            )))
        };
        if let Some((keys, _)) = hottest_key(vertex).filter(|(_, load)| load * shortfall > 1.1) {
            return cannot(format!("{} alone needs more than one subtask", keys.hottest));
        }
        if vertex.inputs.iter().all(|edge| matches!(edge.ship, "GLOBAL" | "BROADCAST")) && !vertex.inputs.is_empty() {
            return cannot("one subtask gets every record".into());
        }
        if vertex.parallelism == vertex.max_parallelism {
            return cannot(format!("it is at its maximum of {}", vertex.max_parallelism));
        }
        // A little under the estimate, so that the last steps are taken one subtask at a time.
        sizes[index] = ((0.98 * work * shortfall).ceil() as u32).max(sizes[index] + 1).min(vertex.max_parallelism);
    }
    Ok(())
}

/// At least how many times as many records as now a task will get, once nothing holds its sources back.
fn shortfall(job: &JobSnapshot, vertex: usize) -> f64 {
    let of_source =
        |(_, source): (_, &SourceSnapshot)| source.rate.unwrap_or(0.0) / source.external.records_per_second.max(1e-9);
    let least = sources_of(job, vertex).map(of_source).fold(f64::MAX, f64::min);
    if least < 1e6 { least.max(1.0) } else { 1.0 }
}
