//! The plugins that need no registering, and the reading of their properties.

use super::schema::Schema;
use super::{projection, sinks, sources, stand_in, transforms};
use crate::config::parse_duration;
use crate::error::{Error, Result};
use crate::programs::Run;
use crate::programs::component::Component;
use crate::programs::dataflow::Work;
use crate::storage::namespace::datum::Datum;
use crate::storage::namespace::declaration::Kind;
use crate::storage::namespace::plugins::PluginKind::{self, Sink, Source, Transform};
use crate::storage::namespace::resources::{KEY_VALUE_TABLE, ROW_TABLE};
use crate::storage::normalized_path;
use serde_json::Value as Json;
use std::rc::Rc;

pub struct BuiltIn {
    kind: PluginKind,
    name: &'static str,
    /// What its property `name` names, and a dataset's type.
    declares: Option<(Kind, &'static str)>,
    pub build: fn(&Setup) -> Result<Work>,
}

const STREAM: Option<(Kind, &str)> = Some((Kind::Stream, ""));
const KEY_VALUES: Option<(Kind, &str)> = Some((Kind::Dataset, KEY_VALUE_TABLE));
const ROWS: Option<(Kind, &str)> = Some((Kind::Dataset, ROW_TABLE));
const FORMATS: [&str; 5] = ["text", "csv", "tsv", "delimited", "json"];

const BUILT_INS: [BuiltIn; 15] = [
    BuiltIn { kind: Source, name: "Stream", declares: STREAM, build: sources::stream },
    BuiltIn { kind: Source, name: "KVTable", declares: KEY_VALUES, build: sources::key_values },
    BuiltIn { kind: Source, name: "Table", declares: ROWS, build: sources::rows },
    BuiltIn { kind: Source, name: "File", declares: None, build: sources::file },
    BuiltIn { kind: Source, name: stand_in::NAME, declares: None, build: stand_in::source },
    BuiltIn { kind: Transform, name: "Projection", declares: None, build: projection::work },
    BuiltIn { kind: Transform, name: "CSVParser", declares: None, build: transforms::csv_parser },
    BuiltIn { kind: Transform, name: "JSONParser", declares: None, build: transforms::json_parser },
    BuiltIn { kind: Transform, name: transforms::ERROR_COLLECTOR, declares: None, build: transforms::error_collector },
    BuiltIn { kind: Transform, name: stand_in::NAME, declares: None, build: stand_in::transform },
    BuiltIn { kind: Sink, name: "Stream", declares: STREAM, build: sinks::stream },
    BuiltIn { kind: Sink, name: "KVTable", declares: KEY_VALUES, build: sinks::key_values },
    BuiltIn { kind: Sink, name: "Table", declares: ROWS, build: sinks::rows },
    BuiltIn { kind: Sink, name: "File", declares: None, build: sinks::file },
    BuiltIn { kind: Sink, name: stand_in::NAME, declares: None, build: stand_in::sink },
];

fn find(kind: &str, name: &str) -> Option<&'static BuiltIn> {
    BUILT_INS.iter().find(|built_in| built_in.kind.name() == kind && built_in.name == name)
}

/// Not if the properties ask for a format or a file system that Millrace lacks, or hold a macro without a value.
pub fn is_built_in(kind: &str, name: &str, properties: &Json) -> bool {
    let reads_data = matches!(name, "Stream" | "File");
    let has_format = text_of(properties, "format").is_none_or(|format| FORMATS.contains(&&*format.to_lowercase()));
    let is_local = text_of(properties, "path").is_none_or(|path| normalized_path(&path).is_ok());
    let values = properties.as_object().into_iter().flat_map(|all| all.values());
    let has_macro = values.filter_map(Json::as_str).any(|text| text.contains("${"));
    find(kind, name).is_some() && (name == stand_in::NAME || (!has_macro && (!reads_data || (has_format && is_local))))
}

/// Such a slip would otherwise load as a stand-in, and make its records up.
pub fn check_spelling(kind: PluginKind, name: &str) -> Result<()> {
    let letters = name.trim_matches(|letter: char| !letter.is_alphanumeric());
    match BUILT_INS.iter().find(|own| own.kind == kind && own.name != name && own.name.eq_ignore_ascii_case(letters)) {
        Some(own) => {
            Err(Error::invalid(format!("there is no plugin `{name}`"))
                .with_hint(format!("Did you mean `{}`?", own.name)))
        }
        None => Ok(()),
    }
}

pub fn of(plugin: &Component) -> Option<&'static BuiltIn> {
    let text = |setting| plugin.setting(setting).as_str().unwrap_or_default();
    find(text("kind"), text("plugin")).filter(|_| plugin.has("isBuiltIn"))
}

/// The kind, name and type of the stream or dataset that a built-in plugin reads or writes.
pub fn needed_resource(plugin: &Component) -> Result<Option<(Kind, String, &'static str)>> {
    let Some((kind, type_name)) = of(plugin).and_then(|built_in| built_in.declares) else { return Ok(None) };
    Ok(Some((kind, required(plugin.setting("properties"), "name")?, type_name)))
}

/// CDAP's studio writes an empty string for a property that was left alone.
fn text_of(properties: &Json, key: &str) -> Option<String> {
    let value = Datum::from_json(&properties[key]);
    (value != Datum::Null).then(|| value.to_text().into_owned()).filter(|text| !text.is_empty())
}

fn required(properties: &Json, key: &str) -> Result<String> {
    text_of(properties, key).ok_or_else(|| Error::invalid(format!("the property `{key}` is required")))
}

/// What a stage's work is built from.
pub struct Setup<'a> {
    pub run: &'a Rc<Run>,
    pub plugin: &'a Component,
}

impl Setup<'_> {
    pub fn text(&self, key: &str) -> Option<String> {
        text_of(self.plugin.setting("properties"), key)
    }

    pub fn text_or(&self, key: &str, default: &str) -> String {
        self.text(key).unwrap_or(default.into())
    }

    pub fn required(&self, key: &str) -> Result<String> {
        required(self.plugin.setting("properties"), key)
    }

    pub fn is_on(&self, key: &str) -> bool {
        self.text(key).is_some_and(|text| text.eq_ignore_ascii_case("true"))
    }

    pub fn millis(&self, key: &str) -> Result<Option<i64>> {
        let wrong = |text| Error::invalid(format!("`{key}` must be a duration such as '10m', but is '{text}'"));
        let time = self.text(key).map(|text| parse_duration(&text).ok_or_else(|| wrong(text))).transpose()?;
        Ok(time.map(|time| time.as_millis().min(i64::MAX as u128 / 4) as i64))
    }

    /// A list such as `a, b`.
    pub fn names(&self, key: &str) -> Vec<String> {
        let text = self.text_or(key, "");
        text.split(',').map(str::trim).filter(|name| !name.is_empty()).map(String::from).collect()
    }

    /// A list such as `a:b, c:d`.
    pub fn pairs(&self, key: &str) -> Result<Vec<(String, String)>> {
        let pair = |entry: &String| match entry.split_once(':') {
            Some((left, right)) => Ok((left.trim().into(), right.trim().into())),
            None => Err(Error::invalid(format!("`{key}` must hold pairs such as 'a:b', but has '{entry}'"))),
        };
        self.names(key).iter().map(pair).collect()
    }

    pub fn schema(&self) -> Result<Option<Schema>> {
        self.text("schema").map(|text| Schema::parse(&text)).transpose()
    }

    pub fn required_schema(&self) -> Result<Schema> {
        Schema::parse(&self.required("schema")?)
    }
}
