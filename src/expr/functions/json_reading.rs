//! IS JSON, and the functions that follow a path into a document.

use super::searching::string_array;
use super::{check_pattern, push};
use crate::data::text::parse_double;
use crate::data::{Column, DataType, TypeKind, Value, Values};
use crate::error::{Error, Result};
use crate::expr::Expr;
use crate::expr::args::{Args, Row, shortened};
use crate::expr::function::Run::{Columns, Rows, Text};
use crate::expr::function::{Function, function, mismatch, returns};
use crate::expr::json::{Json, Path};
use crate::expr::types::is_text;
use std::rc::Rc;

pub const FUNCTIONS: &[Function] = &[
    function("IS JSON", "s|sk", returns::true_or_false, Columns(is_json)),
    function("JSON_EXISTS", "ss|ssk", |args| with_path(args, TypeKind::Boolean), Rows(exists)),
    function("JSON_VALUE", "?ss.*", value_type, Columns(|args| args.map_rows_except(args.nulls_in(2), &value))),
    function("JSON_QUERY", "?ss.*", query_type, Columns(|args| args.map_rows_except(args.nulls_in(2), &query))),
    function("JSON_UNQUOTE", "?s", returns::string, Text(unquote)),
];

fn is_json(args: &Args) -> Result<Rc<Column>> {
    let has_shape = |json: Json| match args.exprs.get(1).and_then(Expr::as_symbol) {
        Some("OBJECT") => json.is_object(),
        Some("ARRAY") => json.is_array(),
        Some("SCALAR") => json.is_scalar(),
        _ => true,
    };
    let text = &args.operands[0];
    let holds = |row| !text.is_null(row) && Json::parse(text.text(row)).is_some_and(has_shape);
    Ok(Rc::new(Values::Bool((0..args.len).map(holds).collect()).into()))
}

fn unquote(row: &Row, out: &mut String) -> Result<bool> {
    let text = row.text(0);
    let unquoted = Json::parse(text).filter(|json| json.text() == text).and_then(Json::as_string);
    push(out, Some(unquoted.as_deref().unwrap_or(text)))
}

/// Where the clause that ends with these words is, and its words before them.
fn clause<'a>(args: &'a [Expr], ending: &str) -> Option<(usize, &'a str)> {
    args.iter().enumerate().find_map(|(at, arg)| Some((at, arg.as_symbol()?.strip_suffix(ending)?)))
}

fn returning(args: &[Expr]) -> TypeKind {
    let given = clause(args, "RETURNING").and_then(|(at, _)| args.get(at + 1));
    given.map_or(TypeKind::STRING, |marker| marker.type_kind().clone())
}

fn with_path(args: &[Expr], kind: TypeKind) -> Result<DataType> {
    check_pattern(args.get(1), Path::new)?;
    Ok(kind.nullable())
}

fn value_type(args: &mut [Expr]) -> Result<DataType> {
    let kind = returning(args);
    if !matches!(kind, TypeKind::VarChar(_) | TypeKind::Boolean | TypeKind::Int | TypeKind::Double) {
        return Err(Error::invalid("it returns only STRING, BOOLEAN, INT or DOUBLE")
            .with_hint("Leave out RETURNING, and CAST the string."));
    }
    for default in args[2..].iter_mut().filter(|arg| arg.as_symbol().is_none()) {
        *default = default.clone().cast(&kind.clone().nullable())?;
    }
    with_path(args, kind)
}

fn query_type(args: &mut [Expr]) -> Result<DataType> {
    match returning(args) {
        kind if is_text(&kind) => with_path(args, TypeKind::STRING),
        TypeKind::Array(item) if is_text(&item.kind) => with_path(args, string_array()),
        _ => Err(mismatch().with_hint("JSON_QUERY returns STRING or ARRAY<STRING>.")),
    }
}

/// Why a path gives no result, by the clause that says what to do about it.
#[derive(Clone, Copy, PartialEq)]
enum Miss {
    Empty,
    Error,
}

/// The JSON at the path, and the kind of miss that a value of the wrong shape is.
fn look_up<'a>(row: &'a Row, made: &'a mut String) -> Result<(Option<Json<'a>>, Miss)> {
    let path = row.prepare(1, row.text(1), &Path::new)?;
    let miss = if path.is_lax { Miss::Empty } else { Miss::Error };
    Ok(match Json::parse(row.text(0)) {
        None => (None, miss),
        Some(document) if document.is_null() || path.is_malformed() => (None, Miss::Error),
        Some(document) => (path.find(document, made)?.filter(|found| !found.is_null()), miss),
    })
}

fn no_result() -> Error {
    Error::data("the text is not JSON, or has no suitable value at the path")
}

fn exists(row: &Row) -> Result<Value> {
    match (look_up(row, &mut String::new())?, row.text_or(2, "FALSE")) {
        ((Some(_), _), _) | ((None, Miss::Error), "TRUE") => Ok(Value::Bool(true)),
        ((None, Miss::Error), "UNKNOWN") => Ok(Value::Null),
        ((None, Miss::Error), "ERROR") => Err(no_result()),
        _ => Ok(Value::Bool(false)),
    }
}

fn on_miss(row: &Row, miss: Miss) -> Result<Value> {
    match clause(&row.exprs, if miss == Miss::Empty { " ON EMPTY" } else { " ON ERROR" }) {
        Some((_, "ERROR")) => Err(no_result()),
        Some((at, "DEFAULT")) if row.has(at + 1) => Ok(row.value(at + 1)),
        Some((_, "EMPTY ARRAY")) => query_result(row, Json::parse("[]")),
        Some((_, "EMPTY OBJECT")) => query_result(row, Json::parse("{}")),
        _ => Ok(Value::Null),
    }
}

/// A string without its quotes, and anything else as JSON.
fn plain_text(json: Json) -> Result<Value> {
    if let Some(text) = json.as_string() {
        return Ok(Value::Text((*text).into()));
    }
    let mut text = String::with_capacity(json.text().len());
    json.write(&mut text)?;
    Ok(if json.is_null() { Value::Null } else { Value::Text(text.into()) })
}

/// Flink converts nothing for RETURNING: a whole number is no DOUBLE, and a quoted one no INT.
fn value(row: &Row) -> Result<Value> {
    let mut made = String::new();
    let (found, miss) = look_up(row, &mut made)?;
    let Some(json) = found.filter(|json| json.is_scalar()) else {
        return on_miss(row, miss);
    };
    let (text, kind) = (json.text(), &row.result.kind);
    let value = match kind {
        TypeKind::Boolean => text.parse().ok().map(Value::Bool),
        TypeKind::Int => text.parse::<i32>().ok().map(|number| Value::Long(number.into())),
        TypeKind::Double => parse_double(text.as_bytes()).filter(|_| text.contains(['.', 'e', 'E'])).map(Value::Double),
        _ => Some(plain_text(json)?),
    };
    value.ok_or_else(|| {
        Error::data(format!("Flink does not take the JSON value {} for a {kind}", shortened(text)))
            .with_hint("Leave out RETURNING, and CAST the string.")
    })
}

fn query(row: &Row) -> Result<Value> {
    let mut made = String::new();
    let (found, miss) = look_up(row, &mut made)?;
    let Some(json) = found else { return on_miss(row, miss) };
    match clause(&row.exprs, " WRAPPER").map(|(_, words)| words) {
        Some("WITH CONDITIONAL") if json.is_array() => query_result(row, found),
        Some("WITH CONDITIONAL" | "WITH UNCONDITIONAL") => {
            query_result(row, Json::parse(&format!("[{}]", json.text())))
        }
        _ if json.is_scalar() => on_miss(row, miss),
        _ => query_result(row, found),
    }
}

fn query_result(row: &Row, json: Option<Json>) -> Result<Value> {
    match json {
        Some(json) if is_text(&row.result.kind) => plain_text(json),
        Some(json) if json.is_array() => {
            Ok(Value::List(json.elements().map(plain_text).collect::<Result<Vec<_>>>()?.into()))
        }
        _ => Ok(Value::Null),
    }
}
