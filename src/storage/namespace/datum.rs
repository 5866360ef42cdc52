//! One value of a program: a field of a record, or what a table holds under a key.

use crate::data::text::{MAX_SAFE_INTEGER, write_long};
use serde_json::{Map, Value as Json};
use std::borrow::Cow;

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Datum<'a> {
    #[default]
    Null,
    Bool(bool),
    Number(f64),
    Text(Cow<'a, str>),
    /// In decimal digits.
    BigInt(Cow<'a, str>),
    /// A character for each byte.
    Bytes(Cow<'a, str>),
    /// An object or an array.
    Json(Cow<'a, str>),
}

impl<'a> Datum<'a> {
    /// The kinds from this one on hold text. `www/lib/programs/tape.ts` has the same numbers.
    pub const FIRST_TEXT_KIND: u8 = 3;

    #[inline]
    pub fn from_parts(kind: u8, number: f64, text: &'a str) -> Self {
        match kind {
            1 => Self::Bool(number != 0.0),
            2 => Self::Number(number),
            3 => Self::Text(text.into()),
            4 => Self::BigInt(text.into()),
            5 => Self::Bytes(text.into()),
            6 => Self::Json(text.into()),
            _ => Self::Null,
        }
    }

    #[inline]
    pub fn parts(&self) -> (u8, f64, &str) {
        match self {
            Self::Null => (0, 0.0, ""),
            Self::Bool(value) => (1, u8::from(*value).into(), ""),
            Self::Number(number) => (2, *number, ""),
            Self::Text(text) => (3, 0.0, text),
            Self::BigInt(text) => (4, 0.0, text),
            Self::Bytes(text) => (5, 0.0, text),
            Self::Json(text) => (6, 0.0, text),
        }
    }

    pub fn text(text: &'a str) -> Self {
        Self::Text(text.into())
    }

    /// A number if that is exact.
    pub fn integer(value: i64) -> Self {
        if value.unsigned_abs() <= MAX_SAFE_INTEGER {
            Self::Number(value as f64)
        } else {
            Self::BigInt(value.to_string().into())
        }
    }

    pub fn as_integer(&self) -> Option<i64> {
        match self {
            Self::Number(number) if number.fract() == 0.0 && number.abs() <= MAX_SAFE_INTEGER as f64 => {
                Some(*number as i64)
            }
            Self::BigInt(digits) => digits.parse().ok(),
            _ => None,
        }
    }

    pub fn into_owned(self) -> Datum<'static> {
        let owned = |text: Cow<str>| Cow::Owned(text.into_owned());
        match self {
            Self::Null => Datum::Null,
            Self::Bool(value) => Datum::Bool(value),
            Self::Number(number) => Datum::Number(number),
            Self::Text(text) => Datum::Text(owned(text)),
            Self::BigInt(text) => Datum::BigInt(owned(text)),
            Self::Bytes(text) => Datum::Bytes(owned(text)),
            Self::Json(text) => Datum::Json(owned(text)),
        }
    }

    /// As a key, a stream's body or a field of a file.
    pub fn to_text(&self) -> Cow<'_, str> {
        match self {
            Self::Null => "null".into(),
            Self::Bool(value) => value.to_string().into(),
            Self::Number(number) => match self.as_integer() {
                Some(whole) => {
                    let mut digits = String::new();
                    write_long(&mut digits, whole);
                    digits.into()
                }
                None => number.to_string().into(),
            },
            Self::Text(text) | Self::BigInt(text) | Self::Bytes(text) | Self::Json(text) => Cow::Borrowed(text),
        }
    }

    /// What JSON has no exact number for goes as text.
    pub fn to_json(&self) -> Json {
        match self {
            Self::Null => Json::Null,
            Self::Bool(value) => (*value).into(),
            Self::Number(number) if number.is_finite() => self.as_integer().map_or((*number).into(), Json::from),
            Self::Json(text) => serde_json::from_str(text).unwrap_or_else(|_| text.as_ref().into()),
            _ => self.to_text().into(),
        }
    }

    pub fn from_json(json: &'a Json) -> Self {
        match json {
            Json::Null => Self::Null,
            Json::Bool(value) => Self::Bool(*value),
            Json::Number(number) => {
                number.as_i64().map_or(Self::Number(number.as_f64().unwrap_or(f64::NAN)), Self::integer)
            }
            Json::String(text) => Self::text(text),
            nested => Self::Json(nested.to_string().into()),
        }
    }

    pub fn of_object(fields: Map<String, Json>) -> Self {
        Self::Json(Json::Object(fields).to_string().into())
    }

    /// The object of these fields, written without building it first.
    pub fn of_fields<'b>(fields: impl Iterator<Item = (&'b str, Datum<'b>)>) -> Self {
        let mut json = Vec::with_capacity(128);
        for (name, value) in fields {
            json.push(if json.is_empty() { b'{' } else { b',' });
            // Writing to memory cannot fail.
            _ = serde_json::to_writer(&mut json, name);
            json.push(b':');
            match value {
                Datum::Json(text) => json.extend(text.as_bytes()),
                Datum::Text(text) => _ = serde_json::to_writer(&mut json, &text),
                other => _ = serde_json::to_writer(&mut json, &other.to_json()),
            }
        }
        json.extend(if json.is_empty() { &b"{}"[..] } else { b"}" });
        Self::Json(String::from_utf8(json).unwrap_or_default().into())
    }

    pub fn is_object(&self) -> bool {
        matches!(self, Self::Json(text) if text.starts_with('{'))
    }

    pub fn to_object(&self) -> Option<Map<String, Json>> {
        if let Self::Json(text) = self { serde_json::from_str(text).ok() } else { None }
    }

    /// For messages.
    pub fn shown(&self) -> String {
        self.to_json().to_string().chars().take(60).collect()
    }

    #[inline]
    pub fn bytes(&self) -> u64 {
        8 + self.parts().2.len() as u64
    }
}
