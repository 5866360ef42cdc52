//! The task that holds a job back.

use super::{Evidence, Finding, Remedy, Severity, WINDOW_SECONDS, words};
use crate::graph::MAX_PARALLELISM;
use crate::metrics::{JobSnapshot, KeySpread, OperatorSnapshot, SourceSnapshot, VertexSnapshot};

const SATURATED: f64 = 0.95;
const BACKPRESSURED: f64 = 0.1;
const HOT_KEY_LOAD: f64 = 0.6;
const FILLING_UP: f64 = 0.25;
/// With a source that has no rate, some task is always the slowest. One that is this quick is not worth a word.
const QUICK_MS: f64 = 0.02;

/// The busy share of a task's busiest subtask, and that subtask.
pub fn busiest(vertex: &VertexSnapshot) -> (f64, usize) {
    let shares = vertex.subtasks.iter().map(|subtask| subtask.shares.busy).zip(0..);
    shares.fold((0.0, 0), |most, share| if share.0 > most.0 { share } else { most })
}

/// How many subtasks a task's work would fill.
pub fn busy_subtasks(vertex: &VertexSnapshot) -> f64 {
    vertex.subtasks.iter().map(|subtask| subtask.shares.busy).sum()
}

/// The input whose commonest key is the commonest of all, and how much of one subtask that key alone takes.
pub fn hottest_key(vertex: &VertexSnapshot) -> Option<(&KeySpread, f64)> {
    let spreads = vertex.inputs.iter().filter_map(|edge| edge.keys.as_ref());
    let keys = spreads.max_by(|a, b| a.hottest_share.total_cmp(&b.hottest_share))?;
    Some((keys, keys.hottest_share * busy_subtasks(vertex)))
}

pub fn is_saturated(vertex: &VertexSnapshot) -> bool {
    busiest(vertex).0 >= SATURATED
}

fn is_backpressured(vertex: &VertexSnapshot) -> bool {
    vertex.subtasks.iter().any(|subtask| subtask.shares.back_pressured >= BACKPRESSURED)
}

/// The sources whose records reach a task.
pub fn sources_of(job: &JobSnapshot, vertex: usize) -> impl Iterator<Item = (&String, &SourceSnapshot)> {
    let mut feeds_it = vec![false; job.vertices.len()];
    feeds_it[vertex] = true;
    for index in (0..=vertex).rev() {
        if feeds_it[index] {
            job.vertices[index].inputs.iter().for_each(|edge| feeds_it[edge.vertex] = true);
        }
    }
    job.sources.iter().filter(move |(_, source)| source.external.links.iter().any(|link| feeds_it[link.vertex]))
}

fn is_falling_behind(source: &SourceSnapshot) -> bool {
    let earlier = source.backlog_history.iter().rev().take(WINDOW_SECONDS).next_back().unwrap_or(&0.0);
    source.rate.is_some_and(|rate| source.backlog > earlier.max(rate / 4.0).max(2.0))
}

fn records(operator: &OperatorSnapshot) -> f64 {
    // Not every source counts what it reads.
    if operator.input.is_none() && operator.io.records_in == 0.0 {
        operator.io.records_out
    } else {
        operator.io.records_in
    }
}

pub fn bottlenecks(evidence: &Evidence) -> impl Iterator<Item = Finding> {
    (0..evidence.job.vertices.len()).filter_map(|index| bottleneck(&evidence.job, index))
}

pub fn bottleneck(job: &JobSnapshot, index: usize) -> Option<Finding> {
    let vertex = Some(&job.vertices[index]).filter(|vertex| is_saturated(vertex))?;
    let work = |operator: &OperatorSnapshot| operator.cost_ms * records(operator);
    let slowest = vertex.operators.iter().max_by(|a, b| work(a).total_cmp(&work(b)))?;
    let held_up = vertex.inputs.iter().map(|edge| &job.vertices[edge.vertex]).find(|input| is_backpressured(input));
    let lagging = sources_of(job, index).find(|(_, source)| is_falling_behind(source));
    let is_filling_up = vertex.inputs.iter().any(|edge| edge.buffer_usage >= FILLING_UP);
    let is_unpaced = sources_of(job, index).any(|(_, source)| source.rate.is_none());

    let (severity, consequence) = match (held_up, lagging) {
        _ if is_unpaced && slowest.cost_ms < QUICK_MS => return None,
        (Some(input), _) => {
            (Severity::Warning, format!("{} is backpressured only because it waits for it", words::task(input)))
        }
        _ if is_filling_up => (Severity::Warning, "The buffers before it are filling up".into()),
        (None, Some((name, source))) if vertex.inputs.is_empty() => {
            (Severity::Warning, format!("The backlog of {name} has grown to {} records", words::count(source.backlog)))
        }
        _ if is_unpaced && vertex.inputs.is_empty() => {
            (Severity::Info, "Its source has no rate, so this sets the pace".into())
        }
        _ => return None,
    };
    let culprit = if vertex.operators.len() == 1 {
        String::new()
    } else {
        let share = work(slowest) / vertex.operators.iter().map(work).sum::<f64>().max(f64::MIN_POSITIVE);
        format!(", and {} of that is {}", words::percent(share), slowest.name)
    };
    let message = format!(
        "{} is the bottleneck: it is {} busy{culprit}, at {} a record. {consequence}.",
        words::task(vertex),
        words::percent(busiest(vertex).0),
        words::time(slowest.cost_ms),
    );
    Some(Finding::new("bottleneck", severity, &slowest.name, message).at(index).trying(more_subtasks(job, index)))
}

fn more_subtasks(job: &JobSnapshot, index: usize) -> Vec<Remedy> {
    let (vertex, mut remedies) = (&job.vertices[index], Vec::new());
    // One key that takes most of a subtask will do so at any parallelism.
    if hottest_key(vertex).is_some_and(|(_, load)| load > HOT_KEY_LOAD) {
        return remedies;
    }
    let needed =
        (f64::from(vertex.parallelism) * shortfall(job, index) / 0.9).ceil().min(MAX_PARALLELISM.into()) as u32;
    // Behind a pointwise edge each producer has consumers of its own, so only a multiple of them shares the load evenly.
    let pointwise = vertex.inputs.iter().find(|edge| matches!(edge.ship, "FORWARD" | "RESCALE"));
    let producers = pointwise.map_or(1, |edge| job.vertices[edge.vertex].parallelism);
    let mut tried = vertex.parallelism;
    for parallelism in [needed, needed.next_multiple_of(producers), (2 * needed).next_multiple_of(producers)] {
        if parallelism.min(vertex.max_parallelism) > tried {
            tried = parallelism.min(vertex.max_parallelism);
            remedies.push(Remedy::rescaling(job, index, tried));
        }
    }
    remedies
}

/// How many times as many records the task is offered as it takes.
fn shortfall(job: &JobSnapshot, index: usize) -> f64 {
    let ratio = |offered: f64, taken: f64| if taken > 0.0 { offered / taken } else { 1.0 };
    let at_source =
        |source: &SourceSnapshot| source.rate.map_or(1.8, |rate| ratio(rate, source.external.records_per_second));
    let at_sources = sources_of(job, index).map(|(_, source)| at_source(source)).fold(1.0, f64::max);
    // While buffers fill, the task before it sends more than it takes.
    let inputs = job.vertices[index].inputs.iter();
    at_sources
        * inputs
            .map(|edge| ratio(job.vertices[edge.vertex].per_second.records_out, edge.records_per_second))
            .fold(1.0, f64::max)
}
