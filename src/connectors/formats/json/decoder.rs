//! Reads lines of JSON into columns.

use super::compact::write_compact;
use super::scanner::{Members, Scanner};
use super::{Json, contains};
use crate::connectors::formats::cells::{Cell, Cells, Grid, Kind, excerpt};
use crate::connectors::formats::scalars::Scalars;
use crate::connectors::formats::{BYTE_ORDER_MARK, Cursor, Decoder};
use crate::connectors::hash_map::maps;
use crate::data::text::unescape;
use crate::data::{Batch, Column, DataType, Field, TypeKind, Values};
use crate::error::{Error, Result, line_and_column};
use std::rc::Rc;

pub struct JsonDecoder {
    fields: Vec<Field>,
    scalars: Scalars,
    needs_all_fields: bool,
    /// With a DECIMAL anywhere in the row, Flink reads all fractions as decimals.
    keeps_decimals: bool,
}

impl Decoder for JsonDecoder {
    fn read(&self, text: &Rc<String>, cursor: &mut Cursor, max_rows: usize) -> Result<Batch> {
        let mut grid = Grid::for_batch(self.fields.len(), max_rows);
        let mut members = Members::new(&self.fields, text);
        let mut scanner = Scanner::new(text, cursor.offset);
        let mut rows = 0;
        while rows < grid.capacity && (cursor.in_array || find_row(&mut scanner, text, &mut cursor.in_array)) {
            cursor.row_start = scanner.at;
            let found = members.read(&mut scanner, &mut grid, rows);
            let has_more = if cursor.in_array && found.is_some() { scanner.has_more(b']') } else { Some(false) };
            match (found, has_more) {
                (Some(found), Some(_)) => {
                    self.check_found(found, &self.fields, text, cursor.row_start)?;
                    rows += 1;
                }
                _ if self.scalars.ignores_errors => grid.clear_row(rows),
                _ => return Err(malformed(text, cursor.row_start, scanner)),
            }
            cursor.in_array = has_more == Some(true) && scanner.at < text.len();
            if !cursor.in_array {
                if text.as_bytes()[scanner.at..].starts_with(b"\r{") {
                    return Err(Error::data("the line ends in a bare CR, so Flink would skip the rows after it")
                        .with_hint("Save the file with LF or CRLF line ends."));
                }
                scanner.skip_line();
            }
        }
        cursor.offset = scanner.at;
        self.convert(grid, rows, text, &self.fields)
    }
}

/// Skips empty lines, and enters a line that is an array of rows. Returns false at the end of the text.
#[inline]
fn find_row(scanner: &mut Scanner, text: &str, in_array: &mut bool) -> bool {
    loop {
        match &text.as_bytes()[scanner.at..] {
            [] => return false,
            [b'{', ..] => return true,
            [b'\n', ..] | [b'\r', b'\n', ..] => scanner.skip_line(),
            rest if rest.starts_with(BYTE_ORDER_MARK) => scanner.at += BYTE_ORDER_MARK.len(),
            _ => match scanner.enter(*b"[]") {
                Some(false) => scanner.skip_line(),
                has_items => {
                    *in_array = has_items.is_some();
                    return true;
                }
            },
        }
    }
}

fn malformed(text: &str, row_start: usize, scanner: Scanner) -> Error {
    const ONE_A_LINE: &str = "Flink reads one whole JSON object from each line.";
    let line = text[..scanner.at].rsplit('\n').next().unwrap_or_default();
    if scanner.is_at_line_end() {
        return if line.trim_ascii().is_empty() {
            Error::data("the line holds only blanks").with_hint("Flink skips a line only if it is quite empty.")
        } else {
            Error::data("the line ends in the middle of its JSON")
                .with_hint(format!("{ONE_A_LINE} `jq -c` joins the lines of a pretty-printed file."))
        };
    }
    let rest = excerpt(text[scanner.at..].lines().next().unwrap_or_default());
    if scanner.at == row_start {
        return Error::data(format!("{rest} is not a JSON object")).with_hint(ONE_A_LINE);
    }
    let (_, column) = line_and_column(line, line.len());
    Error::data(format!("the JSON is malformed at column {column}, at {rest}"))
        .with_hint("To skip such lines, set 'json.ignore-parse-errors' = 'true'.")
}

impl JsonDecoder {
    pub fn new(json: &Json, fields: Vec<Field>) -> Self {
        let is_decimal = |kind: &_| matches!(kind, TypeKind::Decimal { .. });
        let keeps_decimals = fields.iter().any(|field| contains(&field.data_type.kind, is_decimal));
        Self { fields, scalars: json.scalars, needs_all_fields: json.needs_all_fields, keeps_decimals }
    }

    #[inline]
    fn check_found(&self, found: usize, fields: &[Field], text: &str, object_start: usize) -> Result<()> {
        if self.needs_all_fields && found < fields.len() { Err(missing(fields, text, object_start)) } else { Ok(()) }
    }

    fn convert(&self, grid: Grid, rows: usize, text: &Rc<String>, fields: &[Field]) -> Result<Batch> {
        grid.convert(rows, text, fields, &|field, cells| self.column(&field.data_type, cells))
    }

    fn column(&self, data_type: &DataType, mut cells: Cells) -> Result<Column> {
        let (kind, text) = (&data_type.kind, &cells.buffer.clone());
        let opening = match kind {
            TypeKind::Array(_) => '[',
            TypeKind::Map(..) | TypeKind::Row(_) => '{',
            _ => {
                cells.resolve(&|out, text, kind| match kind {
                    Kind::Nested => _ = write_compact(out, text, self.keeps_decimals),
                    _ => unescape(out, text),
                });
                return self.scalars.column(data_type, &cells);
            }
        };
        // Where each value starts, if it has the right shape.
        let mut starts = Vec::with_capacity(cells.cells.len());
        for cell in cells.cells {
            let fits = cell.kind == Kind::Nested && cell.text(text).starts_with(opening);
            if !fits && cell.kind != Kind::Null {
                self.scalars.refuse(kind, cell.text(text))?;
            }
            starts.push(fits.then_some(cell.start as usize));
        }
        let values = match kind {
            TypeKind::Row(fields) => self.rows(fields, text, &starts)?,
            _ => self.collections(kind, text, &starts)?,
        };
        Ok(Column::new(values, starts.iter().map(Option::is_none).collect()))
    }

    fn rows(&self, fields: &[Field], text: &Rc<String>, starts: &[Option<usize>]) -> Result<Values> {
        let (mut grid, mut members) = (Grid::new(fields.len(), starts.len()), Members::new(fields, text));
        for (row, start) in starts.iter().enumerate() {
            if let &Some(start) = start {
                let found = members.read(&mut Scanner::new(text, start), &mut grid, row);
                self.check_found(found.unwrap_or(0), fields, text, start)?;
            }
        }
        Ok(Values::Row(self.convert(grid, starts.len(), text, fields)?.columns))
    }

    fn collections(&self, kind: &TypeKind, text: &Rc<String>, starts: &[Option<usize>]) -> Result<Values> {
        let (mut keys, mut items, mut offsets) = (Vec::new(), Vec::new(), vec![0]);
        for start in starts {
            start.and_then(|start| push_items(text, start, &mut keys, &mut items));
            offsets.push(items.len() as u32);
        }
        let column = |data_type, cells| self.column(data_type, Cells::new(text, cells));
        Ok(match kind {
            TypeKind::Map(key, value) => maps(&offsets, &key.kind, &column(key, keys)?, &column(value, items)?),
            _ => Values::List {
                offsets,
                items: Rc::new(column(&kind.item_type().unwrap_or(TypeKind::Null.nullable()), items)?),
            },
        })
    }
}

/// Adds the items of the array at `start`, or the keys and values of the object.
fn push_items(text: &str, start: usize, keys: &mut Vec<Cell>, items: &mut Vec<Cell>) -> Option<()> {
    let mut scanner = Scanner::new(text, start);
    let is_object = scanner.peek() == b'{';
    let brackets = if is_object { *b"{}" } else { *b"[]" };
    let mut has_more = scanner.enter(brackets)?;
    while has_more {
        if is_object {
            keys.push(scanner.key()?);
        }
        items.push(scanner.value(1)?);
        has_more = scanner.has_more(brackets[1])?;
    }
    Some(())
}

fn missing(fields: &[Field], text: &str, object_start: usize) -> Error {
    let mut keys = Vec::new();
    push_items(text, object_start, &mut keys, &mut Vec::new());
    let is_absent = |field: &&Field| keys.iter().all(|key| key.text(text) != field.name);
    let name = fields.iter().find(is_absent).map_or("", |field| &field.name);
    Error::data(format!("field `{name}` is missing"))
        .with_hint("Without 'json.fail-on-missing-field', a missing field is NULL.")
        .suggesting(name, keys.iter().map(|key| key.text(text)))
}
