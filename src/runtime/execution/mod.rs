//! A job's tasks as they are deployed at one parallelism: starting, stopping and restoring their subtasks.

mod chain;
mod checkpoint;
mod pacing;
mod sample;
mod step_size;
mod subtask;
mod task;
mod world;

pub use checkpoint::{Checkpoint, SavedSubtask};
pub use sample::SAMPLE_ROWS;
pub use subtask::Subtask;
pub use task::{Stage, Task};
pub use world::{Notice, Outside, World};

use super::events::Event;
use super::footprint::Footprint;
use super::network::{Network, NetworkSettings};
use super::{Behaviour, OperatorSpec, Saved, SubtaskInfo, derive_seed};
use crate::data::Nanos;
use crate::error::{Error, Result};
use crate::graph::{JobGraph, OperatorGraph};
use chain::Instance;
use checkpoint::SavedNode;
use std::ops::Range;

const MAX_OPERATOR_INSTANCES: u64 = 200_000;
/// About what they take of our memory, with their history and without their state.
const SUBTASK_BYTES: u64 = 1500;
const INSTANCE_BYTES: u64 = 1000;

pub struct Execution {
    pub graph: JobGraph,
    pub tasks: Vec<Task>,
    pub subtasks: Vec<Subtask>,
    pub network: Network,
    /// Subtasks that are connected, and so fail together.
    pub regions: Vec<Region>,
    /// By subtask.
    pub region_of: Vec<usize>,
    /// How many regions have subtasks that are not finished, and how many wait for their restart.
    pub unfinished_regions: usize,
    pub restarting_regions: usize,
    first_subtasks: Vec<u32>,
    seed: u64,
    footprint: Footprint,
}

#[derive(Default)]
pub struct Region {
    pub subtasks: Vec<usize>,
    pub unfinished: usize,
    pub is_restarting: bool,
}

impl Execution {
    pub fn new(
        graph: JobGraph,
        operators: &OperatorGraph<OperatorSpec>,
        settings: NetworkSettings,
        seed: u64,
    ) -> Result<Self> {
        let instances: u64 = operators.nodes.iter().map(|node| u64::from(node.parallelism)).sum();
        if instances > MAX_OPERATOR_INSTANCES {
            let message =
                format!("The job has {instances} operator instances, and the limit is {MAX_OPERATOR_INSTANCES}");
            return Err(Error::limit(message).with_hint("Lower the parallelism."));
        }
        let mut first_subtasks = vec![0];
        graph
            .vertices
            .iter()
            .for_each(|vertex| first_subtasks.push(first_subtasks[first_subtasks.len() - 1] + vertex.parallelism));
        let count = first_subtasks[graph.vertices.len()];
        let footprint = Footprint::default().reserve(u64::from(count) * SUBTASK_BYTES + instances * INSTANCE_BYTES)?;
        let network = Network::new(&graph, operators, &first_subtasks, settings, seed, &footprint)?;
        let mut subtasks = Vec::with_capacity(count as usize);
        for (index, vertex) in graph.vertices.iter().enumerate() {
            for subtask in 0..vertex.parallelism {
                subtasks.push(Subtask::new(subtasks.len(), index, subtask, vertex.operators.len()));
            }
        }
        let (regions, region_of) = find_regions(&network, subtasks.len());
        let tasks = (0..graph.vertices.len()).map(|vertex| Task::new(&graph, vertex, operators)).collect();
        Ok(Self {
            graph,
            tasks,
            subtasks,
            network,
            regions,
            region_of,
            unfinished_regions: 0,
            restarting_regions: 0,
            first_subtasks,
            seed,
            footprint,
        })
    }

    pub fn ids_of(&self, vertex: usize) -> Range<usize> {
        self.first_subtasks[vertex] as usize..self.first_subtasks[vertex + 1] as usize
    }

    pub fn subtasks_of(&self, vertex: usize) -> &[Subtask] {
        &self.subtasks[self.ids_of(vertex)]
    }

    pub fn resume(&mut self, subtask: usize, ticket: u32, world: &mut World) -> Result<()> {
        self.footprint.check()?;
        let subtask = &mut self.subtasks[subtask];
        subtask.resume(ticket, &self.tasks[subtask.vertex], &mut self.network, world)
    }

    /// Schedules what the network has asked for since the last call.
    pub fn follow_up(&mut self, world: &mut World) {
        self.network.stirred.drain(..).for_each(|subtask| self.subtasks[subtask as usize].stir(world));
        self.network
            .due_flushes
            .drain(..)
            .for_each(|(time, timer)| world.events.schedule(time, Event::Flush { timer }));
    }

    pub fn stir_all(&mut self, world: &mut World) {
        self.subtasks.iter_mut().for_each(|subtask| subtask.stir(world));
    }

    pub fn debloat(&mut self, now: Nanos) {
        self.network.debloat(|subtask| active_time(&self.subtasks[subtask], now));
    }

    /// Throws away the region's operators and the records between them.
    pub fn stop_region(&mut self, region: usize, now: Nanos) {
        for &id in &self.regions[region].subtasks {
            let subtask = &mut self.subtasks[id];
            subtask.stop(now);
            subtask.undeploy();
            self.network.reset(id, active_time(subtask, now));
        }
    }

    /// Starts the region from a checkpoint, or from the beginning.
    pub fn start_region(
        &mut self,
        region: usize,
        operators: &OperatorGraph<OperatorSpec>,
        from: Option<&Checkpoint>,
        world: &mut World,
    ) {
        let region = &mut self.regions[region];
        self.unfinished_regions += usize::from(region.unfinished == 0);
        self.restarting_regions -= usize::from(region.is_restarting);
        (region.unfinished, region.is_restarting) = (region.subtasks.len(), false);
        for &id in &region.subtasks {
            let subtask = &mut self.subtasks[id];
            let (task, vertex) = (&self.tasks[subtask.vertex], &self.graph.vertices[subtask.vertex]);
            let index = subtask.index as usize;
            let same_subtask = |saved: &SavedNode| (saved.states.len() == vertex.parallelism as usize).then_some(index);
            let instances = task.stages.iter().map(|stage| {
                let info = SubtaskInfo {
                    index: subtask.index,
                    parallelism: vertex.parallelism,
                    max_parallelism: vertex.max_parallelism,
                    seed: derive_seed(self.seed, (stage.node as u64 + 1) << 32 | index as u64),
                    now: world.now,
                };
                let saved = from.map(|checkpoint| &checkpoint.nodes[stage.node]);
                let saved = saved.map(|saved| Saved {
                    states: &saved.states,
                    same_subtask: same_subtask(saved),
                    records: saved.total_records,
                });
                instantiate(&operators.nodes[stage.node].payload.behaviour, info, saved)
            });
            subtask.chain.instances = instances.collect();
            subtask.restored_position = 0;
            subtask.start(world);
            let Some(checkpoint) = from else { continue };

            let head = &checkpoint.nodes[task.stages[0].node];
            if subtask.index < task.readers {
                let even_share =
                    (head.total_records + u64::from(task.readers - 1 - subtask.index)) / u64::from(task.readers);
                subtask.restored_position = same_subtask(head).map_or(even_share, |index| head.records[index]);
            }
            self.network.refill(checkpoint.in_flight.get(id).map_or(&[], Vec::as_slice), world.now);
            // After a rescale, rows may take other channels, and reach a subtask that had seen the end of its own.
            let had_finished = |stage: &Stage| match &checkpoint.nodes[stage.node] {
                saved if checkpoint.is_savepoint => !saved.has_unfinished,
                saved => saved.finished[index],
            };
            if task.stages.iter().all(had_finished) {
                subtask.finish_again(task, &mut self.network, world);
            }
        }
    }

    /// Commits each subtask's part of a checkpoint, and keeps the parts by operator.
    pub fn complete_checkpoint(&mut self, parts: Vec<SavedSubtask>, nodes: usize, is_savepoint: bool) -> Checkpoint {
        let mut checkpoint =
            Checkpoint { nodes: vec![SavedNode::default(); nodes], in_flight: Vec::new(), is_savepoint };
        for (subtask, part) in self.subtasks.iter_mut().zip(parts) {
            commit(subtask, &part);
            let stages = self.tasks[subtask.vertex].stages.iter().enumerate();
            stages.for_each(|(index, stage)| checkpoint.nodes[stage.node].add(&part, index));
            checkpoint.in_flight.push(part.in_flight);
        }
        checkpoint
    }

    /// Once all of a region has finished nothing can roll it back, and its sinks commit what they have left.
    pub fn note_finished(&mut self, subtask: usize) {
        let region = &mut self.regions[self.region_of[subtask]];
        region.unfinished -= 1;
        if region.unfinished == 0 {
            self.unfinished_regions -= 1;
            for &id in &region.subtasks {
                let subtask = &mut self.subtasks[id];
                commit(subtask, &subtask.final_state.clone().unwrap_or_default());
            }
        }
    }
}

fn instantiate(behaviour: &Behaviour, info: SubtaskInfo, saved: Option<Saved>) -> Instance {
    match behaviour {
        Behaviour::Source(spec) => {
            let mut source = (spec.create)(info);
            saved.inspect(|saved| source.restore(saved));
            Instance::Source(source)
        }
        Behaviour::Operator(create) => {
            let mut operator = create(info);
            saved.inspect(|saved| operator.restore(saved));
            Instance::Operator(operator)
        }
    }
}

fn commit(subtask: &mut Subtask, saved: &SavedSubtask) {
    for (stage, instance) in subtask.chain.instances.iter_mut().enumerate() {
        // A checkpoint may complete after the end of the input has committed more.
        if saved.records[stage] < subtask.committed[stage] {
            continue;
        }
        subtask.committed[stage] = saved.records[stage];
        if let (Instance::Operator(operator), Some(state)) = (instance, &saved.states[stage]) {
            operator.commit(state);
        }
    }
}

fn active_time(subtask: &Subtask, now: Nanos) -> Nanos {
    let time = subtask.timer.read(now);
    time.busy + time.back_pressured
}

fn find_regions(network: &Network, subtasks: usize) -> (Vec<Region>, Vec<usize>) {
    let (mut regions, mut region_of) = (Vec::new(), vec![usize::MAX; subtasks]);
    for first in 0..subtasks {
        if region_of[first] != usize::MAX {
            continue;
        }
        region_of[first] = regions.len();
        let (mut members, mut visited) = (vec![first], 0);
        while let Some(&member) = members.get(visited) {
            for neighbour in network.neighbours(member) {
                if region_of[neighbour] == usize::MAX {
                    region_of[neighbour] = regions.len();
                    members.push(neighbour);
                }
            }
            visited += 1;
        }
        members.sort_unstable();
        regions.push(Region { subtasks: members, ..Region::default() });
    }
    (regions, region_of)
}
