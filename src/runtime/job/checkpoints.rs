//! The checkpoint coordinator: one checkpoint at a time, from its trigger until it completes or fails.

use super::Job;
use crate::data::{MILLISECOND, Nanos, to_millis};
use crate::error::{Code, Error};
use crate::metrics::{CheckpointSnapshot, CheckpointStatus, CheckpointsSnapshot, JobState};
use crate::runtime::events::Event;
use crate::runtime::execution::SavedSubtask;
use std::collections::VecDeque;

/// The messages between the coordinator and the tasks, and writing the metadata.
const OVERHEAD: Nanos = 5 * MILLISECOND;
/// Barriers that overtake have crossed a job by then, unless an edge holds them up for much longer.
const OVERTAKING_SPAN: Nanos = 20 * MILLISECOND;
const KEPT_IN_HISTORY: usize = 50;

#[derive(Default)]
pub struct Coordinator {
    /// By subtask, while a checkpoint is in progress.
    parts: Vec<Option<SavedSubtask>>,
    missing_parts: usize,
    triggered_at: Nanos,
    ended_at: Option<Nanos>,
    next_trigger_at: Option<Nanos>,
    completed: u32,
    failed: u32,
    expired_in_a_row: u32,
    history: VecDeque<CheckpointSnapshot>,
}

impl Job {
    /// Plans the next checkpoint, or starts the savepoint for a rescale, if none is in progress.
    pub(super) fn schedule_checkpoint(&mut self) {
        if self.world.checkpoint != 0 || self.state != JobState::Running {
            return;
        }
        if self.pending_rescale.is_some() {
            return self.trigger(true);
        }
        let settings = &self.settings.checkpoints;
        let Some(interval) = settings.interval else { return };
        // A trigger that fell due during the last checkpoint fires as soon as the pause allows.
        let due = (self.coordinator.triggered_at + 1).next_multiple_of(interval);
        let time = due.max(self.coordinator.ended_at.map_or(0, |end| end + settings.min_pause)).max(self.world.now);
        (self.coordinator.next_trigger_at, self.world.next_barriers_at) = (Some(time), Some(time));
        self.world.events.schedule(time, Event::TriggerCheckpoint);
    }

    pub(super) fn on_checkpoint_timer(&mut self) {
        if self.coordinator.next_trigger_at == Some(self.world.now) {
            self.trigger(false);
        }
    }

    /// The first checkpoint after a restart is an interval away.
    pub(super) fn restart_checkpoint_timer(&mut self) {
        self.coordinator.triggered_at = self.world.now;
        self.schedule_checkpoint();
    }

    fn trigger(&mut self, is_savepoint: bool) {
        let (now, settings, coordinator) = (self.world.now, self.settings.checkpoints, &mut self.coordinator);
        let checkpoint = coordinator.completed + coordinator.failed + 1;
        (self.world.checkpoint, self.world.is_savepoint) = (checkpoint, is_savepoint);
        (coordinator.triggered_at, coordinator.next_trigger_at) = (now, None);
        coordinator.missing_parts = self.execution.subtasks.len();
        coordinator.parts = vec![None; coordinator.missing_parts];
        if coordinator.history.len() == KEPT_IN_HISTORY {
            coordinator.history.pop_front();
        }
        let entry = CheckpointSnapshot {
            id: checkpoint,
            triggered_at_ms: to_millis(now),
            savepoint: is_savepoint,
            ..Default::default()
        };
        coordinator.history.push_back(entry);

        self.execution.network.begin_checkpoint(checkpoint, settings.is_exactly_once || is_savepoint);
        self.world.events.schedule(now + settings.timeout, Event::ExpireCheckpoint { checkpoint });
        match settings.overtake_after.filter(|_| !is_savepoint) {
            Some(0) => self.let_barriers_overtake(),
            Some(wait) => {
                self.world.next_barriers_at = Some(now + wait);
                self.world.events.schedule(now + wait, Event::Overtake { checkpoint });
            }
            None => {}
        }
        (0..self.execution.subtasks.len()).for_each(|subtask| self.acknowledge_finished(subtask));
        self.execution.stir_all(&mut self.world);
    }

    pub(super) fn let_barriers_overtake(&mut self) {
        self.world.overtaking_until = self.world.now + OVERTAKING_SPAN;
        self.execution.network.let_barriers_overtake();
    }

    /// A subtask that has finished takes part with its final state.
    pub(super) fn acknowledge_finished(&mut self, subtask: usize) {
        if let Some(saved) = self.execution.subtasks[subtask].final_state.clone() {
            self.acknowledge(subtask, saved);
        }
    }

    pub(super) fn acknowledge(&mut self, subtask: usize, saved: SavedSubtask) {
        let coordinator = &mut self.coordinator;
        let (Some(part @ None), Some(entry)) = (coordinator.parts.get_mut(subtask), coordinator.history.back_mut())
        else {
            return;
        };
        entry.in_flight_bytes += saved.in_flight_bytes() as f64;
        entry.size_bytes += (saved.in_flight_bytes() + saved.state_bytes()) as f64;
        *part = Some(saved);
        let stages = &self.execution.tasks[self.execution.subtasks[subtask].vertex].stages;
        if stages.iter().any(|stage| stage.boundary.sink.is_some()) {
            self.world.output.begin_checkpoint();
        }
        coordinator.missing_parts -= 1;
        if coordinator.missing_parts == 0 {
            self.world.overtaking_until = 0;
            self.world
                .events
                .schedule(self.world.now + OVERHEAD, Event::CompleteCheckpoint { checkpoint: self.world.checkpoint });
        }
    }

    pub(super) fn complete_checkpoint(&mut self) {
        let parts = std::mem::take(&mut self.coordinator.parts).into_iter().flatten().collect();
        let is_savepoint = self.world.is_savepoint;
        self.last_checkpoint =
            Some(self.execution.complete_checkpoint(parts, self.operators.nodes.len(), is_savepoint));
        self.world.output.complete_checkpoint();
        self.coordinator.completed += 1;
        self.coordinator.expired_in_a_row = 0;
        self.close_checkpoint(CheckpointStatus::Completed, None);
        if is_savepoint { self.redeploy() } else { self.schedule_checkpoint() }
    }

    pub(super) fn expire_checkpoint(&mut self) {
        let (checkpoint, settings) = (self.world.checkpoint, self.settings.checkpoints);
        if let (Some(waiting), Some(entry)) =
            (self.coordinator.parts.iter().position(Option::is_none), self.coordinator.history.back_mut())
        {
            entry.waited_at = Some(self.execution.subtasks[waiting].vertex);
        }
        if self.world.is_savepoint {
            self.pending_rescale = None;
        } else {
            self.coordinator.expired_in_a_row += 1;
        }
        self.abandon_checkpoint("It expired before its barriers had passed all subtasks.");
        if self.coordinator.expired_in_a_row <= settings.tolerated_failures {
            return self.schedule_checkpoint();
        }
        self.coordinator.expired_in_a_row = 0;
        self.repeated_failures += 1;
        let message = format!(
            "Checkpoint {checkpoint} expired after {} ms, and the job tolerates {} failed checkpoints in a row",
            to_millis(settings.timeout),
            settings.tolerated_failures
        );
        let hint = "Relieve the backpressure, enable unaligned checkpoints, or raise execution.checkpointing.timeout.";
        self.fail_over(None, Error::new(Code::Checkpoint, message).with_hint(hint));
    }

    /// Also calls off the next checkpoint, until it is scheduled again.
    pub(super) fn abandon_checkpoint(&mut self, reason: &'static str) {
        self.coordinator.next_trigger_at = None;
        if self.world.checkpoint != 0 {
            self.coordinator.failed += 1;
            self.coordinator.parts.clear();
            self.close_checkpoint(CheckpointStatus::Failed, Some(reason));
            self.execution.subtasks.iter_mut().for_each(|subtask| subtask.is_suspended = false);
            self.execution.stir_all(&mut self.world);
        }
    }

    fn close_checkpoint(&mut self, status: CheckpointStatus, failed_because: Option<&'static str>) {
        let duration_ms = to_millis(self.world.now - self.coordinator.triggered_at);
        if let Some(entry) = self.coordinator.history.back_mut() {
            *entry = CheckpointSnapshot { status, duration_ms, failed_because, ..*entry };
        }
        self.coordinator.ended_at = Some(self.world.now);
        (self.world.checkpoint, self.world.is_savepoint, self.world.next_barriers_at) = (0, false, None);
        self.execution.network.end_checkpoint();
    }

    pub(super) fn report_checkpoints(&self) -> CheckpointsSnapshot {
        let Coordinator { completed, failed, triggered_at, .. } = self.coordinator;
        let mut history: Vec<_> = self.coordinator.history.iter().cloned().collect();
        if let Some(entry) = history.last_mut().filter(|entry| entry.status == CheckpointStatus::InProgress) {
            entry.duration_ms = to_millis(self.world.now - triggered_at);
        }
        CheckpointsSnapshot { enabled: self.settings.checkpoints.interval.is_some(), completed, failed, history }
    }
}
