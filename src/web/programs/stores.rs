//! Tables and streams as JavaScript classes. A value comes in as its kind, its number and its text.

use super::crossing::{datum_to_js, tape_to_js};
use crate::error::{Error, Result};
use crate::storage::namespace::datum::Datum;
use crate::storage::namespace::records::RecordsBuilder;
use crate::storage::namespace::stream::{Event, Stream};
use crate::storage::namespace::table::{Table, add_entry};
use crate::storage::namespace::tape::{RECORDS_PER_TAPE, Tape};
use js_sys::Array;
use std::rc::Rc;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct TableHandle(pub(super) Rc<Table>);

#[wasm_bindgen]
impl TableHandle {
    pub fn size(&self) -> usize {
        self.0.size()
    }

    pub fn read(&self, key: &str) -> JsValue {
        datum_to_js(&self.0.read(key))
    }

    pub fn write(&self, key: &str, kind: u8, number: f64, text: &str) -> Result<()> {
        self.0.write(key, Datum::from_parts(kind, number, text))
    }

    pub fn increment(&self, key: &str, kind: u8, number: f64, text: &str) -> Result<JsValue> {
        Ok(datum_to_js(&self.0.increment(key, &Datum::from_parts(kind, number, text))?))
    }

    #[wasm_bindgen(js_name = compareAndSwap)]
    #[allow(clippy::too_many_arguments)]
    pub fn compare_and_swap(
        &self,
        key: &str,
        expected_kind: u8,
        expected_number: f64,
        expected_text: &str,
        kind: u8,
        number: f64,
        text: &str,
    ) -> Result<bool> {
        let expected = Datum::from_parts(expected_kind, expected_number, expected_text);
        self.0.compare_and_swap(key, &expected, Datum::from_parts(kind, number, text))
    }

    pub fn put(&self, key: &str, kind: u8, number: f64, text: &str) -> Result<()> {
        let columns = Datum::from_parts(kind, number, text);
        if !columns.is_object() {
            return Err(Error::invalid(format!("A row's columns must be an object, not {}", columns.shown())));
        }
        self.0.put(key, columns)
    }

    /// Tapes of records with `key` and `value`.
    pub fn scan(&self, start: Option<String>, stop: Option<String>, limit: f64) -> Array {
        tapes_to_js(&self.0.scan(start.as_deref(), stop.as_deref(), limit as usize), add_entry)
    }

    pub fn truncate(&self) -> Result<()> {
        self.0.truncate()
    }
}

#[wasm_bindgen]
pub struct StreamHandle(pub(super) Rc<Stream>);

#[wasm_bindgen]
impl StreamHandle {
    pub fn size(&self) -> f64 {
        let span = self.0.span();
        (span.end - span.start) as f64
    }

    pub fn send(&self, body: &str, kind: u8, number: f64, text: &str) -> Result<()> {
        self.0.send(body, &Datum::from_parts(kind, number, text))
    }

    pub fn last(&self, count: f64) -> Array {
        events_to_js(&self.0.events(self.0.span().end.saturating_sub(count as u64), usize::MAX).0)
    }

    pub fn consume(&self, consumer: &str, limit: f64) -> Array {
        events_to_js(&self.0.consume(consumer, limit as usize))
    }

    pub fn consumers(&self) -> Vec<String> {
        self.0.consumers()
    }

    pub fn position(&self, consumer: &str) -> f64 {
        self.0.position(consumer) as f64
    }

    pub fn unread(&self, consumer: &str) -> f64 {
        self.0.unread(consumer) as f64
    }

    pub fn truncate(&self) {
        self.0.truncate();
    }
}

fn events_to_js(events: &[Rc<Event>]) -> Array {
    tapes_to_js(events, |event, records| event.add_to(records))
}

/// Several short tapes take far less memory than one of everything.
fn tapes_to_js<T>(items: &[T], add: fn(&T, &mut RecordsBuilder)) -> Array {
    let tape = |items: &[T]| {
        let mut records = RecordsBuilder::default();
        items.iter().for_each(|item| add(item, &mut records));
        tape_to_js(&Tape::of(&records.finish()))
    };
    items.chunks(RECORDS_PER_TAPE).map(tape).collect()
}
