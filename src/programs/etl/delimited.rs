//! A line of CSV or JSON as a record's fields.

use super::built_in::Setup;
use super::schema::{Schema, Verdict};
use crate::connectors::{is_header, is_named, other_delimiter};
use crate::error::{Error, Result};
use crate::storage::namespace::datum::Datum;
use crate::storage::namespace::records::RecordsBuilder;
use csv_core::{ReadRecordResult, Reader, ReaderBuilder};
use serde_json::Value as Json;
use std::cell::RefCell;

/// A property that is one character, where `\t` stands for a tab.
pub fn delimiter(setup: &Setup, key: &str) -> Result<Option<u8>> {
    let read = |text: String| match text.replace("\\t", "\t").as_bytes() {
        &[byte] => Ok(byte),
        _ => Err(Error::unsupported(format!("`{key}` must be one ASCII character, but is '{text}'"))),
    };
    setup.text(key).map(read).transpose()
}

pub struct Splitter {
    delimiter: char,
    /// What to set for another, as a message names it.
    setting: String,
    /// The reader, and room for the unquoted fields and their ends.
    state: RefCell<(Reader, Vec<u8>, Vec<usize>)>,
}

impl Splitter {
    pub fn new(delimiter: u8, setting: String) -> Self {
        let reader = ReaderBuilder::new().delimiter(delimiter).build();
        Self { delimiter: delimiter.into(), setting, state: RefCell::new((reader, vec![], vec![])) }
    }

    /// Hands the fields of each row in `text` to `take`.
    pub fn split(&self, text: &str, take: &mut dyn FnMut(&[&str])) {
        let (reader, bytes, ends) = &mut *self.state.borrow_mut();
        reader.reset();
        bytes.resize(bytes.len().max(text.len() + 1), 0);
        ends.resize(ends.len().max(text.len() + 2), 0);
        let (mut rest, mut written, mut count) = (text.as_bytes(), 0, 0);
        loop {
            let (result, read, more_bytes, more_ends) =
                reader.read_record(rest, &mut bytes[written..], &mut ends[count..]);
            (rest, written, count) = (&rest[read..], written + more_bytes, count + more_ends);
            match result {
                ReadRecordResult::InputEmpty => {}
                ReadRecordResult::Record => {
                    let (row, mut start) = (std::str::from_utf8(&bytes[..written]).unwrap_or_default(), 0);
                    let field = |&end: &usize| row.get(std::mem::replace(&mut start, end)..end).unwrap_or_default();
                    take(&ends[..count].iter().map(field).collect::<Vec<_>>());
                    (written, count) = (0, 0);
                }
                _ => return,
            }
        }
    }

    pub fn check_count(&self, fields: &[&str], expected: usize) -> Verdict {
        if fields.len() == expected {
            return Ok(());
        }
        let separator = self.delimiter.escape_default();
        Err(format!("the schema has {expected} fields, but the row has {} between '{separator}'", fields.len()))
    }

    /// Adds the likely cause to the problem of a line that was to have `expected` fields.
    pub fn with_cause(&self, problem: String, line: &str, schema: &Schema, expected: usize) -> String {
        let (delimiter, setting) = (self.delimiter.to_string(), &self.setting);
        if let Some(other) = other_delimiter(line, &delimiter, expected) {
            format!("{problem}. The fields seem to have another delimiter: set {setting} to '{other}'")
        } else if is_header(line, &delimiter, &schema.names()) {
            format!("{problem}. This looks like a header. A File's `skipHeader` skips one that is its first line")
        } else if line.matches('"').count() % 2 == 1 {
            format!(
                "{problem}. A quote is not closed. With `enableMultilineSupport` a File reads values of several lines"
            )
        } else {
            problem
        }
    }
}

/// How a source makes a record of a line, by its `format`.
pub enum LineFormat {
    Text,
    Delimited(Box<Splitter>, Schema),
    Json(Option<Schema>),
}

impl LineFormat {
    /// The source fills the field `own_field` itself.
    pub fn new(setup: &Setup, delimiter_key: &str, own_field: &str) -> Result<Self> {
        let default = match setup.text_or("format", "text").to_lowercase().as_str() {
            "text" => return Ok(Self::Text),
            "json" => return Ok(Self::Json(setup.schema()?.map(|schema| schema.without(own_field)))),
            "tsv" => b'\t',
            _ => b',',
        };
        let splitter = Splitter::new(delimiter(setup, delimiter_key)?.unwrap_or(default), format!("`{delimiter_key}`"));
        Ok(Self::Delimited(splitter.into(), setup.required_schema()?.without(own_field)))
    }

    /// Whether a line of a file holds no record: it is blank, or an empty row of a spreadsheet.
    pub fn is_empty_row(&self, line: &str) -> bool {
        match self {
            Self::Text => false,
            Self::Delimited(splitter, _) => line.chars().all(|it| it.is_whitespace() || it == splitter.delimiter),
            Self::Json(_) => line.trim().is_empty(),
        }
    }

    /// Fields are read by position, so values would land in the wrong ones if the header has them in another order.
    pub fn check_header(&self, header: &str) -> Verdict {
        let Self::Delimited(splitter, schema) = self else { return Ok(()) };
        let (cells, names): (Vec<_>, _) = (header.split(splitter.delimiter).collect(), schema.names());
        let moved = names.iter().zip(&cells).find(|(name, cell)| !is_named(cell, name));
        match moved.filter(|_| names.iter().all(|name| cells.iter().any(|cell| is_named(cell, name)))) {
            Some((name, cell)) => Err(format!("the header has `{cell}` where the schema has `{name}`")),
            None => Ok(()),
        }
    }

    pub fn write(&self, line: &str, record: &mut RecordsBuilder) -> Verdict {
        match self {
            Self::Text => _ = record.field("body", &Datum::text(line)),
            Self::Delimited(splitter, schema) => {
                let mut verdict = None;
                splitter.split(line, &mut |fields| {
                    let mut values = fields.iter().copied().map(Datum::text);
                    let fits = if verdict.is_some() { Err("there is more than one row".into()) } else { Ok(()) };
                    let fits = fits.and(splitter.check_count(fields, schema.fields.len()));
                    verdict = Some(fits.and_then(|()| schema.write(record, |_, _| values.next().unwrap_or_default())));
                });
                let verdict = verdict.unwrap_or(Err("the row is empty".into()));
                return verdict.map_err(|problem| splitter.with_cause(problem, line, schema, schema.fields.len()));
            }
            Self::Json(schema) => {
                let json = parse_json(line)?;
                let object = json.as_object().ok_or("the JSON is not an object")?;
                match schema {
                    Some(schema) => schema.write(record, |_, name| Datum::from_json(&json[name]))?,
                    None => object.iter().for_each(|(name, value)| _ = record.field(name, &Datum::from_json(value))),
                }
            }
        }
        Ok(())
    }
}

pub fn parse_json(text: &str) -> Verdict<Json> {
    serde_json::from_str(text.trim_start_matches('\u{feff}')).map_err(|error| match error.is_eof() {
        true => "the JSON ends early. Each line or event must hold one whole object".into(),
        false => format!("this is not JSON: {error}"),
    })
}
