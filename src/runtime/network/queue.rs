//! What one channel holds for its consumer, and how far that is readable and read. Positions are the channel's.

use super::Link;
use super::parcel::{Item, Parcel, Rows};
use crate::runtime::footprint::Footprint;
use std::collections::VecDeque;

/// What an item and its position take in wasm. It is the same natively, so that runs repeat.
const ITEM_BYTES: u64 = 24;
/// A range of fewer rows than this is a scrap, and about this many are joined.
const SCRAPS: usize = 16;

#[derive(Default)]
pub struct Queue {
    pub channel: u32,
    /// Whether it stands in its gate's line.
    pub is_offered: bool,
    /// Whether it waits, behind a barrier, for the other channels' barriers.
    pub is_blocked: bool,
    /// Saves most turns a look at the channel.
    pub has_closed_buffers: bool,
    /// Items, each with the position of its end. A consumer that keeps up seldom finds more than the first.
    first: Option<(Item, u64)>,
    rest: VecDeque<(Item, u64)>,
    readable: u64,
    read: u64,
}

impl Queue {
    pub fn of(channel: u32) -> Self {
        Self { channel, ..Self::default() }
    }

    #[inline]
    fn end(&self) -> u64 {
        self.rest.back().or(self.first.as_ref()).map_or(self.read, |(_, end)| *end)
    }

    #[inline]
    pub fn push(&mut self, item: Item, footprint: &mut Footprint) {
        let end = self.end() + item.bytes();
        if self.first.is_none() {
            self.first = Some((item, end));
        } else {
            let capacity = self.rest.capacity();
            self.rest.push_back((item, end));
            footprint.grow(ITEM_BYTES * (self.rest.capacity() - capacity) as u64);
        }
    }

    /// Joins the small ranges at its end, if another item would make it grow. A backlog of a row or two from each
    /// flush would otherwise take several times the memory of its rows, and keep other channels' rows alive.
    #[inline]
    pub fn compact_if_full(&mut self, link: &Link) {
        if self.rest.len() >= SCRAPS && self.rest.len() == self.rest.capacity() {
            self.compact(link);
        }
    }

    fn compact(&mut self, link: &Link) {
        let scrap = |(item, _): &(Item, u64)| item.rows().filter(|rows| rows.range.len() < SCRAPS).cloned();
        let mut scraps: Vec<_> = self.rest.iter().rev().map_while(scrap).collect();
        if scraps.len() >= SCRAPS / 2 {
            scraps.reverse();
            let (end, parcel) = (self.end(), Parcel::new(Rows::concat(&scraps), link));
            self.rest.truncate(self.rest.len() - scraps.len());
            self.rest.push_back((Item::Rows(Rows { range: 0..parcel.batch.len as u32, parcel }), end));
        }
    }

    #[inline]
    pub fn flush(&mut self) {
        self.readable = self.end();
    }

    /// Counts as read the bytes that went past it, in deliveries, while it was empty.
    pub fn catch_up(&mut self, written: u64) {
        let bypassed = written - self.end();
        if bypassed > 0 {
            self.first.iter_mut().chain(&mut self.rest).for_each(|(_, end)| *end += bypassed);
            (self.read, self.readable) = (self.read + bypassed, self.readable + bypassed);
        }
    }

    pub fn make_readable(&mut self, position: u64) {
        self.readable = self.readable.max(position);
    }

    pub fn readable_bytes(&self) -> u64 {
        self.readable
    }

    pub fn read_bytes(&self) -> u64 {
        self.read
    }

    #[inline]
    pub fn has_input(&self) -> bool {
        !self.is_blocked && (self.read < self.readable || self.next_is_event())
    }

    #[inline]
    pub fn next_is_event(&self) -> bool {
        matches!(self.first, Some((Item::Barrier(_) | Item::End, end)) if end <= self.read)
    }

    /// The next item that is whole before `limit`, with at most `max_rows` rows. If there is none, the bytes up to
    /// `limit` count as read: the consumer keeps the start of a record aside until the rest comes.
    #[inline]
    pub fn read(&mut self, limit: u64, max_rows: u32) -> Option<Item> {
        let (item, end) = self.first.as_mut()?;
        if let Item::Rows(Rows { parcel, range }) = item {
            let whole = if *end <= limit { range.end } else { parcel.first_cut_row(range, *end - limit) };
            let cut = whole.min(range.start.saturating_add(max_rows));
            if cut > range.start && cut < range.end {
                self.read = *end - parcel.bytes(cut..range.end);
                let taken = std::mem::replace(&mut range.start, cut)..cut;
                return Some(Item::Rows(Rows { parcel: parcel.clone(), range: taken }));
            }
        }
        self.read = limit.min(*end);
        if *end <= limit { self.pop() } else { None }
    }

    #[inline]
    fn pop(&mut self) -> Option<Item> {
        std::mem::replace(&mut self.first, self.rest.pop_front()).map(|(item, _)| item)
    }

    /// How many items are ahead of a barrier, and its position, if it is still queued.
    fn find_barrier(&self, checkpoint: u32) -> Option<(usize, u64)> {
        let is_it = |(item, _): &(Item, u64)| matches!(item, Item::Barrier(id) if *id == checkpoint);
        match self.rest.iter().rposition(is_it) {
            Some(index) => Some((index + 1, self.rest[index].1)),
            None => self.first.as_ref().filter(|first| is_it(first)).map(|(_, position)| (0, *position)),
        }
    }

    /// The share of the bytes up to `written` that lie ahead of a barrier, if it is still queued.
    pub fn share_ahead_of_barrier(&self, checkpoint: u32, written: u64) -> Option<f64> {
        let (_, position) = self.find_barrier(checkpoint)?;
        Some((position - self.read) as f64 / (written - self.read).max(1) as f64)
    }

    /// Takes a barrier out of the queue, and returns the rows that it has overtaken.
    pub fn overtake(&mut self, checkpoint: u32) -> Vec<Rows> {
        let Some((ahead, _)) = self.find_barrier(checkpoint) else { return Vec::new() };
        match ahead.checked_sub(1) {
            Some(index) => drop(self.rest.remove(index)),
            None => drop(self.pop()),
        }
        self.first.iter().chain(&self.rest).take(ahead).filter_map(|(item, _)| item.rows().cloned()).collect()
    }
}
