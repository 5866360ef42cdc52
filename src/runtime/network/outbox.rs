//! Splitting batches among channels, as late as possible.
//!
//! In a wide shuffle a channel gets a record or two between flushes. So a record takes its room in a buffer at once,
//! but stays in its producer's outbox until a consumer could read it. A flush then sorts the outboxes of all its
//! producers together, and each consumer finds its rows in one piece.

use super::Network;
use super::parcel::{Item, Parcel, Rows};
use crate::data::{Batch, Progress, WireSizes};
use std::ops::Range;
use std::rc::Rc;

/// With this many entries for each channel, waiting for more gains little.
const AMPLE_ENTRIES: usize = 16;
/// Picking out one channel's entries takes a pass over all, so an outbox does that only so often.
const MAX_PICKS: usize = 8;
/// Consumers share a parcel until it has this many rows. One that falls behind then keeps few others' rows alive.
const PARCEL_ROWS: usize = 64;
/// Set in an entry that stands for a mark.
const MARK: u32 = 1 << 31;

#[derive(Default)]
pub struct Outbox {
    /// In stream order. A row has one, and a mark one for each channel.
    entries: Vec<Entry>,
    batches: Vec<Batch>,
    rows: u32,
    marks: Vec<Progress>,
    picks: usize,
}

#[derive(Clone, Copy, Default)]
struct Entry {
    /// In an outbox, which of the partition's channels. Once sorted, the queue.
    to: u32,
    /// Which row, counted through all batches, or which mark.
    index: u32,
}

impl Network {
    /// Writes each row to the channel of its target. Returns the bytes of the buffers that this closes.
    pub(super) fn scatter(&mut self, index: usize, mut batch: Batch, targets: &[u32]) -> u64 {
        let partition = &mut self.partitions[index];
        let channels = partition.channels.clone();
        let sizes = self.links[partition.edge as usize].format.sizes(&batch);
        partition.written_bytes += sizes.total(batch.len);
        let (mut closed, mut sent, mut start) = (Vec::new(), 0, 0);
        for mark in std::mem::take(&mut batch.marks) {
            sent += self.add_rows(index, targets, &sizes, start..mark.after_rows, &mut closed);
            sent += self.add_mark(index, mark.progress, &mut closed);
            start = mark.after_rows;
        }
        sent += self.add_rows(index, targets, &sizes, start..batch.len, &mut closed);

        let outbox = &mut self.partitions[index].outbox;
        outbox.rows += batch.len as u32;
        outbox.batches.extend((batch.len > 0).then_some(batch));
        outbox.picks += closed.len();
        if outbox.picks > MAX_PICKS || outbox.entries.len() >= AMPLE_ENTRIES * channels.len() {
            self.deliver(&[index as u32], false);
        } else {
            closed.iter().for_each(|&channel| self.deliver_one(index, channel));
        }
        closed.iter().for_each(|&channel| self.offer_closed_buffers(channel));
        sent
    }

    /// Adds to `closed` the channels in which the rows close a buffer, and returns the bytes of those buffers.
    fn add_rows(
        &mut self,
        partition: usize,
        targets: &[u32],
        sizes: &WireSizes,
        mut rows: Range<usize>,
        closed: &mut Vec<usize>,
    ) -> u64 {
        let partition = &mut self.partitions[partition];
        let (channels, outbox) = (partition.channels.clone(), &mut partition.outbox);
        let first = outbox.rows + rows.start as u32;
        outbox
            .entries
            .extend(targets[rows.clone()].iter().enumerate().map(|(row, &to)| Entry { to, index: first + row as u32 }));
        let bytes_of = |row: usize| match sizes {
            WireSizes::Same(bytes) => (*bytes).max(1),
            WireSizes::Each(sizes) => sizes[row],
        };
        let mut sent = 0;
        loop {
            let rooms = &mut self.rooms[channels.clone()];
            let Some(row) = rows.find(|&row| !take_room(&mut rooms[targets[row] as usize], bytes_of(row))) else {
                return sent;
            };
            let channel = channels.start + targets[row] as usize;
            sent += note_closed(channel, self.fill(channel, bytes_of(row).into(), &|rest| rest), closed);
        }
    }

    fn add_mark(&mut self, partition: usize, progress: Progress, closed: &mut Vec<usize>) -> u64 {
        let partition = &mut self.partitions[partition];
        let (channels, outbox) = (partition.channels.clone(), &mut partition.outbox);
        let (index, bytes) = (MARK | outbox.marks.len() as u32, Item::Progress(progress).bytes());
        outbox.entries.extend((0..channels.len() as u32).map(|to| Entry { to, index }));
        outbox.marks.push(progress);
        partition.written_bytes += bytes * channels.len() as u64;
        channels.map(|channel| note_closed(channel, self.fill(channel, bytes, &|_| 0), closed)).sum()
    }

    /// Moves what an outbox has for one channel to that channel's queue.
    fn deliver_one(&mut self, partition: usize, channel: usize) {
        let partition = &mut self.partitions[partition];
        let (position, to) = ((channel - partition.channels.start) as u32, self.channels[channel].queue);
        let mut picked = Vec::new();
        partition.outbox.entries.retain(|entry| {
            picked.extend((entry.to == position).then_some(Entry { to, ..*entry }));
            entry.to != position
        });
        let rows = joined(std::mem::take(&mut partition.outbox.batches));
        let parcel = Parcel::new(rows_of(&picked, &rows), &self.links[partition.edge as usize].format);
        for (_, item) in items(&picked, &parcel, &mut 0, &partition.outbox.marks) {
            self.queues[to as usize].push(item);
        }
        partition.outbox.batches.extend((rows.len > 0).then_some(rows));
        self.unflushed[channel] = true;
    }

    /// Empties the outboxes of some partitions of one edge into their queues.
    pub(super) fn deliver(&mut self, partitions: &[u32], is_flush: bool) {
        let Some(Sorted { entries, gates, rows, marks }) = self.sort(partitions) else { return };
        let format = self.links[self.partitions[partitions[0] as usize].edge as usize].format.clone();
        let mut gates = &gates[..];
        while let Some((_, Range { start, .. })) = gates.first() {
            let last = gates.iter().position(|(_, own)| own.end - start >= PARCEL_ROWS).unwrap_or(gates.len() - 1);
            let parcel = Parcel::new(rows_of(&entries[*start..gates[last].1.end], &rows), &format);
            let mut next_row = 0;
            for (gate, own) in &gates[..=last] {
                for (index, item) in items(&entries[own.clone()], &parcel, &mut next_row, &marks) {
                    let queue = &mut self.queues[index as usize];
                    queue.push(item);
                    if is_flush {
                        queue.flush();
                        self.offer(*gate, index);
                    } else {
                        self.unflushed[queue.channel as usize] = true;
                    }
                }
            }
            gates = &gates[last + 1..];
        }
    }

    /// A counting sort by gate, which keeps each channel's entries together and in order. `None` if there are none.
    fn sort(&mut self, partitions: &[u32]) -> Option<Sorted> {
        let all = partitions.iter().map(|&index| &self.partitions[index as usize]);
        let senders = all.filter(|partition| !partition.outbox.entries.is_empty());
        let first_gate = senders.clone().map(|partition| partition.first_gate).min()?;
        let end = senders.clone().map(|partition| partition.first_gate + partition.channels.len() as u32).max()?;
        let mut next = vec![0; (end - first_gate) as usize];
        for partition in senders {
            let counts = &mut next[(partition.first_gate - first_gate) as usize..];
            partition.outbox.entries.iter().for_each(|entry| counts[entry.to as usize] += 1);
        }
        let (mut gates, mut total) = (Vec::new(), 0);
        for (gate, count_then_start) in (first_gate..).zip(&mut next).filter(|(_, count)| **count > 0) {
            let start = total;
            total += std::mem::replace(count_then_start, start);
            gates.push((gate, start..total));
        }

        let (mut entries, mut batches, mut rows, mut marks) =
            (vec![Entry::default(); total], Vec::new(), 0, Vec::new());
        for &index in partitions {
            let partition = &mut self.partitions[index as usize];
            let (outbox, skipped) = (&mut partition.outbox, partition.first_gate.wrapping_sub(first_gate));
            for Entry { to, index } in outbox.entries.drain(..) {
                let place = &mut next[(skipped + to) as usize];
                let index = index + if index & MARK == 0 { rows } else { marks.len() as u32 };
                entries[*place] = Entry { to: partition.first_queue + to * partition.queue_stride, index };
                *place += 1;
            }
            batches.append(&mut outbox.batches);
            marks.append(&mut outbox.marks);
            rows += std::mem::take(&mut outbox.rows);
            outbox.picks = 0;
        }
        Some(Sorted { entries, gates, rows: joined(batches), marks })
    }
}

/// Several outboxes as one.
struct Sorted {
    entries: Vec<Entry>,
    /// Each gate that gets something, and its range of the entries.
    gates: Vec<(u32, Range<usize>)>,
    rows: Batch,
    marks: Vec<Progress>,
}

/// Fails if the bytes need another buffer, or fill this one.
#[inline]
fn take_room(room: &mut u32, bytes: u32) -> bool {
    let fits = bytes < *room;
    if fits {
        *room -= bytes;
    }
    fits
}

fn note_closed(channel: usize, sent: u64, closed: &mut Vec<usize>) -> u64 {
    closed.extend((sent > 0).then_some(channel));
    sent
}

fn joined(mut batches: Vec<Batch>) -> Batch {
    if batches.len() == 1 {
        return batches.remove(0);
    }
    Batch::concat(&batches.iter().map(|batch| (batch, 0..batch.len)).collect::<Vec<_>>())
}

fn rows_of(entries: &[Entry], rows: &Batch) -> Batch {
    let mut order: Vec<_> = entries.iter().map(|entry| entry.index).collect();
    order.retain(|index| index & MARK == 0);
    rows.take(&order)
}

/// Each queue's marks, and its rows between them, which stand in the parcel from `next_row` on.
#[inline]
fn items(
    entries: &[Entry],
    parcel: &Rc<Parcel>,
    next_row: &mut u32,
    marks: &[Progress],
) -> impl Iterator<Item = (u32, Item)> {
    entries.chunk_by(|a, b| a.to == b.to && (a.index | b.index) & MARK == 0).map(|run| {
        let Entry { to, index } = run[0];
        if index & MARK != 0 {
            return (to, Item::Progress(marks[(index & !MARK) as usize]));
        }
        let start = *next_row;
        *next_row += run.len() as u32;
        (to, Item::Rows(Rows { parcel: parcel.clone(), range: start..*next_row }))
    })
}
