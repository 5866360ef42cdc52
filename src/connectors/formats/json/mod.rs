//! JSON with one object on each line.

mod compact;
mod decoder;
mod encoder;
mod scanner;

use super::scalars::{Dialect, Scalars};
use super::{Decoder, Format};
use crate::connectors::options::Options;
use crate::connectors::spelling::Spelling;
use crate::data::text::write_decimal;
use crate::data::{Column, Field, Layout, TypeKind};
use crate::error::{Error, Result};
use std::rc::Rc;

pub struct Json {
    scalars: Scalars,
    needs_all_fields: bool,
    spelling: Spelling,
    omits_nulls: bool,
    null_keys: NullKeys,
}

/// What becomes of a map's entry whose key is null.
enum NullKeys {
    Fail,
    Drop,
    Literal(String),
}

impl Json {
    /// Its options start with `format` and a dot.
    pub fn new(options: &Options, format: &str) -> Result<Self> {
        let key = |name: &str| format!("{format}.{name}");
        let ignores_errors = options.is_on(&key("ignore-parse-errors"))?;
        let needs_all_fields = options.is_on(&key("fail-on-missing-field"))?;
        if ignores_errors && needs_all_fields {
            let message = "`json.fail-on-missing-field` and `json.ignore-parse-errors` cannot both be true";
            return Err(Error::invalid(message).at(options.table.span));
        }
        options.flag(&key("decode.json-parser.enabled"))?;
        let (mut spelling, mut dialect) = (Spelling::FILE, Dialect::Json);
        match options.get(&key("timestamp-format.standard")) {
            Some(option) if option.value == "ISO-8601" => (spelling.separator, dialect) = ('T', Dialect::JsonIso),
            Some(option) if option.value != "SQL" => return Err(option.expected("'SQL' or 'ISO-8601'")),
            _ => {}
        }
        if options.is_on(&key("encode.decimal-as-plain-number"))? {
            spelling.write_decimal = write_decimal;
        }
        let literal = options.text(&key("map-null-key.literal")).unwrap_or("null");
        let null_keys = match options.get(&key("map-null-key.mode")) {
            Some(option) => match &*option.value.to_ascii_uppercase() {
                "FAIL" => NullKeys::Fail,
                "DROP" => NullKeys::Drop,
                "LITERAL" => NullKeys::Literal(literal.to_owned()),
                _ => return Err(option.expected("'FAIL', 'DROP' or 'LITERAL'")),
            },
            None => NullKeys::Fail,
        };
        let omits_nulls = options.is_on(&key("encode.ignore-null-fields"))?;
        Ok(Self { scalars: Scalars { dialect, ignores_errors }, needs_all_fields, spelling, omits_nulls, null_keys })
    }
}

/// Whether the type, or any type inside it, passes the test.
fn contains(kind: &TypeKind, test: fn(&TypeKind) -> bool) -> bool {
    test(kind)
        || match kind {
            TypeKind::Array(inner) | TypeKind::Map(_, inner) => contains(&inner.kind, test),
            TypeKind::Row(fields) => fields.iter().any(|field| contains(&field.data_type.kind, test)),
            _ => false,
        }
}

impl Format for Json {
    fn check(&self, fields: &[Field]) -> Result<()> {
        let has_other_keys = |kind: &_| matches!(kind, TypeKind::Map(key, _) if key.kind.layout() != Layout::Text);
        match fields.iter().find(|field| contains(&field.data_type.kind, has_other_keys)) {
            Some(Field { name, data_type }) => Err(Error::invalid(format!(
                "The json format cannot hold `{name}`, which is {data_type}: a map's keys must be strings"
            ))),
            None => Ok(()),
        }
    }

    fn decoder(&self, fields: &Rc<[Field]>, columns: &[usize]) -> Box<dyn Decoder> {
        Box::new(decoder::JsonDecoder::new(self, columns.iter().map(|&column| fields[column].clone()).collect()))
    }

    fn write_row(&self, out: &mut String, fields: &[Field], columns: &[Rc<Column>], row: usize) -> Result<()> {
        encoder::write_object(self, out, fields, columns, row)
    }

    fn is_bulk(&self) -> bool {
        false
    }
}
