//! Between SQL's typed values and programs' plain ones, in the spelling that a SELECT's rows have.

use crate::data::text::{float_as_printed, is_exact_text, write_exact};
use crate::data::{Batch, Column, DataType, Field, TextsBuilder, TypeKind, Value, Values};
use crate::error::{Error, Result};
use crate::expr::{Zone, cast_value};
use crate::storage::namespace::datum::Datum;
use crate::storage::namespace::records::{Records, RecordsBuilder};
use serde_json::Value as Json;
use std::rc::Rc;

pub fn to_records(fields: &[Field], columns: &[Rc<Column>], len: usize) -> Records {
    let mut records = RecordsBuilder::with_cells(len * fields.len());
    for row in 0..len {
        for (field, column) in fields.iter().zip(columns) {
            records.field(&field.name, &to_datum(column, row, &field.data_type.kind));
        }
        records.end_record();
    }
    records.finish()
}

/// A column for each field, of the values that `cell` gives for a row and a field's index.
pub fn to_batch<'a>(fields: &[Field], len: usize, cell: &dyn Fn(usize, usize) -> Datum<'a>) -> Result<Batch> {
    let column = |(index, Field { name, data_type }): (usize, &Field)| {
        let column = to_column(data_type, len, &|row| cell(row, index));
        column.map(Rc::new).map_err(|error| error.within(format!("`{name}`")))
    };
    Ok(Batch::new(fields.iter().enumerate().map(column).collect::<Result<_>>()?, len))
}

fn to_column<'a>(data_type: &DataType, len: usize, cell: &dyn Fn(usize) -> Datum<'a>) -> Result<Column> {
    if data_type.kind != TypeKind::STRING || !data_type.nullable {
        let values: Result<Vec<_>> = (0..len).map(|row| to_value(&cell(row), data_type)).collect();
        return Ok(Column::from_values(data_type, &values?));
    }
    let mut texts = TextsBuilder::with_capacity(len, 0);
    let nulls = (0..len).map(cell).map(|datum| {
        let is_null = datum == Datum::Null;
        texts.push(&if is_null { "".into() } else { datum.to_text() });
        is_null
    });
    let nulls = nulls.collect();
    Ok(Column::new(Values::Text(texts.finish()), nulls))
}

pub fn to_datum<'a>(column: &'a Column, row: usize, kind: &TypeKind) -> Datum<'a> {
    let nested = |column, row, data_type: &DataType| to_datum(column, row, &data_type.kind).to_json();
    let exact = |value| {
        let mut text = String::new();
        write_exact(&mut text, kind, value);
        Datum::Text(text.into())
    };
    match (&column.values, kind) {
        _ if column.is_null(row) => Datum::Null,
        (Values::Bool(values), _) => Datum::Bool(values[row]),
        (Values::Text(texts), _) => Datum::text(texts.get(row)),
        (Values::Binary(values), _) => Datum::Bytes(values[row].iter().copied().map(char::from).collect()),
        (Values::Double(values), TypeKind::Float) => Datum::Number(float_as_printed(values[row])),
        (Values::Double(values), _) => Datum::Number(values[row]),
        (Values::Long(values), _) if is_exact_text(kind) => exact(values[row].into()),
        (Values::Long(values), _) => Datum::integer(values[row]),
        (Values::Wide(values), _) => exact(values[row]),
        (Values::Row(cells), TypeKind::Row(fields)) => {
            let cells = fields.iter().zip(cells);
            Datum::of_object(
                cells.map(|(field, cell)| (field.name.clone(), nested(cell, row, &field.data_type))).collect(),
            )
        }
        (Values::List { offsets, items }, _) => {
            let rows = offsets[row] as usize..offsets[row + 1] as usize;
            match (&items.values, kind) {
                (Values::Row(pair), TypeKind::Map(key_type, value_type)) => {
                    let key = |row| to_datum(&pair[0], row, &key_type.kind).to_text().into();
                    Datum::of_object(rows.map(|row| (key(row), nested(&pair[1], row, value_type))).collect())
                }
                (_, TypeKind::Array(item_type)) => {
                    Datum::Json(rows.map(|row| nested(items, row, item_type)).collect::<Json>().to_string().into())
                }
                _ => Datum::Null,
            }
        }
        _ => Datum::Null,
    }
}

fn to_value(datum: &Datum, data_type: &DataType) -> Result<Value> {
    let kind = &data_type.kind;
    let misfit = || Error::data(format!("{} is no {data_type}", datum.shown()));
    let from_text =
        |text: &str| cast_value(&Value::Text(text.into()), &TypeKind::STRING, kind, &Zone::utc()).map_err(|_| misfit());
    match (datum, kind) {
        (Datum::Null, _) if data_type.nullable => Ok(Value::Null),
        (Datum::Null, _) => Err(misfit()),
        (_, TypeKind::Array(_) | TypeKind::Map(..) | TypeKind::Row(_)) => {
            nested_value(&datum.to_json(), kind)?.ok_or_else(misfit)
        }
        (Datum::Bool(value), TypeKind::Boolean) => Ok(Value::Bool(*value)),
        (&Datum::Number(number), TypeKind::Int) if f64::from(number as i32) == number => Ok(Value::Long(number as i64)),
        (Datum::Number(number), TypeKind::Double) => Ok(Value::Double(*number)),
        (Datum::Bytes(bytes), TypeKind::Binary(_) | TypeKind::VarBinary(_)) => {
            Ok(Value::Binary(bytes.chars().map(|byte| byte as u8).collect()))
        }
        (Datum::Text(text), TypeKind::Timestamp(_) | TypeKind::TimestampLtz(_)) => {
            from_text(&text.trim_end_matches('Z').replace('T', " "))
        }
        (_, TypeKind::Timestamp(_) | TypeKind::TimestampLtz(_)) => cast_value(
            &Value::Long(datum.as_integer().ok_or_else(misfit)?),
            &TypeKind::Timestamp(3),
            kind,
            &Zone::utc(),
        ),
        (Datum::Number(_), TypeKind::BigInt) => datum.as_integer().map(Value::Long).ok_or_else(misfit),
        // A cast would cut the fraction off.
        (Datum::Number(number), TypeKind::TinyInt | TypeKind::SmallInt | TypeKind::Int) if number.fract() != 0.0 => {
            Err(misfit())
        }
        _ => from_text(&datum.to_text()),
    }
}

/// `None` if the JSON has another shape.
fn nested_value(json: &Json, kind: &TypeKind) -> Result<Option<Value>> {
    let inner = |json, data_type| to_value(&Datum::from_json(json), data_type);
    Ok(Some(match (json, kind) {
        (Json::Array(items), TypeKind::Array(item_type)) => {
            Value::List(items.iter().map(|item| inner(item, item_type)).collect::<Result<_>>()?)
        }
        (Json::Object(entries), TypeKind::Map(key_type, value_type)) => {
            let entry = |(key, value): (&String, _)| {
                Ok(Value::Row([to_value(&Datum::text(key), key_type)?, inner(value, value_type)?].into()))
            };
            Value::List(entries.iter().map(entry).collect::<Result<_>>()?)
        }
        (Json::Object(_), TypeKind::Row(fields)) => {
            Value::Row(fields.iter().map(|field| inner(&json[&field.name], &field.data_type)).collect::<Result<_>>()?)
        }
        _ => return Ok(None),
    }))
}
