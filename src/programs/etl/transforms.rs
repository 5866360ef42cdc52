//! The built-in transforms.

use super::built_in::Setup;
use super::delimited::{Splitter, delimiter, parse_json};
use super::schema::Verdict;
use crate::error::{Error, Result};
use crate::programs::dataflow::{Emitter, Outcome, Work};
use crate::storage::namespace::datum::Datum;
use crate::storage::namespace::records::{Records, RecordsBuilder};

pub const ERROR_COLLECTOR: &str = "ErrorCollector";

/// Makes one record of each, or rejects it.
pub fn map_records(input: &Records, write: &dyn Fn(usize, &mut RecordsBuilder) -> Verdict) -> Outcome {
    let mut emitter = Emitter::default();
    (0..input.len()).for_each(|row| emitter.try_record(|record| write(row, record), || input.whole(row).to_json()));
    emitter.finish()
}

pub fn each_record(write: impl Fn(&Records, usize, &mut RecordsBuilder) -> Verdict + 'static) -> Work {
    Work::each_batch(move |input| map_records(input, &|row, record| write(input, row, record)))
}

pub fn required_field<'a>(input: &'a Records, row: usize, name: &str) -> Verdict<Datum<'a>> {
    Some(input.get(row, name)).filter(|value| *value != Datum::Null).ok_or_else(|| format!("`{name}` has no value"))
}

/// As in CDAP, a field of the schema that the input already has is copied and takes no column.
pub fn csv_parser(setup: &Setup) -> Result<Work> {
    let (source, schema) = (setup.required("field")?, setup.required_schema()?);
    let separator = match setup.text_or("format", "DEFAULT").to_uppercase().as_str() {
        "DEFAULT" | "EXCEL" | "RFC4180" => b',',
        "TDF" | "MYSQL" | "TAB DELIMITED" => b'\t',
        "PDL" | "PIPE DELIMITED" => b'|',
        "CUSTOM" => delimiter(setup, "delimiter")?.unwrap_or(b','),
        other => {
            let hint = "It can be DEFAULT, EXCEL, RFC4180, MYSQL, TDF, PDL or Custom.";
            return Err(Error::invalid(format!("`{other}` is not a `format` of CSV")).with_hint(hint));
        }
    };
    let splitter = Splitter::new(separator, "`format` to 'Custom' and `delimiter`".into());
    Ok(Work::each_batch(move |input| {
        let mut emitter = Emitter::default();
        for row in 0..input.len() {
            let original = || input.whole(row).to_json();
            let is_copied = |name: &str| input.has(row, name) && name != source;
            let expected = schema.fields.iter().filter(|field| !is_copied(&field.name)).count();
            match required_field(input, row, &source) {
                Err(problem) => emitter.try_record(|_| Err(problem), original),
                Ok(text) => splitter.split(text.to_text().trim_start_matches('\u{feff}'), &mut |fields| {
                    let mut values = fields.iter().copied().map(Datum::text);
                    let value_of = |position, name: &str| match is_copied(name) {
                        true => input.get_near(row, position, name),
                        false => values.next().unwrap_or_default(),
                    };
                    let write = |record: &mut _| {
                        let fits = splitter.check_count(fields, expected).and_then(|()| schema.write(record, value_of));
                        fits.map_err(|problem| splitter.with_cause(problem, &text.to_text(), &schema, expected))
                    };
                    emitter.try_record(write, original);
                }),
            }
        }
        emitter.finish()
    }))
}

/// A field takes the path in `mapping`, or else the JSON's field of its name, or else the input's.
pub fn json_parser(setup: &Setup) -> Result<Work> {
    let (source, schema) = (setup.required("field")?, setup.required_schema()?);
    let pointer = |(field, path): (String, String)| {
        if !path.starts_with('$') || path.contains(['*', '?', '(']) || path.contains("..") {
            return Err(Error::unsupported(format!("the path '{path}' of `mapping` is not one such as '$.a.b[0]'")));
        }
        let steps = path[1..].split(['.', '[', ']', '\'']).filter(|step| !step.is_empty());
        Ok((field, steps.map(|step| format!("/{step}")).collect()))
    };
    let pointers: Vec<(String, String)> = setup.pairs("mapping")?.into_iter().map(pointer).collect::<Result<_>>()?;
    let pointer_of = |name: &str| pointers.iter().find(|(own, _)| own == name).map(|(_, pointer)| pointer.clone());
    let pointers: Vec<_> = schema.fields.iter().map(|field| pointer_of(&field.name)).collect();
    Ok(each_record(move |input, row, record| {
        let json = parse_json(&required_field(input, row, &source)?.to_text())?;
        schema.write(record, |position, name| match &pointers[position] {
            Some(pointer) => json.pointer(pointer).map_or(Datum::Null, Datum::from_json),
            None => json.get(name).map_or_else(|| input.get_near(row, position, name), Datum::from_json),
        })
    }))
}

/// Emits each rejected record of the stages before it, with the reason.
pub fn error_collector(setup: &Setup) -> Result<Work> {
    let added = [("messageField", "errMsg"), ("codeField", "errCode"), ("stageField", "stage")];
    let added: Vec<_> = added.into_iter().filter_map(|(key, from)| Some((setup.text(key)?, from))).collect();
    Ok(each_record(move |input, row, record| {
        for (name, value) in &input.get(row, "invalidRecord").to_object().unwrap_or_default() {
            record.field(name, &Datum::from_json(value));
        }
        added.iter().for_each(|(name, from)| _ = record.field(name, &input.get(row, from)));
        Ok(())
    }))
}
