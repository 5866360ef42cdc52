//! The ways in which records enter a program: from a stream, from a list, and from the user's generator.

use super::stage::{Emitter, Feed, Outcome, Work};
use crate::connectors::declared::Routine;
use crate::data::Nanos;
use crate::error::Result;
use crate::runtime::Context;
use crate::storage::namespace::code::{Transaction, UserCode};
use crate::storage::namespace::stream::{Event, Stream};
use crate::storage::namespace::table::{Entry, Table, add_entry};
use std::rc::Rc;

/// Turns one item into any number of records.
pub type Convert<T> = Rc<dyn Fn(&T, &mut Emitter)>;

/// Follows a stream from its consumer's position.
#[derive(Clone)]
pub struct StreamFeed {
    stream: Rc<Stream>,
    consumer: String,
    convert: Convert<Event>,
}

impl StreamFeed {
    pub fn work(stream: Rc<Stream>, consumer: String, convert: Convert<Event>) -> Work {
        let feed = Self { stream, consumer, convert };
        Work::feed(true, move |_| Ok(feed.clone()))
    }
}

impl Feed for StreamFeed {
    fn read(&mut self, max_rows: usize, _context: &mut Context) -> Result<Outcome> {
        let mut emitter = Emitter::default();
        self.stream.consume(&self.consumer, max_rows).iter().for_each(|event| (self.convert)(event, &mut emitter));
        Ok(emitter.finish())
    }

    fn backlog(&self) -> u64 {
        self.stream.unread(&self.consumer)
    }
}

/// Reads what was there when it started, and ends.
pub struct Listed<T> {
    items: std::vec::IntoIter<T>,
    convert: Convert<T>,
}

impl<T: 'static> Listed<T> {
    pub fn work(list: impl Fn() -> Result<Vec<T>> + 'static, convert: impl Fn(&T, &mut Emitter) + 'static) -> Work {
        let convert: Convert<T> = Rc::new(convert);
        Work::feed(false, move |_| Ok(Self { items: list()?.into_iter(), convert: convert.clone() }))
    }
}

impl Listed<Entry> {
    /// A table's entries, as records of `key` and `value`.
    pub fn entries(table: Rc<Table>) -> Work {
        Self::work(move || Ok(table.all()), |entry, emitter| add_entry(entry, &mut emitter.records))
    }
}

impl<T> Feed for Listed<T> {
    fn read(&mut self, max_rows: usize, _context: &mut Context) -> Result<Outcome> {
        let mut emitter = Emitter::default();
        self.items.by_ref().take(max_rows).for_each(|item| (self.convert)(&item, &mut emitter));
        Ok(emitter.finish())
    }

    fn has_ended(&self) -> bool {
        self.items.len() == 0
    }

    fn backlog(&self) -> u64 {
        self.items.len() as u64
    }
}

pub struct Generator(Routine);

impl Generator {
    pub fn work(code: &UserCode) -> Work {
        let code = code.clone();
        Work::feed(false, move |opening| {
            Ok(Self(Routine::new(&code, opening.run.details(Some(opening.subtask)), Transaction::Whole)))
        })
    }
}

impl Feed for Generator {
    fn read(&mut self, max_rows: usize, context: &mut Context) -> Result<Outcome> {
        Ok(self.0.resume(max_rows, context)?.into())
    }

    fn has_ended(&self) -> bool {
        self.0.has_ended
    }

    fn backlog(&self) -> u64 {
        0
    }

    fn has_rows_now(&self) -> bool {
        true
    }

    fn wakes_at(&self) -> Option<Nanos> {
        self.0.wakes_at
    }

    fn on_timer(&mut self, now: Nanos) {
        self.0.on_timer(now);
    }
}
