//! Rates, costs, selectivities, sizes and skew, from a running job's counters.

use super::cluster::{Counters, Task};
use super::operator::{Basis, Kind, Operator};
use crate::data::{Key, RECORD_HEADER_BYTES, TIMESTAMP_BYTES, key_group, subtask_of_key_group};
use serde_json::{Value, json};
use std::ops::Range;

const BACKPRESSURED: f64 = 0.1;
const SATURATED: f64 = 0.9;
/// Records that are still in buffers make a task seem to keep a little more, or less, than it does.
const SAME_COUNT: f64 = 0.01;
const ASSUMED_KEYS: i64 = 1000;

/// Where a task's operators are, among all.
pub struct Placed {
    pub operators: Range<usize>,
    pub outputs: Vec<Output>,
}

pub struct Output {
    pub sender: usize,
    pub to: usize,
    /// Which of that task's inputs it is.
    pub input: usize,
}

struct Job<'a> {
    tasks: &'a [Task],
    placed: &'a [Placed],
}

pub fn infer(tasks: &[Task], placed: &[Placed], operators: &mut [Operator]) {
    let job = Job { tasks, placed };
    let is_legacy = |task: &Task| {
        task.inputs.is_empty() && task.counters.is_some_and(|c| c.busy.is_none() && c.back_pressured.is_some())
    };
    let framing = RECORD_HEADER_BYTES
        + if tasks.iter().filter(|task| task.inputs.is_empty()).all(is_legacy) { 0 } else { TIMESTAMP_BYTES };
    for (index, task) in tasks.iter().enumerate() {
        let Some(counters) = task.counters else { continue };
        let own = placed[index].operators.clone();
        if is_legacy(task) && !operators[own.clone()].iter().any(Operator::is_writer) {
            operators[own.start].put("legacy", true);
        }
        // Flink 1 counts nothing at a source, so what the task sent has to stand for what it read.
        let (taken, basis) = if counters.records_in > 0.0 {
            (counters.records_in, Basis::Measured)
        } else {
            (counters.records_out, Basis::Inferred)
        };
        if taken == 0.0 {
            continue;
        }
        if task.inputs.is_empty() {
            job.set_rate(index, &mut operators[own.start], counters, taken, basis);
            if counters.bytes_in > 0.0 {
                operators[own.start].set("recordBytes", record_bytes(counters.bytes_in / taken), Basis::Measured);
            }
        }
        if let Some(busy) = counters
            .busy
            .or(counters.back_pressured.filter(|&share| share >= BACKPRESSURED).map(|share| (1.0 - share).max(0.0)))
        {
            set_cost(&mut operators[own.clone()], busy * counters.seconds * task.parallelism as f64 / taken);
        }
        job.set_outputs(index, operators, counters, taken, framing.into());
        job.set_skew(index, operators, counters);
    }
}

impl Job<'_> {
    /// A source that is held back, or never idle, did not show how fast its records arrive.
    fn set_rate(&self, index: usize, source: &mut Operator, counters: Counters, taken: f64, basis: Basis) {
        let (held, busy) = (counters.back_pressured.unwrap_or(0.0), counters.busy);
        let rate = taken / counters.seconds;
        match busy.map(|busy| 1.0 - busy - held) {
            idle if idle.map_or(held >= BACKPRESSURED, |idle| idle < 1.0 - SATURATED) => {
                source.set("rate", Value::Null, Basis::Assumed)
            }
            Some(_) if held >= BACKPRESSURED => {
                source.set("rate", rounded(self.rate_of_free_subtasks(index, rate, held)), Basis::Inferred)
            }
            _ => source.set("rate", rounded(rate), basis),
        }
    }

    /// Some subtasks were held back and the others kept up, so the others show the rate. Those held back read what
    /// their consumers could take.
    fn rate_of_free_subtasks(&self, index: usize, rate: f64, held: f64) -> f64 {
        let subtasks = self.tasks[index].parallelism as f64;
        let held_subtasks = (held * subtasks).round().clamp(1.0, (subtasks - 1.0).max(1.0));
        let consumer = self.placed[index].outputs.first().map(|output| &self.tasks[output.to]);
        let unsaturated = consumer.and_then(|task| {
            let (busy, count) = (task.counters?.busy?, task.parallelism as f64);
            // One consumer subtask is the least that can be saturated.
            Some(1.0 - 1.0 / (busy * count))
        });
        unsaturated
            .filter(|_| held_subtasks < subtasks)
            .map_or(rate, |share| (rate * share * subtasks / (subtasks - held_subtasks)).max(rate))
    }

    fn set_outputs(&self, index: usize, operators: &mut [Operator], counters: Counters, taken: f64, framing: f64) {
        let place = &self.placed[index];
        let sinks: Vec<_> = place
            .operators
            .clone()
            .filter(|&own| operators[own].kind == Kind::Sink && operators[own].is_writer())
            .collect();
        let is_only_sender =
            |sender: usize| sinks.is_empty() && place.outputs.iter().all(|output| output.sender == sender);
        let mut sent_in_all = 0.0;
        for output in &place.outputs {
            let consumer = &self.tasks[output.to];
            let copies = if consumer.inputs[output.input].1 == "BROADCAST" { consumer.parallelism as f64 } else { 1.0 };
            let received = consumer.counters.filter(|received| consumer.inputs.len() == 1 && received.records_in > 0.0);
            let sent = received
                .filter(|_| !is_only_sender(output.sender))
                .map_or(counters.records_out, |received| received.records_in / copies);
            let wire_bytes = received
                .map_or(counters.bytes_out / counters.records_out / copies / place.outputs.len() as f64, |received| {
                    received.bytes_in / received.records_in
                });
            let sender = &mut operators[output.sender];
            if sender.kind != Kind::Sink && wire_bytes > framing && wire_bytes.is_finite() {
                sender.set("recordBytes", record_bytes(wire_bytes - framing), Basis::Inferred);
            }
            set_selectivity(sender, sent / taken);
            sent_in_all += sent;
        }
        // In Flink 2 a task's records out include what its sinks report.
        let written = counters.records_out - sent_in_all;
        if let ([sink], true) = (&sinks[..], written > 0.0)
            && let [(feeder, _)] = operators[*sink].inputs[..]
            && place.operators.contains(&feeder)
            && place.outputs.is_empty()
        {
            set_selectivity(&mut operators[feeder], written / taken);
            if counters.bytes_out > 0.0 && operators[feeder].kind == Kind::Transform {
                operators[feeder].set("recordBytes", record_bytes(counters.bytes_out / written), Basis::Inferred);
            }
        }
    }

    /// A task that holds the one before it up while only partly busy has one subtask that is busy all the time.
    fn set_skew(&self, index: usize, operators: &mut [Operator], counters: Counters) {
        let task = &self.tasks[index];
        let is_stuck =
            |counters: Counters| counters.busy >= Some(SATURATED) || counters.back_pressured >= Some(BACKPRESSURED);
        let holds_up = |&&(from, ref ship): &&(usize, String)| {
            let has_other_cause =
                self.placed[from].outputs.iter().any(|output| self.tasks[output.to].counters.is_some_and(is_stuck));
            ship.starts_with("HASH")
                && !has_other_cause
                && self.tasks[from].counters.is_some_and(|input| input.back_pressured >= Some(BACKPRESSURED))
        };
        let (Some((from, _)), Some(busy)) = (task.inputs.iter().find(holds_up), counters.busy) else { return };
        let hottest_share = 1.0 / (busy * task.parallelism as f64);
        let skew =
            skew_for(hottest_share, task.parallelism as u32, task.max_parallelism.unwrap_or(128).min(1 << 15) as u32);
        let (mut upstream, mut is_seen) = (vec![*from], vec![false; self.tasks.len()]);
        while let Some(task) = upstream.pop() {
            if !std::mem::replace(&mut is_seen[task], true) {
                upstream.extend(self.tasks[task].inputs.iter().map(|(from, _)| *from));
                if self.tasks[task].inputs.is_empty() {
                    operators[self.placed[task].operators.start].set(
                        "keys",
                        json!({ "count": ASSUMED_KEYS, "skew": skew }),
                        Basis::Inferred,
                    );
                }
            }
        }
    }
}

/// Counters cannot tell a chain's operators apart, so the first that is no source takes the whole task's time.
fn set_cost(chain: &mut [Operator], seconds_per_record: f64) {
    let payer = usize::from(
        chain[0].kind == Kind::Source
            && chain.len() > 1
            && chain.iter().filter(|operator| operator.inputs == chain[1].inputs).count() == 1,
    );
    chain.iter_mut().for_each(|operator| operator.set("cost", "0 ms", Basis::Assumed));
    let nanos = rounded(seconds_per_record * 1e9).round();
    let (figure, unit) = if nanos >= 1e5 { (nanos / 1e6, "ms") } else { (nanos / 1e3, "us") };
    chain[payer].set("cost", format!("{figure} {unit}"), Basis::Inferred);
}

fn set_selectivity(operator: &mut Operator, selectivity: f64) {
    if operator.kind == Kind::Transform {
        operator.set(
            "selectivity",
            if (selectivity - 1.0).abs() < SAME_COUNT { 1.0 } else { rounded(selectivity) },
            Basis::Inferred,
        );
    }
}

/// The skew at which the fullest subtask gets this share of the records, with Flink's own hashing.
fn skew_for(hottest_share: f64, parallelism: u32, key_groups: u32) -> f64 {
    let key_groups = key_groups.max(parallelism);
    let subtask_of = |key| subtask_of_key_group(key_group(Key::hash_long(key), key_groups), parallelism, key_groups);
    let subtasks: Vec<u32> = (0..ASSUMED_KEYS).map(subtask_of).collect();
    let share_at = |skew: f64| {
        let mut weights = vec![0.0; parallelism as usize];
        for (rank, &subtask) in (1..).zip(&subtasks) {
            weights[subtask as usize] += libm::pow(f64::from(rank), -skew);
        }
        weights.iter().copied().fold(0.0, f64::max) / weights.iter().sum::<f64>()
    };
    let (low, high) = (0..14).fold((0.0, 12.0), |(low, high), _| match f64::midpoint(low, high) {
        middle if share_at(middle) < hottest_share => (middle, high),
        middle => (low, middle),
    });
    rounded(f64::midpoint(low, high))
}

fn record_bytes(mean: f64) -> u64 {
    (mean.round() as u64).max(1)
}

/// To three digits, since a counter's last ones mean nothing.
fn rounded(figure: f64) -> f64 {
    format!("{figure:.2e}").parse().unwrap_or(figure)
}
