//! The `dataset` connector. One column is the key; the others are a row's columns, or the one value under the key.

use super::values::{to_batch, to_datum};
use crate::connectors::Accepts;
use crate::connectors::options::Options;
use crate::connectors::sink::{Shape, TableSink};
use crate::connectors::source::TableSource;
use crate::data::{Batch, Column, Field, Nanos};
use crate::error::{Error, Result};
use crate::metrics::Reporting;
use crate::runtime::{Context, Lookup, LookupSpec, Operator, Saved, Source, State};
use crate::storage::namespace::datum::Datum;
use crate::storage::namespace::table::{Entry, Table};
use serde_json::Value as Json;
use std::rc::Rc;

const LOOKUP_COST: Nanos = 1_000;

/// How a table's rows lie in a dataset.
#[derive(Clone)]
struct Mapping {
    table: Rc<Table>,
    fields: Rc<[Field]>,
    key: usize,
    holds_rows: bool,
}

impl Mapping {
    fn new(options: &Options, (table, holds_rows): (Rc<Table>, bool)) -> Result<Self> {
        let declared = options.table;
        if declared.primary_key.len() > 1 || declared.fields.len() < 2 {
            return Err(Error::invalid(format!(
                "`{}` needs one column as its key, and at least one more",
                declared.name
            ))
            .with_hint("A dataset's key is the table's PRIMARY KEY, or else its first column.")
            .at(declared.span));
        }
        let key = declared.primary_key.first().copied().unwrap_or(0);
        Ok(Self { table, fields: declared.fields.into(), key, holds_rows })
    }

    fn has_one_value(&self) -> bool {
        !self.holds_rows && self.fields.len() == 2
    }

    fn to_batch(&self, entries: &[Entry], context: &mut Context) -> Result<Batch> {
        context.external_bytes += entries.iter().map(|(key, value)| key.len() as u64 + value.bytes()).sum::<u64>();
        let objects: Vec<Json> = entries.iter().filter(|_| !self.has_one_value()).map(|(_, it)| it.to_json()).collect();
        if let Some((_, (key, value))) = objects.iter().zip(entries).find(|(object, _)| !object.is_object()) {
            return Err(Error::data(format!("The value of `{key}`, {}, has no columns", value.shown()))
                .with_hint("Declare two columns: the key and the value."));
        }
        to_batch(&self.fields, entries.len(), &|row, field| match &entries[row] {
            (key, _) if field == self.key => Datum::text(key),
            (_, value) if self.has_one_value() => value.clone(),
            _ => Datum::from_json(&objects[row][&self.fields[field].name]),
        })
    }

    /// `None` for a null key.
    fn key_of(&self, column: &Column, row: usize) -> Option<String> {
        (!column.is_null(row)).then(|| to_datum(column, row, &self.fields[self.key].data_type.kind).to_text().into())
    }
}

pub fn source(options: &Options, dataset: (Rc<Table>, bool)) -> Result<TableSource> {
    let mapping = Mapping::new(options, dataset)?;
    let (scanned, entries): (_, Rc<[Entry]>) = (mapping.clone(), mapping.table.all().into());
    let open =
        move |_: &[usize], _| Box::new(Scan { mapping: scanned.clone(), entries: entries.clone(), next: 0 }) as _;
    let mut source = TableSource::new(options.table.name, "dataset", options.table.fields, Rc::new(open));
    (source.legacy, source.parallelism, source.is_single) = (false, Some(1), true);
    source.external.reporting = Reporting::Full;
    source.open_lookup = Some(Rc::new(move |key_fields, cost| {
        let (mapping, key_fields) = (mapping.clone(), key_fields.to_vec());
        let create =
            Rc::new(move |_| Box::new(Probe { mapping: mapping.clone(), key_fields: key_fields.clone() }) as _);
        LookupSpec { create, cost: cost.unwrap_or(LOOKUP_COST), label: "dataset".into() }
    }));
    Ok(source)
}

/// Reads the entries as they were when the job was planned.
struct Scan {
    mapping: Mapping,
    entries: Rc<[Entry]>,
    next: usize,
}

impl Source for Scan {
    fn read(&mut self, max_rows: usize, context: &mut Context) -> Result<Batch> {
        let start = self.next;
        self.next = (start + max_rows).min(self.entries.len());
        self.mapping.to_batch(&self.entries[start..self.next], context)
    }

    fn remaining_rows(&self) -> Option<u64> {
        Some((self.entries.len() - self.next) as u64)
    }

    fn snapshot(&self) -> State {
        State::new(self.next, 8)
    }

    fn restore(&mut self, saved: &Saved) {
        self.next = saved.all().next().copied().unwrap_or(0);
    }
}

struct Probe {
    mapping: Mapping,
    key_fields: Vec<usize>,
}

impl Lookup for Probe {
    fn find(&mut self, keys: &[Rc<Column>], len: usize, context: &mut Context) -> Result<(Vec<u32>, Batch)> {
        let Self { mapping, key_fields } = self;
        let Some(position) = key_fields.iter().position(|&field| field == mapping.key) else {
            let name = &mapping.fields[mapping.key].name;
            return Err(Error::invalid(format!("A dataset can be looked up only by its key, `{name}`")));
        };
        let (mut asked, mut entries) = (Vec::new(), Vec::new());
        for (row, key) in (0..len).filter_map(|row| Some((row, mapping.key_of(&keys[position], row)?))) {
            let value = mapping.table.read(&key);
            if value != Datum::Null {
                asked.push(row);
                entries.push((key.into(), value));
            }
        }
        let found = mapping.to_batch(&entries, context)?;
        let matches = |&row: &u32| {
            let (row, asked) = (row as usize, asked[row as usize]);
            key_fields.iter().zip(keys).all(|(&field, key)| found.columns[field].value(row) == key.value(asked))
        };
        let rows: Vec<_> = (0..found.len as u32).filter(matches).collect();
        Ok((rows.iter().map(|&row| asked[row as usize] as u32).collect(), found.take(&rows)))
    }
}

pub fn sink(options: &Options, dataset: (Rc<Table>, bool)) -> Result<TableSink> {
    let mapping = Mapping::new(options, dataset)?;
    let open = Rc::new(move |_| Box::new(mapping.clone()) as _);
    let mut sink = TableSink::new(options.table.name, "dataset", Shape::Writer, open);
    sink.accepts = if options.table.primary_key.is_empty() { Accepts::Inserts } else { Accepts::Upserts };
    sink.external.reporting = Reporting::Full;
    Ok(sink)
}

impl Operator for Mapping {
    fn process(&mut self, _port: usize, batch: Batch, context: &mut Context) -> Result<Batch> {
        for row in 0..batch.len {
            let key = self.key_of(&batch.columns[self.key], row);
            let key = key.ok_or_else(|| Error::data(format!("The key `{}` is NULL", self.fields[self.key].name)))?;
            let others = self.fields.iter().zip(&batch.columns).enumerate().filter(|(index, _)| *index != self.key);
            let mut cells = others.map(|(_, (field, column))| {
                let datum = to_datum(column, row, &field.data_type.kind);
                context.external_bytes += datum.bytes();
                (field.name.as_str(), datum)
            });
            if batch.kind(row).retracts() {
                self.table.write(&key, Datum::Null)?;
            } else if self.has_one_value() {
                self.table.write(&key, cells.next().map(|(_, datum)| datum).unwrap_or_default())?;
            } else if self.holds_rows {
                self.table.put(&key, Datum::of_fields(cells))?;
            } else {
                self.table.write(&key, Datum::of_fields(cells))?;
            }
            context.external_bytes += key.len() as u64;
        }
        Ok(batch.without_rows())
    }
}
