//! The sink that prints each row as Java's `Row.toString` does.

use super::hash_map::{EntryOrder, java_hash};
use super::options::Options;
use super::sink::{Shape, TableSink};
use super::spelling::{Spelling, write_list};
use crate::data::text::write_long;
use crate::data::{Batch, Column, Field, RowKind, TypeKind, Values};
use crate::error::Result;
use crate::runtime::{Context, Operator, SubtaskInfo};
use std::rc::Rc;

pub fn sink(options: &Options) -> Result<TableSink> {
    options.allow_common();
    options.flag("standard-error")?;
    let identifier = options.text("print-identifier").unwrap_or_default().to_owned();
    let fields: Rc<[Field]> = options.table.fields.into();
    let open = move |subtask| -> Box<dyn Operator> {
        Box::new(Print { fields: fields.clone(), prefix: prefix(&identifier, subtask) })
    };
    let mut sink = TableSink::new(options.table.name, "print", Shape::Function, Rc::new(open));
    sink.accepts = super::Accepts::Requested;
    sink.parallelism = options.parallelism("sink.parallelism")?;
    Ok(sink)
}

fn prefix(identifier: &str, subtask: SubtaskInfo) -> String {
    match (identifier, subtask.parallelism) {
        ("", 1) => String::new(),
        (_, 1) => format!("{identifier}> "),
        ("", _) => format!("{}> ", subtask.index + 1),
        _ => format!("{identifier}:{}> ", subtask.index + 1),
    }
}

struct Print {
    fields: Rc<[Field]>,
    prefix: String,
}

impl Operator for Print {
    fn process(&mut self, _port: usize, batch: Batch, context: &mut Context) -> Result<Batch> {
        let mut line = self.prefix.clone();
        for row in 0..batch.len {
            line.truncate(self.prefix.len());
            write_row(&mut line, batch.kind(row), &self.fields, &batch.columns, row);
            context.external_bytes += line.len() as u64 + 1;
            context.printed.push(line.clone());
        }
        Ok(batch.without_rows())
    }
}

pub fn write_row(out: &mut String, kind: RowKind, fields: &[Field], columns: &[Rc<Column>], row: usize) {
    out.push_str(kind.symbol());
    write_enclosed(out, ['[', ']'], fields.len(), &mut |out, index| {
        write_value(out, &fields[index].data_type.kind, &columns[index], row);
    });
}

fn write_value(out: &mut String, kind: &TypeKind, column: &Column, row: usize) {
    match (&column.values, kind) {
        _ if column.is_null(row) => out.push_str("null"),
        (Values::Row(columns), TypeKind::Row(fields)) => write_row(out, RowKind::Insert, fields, columns, row),
        (Values::Binary(values), _) => write_enclosed(out, ['[', ']'], values[row].len(), &mut |out, index| {
            write_long(out, (values[row][index] as i8).into());
        }),
        (Values::List { offsets, items }, TypeKind::Array(item)) => {
            let (first, end) = (offsets[row] as usize, offsets[row + 1] as usize);
            write_enclosed(out, ['[', ']'], end - first, &mut |out, index| {
                write_value(out, &item.kind, items, first + index);
            });
        }
        (Values::List { offsets, items }, TypeKind::Map(key, value)) => {
            let Values::Row(entries) = &items.values else { return };
            let hash = |entry| java_hash(&key.kind, &entries[0].value(entry));
            let order: Vec<_> = EntryOrder::default().of(&entries[0], offsets[row]..offsets[row + 1], &hash).collect();
            write_enclosed(out, ['{', '}'], order.len(), &mut |out, index| {
                write_value(out, &key.kind, &entries[0], order[index] as usize);
                out.push('=');
                write_value(out, &value.kind, &entries[1], order[index] as usize);
            });
        }
        _ => Spelling::JAVA.write(out, kind, column, row),
    }
}

fn write_enclosed(out: &mut String, [open, close]: [char; 2], count: usize, item: &mut dyn FnMut(&mut String, usize)) {
    out.push(open);
    write_list(out, count, ", ", item);
    out.push(close);
}
