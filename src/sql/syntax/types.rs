//! Data types.

use super::lexer::Kind;
use super::parser::{Parser, unsupported};
use crate::data::{DataType, Field, MAX_LENGTH, TypeKind};
use crate::error::{Error, Result};
use crate::sql::index::Tally;
use crate::sql::limits::{check_column_count, check_type};
use std::rc::Rc;

const TYPE_NAMES: &str = "STRING|INT|INTEGER|BIGINT|DOUBLE PRECISION|DOUBLE|BOOLEAN|DECIMAL|DEC|NUMERIC|TIMESTAMP|\
    TIMESTAMP_LTZ|DATE|TIME|TINYINT|SMALLINT|FLOAT|VARCHAR|CHAR VARYING|CHARACTER VARYING|CHAR|CHARACTER|BYTES|\
    VARBINARY|BINARY VARYING|BINARY|ARRAY|MAP|MULTISET|ROW";

/// Types of other databases, and what Flink calls them.
const FOREIGN_TYPES: [(&str, &str); 6] = [
    ("TEXT VARCHAR2 NVARCHAR CLOB UUID JSON", "STRING"),
    ("DATETIME", "TIMESTAMP(3)"),
    ("TIMESTAMPTZ", "TIMESTAMP_LTZ(3)"),
    ("LONG SERIAL", "BIGINT"),
    ("BOOL", "BOOLEAN"),
    ("REAL", "FLOAT"),
];

/// As in Flink's rows, a MULTISET is a map from each item to its count.
pub fn multiset(item: DataType) -> TypeKind {
    TypeKind::Map(Rc::new(item), Rc::new(TypeKind::Int.not_null()))
}

impl Parser<'_> {
    /// A type that may end in `NOT NULL`.
    pub(super) fn data_type(&mut self) -> Result<DataType> {
        let kind = self.type_kind()?;
        self.eat("NULL");
        Ok(DataType { kind, nullable: !self.eat("NOT NULL") })
    }

    pub(super) fn type_kind(&mut self) -> Result<TypeKind> {
        let kind = self.nested(Self::named_type)?;
        self.array_suffixes(kind)
    }

    fn array_suffixes(&mut self, mut kind: TypeKind) -> Result<TypeKind> {
        let start = self.peek().span;
        while let Some(collection) = self.eat_any("ARRAY|MULTISET") {
            kind = if collection == "ARRAY" {
                TypeKind::Array(Rc::new(kind.nullable()))
            } else {
                multiset(kind.nullable())
            };
            check_type(&kind).map_err(|error| error.at(start))?;
        }
        Ok(kind)
    }

    fn named_type(&mut self) -> Result<TypeKind> {
        self.refuse("RAW|VARIANT|BITMAP|STRUCTURED")?;
        let Some(name) = self.eat_any(TYPE_NAMES) else { return Err(self.unknown_type()) };
        Ok(match name {
            "BOOLEAN" => TypeKind::Boolean,
            "TINYINT" => TypeKind::TinyInt,
            "SMALLINT" => TypeKind::SmallInt,
            "INT" | "INTEGER" => TypeKind::Int,
            "BIGINT" => TypeKind::BigInt,
            "FLOAT" => TypeKind::Float,
            "DOUBLE" | "DOUBLE PRECISION" => TypeKind::Double,
            "DECIMAL" | "DEC" | "NUMERIC" => self.decimal()?,
            "STRING" => TypeKind::STRING,
            "BYTES" => TypeKind::BYTES,
            "CHAR" | "CHARACTER" => TypeKind::Char(self.size(1, MAX_LENGTH)?),
            "BINARY" => TypeKind::Binary(self.size(1, MAX_LENGTH)?),
            "VARBINARY" | "BINARY VARYING" => TypeKind::VarBinary(self.size(MAX_LENGTH, MAX_LENGTH)?),
            "DATE" => TypeKind::Date,
            "TIME" => {
                let precision = self.size(0, 3)? as u8;
                self.eat("WITHOUT TIME ZONE");
                TypeKind::Time(precision)
            }
            "TIMESTAMP" => self.timestamp()?,
            "TIMESTAMP_LTZ" => TypeKind::TimestampLtz(self.size(6, 9)? as u8),
            "ARRAY" | "MAP" | "MULTISET" => self.collection(name)?,
            "ROW" => self.row()?,
            _ => TypeKind::VarChar(self.size(MAX_LENGTH, MAX_LENGTH)?),
        })
    }

    fn unknown_type(&self) -> Error {
        let error = self.expected("a type");
        match FOREIGN_TYPES.iter().find(|(names, _)| self.peek().is_any(names)) {
            Some((_, ours)) => error.with_hint(format!("Use `{ours}`.")),
            None => error,
        }
    }

    /// A length or a precision. Flink lowers one that is too large without a word.
    fn size(&mut self, default: u32, max: u32) -> Result<u32> {
        Ok(self.precision_and_scale(false)?.map_or(default, |(size, _)| size.min(max)))
    }

    pub(super) fn precision_and_scale(&mut self, allows_scale: bool) -> Result<Option<(u32, u32)>> {
        if !self.eat("(") {
            return Ok(None);
        }
        let precision = self.whole_number()?;
        let scale = if allows_scale && self.eat(",") { self.whole_number()? } else { 0 };
        self.expect(")")?;
        Ok(Some((precision, scale)))
    }

    fn decimal(&mut self) -> Result<TypeKind> {
        let start = self.peek().span;
        let (precision, scale) = self.precision_and_scale(true)?.unwrap_or((10, 0));
        let precision = precision.min(38);
        if precision == 0 || scale > precision {
            let message = "A DECIMAL has a precision from 1 to 38, and a scale from 0 to its precision";
            return Err(Error::invalid(message).at(self.since(start)));
        }
        Ok(TypeKind::Decimal { precision: precision as u8, scale: scale as u8 })
    }

    fn timestamp(&mut self) -> Result<TypeKind> {
        let precision = self.size(6, 9)? as u8;
        if self.eat("WITH") {
            self.expect("LOCAL TIME ZONE")?;
            return Ok(TypeKind::TimestampLtz(precision));
        }
        self.eat("WITHOUT TIME ZONE");
        Ok(TypeKind::Timestamp(precision))
    }

    fn collection(&mut self, name: &str) -> Result<TypeKind> {
        self.expect("<")?;
        let first = self.data_type()?;
        let kind = match name {
            "ARRAY" => TypeKind::Array(Rc::new(first)),
            "MULTISET" => multiset(first),
            _ => {
                self.expect(",")?;
                TypeKind::Map(Rc::new(first), Rc::new(self.data_type()?))
            }
        };
        self.expect(">")?;
        Ok(kind)
    }

    fn row(&mut self) -> Result<TypeKind> {
        if self.peek().is("<>") {
            return Err(unsupported("A ROW without fields", self.peek().span));
        }
        let bracket = if self.expect_any("<|(")? == "<" { ">" } else { ")" };
        let (mut fields, mut names) = (Vec::new(), Tally::default());
        self.each(&mut |parser| {
            let name = parser.name()?;
            check_column_count(fields.len() + 1).map_err(|error| error.at(name.span))?;
            if names.add(&name.text) > 1 {
                return Err(Error::invalid(format!("This ROW has two fields named `{}`", name.text)).at(name.span));
            }
            fields.push(Field::new(name.text, parser.data_type()?));
            if parser.peek().kind == Kind::Text {
                parser.advance();
            }
            Ok(())
        })?;
        self.close(bracket)?;
        Ok(TypeKind::Row(fields.into()))
    }
}
