//! Checkpoint barriers on their way: queuing behind records, blocking channels, or overtaking.

use super::Network;
use super::parcel::{Item, Rows};
use crate::data::Nanos;

/// The checkpoint that is in progress.
#[derive(Default)]
pub(super) struct Barriers {
    /// 0 if there is none.
    pub checkpoint: u32,
    /// False for at-least-once, where a channel reads on past its barrier.
    blocks_channels: bool,
    overtakes: bool,
}

/// How far the current checkpoint, and the last, have come over an edge.
#[derive(Default)]
pub(super) struct Crossing {
    consumers_reached: usize,
    has_overtaken: bool,
    pub last_checkpoint: u32,
    pub last_overtook: bool,
}

/// Rows that a barrier overtook, which are therefore part of its checkpoint.
#[derive(Clone)]
pub struct InFlight {
    channel: u32,
    rows: Rows,
}

impl InFlight {
    pub fn bytes(&self) -> u64 {
        self.rows.parcel.bytes(self.rows.range.clone())
    }
}

impl Network {
    pub fn begin_checkpoint(&mut self, checkpoint: u32, blocks_channels: bool) {
        self.barriers = Barriers { checkpoint, blocks_channels, overtakes: false };
        (0..self.gates.len() as u32).for_each(|gate| self.unpack_deliveries(gate));
        self.ends.iter_mut().for_each(|ends| ends.awaited_barriers = Some(ends.open_channels));
        for link in &mut self.links {
            (link.crossing.consumers_reached, link.crossing.has_overtaken) = (0, false);
        }
    }

    /// From now on consumers learn of a barrier as soon as it is written.
    pub fn let_barriers_overtake(&mut self) {
        self.barriers.overtakes = true;
        for index in 0..self.channels.len() {
            if self.channels[index].barrier_written == self.barriers.checkpoint {
                self.announce_barrier(index);
            }
        }
    }

    /// Barriers of a failed checkpoint that are still queued will be ignored.
    pub fn end_checkpoint(&mut self) {
        self.barriers = Barriers::default();
        self.ends.iter_mut().for_each(|ends| ends.awaited_barriers = None);
        (0..self.queues.len()).for_each(|queue| self.unblock(queue));
    }

    /// Whether the subtask has all its barriers, and is to take its snapshot. A source awaits none.
    pub fn is_snapshot_due(&self, subtask: usize) -> bool {
        self.ends[subtask].awaited_barriers == Some(0)
    }

    /// Unblocks the subtask's inputs once it has its snapshot. Returns the rows that their barriers overtook.
    pub fn finish_alignment(&mut self, subtask: usize) -> Vec<InFlight> {
        let checkpoint = self.barriers.checkpoint;
        let mut in_flight = Vec::new();
        self.ends[subtask].awaited_barriers = None;
        for gate in self.ends[subtask].gates.clone() {
            let before = in_flight.len();
            for queue in self.gates[gate as usize].queues.clone() {
                if self.barriers.overtakes {
                    let (channel, overtaken) = (self.queues[queue].channel, self.queues[queue].overtake(checkpoint));
                    in_flight.extend(overtaken.into_iter().map(|rows| InFlight { channel, rows }));
                    self.free_read_buffers(channel as usize);
                }
                self.unblock(queue);
            }
            let link = &mut self.links[self.gates[gate as usize].edge as usize];
            link.crossing.consumers_reached += 1;
            link.crossing.has_overtaken |= in_flight.len() > before;
            if link.crossing.consumers_reached == link.gates.len() {
                (link.crossing.last_checkpoint, link.crossing.last_overtook) =
                    (checkpoint, link.crossing.has_overtaken);
            }
        }
        in_flight
    }

    /// Returns the bytes of the buffers that the barrier closes.
    pub fn send_barrier(&mut self, subtask: usize, output: usize) -> u64 {
        let (checkpoint, partition) = (self.barriers.checkpoint, self.ends[subtask].partitions[output]);
        let sent = self.send_event(partition, &Item::Barrier(checkpoint));
        for index in self.partitions[partition as usize].channels.clone() {
            self.channels[index].barrier_written = checkpoint;
            self.announce_barrier(index);
        }
        sent
    }

    /// Puts rows back into their channels, after a restart.
    pub fn refill(&mut self, in_flight: &[InFlight], now: Nanos) {
        for InFlight { channel, rows } in in_flight {
            self.write(*channel as usize, Item::Rows(rows.clone()));
            self.request_flush(self.channels[*channel as usize].partition as usize, now);
        }
    }

    fn announce_barrier(&mut self, index: usize) {
        let edge = self.gates[self.channels[index].gate as usize].edge;
        if self.barriers.overtakes && self.links[edge as usize].lets_barriers_overtake {
            self.learn_of_barrier(index);
        }
    }

    pub(super) fn reach_barrier(&mut self, index: usize, checkpoint: u32) {
        self.free_read_buffers(index);
        if checkpoint == self.barriers.checkpoint {
            self.learn_of_barrier(index);
            self.queues[self.channels[index].queue as usize].is_blocked = self.barriers.blocks_channels;
        }
    }

    /// A channel that ends will bring no barrier, which is as good as having brought one.
    pub(super) fn learn_of_barrier(&mut self, index: usize) {
        let channel = &mut self.channels[index];
        let consumer = self.gates[channel.gate as usize].consumer;
        if let Some(awaited) = &mut self.ends[consumer as usize].awaited_barriers
            && channel.barrier_seen != self.barriers.checkpoint
        {
            channel.barrier_seen = self.barriers.checkpoint;
            *awaited -= 1;
            self.stirred.push(consumer);
        }
    }

    fn unblock(&mut self, queue: usize) {
        if std::mem::take(&mut self.queues[queue].is_blocked) {
            self.offer_channel(self.queues[queue].channel as usize);
        }
    }
}
