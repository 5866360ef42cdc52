//! Readings of the counters at each whole second, from which come rates and sparklines.

use super::Job;
use crate::data::{Nanos, SECOND};
use crate::metrics::{HISTORY_SECONDS, OperatorCounters, TimeUse, View, remember};
use crate::runtime::execution::{Execution, Subtask};
use std::collections::VecDeque;
use std::ops::{Add, Range};

/// The most whole seconds that rates can be measured over.
const KEPT_SECONDS: usize = 10;

pub struct History {
    /// Oldest first. There is always one.
    readings: VecDeque<Reading>,
    next_reading_at: Nanos,
    /// By vertex and view: the records in and out in each second.
    pub records: Vec<VecDeque<[(f64, f64); View::ALL.len()]>>,
    /// By vertex.
    pub state_bytes: Vec<VecDeque<f64>>,
}

pub struct Reading {
    pub time: Nanos,
    /// One for each operator instance, in the order of the subtasks.
    counters: Vec<OperatorCounters>,
    /// By subtask: where its counters begin, and its time.
    subtasks: Vec<(usize, TimeUse)>,
    pub edge_records: Vec<u64>,
}

impl Reading {
    pub fn take(execution: &Execution, time: Nanos) -> Self {
        let mut counters = Vec::with_capacity(execution.subtasks.iter().map(|subtask| subtask.counters.len()).sum());
        let read = |subtask: &Subtask| {
            let first = counters.len();
            counters.extend_from_slice(&subtask.counters);
            (first, subtask.timer.read(time))
        };
        let subtasks = execution.subtasks.iter().map(read).collect();
        Self { time, counters, subtasks, edge_records: execution.network.records_read() }
    }

    pub fn growth_since(&self, earlier: &Self, subtask: usize, stage: usize) -> OperatorCounters {
        let index = self.subtasks[subtask].0 + stage;
        self.counters[index] - earlier.counters[index]
    }

    pub fn total_growth_since(&self, earlier: &Self, subtasks: Range<usize>, stage: usize) -> OperatorCounters {
        subtasks.map(|subtask| self.growth_since(earlier, subtask, stage)).fold(OperatorCounters::default(), Add::add)
    }

    pub fn time_since(&self, earlier: &Self, subtask: usize) -> TimeUse {
        self.subtasks[subtask].1 - earlier.subtasks[subtask].1
    }
}

impl History {
    pub fn new(execution: &Execution, now: Nanos) -> Self {
        Self {
            readings: VecDeque::from([Reading::take(execution, now)]),
            next_reading_at: (now + 1).next_multiple_of(SECOND),
            records: vec![VecDeque::new(); execution.tasks.len()],
            state_bytes: vec![VecDeque::new(); execution.tasks.len()],
        }
    }

    /// The readings that rates lie between. In the first second there is only the start.
    pub fn window(&self, seconds: usize) -> (&Reading, Option<&Reading>) {
        (
            &self.readings[self.readings.len().saturating_sub(seconds + 1)],
            self.readings.back().filter(|_| self.readings.len() > 1),
        )
    }

    fn add(&mut self, execution: &Execution, reading: Reading) {
        let previous = &self.readings[self.readings.len() - 1];
        for (vertex, task) in execution.tasks.iter().enumerate() {
            let mut second = [(0.0, 0.0); View::ALL.len()];
            for (index, stage) in task.stages.iter().enumerate() {
                let growth = reading.total_growth_since(previous, execution.ids_of(vertex), index);
                for (records, view) in second.iter_mut().zip(View::ALL) {
                    let io = stage.boundary.task_io(&growth, view);
                    *records = (records.0 + io.records_in, records.1 + io.records_out);
                }
            }
            remember(&mut self.records[vertex], second);
            let state_bytes: u64 = execution.subtasks_of(vertex).iter().map(Subtask::state_bytes).sum();
            remember(&mut self.state_bytes[vertex], state_bytes as f64);
        }
        if self.readings.len() > KEPT_SECONDS {
            self.readings.pop_front();
        }
        self.readings.push_back(reading);
    }
}

impl Job {
    /// Takes the readings that are due by `now`. No event lies between them.
    pub(super) fn record_history(&mut self, now: Nanos) {
        while self.history.next_reading_at <= now {
            let time = self.history.next_reading_at;
            self.history.add(&self.execution, Reading::take(&self.execution, time));
            for (vertex, task) in self.execution.tasks.iter().enumerate() {
                if task.is_source() {
                    let backlog = self.backlog(vertex, time) as f64;
                    remember(&mut self.world.nodes[task.stages[0].node].backlog_history, backlog);
                }
                let sinks = task.stages.iter().filter(|stage| stage.boundary.sink.is_some());
                sinks.for_each(|stage| self.world.nodes[stage.node].latencies.end_second());
            }
            // Of a long quiet spell, only the end is still remembered by `now`.
            let still_remembered = (now / SECOND).saturating_sub(HISTORY_SECONDS as u64) * SECOND;
            self.history.next_reading_at = (time + SECOND).max(still_remembered);
        }
    }

    /// The records that have arrived for a source's subtasks and that they have not read.
    pub(super) fn backlog(&self, vertex: usize, time: Nanos) -> u64 {
        let subtasks = self.execution.subtasks_of(vertex);
        if let Some(waiting) = subtasks.iter().map(|subtask| subtask.chain.source()?.backlog()).sum() {
            return waiting;
        }
        let read: u64 = subtasks.iter().map(|subtask| subtask.position()).sum();
        let unread = subtasks.iter().try_fold(0u64, |sum, subtask| Some(sum.saturating_add(subtask.remaining_rows()?)));
        match &self.world.nodes[self.execution.tasks[vertex].stages[0].node].arrivals {
            Some(arrivals) => arrivals.count_before(time).saturating_sub(read).min(unread.unwrap_or(u64::MAX)),
            None => unread.unwrap_or(0),
        }
    }
}
