//! From a job's counters to a snapshot.

use super::Job;
use super::history::Reading;
use crate::data::{SECOND, Watermark, to_millis};
use crate::metrics::*;
use crate::runtime::External;
use crate::runtime::execution::{Stage, Subtask};

const RATE_SECONDS: usize = 3;

/// The span that rates are measured over.
struct Window<'a> {
    from: &'a Reading,
    to: &'a Reading,
    /// Turns growth in the window into growth a second. 0 once the job has ended.
    per_second: f64,
}

impl Job {
    pub fn snapshot(&self, view: View) -> JobSnapshot {
        self.snapshot_over(RATE_SECONDS, view)
    }

    /// With rates and shares over the last `seconds`, of which at most ten are kept.
    pub fn snapshot_over(&self, seconds: usize, view: View) -> JobSnapshot {
        let (from, to) = self.history.window(seconds);
        let current;
        let to = match to {
            Some(to) => to,
            None => {
                current = Reading::take(&self.execution, self.world.now);
                &current
            }
        };
        let has_rates = to.time > from.time && !self.has_ended();
        let window =
            Window { from, to, per_second: if has_rates { SECOND as f64 / (to.time - from.time) as f64 } else { 0.0 } };
        let mut snapshot = JobSnapshot {
            name: self.operators.name.clone(),
            time_ms: to_millis(self.world.now),
            slots: self.execution.graph.slots,
            state: self.state,
            metrics: view,
            error: self.error.clone().filter(|_| self.state != JobState::Running),
            restarts: self.restarts,
            vertices: (0..self.execution.tasks.len()).map(|vertex| self.report_vertex(vertex, view, &window)).collect(),
            checkpoints: self.report_checkpoints(),
            ..JobSnapshot::default()
        };
        for (vertex, task) in self.execution.tasks.iter().enumerate() {
            for (index, stage) in task.stages.iter().enumerate() {
                let Some(external) = &self.operators.nodes[stage.node].payload.external else { continue };
                let growth = to.total_growth_since(from, self.execution.ids_of(vertex), index).records_in;
                let link =
                    ExternalLink { vertex, operator: index, records_per_second: growth as f64 * window.per_second };
                if stage.boundary.source.is_some() {
                    let source = snapshot.sources.entry(external.name.clone()).or_default();
                    add_link(&mut source.external, link, external, view);
                    self.add_to_source(source, vertex);
                } else {
                    let sink = snapshot.sinks.entry(external.name.clone()).or_default();
                    add_link(&mut sink.external, link, external, view);
                    self.add_to_sink(sink, link, external);
                }
            }
        }
        snapshot
    }

    fn report_vertex(&self, index: usize, view: View, window: &Window) -> VertexSnapshot {
        let (graph, task) = (&self.execution.graph, &self.execution.tasks[index]);
        let vertex = &graph.vertices[index];
        let subtasks: Vec<_> = self
            .execution
            .subtasks_of(index)
            .iter()
            .map(|subtask| self.report_subtask(subtask, view, window))
            .collect();
        let (mut io, mut per_second) = (Io::default(), Io::default());
        for subtask in &subtasks {
            io += subtask.io;
            per_second += subtask.per_second;
        }
        let report_operator = |(position, stage): (usize, &Stage)| {
            let node = &self.operators.nodes[stage.node];
            let mut report = OperatorSnapshot {
                name: node.name.clone(),
                description: node.payload.description.clone(),
                input: vertex.operators[position].input,
                cost_ms: to_millis(node.payload.cost),
                ..OperatorSnapshot::default()
            };
            for subtask in self.execution.subtasks_of(index) {
                report.gauges += subtask.gauges(position);
                report.io += stage.boundary.operator_io(&subtask.attempt_counters(position), view);
            }
            let growth = window.to.total_growth_since(window.from, self.execution.ids_of(index), position);
            report.per_second = stage.boundary.operator_io(&growth, view).scaled(window.per_second);
            report
        };
        let report_edge = |&id: &usize| EdgeSnapshot {
            vertex: graph.edges[id].from,
            ship: graph.edges[id].partitioner.ship_strategy(),
            leads_to_pinned: self.operators.nodes[vertex.operators[0].node].is_pinned(),
            unchained_by: graph.edges[id].reason.word(),
            unchained_because: graph.explain_break(&graph.edges[id], &self.operators),
            records_per_second: (window.to.edge_records[id] - window.from.edge_records[id]) as f64 * window.per_second,
            ..self.execution.network.report(id)
        };
        let states = || subtasks.iter().map(|subtask| subtask.state);
        let (records_in_history, records_out_history) =
            self.history.records[index].iter().map(|second| second[view as usize]).unzip();
        VertexSnapshot {
            name: vertex.name.clone(),
            parallelism: vertex.parallelism,
            max_parallelism: vertex.max_parallelism,
            slot_sharing_group: vertex.slot_sharing_group.clone(),
            state: (states().find(|&state| state == JobState::Restarting))
                .or(states().find(|&state| state != JobState::Finished))
                .unwrap_or(JobState::Finished),
            io,
            per_second,
            records_in_history,
            records_out_history,
            state_bytes_history: self.history.state_bytes[index].iter().copied().collect(),
            inputs: vertex.inputs.iter().map(report_edge).collect(),
            operators: task.stages.iter().enumerate().map(report_operator).collect(),
            subtasks,
        }
    }

    fn report_subtask(&self, subtask: &Subtask, view: View, window: &Window) -> SubtaskSnapshot {
        let (mut io, mut growth) = (Io::default(), Io::default());
        for (index, stage) in self.execution.tasks[subtask.vertex].stages.iter().enumerate() {
            io += stage.boundary.task_io(&subtask.attempt_counters(index), view);
            growth += stage.boundary.task_io(&window.to.growth_since(window.from, subtask.id, index), view);
        }
        let time = subtask.timer.read(self.world.now) - subtask.time_at_start;
        let is_restarting = self.execution.regions[self.execution.region_of[subtask.id]].is_restarting;
        let slot = self.execution.graph.vertices[subtask.vertex].first_slot + subtask.index;
        SubtaskSnapshot {
            state: match self.state {
                _ if subtask.final_state.is_some() && !is_restarting => JobState::Finished,
                JobState::Restarting if !is_restarting => JobState::Running,
                state => state,
            },
            io,
            per_second: growth.scaled(window.per_second),
            busy_ms: to_millis(time.busy),
            back_pressured_ms: to_millis(time.back_pressured),
            idle_ms: to_millis(time.idle),
            shares: if subtask.is_running() { window.to.time_since(window.from, subtask.id) } else { time }.shares(),
            watermark: subtask
                .watermark
                .filter(|&watermark| watermark != Watermark::END)
                .map(|watermark| watermark.0 as f64),
            is_idle: subtask.is_idle,
            state_bytes: subtask.state_bytes() as f64,
            task_manager: self.settings.network.task_manager(slot),
        }
    }

    fn add_to_source(&self, source: &mut SourceSnapshot, vertex: usize) {
        let outside = &self.world.nodes[self.execution.tasks[vertex].stages[0].node];
        let read = |subtask: &Subtask| subtask.restored_position + subtask.records_since_start(0);
        source.external.records += self.execution.subtasks_of(vertex).iter().map(read).sum::<u64>() as f64;
        let is_fed = self.execution.subtasks_of(vertex)[0].chain.source().is_some_and(|it| it.backlog().is_some());
        source.rate = outside.arrivals.as_ref().filter(|_| !is_fed).map(|arrivals| arrivals.rate_at(self.world.now));
        source.bounded = self.execution.subtasks_of(vertex).iter().all(|subtask| subtask.remaining_rows().is_some());
        source.backlog += self.backlog(vertex, self.world.now) as f64;
        source.backlog_history.resize(outside.backlog_history.len(), 0.0);
        source.backlog_history.iter_mut().zip(&outside.backlog_history).for_each(|(sum, backlog)| *sum += backlog);
    }

    fn add_to_sink(&self, sink: &mut SinkSnapshot, link: ExternalLink, external: &External) {
        let outside = &self.world.nodes[self.execution.tasks[link.vertex].stages[link.operator].node];
        let total = |count: &dyn Fn(&Subtask) -> u64| {
            let deployed = self.execution.subtasks_of(link.vertex).iter().filter(|subtask| subtask.is_deployed());
            (outside.written_before + deployed.map(count).sum::<u64>()) as f64
        };
        sink.external.records += total(&|subtask| subtask.records_since_start(link.operator));
        if external.commits {
            let subtasks = self.execution.subtasks_of(link.vertex).iter();
            let unrolled: u64 = subtasks.map(|subtask| subtask.gauges(link.operator).records_in_open_files).sum();
            *sink.committed.get_or_insert_default() +=
                total(&|subtask| subtask.committed[link.operator]) - unrolled as f64;
        }
        // Of several writers to one table, the slowest.
        let latency_ms = outside.latencies.median_ms();
        if latency_ms >= sink.latency_ms {
            (sink.latency_ms, sink.latency_history_ms) = (latency_ms, outside.latencies.history_ms());
        }
    }
}

fn add_link(report: &mut ExternalSnapshot, link: ExternalLink, external: &External, view: View) {
    report.connector.clone_from(&external.connector);
    report.stand_in = external.is_stand_in;
    report.records_per_second += link.records_per_second;
    report.links.push(link);
    report.uncounted_because = view.explain_zero(&external.connector, external.reporting);
}
