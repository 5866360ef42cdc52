//! The built-in sinks. Each brings records into the form that its target takes.

use super::built_in::Setup;
use super::delimited::delimiter;
use super::schema::Verdict;
use super::transforms::{map_records, required_field};
use crate::error::Result;
use crate::programs::dataflow::{Outcome, Step, Target, Work};
use crate::runtime::Context;
use crate::storage::namespace::datum::Datum;
use crate::storage::namespace::records::{Records, RecordsBuilder};
use crate::storage::{Files, normalized_path};

fn writing_to(target: Target, write: impl Fn(&Records, usize, &mut RecordsBuilder) -> Verdict + 'static) -> Work {
    Work::each_batch(move |input| Outcome {
        target: Some(target.clone()),
        ..map_records(input, &|row, record| write(input, row, record))
    })
}

pub fn stream(setup: &Setup) -> Result<Work> {
    let stream = setup.run.program.namespace.stream(&setup.required("name")?)?;
    let (body, headers) = (setup.text_or("body.field", "body"), setup.text_or("headers.field", "headers"));
    Ok(writing_to(Target::Stream(stream), move |input, row, record| {
        let given = input.get(row, &headers);
        if given != Datum::Null && !given.is_object() {
            return Err(format!("`{headers}` must be a map, but is {}", given.shown()));
        }
        record.field("body", &required_field(input, row, &body)?).field("headers", &given);
        Ok(())
    }))
}

pub fn key_values(setup: &Setup) -> Result<Work> {
    let (table, _) = setup.run.program.namespace.table(&setup.required("name")?)?;
    let (key, value) = (setup.text_or("key.field", "key"), setup.text_or("value.field", "value"));
    Ok(writing_to(Target::Table(table, false), move |input, row, record| {
        record.field("key", &required_field(input, row, &key)?).field("value", &required_field(input, row, &value)?);
        Ok(())
    }))
}

pub fn rows(setup: &Setup) -> Result<Work> {
    let (table, _) = setup.run.program.namespace.table(&setup.required("name")?)?;
    let key = setup.required("schema.row.field")?;
    let schema = setup.schema()?.map(|schema| schema.without(&key));
    Ok(writing_to(Target::Table(table, true), move |input, row, record| {
        let columns: Vec<_> = match &schema {
            Some(schema) => {
                let fields = schema.fields.iter().enumerate();
                let fitted =
                    fields.map(|(at, field)| Ok((&*field.name, field.fit(input.get_near(row, at, &field.name))?)));
                fitted.collect::<Verdict<_>>()?
            }
            None => input.fields(row).filter(|(name, _)| *name != key).collect(),
        };
        if columns.iter().all(|(_, value)| *value == Datum::Null) {
            return Err(format!("a row needs a value beside its key `{key}`"));
        }
        record.field("key", &required_field(input, row, &key)?).field("value", &Datum::of_fields(columns.into_iter()));
        Ok(())
    }))
}

pub fn file(setup: &Setup) -> Result<Work> {
    let separator = match setup.text_or("format", "json").to_lowercase().as_str() {
        "json" => None,
        "tsv" => Some(b'\t'),
        _ => delimiter(setup, "delimiter")?.or(Some(b',')),
    };
    let writer = FileWriter {
        files: setup.run.files.clone(),
        folder: normalized_path(&setup.required("path")?)?,
        separator: separator.map(char::from),
        writes_header: setup.is_on("writeHeader"),
        names: setup.schema()?.map(|schema| schema.fields.into_iter().map(|field| field.name).collect()),
    };
    Ok(Work::step(move |_| Ok(writer.clone())))
}

#[derive(Clone)]
struct FileWriter {
    files: Files,
    folder: String,
    /// JSON has none.
    separator: Option<char>,
    writes_header: bool,
    /// The schema's, or else the first record's.
    names: Option<Vec<String>>,
}

impl Step for FileWriter {
    fn process(&mut self, input: &Records, _context: &mut Context) -> Result<Outcome> {
        let Some(separator) = self.separator else {
            let line = |row| match &self.names {
                Some(names) => Datum::of_fields(named_values(input, row, names)),
                None => input.whole(row),
            };
            return Ok(self.lines(input, String::new(), &line));
        };
        let names = self.names.get_or_insert_with(|| input.fields(0).map(|(name, _)| name.into()).collect()).clone();
        let header = self.writes_header.then(|| csv_line(names.iter().map(|name| Datum::text(name)), separator) + "\n");
        let line =
            |row| Datum::Text(csv_line(named_values(input, row, &names).map(|(_, value)| value), separator).into());
        Ok(self.lines(input, header.unwrap_or_default(), &line))
    }
}

impl FileWriter {
    fn lines<'a>(&self, input: &Records, heading: String, line: &dyn Fn(usize) -> Datum<'a>) -> Outcome {
        let mut lines = RecordsBuilder::default();
        (0..input.len()).for_each(|row| lines.field("line", &line(row)).end_record());
        Outcome {
            target: Some(Target::Folder(self.files.clone(), self.folder.clone(), heading)),
            ..lines.finish().into()
        }
    }
}

fn named_values<'a>(input: &'a Records, row: usize, names: &'a [String]) -> impl Iterator<Item = (&'a str, Datum<'a>)> {
    names.iter().enumerate().map(move |(position, name)| (name.as_str(), input.get_near(row, position, name)))
}

fn csv_line<'a>(values: impl Iterator<Item = Datum<'a>>, separator: char) -> String {
    let mut line = String::with_capacity(128);
    for (position, value) in values.enumerate() {
        line.extend((position > 0).then_some(separator));
        match value.to_text() {
            _ if value == Datum::Null => {}
            text if text.contains([separator, '"', '\n', '\r']) => {
                line.extend(["\"", &text.replace('"', "\"\""), "\""])
            }
            text => line.push_str(&text),
        }
    }
    line
}
