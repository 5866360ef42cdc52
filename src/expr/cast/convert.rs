//! Converts values and columns from one type to another.

use super::{holds_as_it_is, parse, write_value};
use crate::data::text::{ParsedDecimal, parse_double, parse_float, write_long};
use crate::data::{Column, Layout, TextsBuilder, TypeKind, Value, Values};
use crate::error::{Code, Error, Result};
use crate::expr::Zone;
use crate::expr::args::{Args, Row, check_size, shortened};
use crate::expr::decimal::{self, Decimal, Rounding, double_power, round_double};
use crate::expr::display::write_literal;
use crate::expr::moment::Moment;
use crate::expr::types::{is_approximate, is_binary, is_decimal, is_exact, is_integer, is_temporal, is_text};
use crate::expr::types::{length, spare_bits, wrapped};
use crate::expr::zone::Overlap;
use std::iter::repeat_n;
use std::rc::Rc;

pub fn cast(args: &Args) -> Result<Rc<Column>> {
    column(args, Err)
}

pub fn try_cast(args: &Args) -> Result<Rc<Column>> {
    column(args, |error| if error.code == Code::Data { Ok(Value::Null) } else { Err(error) })
}

fn column(args: &Args, on_failure: fn(Error) -> Result<Value>) -> Result<Rc<Column>> {
    let (from, to, operand) = (args.kind(0), &args.result.kind, &args.operands[0]);
    let is_widening = match to {
        TypeKind::Double => is_approximate(from),
        _ => is_integer(from) && is_integer(to) && spare_bits(from) >= spare_bits(to),
    };
    if is_widening || holds_as_it_is(from, to) {
        return Ok(operand.column.clone());
    }
    let spare_bits = spare_bits(to);
    let values = match (&operand.column.values, to) {
        (Values::Long(values), _) if is_integer(from) && is_integer(to) => {
            Values::Long(values.iter().map(|&value| wrapped(value, spare_bits)).collect())
        }
        (Values::Long(values), TypeKind::Double) if is_exact(from) => {
            let unit = double_power(decimal::scale(from));
            Values::Double(values.iter().map(|&value| value as f64 / unit).collect())
        }
        (Values::Double(values), _) if is_integer(to) => {
            Values::Long(values.iter().map(|&value| double_to_integer(value, spare_bits)).collect())
        }
        _ if is_decimal(from) && is_integer(to) => {
            let scale = decimal::scale(from);
            let whole = |row| Decimal { unscaled: operand.exact(row), scale }.at_scale(0, Rounding::TowardZero);
            Values::Long((0..args.len).map(|row| wrapped(whole(row) as i64, spare_bits)).collect())
        }
        (Values::Long(values), _) if is_integer(from) && *to == TypeKind::STRING => {
            let mut texts = TextsBuilder::with_capacity(args.len, args.len * 8);
            for &value in values {
                write_long(&mut texts.buffer, value);
                texts.end_row();
            }
            Values::Text(texts.finish())
        }
        _ if is_exact(from) && is_decimal(to) => {
            let (scale, new_scale) = (decimal::scale(from), decimal::scale(to));
            let rescaled = |row| Decimal { unscaled: operand.exact(row), scale }.at_scale(new_scale, Rounding::HalfUp);
            return Ok(decimal::column((0..args.len).map(rescaled).collect(), args.nulls(), to));
        }
        _ if is_text(to) => return args.map_texts_except(args.nulls(), &write_row),
        (Values::Text(_), _) => {
            return args.map_rows(&|row| from_text(row.text(0), to, &args.zone).or_else(on_failure));
        }
        _ => return args.map_rows(&|row| value(&row.value(0), from, to, &args.zone).or_else(on_failure)),
    };
    args.finish(values)
}

fn write_row(row: &Row, out: &mut String) -> Result<bool> {
    let start = out.len();
    match row.kind(0) {
        from if is_text(from) => out.push_str(row.text(0)),
        from => write_value(out, &row.value(0), from, &row.zone),
    }
    fit_text(out, start, &row.result.kind).map(|()| true)
}

/// Java saturates to `int` or `long`, and wraps from there.
#[inline]
fn double_to_integer(value: f64, spare_bits: u32) -> i64 {
    if spare_bits == 0 { value as i64 } else { wrapped((value as i32).into(), spare_bits) }
}

pub fn value(source: &Value, from: &TypeKind, to: &TypeKind, zone: &Zone) -> Result<Value> {
    Ok(match source {
        Value::Null => Value::Null,
        _ if holds_as_it_is(from, to) => source.clone(),
        _ if is_text(to) => {
            let mut text = String::new();
            write_value(&mut text, source, from, zone);
            fit_text(&mut text, 0, to)?;
            Value::Text(text.into())
        }
        Value::Text(text) => from_text(text, to, zone)?,
        Value::Binary(bytes) => fit_bytes(bytes, to)?,
        Value::List(parts) | Value::Row(parts) => {
            let (from_item, to_item) = (from.item_type(), to.item_type());
            let mut converted = Vec::with_capacity(parts.len());
            for (at, part) in parts.iter().enumerate() {
                let (from, to) = match (from, to, &from_item, &to_item) {
                    (TypeKind::Row(from), TypeKind::Row(to), ..) => (&from[at].data_type, &to[at].data_type),
                    (.., Some(from), Some(to)) => (from, to),
                    _ => return Ok(Value::Null),
                };
                converted.push(value(part, &from.kind, &to.kind, zone)?);
            }
            if to_item.is_some() { Value::List(converted.into()) } else { Value::Row(converted.into()) }
        }
        _ if is_temporal(from) => between_times(Moment::of(source, from), from, to, zone),
        &Value::Double(number) => from_double(number, to).ok_or_else(|| failure(source, from, to))?,
        _ => from_exact(Decimal::of(source, from), from, to),
    })
}

fn failure(source: &Value, from: &TypeKind, to: &TypeKind) -> Error {
    let mut shown = String::new();
    write_literal(&mut shown, source, from);
    Error::data(format!("Cannot cast {} to {to}", shortened(&shown))).with_hint("TRY_CAST gives NULL for such a value.")
}

fn from_exact(number: Decimal, from: &TypeKind, to: &TypeKind) -> Value {
    match to {
        TypeKind::Boolean => Value::Bool(number.unscaled != 0),
        TypeKind::Decimal { scale, .. } => decimal::value(number.at_scale((*scale).into(), Rounding::HalfUp), to),
        TypeKind::Float if is_integer(from) => Value::Double((number.unscaled as i64 as f32).into()),
        TypeKind::Float | TypeKind::Double => {
            let double = match from.layout() {
                Layout::Wide => number.to_double(),
                _ => number.unscaled as i64 as f64 / double_power(number.scale),
            };
            Value::Double(if *to == TypeKind::Float { (double as f32).into() } else { double })
        }
        _ => Value::Long(wrapped(number.at_scale(0, Rounding::TowardZero) as i64, spare_bits(to))),
    }
}

fn from_double(number: f64, to: &TypeKind) -> Option<Value> {
    Some(match *to {
        TypeKind::Boolean => Value::Bool(number != 0.0),
        TypeKind::Double => Value::Double(number),
        TypeKind::Float => Value::Double((number as f32).into()),
        TypeKind::Decimal { scale, .. } => {
            let rounded = round_double(number, scale.into(), Rounding::HalfUp)?;
            decimal::value(rounded.at_scale(scale.into(), Rounding::HalfUp), to)
        }
        _ => Value::Long(double_to_integer(number, spare_bits(to))),
    })
}

fn between_times(moment: Moment, from: &TypeKind, to: &TypeKind, zone: &Zone) -> Value {
    let moment = match (from, to) {
        (TypeKind::TimestampLtz(_), TypeKind::TimestampLtz(_)) => moment,
        (TypeKind::TimestampLtz(_), _) => zone.local(moment),
        (_, TypeKind::TimestampLtz(_)) => zone.instant(moment, Overlap::Earlier),
        (_, TypeKind::Date) => return Value::Long(moment.days_toward_1970()),
        _ => moment,
    };
    let keeps_fraction = *to == TypeKind::Date || length(to) >= length(from);
    (if keeps_fraction { moment } else { moment.truncated(length(to)) }).to_value(to)
}

fn from_text(text: &str, to: &TypeKind, zone: &Zone) -> Result<Value> {
    let parsed = match *to {
        TypeKind::Boolean => parse::boolean(text).map(Value::Bool),
        TypeKind::Double => parse_double(text.as_bytes()).map(Value::Double),
        TypeKind::Float => parse_float(text.as_bytes()).map(|number| Value::Double(number.into())),
        TypeKind::Decimal { precision, scale } => match parse::decimal(text, precision, scale) {
            ParsedDecimal::Unscaled(unscaled) => Some(decimal::value(unscaled, to)),
            _ => None,
        },
        TypeKind::Date => parse::date(text).map(Value::Long),
        TypeKind::Time(digits) => {
            parse::time(text).map(|nanos| Moment::on_day(0, nanos).truncated(digits.into()).to_value(to))
        }
        TypeKind::Timestamp(digits) | TypeKind::TimestampLtz(digits) => {
            parse::timestamp(text, digits).map(|local| between_times(local, &TypeKind::Timestamp(digits), to, zone))
        }
        _ if is_binary(to) => Some(fit_bytes(text.as_bytes(), to)?),
        _ => parse::integer(text).filter(|&number| wrapped(number, spare_bits(to)) == number).map(Value::Long),
    };
    parsed.ok_or_else(|| failure(&Value::Text(text.into()), &TypeKind::STRING, to))
}

/// Cuts or pads the text from `start` on to the type's length.
fn fit_text(out: &mut String, start: usize, kind: &TypeKind) -> Result<()> {
    let most = length(kind) as usize;
    if out.len() - start > most
        && let Some((end, _)) = out[start..].char_indices().nth(most)
    {
        out.truncate(start + end);
    } else if let TypeKind::Char(_) = kind {
        check_size(most as u64)?;
        out.extend(repeat_n(' ', most - out[start..].chars().count()));
    }
    Ok(())
}

fn fit_bytes(bytes: &[u8], kind: &TypeKind) -> Result<Value> {
    let most = length(kind) as usize;
    let mut bytes = bytes[..bytes.len().min(most)].to_vec();
    if let TypeKind::Binary(_) = kind {
        check_size(most as u64)?;
        bytes.resize(most, 0);
    }
    Ok(Value::Binary(bytes.into()))
}
