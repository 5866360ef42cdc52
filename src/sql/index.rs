//! Finds an item of a list by its hash, so that planning a thousand columns does not compare them in pairs.

use crate::data::Value;
use crate::expr::Expr;
use hashbrown::HashTable;
use std::hash::Hasher;

/// The hash of each item of a list that only grows, with the item's place.
#[derive(Clone, Default)]
pub struct Index(HashTable<(u64, usize)>);

/// Equal items have the same hash.
pub trait Hashed {
    fn hashed(&self) -> u64;
}

impl Index {
    /// Takes in the list's next item.
    pub fn push(&mut self, hash: u64) {
        let place = self.0.len();
        self.0.insert_unique(hash, (hash, place), |(hash, _)| *hash);
    }

    /// The first place with this hash whose item passes the test.
    pub fn find(&self, hash: u64, test: &dyn Fn(usize) -> bool) -> Option<usize> {
        let mut first = None;
        for &(known, place) in self.0.iter_hash(hash) {
            if known == hash && first.is_none_or(|first| place < first) && test(place) {
                first = Some(place);
            }
        }
        first
    }

    /// As `find`. If that finds nothing, the caller adds the item to its list.
    pub fn find_or_push(&mut self, hash: u64, test: &dyn Fn(usize) -> bool) -> Option<usize> {
        let found = self.find(hash, test);
        if found.is_none() {
            self.push(hash);
        }
        found
    }

    /// Where `item` is in the list, after taking in what the list has gained.
    pub fn position<T: Hashed + PartialEq>(&mut self, list: &[T], item: &T) -> Option<usize> {
        list[self.0.len()..].iter().for_each(|added| self.push(added.hashed()));
        self.find(item.hashed(), &|place| list[place] == *item)
    }
}

/// One hash of two, in their order.
pub fn mixed(first: u64, second: u64) -> u64 {
    let mut hasher = rustc_hash::FxHasher::default();
    hasher.write_u64(first);
    hasher.write_u64(second);
    hasher.finish()
}

pub fn hash_of_address<T>(item: &T) -> u64 {
    mixed(0, std::ptr::from_ref(item).addr() as u64)
}

impl Hashed for &str {
    fn hashed(&self) -> u64 {
        let mut hasher = rustc_hash::FxHasher::default();
        hasher.write(self.as_bytes());
        hasher.finish()
    }
}

impl Hashed for Value {
    fn hashed(&self) -> u64 {
        match self {
            Value::Long(number) => mixed(1, *number as u64),
            Value::Wide(number) => mixed(2, *number as u64),
            // Adding 0 turns -0, which equals it, into 0.
            Value::Double(number) => mixed(3, (number + 0.0).to_bits()),
            Value::Text(text) => (&**text).hashed(),
            Value::List(items) | Value::Row(items) => items.hashed(),
            _ => 0,
        }
    }
}

impl Hashed for Expr {
    fn hashed(&self) -> u64 {
        match (self.as_call(), self.as_column()) {
            (Some((name, arguments)), _) => mixed(name.hashed(), arguments.hashed()),
            (_, Some(column)) => mixed(4, column as u64),
            _ => self.as_literal().map_or(0, Value::hashed),
        }
    }
}

impl<T: Hashed> Hashed for [T] {
    fn hashed(&self) -> u64 {
        self.iter().fold(5, |hash, item| mixed(hash, item.hashed()))
    }
}

/// How often each name has come up.
#[derive(Default)]
pub struct Tally {
    index: Index,
    counts: Vec<(String, usize)>,
}

impl Tally {
    /// Returns the name's count, this time included.
    pub fn add(&mut self, name: &str) -> usize {
        let place =
            self.index.find_or_push(name.hashed(), &|place| self.counts[place].0 == name).unwrap_or_else(|| {
                self.counts.push((name.to_owned(), 0));
                self.counts.len() - 1
            });
        self.counts[place].1 += 1;
        self.counts[place].1
    }

    pub fn count(&self, name: &str) -> usize {
        self.index.find(name.hashed(), &|place| self.counts[place].0 == name).map_or(0, |place| self.counts[place].1)
    }
}
