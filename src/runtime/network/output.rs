//! The producer's side: how much a step may write, and writing it.

use super::channel::Channel;
use super::parcel::{Item, Parcel, Rows};
use super::{Network, Partition};
use crate::data::{Batch, Nanos};
use std::ops::Range;
use std::rc::Rc;

/// With this many channels some buffer is always about to fill, and ending a step for each would gain nothing.
const MANY_CHANNELS: usize = 32;

impl Network {
    /// How many of `wanted` input rows a step may take before it fills a buffer, going by the `rows_so_far`.
    /// `brief` is how many take so little time that a full buffer may as well wait for them.
    pub fn rows_that_fit(&self, subtask: usize, wanted: usize, brief: usize, rows_so_far: u64) -> usize {
        let rows_in = |room: u64, written: u64| (room as f64 * rows_so_far as f64 / written as f64) as usize;
        self.ends[subtask].partitions.iter().fold(wanted, |wanted, &index| {
            let partition = &self.partitions[index as usize];
            let channels = &self.channels[partition.channels.clone()];
            if wanted == 1 || partition.written_bytes == 0 {
                return wanted;
            }
            let spare_bytes = u64::from(partition.spare_buffers()) * u64::from(channels[0].buffer_bytes);
            let cannot_block = rows_in(spare_bytes, partition.written_bytes);
            let harmless = if channels.len() >= MANY_CHANNELS { cannot_block } else { cannot_block.min(brief) };
            if harmless >= wanted {
                return wanted;
            }
            let until_full = |(channel, &room): (&Channel, &u32)| {
                let written = channel.written_bytes(room);
                let room =
                    if room == 0 && partition.has_room_for_another(channel) { channel.buffer_bytes } else { room };
                (written > 0).then(|| rows_in(room.into(), written).saturating_add(1))
            };
            let first_full = channels.iter().zip(&self.rooms[partition.channels.clone()]).filter_map(until_full).min();
            first_full.unwrap_or(wanted).max(harmless).min(wanted)
        })
    }

    /// Writes a batch to one of the subtask's outputs. Returns the bytes of the buffers that this closes.
    pub fn send(&mut self, subtask: usize, output: usize, mut batch: Batch, now: Nanos) -> u64 {
        let index = self.ends[subtask].partitions[output] as usize;
        let partition = &mut self.partitions[index];
        let link = &mut self.links[partition.edge as usize];
        let targets = partition.router.route(&batch);
        if let (Some(keys), Some(targets)) = (&mut link.keys, &targets) {
            keys.add(&batch, targets);
        }
        batch.columns.truncate(link.read_columns);
        let sent = match targets {
            Some(targets) => self.scatter(index, batch, &targets),
            None => self.send_whole(index, batch),
        };
        self.request_flush(index, now);
        sent
    }

    /// Gives the rows to the first channel, or in a broadcast to all. Every channel gets every mark.
    fn send_whole(&mut self, partition: usize, mut batch: Batch) -> u64 {
        let partition = &self.partitions[partition];
        let (channels, is_broadcast) = (partition.channels.clone(), partition.router.is_broadcast());
        let (len, marks) = (batch.len as u32, std::mem::take(&mut batch.marks));
        let parcel = Parcel::new(batch, &self.links[partition.edge as usize]);
        let mut sent = 0;
        for channel in channels.clone() {
            let mut rows = if is_broadcast || channel == channels.start { 0..len } else { 0..0 };
            for mark in &marks {
                let split = rows.end.min(mark.after_rows as u32);
                sent += self.write_rows(channel, &parcel, rows.start..split);
                sent += self.write(channel, Item::Progress(mark.progress));
                rows.start = split;
            }
            sent += self.write_rows(channel, &parcel, rows);
        }
        sent
    }

    /// Ends all channels of one of the subtask's outputs. Returns the bytes of the buffers that this closes.
    pub fn send_end(&mut self, subtask: usize, output: usize) -> u64 {
        self.send_event(self.ends[subtask].partitions[output], &Item::End)
    }

    /// An event closes the buffer of each channel, and stands behind it.
    pub(super) fn send_event(&mut self, partition: u32, event: &Item) -> u64 {
        self.deliver(&[partition], false);
        let mut sent = 0;
        for index in self.partitions[partition as usize].channels.clone() {
            let Channel { gate, queue, .. } = self.channels[index];
            self.unpack_deliveries(gate);
            sent += self.close_buffer(index);
            self.queues[queue as usize].push(event.clone(), &mut self.gates[gate as usize].footprint);
            self.offer_closed_buffers(index);
        }
        sent
    }

    fn write_rows(&mut self, channel: usize, parcel: &Rc<Parcel>, range: Range<u32>) -> u64 {
        if range.is_empty() { 0 } else { self.write(channel, Item::Rows(Rows { parcel: parcel.clone(), range })) }
    }

    /// For a channel that has nothing in its producer's outbox.
    pub(super) fn write(&mut self, index: usize, item: Item) -> u64 {
        let Channel { partition, gate, queue, .. } = self.channels[index];
        self.partitions[partition as usize].written_bytes += item.bytes();
        let sent = self.fill(index, item.bytes(), &|unwritten| item.rest_of_record(unwritten));
        let gate = &mut self.gates[gate as usize];
        self.ends[gate.consumer as usize].queued_rows += item.rows().map_or(0, |rows| rows.range.len() as u64);
        self.queues[queue as usize].push(item, &mut gate.footprint);
        self.unflushed[index] = true;
        if sent > 0 {
            self.offer_closed_buffers(index);
        }
        sent
    }

    /// For a channel that has all its unread items in its queue.
    pub(super) fn offer_closed_buffers(&mut self, index: usize) {
        let channel = &self.channels[index];
        let queue = &mut self.queues[channel.queue as usize];
        queue.catch_up(channel.written_bytes(self.rooms[index]));
        queue.make_readable(channel.sent_bytes());
        self.offer_channel(index);
    }
}

impl Partition {
    fn has_room_for_another(&self, channel: &Channel) -> bool {
        channel.held_buffers() + 1 < self.channel_limit && self.held_buffers + 1 < self.pool_limit
    }

    /// How many more buffers can fill, in whichever channels, without stopping the producer.
    fn spare_buffers(&self) -> u32 {
        let beyond_open_ones = (self.channel_limit - 1).min(self.pool_limit - self.channels.len() as u32);
        beyond_open_ones.saturating_sub(self.closed_buffers + 2)
    }
}
