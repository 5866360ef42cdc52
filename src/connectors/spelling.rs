//! The text of a value that is not nested, as sinks write it.

use crate::data::text::{self, DateTime, Fraction, NANOS_PER_MILLI};
use crate::data::{Column, TypeKind, Values};
use crate::whole_module::whole_module_only;
use base64::prelude::{BASE64_STANDARD, Engine};

#[derive(Clone, Copy)]
pub struct Spelling {
    /// Between a timestamp's date and time.
    pub separator: char,
    pub fraction: Fraction,
    pub write_decimal: fn(&mut String, i128, u8),
}

impl Spelling {
    /// Java's `toString`.
    pub const JAVA: Self =
        Self { separator: 'T', fraction: Fraction::Shortest, write_decimal: text::write_java_decimal };
    /// What the csv and json formats write by default.
    pub const FILE: Self =
        Self { separator: ' ', fraction: Fraction::AtLeast(0), write_decimal: text::write_stripped_decimal };

    /// The value must not be null.
    pub fn write(&self, out: &mut String, kind: &TypeKind, column: &Column, row: usize) {
        match (&column.values, kind) {
            (Values::Text(texts), _) => out.push_str(texts.get(row)),
            (Values::Bool(values), _) => out.push_str(if values[row] { "true" } else { "false" }),
            (Values::Long(values), &TypeKind::Decimal { scale, .. }) => {
                (self.write_decimal)(out, values[row].into(), scale);
            }
            (Values::Wide(values), &TypeKind::Decimal { scale, .. }) => (self.write_decimal)(out, values[row], scale),
            (Values::Long(days), TypeKind::Date) => text::write_date(out, days[row]),
            (Values::Long(millis), TypeKind::Time(_)) => {
                text::write_time(out, millis[row] * NANOS_PER_MILLI, self.fraction);
            }
            (Values::Long(millis), TypeKind::Timestamp(_) | TypeKind::TimestampLtz(_)) => {
                self.write_timestamp(out, kind, DateTime::from_millis(millis[row]));
            }
            (Values::Wide(nanos), _) => self.write_timestamp(out, kind, DateTime::from_nanos(nanos[row])),
            (Values::Long(values), _) => text::write_long(out, values[row]),
            (Values::Double(values), TypeKind::Float) => text::write_float(out, values[row] as f32),
            (Values::Double(values), _) => text::write_double(out, values[row]),
            (Values::Binary(values), _) => {
                whole_module_only();
                BASE64_STANDARD.encode_string(&values[row], out);
            }
            (Values::List { .. } | Values::Row(_), _) => {}
        }
    }

    fn write_timestamp(&self, out: &mut String, kind: &TypeKind, timestamp: DateTime) {
        let is_instant = matches!(kind, TypeKind::TimestampLtz(_));
        let fraction = if is_instant && self.fraction == Fraction::Shortest { Fraction::Groups } else { self.fraction };
        text::write_timestamp(out, timestamp, self.separator, fraction);
        out.extend(is_instant.then_some('Z'));
    }
}

/// Whether formats write the type's values without quotes.
pub fn is_bare(kind: &TypeKind) -> bool {
    use TypeKind::*;
    matches!(kind, Boolean | TinyInt | SmallInt | Int | BigInt | Float | Double | Decimal { .. })
}

/// Writes `count` items with `separator` between them.
pub fn write_list(out: &mut String, count: usize, separator: &str, write_item: &mut dyn FnMut(&mut String, usize)) {
    for index in 0..count {
        if index > 0 {
            out.push_str(separator);
        }
        write_item(out, index);
    }
}
