//! Tables in the environment's in-memory files.

mod partition;
mod reader;
mod writer;

use super::formats::{self, Format};
use super::options::Options;
use super::sink::{Shape, TableSink};
use super::source::TableSource;
use super::{Accepts, Changes};
use crate::config::parse_memory_size;
use crate::data::{Field, Nanos, SECOND};
use crate::error::{Error, Result};
use crate::expr::Regex;
use crate::metrics::Reporting;
use crate::runtime::Source;
use crate::storage::{File, Files, normalized_path};
use partition::Partitioning;
use reader::FileReader;
use std::rc::Rc;
use writer::{Destination, FileWriter, RollingPolicy};

const MINUTE: Nanos = 60 * SECOND;

pub fn source(options: &Options, files: &Files) -> Result<TableSource> {
    let table = options.table;
    let (path, format) = path_and_format(options)?;
    format.check(table.fields).map_err(|error| error.at(table.span))?;
    if let Some(option) = options.get("source.monitor-interval") {
        return Err(Error::unsupported("`source.monitor-interval` is not supported").at(option.key_span));
    }
    if !table.partition_keys.is_empty() {
        return Err(Error::unsupported("Reading a partitioned table is not supported")
            .with_hint("A table without PARTITIONED BY and the partition columns reads all of its folders.")
            .at(table.span));
    }
    let pattern = options
        .parsed("source.path.regex-pattern", "a regular expression", &|pattern| Regex::anchored(pattern).ok()?)?;
    let inputs = list(files, &path, pattern.as_deref());
    let splits = inputs.as_ref().map_or(1, |inputs| inputs.len().max(1) as u32);
    let fields: Rc<[Field]> = table.fields.into();
    let changes = if format.holds_changes() { Changes::All } else { Changes::Inserts };
    let open = Rc::new(move |columns: &[usize], subtask, limit| -> Box<dyn Source> {
        Box::new(FileReader::new(&inputs, format.decoder(&fields, columns), subtask, limit))
    });
    let mut source = TableSource::with_limit(table, "filesystem", open);
    source.changes = changes;
    (source.takes_projection, source.takes_filters, source.timestamped, source.legacy) = (true, true, true, false);
    source.external.reporting = Reporting::RecordsInFlink2;
    source.splits = Some(splits);
    Ok(source)
}

pub fn sink(options: &Options, files: &Files) -> Result<TableSink> {
    let table = options.table;
    let (folder, format) = path_and_format(options)?;
    if options.is_on("auto-compaction")? {
        return Err(Error::unsupported("`auto-compaction` is not supported").at(table.span));
    }
    if let Some(option) = options.get("sink.partition-commit.policy.kind")
        && !table.partition_keys.is_empty()
    {
        return Err(Error::unsupported("Partition commit policies are not supported").at(option.key_span));
    }
    let partitioning = Partitioning::new(options)?;
    format.check(&partitioning.stored_fields).map_err(|error| error.at(table.span))?;
    let rolling = rolling_policy(options, format.is_bulk())?;
    let accepts = if format.holds_changes() { Accepts::All } else { Accepts::Inserts };
    let destination = Rc::new(Destination { files: files.clone(), folder, format, partitioning, rolling });
    let open = Rc::new(move |subtask| Box::new(FileWriter::new(destination.clone(), subtask)) as _);
    let mut sink = TableSink::new(table.name, "filesystem", Shape::FileWriter, open);
    sink.accepts = accepts;
    sink.parallelism = options.parallelism("sink.parallelism")?;
    Ok(sink)
}

/// One table can be both read and written, so each side allows the other's options.
fn path_and_format(options: &Options) -> Result<(String, Rc<dyn Format>)> {
    options.allow_common();
    options.allow(
        "source.monitor-interval source.path.regex-pattern source.report-statistics partition.default-name \
         partition.time-extractor.kind partition.time-extractor.class partition.time-extractor.timestamp-formatter \
         partition.time-extractor.timestamp-pattern auto-compaction compaction.file-size sink.parallelism \
         sink.shuffle-by-partition.enable sink.rolling-policy.file-size sink.rolling-policy.rollover-interval \
         sink.rolling-policy.inactivity-interval sink.rolling-policy.check-interval sink.partition-commit.trigger \
         sink.partition-commit.delay sink.partition-commit.watermark-time-zone sink.partition-commit.policy.kind \
         sink.partition-commit.policy.class sink.partition-commit.policy.class.parameters \
         sink.partition-commit.success-file.name",
    );
    let path = options.required("path")?;
    if path.value.is_empty() {
        return Err(path.expected("the path of a file or a folder"));
    }
    Ok((normalized_path(&path.value).map_err(|error| error.at(path.value_span))?, formats::format(options)?))
}

/// The files to read. As in Flink, a path that does not exist fails the job, not the statement.
fn list(files: &Files, path: &str, pattern: Option<&Regex>) -> Result<Vec<File>> {
    let mut found = files.read(path)?;
    if found.is_empty() {
        let all = files.read("/")?;
        return Err(Error::data(format!("There is no file or folder `{path}`"))
            .with_hint("Add it with `writeFile` before the job starts.")
            .suggesting(path, all.iter().map(|file| file.path.as_str())));
    }
    let parent = path.rfind('/').unwrap_or(0);
    let is_hidden = |file: &File| file.path[parent..].split('/').any(|name| name.starts_with(['.', '_']));
    found.retain(|file| !is_hidden(file) && pattern.is_none_or(|pattern| pattern.is_found_in(&file.path)));
    Ok(found)
}

fn rolling_policy(options: &Options, at_checkpoints: bool) -> Result<RollingPolicy> {
    let interval = |name, default| -> Result<Nanos> {
        let key = format!("sink.rolling-policy.{name}-interval");
        match options.duration(&key)? {
            Some(0) => Err(options.required(&key)?.expected("above zero")),
            interval => Ok(interval.unwrap_or(default)),
        }
    };
    let file_bytes = options.parsed("sink.rolling-policy.file-size", "a size such as '128 mb'", &|text| {
        parse_memory_size(text).map(|size| size.bytes).filter(|&bytes| bytes > 0)
    })?;
    Ok(RollingPolicy {
        at_checkpoints,
        file_bytes: file_bytes.unwrap_or(128 << 20),
        max_age: interval("rollover", 30 * MINUTE)?,
        max_inactivity: interval("inactivity", 30 * MINUTE)?,
        check_interval: interval("check", MINUTE)?,
    })
}
