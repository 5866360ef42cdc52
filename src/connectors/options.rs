//! A table as its DDL declares it, and the reading of its `WITH` options.

use crate::config::parse_duration;
use crate::data::{Field, Nanos, nanos};
use crate::error::{Error, Result, Span, nearest};
use indexmap::IndexMap;
use std::cell::RefCell;

pub struct Table<'a> {
    pub name: &'a str,
    /// Where an error goes that no one option causes.
    pub span: Span,
    /// Of two with the same key, the later one holds.
    pub options: &'a [TableOption],
    /// The physical columns.
    pub fields: &'a [Field],
    pub partition_keys: &'a [String],
    /// Indexes into `fields`.
    pub primary_key: &'a [usize],
    pub metadata: &'a [Metadata],
}

/// A METADATA column.
#[derive(Clone, Debug, PartialEq)]
pub struct Metadata {
    /// What follows FROM, or else the column's name.
    pub key: String,
    pub is_virtual: bool,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub struct TableOption {
    pub key: String,
    pub value: String,
    pub key_span: Span,
    pub value_span: Span,
}

impl TableOption {
    pub(super) fn expected(&self, what: &str) -> Error {
        Error::invalid(format!("`{}` must be {what}, but is '{}'", self.key, self.value)).at(self.value_span)
    }
}

/// The values of an option that picks a factory, each list separated by blanks.
pub(super) struct Choices<'a> {
    pub key: &'a str,
    pub supported: &'a str,
    /// Those that exist for Flink, and not here.
    pub lacking: &'a str,
}

/// Remembers which keys were asked for: any other is unknown.
pub(super) struct Options<'a> {
    pub table: &'a Table<'a>,
    /// From each key to the option that holds.
    places: IndexMap<&'a str, usize>,
    known: RefCell<Vec<String>>,
}

impl<'a> Options<'a> {
    pub fn new(table: &'a Table) -> Self {
        let mut places = IndexMap::new();
        table.options.iter().enumerate().for_each(|(place, option)| _ = places.insert(option.key.as_str(), place));
        Self { table, places, known: RefCell::default() }
    }

    pub fn get(&self, key: &str) -> Option<&'a TableOption> {
        self.known.borrow_mut().push(key.to_owned());
        self.places.get(key).map(|&place| &self.table.options[place])
    }

    pub fn text(&self, key: &str) -> Option<&'a str> {
        self.get(key).map(|option| option.value.as_str())
    }

    /// Allows keys, separated by blanks, that change nothing here.
    pub fn allow(&self, keys: &str) {
        self.known.borrow_mut().extend(keys.split(' ').map(str::to_owned));
    }

    pub fn allow_prefix(&self, prefix: &str) {
        let keys = self.table.options.iter().map(|option| &option.key).filter(|key| key.starts_with(prefix));
        self.known.borrow_mut().extend(keys.cloned());
    }

    /// The keys that Flink lets every connector but datagen have.
    pub fn allow_common(&self) {
        self.allow(
            "property-version scan.watermark.emit.strategy scan.watermark.idle-timeout scan.watermark.alignment.group \
             scan.watermark.alignment.max-drift scan.watermark.alignment.update-interval",
        );
    }

    pub fn required(&self, key: &str) -> Result<&'a TableOption> {
        self.get(key).ok_or_else(|| {
            let error = Error::invalid(format!("Table `{}` needs the option `{key}`", self.table.name));
            let is_unknown = |option: &&TableOption| !self.known.borrow().contains(&option.key);
            let mut unknown = self.table.options.iter().filter(is_unknown);
            match unknown.find(|option| nearest(&option.key, [key]).is_some()) {
                Some(misspelled) => error.suggesting(&misspelled.key, [key]).at(misspelled.key_span),
                None => error.with_hint(format!("Add '{key}' = '…' to its WITH clause.")).at(self.table.span),
            }
        })
    }

    pub fn choice(&self, choices: &Choices) -> Result<&'a str> {
        let TableOption { key, value, value_span, .. } = self.required(choices.key)?;
        let (supported, lacking) = (choices.supported.split(' '), choices.lacking.split(' '));
        if supported.clone().any(|name| name == value) {
            return Ok(value);
        }
        let hint = format!("Millrace has {}.", choices.supported.replace(' ', ", "));
        let error = if lacking.clone().any(|name| name == value) {
            Error::unsupported(format!("The `{value}` {key} is not supported")).with_hint(hint)
        } else {
            let error = Error::invalid(format!("There is no {key} named `{value}`"));
            error.with_hint(hint).suggesting(value, supported.chain(lacking))
        };
        Err(error.at(*value_span))
    }

    pub fn parsed<T>(&self, key: &str, what: &str, parse: &dyn Fn(&str) -> Option<T>) -> Result<Option<T>> {
        self.get(key).map(|option| parse(&option.value).ok_or_else(|| option.expected(what))).transpose()
    }

    pub fn flag(&self, key: &str) -> Result<Option<bool>> {
        self.parsed(key, "'true' or 'false'", &|text| text.to_ascii_lowercase().parse().ok())
    }

    /// Whether the option has this value, in any letter case.
    pub fn is(&self, key: &str, value: &str) -> bool {
        self.text(key).is_some_and(|text| text.eq_ignore_ascii_case(value))
    }

    /// One of `values`, which are separated by blanks, in the spelling that it has there.
    pub fn one_of(&self, key: &str, values: &'static str) -> Result<Option<&'static str>> {
        let what = format!("one of {}", values.replace(' ', ", "));
        self.parsed(key, &what, &|text| values.split(' ').find(|value| value.eq_ignore_ascii_case(text)))
    }

    pub fn is_on(&self, key: &str) -> Result<bool> {
        Ok(self.flag(key)? == Some(true))
    }

    pub fn long(&self, key: &str) -> Result<Option<i64>> {
        self.parsed(key, "a whole number", &|text| text.parse().ok())
    }

    pub fn int(&self, key: &str) -> Result<Option<i64>> {
        self.parsed(key, "a whole number that fits an INT", &|text| text.parse::<i32>().ok().map(i64::from))
    }

    pub fn duration(&self, key: &str) -> Result<Option<Nanos>> {
        self.parsed(key, "a duration such as '30 s'", &|text| parse_duration(text).map(nanos))
    }

    pub fn parallelism(&self, key: &str) -> Result<Option<u32>> {
        self.parsed(key, "a whole number above 0", &|text| text.parse().ok().filter(|&count| count > 0))
    }

    pub fn reject_unknown(&self) -> Result<()> {
        let known = self.known.borrow();
        let mut is_known = vec![false; self.table.options.len()];
        known.iter().filter_map(|key| self.places.get(key.as_str())).for_each(|&place| is_known[place] = true);
        let unknown = self.places.values().find(|&&place| !is_known[place]);
        let Some(TableOption { key, key_span, .. }) = unknown.map(|&place| &self.table.options[place]) else {
            return Ok(());
        };
        let known = || known.iter().map(String::as_str);
        // A format's options are often written without their prefix.
        let meant = known().find(|known| known.split_once('.').is_some_and(|(_, rest)| rest == key));
        let error = Error::invalid(format!("`{key}` is not an option of table `{}`", self.table.name));
        let is_about_header = ["header", "first-line", "first-row", "skip"].iter().any(|word| key.contains(word));
        let error = if is_about_header && known().any(|known| known == "csv.allow-comments") {
            error.with_hint("Flink's CSV has no header option. Remove the header, or start it with # and set 'csv.allow-comments' = 'true'.")
        } else {
            error.suggesting(meant.unwrap_or(key), known())
        };
        Err(error.at(*key_span))
    }
}
