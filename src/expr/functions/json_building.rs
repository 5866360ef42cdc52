//! The functions that write values as JSON.

use crate::data::text::{Fraction, write_double, write_quoted, write_timestamp};
use crate::data::{Column, DataType, TypeKind, Value, Values};
use crate::error::{Error, Result};
use crate::expr::args::{Args, Row};
use crate::expr::cast::write_value;
use crate::expr::decimal::Decimal;
use crate::expr::function::Run::{Columns, Text};
use crate::expr::function::{Function, function, returns};
use crate::expr::json::{Json, write_array, write_object};
use crate::expr::lists::side;
use crate::expr::moment::Moment;
use crate::expr::types::{is_instant, is_interval, is_text, is_timestamp};
use crate::expr::{Expr, Zone};
use base64::Engine;
use std::fmt::Write;
use std::rc::Rc;

pub const FUNCTIONS: &[Function] = &[
    function("JSON_STRING", ".", string_type, Text(|row, out| encode_argument(out, row, 0).map(|()| true))),
    function("JSON_OBJECT", "k.*", object_type, Columns(object)),
    function("JSON_ARRAY", "k.*", container_type, Columns(array)),
    function("JSON", "?s", returns::nullable_string, Text(embedded)),
    function("JSON_QUOTE", "?s", returns::nullable_string, Text(quote)),
];

/// Flink has JSON() only as an argument of the two that build containers.
pub fn check_placement(name: &str, args: &[Expr]) -> Result<()> {
    if matches!(name, "JSON_OBJECT" | "JSON_ARRAY")
        || !args.iter().any(|arg| matches!(arg.as_call(), Some(("JSON", _))))
    {
        return Ok(());
    }
    Err(Error::invalid("JSON() belongs directly inside JSON_OBJECT or JSON_ARRAY"))
}

fn is_encodable(kind: &TypeKind) -> bool {
    match kind {
        TypeKind::Array(item) => is_encodable(&item.kind),
        TypeKind::Map(key, value) => is_text(&key.kind) && is_encodable(&value.kind),
        TypeKind::Row(fields) => fields.iter().all(|field| is_encodable(&field.data_type.kind)),
        _ => !matches!(kind, TypeKind::Date | TypeKind::Time(_)) && !is_interval(kind),
    }
}

fn string_type(args: &mut [Expr]) -> Result<DataType> {
    match args.iter().find(|arg| !is_encodable(arg.type_kind())) {
        Some(arg) => {
            Err(Error::invalid(format!("it cannot write a {}", arg.type_kind())).with_hint("CAST it to STRING."))
        }
        None => returns::string(args),
    }
}

fn container_type(args: &mut [Expr]) -> Result<DataType> {
    Ok(string_type(args)?.kind.not_null())
}

fn object_type(args: &mut [Expr]) -> Result<DataType> {
    if args.len().is_multiple_of(2) || args.iter().skip(1).step_by(2).any(|key| key.as_text().is_none()) {
        return Err(Error::invalid("each value needs a string literal for its key"));
    }
    container_type(args)
}

fn encode(out: &mut String, column: &Column, row: usize, kind: &TypeKind) -> Result<()> {
    match (&column.values, kind) {
        _ if column.is_null(row) => out.push_str("null"),
        (Values::Text(texts), _) => write_quoted(out, texts.get(row), false),
        (Values::List { offsets, items }, TypeKind::Array(item)) => {
            let places = offsets[row] as usize..offsets[row + 1] as usize;
            write_array(out, places, &|out, place| encode(out, items, place, &item.kind))?;
        }
        (Values::List { offsets, items }, TypeKind::Map(_, value)) => {
            let key = |place| str::from_utf8(side(items, 0).cell(place).bytes()).unwrap_or_default().into();
            let members = (offsets[row] as usize..offsets[row + 1] as usize).map(|place| (key(place), place));
            write_object(out, members.collect(), &|out, place| encode(out, side(items, 1), place, &value.kind))?;
        }
        (Values::Row(columns), TypeKind::Row(fields)) => {
            let members = fields.iter().enumerate().map(|(at, field)| (field.name.as_str().into(), at));
            write_object(out, members.collect(), &|out, at| {
                encode(out, &columns[at], row, &fields[at].data_type.kind)
            })?;
        }
        _ => encode_scalar(out, &column.value(row), kind),
    }
    Ok(())
}

fn encode_scalar(out: &mut String, value: &Value, kind: &TypeKind) {
    match *value {
        Value::Bool(value) => out.push_str(if value { "true" } else { "false" }),
        Value::Binary(ref bytes) => write_quoted(out, &base64::engine::general_purpose::STANDARD.encode(bytes), false),
        // In this range a double prints as the decimal of its digits does.
        Value::Double(number) if (1e-3..1e7).contains(&number.abs()) => write_double(out, number),
        Value::Double(number) => match Decimal::of_double(number) {
            Some(exact) => exact.write_java_text(out),
            None => {
                out.push('"');
                write_value(out, value, kind, &Zone::utc());
                out.push('"');
            }
        },
        _ if is_timestamp(kind) => {
            out.push('"');
            write_timestamp(out, Moment::of(value, kind).date_time(), 'T', Fraction::AtLeast(0));
            out.push_str(if is_instant(kind) { "Z\"" } else { "\"" });
        }
        _ => Decimal::of(value, kind).write_java_text(out),
    }
}

fn encode_argument(out: &mut String, row: &Row, arg: usize) -> Result<()> {
    encode(out, &row.operands[arg].column, row.operands[arg].at(row.index), row.kind(arg))
}

fn is_included(row: &Row, arg: usize) -> bool {
    !row.is_null(arg) || row.text(0) == "NULL ON NULL"
}

/// What another of these functions built goes in as it is.
fn write_member(out: &mut String, row: &Row, arg: usize) -> Result<()> {
    match row.exprs[arg].as_call() {
        Some(("JSON" | "JSON_OBJECT" | "JSON_ARRAY", _)) if !row.is_null(arg) => out.push_str(row.text(arg)),
        _ => encode_argument(out, row, arg)?,
    }
    Ok(())
}

fn object(args: &Args) -> Result<Rc<Column>> {
    args.map_texts_except(None, &|row, out| {
        let values = (2..row.operands.len()).step_by(2).filter(|&arg| is_included(row, arg));
        let members = values.map(|arg| (row.text(arg - 1).into(), arg)).collect();
        write_object(out, members, &|out, arg| write_member(out, row, arg)).map(|()| true)
    })
}

fn array(args: &Args) -> Result<Rc<Column>> {
    args.map_texts_except(None, &|row, out| {
        let elements = (1..row.operands.len()).filter(|&arg| is_included(row, arg));
        write_array(out, elements, &|out, arg| write_member(out, row, arg)).map(|()| true)
    })
}

fn embedded(row: &Row, out: &mut String) -> Result<bool> {
    if row.text(0).trim().is_empty() {
        return Ok(false);
    }
    Json::parse(row.text(0)).ok_or_else(|| Error::data("it is not JSON"))?.write(out).map(|()| true)
}

/// Flink escapes `/` and all that is not ASCII. For a surrogate pair it writes the code point, then the second half.
fn quote(row: &Row, out: &mut String) -> Result<bool> {
    for character in serde_json::to_string(row.text(0)).unwrap_or_default().chars() {
        match character {
            '/' => out.push_str(r"\/"),
            '\0'..='\x7f' => out.push(character),
            _ => {
                let second_half = character.encode_utf16(&mut [0; 2]).get(1).map(|&unit| u32::from(unit));
                [u32::from(character)].into_iter().chain(second_half).for_each(|code| _ = write!(out, r"\u{code:04x}"));
            }
        }
    }
    Ok(true)
}
