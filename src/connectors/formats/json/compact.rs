//! The text that a STRING column gets for an object or an array.

use super::scanner::Scanner;
use crate::data::text::{ParsedDecimal, parse_decimal, parse_double, write_double, write_stripped_decimal};
use crate::data::text::{unescape, write_quoted};

/// Writes well-formed JSON again as Jackson would: without blanks, and with its own escapes and numbers.
pub fn write_compact(out: &mut String, json: &str, keeps_decimals: bool) -> Option<()> {
    let (mut scanner, mut unescaped) = (Scanner::new(json, 0), String::new());
    while scanner.at < json.len() {
        match scanner.peek() {
            b'"' => {
                unescaped.clear();
                unescape(&mut unescaped, scanner.string()?.text(json));
                write_quoted(out, &unescaped, false);
            }
            b'-' | b'0'..=b'9' => write_number(out, scanner.number()?.text(json), keeps_decimals)?,
            byte => {
                out.push(byte.into());
                scanner.at += 1;
            }
        }
    }
    Some(())
}

fn write_number(out: &mut String, number: &str, keeps_decimals: bool) -> Option<()> {
    const SCALE: u8 = 19;
    if !number.contains(['.', 'e', 'E']) {
        out.push_str(if number == "-0" { "0" } else { number });
    } else if keeps_decimals && let ParsedDecimal::Unscaled(unscaled) = parse_decimal(number.as_bytes(), 38, SCALE) {
        write_stripped_decimal(out, unscaled, SCALE);
    } else {
        write_double(out, parse_double(number.as_bytes())?);
    }
    Some(())
}
