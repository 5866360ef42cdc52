//! A running job: its clock, its state, and the events that move it.

mod checkpoints;
mod history;
mod knobs;
mod recovery;
mod report;

pub use knobs::Rescale;

use super::arrivals::Arrivals;
use super::events::{Event, EventQueue};
use super::execution::{Checkpoint, Execution, Notice, Outside, SAMPLE_ROWS, Subtask, World};
use super::restart::Restarter;
use super::settings::Settings;
use super::{Behaviour, JobPlan, OperatorSpec, Output, Recipe};
use crate::config::Configuration;
use crate::data::{Batch, Nanos};
use crate::error::{Error, Result};
use crate::graph::{self, Node, OperatorGraph};
use crate::metrics::JobState;
use checkpoints::Coordinator;
use history::History;
use std::rc::Rc;

/// `run_to_end` refuses more, which would take many minutes.
const MAX_ROWS_TO_END: u64 = 10_000_000_000;

pub struct Job {
    /// A job that runs its user's code has none.
    pub recipe: Option<Recipe>,
    /// The names of all tables and views, once its script had run.
    pub tables: Rc<[String]>,
    /// The ids in its parallelism overrides that name none of its tasks.
    pub stray_overrides: Vec<String>,
    /// A batch program cannot be saved half way, and so not rescaled.
    pub is_batch: bool,
    operators: OperatorGraph<OperatorSpec>,
    config: Configuration,
    settings: Settings,
    seed: u64,
    execution: Execution,
    world: World,
    state: JobState,
    /// Why it failed, or last restarted.
    error: Option<Error>,
    coordinator: Coordinator,
    last_checkpoint: Option<Checkpoint>,
    restarter: Restarter,
    restarts: u32,
    /// How often it has failed by itself.
    repeated_failures: u32,
    /// The parallelism of each node, from the next savepoint on.
    pending_rescale: Option<Vec<u32>>,
    history: History,
}

impl Job {
    /// The job keeps `config`, so later changes do not reach it.
    pub fn new(plan: JobPlan, config: Configuration, seed: u64, start_epoch_ms: i64) -> Result<Self> {
        let mut operators = plan.graph;
        let stray_overrides = graph::apply_overrides(&mut operators, &config)?;
        let settings = Settings::read(&config)?;
        let execution = Execution::new(graph::chain(&operators, &config)?, &operators, settings.network, seed)?;
        let outside = |behaviour: &Behaviour| match behaviour {
            Behaviour::Source(source) => Outside {
                arrivals: source.rate.as_ref().map(|rate| Arrivals::new(rate, 0, 0).into()),
                ..Outside::default()
            },
            Behaviour::Operator(_) => Outside::default(),
        };
        let world = World {
            now: 0,
            start_epoch_ms,
            events: EventQueue::default(),
            nodes: operators.nodes.iter().map(|node| outside(&node.payload.behaviour)).collect(),
            output: Output::new(plan.result_columns),
            notices: Vec::new(),
            starved: Default::default(),
            checkpoint: 0,
            is_savepoint: false,
            next_barriers_at: None,
            overtaking_until: 0,
        };
        let mut job = Self {
            recipe: None,
            tables: Rc::default(),
            stray_overrides,
            is_batch: false,
            history: History::new(&execution, 0),
            restarter: Restarter::new(settings.restart, seed),
            operators,
            config,
            settings,
            seed,
            execution,
            world,
            state: JobState::Running,
            error: None,
            coordinator: Coordinator::default(),
            last_checkpoint: None,
            restarts: 0,
            repeated_failures: 0,
            pending_rescale: None,
        };
        job.deploy();
        Ok(job)
    }

    /// Starts a new execution.
    fn deploy(&mut self) {
        for region in 0..self.execution.regions.len() {
            self.execution.start_region(region, &self.operators, self.last_checkpoint.as_ref(), &mut self.world);
        }
        self.schedule_debloat();
        self.schedule_checkpoint();
        self.follow_up();
    }

    pub fn has_ended(&self) -> bool {
        !matches!(self.state, JobState::Running | JobState::Restarting)
    }

    /// With the rates, costs and parallelism that it has now.
    pub fn operators(&self) -> &OperatorGraph<OperatorSpec> {
        &self.operators
    }

    pub fn config(&self) -> &Configuration {
        &self.config
    }

    pub fn start_epoch_ms(&self) -> i64 {
        self.world.start_epoch_ms
    }

    pub fn output(&self) -> &Output {
        &self.world.output
    }

    /// Each operator of the vertex, and some of the last rows that its subtasks emitted.
    pub fn sample(&self, vertex: usize) -> Result<Vec<(&Node<OperatorSpec>, Batch)>> {
        let task = self.execution.tasks.get(vertex).ok_or_else(|| graph::no_such_vertex(vertex))?;
        let mut samples = Vec::new();
        for (index, stage) in task.stages.iter().enumerate() {
            let all = self.execution.subtasks_of(vertex).iter().map(|subtask| &subtask.chain.samples[index].rows);
            let some: Vec<_> = all.filter(|rows| rows.len > 0).take(SAMPLE_ROWS).collect();
            let each = SAMPLE_ROWS.div_ceil(some.len().max(1));
            let parts: Vec<_> = some.iter().map(|&rows| (rows, rows.len.saturating_sub(each)..rows.len)).collect();
            samples.push((&self.operators.nodes[stage.node], Batch::concat(&parts)));
        }
        Ok(samples)
    }

    pub fn print(&mut self, line: String) {
        self.world.output.print(line);
    }

    pub fn next_event_time(&self) -> Option<Nanos> {
        self.world.events.next_time()
    }

    /// Moves the clock to a time before which no event is left. The clock of a job that has ended stands still.
    pub fn move_clock(&mut self, now: Nanos) {
        if !self.has_ended() {
            self.record_history(now);
            self.world.now = now;
        }
    }

    /// Wakes the sources for which rows have come from elsewhere. Returns whether any still wait.
    pub fn wake_fed_sources(&mut self, now: Nanos) -> bool {
        let is_fed = |subtask: &Subtask| {
            subtask.chain.source().is_none_or(|source| source.has_rows_now() || source.remaining_rows() == Some(0))
        };
        while let Some(&id) = self.world.starved.iter().find(|&&id| is_fed(&self.execution.subtasks[id])) {
            self.world.starved.remove(&id);
            self.move_clock(now);
            self.execution.subtasks[id].stir(&mut self.world);
        }
        !self.world.starved.is_empty()
    }

    pub fn handle_next_event(&mut self) {
        let Some((time, event)) = self.world.events.pop() else { return };
        self.move_clock(time);
        match event {
            Event::Resume { subtask, ticket } => {
                if let Err(error) = self.execution.resume(subtask as usize, ticket, &mut self.world) {
                    self.repeated_failures += 1;
                    self.fail_over(Some(subtask as usize), error);
                }
            }
            Event::Timer { subtask } => self.execution.subtasks[subtask as usize].on_timer_event(&mut self.world),
            Event::Flush { timer } => self.execution.network.flush(timer as usize),
            Event::Debloat => {
                self.execution.debloat(time);
                self.schedule_debloat();
            }
            Event::TriggerCheckpoint => self.on_checkpoint_timer(),
            Event::Overtake { checkpoint } if checkpoint == self.world.checkpoint => self.let_barriers_overtake(),
            Event::CompleteCheckpoint { checkpoint } if checkpoint == self.world.checkpoint => {
                self.complete_checkpoint()
            }
            Event::ExpireCheckpoint { checkpoint } if checkpoint == self.world.checkpoint => self.expire_checkpoint(),
            Event::Overtake { .. } | Event::CompleteCheckpoint { .. } | Event::ExpireCheckpoint { .. } => {}
            Event::Restart { region } => self.restart(region as usize),
        }
        self.follow_up();
    }

    /// Acts on what the last event or command left behind.
    fn follow_up(&mut self) {
        while let Some(notice) = self.world.notices.pop() {
            match notice {
                Notice::Snapshot(subtask, saved) => self.acknowledge(subtask, saved),
                Notice::Finished(subtask) => {
                    self.acknowledge_finished(subtask);
                    self.execution.note_finished(subtask);
                    if self.execution.unfinished_regions == 0 {
                        self.error = None;
                        self.end(JobState::Finished);
                    }
                }
            }
        }
        if !self.has_ended() {
            self.execution.follow_up(&mut self.world);
        }
    }

    fn end(&mut self, state: JobState) {
        self.abandon_checkpoint("The job ended.");
        (0..self.execution.regions.len()).for_each(|region| self.stop_region(region));
        self.execution.network.close();
        self.last_checkpoint = None;
        self.state = state;
        self.world.events.clear();
    }

    fn schedule_debloat(&mut self) {
        if let Some(debloat) = self.settings.network.debloat {
            self.world.events.schedule(self.world.now + debloat.period, Event::Debloat);
        }
    }

    /// Says why running on would never, or not in reasonable time, end the job.
    pub fn check_can_end(&self) -> Result<()> {
        let endless = |reason: String| {
            let error = Error::invalid(format!("The job {} never ends: {reason}", self.operators.name));
            Err(error.with_hint("Use advance() or play() to run it for a while, or cancel it first."))
        };
        if self.has_ended() {
            return Ok(());
        }
        if let Some(error) = self.error.as_ref().filter(|_| self.is_stuck_in_restarts()) {
            return endless(format!("it restarts and fails again. {error}"));
        }
        let mut rows_to_read: u64 = 0;
        for subtask in &self.execution.subtasks {
            let task = &self.execution.tasks[subtask.vertex];
            if !task.is_source() {
                continue;
            }
            let name = &self.operators.nodes[task.stages[0].node].name;
            let Some(rows) = subtask.remaining_rows() else { return endless(format!("{name} is unbounded")) };
            rows_to_read = rows_to_read.saturating_add(rows);
            if rows_to_read > MAX_ROWS_TO_END {
                let message =
                    format!("{name} has more rows left than the {MAX_ROWS_TO_END} that a run to the end may take");
                return Err(Error::limit(message).with_hint("Use advance() or play() to run it for a while."));
            }
            if rows > 0 && subtask.next_arrival(task, &self.world, rows - 1).is_none() {
                return endless(format!("the rate of {name} falls to 0 before its last record"));
            }
        }
        Ok(())
    }

    pub fn restarts(&self) -> u32 {
        self.restarts
    }
}
