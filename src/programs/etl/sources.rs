//! The built-in sources.

use super::built_in::Setup;
use super::delimited::LineFormat;
use crate::error::{Error, Result};
use crate::programs::dataflow::{Emitter, Listed, StreamFeed, Work};
use crate::storage::File;
use crate::storage::namespace::datum::Datum;
use crate::storage::namespace::records::RecordsBuilder;
use crate::storage::namespace::stream::Event;
use crate::storage::namespace::table::Entry;
use serde_json::json;
use std::ops::Range;
use std::rc::Rc;

/// A Worker follows the stream. A MapReduce reads the `duration` that ended `delay` ago.
pub fn stream(setup: &Setup) -> Result<Work> {
    let (run, format) = (setup.run, LineFormat::new(setup, "format.setting.delimiter", "ts")?);
    let stream = run.program.namespace.stream(&setup.required("name")?)?;
    let convert = move |event: &Event, emitter: &mut Emitter| {
        let write = |record: &mut RecordsBuilder| {
            record.field("ts", &Datum::integer(event.timestamp)).field("headers", &event.headers());
            format.write(&event.body, record)
        };
        emitter.try_record(write, || json!({ "ts": event.timestamp, "body": event.body }));
    };
    if !run.is_batch() {
        return Ok(StreamFeed::work(stream, format!("{}.{}", run.name(), setup.plugin.name), Rc::new(convert)));
    }
    let (duration, delay) = (setup.millis("duration")?, setup.millis("delay")?.unwrap_or(0));
    let journal = run.program.namespace.journal.clone();
    let list = move || {
        let (end, (mut events, _)) = (journal.now_ms.get() - delay, stream.events(0, usize::MAX));
        events.retain(|event| event.timestamp <= end && duration.is_none_or(|span| event.timestamp > end - span));
        Ok(events)
    };
    Ok(Listed::work(list, move |event: &Rc<Event>, emitter| convert(event, emitter)))
}

pub fn key_values(setup: &Setup) -> Result<Work> {
    Ok(Listed::entries(setup.run.program.namespace.table(&setup.required("name")?)?.0))
}

pub fn rows(setup: &Setup) -> Result<Work> {
    let (table, _) = setup.run.program.namespace.table(&setup.required("name")?)?;
    let (schema, row_field) = (setup.schema()?, setup.text("schema.row.field"));
    let convert = move |(key, columns): &Entry, emitter: &mut Emitter| {
        let mut row = serde_json::Map::from_iter(row_field.iter().map(|field| (field.clone(), json!(**key))));
        row.extend(columns.to_object().unwrap_or_default());
        let write = |record: &mut RecordsBuilder| match &schema {
            Some(schema) => schema.write(record, |_, name| row.get(name).map_or(Datum::Null, Datum::from_json)),
            None => {
                row.iter().for_each(|(name, value)| _ = record.field(name, &Datum::from_json(value)));
                Ok(())
            }
        };
        emitter.try_record(write, || row.clone().into());
    };
    Ok(Listed::work(move || Ok(table.all()), convert))
}

struct Line {
    file: Rc<File>,
    bytes: Range<usize>,
    number: usize,
}

impl Line {
    fn text(&self) -> &str {
        &self.file.text[self.bytes.clone()]
    }
}

pub fn file(setup: &Setup) -> Result<Work> {
    let (files, path, path_field) = (setup.run.files.clone(), setup.required("path")?, setup.text("pathField"));
    let format = Rc::new(LineFormat::new(setup, "delimiter", path_field.as_deref().unwrap_or_default())?);
    let (skips_header, is_multiline) = (setup.is_on("skipHeader"), setup.is_on("enableMultilineSupport"));
    let listed_format = format.clone();
    let list = move || {
        let (found, mut lines) = (files.read(&path)?, Vec::new());
        if found.is_empty() {
            return Err(
                Error::invalid(format!("There is no file at {path}")).with_hint("Put one there with writeFile().")
            );
        }
        for file in found.into_iter().map(Rc::new) {
            let mut rows = lines_of(&file, is_multiline).filter(|line| !listed_format.is_empty_row(line.text()));
            if let Some(header) = skips_header.then(|| rows.next()).flatten() {
                listed_format.check_header(header.text()).map_err(|problem| {
                    Error::data(format!("{}: {problem}", file.path))
                        .with_hint("Fields are read by position. List them in the `schema` in the file's order.")
                })?;
            }
            lines.extend(rows);
        }
        Ok(lines)
    };
    let convert = move |line: &Line, emitter: &mut Emitter| {
        let (Line { file, bytes, number }, text) = (line, line.text());
        let write = |record: &mut RecordsBuilder| {
            if matches!(*format, LineFormat::Text) {
                record.field("offset", &Datum::Number(bytes.start as f64));
            }
            format.write(text, record).map_err(|problem| format!("{}, line {number}: {problem}", file.path))?;
            path_field.iter().for_each(|field| _ = record.field(field, &Datum::text(&file.path)));
            Ok(())
        };
        emitter.try_record(write, || json!({ "offset": bytes.start, "body": text }));
    };
    Ok(Listed::work(list, convert))
}

/// A line ends in LF, CRLF or CR. With `is_multiline`, it goes on for as long as a quote is open.
fn lines_of(file: &Rc<File>, is_multiline: bool) -> impl Iterator<Item = Line> {
    let text = file.text.as_bytes();
    let (mut next, mut lines) = (text.len() - file.text.trim_start_matches('\u{feff}').len(), 0);
    std::iter::from_fn(move || {
        let (start, number, mut quotes) = (Some(next).filter(|&start| start < text.len())?, lines + 1, 0);
        loop {
            let end = memchr::memchr2(b'\n', b'\r', &text[next..]).map_or(text.len(), |length| next + length);
            quotes += if is_multiline { memchr::memchr_iter(b'"', &text[next..end]).count() } else { 0 };
            (next, lines) = (end + 1 + usize::from(text[end..].starts_with(b"\r\n")), lines + 1);
            if quotes % 2 == 0 || next >= text.len() {
                return Some(Line { file: file.clone(), bytes: start..end, number });
            }
        }
    })
}
