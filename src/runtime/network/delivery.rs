//! What a gate gets from several channels at once.
//!
//! A consumer that keeps up reads a flushed delivery as it is, and no channel's queue is touched. As soon as the order
//! among channels matters (a buffer closes, the consumer falls behind, a checkpoint begins), it is unpacked into them.

use super::flush::TIMERS_PER_EDGE;
use super::parcel::{Item, Parcel, Rows};
use super::{Gate, Network};
use crate::data::Progress;
use std::ops::Range;
use std::rc::Rc;

/// Set in an entry that stands for a mark.
pub const MARK: u32 = 1 << 31;

/// A row or a mark, and where it goes.
#[derive(Clone, Copy, Default)]
pub struct Entry {
    /// In an outbox, which of the partition's channels. In a manifest, the queue.
    pub to: u32,
    /// Which of the outbox's rows or marks.
    pub index: u32,
}

/// Lists what the deliveries that left together hold. A channel's entries stand together, in stream order.
pub struct Manifest {
    pub entries: Vec<Entry>,
    pub marks: Vec<Progress>,
}

pub struct Delivery {
    pub manifest: Rc<Manifest>,
    /// Those that are still to be read.
    pub entries: Range<usize>,
    /// Holds their rows, in their order, from `next_row` on.
    pub parcel: Rc<Parcel>,
    pub next_row: u32,
}

impl Delivery {
    /// Takes the next mark, or the next rows as far as they are `together`. The queue is that of the first.
    #[inline]
    fn take(&mut self, max_rows: usize, together: impl Fn(&Entry, &Entry) -> bool) -> Option<(u32, Item)> {
        let entries = &self.manifest.entries[self.entries.clone()];
        let first = *entries.first()?;
        if first.index & MARK != 0 {
            self.entries.start += 1;
            return Some((first.to, Item::Progress(self.manifest.marks[(first.index & !MARK) as usize])));
        }
        let rows = entries.iter().take(max_rows).take_while(|entry| together(&first, entry)).count();
        Some((first.to, self.take_rows(rows)))
    }

    #[inline]
    fn take_rows(&mut self, count: usize) -> Item {
        let start = self.next_row;
        self.entries.start += count;
        self.next_row += count as u32;
        Item::Rows(Rows { parcel: self.parcel.clone(), range: start..self.next_row })
    }

    /// The next mark with its queue, or up to `max_rows` rows of any channels.
    #[inline]
    pub fn read(&mut self, max_rows: usize) -> Option<(u32, Item)> {
        if self.manifest.marks.is_empty() && !self.entries.is_empty() {
            return Some((0, self.take_rows(self.entries.len().min(max_rows))));
        }
        self.take(max_rows, |_, next| next.index & MARK == 0)
    }
}

impl Network {
    pub(super) fn hand_over(&mut self, gate_index: u32, delivery: Delivery, is_flushed: bool) {
        let gate = &self.gates[gate_index as usize];
        // It has fallen behind if a timer comes round again before it has read that timer's last delivery.
        let keeps_up = gate.ready.is_empty() && gate.deliveries.len() < gate.queues.len().min(TIMERS_PER_EDGE as usize);
        if is_flushed && keeps_up && self.barriers.checkpoint == 0 {
            self.wake(gate_index);
            self.gates[gate_index as usize].deliveries.push_back(delivery);
        } else {
            self.unpack_deliveries(gate_index);
            self.unpack(gate_index, delivery, is_flushed);
        }
    }

    /// A gate's deliveries are newer than all that its queues hold, so this comes before adding to those.
    pub(super) fn unpack_deliveries(&mut self, gate: u32) {
        while let Some(delivery) = self.gates[gate as usize].deliveries.pop_front() {
            self.unpack(gate, delivery, true);
        }
    }

    fn unpack(&mut self, gate: u32, mut delivery: Delivery, is_flushed: bool) {
        let in_one_queue = |first: &Entry, next: &Entry| next.to == first.to && next.index & MARK == 0;
        while let Some((index, item)) = delivery.take(usize::MAX, in_one_queue) {
            let (queue, Gate { edge, footprint, .. }) =
                (&mut self.queues[index as usize], &mut self.gates[gate as usize]);
            queue.compact_if_full(&self.links[*edge as usize]);
            queue.push(item, footprint);
            if is_flushed {
                queue.flush();
                self.offer(gate, index);
            } else {
                self.unflushed[queue.channel as usize] = true;
            }
        }
    }
}
