//! Rows as plain JavaScript values. They cross a column at a time, since each call into JavaScript costs much.

use super::convert::to_js;
use crate::connectors::write_row;
use crate::data::text::{MAX_SAFE_INTEGER, float_as_printed, is_exact_text, write_exact};
use crate::data::{Batch, Column, Field, TypeKind, Values, WireFormat};
use crate::graph::Node;
use crate::runtime::OperatorSpec;
use js_sys::{Array, Float64Array, JsString, Object, Uint8Array};
use serde::Serialize;
use wasm_bindgen::JsValue;

/// Between the texts of a column, which cross as one.
const SEPARATOR: &str = "\0";

#[derive(Serialize)]
struct ResultColumn<'a> {
    name: &'a str,
    r#type: String,
}

pub fn columns(fields: &[Field]) -> JsValue {
    let columns = fields.iter().map(|field| ResultColumn { name: &field.name, r#type: field.data_type.to_string() });
    to_js(&columns.collect::<Vec<_>>())
}

/// An array of values for each field.
pub fn by_column(fields: &[Field], batch: &Batch) -> Array {
    fields.iter().zip(&batch.columns).map(|(field, column)| values(&field.data_type.kind, column)).collect()
}

pub fn kinds(batch: &Batch) -> Array {
    texts(batch.len, &|row, out| out.push_str(batch.kind(row).symbol()))
}

fn values(kind: &TypeKind, column: &Column) -> Array {
    let len = column.len();
    let each = |value: &dyn Fn(usize) -> JsValue| (0..len).map(value).collect::<Array>();
    let array = match &column.values {
        Values::Bool(values) => each(&|row| values[row].into()),
        Values::Long(values) if is_exact_text(kind) => {
            texts(len, &|row, out| write_exact(out, kind, values[row].into()))
        }
        Values::Long(values) => {
            let array = numbers(len, &|row| values[row] as f64);
            let large = values.iter().zip(0..).filter(|(value, _)| value.unsigned_abs() > MAX_SAFE_INTEGER);
            large.for_each(|(&value, row)| array.set(row, value.into()));
            array
        }
        Values::Wide(values) => texts(len, &|row, out| write_exact(out, kind, values[row])),
        Values::Double(values) if *kind == TypeKind::Float => numbers(len, &|row| float_as_printed(values[row])),
        Values::Double(values) => numbers(len, &|row| values[row]),
        Values::Text(values) => texts(len, &|row, out| out.push_str(values.get(row))),
        Values::Binary(values) => each(&|row| Uint8Array::from(&*values[row]).into()),
        Values::Row(columns) => {
            let fields = if let TypeKind::Row(fields) = kind { &**fields } else { &[] };
            let cells = fields
                .iter()
                .zip(columns)
                .map(|(field, column)| (JsValue::from(field.name.as_str()), values(&field.data_type.kind, column)));
            let cells: Vec<_> = cells.collect();
            each(&|row| object(&cells.iter().map(|(name, all)| Array::of2(name, &all.get(row as u32))).collect()))
        }
        Values::List { offsets, items } => match (kind, &items.values) {
            (TypeKind::Map(key, value), Values::Row(entries)) => {
                let (keys, values) = (values(&key.kind, &entries[0]), values(&value.kind, &entries[1]));
                let entry = |item| Array::of2(&keys.get(item), &values.get(item));
                each(&|row| object(&(offsets[row]..offsets[row + 1]).map(entry).collect()))
            }
            (TypeKind::Array(item), _) => {
                let items = values(&item.kind, items);
                each(&|row| items.slice(offsets[row], offsets[row + 1]).into())
            }
            _ => each(&|_| JsValue::NULL),
        },
    };
    (0..len).filter(|&row| column.is_null(row)).for_each(|row| array.set(row as u32, JsValue::NULL));
    array
}

fn numbers(len: usize, number: &dyn Fn(usize) -> f64) -> Array {
    Array::from(&Float64Array::from(&(0..len).map(number).collect::<Vec<_>>()[..]))
}

/// The strings that `write` appends for each row.
fn texts(len: usize, write: &dyn Fn(usize, &mut String)) -> Array {
    let (mut joined, mut apart) = (String::new(), Vec::new());
    for row in 0..len {
        let start = joined.len();
        write(row, &mut joined);
        if joined.as_bytes()[start..].contains(&SEPARATOR.as_bytes()[0]) {
            apart.push((row as u32, joined.split_off(start)));
        }
        joined.push_str(SEPARATOR);
    }
    let array = JsString::from(joined).split_limit(SEPARATOR, len as u32);
    apart.into_iter().for_each(|(row, text)| array.set(row, text.into()));
    array
}

pub fn lines(lines: &[&str]) -> Array {
    texts(lines.len(), &|row, out| out.push_str(lines[row]))
}

/// `Object.fromEntries` keeps even a key `__proto__` as data.
fn object(entries: &Array) -> JsValue {
    Object::from_entries(entries).map_or(JsValue::NULL, JsValue::from)
}

/// The operator's name, and then a line for each row.
pub fn printed(node: &Node<OperatorSpec>, batch: &Batch) -> Array {
    let lines = Array::of1(&node.name.as_str().into());
    if let WireFormat::Rows { types, .. } = &node.payload.output {
        let fields: Vec<_> = types.iter().map(|data_type| Field::new("", data_type.clone())).collect();
        for row in 0..batch.len {
            let mut line = String::new();
            write_row(&mut line, batch.kind(row), &fields, &batch.columns, row);
            lines.push(&line.into());
        }
    }
    #[cfg(feature = "tools")]
    crate::programs::sample_lines(&node.payload.output, batch)
        .into_iter()
        .for_each(|line| _ = lines.push(&line.into()));
    lines
}
