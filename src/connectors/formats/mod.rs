//! File formats. A decoder first cuts a batch of rows into cells, then converts the cells a column at a time.

mod cells;
mod csv;
mod debezium;
mod json;
mod scalars;
mod scan;

use super::options::{Choices, Options};
use crate::data::{Batch, Column, Field, RowKind, Texts, TypeKind};
use crate::error::Result;
use cells::{Cell, Cells, Kind};
use scalars::{Dialect, Scalars};
use std::rc::Rc;

#[cfg(feature = "tools")]
pub use csv::hints::{is_header, is_named, other_delimiter};

pub const FORMATS: Choices = Choices {
    key: "format",
    supported: "csv json debezium-json",
    lacking: "raw avro avro-confluent parquet orc protobuf debezium-avro-confluent canal-json maxwell-json ogg-json",
};

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

pub fn format(options: &Options) -> Result<Rc<dyn Format>> {
    named(options.choice(&FORMATS)?, options)
}

/// A format that is only imitated is held as JSON, or as Debezium's if it is one of changes.
pub fn named(name: &str, options: &Options) -> Result<Rc<dyn Format>> {
    Ok(match name {
        "csv" => Rc::new(csv::Csv::new(options)?),
        _ if name.ends_with("-json") || name.starts_with("debezium") => Rc::new(debezium::Debezium::new(options)?),
        _ => Rc::new(json::Json::new(options, "json")?),
    })
}

/// Reads each text as JSON reads a string. The type must not be nested.
pub fn parsed_column(kind: &TypeKind, texts: Texts) -> Result<Column> {
    let cells = texts.views.iter().map(|&(start, end)| Cell { start, end, kind: Kind::Text }).collect();
    let scalars = Scalars { dialect: Dialect::Json, ignores_errors: false };
    scalars.column(&kind.clone().nullable(), &Cells { buffer: texts.buffer, cells })
}

pub trait Format {
    /// Refuses the types that it cannot hold.
    fn check(&self, fields: &[Field]) -> Result<()>;

    /// Reads `columns` of a file that holds `fields`.
    fn decoder(&self, fields: &Rc<[Field]>, columns: &[usize]) -> Box<dyn Decoder>;

    /// Writes a line, without its end.
    fn write_row(&self, out: &mut String, fields: &[Field], columns: &[Rc<Column>], row: usize) -> Result<()>;

    fn write_change(
        &self,
        out: &mut String,
        _kind: RowKind,
        fields: &[Field],
        columns: &[Rc<Column>],
        row: usize,
    ) -> Result<()> {
        self.write_row(out, fields, columns, row)
    }

    /// Whether a line can be an update or a delete.
    fn holds_changes(&self) -> bool {
        false
    }

    /// Flink cannot resume a bulk format's file, so it closes one at each checkpoint.
    fn is_bulk(&self) -> bool;
}

pub trait Decoder {
    /// Up to `max_rows` rows, and none only at the end of the text.
    fn read(&self, text: &Rc<String>, cursor: &mut Cursor, max_rows: usize) -> Result<Batch>;
}

/// A decoder's place in a file.
#[derive(Clone, Copy, Default)]
pub struct Cursor {
    pub offset: usize,
    /// Where the last row that was read began.
    pub row_start: usize,
    /// Whether `offset` is at an item of a JSON array of rows.
    in_array: bool,
}
