//! Subtasks that get more than their share, and which of three causes is at work.

use super::{Evidence, Finding, Remedy, Severity, load, words};
use crate::config::options::{ExecutionConfigOptions as Table, OptimizerConfigOptions, PipelineOptions};
use crate::data::{key_group, subtask_of_key_group};
use crate::graph::MAX_PARALLELISM;
use crate::metrics::{JobSnapshot, KeySpread};

/// How many times its fair share a subtask must get.
const UNEVEN: f64 = 1.4;
/// Fewer would often be that uneven by chance.
const MIN_RECORDS_PER_SUBTASK: f64 = 50.0;

/// Bounds the search for a better number of key groups.
const KEYS_TO_DEAL: usize = 4096;

pub fn skewed_tasks(evidence: &Evidence) -> impl Iterator<Item = Finding> {
    (0..evidence.job.vertices.len()).filter_map(|index| skew(&evidence.job, index))
}

fn skew(job: &JobSnapshot, index: usize) -> Option<Finding> {
    let vertex = &job.vertices[index];
    let (keys, _) = load::hottest_key(vertex)?;
    let subtasks = f64::from(vertex.parallelism);
    let (fullest, subtask) =
        vertex.subtasks.iter().zip(0..).max_by(|a, b| a.0.io.records_in.total_cmp(&b.0.io.records_in))?;
    let share = fullest.io.records_in / vertex.io.records_in;
    let unused = vertex.subtasks.iter().filter(|subtask| subtask.io.records_in == 0.0).count();
    if vertex.io.records_in < MIN_RECORDS_PER_SUBTASK * subtasks || (share * subtasks < UNEVEN && unused == 0) {
        return None;
    }

    let task = words::task(vertex);
    let load = format!(
        "subtask {subtask} gets {} of the rows and is {} busy",
        words::percent(share),
        words::percent(fullest.shares.busy)
    );
    let (message, remedies) = if is_hot(keys, share) && keys.hottest_subtask == subtask {
        let key = format!("{} carries {} of the rows", keys.hottest, words::percent(keys.hottest_share));
        (
            format!("{task} has a hot key: {key}, so {load}. More parallelism cannot split one key."),
            two_phase_remedies(job, index),
        )
    } else if keys.distinct < vertex.parallelism {
        (
            format!(
                "{task} has too few keys: {} for {subtasks} subtasks, so {unused} get nothing, and {load}.",
                keys.distinct
            ),
            Vec::new(),
        )
    } else {
        let cause = "its keys are about equally common, but their key groups collide";
        (format!("{task} is loaded unevenly: {cause}, so {load}."), other_key_groups(job, index, keys))
    };
    let severity = if load::is_saturated(vertex) { Severity::Warning } else { Severity::Info };
    Some(Finding::new("skew", severity, &vertex.operators[0].name, message).at(index).trying(remedies))
}

/// Far commoner than the average key, and most of its subtask's load.
fn is_hot(keys: &KeySpread, subtask_share: f64) -> bool {
    let others = (1.0 - keys.hottest_share) / f64::from(keys.distinct - 1).max(1.0);
    keys.hottest_share >= 2.0 * others && keys.hottest_share >= 0.3 * subtask_share
}

fn two_phase_remedies(job: &JobSnapshot, index: usize) -> Vec<Remedy> {
    let settings = [
        (Table::TABLE_EXEC_MINIBATCH_ENABLED.key, "true"),
        (Table::TABLE_EXEC_MINIBATCH_ALLOW_LATENCY.key, "1 s"),
        (Table::TABLE_EXEC_MINIBATCH_SIZE.key, "5000"),
        (OptimizerConfigOptions::TABLE_OPTIMIZER_AGG_PHASE_STRATEGY.key, "TWO_PHASE"),
    ];
    let aggregates = job.vertices[index].operators[0].name.ends_with("Aggregate");
    Vec::from_iter(aggregates.then(|| {
        Remedy::setting("Aggregate in two phases, so that each key is summed up before the shuffle", &settings)
    }))
}

/// Another number of key groups deals the keys afresh. This is the least of those that deal the sampled keys best.
fn other_key_groups(job: &JobSnapshot, index: usize, keys: &KeySpread) -> Vec<Remedy> {
    let parallelism = job.vertices[index].parallelism;
    let widest = job.vertices.iter().map(|vertex| vertex.parallelism).max().unwrap_or(1);
    let fullest = |&groups: &u32| {
        let mut loads = vec![0; parallelism as usize];
        for &(hash_code, count) in &keys.hash_codes {
            loads[subtask_of_key_group(key_group(hash_code, groups), parallelism, groups) as usize] += count;
        }
        loads.into_iter().max()
    };
    let multiples = (widest.max(128).next_multiple_of(parallelism)..=MAX_PARALLELISM).step_by(parallelism as usize);
    let best = multiples.take(KEYS_TO_DEAL / keys.hash_codes.len()).min_by_key(fullest);
    Vec::from_iter(best.map(|groups| {
        let description =
            format!("Use {groups} key groups, which spread these keys better. Older savepoints then no longer fit");
        Remedy::setting(description, &[(PipelineOptions::MAX_PARALLELISM.key, &groups.to_string())])
    }))
}
