//! The `stream` connector: each event's body is a row in the table's format.

use super::values::{to_batch, to_datum};
use crate::connectors::formats::{self, Cursor, Decoder, Format};
use crate::connectors::options::{Choices, Metadata, Options};
use crate::connectors::sink::{Shape, TableSink};
use crate::connectors::source::TableSource;
use crate::data::{Batch, Field, TypeKind};
use crate::error::{Error, Result};
use crate::metrics::Reporting;
use crate::runtime::{Context, Operator, Saved, Source, State};
use crate::storage::namespace::datum::Datum;
use crate::storage::namespace::stream::{Event, Stream};
use std::rc::Rc;

const STARTUP: Choices = Choices { key: "scan.startup.mode", supported: "earliest-offset latest-offset", lacking: "" };
const BOUNDS: Choices = Choices { key: "scan.bounded.mode", supported: "unbounded latest-offset", lacking: "" };
const HEADERS: &str = "headers";

fn metadata_field(column: &Metadata) -> Result<Field> {
    let text = || Rc::new(TypeKind::STRING.nullable());
    let kind = match column.key.as_str() {
        "timestamp" => TypeKind::TimestampLtz(3),
        HEADERS => TypeKind::Map(text(), text()),
        other => {
            let error = Error::invalid(format!("The stream connector has no metadata `{other}`"));
            return Err(error.with_hint("It has `timestamp` and `headers`.").at(column.span));
        }
    };
    Ok(Field::new(&column.key, kind.nullable()))
}

fn checked_format(options: &Options) -> Result<Rc<dyn Format>> {
    let format = formats::format(options)?;
    if format.holds_changes() {
        let error = Error::unsupported("A stream cannot hold a changelog").with_hint("Use 'csv' or 'json'.");
        return Err(error.at(options.required("format")?.value_span));
    }
    format.check(options.table.fields).map_err(|error| error.at(options.table.span))?;
    Ok(format)
}

pub fn source(options: &Options, stream: Rc<Stream>) -> Result<TableSource> {
    let (table, format) = (options.table, checked_format(options)?);
    let is_latest = |choices: &Choices| -> Result<bool> {
        Ok(options.get(choices.key).is_some() && options.choice(choices)? == "latest-offset")
    };
    let consumer = options.text("consumer").map(String::from);
    let (span, resumed) = (stream.span(), consumer.as_ref().map(|consumer| stream.position(consumer)));
    let start = if is_latest(&STARTUP)? { span.end } else { resumed.unwrap_or(span.start) };
    let end = is_latest(&BOUNDS)?.then_some(span.end);
    let metadata = table.metadata.iter().map(metadata_field).collect::<Result<Vec<_>>>()?;
    let (physical, all_fields): (Rc<[Field]>, _) = (table.fields.into(), [table.fields, &metadata].concat());
    let open = move |_: &[usize], _| -> Box<dyn Source> {
        let decoder = format.decoder(&physical, &Vec::from_iter(0..physical.len()));
        let (stream, consumer, metadata) = (stream.clone(), consumer.clone(), metadata.clone());
        Box::new(Reader { stream, consumer, metadata, decoder, next: start, end })
    };
    let mut source = TableSource::new(table.name, "stream", &all_fields, Rc::new(open));
    (source.legacy, source.parallelism, source.is_single) = (false, Some(1), true);
    source.external.reporting = Reporting::Full;
    Ok(source)
}

struct Reader {
    stream: Rc<Stream>,
    /// Under this name the stream keeps its position, for a later job.
    consumer: Option<String>,
    metadata: Vec<Field>,
    decoder: Box<dyn Decoder>,
    next: u64,
    end: Option<u64>,
}

impl Reader {
    fn unread(&self) -> u64 {
        let span = self.stream.span();
        self.end.unwrap_or(span.end).saturating_sub(self.next.max(span.start))
    }

    /// Decodes the events as the lines of one text, which is far quicker. Only if that gives a row for each.
    fn decode_together(&self, events: &[Rc<Event>]) -> Option<Vec<Batch>> {
        let mut text = String::new();
        for Event { body, .. } in events.iter().map(|event| &**event) {
            // Nothing else can hold two rows, or reads otherwise at the start of a text.
            let is_json_array = body.trim_ascii_start().starts_with('[');
            if is_json_array || body.starts_with('\u{feff}') || memchr::memchr2(b'\n', b'\r', body.as_bytes()).is_some()
            {
                return None;
            }
            text.extend([body, "\n"]);
        }
        let mut parts = Vec::new();
        (self.decode(text, events.len(), &mut parts).ok()? == events.len()).then_some(parts)
    }

    /// Returns the number of rows that it has added.
    fn decode(&self, text: String, likely_rows: usize, parts: &mut Vec<Batch>) -> Result<usize> {
        let (text, mut cursor, mut rows) = (Rc::new(text), Cursor::default(), 0);
        while cursor.offset < text.len() {
            let part = self.decoder.read(&text, &mut cursor, likely_rows)?;
            if part.len == 0 {
                break;
            }
            rows += part.len;
            parts.push(part);
        }
        Ok(rows)
    }
}

impl Source for Reader {
    fn read(&mut self, max_rows: usize, context: &mut Context) -> Result<Batch> {
        let (events, next) = self.stream.events(self.next, self.unread().min(max_rows as u64) as usize);
        context.external_bytes += events.iter().map(|event| event.bytes()).sum::<u64>();
        let (mut parts, mut event_of_row) = (Vec::new(), Vec::new());
        if let Some(together) = self.decode_together(&events) {
            (parts, event_of_row) = (together, events.iter().collect());
        } else {
            for (event, number) in events.iter().zip(next - events.len() as u64..) {
                let rows = self.decode(event.body.to_string(), 1, &mut parts);
                let rows = rows.map_err(|error| error.within(format!("Event {number} of the stream")))?;
                event_of_row.extend(std::iter::repeat_n(event, rows));
            }
        }
        let mut batch = Batch::concat(&parts.iter().map(|part| (part, 0..part.len)).collect::<Vec<_>>());
        if batch.len > 0 {
            let cell = |row: usize, field: usize| match self.metadata[field].name.as_str() {
                HEADERS => event_of_row[row].headers(),
                _ => Datum::integer(event_of_row[row].timestamp),
            };
            batch.columns.extend(to_batch(&self.metadata, batch.len, &cell)?.columns);
        }
        self.next = next;
        self.consumer.iter().for_each(|consumer| self.stream.seek(consumer, next));
        Ok(batch)
    }

    fn remaining_rows(&self) -> Option<u64> {
        self.end.map(|_| self.unread())
    }

    fn has_rows_now(&self) -> bool {
        self.unread() > 0
    }

    fn backlog(&self) -> Option<u64> {
        Some(self.unread())
    }

    fn snapshot(&self) -> State {
        State::new(self.next, 8)
    }

    fn restore(&mut self, saved: &Saved) {
        self.next = saved.all().next().copied().unwrap_or(self.next);
    }
}

pub fn sink(options: &Options, stream: Rc<Stream>) -> Result<TableSink> {
    let (table, format) = (options.table, checked_format(options)?);
    options.allow("consumer scan.startup.mode scan.bounded.mode");
    let written = table.metadata.iter().filter(|column| !column.is_virtual);
    if let Some(column) = written.clone().find(|column| column.key == "timestamp") {
        let error = Error::invalid("A stream sets each event's `timestamp` itself");
        return Err(error.with_hint("Declare the column VIRTUAL.").at(column.span));
    }
    let metadata = written.map(metadata_field).collect::<Result<Vec<_>>>()?;
    let writer = Writer { stream, format, fields: table.fields.into(), headers: metadata.first().cloned() };
    let mut sink = TableSink::new(table.name, "stream", Shape::Writer, Rc::new(move |_| Box::new(writer.clone()) as _));
    (sink.metadata, sink.external.reporting) = (metadata, Reporting::Full);
    Ok(sink)
}

#[derive(Clone)]
struct Writer {
    stream: Rc<Stream>,
    format: Rc<dyn Format>,
    fields: Rc<[Field]>,
    headers: Option<Field>,
}

impl Operator for Writer {
    fn process(&mut self, _port: usize, batch: Batch, context: &mut Context) -> Result<Batch> {
        let mut body = String::new();
        for row in 0..batch.len {
            let (physical, metadata) = batch.columns.split_at(self.fields.len());
            body.clear();
            self.format.write_row(&mut body, &self.fields, physical, row)?;
            let headers = metadata.first().zip(self.headers.as_ref());
            let headers = headers.map(|(column, field)| to_datum(column, row, &field.data_type.kind));
            self.stream.send(&body, &headers.unwrap_or_default())?;
            context.external_bytes += body.len() as u64;
        }
        Ok(batch.without_rows())
    }
}
