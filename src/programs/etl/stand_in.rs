//! What takes the place of a plugin that Millrace lacks. It keeps the stage's shape, with made-up values.

use super::built_in::Setup;
use super::schema::{FieldType, Schema, SchemaField};
use crate::data::{MILLISECOND, Nanos};
use crate::error::Result;
use crate::programs::dataflow::{Emitter, Feed, Listed, Outcome, Work};
use crate::runtime::Context;
use crate::storage::namespace::datum::Datum;
use crate::storage::namespace::records::RecordsBuilder;
use std::cell::Cell;

pub const NAME: &str = "StandIn";
const BATCH_RECORDS: u64 = 100;
const REALTIME_INTERVAL: Nanos = 100 * MILLISECOND;

/// A stand-in opens whatever the stage says, so a schema that cannot be read counts as none.
fn schema(setup: &Setup) -> Option<Schema> {
    setup.schema().ok().flatten()
}

fn sample(field: &SchemaField, number: u64) -> Datum<'static> {
    match field.field_type {
        FieldType::Text | FieldType::Any => Datum::Text(format!("{} {number}", field.name).into()),
        FieldType::Boolean => Datum::Bool(number.is_multiple_of(2)),
        FieldType::Int | FieldType::Long | FieldType::Double => Datum::Number(number as f64),
    }
}

fn add_sample(schema: &Schema, number: u64, records: &mut RecordsBuilder) {
    schema.fields.iter().for_each(|field| _ = records.field(&field.name, &sample(field, number)));
    records.end_record();
}

pub fn source(setup: &Setup) -> Result<Work> {
    let schema = schema(setup).unwrap_or(Schema { fields: vec![SchemaField::nullable("body", "string")?] });
    let has_records = setup.text("type").is_none_or(|name| name.ends_with("source"));
    if has_records && !setup.run.is_batch() {
        return Ok(Work::feed(true, move |_| Ok(Ticker { schema: schema.clone(), sent: 0, wakes_at: None })));
    }
    let numbers = move || Ok((1..=if has_records { BATCH_RECORDS } else { 0 }).collect());
    Ok(Listed::work(numbers, move |&number, emitter: &mut Emitter| add_sample(&schema, number, &mut emitter.records)))
}

struct Ticker {
    schema: Schema,
    sent: u64,
    wakes_at: Option<Nanos>,
}

impl Feed for Ticker {
    fn read(&mut self, _max_rows: usize, context: &mut Context) -> Result<Outcome> {
        let mut records = RecordsBuilder::default();
        (self.sent, self.wakes_at) = (self.sent + 1, Some(context.now + REALTIME_INTERVAL));
        add_sample(&self.schema, self.sent, &mut records);
        Ok(records.finish().into())
    }

    fn backlog(&self) -> u64 {
        self.wakes_at.is_none().into()
    }

    fn wakes_at(&self) -> Option<Nanos> {
        self.wakes_at
    }

    fn on_timer(&mut self, now: Nanos) {
        self.wakes_at = self.wakes_at.filter(|&time| time > now);
    }
}

/// Passes each record on. With a schema, it makes up the fields that a record lacks or has in another type.
pub fn transform(setup: &Setup) -> Result<Work> {
    let Some(schema) = schema(setup) else { return sink(setup) };
    let seen = Cell::new(0);
    Ok(super::transforms::each_record(move |input, row, record| {
        seen.set(seen.get() + 1);
        for (position, field) in schema.fields.iter().enumerate() {
            let own = field.fit(input.get_near(row, position, &field.name));
            let own = own.ok().filter(|value| *value != Datum::Null);
            record.field(&field.name, &own.unwrap_or_else(|| sample(field, seen.get())));
        }
        Ok(())
    }))
}

pub fn sink(_setup: &Setup) -> Result<Work> {
    Ok(Work::each_batch(|input| input.clone().into()))
}
