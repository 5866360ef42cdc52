//! Failures, and starting again from the last checkpoint.

use super::Job;
use crate::data::MILLISECOND;
use crate::error::{Code, Error, Result};
use crate::graph::no_such_vertex;
use crate::metrics::JobState;
use crate::runtime::events::Event;

/// A job that fails this often by itself, and whose strategy is far from giving up, will go on doing so.
const HOPELESS_FAILURES: u32 = 20;
const PATIENT_STRATEGY_FAILURES: u32 = 200;

impl Job {
    /// Fails one subtask, as a crash would.
    pub fn fail(&mut self, vertex: usize, subtask: usize) -> Result<()> {
        self.check_not_ended()?;
        let task = self.execution.graph.vertices.get(vertex).ok_or_else(|| no_such_vertex(vertex))?;
        let Some(id) = self.execution.ids_of(vertex).nth(subtask) else {
            let message =
                format!("There is no subtask {subtask}: {} has {}, counted from 0", task.name, task.parallelism);
            return Err(Error::invalid(message));
        };
        if !self.execution.subtasks[id].is_running() {
            return Err(Error::invalid(format!("Subtask {subtask} of {} is not running", task.name)));
        }
        let error = Error::new(Code::Injected, format!("Subtask {subtask} of {} was made to fail", task.name));
        self.fail_over(Some(id), error);
        self.follow_up();
        Ok(())
    }

    pub fn cancel(&mut self) {
        if !self.has_ended() {
            self.error = None;
            self.end(JobState::Canceled);
        }
    }

    pub(super) fn check_not_ended(&self) -> Result<()> {
        if self.has_ended() {
            Err(Error::invalid(format!("The job {} has ended", self.operators.name)))
        } else {
            Ok(())
        }
    }

    /// Restarts the subtask's region, or all regions if no subtask is at fault, or else fails the job.
    pub(super) fn fail_over(&mut self, subtask: Option<usize>, error: Error) {
        // Running past one of our limits again would not help.
        let restart_time = self.restarter.restart_time(self.world.now).filter(|_| error.code != Code::Limit);
        let no_strategy_hint = error.hint.is_none() && restart_time.is_none() && error.code == Code::Injected;
        let hint = "The restart strategy gave up. Without checkpointing or restart-strategy.type, there is none.";
        self.error = Some(if no_strategy_hint { error.with_hint(hint) } else { error });
        let Some(restart_time) = restart_time else { return self.end(JobState::Failed) };

        // Even without a delay a restart takes time, or a row that always fails would hold the clock still.
        let restart_time = restart_time.max(self.world.now + MILLISECOND);
        self.state = JobState::Restarting;
        self.restarts += 1;
        self.abandon_checkpoint("A subtask failed.");
        let failed_region = subtask.filter(|_| self.settings.restarts_by_region).map(|id| self.execution.region_of[id]);
        for index in failed_region.map_or(0..self.execution.regions.len(), |region| region..region + 1) {
            let region = &self.execution.regions[index];
            if region.unfinished > 0 && !region.is_restarting {
                self.stop_region(index);
                self.execution.regions[index].is_restarting = true;
                self.execution.restarting_regions += 1;
                self.world.events.schedule(restart_time, Event::Restart { region: index as u32 });
            }
        }
    }

    /// Settles what the region's sinks have written, and stops it.
    pub(super) fn stop_region(&mut self, region: usize) {
        for &id in &self.execution.regions[region].subtasks {
            let subtask = &self.execution.subtasks[id];
            let stages = self.execution.tasks[subtask.vertex].stages.iter().enumerate();
            for (index, stage) in stages.filter(|(_, stage)| stage.boundary.sink.is_some() && subtask.is_deployed()) {
                let (written, committed) = (subtask.records_since_start(index), subtask.committed[index]);
                let commits =
                    self.operators.nodes[stage.node].payload.external.as_ref().is_some_and(|sink| sink.commits);
                // Flink hands out a SELECT's rows once each. Here they show early, and are taken back.
                let is_replayed_result = !self.world.output.columns.is_empty() && self.state == JobState::Restarting;
                if is_replayed_result {
                    self.world.output.take_back();
                }
                self.world.nodes[stage.node].written_before +=
                    if commits || is_replayed_result { committed } else { written };
            }
        }
        self.execution.stop_region(region, self.world.now);
    }

    pub(super) fn restart(&mut self, region: usize) {
        self.execution.start_region(region, &self.operators, self.last_checkpoint.as_ref(), &mut self.world);
        if self.execution.restarting_regions == 0 {
            self.state = JobState::Running;
            self.restart_checkpoint_timer();
        }
    }

    pub(super) fn is_stuck_in_restarts(&self) -> bool {
        self.repeated_failures >= HOPELESS_FAILURES && !self.restarter.gives_up_within(PATIENT_STRATEGY_FAILURES)
    }
}
