//! Where a sink's records go.

use crate::error::Result;
use crate::storage::Files;
use crate::storage::namespace::datum::Datum;
use crate::storage::namespace::records::Records;
use crate::storage::namespace::stream::Stream;
use crate::storage::namespace::table::Table;
use std::rc::Rc;

#[derive(Clone)]
pub enum Target {
    /// Takes the fields `key` and `value`. With `true`, each value is some columns of a row.
    Table(Rc<Table>, bool),
    /// Takes `body` and `headers`.
    Stream(Rc<Stream>),
    /// Takes whole records, under numbers that count up.
    Log(Rc<Table>),
    /// Takes `line`, for a new file in this folder that begins with this text.
    Folder(Files, String, String),
}

impl Target {
    pub fn write(&self, batches: &[Records]) -> Result<()> {
        let mut rows = batches.iter().flat_map(|records| (0..records.len()).map(move |row| (records, row)));
        match self {
            Self::Table(table, holds_rows) => rows.try_for_each(|(records, row)| {
                let (key, value) = (records.get(row, "key"), records.get(row, "value"));
                if *holds_rows { table.put(&key.to_text(), value) } else { table.write(&key.to_text(), value) }
            }),
            Self::Stream(stream) => rows.try_for_each(|(records, row)| {
                stream.send(&records.get(row, "body").to_text(), &records.get(row, "headers"))
            }),
            Self::Log(table) => rows.try_for_each(|(records, row)| {
                let mut keys = (table.size() + 1..).map(|number| format!("{number:08}"));
                let key = keys.find(|key| table.read(key) == Datum::Null).unwrap_or_default();
                table.write(&key, records.whole(row))
            }),
            Self::Folder(files, folder, heading) => {
                let mut text = heading.clone();
                rows.for_each(|(records, row)| text.extend([&*records.get(row, "line").to_text(), "\n"]));
                files.write(&unused_path(files, folder)?, text.into_bytes())
            }
        }
    }

    /// Whether a transaction can take its writes back.
    pub fn can_roll_back(&self) -> bool {
        !matches!(self, Self::Folder(..))
    }
}

/// A Worker adds a file for each batch, so the folder may hold far too many to try in turn.
fn unused_path(files: &Files, folder: &str) -> Result<String> {
    let path = |number: u32| format!("{folder}/part-r-{number:05}");
    let (mut first_unknown, mut unused) = (0, u32::MAX);
    while first_unknown < unused {
        let middle = first_unknown.midpoint(unused);
        if files.read(&path(middle))?.is_empty() {
            unused = middle;
        } else {
            first_unknown = middle + 1;
        }
    }
    Ok(path(unused))
}
