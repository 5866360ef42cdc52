//! The buffers between subtasks. Backpressure is what follows from there being only so many.
//!
//! Buffers are only counted (`channel`, `pool`). The rows take their own way: from the producer (`output`) through its
//! `outbox` and a `delivery` or a `queue` to the consumer (`input`).

mod barriers;
mod channel;
mod debloat;
mod delivery;
mod flush;
mod input;
mod key_sample;
mod outbox;
mod output;
mod parcel;
mod pool;
mod queue;
mod report;
mod router;
mod wiring;

pub use barriers::InFlight;
pub use debloat::DebloatSettings;

use super::WatermarkValve;
use super::footprint::Footprint;
use crate::data::{Nanos, WireFormat};
use barriers::Barriers;
use channel::Channel;
use debloat::Debloater;
use delivery::Delivery;
use flush::FlushTimer;
use key_sample::KeySample;
use outbox::Outbox;
use parcel::Rows;
use queue::Queue;
use router::Router;
use std::collections::VecDeque;
use std::ops::Range;

// Flink 2.3 has these as constants.
const MAX_BUFFERS_PER_CHANNEL: u32 = 10;
const EXCLUSIVE_BUFFERS: u32 = 2;
const FLOATING_BUFFERS: u32 = 8;

#[derive(Clone, Copy)]
pub struct NetworkSettings {
    pub segment_bytes: u32,
    /// 0 flushes each record; unset, only full buffers are read.
    pub flush_interval: Option<Nanos>,
    pub debloat: Option<DebloatSettings>,
    /// Unset, one TaskManager runs the whole job.
    pub slots_per_task_manager: Option<u32>,
}

pub struct Network {
    settings: NetworkSettings,
    links: Vec<Link>,
    partitions: Vec<Partition>,
    gates: Vec<Gate>,
    /// A producer's channels lie side by side.
    channels: Vec<Channel>,
    /// By channel: the bytes left in the buffer that is being filled.
    rooms: Vec<u32>,
    /// By channel: whether its queue has got items since its last flush.
    unflushed: Vec<bool>,
    /// One for each channel. A consumer's lie side by side.
    queues: Vec<Queue>,
    flush_timers: Vec<FlushTimer>,
    /// By subtask.
    ends: Vec<Ends>,
    barriers: Barriers,
    /// That of its channels.
    footprint: Footprint,
    /// Empty between reads, and kept for its memory.
    spare_parts: Vec<Rows>,
    /// Subtasks that may have something new to do. The caller takes them out.
    pub stirred: Vec<u32>,
    /// Flushes that the caller is to schedule, as times and timers.
    pub due_flushes: Vec<(Nanos, u32)>,
}

/// An edge of the job graph.
struct Link {
    partitions: Range<usize>,
    gates: Range<usize>,
    format: WireFormat,
    /// Any further columns are dropped.
    read_columns: usize,
    /// Unaligned barriers overtake only where records could as well have taken another channel.
    lets_barriers_overtake: bool,
    crossing: barriers::Crossing,
    keys: Option<KeySample>,
    /// Its parcels take their parts of this.
    footprint: Footprint,
}

/// One producer subtask's side of an edge, with its pool of buffers.
struct Partition {
    edge: u32,
    producer: u32,
    channels: Range<usize>,
    /// Where its first channel leads. The next leads to the next gate, whose queue is `queue_stride` further on.
    first_gate: u32,
    first_queue: u32,
    queue_stride: u32,
    router: Router,
    outbox: Outbox,
    channel_limit: u32,
    pool_limit: u32,
    held_buffers: u32,
    closed_buffers: u32,
    full_channels: u32,
    /// A legacy source goes on past a full channel until its pool is empty, and then waits as any producer does.
    ignores_full_channels: bool,
    is_blocked: bool,
    written_bytes: u64,
    flush_timer: u32,
    awaits_flush: bool,
}

/// One consumer subtask's side of an edge.
#[derive(Default)]
struct Gate {
    edge: u32,
    consumer: u32,
    port: usize,
    queues: Range<usize>,
    /// The place of its first channel among all of its consumer's.
    first_input: usize,
    /// Queues with something to read, which take turns a buffer at a time.
    ready: VecDeque<u32>,
    /// They are read once no queue is ready.
    deliveries: VecDeque<Delivery>,
    /// Whether it stands in its consumer's line.
    is_offered: bool,
    records_read: u64,
    watermarks_read: u64,
    /// In this attempt.
    bytes_read: u64,
    floating_in_use: u32,
    /// Where the search for the next channel that gets a floating buffer starts.
    next_for_credit: usize,
    debloater: Debloater,
    /// That of its queues.
    footprint: Footprint,
}

/// All of one subtask's inputs and outputs.
struct Ends {
    partitions: Vec<u32>,
    gates: Vec<u32>,
    /// For each port, the gates with something to read.
    ready: [VecDeque<u32>; 2],
    /// How many more rows port 0 has had than port 1, while both had some.
    port_lead: i64,
    /// In its queues and deliveries, whether readable or not.
    queued_rows: u64,
    blocked_partitions: u32,
    valve: WatermarkValve,
    open_channels: u32,
    /// Barriers of the current checkpoint that have yet to come. Unset once it has taken its snapshot.
    awaited_barriers: Option<u32>,
    /// The channel with a buffer that the current step reads to its end.
    emptied: Option<u32>,
}

impl NetworkSettings {
    pub fn task_manager(&self, slot: u32) -> u32 {
        self.slots_per_task_manager.map_or(0, |slots| slot / slots)
    }

    fn starting_buffer_bytes(&self) -> u32 {
        self.debloat.map_or(self.segment_bytes, |debloat| debloat.starting_bytes.min(self.segment_bytes))
    }
}
