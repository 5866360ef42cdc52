//! What lies around a job's subtasks, and outlives their attempts.

use super::SavedSubtask;
use crate::data::{IdSet, MILLISECOND, Nanos};
use crate::metrics::Latencies;
use crate::runtime::Output;
use crate::runtime::arrivals::Arrivals;
use crate::runtime::events::EventQueue;
use std::collections::VecDeque;
use std::rc::Rc;

pub struct World {
    /// Since the job began.
    pub now: Nanos,
    pub start_epoch_ms: i64,
    pub events: EventQueue,
    /// By node of the operator graph.
    pub nodes: Vec<Outside>,
    pub output: Output,
    /// What subtasks have to tell the job.
    pub notices: Vec<Notice>,
    /// Source subtasks that wait for rows from elsewhere.
    pub starved: IdSet,
    /// The checkpoint in progress, or 0.
    pub checkpoint: u32,
    pub is_savepoint: bool,
    /// When barriers next start, or start to overtake.
    pub next_barriers_at: Option<Nanos>,
    /// Until when overtaking barriers are likely to be on their way.
    pub overtaking_until: Nanos,
}

/// The external system at a source or a sink.
#[derive(Default)]
pub struct Outside {
    pub arrivals: Option<Rc<Arrivals>>,
    pub backlog_history: VecDeque<f64>,
    pub latencies: Latencies,
    /// What earlier attempts wrote to a sink, less what was rolled back.
    pub written_before: u64,
}

pub enum Notice {
    Snapshot(usize, SavedSubtask),
    Finished(usize),
}

impl World {
    /// A time that steps should not run past, because a barrier may need the subtask then.
    pub fn next_interruption(&self) -> Option<Nanos> {
        if self.now < self.overtaking_until {
            return Some(self.now + MILLISECOND);
        }
        self.next_barriers_at.filter(|&time| time >= self.now)
    }
}
