//! Comma-separated values, as Flink reads and writes them through Jackson.

mod decoder;
mod encoder;
pub mod hints;
mod splitter;

use super::scan::NO_BYTE;
use super::{Decoder, Format};
use crate::connectors::options::Options;
use crate::data::{Column, Field, Layout, TypeKind};
use crate::error::{Error, Result};
use std::rc::Rc;

#[derive(Clone)]
pub struct Csv {
    /// One character.
    delimiter: String,
    /// `NO_BYTE` if quoting is off.
    quote: u8,
    /// `NO_BYTE` if there is none.
    escape: u8,
    item_delimiter: String,
    null_literal: Option<String>,
    allows_comments: bool,
    allows_trailing_comma: bool,
    allows_extra_fields: bool,
    needs_all_fields: bool,
    empty_is_null: bool,
    trims: bool,
    ignores_errors: bool,
}

impl Csv {
    pub fn new(options: &Options) -> Result<Self> {
        let disables_quotes = options.is_on("csv.disable-quote-character")?;
        if let Some(quote) = options.get("csv.quote-character").filter(|_| disables_quotes) {
            return Err(Error::invalid("A quote character cannot be both set and disabled").at(quote.key_span));
        }
        let quote = ascii_character(options, "csv.quote-character")?.unwrap_or(b'"');
        // Flink 2.3 takes this option, and its file sink ignores it.
        options.flag("csv.write-bigdecimal-in-scientific-notation")?;
        let item_delimiter = options.parsed("csv.array-element-delimiter", "one character", &one_character)?;
        Ok(Self {
            delimiter: options.parsed("csv.field-delimiter", "one character", &delimiter)?.unwrap_or(',').into(),
            quote: if disables_quotes { NO_BYTE } else { quote },
            escape: ascii_character(options, "csv.escape-character")?.unwrap_or(NO_BYTE),
            item_delimiter: item_delimiter.unwrap_or(';').into(),
            null_literal: options.text("csv.null-literal").map(str::to_owned),
            allows_comments: options.is_on("csv.allow-comments")?,
            allows_trailing_comma: options.flag("csv.allow-trailing-comma")?.unwrap_or(true),
            allows_extra_fields: options.is_on("csv.ignore-trailing-unmappable")?,
            needs_all_fields: options.is_on("csv.fail-on-missing-columns")?,
            empty_is_null: options.is_on("csv.empty-string-as-null")?,
            trims: options.is_on("csv.trim-spaces")?,
            ignores_errors: options.is_on("csv.ignore-parse-errors")?,
        })
    }
}

fn one_character(text: &str) -> Option<char> {
    text.parse().ok().filter(|letter: &char| letter.len_utf16() == 1)
}

/// It may be written with one of Java's escapes.
fn delimiter(text: &str) -> Option<char> {
    match text {
        "\\t" => Some('\t'),
        "\\n" => Some('\n'),
        "\\r" => Some('\r'),
        "\\b" => Some('\u{8}'),
        "\\f" => Some('\u{c}'),
        _ => match (text.strip_prefix("\\u"), text.strip_prefix('\\')) {
            (Some(hex), _) if hex.len() == 4 => char::from_u32(u32::from_str_radix(hex, 16).ok()?),
            (_, Some(rest)) => u8::from_str_radix(rest, 8).map(char::from).ok().or(one_character(rest)),
            _ => one_character(text),
        },
    }
}

fn ascii_character(options: &Options, key: &str) -> Result<Option<u8>> {
    let letter = options.parsed(key, "one character", &one_character)?;
    if letter.is_some_and(|letter| !letter.is_ascii()) {
        let span = options.required(key)?.value_span;
        return Err(Error::unsupported(format!("A `{key}` outside ASCII is not supported")).at(span));
    }
    Ok(letter.map(|letter| letter as u8))
}

impl Format for Csv {
    fn check(&self, fields: &[Field]) -> Result<()> {
        let is_flat = |kind: &TypeKind| !matches!(kind.layout(), Layout::List | Layout::Row);
        let fits = |field: &&Field| match &field.data_type.kind {
            TypeKind::Array(item) => is_flat(&item.kind),
            TypeKind::Row(fields) => fields.iter().all(|field| is_flat(&field.data_type.kind)),
            kind => is_flat(kind),
        };
        let Some(Field { name, data_type }) = fields.iter().find(|field| !fits(field)) else { return Ok(()) };
        Err(Error::invalid(format!("The csv format cannot hold `{name}`, which is {data_type}"))
            .with_hint("It holds arrays and rows of simple types, and no maps. The json format holds them all."))
    }

    fn decoder(&self, fields: &Rc<[Field]>, columns: &[usize]) -> Box<dyn Decoder> {
        Box::new(decoder::CsvDecoder::new(self.clone(), fields, columns))
    }

    fn write_row(&self, out: &mut String, fields: &[Field], columns: &[Rc<Column>], row: usize) -> Result<()> {
        encoder::write_row(self, out, fields, columns, row);
        Ok(())
    }

    fn is_bulk(&self) -> bool {
        true
    }
}
