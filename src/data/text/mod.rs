//! Numbers, dates, times and quoted strings as text, spelled and read as Java 17 does. Writers append and do not allocate.

mod calendar;
mod decimal;
mod exact;
mod json;
mod number;
mod plain;
mod temporal;

pub use calendar::{Date, DateTime, MILLIS_PER_DAY, NANOS_PER_DAY, NANOS_PER_MILLI, days_in_month};
pub use decimal::{
    ParsedDecimal, parse_decimal, power_of_ten, write_decimal, write_java_decimal, write_stripped_decimal,
};
pub use exact::{MAX_SAFE_INTEGER, float_as_printed, is_exact_text, write_exact};
pub use json::{unescape, write_quoted};
pub use number::{parse_double, parse_float, parse_long, write_double, write_float, write_long, write_padded};
pub use plain::Plain;
pub use temporal::{Fraction, parse_date, parse_time, parse_timestamp, write_date, write_time, write_timestamp};

#[cfg(test)]
fn written(write: impl FnOnce(&mut String)) -> String {
    let mut text = String::new();
    write(&mut text);
    text
}
