//! The sources and sinks of SQL tables. Each checks its options, and adds its own nodes to an operator graph.

mod blackhole;
mod changelog;
mod collector;
mod datagen;
#[cfg(feature = "tools")]
pub mod declared;
#[cfg(not(feature = "tools"))]
#[path = "declared/absent.rs"]
mod declared;
mod faker;
mod filesystem;
mod formats;
mod hash_map;
mod options;
mod patterns;
mod print;
mod secrets;
mod shares;
mod sink;
mod source;
mod spelling;
mod stand_in;
mod values;

pub use changelog::{Accepts, Changes};
pub use collector::collector;
#[cfg(feature = "tools")]
pub use formats::{is_header, is_named, other_delimiter};
pub use options::{Metadata, Table, TableOption};
pub use print::write_row;
pub use secrets::without_secrets;
pub use sink::TableSink;
pub use source::TableSource;
pub use values::values;

use crate::config::{Configuration, knobs};
use crate::data::nanos;
use crate::error::{Error, Result};
use crate::runtime::Rate;
use crate::storage::Storage;
use options::{Choices, Options};

const CONNECTORS: Choices = Choices {
    key: "connector",
    supported: "datagen faker filesystem print blackhole",
    lacking: "dynamic-kafka pubsub rabbitmq hive legacy-csv",
};

pub fn source(table: &Table, config: &Configuration, storage: &Storage) -> Result<TableSource> {
    let options = Options::new(table);
    let mut source = match declared::source(&options, storage)? {
        Some(source) => source,
        None => match connector(&options)? {
            (_, Some(system)) => stand_in::source(system, &options, config, storage)?,
            ("datagen", _) => datagen::source(&options)?,
            ("faker", _) => faker::source(&options)?,
            ("filesystem", _) => filesystem::source(&options, &storage.files)?,
            (other, _) => return Err(one_way_only(table, other, "read from")),
        },
    };
    options.reject_unknown()?;
    if source.fields().len() == table.fields.len() {
        reject_metadata(table.metadata.first(), &source.external.connector)?;
    }
    source.rate = knobs::table_rate(config, table.name).map(Rate::steady).or(source.rate);
    source.lookup_cost = knobs::table_cost(config, table.name).map(nanos);
    source.cost = source.lookup_cost.unwrap_or(source.cost);
    Ok(source)
}

pub fn sink(table: &Table, config: &Configuration, storage: &Storage) -> Result<TableSink> {
    let options = Options::new(table);
    let mut sink = match declared::sink(&options, storage)? {
        Some(sink) => sink,
        None => match connector(&options)? {
            (_, Some(system)) => stand_in::sink(system, &options, config, storage)?,
            ("blackhole", _) => blackhole::sink(&options),
            ("filesystem", _) => filesystem::sink(&options, &storage.files)?,
            ("print", _) => print::sink(&options)?,
            (other, _) => return Err(one_way_only(table, other, "written to")),
        },
    };
    options.reject_unknown()?;
    if sink.metadata.is_empty() {
        reject_metadata(table.metadata.iter().find(|column| !column.is_virtual), &sink.external.connector)?;
    }
    sink.cost = knobs::table_cost(config, table.name).map_or(sink.cost, nanos);
    Ok(sink)
}

/// Its name, and the system that it stands in for, if any.
fn connector<'a>(options: &Options<'a>) -> Result<(&'a str, Option<&'static stand_in::System>)> {
    let name = &*options.required(CONNECTORS.key)?.value;
    let system = stand_in::system(name, options);
    if system.is_none() {
        let supported = format!("{} {}", CONNECTORS.supported, stand_in::connector_names());
        options.choice(&Choices { supported: &supported, ..CONNECTORS })?;
    }
    Ok((name, system))
}

fn reject_metadata(column: Option<&Metadata>, connector: &str) -> Result<()> {
    column.map_or(Ok(()), |Metadata { key, span, .. }| {
        Err(Error::invalid(format!("The {connector} connector has no metadata `{key}`")).at(*span))
    })
}

fn one_way_only(table: &Table, connector: &str, use_: &str) -> Error {
    Error::invalid(format!("`{}` is a {connector} table, which cannot be {use_}", table.name)).at(table.span)
}
