//! Converts cells to values that are not nested. A quick parser takes the usual spelling, and a careful one the rest.

use super::cells::{Cell, Cells, Kind, excerpt};
use crate::data::text::{self, Date, DateTime, NANOS_PER_DAY, NANOS_PER_MILLI, ParsedDecimal, Plain, days_in_month};
use crate::data::{Column, DataType, Layout, Texts, TypeKind, Value, Values};
use crate::error::{Error, Result};
use crate::whole_module::whole_module_only;
use base64::prelude::{BASE64_STANDARD, Engine};

/// The formats differ a little in the spellings that they take.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Dialect {
    Csv,
    Json,
    JsonIso,
}

#[derive(Clone, Copy)]
pub struct Scalars {
    pub dialect: Dialect,
    /// A bad value becomes null.
    pub ignores_errors: bool,
}

/// Parses a column quickly where it can, into the given variant of `Values` and `Value`.
macro_rules! parsed {
    ($self:ident, $kind:ident, $cells:ident, $variant:ident, $parse:expr) => {{
        let mut values = vec![Default::default(); $cells.cells.len()];
        let missed = parse_each($cells, &mut values, $parse);
        let mut nulls = vec![false; if missed.is_empty() { 0 } else { values.len() }];
        $self.parse_missed($kind, $cells, &missed, &mut |row, value| match value {
            Value::$variant(value) => values[row] = value,
            _ => nulls[row] = true,
        })?;
        Column::new(Values::$variant(values), nulls)
    }};
}

/// Returns the rows that `parse` could not read.
#[inline(never)]
fn parse_each<T>(cells: &Cells, values: &mut [T], parse: impl Fn(&[u8], Cell) -> Option<T>) -> Vec<usize> {
    let (buffer, mut missed) = (cells.buffer.as_bytes(), Vec::new());
    for (row, (cell, slot)) in cells.cells.iter().zip(values).enumerate() {
        match parse(buffer, *cell) {
            Some(value) => *slot = value,
            None => missed.push(row),
        }
    }
    missed
}

impl Scalars {
    pub fn column(self, data_type: &DataType, cells: &Cells) -> Result<Column> {
        let kind = &data_type.kind;
        Ok(match *kind {
            TypeKind::Char(_) | TypeKind::VarChar(_) => {
                let views = cells.cells.iter().map(|cell| (cell.start, cell.end)).collect();
                let nulls = cells.cells.iter().map(|cell| cell.kind == Kind::Null).collect();
                Column::new(Values::Text(Texts { buffer: cells.buffer.clone(), views }), nulls)
            }
            TypeKind::TinyInt | TypeKind::SmallInt | TypeKind::Int | TypeKind::BigInt => {
                let unused = 64 - integer_bits(kind);
                parsed!(self, kind, cells, Long, |buffer, cell| {
                    let value = match cell.short_number(buffer) {
                        Some(Plain { digits, scale: None, .. }) => digits as i64,
                        _ => text::parse_long(cell.bytes(buffer))?,
                    };
                    (value << unused >> unused == value).then_some(value)
                })
            }
            TypeKind::Decimal { precision: precision @ ..=18, scale } => {
                parsed!(self, kind, cells, Long, |buffer, cell| {
                    let short = cell.short_number(buffer).and_then(|number| number.unscaled(precision, scale));
                    short.or_else(|| match text::parse_decimal(cell.bytes(buffer), precision, scale) {
                        ParsedDecimal::Unscaled(unscaled) => Some(unscaled as i64),
                        _ => None,
                    })
                })
            }
            TypeKind::Double => parsed!(self, kind, cells, Double, |buffer, cell| {
                cell.short_number(buffer).and_then(Plain::double).or_else(|| text::parse_double(cell.bytes(buffer)))
            }),
            TypeKind::Timestamp(..=3) => {
                let separator = self.separator();
                parsed!(self, kind, cells, Long, |buffer, cell| {
                    text::parse_timestamp(cell.bytes(buffer), separator).map(DateTime::to_millis)
                })
            }
            TypeKind::Date => parsed!(self, kind, cells, Long, |buffer, cell| text::parse_date(cell.bytes(buffer))),
            TypeKind::Boolean => parsed!(self, kind, cells, Bool, |buffer, cell| match cell.bytes(buffer) {
                b"true" => Some(true),
                b"false" => Some(false),
                _ => None,
            }),
            _ => {
                let values = cells.cells.iter().map(|&cell| self.value(kind, cell, &cells.buffer));
                Column::from_values(data_type, &values.collect::<Result<Vec<_>>>()?)
            }
        })
    }

    fn parse_missed(
        self,
        kind: &TypeKind,
        cells: &Cells,
        rows: &[usize],
        set: &mut dyn FnMut(usize, Value),
    ) -> Result<()> {
        for &row in rows {
            set(row, self.value(kind, cells.cells[row], &cells.buffer)?);
        }
        Ok(())
    }

    fn value(self, kind: &TypeKind, cell: Cell, buffer: &str) -> Result<Value> {
        if cell.kind == Kind::Null {
            return Ok(Value::Null);
        }
        let text = cell.text(buffer);
        match self.parse(kind, text, cell.kind == Kind::Bare) {
            Some(value) => Ok(value),
            None => self.refuse(kind, text).map(|()| Value::Null),
        }
    }

    /// Fails, unless bad values are ignored.
    pub fn refuse(self, kind: &TypeKind, text: &str) -> Result<()> {
        if self.ignores_errors {
            return Ok(());
        }
        Err(Error::data(format!("{} is not a valid {kind}", excerpt(text))).with_hint(self.hint(kind, text)))
    }

    fn parse(self, kind: &TypeKind, text: &str, is_bare: bool) -> Option<Value> {
        let (raw, is_csv) = (text.as_bytes(), self.dialect == Dialect::Csv);
        let trimmed = raw.trim_ascii();
        let is_wide = kind.layout() == Layout::Wide;
        Some(match *kind {
            TypeKind::Boolean => Value::Bool(trimmed.eq_ignore_ascii_case(b"true")),
            TypeKind::TinyInt | TypeKind::SmallInt | TypeKind::Int | TypeKind::BigInt => {
                let bits = integer_bits(kind);
                let truncates = is_bare && bits >= 32 && text.contains(['.', 'e', 'E']);
                let truncated = || text::parse_double(raw).filter(|real| real.abs() <= i64::MAX as f64);
                let value = if truncates { truncated()? as i64 } else { text::parse_long(trimmed)? };
                matches!(value >> (bits - 1), -1 | 0).then_some(Value::Long(value))?
            }
            TypeKind::Float => Value::Double(text::parse_float(raw)?.into()),
            TypeKind::Double => Value::Double(text::parse_double(raw)?),
            TypeKind::Decimal { precision, scale } => {
                match text::parse_decimal(if is_csv { raw } else { trimmed }, precision, scale) {
                    ParsedDecimal::Unscaled(unscaled) if is_wide => Value::Wide(unscaled),
                    ParsedDecimal::Unscaled(unscaled) => Value::Long(unscaled as i64),
                    ParsedDecimal::Overflow => Value::Null,
                    ParsedDecimal::Malformed => return None,
                }
            }
            TypeKind::Date if is_csv => Value::Long(loose_date(text, 1).filter(|date| date.day <= 31)?.to_days()),
            TypeKind::Date => Value::Long(text::parse_date(raw)?),
            TypeKind::Time(precision) if is_csv => {
                let millis = iso_time(raw)? / NANOS_PER_MILLI;
                Value::Long(millis - millis % 10i64.pow(3 - u32::from(precision.min(3))))
            }
            TypeKind::Time(_) => Value::Long(sql_time(raw)? % NANOS_PER_DAY / NANOS_PER_MILLI),
            TypeKind::Timestamp(_) | TypeKind::TimestampLtz(_) => {
                let mut text = if is_csv { text.trim_ascii() } else { text };
                if matches!(kind, TypeKind::TimestampLtz(_)) {
                    text = text.strip_suffix('Z')?;
                }
                let timestamp = self.timestamp(text)?;
                if is_wide { Value::Wide(timestamp.to_nanos()) } else { Value::Long(timestamp.to_millis()) }
            }
            TypeKind::Binary(_) | TypeKind::VarBinary(_) if !is_bare => {
                whole_module_only();
                Value::Binary(BASE64_STANDARD.decode(trimmed).ok()?.into())
            }
            _ => return None,
        })
    }

    fn separator(self) -> u8 {
        if self.dialect == Dialect::JsonIso { b'T' } else { b' ' }
    }

    fn timestamp(self, text: &str) -> Option<DateTime> {
        let (date, time) = text.split_once(char::from(self.separator()))?;
        if self.dialect == Dialect::JsonIso {
            return Some(DateTime {
                days: text::parse_date(date.as_bytes())?,
                nano_of_day: iso_time(time.as_bytes())?,
            });
        }
        // The 30th of February is the month's last day.
        let date = loose_date(date, 2).filter(|date| date.day <= 31)?;
        let days = Date { day: date.day.min(days_in_month(date.year, date.month)), ..date }.to_days();
        let nanos = sql_time(time.as_bytes())?;
        Some(DateTime { days: days + nanos / NANOS_PER_DAY, nano_of_day: nanos % NANOS_PER_DAY })
    }

    fn hint(self, kind: &TypeKind, text: &str) -> String {
        use TypeKind::*;
        let is_csv = self.dialect == Dialect::Csv;
        let is_integer = matches!(kind, TinyInt | SmallInt | Int | BigInt);
        let is_number = is_integer || matches!(kind, Float | Double | Decimal { .. });
        let stands_for_null = ["", "null", "n/a", "na", "none", "-", "\\n"].contains(&&*text.to_ascii_lowercase());
        let spelled = |example: &str| {
            format!(
                "Flink takes only values that are spelled like {example}. Read another spelling as STRING, and convert it."
            )
        };
        let (separator, zone) = (char::from(self.separator()), if matches!(kind, TimestampLtz(_)) { "Z" } else { "" });
        match kind {
            _ if is_csv && stands_for_null => format!("If it stands for NULL, set 'csv.null-literal' = '{text}'."),
            _ if is_csv && self.parse(kind, text.trim_ascii(), false).is_some() => {
                "To drop the blanks around values, set 'csv.trim-spaces' = 'true'.".to_owned()
            }
            Timestamp(_) | TimestampLtz(_) if self.dialect == Dialect::Json && text.get(10..11) == Some("T") => {
                "For a T between date and time, set 'json.timestamp-format.standard' = 'ISO-8601'.".to_owned()
            }
            Timestamp(_) if text.ends_with('Z') => "A time that ends in Z is a TIMESTAMP_LTZ.".to_owned(),
            Timestamp(_) | TimestampLtz(_) => spelled(&format!("2025-03-30{separator}14:05:00.250{zone}")),
            Date => spelled("2025-03-30"),
            Time(_) => spelled("14:05:00"),
            Binary(_) | VarBinary(_) => spelled("Base64"),
            _ if is_integer && text::parse_double(text.as_bytes()).is_some() => {
                "Declare the column with a type that holds it, such as DECIMAL.".to_owned()
            }
            _ if is_number && !is_integer && text::parse_double(text.replace(',', ".").as_bytes()).is_some() => {
                "Flink takes neither a decimal comma nor grouping. Read the column as STRING, and convert it with REPLACE and CAST."
                    .to_owned()
            }
            _ if is_number && text.contains(|letter: char| letter.is_ascii_digit()) => spelled(if is_integer {
                "-1234, without grouping or units"
            } else {
                "-1234.5, without grouping or units"
            }),
            _ => {
                let format = if is_csv { "csv" } else { "json" };
                format!("To read bad values as NULL, set '{format}.ignore-parse-errors' = 'true'.")
            }
        }
    }
}

fn integer_bits(kind: &TypeKind) -> u32 {
    match kind {
        TypeKind::TinyInt => 8,
        TypeKind::SmallInt => 16,
        TypeKind::Int => 32,
        _ => 64,
    }
}

/// `yyyy-MM-dd`, where month and day have from `min_digits` to two digits. The day may lie past the month's end.
fn loose_date(text: &str, min_digits: usize) -> Option<Date> {
    let number = |digits: &str, min, max| digits.parse::<u32>().ok().filter(|_| (min..=max).contains(&digits.len()));
    let (year, rest) = text.split_once('-')?;
    let (month, day) = rest.split_once('-')?;
    let (year, month, day) = (number(year, 4, 4)?, number(month, min_digits, 2)?, number(day, min_digits, 2)?);
    ((1..=12).contains(&month) && day > 0).then_some(Date { year: year.into(), month, day })
}

/// The seconds may be missing.
fn iso_time(text: &[u8]) -> Option<i64> {
    match *text {
        [h0, h1, colon, m0, m1] => text::parse_time(&[h0, h1, colon, m0, m1, b':', b'0', b'0']),
        _ => text::parse_time(text),
    }
}

/// Midnight may be written as the end of the day.
fn sql_time(text: &[u8]) -> Option<i64> {
    match text.strip_prefix(b"24") {
        Some(rest) => (text::parse_time(&[b"00", rest].concat())? == 0).then_some(NANOS_PER_DAY),
        None => text::parse_time(text),
    }
}
