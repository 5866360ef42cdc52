//! One subtask's operators, and a pass of rows or a signal through them.

use super::sample::Sample;
use super::task::Task;
use crate::data::{Batch, Mark, Nanos, Progress, Watermark, check_weight};
use crate::error::Result;
use crate::metrics::{Gauges, OperatorCounters};
use crate::runtime::{Context, Operator, Signal, Source, State};

const LATENCY_SAMPLES_PER_STEP: usize = 7;

pub enum Instance {
    Source(Box<dyn Source>),
    Operator(Box<dyn Operator>),
}

#[derive(Default)]
pub struct Chain {
    /// By stage. Empty while the subtask is not running.
    pub instances: Vec<Instance>,
    /// Counted as a step begins, and never reset.
    pub counters: Vec<OperatorCounters>,
    pub samples: Vec<Sample>,
    /// The weight of the last step's heaviest batch, for each row that the step took.
    pub weight_per_row: u64,
    inboxes: Vec<Vec<Batch>>,
}

/// What a step has done. It is worked out as the step begins, and takes effect when the step ends.
#[derive(Default)]
pub struct Effects {
    pub cost: Nanos,
    pub context: Context,
    /// By the task's output.
    pub outgoing: Vec<(usize, Batch)>,
    pub arrivals_at_sinks: Vec<SinkArrival>,
    pub watermark: Option<Watermark>,
    pub is_idle: Option<bool>,
}

/// A sample of the rows that reached a sink.
pub struct SinkArrival {
    pub stage: usize,
    pub origin: Nanos,
    /// The share of the step's rows that came before it.
    pub position: f64,
    pub stands_for: f64,
}

impl Chain {
    pub fn new(stages: usize) -> Self {
        Self {
            instances: Vec::new(),
            counters: vec![OperatorCounters::default(); stages],
            samples: vec![Sample::default(); stages],
            weight_per_row: 0,
            inboxes: vec![Vec::new(); stages],
        }
    }

    pub fn source(&self) -> Option<&dyn Source> {
        match self.instances.first()? {
            Instance::Source(source) => Some(&**source),
            Instance::Operator(_) => None,
        }
    }

    pub fn next_timer(&self) -> Option<Nanos> {
        self.instances.iter().filter_map(Instance::next_timer).min()
    }

    /// Has the source read. The caller stamps the rows and passes them to `feed`.
    pub fn read(&mut self, max_rows: usize, effects: &mut Effects) -> Result<Batch> {
        let Instance::Source(source) = &mut self.instances[0] else { return Ok(Batch::default()) };
        source.read(max_rows, &mut effects.context)
    }

    /// Passes a batch from the network or the source through the chain, and then a signal.
    pub fn feed(
        &mut self,
        task: &Task,
        port: usize,
        batch: Batch,
        signal: Option<Signal>,
        effects: &mut Effects,
    ) -> Result<()> {
        self.inboxes.iter_mut().for_each(Vec::clear);
        let (rows, mut heaviest) = (batch.len as u64, 0);
        if !batch.is_empty() {
            self.inboxes[0].push(batch);
        }
        for index in 0..task.stages.len() {
            let mut inbox = std::mem::take(&mut self.inboxes[index]);
            for batch in inbox.drain(..) {
                self.account_for_input(task, index, &batch, effects);
                let emitted = match &mut self.instances[index] {
                    Instance::Source(_) => batch,
                    Instance::Operator(operator) => {
                        operator.process(if index == 0 { port } else { 0 }, batch, &mut effects.context)?
                    }
                };
                heaviest = heaviest.max(emitted.weight());
                check_weight(heaviest)?;
                self.emit(task, index, emitted, effects);
            }
            self.inboxes[index] = inbox;
            if let Some(signal) = signal {
                let emitted = self.instances[index].on_signal(signal, &mut effects.context)?;
                self.emit(task, index, emitted, effects);
            }
            self.counters[index].external_bytes += std::mem::take(&mut effects.context.external_bytes);
            effects.cost = effects.cost.saturating_add(std::mem::take(&mut effects.context.extra_cost));
        }
        self.weight_per_row = heaviest.checked_div(rows).unwrap_or(self.weight_per_row);
        Ok(())
    }

    fn account_for_input(&mut self, task: &Task, stage: usize, batch: &Batch, effects: &mut Effects) {
        self.counters[stage].records_in += batch.len as u64;
        effects.cost = effects.cost.saturating_add(task.stages[stage].cost.saturating_mul(batch.len as u64));
        effects.note_watermarks(batch);
        if task.stages[stage].boundary.sink.is_some() {
            let rows = batch.origins.len();
            let samples = rows.min(LATENCY_SAMPLES_PER_STEP);
            effects.arrivals_at_sinks.extend((0..samples).map(|sample| {
                let row = (2 * sample + 1) * rows / (2 * samples);
                let (position, stands_for) = (row as f64 / rows as f64, rows as f64 / samples as f64);
                SinkArrival { stage, origin: batch.origins[row], position, stands_for }
            }));
        }
    }

    fn emit(&mut self, task: &Task, index: usize, batch: Batch, effects: &mut Effects) {
        let stage = &task.stages[index];
        self.counters[index].records_out += batch.len as u64;
        if !stage.outputs.is_empty() {
            self.counters[index].network_records_out += batch.len as u64;
        }
        if batch.is_empty() {
            return;
        }
        effects.note_watermarks(&batch);
        if stage.emits_rows {
            self.samples[index].offer(&batch, effects.context.now);
        }
        let mut copies = std::iter::repeat_n(batch, stage.outputs.len() + stage.readers.len());
        effects.outgoing.extend(stage.outputs.iter().copied().zip(&mut copies));
        stage.readers.iter().zip(copies).for_each(|(&reader, copy)| self.inboxes[reader].push(copy));
    }
}

impl Effects {
    fn note_watermarks(&mut self, batch: &Batch) {
        let watermark =
            |mark: &Mark| if let Progress::Watermark(watermark) = mark.progress { Some(watermark) } else { None };
        self.watermark = self.watermark.max(batch.marks.iter().rev().find_map(watermark));
        self.is_idle = batch.marks.last().map(|mark| mark.progress == Progress::Idle).or(self.is_idle);
    }
}

impl Instance {
    fn next_timer(&self) -> Option<Nanos> {
        match self {
            Self::Source(source) => source.next_timer(),
            Self::Operator(operator) => operator.next_timer(),
        }
    }

    fn on_signal(&mut self, signal: Signal, context: &mut Context) -> Result<Batch> {
        if signal == Signal::Timer && self.next_timer().is_none_or(|due| due > context.now) {
            return Ok(Batch::default());
        }
        match (self, signal) {
            (Self::Operator(operator), _) => operator.on_signal(signal, context),
            (Self::Source(source), Signal::Timer) => Ok(source.on_timer(context)),
            (Self::Source(_), Signal::End) => Ok(Batch::of_progress(Progress::Watermark(Watermark::END))),
            (Self::Source(_), Signal::Checkpoint) => Ok(Batch::default()),
        }
    }

    pub fn snapshot(&mut self) -> Option<State> {
        match self {
            Self::Source(source) => Some(source.snapshot()),
            Self::Operator(operator) => operator.snapshot(),
        }
    }

    pub fn gauges(&self) -> Gauges {
        match self {
            Self::Source(source) => source.gauges(),
            Self::Operator(operator) => operator.gauges(),
        }
    }
}
