//! Splitting batches among channels, as late as possible.
//!
//! In a wide shuffle a channel gets a record or two between flushes. So a record takes its room in a buffer at once,
//! but stays in its producer's outbox until a consumer could read it. A flush then sorts the outboxes of all its
//! producers together, and each consumer finds its rows in one piece.

use super::Network;
use super::channel::Channel;
use super::delivery::{Delivery, Entry, MARK, Manifest};
use super::parcel::{Item, Parcel};
use crate::data::{Batch, Progress, WireSizes};
use std::ops::Range;
use std::rc::Rc;

/// With this many entries for each channel, waiting for more gains little.
const AMPLE_ENTRIES: usize = 64;
/// An outbox counts towards no limit on memory, so it stays small.
const MAX_BYTES: u64 = 256 << 10;
const MAX_ENTRIES: usize = 8192;
/// Picking out one channel's entries takes a pass over all, so an outbox does that only so often.
const MAX_PICKS: usize = 8;
/// Consumers share a parcel until it has this many rows. One that falls behind then keeps few others' rows alive.
const PARCEL_ROWS: usize = 64;

#[derive(Default)]
pub struct Outbox {
    /// In stream order. A row has one, and a mark one for each channel.
    entries: Vec<Entry>,
    batches: Vec<Batch>,
    rows: u32,
    bytes: u64,
    marks: Vec<Progress>,
    picks: usize,
}

impl Network {
    /// Writes each row to the channel of its target. Returns the bytes of the buffers that this closes.
    pub(super) fn scatter(&mut self, index: usize, mut batch: Batch, targets: &[u32]) -> u64 {
        let partition = &mut self.partitions[index];
        let channels = partition.channels.clone();
        let sizes = self.links[partition.edge as usize].format.sizes(&batch);
        let bytes = sizes.total(batch.len);
        partition.written_bytes += bytes;
        let (mut closed, mut sent, mut start) = (Vec::new(), 0, 0);
        for mark in std::mem::take(&mut batch.marks) {
            sent += self.add_rows(index, targets, &sizes, start..mark.after_rows, &mut closed);
            sent += self.add_mark(index, mark.progress, &mut closed);
            start = mark.after_rows;
        }
        sent += self.add_rows(index, targets, &sizes, start..batch.len, &mut closed);

        let outbox = &mut self.partitions[index].outbox;
        outbox.rows += batch.len as u32;
        outbox.bytes += bytes;
        outbox.batches.extend((batch.len > 0).then_some(batch));
        outbox.picks += closed.len();
        let is_full =
            outbox.bytes > MAX_BYTES || outbox.entries.len() >= MAX_ENTRIES.min(AMPLE_ENTRIES * channels.len());
        if is_full || outbox.picks > MAX_PICKS {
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

    /// Takes out of an outbox what it has for one channel.
    fn deliver_one(&mut self, index: usize, channel: usize) {
        let partition = &mut self.partitions[index];
        let (position, Channel { gate, queue, .. }) =
            ((channel - partition.channels.start) as u32, &self.channels[channel]);
        let (outbox, mut entries) = (&mut partition.outbox, Vec::new());
        outbox.entries.retain(|entry| {
            entries.extend((entry.to == position).then_some(Entry { to: *queue, ..*entry }));
            entry.to != position
        });
        let (rows, marks) = (joined(std::mem::take(&mut outbox.batches)), outbox.marks.clone());
        let (edge, gates) = (partition.edge, [(*gate, 0..entries.len())]);
        self.pack(edge, &rows, Manifest { entries, marks }, &gates, false);
        self.partitions[index].outbox.batches.extend((rows.len > 0).then_some(rows));
    }

    /// Empties the outboxes of some partitions of one edge.
    pub(super) fn deliver(&mut self, partitions: &[u32], is_flush: bool) {
        if let Some(Sorted { manifest, gates, rows }) = self.sort(partitions) {
            self.pack(self.partitions[partitions[0] as usize].edge, &rows, manifest, &gates, is_flush);
        }
    }

    /// Hands each gate its range of the entries, with their rows.
    fn pack(&mut self, edge: u32, rows: &Batch, manifest: Manifest, mut gates: &[(u32, Range<usize>)], is_flush: bool) {
        let (manifest, mut order) = (Rc::new(manifest), Vec::new());
        while let Some((_, first)) = gates.first() {
            let last =
                gates.iter().position(|(_, own)| own.end - first.start >= PARCEL_ROWS).unwrap_or(gates.len() - 1);
            let (sharers, rest) = gates.split_at(last + 1);
            let mut first_rows = [0; PARCEL_ROWS];
            order.clear();
            for ((gate, own), first_row) in sharers.iter().zip(&mut first_rows) {
                *first_row = order.len() as u32;
                let indexes = manifest.entries[own.clone()].iter().map(|entry| entry.index);
                match manifest.marks.is_empty() {
                    true => order.extend(indexes),
                    false => order.extend(indexes.filter(|index| index & MARK == 0)),
                }
                let consumer = self.gates[*gate as usize].consumer;
                self.ends[consumer as usize].queued_rows += order.len() as u64 - u64::from(*first_row);
            }
            let parcel = Parcel::new(rows.take(&order), &self.links[edge as usize]);
            for ((gate, own), &next_row) in sharers.iter().zip(&first_rows) {
                let delivery =
                    Delivery { manifest: manifest.clone(), entries: own.clone(), parcel: parcel.clone(), next_row };
                self.hand_over(*gate, delivery, is_flush);
            }
            gates = rest;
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
            (outbox.bytes, outbox.picks) = (0, 0);
        }
        Some(Sorted { manifest: Manifest { entries, marks }, gates, rows: joined(batches) })
    }
}

/// Several outboxes as one.
struct Sorted {
    manifest: Manifest,
    /// Each gate that gets something, and its range of the entries.
    gates: Vec<(u32, Range<usize>)>,
    rows: Batch,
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
