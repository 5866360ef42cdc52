//! Reads JSON so that each complaint names the path to the value at fault.

use crate::config::{Configuration, WritableConfig, parse_cost, pasted_hint};
use crate::data::{Nanos, nanos};
use crate::error::{Error, Result};
use serde_json::Value;
use std::fmt::Display;
use std::ops::RangeInclusive;
use std::time::Duration;

const MAX_TEXT_BYTES: usize = 8 << 20;

pub fn parse(text: &str) -> Result<Value> {
    if text.len() > MAX_TEXT_BYTES {
        return Err(Error::limit(format!("The JSON is over the limit of {} MB", MAX_TEXT_BYTES >> 20)));
    }
    let text = text.trim_start_matches('\u{feff}');
    serde_json::from_str(text).map_err(|error| {
        let line_start: usize = text.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
        let hint = pasted_hint(text, line_start + error.column().saturating_sub(1))
            .unwrap_or("JSON has double quotes around names, no comments, and no comma before a closing bracket.");
        Error::syntax(format!("This is not JSON: {error}")).at_line(error.line(), error.column().max(1)).with_hint(hint)
    })
}

#[derive(Clone)]
pub struct Place<'a> {
    pub value: &'a Value,
    path: String,
    is_root: bool,
}

impl<'a> Place<'a> {
    pub fn root(value: &'a Value, name: &str) -> Self {
        Self { value, path: name.into(), is_root: true }
    }

    pub fn error(&self, problem: impl Display) -> Error {
        Error::invalid(format!("{}: {problem}", self.path))
    }

    fn expected(&self, what: impl Display) -> Error {
        let found = match self.value {
            Value::Array(_) => "a list".into(),
            Value::Object(_) => "an object".into(),
            other => other.to_string().chars().take(60).collect::<String>(),
        };
        self.error(format!("expected {what}, found {found}"))
    }

    fn child(&self, name: &str, value: &'a Value) -> Self {
        let path = if self.is_root { name.into() } else { format!("{}.{name}", self.path) };
        Self { value, path, is_root: false }
    }

    pub fn entries(&self) -> Result<impl Iterator<Item = (&'a str, Place<'a>)>> {
        let object = self.value.as_object().ok_or_else(|| self.expected("an object"))?;
        Ok(object.iter().map(|(name, value)| (name.as_str(), self.child(name, value))))
    }

    /// Refuses anything but an object with only these fields.
    pub fn allow_only(&self, names: &[&str]) -> Result<()> {
        match self.entries()?.find(|(name, _)| !names.contains(name)) {
            Some((name, field)) => {
                let error = field
                    .error("there is no such field here")
                    .with_hint(format!("The fields are {}.", names.join(", ")));
                Err(error.suggesting(name, names.iter().copied()))
            }
            None => Ok(()),
        }
    }

    pub fn field(&self, name: &str) -> Option<Place<'a>> {
        self.value.get(name).map(|value| self.child(name, value))
    }

    pub fn required(&self, name: &str) -> Result<Place<'a>> {
        self.field(name).ok_or_else(|| self.child(name, &Value::Null).error("this field is missing"))
    }

    pub fn optional<T>(&self, name: &str, read: impl FnOnce(&Place<'a>) -> Result<T>) -> Result<Option<T>> {
        self.field(name).map(|field| read(&field)).transpose()
    }

    pub fn flag(&self, name: &str) -> Result<bool> {
        let read = |field: &Place| field.value.as_bool().ok_or_else(|| field.expected("true or false"));
        Ok(self.optional(name, read)?.unwrap_or(false))
    }

    pub fn items(&self) -> Result<Vec<Place<'a>>> {
        let items = self.value.as_array().filter(|items| !items.is_empty());
        let items = items.ok_or_else(|| self.error("expected a list with at least one entry"))?;
        let item = |(index, value)| Self { value, path: format!("{}[{index}]", self.path), is_root: false };
        Ok(items.iter().enumerate().map(item).collect())
    }

    pub fn text(&self) -> Result<&'a str> {
        self.value.as_str().filter(|text| !text.is_empty()).ok_or_else(|| self.expected("a name"))
    }

    pub fn choice<T: Clone>(&self, choices: &[(&str, T)]) -> Result<T> {
        let (text, names) = (self.value.as_str().unwrap_or_default(), || choices.iter().map(|(name, _)| *name));
        let chosen = choices.iter().find(|(name, _)| *name == text).map(|(_, choice)| choice.clone());
        chosen.ok_or_else(|| {
            self.expected(format!("one of {}", names().collect::<Vec<_>>().join(", "))).suggesting(text, names())
        })
    }

    pub fn number(&self, range: RangeInclusive<f64>) -> Result<f64> {
        let number = self.value.as_f64().filter(|number| range.contains(number));
        number.ok_or_else(|| self.expected(format!("a number from {} to {}", range.start(), range.end())))
    }

    pub fn whole(&self, range: RangeInclusive<u64>) -> Result<u64> {
        let number = self.value.as_f64().filter(|number| number.fract() == 0.0 && *number >= 0.0);
        let number = number.map(|number| number as u64).filter(|number| range.contains(number));
        number.ok_or_else(|| self.expected(format!("a whole number from {} to {}", range.start(), range.end())))
    }

    /// The value of a configuration key, as text.
    pub fn setting(&self) -> Result<String> {
        match self.value {
            Value::String(text) => Ok(text.clone()),
            Value::Number(_) | Value::Bool(_) => Ok(self.value.to_string()),
            _ => Err(self.expected("text, a number, true or false")),
        }
    }

    /// An object of configuration keys and their values.
    pub fn read_into(&self, config: &mut Configuration) -> Result<()> {
        for (key, entry) in self.entries()? {
            config.set_string(key, &entry.setting()?).map_err(|error| error.within(&self.path))?;
        }
        Ok(())
    }

    /// Text such as `1.5 ms`, or a number of milliseconds.
    pub fn duration(&self) -> Result<Nanos> {
        let time = match self.value {
            Value::String(text) => parse_cost(text),
            other => other.as_f64().and_then(|millis| Duration::try_from_secs_f64(millis / 1000.0).ok()),
        };
        time.map(nanos).ok_or_else(|| {
            self.expected("a time that is not negative").with_hint("Write it as \"2 ms\", \"50 us\" or \"1.5 s\".")
        })
    }
}
