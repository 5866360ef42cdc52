//! An entry's items: pairs of byte strings in the order of their keys, packed into blocks. Keys may repeat.
//!
//! Finding a key is a binary search over blocks and a scan of one. The one structure serves as a list, a queue,
//! a multiset and a sorted map.

use super::entry::{Entry, grow, read_word, replace, write_word};
use super::spill::{BLOCK_BYTES, BlockId, head};
use crate::data::{Cell, append_bytes, compare, write_length};
use std::cell::RefCell;
use std::cmp::Ordering;
use std::ops::Range;

/// Where an item is, or would go. Inserting or removing an item outdates all places.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Place {
    block: BlockId,
    offset: usize,
}

#[derive(Clone, Copy)]
pub struct Item<'a> {
    pub key: &'a [u8],
    pub value: &'a [u8],
    pub place: Place,
    end: usize,
}

#[derive(Clone)]
pub struct Items<'a> {
    entry: &'a Entry,
    block: &'a [u8],
    next: Place,
}

impl<'a> Iterator for Items<'a> {
    type Item = Item<'a>;

    #[inline]
    fn next(&mut self) -> Option<Item<'a>> {
        if self.next.offset == self.block.len() {
            let block = self.entry.spill.as_ref()?.after(self.next.block)?;
            (self.block, self.next) = (self.entry.block(block), Place { block, offset: 0 });
        }
        let item = read_item(self.block, self.next);
        self.next.offset = item.end;
        Some(item)
    }
}

#[inline]
fn read_item(block: &[u8], place: Place) -> Item<'_> {
    let (key, rest) = Cell::split(&block[place.offset..]);
    let (value, rest) = Cell::split(rest);
    Item { key: key.bytes(), value: value.bytes(), place, end: block.len() - rest.len() }
}

/// Whether bytes sort ahead of a head, if their first `len` decide that. Most do, and this takes no loop.
#[inline(always)]
fn is_below(bytes: &[u8], head: [u64; 2], len: usize) -> Option<bool> {
    let words = bytes.first_chunk::<16>()?.as_chunks().0;
    let [first, second] = [words[0], words[1]].map(u64::from_le_bytes);
    let (own, other, skipped) = if first == head[0] { (second, head[1], 8) } else { (first, head[0], 0) };
    let shift = (own ^ other).trailing_zeros() & !7;
    (own != other && skipped + shift as usize / 8 < len).then(|| ((own >> shift) as u8) < (other >> shift) as u8)
}

impl Entry {
    #[inline]
    fn block(&self, id: BlockId) -> &[u8] {
        match &self.spill {
            Some(spill) if id > 0 => spill.get(id),
            _ => &self.bytes[self.items_start()..],
        }
    }

    fn shrink(&mut self, id: BlockId) {
        match &mut self.spill {
            Some(spill) if id > 0 => spill.shrink(id),
            _ => self.bytes.shrink_to_fit(),
        }
    }

    pub fn items(&self) -> Items<'_> {
        self.items_at(Place::default())
    }

    #[inline]
    pub fn items_at(&self, place: Place) -> Items<'_> {
        Items { entry: self, block: self.block(place.block), next: place }
    }

    /// The items whose keys begin with `prefix`.
    pub fn items_with<'a>(&'a self, prefix: &'a [u8]) -> impl Iterator<Item = Item<'a>> {
        self.items_at(self.before(prefix)).take_while(move |item| item.key.starts_with(prefix))
    }

    /// The item at a place that an item gave.
    #[inline]
    pub fn item(&self, place: Place) -> Item<'_> {
        read_item(self.block(place.block), place)
    }

    pub fn has_items(&self) -> bool {
        self.bytes.len() > self.items_start() || self.spill.is_some()
    }

    pub fn end(&self) -> Place {
        let block = self.spill.as_ref().map_or(0, |spill| spill.last());
        Place { block, offset: self.block(block).len() }
    }

    /// The place ahead of all items with this key.
    pub fn before(&self, key: &[u8]) -> Place {
        self.seek(key, Ordering::Equal)
    }

    /// The place behind all items with this key.
    pub fn after(&self, key: &[u8]) -> Place {
        self.seek(key, Ordering::Greater)
    }

    fn seek(&self, key: &[u8], stop_at: Ordering) -> Place {
        let (sought, passes) = (head(key), |other: &[u8]| compare(other, key) < stop_at);
        let block = self.spill.as_ref().map_or(0, |spill| spill.search(sought, &passes));
        let bytes = self.block(block);
        let mut rest = bytes;
        while !rest.is_empty() {
            let (other, after) = Cell::split(rest);
            let onward = &rest[rest.len() - after.len() - other.bytes().len()..];
            if !is_below(onward, sought, other.bytes().len().min(key.len())).unwrap_or_else(|| passes(other.bytes())) {
                break;
            }
            rest = Cell::split(after).1;
        }
        Place { block, offset: bytes.len() - rest.len() }
    }

    /// The first item with this key, or else the place for one.
    pub fn find(&self, key: &[u8]) -> Result<Place, Place> {
        let place = self.before(key);
        self.items_at(place).next().filter(|item| compare(item.key, key).is_eq()).map(|item| item.place).ok_or(place)
    }

    /// The item ahead of a place.
    pub fn previous(&self, place: Place) -> Option<Item<'_>> {
        let earlier = || self.spill.as_ref().filter(|_| place.block > 0).map(|spill| spill.before(place.block));
        let block = if place.offset == 0 { earlier()? } else { place.block };
        let bytes = if place.offset == 0 { self.block(block) } else { &self.block(block)[..place.offset] };
        let mut item = (!bytes.is_empty()).then(|| read_item(bytes, Place { block, offset: 0 }))?;
        while item.end < bytes.len() {
            item = read_item(bytes, Place { block, offset: item.end });
        }
        Some(item)
    }

    pub fn last(&self) -> Option<Item<'_>> {
        self.previous(self.end())
    }

    pub fn item_value_mut(&mut self, place: Place) -> &mut [u8] {
        let Item { value, end, .. } = self.item(place);
        let (range, start) = (end - value.len()..end, self.items_start());
        match &mut self.spill {
            Some(spill) if place.block > 0 => &mut spill.get_mut(place.block)[range],
            _ => &mut self.bytes[start..][range],
        }
    }

    /// Adds an item behind all with the same key.
    pub fn add(&mut self, key: &[u8], value: &[&[u8]]) {
        self.insert(self.after(key), key, value);
    }

    /// The place must keep the keys in order. The value is given in parts.
    pub fn insert(&mut self, place: Place, key: &[u8], value: &[&[u8]]) {
        thread_local!(static ITEM: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) });
        let value_bytes: usize = value.iter().map(|part| part.len()).sum();
        let write = |out: &mut Vec<u8>| {
            Cell(Some(key)).write(out);
            write_length(out, value_bytes);
            value.iter().for_each(|part| append_bytes(out, part));
        };
        let item_bytes = 2 + key.len() + value_bytes;
        if self.spill.is_none() && place == self.end() && place.offset + item_bytes <= BLOCK_BYTES {
            let new_len = self.bytes.len() + item_bytes;
            grow(&mut self.bytes, new_len);
            return write(&mut self.bytes);
        }
        ITEM.with_borrow_mut(|item| {
            item.clear();
            write(item);
            self.insert_packed(place, item);
        });
    }

    fn insert_packed(&mut self, place: Place, item: &[u8]) {
        let length = self.block(place.block).len();
        let overflows = length > 0 && length + item.len() > BLOCK_BYTES;
        if overflows && place == self.end() {
            // A list that grows at its end leaves full blocks behind.
            self.shrink(place.block);
            let capacity = if place.block > 1 { BLOCK_BYTES } else { length / 2 };
            return self.spill.get_or_insert_default().insert_after(place.block, item, capacity);
        }
        self.replace_in(place.block, place.offset..place.offset, item);
        if overflows {
            let block = self.block(place.block);
            let starts = self.items_at(Place { offset: 0, ..place }).take_while(|item| item.place.block == place.block);
            let mut middle = 0;
            for item in starts.skip(1) {
                if middle < block.len() / 2 {
                    middle = item.place.offset;
                }
            }
            let upper = block[middle..].to_vec();
            self.replace_in(place.block, middle..middle + upper.len(), &[]);
            self.shrink(place.block);
            self.spill.get_or_insert_default().insert_after(place.block, &upper, 0);
        }
    }

    fn replace_in(&mut self, block: BlockId, range: Range<usize>, with: &[u8]) {
        let start = self.items_start();
        match &mut self.spill {
            Some(spill) if block > 0 => spill.replace(block, range, with),
            _ => replace(&mut self.bytes, start + range.start..start + range.end, with),
        }
        self.spill.take_if(|spill| spill.is_empty());
    }

    /// Takes a place that an item gave.
    pub fn remove(&mut self, place: Place) {
        self.replace_in(place.block, place.offset..self.item(place).end, &[]);
    }

    /// Gives the item at a place another value.
    pub fn replace(&mut self, place: Place, value: &[u8]) {
        let (old, mut item) = (self.item(place), Vec::new());
        if old.value.len() == value.len() {
            return self.item_value_mut(place).copy_from_slice(value);
        }
        Cell(Some(old.key)).write(&mut item);
        Cell(Some(value)).write(&mut item);
        self.replace_in(place.block, place.offset..old.end, &item);
    }

    /// Removes all items ahead of a place.
    pub fn remove_before(&mut self, place: Place) {
        let start = self.items_start();
        if let Some(spill) = self.spill.as_mut().filter(|_| place.block > 0) {
            self.bytes.truncate(start);
            spill.remove_before(place.block);
        }
        if place.offset > 0 {
            self.replace_in(place.block.min(1), 0..place.offset, &[]);
        }
    }

    /// Treats the items as a multiset, in which a count may be negative. An item's value is its count, and
    /// then its `payload`. Returns the count before.
    pub fn add_count(&mut self, key: &[u8], amount: i64, payload: &[u8]) -> i64 {
        match self.find(key) {
            Ok(place) => {
                let count = read_word(self.item(place).value, 0);
                match count + amount {
                    0 => self.remove(place),
                    sum => write_word(self.item_value_mut(place), 0, sum),
                }
                count
            }
            Err(place) => {
                self.insert(place, key, &[&amount.to_le_bytes(), payload]);
                0
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::runtime::Random;
    use rand::{RngExt, SeedableRng};

    #[test]
    fn items_behave_as_a_sorted_list_and_leave_copies_alone() {
        let mut random = Random::seed_from_u64(7);
        let (mut entry, mut model) = (Entry::new(b"key", 8), Vec::<(Vec<u8>, Vec<u8>)>::new());
        let listed = |entry: &Entry| entry.items().map(|i| (i.key.to_vec(), i.value.to_vec())).collect::<Vec<_>>();
        for step in 0..4000 {
            let (copy, model_before) = (entry.clone(), model.clone());
            let key = vec![random.random_range(0..30); if step % 97 == 0 { 300 } else { random.random_range(0..20) }];
            let (lower, upper) = (model.partition_point(|i| i.0 < key), model.partition_point(|i| i.0 <= key));
            assert_eq!(entry.previous(entry.before(&key)).map(|i| i.value), model[..lower].last().map(|i| &*i.1));
            match (random.random_range(0..200), entry.find(&key)) {
                (0, _) => {
                    entry.remove_before(entry.after(&key));
                    model.drain(..upper);
                }
                (..150, Ok(place)) => {
                    entry.remove(place);
                    model.remove(lower);
                }
                (choice, _) => {
                    let value = vec![step as u8; if choice % 50 == 1 { 900 } else { choice }];
                    entry.add(&key, &[&value]);
                    model.insert(upper, (key, value));
                }
            }
            assert_eq!(listed(&entry), model);
            assert_eq!(listed(&copy), model_before);
            let mut packed = Vec::new();
            entry.pack(&mut packed);
            assert_eq!(entry.size(), Entry::new(b"key", 0).size() + packed.len());
        }
    }
}
