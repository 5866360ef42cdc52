//! The text in which JavaScript gets the values that it has no exact type for.

use super::{DateTime, Fraction, NANOS_PER_MILLI, write_date, write_decimal, write_time, write_timestamp};
use crate::data::{Layout, TypeKind};

/// JavaScript's numbers are exact up to here.
pub const MAX_SAFE_INTEGER: u64 = (1 << 53) - 1;

/// Whether a type that is held as an integer goes as text: a decimal, a date or a time.
pub fn is_exact_text(kind: &TypeKind) -> bool {
    use TypeKind::*;
    matches!(kind, Decimal { .. } | Date | Time(_) | Timestamp(_) | TimestampLtz(_))
}

pub fn write_exact(out: &mut String, kind: &TypeKind, value: i128) {
    match *kind {
        TypeKind::Decimal { scale, .. } => write_decimal(out, value, scale),
        TypeKind::Date => write_date(out, value as i64),
        TypeKind::Time(digits) => write_time(out, value as i64 * NANOS_PER_MILLI, Fraction::Digits(digits)),
        TypeKind::Timestamp(digits) | TypeKind::TimestampLtz(digits) => {
            let is_wide = kind.layout() == Layout::Wide;
            let time = if is_wide { DateTime::from_nanos(value) } else { DateTime::from_millis(value as i64) };
            write_timestamp(out, time, 'T', Fraction::Digits(digits));
            out.extend(matches!(kind, TypeKind::TimestampLtz(_)).then_some('Z'));
        }
        _ => {}
    }
}

/// 0.1, as Flink prints the float, and not the double nearest to it.
pub fn float_as_printed(value: f64) -> f64 {
    let mut shortest = String::new();
    super::write_float(&mut shortest, value as f32);
    super::parse_double(shortest.as_bytes()).unwrap_or(value)
}
