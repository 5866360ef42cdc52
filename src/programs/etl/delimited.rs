//! A line of CSV or JSON as a record's fields.

use super::built_in::Setup;
use super::schema::{Schema, Verdict};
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
    delimiter: u8,
    /// The reader, and room for the unquoted fields and their ends.
    state: RefCell<(Reader, Vec<u8>, Vec<usize>)>,
}

impl Splitter {
    pub fn new(delimiter: u8) -> Self {
        Self { delimiter, state: RefCell::new((ReaderBuilder::new().delimiter(delimiter).build(), vec![], vec![])) }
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
        let separator = char::from(self.delimiter).escape_default();
        Err(format!("the schema has {expected} fields, but the row has {} between '{separator}'", fields.len()))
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
        let splitter = Splitter::new(delimiter(setup, delimiter_key)?.unwrap_or(default));
        Ok(Self::Delimited(splitter.into(), setup.required_schema()?.without(own_field)))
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
                return verdict.unwrap_or(Err("the row is empty".into()));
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
    serde_json::from_str(text).map_err(|error| format!("this is not JSON: {error}"))
}
