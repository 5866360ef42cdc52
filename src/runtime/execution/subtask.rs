//! One subtask's loop: choose the next step, work it out, and let it take effect when its time is up.

use super::chain::{Chain, Effects, Instance};
use super::checkpoint::SavedSubtask;
use super::step_size::StepSize;
use super::task::Task;
use super::{Notice, World};
use crate::data::{Batch, MILLISECOND, Nanos, Progress, Watermark};
use crate::error::Result;
use crate::metrics::{Activity, Gauges, OperatorCounters, TimeUse, Timer};
use crate::runtime::Signal;
use crate::runtime::events::Event;
use crate::runtime::network::Network;

/// Far beyond any run, and small enough that times cannot overflow.
pub const LONGEST_STEP: Nanos = Nanos::MAX / 8;

#[derive(Default)]
pub struct Subtask {
    /// Among all of the job's subtasks.
    pub id: usize,
    pub vertex: usize,
    /// Among the vertex's subtasks.
    pub index: u32,
    pub chain: Chain,
    /// The chain's counters as of the last step that has ended.
    pub counters: Vec<OperatorCounters>,
    pub timer: Timer,
    /// Flink's metrics start from 0 with each attempt, so snapshots subtract these.
    pub counters_at_start: Vec<OperatorCounters>,
    pub time_at_start: TimeUse,
    /// The rows that earlier attempts of a source had read by the checkpoint that this one started from.
    pub restored_position: u64,
    /// By stage, the records of this attempt that can no longer be rolled back.
    pub committed: Vec<u64>,
    pub watermark: Option<Watermark>,
    pub is_idle: bool,
    /// Set once it has finished.
    pub final_state: Option<SavedSubtask>,
    /// A source stops after a savepoint's barrier, so that nothing is read twice.
    pub is_suspended: bool,
    remaining_at_stop: Option<u64>,
    gauges_at_stop: Vec<Gauges>,
    pub(super) effects: Effects,
    step: Option<Step>,
    ticket: u32,
    resumes_at: Option<Nanos>,
    timer_event_at: Option<Nanos>,
}

#[derive(Clone, Copy)]
struct Step {
    start: Nanos,
    signal: Option<Signal>,
    checkpoint: u32,
}

impl Subtask {
    pub fn new(id: usize, vertex: usize, index: u32, stages: usize) -> Self {
        let counters = vec![OperatorCounters::default(); stages];
        let (chain, committed) = (Chain::new(stages), vec![0; stages]);
        Self { id, vertex, index, chain, counters_at_start: counters.clone(), counters, committed, ..Self::default() }
    }

    pub fn is_running(&self) -> bool {
        self.timer.activity() != Activity::Stopped
    }

    /// A subtask that has finished keeps its operators, which may yet have to commit.
    pub fn is_deployed(&self) -> bool {
        !self.chain.instances.is_empty()
    }

    pub fn attempt_counters(&self, stage: usize) -> OperatorCounters {
        self.counters[stage] - self.counters_at_start[stage]
    }

    pub fn records_since_start(&self, stage: usize) -> u64 {
        self.attempt_counters(stage).records_in
    }

    /// How many rows a source has read, with those of the step that it is in.
    pub fn position(&self) -> u64 {
        self.restored_position + self.chain.counters[0].records_in - self.counters_at_start[0].records_in
    }

    /// The rows that a source has left, or had when it stopped. `None` if they never end.
    pub fn remaining_rows(&self) -> Option<u64> {
        self.chain.source().map_or(self.remaining_at_stop, |source| source.remaining_rows())
    }

    pub fn gauges(&self, stage: usize) -> Gauges {
        self.chain.instances.get(stage).map_or_else(|| self.gauges_at_stop[stage], Instance::gauges)
    }

    pub fn state_bytes(&self) -> u64 {
        (0..self.counters.len()).map(|stage| self.gauges(stage).state_bytes).sum()
    }

    /// Throws its operators away.
    pub fn undeploy(&mut self) {
        if self.is_deployed() {
            self.gauges_at_stop = self.chain.instances.drain(..).map(|instance| instance.gauges()).collect();
        }
    }

    /// Begins an attempt with the chain's new instances.
    pub fn start(&mut self, world: &mut World) {
        self.counters_at_start.clone_from(&self.counters);
        self.time_at_start = self.timer.read(world.now);
        self.committed.fill(0);
        self.is_idle = false;
        (self.watermark, self.final_state, self.is_suspended) = (None, None, false);
        self.timer.switch_to(Activity::Idle, world.now);
        self.stir(world);
    }

    /// The step that it is in never takes effect.
    pub fn stop(&mut self, now: Nanos) {
        self.timer.switch_to(Activity::Stopped, now);
        self.remaining_at_stop = self.remaining_rows();
        self.chain.counters.clone_from(&self.counters);
        (self.effects, self.step, self.resumes_at) = (Effects::default(), None, None);
        self.ticket = self.ticket.wrapping_add(1);
    }

    /// Has it look for work now, unless it is in a step.
    pub fn stir(&mut self, world: &mut World) {
        if self.step.is_none() && self.is_running() && self.resumes_at != Some(world.now) {
            self.resume_at(world.now, world);
        }
    }

    pub fn on_timer_event(&mut self, world: &mut World) {
        self.timer_event_at = self.timer_event_at.filter(|&at| at > world.now);
        self.stir(world);
    }

    fn resume_at(&mut self, time: Nanos, world: &mut World) {
        (self.ticket, self.resumes_at) = (self.ticket.wrapping_add(1), Some(time));
        world.events.schedule(time, Event::Resume { subtask: self.id as u32, ticket: self.ticket });
    }

    pub fn resume(&mut self, ticket: u32, task: &Task, network: &mut Network, world: &mut World) -> Result<()> {
        if ticket != self.ticket {
            return Ok(());
        }
        self.resumes_at = None;
        if let Some(step) = self.step.take() {
            self.end_step(step, task, network, world);
        }
        if self.is_running() { self.choose_step(task, network, world) } else { Ok(()) }
    }

    /// In the order of Flink's mailbox: checkpoints and timers go on even under backpressure.
    fn choose_step(&mut self, task: &Task, network: &mut Network, world: &mut World) -> Result<()> {
        let now = world.now;
        self.effects.context.now = now;
        self.effects.context.epoch_ms = world.start_epoch_ms + (now / MILLISECOND) as i64;
        self.effects.context.arrivals.clone_from(&world.nodes[task.stages[0].node].arrivals);
        let timer = self.chain.next_timer();
        if network.is_snapshot_due(self.id) {
            return self.signal(Signal::Checkpoint, task, world);
        }
        if timer.is_some_and(|due| due <= now) {
            return self.signal(Signal::Timer, task, world);
        }
        if !network.has_room(self.id) {
            self.wait(Activity::BackPressured, timer, world);
        } else if self.is_suspended {
            self.wait(Activity::Idle, timer, world);
        } else if let Some(source) = self.chain.source() {
            if source.remaining_rows() == Some(0) {
                return self.signal(Signal::End, task, world);
            }
            match self.next_arrival(task, world, 0) {
                Some(_) if source.is_asleep() => {}
                Some(arrival) if arrival <= now && !source.has_rows_now() => world.starved.insert(self.id),
                Some(arrival) if arrival <= now => {
                    let size = StepSize::new(self, task, network, world, timer);
                    let rows = size.rows_of(self.rows_in_time(&size, task, world), self, task, network, world);
                    return self.read_source(rows, size.row_cost as Nanos, arrival, task, world);
                }
                Some(arrival) => self.resume_at(arrival, world),
                None => {}
            }
            self.wait(Activity::Idle, timer, world);
        } else if network.has_input(self.id) {
            let size = StepSize::new(self, task, network, world, timer);
            // A read stops at its last row, so with one to spare it also takes the marks that follow.
            let rows = size.rows_of(network.queued_rows(self.id).saturating_add(1), self, task, network, world);
            let received = network.receive(self.id, rows);
            self.chain.counters[0].network_bytes_in += received.bytes;
            self.chain.feed(task, received.port, received.batch, None, &mut self.effects)?;
            self.begin_step(None, now, world);
        } else if network.has_input_ended(self.id) {
            return self.signal(Signal::End, task, world);
        } else {
            self.wait(Activity::Idle, timer, world);
        }
        Ok(())
    }

    fn wait(&mut self, activity: Activity, timer: Option<Nanos>, world: &mut World) {
        self.timer.switch_to(activity, world.now);
        if let Some(due) = timer.filter(|&due| self.timer_event_at.is_none_or(|scheduled| due < scheduled)) {
            self.timer_event_at = Some(due);
            world.events.schedule(due, Event::Timer { subtask: self.id as u32 });
        }
    }

    fn signal(&mut self, signal: Signal, task: &Task, world: &mut World) -> Result<()> {
        self.chain.feed(task, 0, Batch::default(), Some(signal), &mut self.effects)?;
        self.begin_step(Some(signal), world.now, world);
        Ok(())
    }

    pub(super) fn begin_step(&mut self, signal: Option<Signal>, earliest_end: Nanos, world: &mut World) {
        let (start, busy) = (world.now, self.effects.cost.min(LONGEST_STEP));
        let end = earliest_end.max(start + busy);
        self.step = Some(Step { start, signal, checkpoint: world.checkpoint });
        self.timer.switch_to(Activity::Step { busy, span: end - start }, start);
        self.resume_at(end, world);
    }

    fn end_step(&mut self, step: Step, task: &Task, network: &mut Network, world: &mut World) {
        self.timer.switch_to(Activity::Idle, world.now);
        let effects = &mut self.effects;
        for (output, batch) in effects.outgoing.drain(..) {
            self.chain.counters[task.senders[output]].network_bytes_out +=
                network.send(self.id, output, batch, world.now);
        }
        network.release(self.id);
        effects.context.printed.drain(..).for_each(|line| world.output.print(line));
        effects.context.collected.drain(..).for_each(|batch| world.output.collect(batch));
        self.watermark = self.watermark.max(effects.watermark.take());
        self.is_idle = effects.is_idle.take().unwrap_or(self.is_idle);
        let cost = std::mem::take(&mut effects.cost) as f64;
        for arrival in effects.arrivals_at_sinks.drain(..) {
            let stage = &task.stages[arrival.stage];
            let taken_at =
                if task.is_source() { arrival.origin } else { step.start + (cost * arrival.position) as Nanos };
            let latency = taken_at.saturating_add(stage.cost_ahead).saturating_sub(arrival.origin);
            world.nodes[stage.node].latencies.add(latency, arrival.stands_for);
        }

        match step.signal {
            Some(Signal::Checkpoint) if step.checkpoint == world.checkpoint => {
                self.send_to_all(task, network, Network::send_barrier);
                self.is_suspended = task.is_source() && world.is_savepoint;
                let snapshot = SavedSubtask { in_flight: network.finish_alignment(self.id), ..self.snapshot() };
                world.notices.push(Notice::Snapshot(self.id, snapshot));
            }
            Some(Signal::End) => self.finish(task, network, world),
            _ => {}
        }
        self.counters.copy_from_slice(&self.chain.counters);
    }

    /// After a restart its readers have forgotten its last watermark, and would wait for one for ever.
    pub fn finish_again(&mut self, task: &Task, network: &mut Network, world: &mut World) {
        for (output, &stage) in task.senders.iter().enumerate() {
            let end_of_time = Batch::of_progress(Progress::Watermark(Watermark::END));
            self.chain.counters[stage].network_bytes_out += network.send(self.id, output, end_of_time, world.now);
        }
        self.finish(task, network, world);
    }

    fn finish(&mut self, task: &Task, network: &mut Network, world: &mut World) {
        self.send_to_all(task, network, Network::send_end);
        self.counters.copy_from_slice(&self.chain.counters);
        self.final_state = Some(SavedSubtask { is_last: true, ..self.snapshot() });
        self.stop(world.now);
        world.notices.push(Notice::Finished(self.id));
    }

    fn send_to_all(&mut self, task: &Task, network: &mut Network, send: fn(&mut Network, usize, usize) -> u64) {
        for (output, &stage) in task.senders.iter().enumerate() {
            self.chain.counters[stage].network_bytes_out += send(network, self.id, output);
        }
    }

    fn snapshot(&mut self) -> SavedSubtask {
        let attempt = self.chain.counters.iter().zip(&self.counters_at_start);
        let mut records: Vec<_> = attempt.map(|(now, start)| now.records_in - start.records_in).collect();
        records[0] += self.restored_position;
        let states = self.chain.instances.iter_mut().map(|instance| instance.snapshot()).collect();
        SavedSubtask { states, records, ..SavedSubtask::default() }
    }
}
