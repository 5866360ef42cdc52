//! Writes rows as JSON objects.

use super::{Json, NullKeys};
use crate::connectors::spelling::is_bare;
use crate::data::text::write_quoted;
use crate::data::{Column, Field, TypeKind, Values};
use crate::error::{Error, Result};
use std::rc::Rc;

pub fn write_object(json: &Json, out: &mut String, fields: &[Field], columns: &[Rc<Column>], row: usize) -> Result<()> {
    out.push('{');
    for (field, column) in fields.iter().zip(columns) {
        if !(json.omits_nulls && column.is_null(row)) {
            write_key(out, &field.name);
            write_value(json, out, &field.data_type.kind, column, row)
                .map_err(|error| error.within(format_args!("Field `{}`", field.name)))?;
        }
    }
    out.push('}');
    Ok(())
}

fn write_key(out: &mut String, key: &str) {
    out.extend((!out.ends_with('{')).then_some(','));
    write_quoted(out, key, true);
    out.push(':');
}

fn write_value(json: &Json, out: &mut String, kind: &TypeKind, column: &Column, row: usize) -> Result<()> {
    match (&column.values, kind) {
        _ if column.is_null(row) => out.push_str("null"),
        (Values::Text(texts), _) => write_quoted(out, texts.get(row), true),
        (Values::Row(columns), TypeKind::Row(fields)) => write_object(json, out, fields, columns, row)?,
        (Values::List { offsets, items }, TypeKind::Array(item)) => {
            out.push('[');
            for index in offsets[row]..offsets[row + 1] {
                out.extend((index > offsets[row]).then_some(','));
                write_value(json, out, &item.kind, items, index as usize)?;
            }
            out.push(']');
        }
        (Values::List { offsets, items }, TypeKind::Map(_, value)) => {
            let Values::Row(entries) = &items.values else { return Ok(()) };
            out.push('{');
            for entry in offsets[row] as usize..offsets[row + 1] as usize {
                if let Some(key) = map_key(json, &entries[0], entry)? {
                    write_key(out, key);
                    write_value(json, out, &value.kind, &entries[1], entry)?;
                }
            }
            out.push('}');
        }
        (values, _) => {
            let is_quoted = !is_bare(kind) || matches!(values, Values::Double(values) if !values[row].is_finite());
            out.extend(is_quoted.then_some('"'));
            json.spelling.write(out, kind, column, row);
            out.extend(is_quoted.then_some('"'));
        }
    }
    Ok(())
}

/// `None` if the entry is left out.
fn map_key<'a>(json: &'a Json, keys: &'a Column, entry: usize) -> Result<Option<&'a str>> {
    match (&keys.values, &json.null_keys) {
        (Values::Text(texts), _) if !keys.is_null(entry) => Ok(Some(texts.get(entry))),
        (_, NullKeys::Literal(literal)) => Ok(Some(literal)),
        (_, NullKeys::Drop) => Ok(None),
        (_, NullKeys::Fail) => Err(Error::data("JSON cannot hold a map's null key")
            .with_hint("Set 'json.map-null-key.mode' to 'DROP' or 'LITERAL'.")),
    }
}
