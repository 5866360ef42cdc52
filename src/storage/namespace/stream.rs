//! A stream: events in the order of their arrival, and how far each consumer has read.

use super::datum::Datum;
use super::journal::Journal;
use super::records::RecordsBuilder;
use crate::error::{Error, Result};
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use serde_json::{Map, Value as Json};
use std::cell::{Cell, RefCell, RefMut};
use std::collections::VecDeque;
use std::rc::Rc;

/// What an event takes beyond its headers and body.
const BYTES_PER_EVENT: u64 = 64;
const NO_HEADERS: &str = "{}";

pub struct Event {
    /// Milliseconds since 1970.
    pub timestamp: i64,
    /// A JSON object of strings, or empty.
    headers: Box<str>,
    pub body: Box<str>,
}

impl Event {
    pub fn headers(&self) -> Datum<'_> {
        Datum::Json(if self.headers.is_empty() { NO_HEADERS } else { &self.headers }.into())
    }

    pub fn bytes(&self) -> u64 {
        (self.headers.len() + self.body.len()) as u64
    }

    /// In the form that users' code sees.
    pub fn add_to(&self, records: &mut RecordsBuilder) {
        records.field("timestamp", &Datum::integer(self.timestamp)).field("headers", &self.headers());
        records.field("body", &Datum::text(&self.body)).end_record();
    }
}

/// Events are numbered from 0, and keep their numbers when older ones go.
#[derive(Clone, Default)]
struct Log {
    first: u64,
    events: VecDeque<Rc<Event>>,
}

pub struct Stream {
    journal: Rc<Journal>,
    pub(super) ttl_ms: Cell<Option<i64>>,
    log: RefCell<Log>,
    /// The number of the next event for each consumer.
    positions: RefCell<IndexMap<String, u64, FxBuildHasher>>,
}

impl Stream {
    pub(super) fn new(journal: &Rc<Journal>) -> Rc<Self> {
        let (ttl_ms, log, positions) = Default::default();
        Rc::new(Self { journal: journal.clone(), ttl_ms, log, positions })
    }

    pub(super) fn copy(&self, journal: &Rc<Journal>) -> Rc<Self> {
        let (ttl_ms, log, positions) = (self.ttl_ms.clone(), self.log.clone(), self.positions.clone());
        journal.resize(0, stored_bytes(&log.borrow().events));
        Rc::new(Self { journal: journal.clone(), ttl_ms, log, positions })
    }

    /// The log, without the events that have outlived the TTL.
    fn live(&self) -> RefMut<'_, Log> {
        let mut log = self.log.borrow_mut();
        let expired_by = self.ttl_ms.get().map_or(i64::MIN, |ttl| self.journal.now_ms.get() - ttl);
        while log.events.front().is_some_and(|event| event.timestamp <= expired_by) {
            self.journal.resize(stored_bytes(&log.events.pop_front()), 0);
            log.first += 1;
        }
        log
    }

    pub fn send(self: &Rc<Self>, body: &str, headers: &Datum) -> Result<()> {
        let event = Event { timestamp: self.journal.now_ms.get(), headers: header_text(headers)?, body: body.into() };
        self.journal.admit(event.bytes())?;
        self.journal.resize(0, BYTES_PER_EVENT + event.bytes());
        self.live().events.push_back(Rc::new(event));
        let stream = self.clone();
        self.journal.on_roll_back(move || {
            stream.journal.resize(stored_bytes(&stream.log.borrow_mut().events.pop_back()), 0);
        });
        Ok(())
    }

    /// The numbers of the events that it holds.
    pub fn span(&self) -> std::ops::Range<u64> {
        let log = self.live();
        log.first..log.first + log.events.len() as u64
    }

    /// Up to `limit` events from number `from` on, and the number after the last of them.
    pub fn events(&self, from: u64, limit: usize) -> (Vec<Rc<Event>>, u64) {
        let log = self.live();
        let skipped = from.saturating_sub(log.first).min(log.events.len() as u64);
        let events: Vec<_> = log.events.range(skipped as usize..).take(limit).cloned().collect();
        let next = log.first + skipped + events.len() as u64;
        (events, next)
    }

    /// A new consumer starts at the oldest event.
    pub fn position(&self, consumer: &str) -> u64 {
        self.positions.borrow().get(consumer).copied().unwrap_or(0).max(self.span().start)
    }

    pub fn unread(&self, consumer: &str) -> u64 {
        self.span().end.saturating_sub(self.position(consumer))
    }

    pub fn consumers(&self) -> Vec<String> {
        self.positions.borrow().keys().cloned().collect()
    }

    pub fn seek(self: &Rc<Self>, consumer: &str, position: u64) {
        let (index, old) = self.positions.borrow_mut().insert_full(consumer.to_owned(), position);
        let stream = self.clone();
        self.journal.on_roll_back(move || match old {
            Some(old) => stream.positions.borrow_mut()[index] = old,
            None => stream.positions.borrow_mut().truncate(index),
        });
    }

    /// Hands out the consumer's next events, and moves it past them.
    pub fn consume(self: &Rc<Self>, consumer: &str, limit: usize) -> Vec<Rc<Event>> {
        let (events, next) = self.events(self.position(consumer), limit);
        self.seek(consumer, next);
        events
    }

    pub(super) fn forget_consumers(&self, prefix: &str) {
        self.positions.borrow_mut().retain(|consumer, _| !consumer.starts_with(prefix));
    }

    pub fn truncate(self: &Rc<Self>) {
        let empty = Log { first: self.span().end, ..Log::default() };
        let (stream, old) = (self.clone(), self.log.replace(empty));
        self.journal.resize(stored_bytes(&old.events), 0);
        self.journal.on_roll_back(move || {
            stream.journal.resize(0, stored_bytes(&old.events));
            stream.log.replace(old);
        });
    }
}

impl Drop for Stream {
    fn drop(&mut self) {
        self.journal.resize(stored_bytes(&self.log.get_mut().events), 0);
    }
}

fn stored_bytes<'a>(events: impl IntoIterator<Item = &'a Rc<Event>>) -> u64 {
    events.into_iter().map(|event| BYTES_PER_EVENT + event.bytes()).sum()
}

fn header_text(headers: &Datum) -> Result<Box<str>> {
    if *headers == Datum::Null {
        return Ok(Box::default());
    }
    let given = headers.to_object();
    let given = given.ok_or_else(|| Error::invalid(format!("Headers must be an object, not {}", headers.shown())))?;
    let as_text = |(name, value): (String, Json)| (name, Datum::from_json(&value).to_text().into());
    let texts: Map<_, _> = given.into_iter().filter(|(_, value)| !value.is_null()).map(as_text).collect();
    Ok(Json::Object(texts).to_string().into())
}
