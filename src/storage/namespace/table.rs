//! The store under every dataset: values by key, in the order of the keys' code points.

use super::datum::Datum;
use super::journal::Journal;
use super::records::RecordsBuilder;
use crate::error::{Error, Result};
use hashbrown::HashMap;
use rustc_hash::FxBuildHasher;
use std::cell::RefCell;
use std::collections::BTreeSet;
use std::ops::Bound;
use std::rc::Rc;

/// What an entry takes beyond its key and value.
const BYTES_PER_ENTRY: u64 = 64;

pub type Entry = (Rc<str>, Datum<'static>);

/// As a record of `key` and `value`.
pub fn add_entry((key, value): &Entry, records: &mut RecordsBuilder) {
    records.field("key", &Datum::text(key)).field("value", value).end_record();
}

pub struct Table {
    journal: Rc<Journal>,
    entries: RefCell<HashMap<Rc<str>, Datum<'static>, FxBuildHasher>>,
    /// Kept from the first scan on. A tree alone would make each read and write several times slower.
    order: RefCell<Option<BTreeSet<Rc<str>>>>,
}

impl Table {
    pub fn new(journal: &Rc<Journal>) -> Rc<Self> {
        Rc::new(Self { journal: journal.clone(), entries: RefCell::default(), order: RefCell::default() })
    }

    pub(super) fn copy(&self, journal: &Rc<Journal>) -> Rc<Self> {
        let entries = self.entries.borrow().clone();
        journal.resize(0, entries.iter().map(|(key, value)| stored_bytes(key, value)).sum());
        Rc::new(Self { journal: journal.clone(), entries: entries.into(), order: RefCell::default() })
    }

    pub fn size(&self) -> usize {
        self.entries.borrow().len()
    }

    /// Null if there is nothing under the key.
    pub fn read(&self, key: &str) -> Datum<'static> {
        self.entries.borrow().get(key).cloned().unwrap_or_default()
    }

    /// Null deletes.
    pub fn write(self: &Rc<Self>, key: &str, value: Datum) -> Result<()> {
        self.journal.admit(if value == Datum::Null { 0 } else { key.len() as u64 + value.bytes() })?;
        let old = self.replace(key, value.into_owned());
        if self.journal.depth() > 0 {
            let (table, key) = (self.clone(), key.to_owned());
            self.journal.on_roll_back(move || drop(table.replace(&key, old)));
        }
        Ok(())
    }

    fn replace(&self, key: &str, value: Datum<'static>) -> Datum<'static> {
        let (mut entries, added) = (self.entries.borrow_mut(), stored_bytes(key, &value));
        let old = match entries.get_mut(key) {
            _ if value == Datum::Null => {
                self.order.borrow_mut().iter_mut().for_each(|order| _ = order.remove(key));
                entries.remove(key)
            }
            Some(present) => Some(std::mem::replace(present, value)),
            None => {
                let key: Rc<str> = key.into();
                self.order.borrow_mut().iter_mut().for_each(|order| _ = order.insert(key.clone()));
                entries.insert(key, value)
            }
        };
        let old = old.unwrap_or_default();
        self.journal.resize(stored_bytes(key, &old), added);
        old
    }

    /// Returns the sum. A key that is absent counts as 0.
    pub fn increment(self: &Rc<Self>, key: &str, amount: &Datum) -> Result<Datum<'static>> {
        let present = match self.read(key) {
            Datum::Null => Datum::Number(0.0),
            present => present,
        };
        let sum = match (present.as_integer().zip(amount.as_integer()), &present, amount) {
            (Some((present, amount)), ..) => present.checked_add(amount).map(Datum::integer),
            (None, Datum::Number(present), Datum::Number(amount)) if amount.is_finite() => {
                Some(Datum::Number(present + amount))
            }
            _ => None,
        };
        let sum = sum.ok_or_else(|| {
            Error::invalid(format!("Cannot add {} to {}, the value of `{key}`", amount.shown(), present.shown()))
        })?;
        self.write(key, sum.clone())?;
        Ok(sum)
    }

    /// Expecting null means expecting the key to be absent.
    pub fn compare_and_swap(self: &Rc<Self>, key: &str, expected: &Datum, value: Datum) -> Result<bool> {
        let present = self.read(key);
        let is_expected = match (&present, expected) {
            (Datum::Json(_), Datum::Json(_)) => present.to_json() == expected.to_json(),
            _ => present == *expected,
        };
        if is_expected {
            self.write(key, value)?;
        }
        Ok(is_expected)
    }

    /// Sets some columns of a row and keeps its others. Null removes a column, and a row goes with its last.
    pub fn put(self: &Rc<Self>, key: &str, columns: Datum) -> Result<()> {
        let is_whole_row = matches!(&columns, Datum::Json(text) if text.starts_with("{\"") && !text.contains("null"));
        if is_whole_row && !self.entries.borrow().contains_key(key) {
            return self.write(key, columns);
        }
        let wrong = || Error::data(format!("A Table takes objects of columns, not {}", columns.shown()));
        let mut row = self.read(key).to_object().unwrap_or_default();
        row.extend(columns.to_object().ok_or_else(wrong)?);
        row.retain(|_, value| !value.is_null());
        self.write(key, if row.is_empty() { Datum::Null } else { Datum::of_object(row) })
    }

    /// From `start`, and up to but without `stop`.
    pub fn scan(&self, start: Option<&str>, stop: Option<&str>, limit: usize) -> Vec<Entry> {
        let (entries, mut order) = (self.entries.borrow(), self.order.borrow_mut());
        let order = order.get_or_insert_with(|| entries.keys().cloned().collect());
        let onwards = order.range::<str, _>((start.map_or(Bound::Unbounded, Bound::Included), Bound::Unbounded));
        let within = onwards.take_while(|key| stop.is_none_or(|stop| ***key < *stop)).take(limit);
        within.map(|key| (key.clone(), entries[key].clone())).collect()
    }

    pub fn all(&self) -> Vec<Entry> {
        self.scan(None, None, usize::MAX)
    }

    pub fn truncate(self: &Rc<Self>) -> Result<()> {
        self.all().iter().try_for_each(|(key, _)| self.write(key, Datum::Null))
    }
}

impl Drop for Table {
    fn drop(&mut self) {
        self.journal.resize(self.entries.get_mut().iter().map(|(key, value)| stored_bytes(key, value)).sum(), 0);
    }
}

fn stored_bytes(key: &str, value: &Datum) -> u64 {
    if *value == Datum::Null { 0 } else { BYTES_PER_ENTRY + key.len() as u64 + value.bytes() }
}
