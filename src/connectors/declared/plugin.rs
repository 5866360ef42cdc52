//! Users' source and sink plugins as connectors. A table's options are the plugin's properties.

use super::Routine;
use super::values::{to_batch, to_records};
use crate::connectors::options::Options;
use crate::connectors::sink::{Shape, TableSink};
use crate::connectors::source::TableSource;
use crate::data::{Batch, Field, Nanos};
use crate::error::{Error, Result, nearest};
use crate::metrics::Reporting;
use crate::runtime::{Context, Operator, Saved, Signal, Source, State, SubtaskInfo};
use crate::storage::namespace::code::{Instance, Transaction, UserCode};
use crate::storage::namespace::plugins::Plugin;
use crate::storage::namespace::records::Records;
use serde_json::{Map, Value as Json, json};
use std::rc::Rc;

/// What each instance is made from.
struct Setup {
    code: UserCode,
    table: String,
    fields: Vec<Field>,
    properties: Map<String, Json>,
}

impl Setup {
    fn new(options: &Options, plugin: &Plugin) -> Result<Rc<Self>> {
        options.allow_common();
        let mut properties = Map::new();
        for property in &plugin.properties {
            let value = match (options.get(&property.name), &property.default) {
                (None, Some(default)) => default.clone(),
                _ => {
                    let option = options.required(&property.name)?;
                    property.typed(&option.value.as_str().into()).map_err(|error| error.at(option.value_span))?
                }
            };
            properties.insert(property.name.clone(), value);
        }
        let (table, fields) = (options.table.name.into(), options.table.fields.into());
        Ok(Rc::new(Self { code: plugin.code.clone(), table, fields, properties }))
    }

    fn details(&self, subtask: SubtaskInfo, skip: u64) -> Json {
        json!({
            "name": self.table,
            "instanceId": subtask.index,
            "instanceCount": subtask.parallelism,
            "properties": self.properties,
            "skip": skip,
        })
    }

    fn routine(&self, subtask: SubtaskInfo, skip: u64) -> Routine {
        Routine::new(&self.code, self.details(subtask, skip), Transaction::Whole)
    }
}

fn reporting(plugin: &Plugin) -> Reporting {
    if plugin.reports_metrics { Reporting::Full } else { Reporting::Silent }
}

pub fn source(options: &Options, plugin: &Plugin) -> Result<TableSource> {
    let setup = Setup::new(options, plugin)?;
    let open = move |_: &[usize], subtask| -> Box<dyn Source> {
        Box::new(Reader { routine: setup.routine(subtask, 0), setup: setup.clone(), subtask, emitted: 0 })
    };
    let mut source = TableSource::new(options.table.name, &plugin.name, options.table.fields, Rc::new(open));
    (source.legacy, source.parallelism, source.is_single) = (false, Some(1), true);
    source.external.reporting = reporting(plugin);
    Ok(source)
}

struct Reader {
    setup: Rc<Setup>,
    subtask: SubtaskInfo,
    routine: Routine,
    emitted: u64,
}

/// A column that a record leaves out is NULL, unless that looks like a slip.
fn check_names(records: &Records, columns: &[Field]) -> Result<()> {
    let columns = || columns.iter().map(|column| column.name.as_str());
    for row in 0..records.len() {
        if row > 0 && records.names(row).eq(records.names(row - 1)) {
            continue;
        }
        for name in records.names(row).filter(|name| !columns().any(|column| column == *name)) {
            let meant = nearest(name, columns().filter(|column| !records.has(row, column)));
            // Any two names of one letter are a slip apart.
            if let Some(meant) = meant.filter(|meant| name.len() > 2 || meant.eq_ignore_ascii_case(name)) {
                let hint = format!("Did you mean `{meant}`? If not, yield that field too, as null.");
                return Err(Error::data(format!("`{name}` is not a column of the table")).with_hint(hint));
            }
        }
        if !columns().any(|column| records.has(row, column)) {
            let hint = format!("Yield an object with the fields `{}`.", columns().collect::<Vec<_>>().join("`, `"));
            let record = records.whole(row);
            return Err(Error::data(format!("{} has none of the table's columns", record.shown())).with_hint(hint));
        }
    }
    Ok(())
}

impl Source for Reader {
    fn read(&mut self, max_rows: usize, context: &mut Context) -> Result<Batch> {
        let (records, Setup { fields, code, .. }) = (self.routine.resume(max_rows, context)?, &*self.setup);
        self.emitted += records.len() as u64;
        context.external_bytes += records.bytes();
        let batch = check_names(&records, fields).and_then(|()| {
            to_batch(fields, records.len(), &|row, field| records.get_near(row, field, &fields[field].name))
        });
        batch.map_err(|error| error.within(format!("A record of the {}", code.label)))
    }

    fn remaining_rows(&self) -> Option<u64> {
        self.routine.remaining_rows()
    }

    fn is_asleep(&self) -> bool {
        self.routine.wakes_at.is_some()
    }

    fn backlog(&self) -> Option<u64> {
        Some(0)
    }

    fn snapshot(&self) -> State {
        State::new(self.emitted, 8)
    }

    /// A generator cannot be saved, so a new one starts over and passes what the last had emitted.
    fn restore(&mut self, saved: &Saved) {
        self.emitted = saved.all().next().copied().unwrap_or(0);
        self.routine = self.setup.routine(self.subtask, self.emitted);
    }

    fn next_timer(&self) -> Option<Nanos> {
        self.routine.wakes_at
    }

    fn on_timer(&mut self, context: &mut Context) -> Batch {
        self.routine.on_timer(context.now);
        Batch::default()
    }
}

pub fn sink(options: &Options, plugin: &Plugin) -> Result<TableSink> {
    let setup = Setup::new(options, plugin)?;
    let open = move |subtask| -> Box<dyn Operator> {
        let details = Some(setup.details(subtask, 0));
        Box::new(Writer { instance: Instance::new(&setup.code), details, setup: setup.clone() })
    };
    let mut sink = TableSink::new(options.table.name, &plugin.name, Shape::Writer, Rc::new(open));
    sink.external.reporting = reporting(plugin);
    Ok(sink)
}

struct Writer {
    setup: Rc<Setup>,
    instance: Instance,
    /// Its context, until it has been opened.
    details: Option<Json>,
}

impl Writer {
    fn opened(&mut self, context: &mut Context) -> Result<&Instance> {
        self.details.take().map_or(Ok(()), |details| self.instance.open(&details, &mut context.printed))?;
        Ok(&self.instance)
    }
}

impl Operator for Writer {
    fn process(&mut self, _port: usize, batch: Batch, context: &mut Context) -> Result<Batch> {
        if batch.len > 0 {
            let records = to_records(&self.setup.fields, &batch.columns, batch.len);
            self.opened(context)?.call("write", &Json::Null, &records, &mut context.printed)?;
            context.external_bytes += records.bytes();
        }
        Ok(batch.without_rows())
    }

    fn on_signal(&mut self, signal: Signal, context: &mut Context) -> Result<Batch> {
        if signal == Signal::End {
            self.opened(context)?.complete(&mut context.printed)?;
        }
        Ok(Batch::default())
    }
}
