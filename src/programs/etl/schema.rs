//! CDAP's schemas, which are written as Avro's, and the fitting of values to them.

use crate::data::text::parse_double;
use crate::error::{Error, Result};
use crate::storage::namespace::datum::Datum;
use crate::storage::namespace::records::RecordsBuilder;
use serde_json::Value as Json;

/// Why a record is rejected.
pub type Verdict<T = ()> = std::result::Result<T, String>;

#[derive(Clone, Copy, PartialEq)]
pub enum FieldType {
    Text,
    Int,
    Long,
    Double,
    Boolean,
    /// Nested and logical types, whose values pass as they are.
    Any,
}

const FIELD_TYPES: [(&str, FieldType); 7] = [
    ("string", FieldType::Text),
    ("bytes", FieldType::Text),
    ("int", FieldType::Int),
    ("long", FieldType::Long),
    ("double", FieldType::Double),
    ("float", FieldType::Double),
    ("boolean", FieldType::Boolean),
];

#[derive(Clone)]
pub struct SchemaField {
    pub name: String,
    pub field_type: FieldType,
    is_nullable: bool,
}

impl SchemaField {
    pub fn nullable(name: &str, type_name: &str) -> Result<Self> {
        let found = FIELD_TYPES.iter().find(|(own, _)| own.eq_ignore_ascii_case(type_name));
        let (_, field_type) = found.ok_or_else(|| {
            Error::invalid(format!("`{type_name}` is not a type"))
                .suggesting(type_name, FIELD_TYPES.map(|(name, _)| name))
        })?;
        Ok(Self { name: name.into(), field_type: *field_type, is_nullable: true })
    }

    fn read(json: &Json) -> Result<Self> {
        let name = json["name"].as_str().ok_or_else(|| Error::invalid("a field of the `schema` has no name"))?;
        let union = json["type"].as_array().map_or(std::slice::from_ref(&json["type"]), Vec::as_slice);
        let is_nullable = union.iter().any(|member| member == "null");
        match union.iter().filter(|member| *member != "null").collect::<Vec<_>>()[..] {
            // A capital begins the name of a record type.
            [Json::String(simple)] if !simple.contains(char::is_uppercase) => {
                Ok(Self { is_nullable, ..Self::nullable(name, simple)? })
            }
            _ => Ok(Self { name: name.into(), field_type: FieldType::Any, is_nullable }),
        }
    }

    pub fn fit<'a>(&self, value: Datum<'a>) -> Verdict<Datum<'a>> {
        let is_blank = matches!(&value, Datum::Text(text) if text.trim().is_empty());
        if value == Datum::Null || (is_blank && self.field_type != FieldType::Text) {
            return if self.is_nullable { Ok(Datum::Null) } else { Err(format!("`{}` has no value", self.name)) };
        }
        let whole = || value.as_integer().or_else(|| value.to_text().trim().parse().ok());
        let (fitted, what) = match (self.field_type, &value) {
            (FieldType::Any, _) | (FieldType::Text, Datum::Text(_)) | (FieldType::Double, Datum::Number(_)) => {
                return Ok(value);
            }
            (FieldType::Text, _) => return Ok(Datum::Text(value.to_text().into_owned().into())),
            (FieldType::Int, _) => (whole().filter(|&it| i32::try_from(it).is_ok()).map(Datum::integer), "an int"),
            (FieldType::Long, _) => (whole().map(Datum::integer), "a long"),
            (FieldType::Double, _) => (parse_double(value.to_text().trim().as_bytes()).map(Datum::Number), "a number"),
            (FieldType::Boolean, _) => {
                (value.to_text().trim().to_lowercase().parse().ok().map(Datum::Bool), "a boolean")
            }
        };
        fitted.ok_or_else(|| format!("`{}` must be {what}, but is {}", self.name, value.shown()))
    }
}

#[derive(Clone, Default)]
pub struct Schema {
    pub fields: Vec<SchemaField>,
}

impl Schema {
    pub fn parse(text: &str) -> Result<Self> {
        let json: Json =
            serde_json::from_str(text).map_err(|error| Error::invalid(format!("the `schema` is not JSON: {error}")))?;
        let fields = json["fields"].as_array().ok_or_else(|| Error::invalid("the `schema` has no `fields`"))?;
        Ok(Self { fields: fields.iter().map(SchemaField::read).collect::<Result<_>>()? })
    }

    pub fn names(&self) -> Vec<&str> {
        self.fields.iter().map(|field| field.name.as_str()).collect()
    }

    pub fn without(mut self, name: &str) -> Self {
        self.fields.retain(|field| field.name != name);
        self
    }

    /// Adds each of its fields to the record, with the value that `value_of` gives for its position and name.
    pub fn write<'a>(
        &self,
        record: &mut RecordsBuilder,
        mut value_of: impl FnMut(usize, &str) -> Datum<'a>,
    ) -> Verdict {
        for (position, field) in self.fields.iter().enumerate() {
            record.field(&field.name, &field.fit(value_of(position, &field.name))?);
        }
        Ok(())
    }
}
