//! A completed checkpoint, kept by operator so that a job with other tasks can start from it.

use crate::runtime::State;
use crate::runtime::network::InFlight;

pub struct Checkpoint {
    /// By node of the operator graph.
    pub(super) nodes: Vec<SavedNode>,
    /// By subtask.
    pub(super) in_flight: Vec<Vec<InFlight>>,
    pub(super) is_savepoint: bool,
}

/// Its lists are by subtask.
#[derive(Clone, Default)]
pub(super) struct SavedNode {
    pub states: Vec<Option<State>>,
    pub records: Vec<u64>,
    pub total_records: u64,
    pub finished: Vec<bool>,
    pub has_unfinished: bool,
}

/// One subtask's part of a checkpoint. Its states and records are by stage.
#[derive(Clone, Default)]
pub struct SavedSubtask {
    pub states: Vec<Option<State>>,
    /// A source's position, and for other stages the records of this attempt.
    pub records: Vec<u64>,
    pub in_flight: Vec<InFlight>,
    pub is_last: bool,
}

impl SavedNode {
    pub fn add(&mut self, subtask: &SavedSubtask, stage: usize) {
        self.states.push(subtask.states[stage].clone());
        self.records.push(subtask.records[stage]);
        self.total_records += subtask.records[stage];
        self.finished.push(subtask.is_last);
        self.has_unfinished |= !subtask.is_last;
    }
}

impl SavedSubtask {
    pub fn in_flight_bytes(&self) -> u64 {
        self.in_flight.iter().map(InFlight::bytes).sum()
    }

    pub fn state_bytes(&self) -> u64 {
        self.states.iter().flatten().map(|state| state.bytes).sum()
    }
}
