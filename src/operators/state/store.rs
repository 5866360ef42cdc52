//! One subtask's entries, found by key.
//!
//! Entries lie in small pages, which a checkpoint shares until they are next written. The hash index and the timer
//! queues follow from the pages, so they are not saved.

use super::entry::Entry;
use super::heap::Heap;
use super::timers::{Clock, Queued};
use crate::data::compare;
use hashbrown::HashTable;
use std::hash::Hasher;
use std::ops::{Deref, DerefMut};
use std::rc::Rc;

const PAGE_ENTRIES: usize = 16;
/// A timer that is cleared stays in its queue, until about this many have gathered there.
const STALE_TIMERS: usize = 1024;

/// Where an entry is, until it is removed.
pub type Slot = u32;

#[derive(Clone, Default)]
pub struct Pages(Vec<Rc<[Entry; PAGE_ENTRIES]>>);

#[derive(Default)]
pub struct Store {
    pages: Pages,
    /// Each entry's hash and slot.
    index: HashTable<(u32, Slot)>,
    free: Vec<Slot>,
    bytes: usize,
    /// By clock, as is the next.
    queues: [Heap<Queued>; 3],
    timers_set: [u32; 3],
    overdue: [u32; 3],
    last_ticket: u32,
}

/// An entry that is being written, whose size is counted again afterwards.
pub struct Edit<'a> {
    entry: &'a mut Entry,
    store_bytes: &'a mut usize,
}

impl Pages {
    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.0.iter().flat_map(|page| &**page).filter(|entry| entry.timer.is_live)
    }

    #[inline]
    fn get(&self, slot: Slot) -> &Entry {
        &self.0[slot as usize / PAGE_ENTRIES][slot as usize % PAGE_ENTRIES]
    }

    #[inline]
    fn get_mut(&mut self, slot: Slot) -> &mut Entry {
        &mut Rc::make_mut(&mut self.0[slot as usize / PAGE_ENTRIES])[slot as usize % PAGE_ENTRIES]
    }
}

#[inline]
pub(super) fn hash(key: &[u8]) -> u32 {
    let mut hasher = rustc_hash::FxHasher::default();
    hasher.write(key);
    hasher.finish() as u32
}

/// The table reads the top bits of a `usize`, whichever width that has.
#[inline]
fn widened(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

impl Store {
    pub fn count(&self) -> usize {
        self.index.len()
    }

    /// Its size, were it serialized.
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    pub(super) fn pages(&self) -> &Pages {
        &self.pages
    }

    pub fn find(&self, key: &[u8]) -> Option<Slot> {
        self.find_hashed(key, hash(key))
    }

    #[inline]
    fn find_hashed(&self, key: &[u8], hash: u32) -> Option<Slot> {
        let is_it = |&(other, slot): &(u32, Slot)| other == hash && compare(self.get(slot).key(), key).is_eq();
        self.index.find(widened(hash), is_it).map(|&(_, slot)| slot)
    }

    /// Reads a little of the entries that probably have these hashes, one level of pointers at a time, so that the
    /// processor waits for them all at once. Leaves their slots.
    pub(super) fn touch(&self, found: &mut Vec<u32>) {
        found.retain_mut(|hash| {
            self.index.find(widened(*hash), |other| other.0 == *hash).map(|other| *hash = other.1).is_some()
        });
        let mut sum = 0;
        for &slot in &*found {
            sum ^= Rc::strong_count(&self.pages.0[slot as usize / PAGE_ENTRIES]) ^ self.get(slot).size();
        }
        for &slot in &*found {
            let bytes = &self.get(slot).bytes;
            let at = |offset: usize| bytes.get(offset.min(bytes.len().wrapping_sub(1))).copied().unwrap_or(0);
            sum ^= usize::from(at(0) ^ at(64) ^ at(128) ^ at(usize::MAX));
        }
        for &slot in &*found {
            let last_block = self.get(slot).spill.as_ref().map(|spill| spill.get(spill.last()));
            sum ^= last_block.and_then(<[u8]>::last).copied().map_or(0, usize::from);
        }
        std::hint::black_box(sum);
    }

    /// Finds the key's entry, or makes one with a value of zeros, and says whether it is new.
    pub fn open(&mut self, key: &[u8], value_bytes: usize) -> (Slot, bool) {
        let hash = hash(key);
        match self.find_hashed(key, hash) {
            Some(slot) => (slot, false),
            None => (self.put_hashed(Entry::new(key, value_bytes), hash), true),
        }
    }

    /// Adds an entry of another store, with its timer.
    pub(super) fn put(&mut self, mut entry: Entry) {
        let (timer, hash) = (std::mem::take(&mut entry.timer), hash(entry.key()));
        let slot = self.put_hashed(entry, hash);
        if timer.ticket != 0 {
            self.set_timer(slot, timer.clock, timer.due);
        }
    }

    #[inline(never)]
    fn put_hashed(&mut self, mut entry: Entry, hash: u32) -> Slot {
        let slot = self.free.pop().unwrap_or(self.count() as Slot);
        if slot as usize == self.pages.0.len() * PAGE_ENTRIES {
            self.pages.0.push(Rc::default());
        }
        self.index.insert_unique(widened(hash), (hash, slot), |&(hash, _)| widened(hash));
        self.bytes += entry.size();
        entry.timer.is_live = true;
        *self.pages.get_mut(slot) = entry;
        slot
    }

    #[inline]
    pub fn get(&self, slot: Slot) -> &Entry {
        self.pages.get(slot)
    }

    #[inline]
    pub fn edit(&mut self, slot: Slot) -> Edit<'_> {
        let entry = self.pages.get_mut(slot);
        self.bytes -= entry.size();
        Edit { entry, store_bytes: &mut self.bytes }
    }

    pub fn remove(&mut self, slot: Slot) -> Entry {
        self.clear_timer(slot);
        let entry = std::mem::take(self.pages.get_mut(slot));
        if let Ok(found) = self.index.find_entry(widened(hash(entry.key())), |&(_, other)| other == slot) {
            found.remove();
        }
        self.bytes -= entry.size();
        self.free.push(slot);
        entry
    }

    /// Removes an entry if it has no items, and says whether it did.
    pub fn remove_if_bare(&mut self, slot: Slot) -> bool {
        let is_bare = !self.get(slot).has_items();
        if is_bare {
            self.remove(slot);
        }
        is_bare
    }

    /// Empties a store that has had neither timers nor removals, and returns its entries in the order they were made.
    pub fn drain(&mut self) -> Vec<Entry> {
        let entries = (0..self.count() as Slot).map(|slot| std::mem::take(self.pages.get_mut(slot))).collect();
        self.index.clear();
        self.bytes = 0;
        entries
    }

    pub fn timer(&self, slot: Slot, clock: Clock) -> Option<i64> {
        let timer = self.get(slot).timer;
        (timer.ticket != 0 && timer.clock == clock).then_some(timer.due)
    }

    /// Replaces the entry's timer. Putting one off, as each write does to a TTL, leaves the queue alone.
    pub fn set_timer(&mut self, slot: Slot, clock: Clock, due: i64) {
        if self.timer(slot, clock).is_none_or(|current| due < current) {
            self.clear_timer(slot);
            if self.queues[clock as usize].0.len() > 2 * self.timers_set[clock as usize] as usize + STALE_TIMERS {
                self.queues[clock as usize].refill(&|queued| self.pages.get(queued.slot).timer.ticket == queued.ticket);
            }
            self.last_ticket = self.last_ticket.wrapping_add(1).max(1);
            self.queues[clock as usize].push(Queued { due, slot, ticket: self.last_ticket });
            self.timers_set[clock as usize] += 1;
            let timer = &mut self.pages.get_mut(slot).timer;
            (timer.ticket, timer.clock) = (self.last_ticket, clock);
        }
        self.pages.get_mut(slot).timer.due = due;
    }

    /// Sets the timer unless it is set for an earlier time, and says whether it did.
    pub fn set_timer_by(&mut self, slot: Slot, clock: Clock, due: i64) -> bool {
        let is_sooner = self.timer(slot, clock).is_none_or(|current| due < current);
        if is_sooner {
            self.set_timer(slot, clock, due);
        }
        is_sooner
    }

    pub fn clear_timer(&mut self, slot: Slot) {
        let timer = &mut self.pages.get_mut(slot).timer;
        if std::mem::take(&mut timer.ticket) != 0 {
            self.timers_set[timer.clock as usize] -= 1;
            self.overdue[timer.clock as usize] -= u32::from(std::mem::take(&mut timer.is_overdue));
        }
    }

    /// No timer of the clock is due before this.
    #[inline]
    pub(super) fn next_due(&self, clock: Clock) -> Option<i64> {
        self.queues[clock as usize].lowest_rank()
    }

    /// Clears the earliest timer that is due by then, and returns its entry and time.
    pub(super) fn take_due(&mut self, clock: Clock, until: i64) -> Option<(Slot, i64)> {
        loop {
            self.next_due(clock).filter(|&due| due <= until)?;
            let queued = self.queues[clock as usize].pop();
            let timer = self.get(queued.slot).timer;
            if timer.ticket != queued.ticket {
                continue;
            }
            if timer.due == queued.due {
                self.clear_timer(queued.slot);
                return Some((queued.slot, timer.due));
            }
            self.queues[clock as usize].push(Queued { due: timer.due, ..queued });
            self.overdue[clock as usize] += u32::from(!timer.is_overdue);
            self.pages.get_mut(queued.slot).timer.is_overdue = true;
        }
    }

    pub(super) fn timers_set(&self, clock: Clock) -> u64 {
        self.timers_set[clock as usize].into()
    }

    pub(super) fn timers_overdue(&self, clock: Clock) -> u64 {
        self.overdue[clock as usize].into()
    }
}

impl Deref for Edit<'_> {
    type Target = Entry;

    #[inline]
    fn deref(&self) -> &Entry {
        self.entry
    }
}

impl DerefMut for Edit<'_> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Entry {
        self.entry
    }
}

impl Drop for Edit<'_> {
    #[inline]
    fn drop(&mut self) {
        *self.store_bytes += self.entry.size();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cleared_timers_do_not_gather_and_the_others_fire_in_order() {
        let mut store = Store::default();
        let slots = [b"a", b"b", b"c"].map(|key| store.open(key, 0).0);
        store.set_timer(slots[0], Clock::Expiry, 9);
        store.set_timer(slots[1], Clock::Expiry, 3);
        for _ in 0..10 * STALE_TIMERS {
            store.set_timer(slots[2], Clock::Event, 1);
            store.set_timer(slots[2], Clock::Expiry, 5);
        }
        assert!(store.queues.iter().all(|queue| queue.0.len() < 2 * STALE_TIMERS));
        let fired: Vec<_> = std::iter::from_fn(|| store.take_due(Clock::Expiry, 10)).collect();
        assert_eq!(fired, [(slots[1], 3), (slots[2], 5), (slots[0], 9)]);
    }
}
