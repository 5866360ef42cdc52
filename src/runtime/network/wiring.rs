//! Builds and empties the network of a job: partitions and gates at the ends of each edge, and channels between them.

use super::barriers::{Barriers, Crossing};
use super::channel::Channel;
use super::debloat::Debloater;
use super::key_sample::KeySample;
use super::outbox::Outbox;
use super::queue::Queue;
use super::router::Router;
use super::{EXCLUSIVE_BUFFERS, FLOATING_BUFFERS, MAX_BUFFERS_PER_CHANNEL};
use super::{Ends, Gate, Link, Network, NetworkSettings, Partition};
use crate::data::Nanos;
use crate::error::{Error, Result};
use crate::graph::{Edge, JobGraph, OperatorGraph, Partitioner, Role};
use crate::runtime::footprint::Footprint;
use crate::runtime::{OperatorSpec, WatermarkValve, derive_seed};

const MAX_CHANNELS: u64 = 1_100_000;
/// About what they take of our memory, once they have been used.
const CHANNEL_BYTES: u64 = 200;
const PARTITION_OR_GATE_BYTES: u64 = 300;

impl Network {
    /// `first_subtasks` numbers the subtasks: it holds each vertex's first, and then their total.
    pub fn new(
        job: &JobGraph,
        operators: &OperatorGraph<OperatorSpec>,
        first_subtasks: &[u32],
        settings: NetworkSettings,
        seed: u64,
        footprint: &Footprint,
    ) -> Result<Self> {
        let channels = count_channels(job)?;
        let ends_of = |edge: &Edge| u64::from(job.vertices[edge.from].parallelism + job.vertices[edge.to].parallelism);
        let ends: u64 = job.edges.iter().map(ends_of).sum();
        let footprint = footprint.reserve(channels as u64 * CHANNEL_BYTES + ends * PARTITION_OR_GATE_BYTES)?;
        let mut network = Self {
            settings,
            links: Vec::new(),
            partitions: Vec::new(),
            gates: Vec::new(),
            channels: Vec::with_capacity(channels),
            rooms: vec![0; channels],
            unflushed: vec![false; channels],
            queues: (0..channels).map(|_| Queue::default()).collect(),
            flush_timers: Vec::new(),
            ends: (0..first_subtasks[job.vertices.len()]).map(|_| Ends::new(Vec::new(), Vec::new(), 0)).collect(),
            barriers: Barriers::default(),
            footprint,
            spare_parts: Vec::new(),
            stirred: Vec::new(),
            due_flushes: Vec::new(),
        };
        let mut hops = vec![0; job.vertices.len()];
        for edge in &job.edges {
            let (from, to) = (&job.vertices[edge.from], &job.vertices[edge.to]);
            let (first_partition, first_gate) = (network.partitions.len(), network.gates.len());
            network.add_gates(job, edge, first_subtasks[edge.to]);
            let is_legacy = operators.nodes[from.operators[0].node].role == Role::LegacySource;
            let timers = network.add_flush_timers(from.parallelism, hops[edge.from]);
            for (producer, flush_timer) in (0..from.parallelism).zip(timers.cycle()) {
                let (consumers, first_channel) = (job.consumers(edge, producer), network.channels.len());
                for consumer in consumers.clone() {
                    let task_managers =
                        [from.first_slot + producer, to.first_slot + consumer].map(|slot| settings.task_manager(slot));
                    network.add_channel(first_gate + consumer as usize, task_managers[0] != task_managers[1]);
                }
                let seed = derive_seed(seed, network.partitions.len() as u64);
                let router =
                    Router::new(&edge.partitioner, from.parallelism, consumers.len() as u32, to.max_parallelism, seed);
                let (channel_limit, pool_limit) = buffer_limits(&edge.partitioner, consumers.len() as u32, is_legacy);
                let producer = first_subtasks[edge.from] + producer;
                network.ends[producer as usize].partitions.push(network.partitions.len() as u32);
                network.partitions.push(Partition {
                    edge: network.links.len() as u32,
                    producer,
                    channels: first_channel..network.channels.len(),
                    first_gate: network.channels[first_channel].gate,
                    first_queue: network.channels[first_channel].queue,
                    queue_stride: if edge.partitioner.is_pointwise() { 1 } else { from.parallelism },
                    router,
                    outbox: Outbox::default(),
                    channel_limit,
                    pool_limit,
                    held_buffers: 0,
                    closed_buffers: 0,
                    full_channels: 0,
                    ignores_full_channels: is_legacy && !matches!(edge.partitioner, Partitioner::Broadcast),
                    is_blocked: false,
                    written_bytes: 0,
                    flush_timer,
                    awaits_flush: false,
                });
            }
            hops[edge.to] = hops[edge.to].max(hops[edge.from] + 1);
            network.links.push(Link {
                partitions: first_partition..network.partitions.len(),
                gates: first_gate..network.gates.len(),
                format: operators.nodes[from.operators[edge.from_operator].node].payload.output.clone(),
                read_columns: operators.nodes[to.operators[0].node].read_columns,
                lets_barriers_overtake: !edge.partitioner.is_pointwise()
                    && !matches!(edge.partitioner, Partitioner::Broadcast),
                crossing: Crossing::default(),
                keys: KeySample::of(&edge.partitioner, seed),
                footprint: network.footprint.part(0),
            });
        }
        (0..network.ends.len()).for_each(|subtask| network.reset(subtask, 0));
        Ok(network)
    }

    /// Each gate starts without queues, but with space for them behind it.
    fn add_gates(&mut self, job: &JobGraph, edge: &Edge, first_consumer: u32) {
        let mut producers = vec![0; job.vertices[edge.to].parallelism as usize];
        for producer in 0..job.vertices[edge.from].parallelism {
            job.consumers(edge, producer).for_each(|consumer| producers[consumer as usize] += 1);
        }
        let mut first_queue = self.channels.len();
        for (consumer, producers) in (first_consumer..).zip(producers) {
            let ends = &mut self.ends[consumer as usize];
            ends.gates.push(self.gates.len() as u32);
            self.gates.push(Gate {
                edge: self.links.len() as u32,
                consumer,
                port: edge.port,
                queues: first_queue..first_queue,
                first_input: ends.open_channels as usize,
                ..Gate::default()
            });
            ends.open_channels += producers;
            first_queue += producers as usize;
        }
    }

    fn add_channel(&mut self, gate: usize, is_remote: bool) {
        let queue = self.gates[gate].queues.end;
        self.gates[gate].queues.end += 1;
        self.queues[queue].channel = self.channels.len() as u32;
        let mut channel = Channel::default();
        (channel.partition, channel.gate) = (self.partitions.len() as u32, gate as u32);
        (channel.queue, channel.is_remote) = (queue as u32, is_remote);
        self.channels.push(channel);
    }

    /// Empties a subtask's side of the network. All subtasks that are connected must be reset together.
    /// `active` is the time that it has not been idle so far.
    pub fn reset(&mut self, subtask: usize, active: Nanos) {
        let buffer_bytes = self.settings.starting_buffer_bytes();
        let ends = &mut self.ends[subtask];
        let mut inputs = 0;
        for &gate in &ends.gates {
            let gate = &mut self.gates[gate as usize];
            gate.ready.clear();
            gate.deliveries.clear();
            gate.is_offered = false;
            (gate.floating_in_use, gate.bytes_read, gate.debloater) = (0, 0, Debloater::new(buffer_bytes, active));
            self.queues[gate.queues.clone()].iter_mut().for_each(|queue| *queue = Queue::of(queue.channel));
            gate.footprint = self.footprint.part(0);
            inputs += gate.queues.len();
        }
        for &partition in &ends.partitions {
            let partition = &mut self.partitions[partition as usize];
            (partition.held_buffers, partition.closed_buffers, partition.full_channels) = (0, 0, 0);
            (partition.written_bytes, partition.is_blocked, partition.outbox) = (0, false, Outbox::default());
            for index in partition.channels.clone() {
                self.channels[index] = self.channels[index].emptied(buffer_bytes);
                (self.rooms[index], self.unflushed[index]) = (0, false);
            }
        }
        *ends = Ends::new(std::mem::take(&mut ends.partitions), std::mem::take(&mut ends.gates), inputs);
    }

    /// Gives up its channels, once all subtasks have stopped for good. It can still be reported on.
    pub fn close(&mut self) {
        (self.channels, self.queues, self.rooms, self.unflushed) = Default::default();
        self.ends.clear();
        self.footprint = self.footprint.part(0);
    }

    /// The subtasks that a subtask has channels to or from.
    pub fn neighbours(&self, subtask: usize) -> impl Iterator<Item = usize> {
        let ends = &self.ends[subtask];
        let outputs =
            ends.partitions.iter().flat_map(|&index| &self.channels[self.partitions[index as usize].channels.clone()]);
        let inputs = ends.gates.iter().flat_map(|&index| &self.queues[self.gates[index as usize].queues.clone()]);
        let consumers = outputs.map(|channel| self.gates[channel.gate as usize].consumer);
        let producers =
            inputs.map(|queue| self.partitions[self.channels[queue.channel as usize].partition as usize].producer);
        consumers.chain(producers).map(|subtask| subtask as usize)
    }
}

impl Ends {
    fn new(partitions: Vec<u32>, gates: Vec<u32>, inputs: usize) -> Self {
        Self {
            partitions,
            gates,
            ready: Default::default(),
            port_lead: 0,
            queued_rows: 0,
            blocked_partitions: 0,
            valve: WatermarkValve::new(inputs),
            open_channels: inputs as u32,
            awaited_barriers: None,
            emptied: None,
        }
    }
}

/// How many buffers, in one channel and in all, stop a producer from starting another record.
fn buffer_limits(partitioner: &Partitioner, channels: u32, is_legacy_source: bool) -> (u32, u32) {
    let pool = EXCLUSIVE_BUFFERS * channels + FLOATING_BUFFERS;
    // A legacy source stops only when it needs a buffer that is not there, which here it has already taken.
    let extra = u32::from(is_legacy_source);
    match partitioner {
        // Its channels share their buffers.
        Partitioner::Broadcast if is_legacy_source => (pool + extra, u32::MAX),
        Partitioner::Broadcast => (MAX_BUFFERS_PER_CHANNEL, u32::MAX),
        _ => (MAX_BUFFERS_PER_CHANNEL + extra, pool + extra),
    }
}

fn count_channels(job: &JobGraph) -> Result<usize> {
    let channels: u64 = job.edges.iter().map(|edge| job.channel_count(edge)).sum();
    if channels > MAX_CHANNELS {
        let message = format!("The job has {channels} channels between its subtasks, and the limit is {MAX_CHANNELS}");
        return Err(Error::limit(message)
            .with_hint("Lower the parallelism: a shuffle has a channel for each pair of subtasks."));
    }
    Ok(channels as usize)
}
