//! Taking buffers from a producer's pool and giving them back, and the credit that a remote consumer grants.

use super::channel::Channel;
use super::{EXCLUSIVE_BUFFERS, FLOATING_BUFFERS, Network};

impl Network {
    /// Whether the subtask may start another record.
    pub fn has_room(&self, subtask: usize) -> bool {
        self.ends[subtask].blocked_partitions == 0
    }

    /// Finds room in a channel's buffers for more bytes. Returns the bytes of the buffers that this closes.
    pub(super) fn fill(&mut self, index: usize, bytes: u64, rest_of_record: &dyn Fn(u64) -> u64) -> u64 {
        let (room, segment_bytes) = (self.rooms[index], self.settings.segment_bytes);
        if bytes < room.into() {
            self.rooms[index] -= bytes as u32;
            return 0;
        }
        self.take_buffers(index, &|channel| channel.fill(room, bytes, segment_bytes, rest_of_record))
    }

    /// Returns the bytes of the buffer, if one was open.
    pub(super) fn close_buffer(&mut self, index: usize) -> u64 {
        let room = self.rooms[index];
        self.take_buffers(index, &|channel| {
            channel.close(room);
            0
        })
    }

    /// `write` returns the room that it leaves.
    fn take_buffers(&mut self, index: usize, write: &dyn Fn(&mut Channel) -> u32) -> u64 {
        let sent_before = self.channels[index].sent_bytes();
        self.rooms[index] = self.change_buffers(index, write);
        self.move_to_receiver(index);
        self.channels[index].sent_bytes() - sent_before
    }

    /// Keeps the producer's tallies in step with a change to one channel's buffers.
    fn change_buffers<T>(&mut self, index: usize, change: impl FnOnce(&mut Channel) -> T) -> T {
        let channel = &mut self.channels[index];
        let partition = &mut self.partitions[channel.partition as usize];
        let (was_blocked, held, closed) = (partition.is_blocked, channel.held_buffers(), channel.closed_at_producer());
        let result = change(channel);
        partition.held_buffers = partition.held_buffers + channel.held_buffers() - held;
        partition.closed_buffers = partition.closed_buffers + channel.closed_at_producer() - closed;
        partition.full_channels += u32::from(channel.held_buffers() >= partition.channel_limit);
        partition.full_channels -= u32::from(held >= partition.channel_limit);
        self.queues[channel.queue as usize].has_closed_buffers = channel.has_closed_buffers();
        let heeds_channels = was_blocked || !partition.ignores_full_channels;
        partition.is_blocked =
            partition.held_buffers >= partition.pool_limit || (heeds_channels && partition.full_channels > 0);
        if !was_blocked && partition.is_blocked {
            self.ends[partition.producer as usize].blocked_partitions += 1;
        } else if was_blocked && !partition.is_blocked {
            self.ends[partition.producer as usize].blocked_partitions -= 1;
            self.stirred.push(partition.producer);
        }
        result
    }

    /// Returns the buffers that the consumer has read to their end.
    pub(super) fn free_read_buffers(&mut self, index: usize) {
        let Channel { gate, queue, .. } = self.channels[index];
        let (gate, read) = (gate as usize, self.queues[queue as usize].read_bytes());
        loop {
            let was_floating = self.channels[index].at_receiver > EXCLUSIVE_BUFFERS;
            if !self.change_buffers(index, |channel| channel.free_oldest_buffer(read)) {
                return;
            }
            if was_floating {
                self.gates[gate].floating_in_use -= 1;
                self.grant_floating_buffer(gate);
            }
            self.move_to_receiver(index);
        }
    }

    /// Sends a remote channel's closed buffers, as far as the consumer has credit for them.
    fn move_to_receiver(&mut self, index: usize) {
        while self.channels[index].is_remote && self.channels[index].closed_at_producer() > 0 {
            let gate = &mut self.gates[self.channels[index].gate as usize];
            if self.channels[index].at_receiver >= EXCLUSIVE_BUFFERS {
                if gate.floating_in_use == FLOATING_BUFFERS {
                    return;
                }
                gate.floating_in_use += 1;
            }
            self.change_buffers(index, |channel| channel.at_receiver += 1);
        }
    }

    /// The channels that wait for a floating buffer take turns.
    fn grant_floating_buffer(&mut self, gate: usize) {
        let gate = &mut self.gates[gate];
        let queues = &self.queues[gate.queues.clone()];
        let waits = |&position: &usize| {
            let channel = || &self.channels[queues[position].channel as usize];
            queues[position].has_closed_buffers && channel().is_remote && channel().closed_at_producer() > 0
        };
        if let Some(position) = (gate.next_for_credit..queues.len()).chain(0..gate.next_for_credit).find(waits) {
            gate.next_for_credit = position + 1;
            self.move_to_receiver(queues[position].channel as usize);
        }
    }
}
