//! Reads a time by a pattern.

use super::date_pattern::{DatePattern, Dialect, HALF_DAYS, MONTHS, Piece, WEEKDAYS};
use crate::config::parse_offset;
use crate::data::text::{Date, power_of_ten};
use crate::error::{Error, Result};
use crate::expr::Zone;
use crate::expr::cast::parse;
use crate::expr::moment::{Moment, new_year};
use crate::expr::zone::Overlap;

/// `SimpleDateFormat` puts a two-digit year at most 20 years after today. A fixed year keeps runs repeatable.
const LAST_TWO_DIGIT_YEAR: i64 = 2046;

#[derive(Clone, Copy, Default)]
struct Fields {
    year: Option<i64>,
    month: Option<i64>,
    day: Option<i64>,
    day_of_year: Option<i64>,
    hour: Option<i64>,
    hour_of_half_day: Option<i64>,
    half_day: Option<i64>,
    minute: i64,
    second: i64,
    nanos: i64,
    offset_millis: Option<i64>,
}

#[derive(Clone, Copy)]
struct Reader<'a> {
    rest: &'a str,
    fields: Fields,
    is_strict: bool,
}

impl DatePattern {
    pub fn check_readable(&self) -> Result<()> {
        for piece in &self.pieces {
            if let &Piece::Field(letter, _) = piece
                && (b"GQqYwWFecNAvO".contains(&letter) || (letter, self.dialect) == (b'u', Dialect::Legacy))
            {
                let letter = char::from(letter);
                return Err(Error::unsupported(format!(
                    "Reading a time by the pattern letter {letter} is not supported"
                )));
            }
        }
        Ok(())
    }

    /// The modern way: all of the text must fit, and a zone in it is ignored.
    pub fn read_local(&self, text: &str) -> Option<Moment> {
        let Reader { rest: "", fields, .. } = self.read(text)? else { return None };
        let year = fields.year.unwrap_or(1970);
        let date = match (fields.day_of_year, fields.month.unwrap_or(1), fields.day.unwrap_or(1)) {
            (Some(day), ..) => Some(Date::from_days(new_year(year) + day - 1)).filter(|date| date.year == year)?,
            (None, month @ 1..=12, day @ 1..=31) => Date { year, month: month as u32, day: day as u32 },
            _ => return None,
        };
        let hour = fields.hour.or(fields.half_day.zip(fields.hour_of_half_day).map(|(half, hour)| half * 12 + hour));
        parse::resolved(date, [hour.unwrap_or(0), fields.minute, fields.second], fields.nanos)
    }

    /// The legacy way: text after the pattern is ignored, and a field that is too large runs on into the next.
    pub fn read_instant(&self, text: &str, zone: &Zone) -> Option<Moment> {
        let fields = self.read(text)?.fields;
        let january = Date { year: fields.year.unwrap_or(1970), month: 1, day: 1 };
        let first = january.plus_months(fields.month.unwrap_or(1) - 1).to_days();
        let hour = fields.hour.unwrap_or(fields.half_day.unwrap_or(0) * 12 + fields.hour_of_half_day.unwrap_or(0));
        let days = first + fields.day.or(fields.day_of_year).unwrap_or(1) - 1;
        let local = Moment::on_day(days, parse::nano_of_day([hour, fields.minute, fields.second], fields.nanos));
        Some(
            fields
                .offset_millis
                .map_or_else(|| zone.instant(local, Overlap::Later), |offset| local.plus_millis(-offset)),
        )
    }

    fn read<'a>(&self, text: &'a str) -> Option<Reader<'a>> {
        let mut reader =
            Some(Reader { rest: text, fields: Fields::default(), is_strict: self.dialect == Dialect::Modern });
        // Where to go back to if an optional section does not fit.
        let mut fallbacks = Vec::new();
        for (at, &piece) in self.pieces.iter().enumerate() {
            let fitted = match (piece, &mut reader) {
                (Piece::OptionalStart, _) => {
                    fallbacks.push(reader);
                    continue;
                }
                (Piece::OptionalEnd, _) => {
                    reader = reader.or(fallbacks.pop().flatten());
                    continue;
                }
                (_, None) => continue,
                (Piece::Character(character), Some(reader)) => {
                    reader.rest.strip_prefix(character).map(|rest| reader.rest = rest)
                }
                (Piece::Field(letter, count), Some(reader)) => {
                    reader.field(letter, count, self.pieces[at + 1..].iter().take(8).map_while(digits_of).sum())
                }
            };
            if fitted.is_none() {
                reader = None;
            }
        }
        fallbacks.into_iter().rev().fold(reader, Option::or)
    }
}

/// The width of a numeric field.
fn digits_of(piece: &Piece) -> Option<usize> {
    match *piece {
        Piece::Field(b'M' | b'L', 3..) => None,
        Piece::Field(letter, count) => b"yuMLdDHkKhmsSn".contains(&letter).then_some(count),
        _ => None,
    }
}

impl Reader<'_> {
    /// `following` is the width of the numeric fields that come next with nothing between.
    fn field(&mut self, letter: u8, count: usize, following: usize) -> Option<()> {
        if !self.is_strict {
            self.rest = self.rest.trim_start_matches([' ', '\t']);
        }
        match (letter, count) {
            (b'M' | b'L', 3..) => self.fields.month = Some(self.name(MONTHS, count)? + 1),
            (b'E', _) => _ = self.name(WEEKDAYS, count)?,
            (b'a', _) => self.fields.half_day = Some(self.name(HALF_DAYS, 4)?),
            (b'X' | b'x' | b'Z' | b'z' | b'V', _) => self.fields.offset_millis = Some(self.zone(letter)?),
            _ => {
                let is_negative = !self.is_strict && self.rest.starts_with('-');
                self.rest = &self.rest[usize::from(is_negative)..];
                let (digits, rest) = self.rest.split_at_checked(self.width(letter, count, following, is_negative))?;
                self.rest = rest;
                self.set(letter, count, parse::digits(digits)? * if is_negative { -1 } else { 1 }, digits.len());
            }
        }
        Some(())
    }

    fn width(&self, letter: u8, count: usize, following: usize, is_negative: bool) -> usize {
        let ahead = self.rest.bytes().take_while(u8::is_ascii_digit).count();
        match (self.is_strict, letter, count) {
            (false, ..) if following > 0 => ahead.min(count - usize::from(is_negative)),
            (false, ..) => ahead,
            (true, b'S', _) => count,
            (true, _, 1) | (true, b'y' | b'u', 3) | (true, b'D', 2) => ahead.saturating_sub(following).max(count),
            (true, ..) => count,
        }
    }

    fn set(&mut self, letter: u8, count: usize, number: i64, digits: usize) {
        let fields = &mut self.fields;
        match letter {
            b'y' | b'u' => {
                let is_short = digits == 2 && number >= 0 && if self.is_strict { count == 2 } else { count <= 2 };
                let century = if self.is_strict || 2000 + number <= LAST_TWO_DIGIT_YEAR { 2000 } else { 1900 };
                fields.year = Some(if is_short { century + number } else { number });
            }
            b'M' | b'L' => fields.month = Some(number),
            b'd' => fields.day = Some(number),
            b'D' => fields.day_of_year = Some(number),
            b'H' => fields.hour = Some(number),
            b'k' => fields.hour = Some(if number == 24 { 0 } else { number }),
            b'K' => fields.hour_of_half_day = Some(number),
            b'h' => fields.hour_of_half_day = Some(if number == 12 { 0 } else { number }),
            b'm' => fields.minute = number,
            b's' => fields.second = number,
            b'S' => fields.nanos = number * power_of_ten(if self.is_strict { 9 - count as u8 } else { 6 }) as i64,
            _ => fields.nanos = number,
        }
    }

    /// The index of the name that comes next. The legacy way takes it in any case, and whole or cut short.
    fn name(&mut self, names: &str, count: usize) -> Option<i64> {
        let is_next = |name: &&str| {
            let ahead = self.rest.get(..name.len());
            ahead.is_some_and(|ahead| ahead == *name || (!self.is_strict && ahead.eq_ignore_ascii_case(name)))
        };
        let (index, name) = names.split(' ').enumerate().find_map(|(index, name)| {
            let whole = Some(name).filter(|_| count >= 4 || !self.is_strict);
            let short = name.get(..3).filter(|_| count < 4 || !self.is_strict);
            Some((index, whole.filter(is_next).or(short.filter(is_next))?))
        })?;
        self.rest = &self.rest[name.len()..];
        Some(index as i64)
    }

    fn zone(&mut self, letter: u8) -> Option<i64> {
        let belongs = |byte: &u8| byte.is_ascii_alphanumeric() || b":/_+-".contains(byte);
        let (zone, rest) = self.rest.split_at(self.rest.bytes().take_while(belongs).count());
        self.rest = rest;
        match (letter, zone) {
            (b'X', "Z") => Some(0),
            (b'X' | b'x', _) => parse_offset(zone),
            (b'Z', _) if self.is_strict => parse_offset(zone),
            // The modern way drops the zone, so any will do.
            _ if self.is_strict => (!zone.is_empty()).then_some(0),
            _ => abbreviated_offset(zone).or_else(|| parse_offset(zone.trim_start_matches("GMT"))),
        }
    }
}

fn abbreviated_offset(abbreviation: &str) -> Option<i64> {
    let hours = match abbreviation {
        "PST" => -8,
        "PDT" | "MST" => -7,
        "MDT" | "CST" => -6,
        "CDT" | "EST" => -5,
        "EDT" => -4,
        "UTC" | "GMT" => 0,
        "BST" | "CET" => 1,
        "CEST" | "EET" => 2,
        "JST" => 9,
        _ => return None,
    };
    Some(hours * 3_600_000)
}
