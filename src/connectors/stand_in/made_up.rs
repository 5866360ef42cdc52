//! Plausible rows for a schema, as JSON. A row depends only on its key, its number and its time.

use super::knobs::Knobs;
use crate::connectors::options::Table;
use crate::connectors::patterns::{self, Dice, Pattern, TimeSpelling, is_time};
use crate::data::text::write_long;
use crate::data::text::write_quoted;
use crate::data::{Field, Layout, TypeKind};
use crate::runtime::{Random, derive_seed};
use rand::{Rng, RngExt, SeedableRng};
use rand_distr::Zipf;

/// Numbers that measure something, by the last word of their column's name, with their least and greatest value.
const MEASURES: [(&str, i64, i64); 8] = [
    ("quantity qty count cnt num items", 1, 9),
    ("status type level rating priority", 1, 5),
    ("age", 18, 80),
    ("rate ratio", 1, 2),
    ("temperature temp", 10, 40),
    ("latitude lat", -90, 90),
    ("longitude lon lng", -180, 180),
    ("amount price total cost value score size bytes duration ms weight fee money sales balance", 1, 500),
];
const LONGEST_MADE_UP_WORD: u32 = 6;
const TIME_WORDS: &str = "ts time timestamp at datetime";

pub struct MadeUp {
    pieces: Vec<Piece>,
    /// No more than the primary key's type can hold.
    pub keys: u32,
    /// Whether the primary key holds a time, and so changes with each new version of a row.
    pub key_moves: bool,
    skew: f64,
    disorder_ms: u64,
    seed: u64,
}

enum Piece {
    Random(Pattern),
    /// A key's number from 1 on, or its word. Tables agree on both, so that joins match.
    Key {
        word: Option<Pattern>,
        count: u32,
        is_primary: bool,
    },
    Time(TimeSpelling),
    EpochTime {
        unit_ms: i64,
    },
}

impl MadeUp {
    /// `key_fields` hold the row's own key.
    pub fn new(table: &Table, key_fields: &[usize], knobs: &Knobs, seed: u64) -> Self {
        let Knobs { keys, skew, disorder_ms, .. } = *knobs;
        let mut rows = Self { pieces: Vec::new(), keys, key_moves: false, skew, disorder_ms, seed };
        rows.add_object(table.fields, key_fields);
        for piece in &rows.pieces {
            if let &Piece::Key { count, is_primary: true, .. } = piece {
                rows.keys = rows.keys.min(count);
            }
        }
        rows
    }

    /// The dice for the row with this number.
    pub fn random(&self, number: u64) -> Random {
        Random::seed_from_u64(derive_seed(self.seed, number))
    }

    /// From 0 up to `count`, with the low ones as much commoner as the skew says.
    pub fn pick(&self, count: u32, random: &mut Random) -> u32 {
        match Zipf::new(f64::from(count), self.skew).ok().filter(|_| self.skew > 0.0) {
            Some(zipf) => (random.sample(zipf) as u32).clamp(1, count) - 1,
            None => (random.next_u64() % u64::from(count)) as u32,
        }
    }

    /// Returns the row's event time, which lags behind its arrival.
    pub fn write(&self, out: &mut String, key: u64, number: u64, arrival_ms: i64) -> i64 {
        let random = &mut self.random(number);
        let time_ms = arrival_ms - (random.next_u64() % (self.disorder_ms + 1)) as i64;
        for piece in &self.pieces {
            match piece {
                Piece::Random(pattern) => pattern.write(out, &mut Dice::new(random, time_ms)),
                Piece::Key { word, count, is_primary } => {
                    let key = if *is_primary { key } else { self.pick(*count, random).into() };
                    match word.as_ref().map(|word| word.write_nth(out, 0, key)) {
                        None => write_long(out, (key + 1) as i64),
                        Some(round @ 1..) if *is_primary => write_long(out, round as i64 + 1),
                        Some(_) => {}
                    }
                }
                Piece::Time(spelling) => spelling.write(out, time_ms),
                Piece::EpochTime { unit_ms } => write_long(out, time_ms.div_euclid(*unit_ms)),
            }
        }
        time_ms
    }

    fn add_text(&mut self, more: &str) {
        match self.pieces.last_mut() {
            Some(Piece::Random(Pattern::Text(text))) => text.push_str(more),
            _ => self.pieces.push(Piece::Random(Pattern::Text(more.to_owned()))),
        }
    }

    fn add_object(&mut self, fields: &[Field], key_fields: &[usize]) {
        self.add_text("{");
        for (index, field) in fields.iter().enumerate() {
            let mut name = String::from(if index > 0 { "," } else { "" });
            write_quoted(&mut name, &field.name, true);
            self.add_text(&(name + ":"));
            self.add_value(&words_of(&field.name), &field.data_type.kind, key_fields.contains(&index));
        }
        self.add_text("}");
    }

    fn add_value(&mut self, words: &[String], kind: &TypeKind, is_primary: bool) {
        match kind {
            TypeKind::Row(fields) => {
                self.add_object(fields, &(0..fields.len()).filter(|_| is_primary).collect::<Vec<_>>())
            }
            TypeKind::Array(item) => {
                // Deeper arrays have one item, or a row would double with each level.
                let is_flat = !matches!(item.kind.layout(), Layout::List | Layout::Row);
                for opening in &["[", ","][..1 + usize::from(is_flat)] {
                    self.add_text(opening);
                    self.add_value(words, &item.kind, is_primary);
                }
                self.add_text("]");
            }
            TypeKind::Map(key, value) if key.kind.layout() == Layout::Text => {
                self.add_text("{");
                self.add_value(&[], &key.kind, is_primary);
                self.add_text(":");
                self.add_value(words, &value.kind, is_primary);
                self.add_text("}");
            }
            TypeKind::Map(..) => self.add_text("{}"),
            TypeKind::Null | TypeKind::IntervalDayTime | TypeKind::IntervalYearMonth => self.add_text("null"),
            _ => {
                let piece = self.scalar(words, kind, is_primary);
                self.key_moves |= is_primary && !matches!(piece, Piece::Key { .. });
                let is_quoted = is_time(kind) || matches!(kind.layout(), Layout::Text | Layout::Binary);
                let quote = if is_quoted { "\"" } else { "" };
                self.add_text(quote);
                self.pieces.push(piece);
                self.add_text(quote);
            }
        }
    }

    fn scalar(&self, words: &[String], kind: &TypeKind, is_primary: bool) -> Piece {
        let last = words.last().map_or("", String::as_str);
        let is_among = |list: &str| list.split(' ').any(|word| word == last);
        let is_id = last.ends_with("id") && !last.ends_with("uid") || is_among("uid key no number");
        let key = |word, most: i64| Piece::Key { word, count: most.clamp(1, self.keys.into()) as u32, is_primary };
        let (largest, scale) = match *kind {
            _ if is_time(kind) => return Piece::Time(TimeSpelling::Of(kind.clone())),
            TypeKind::Boolean => {
                let words = ["true", "false"].map(|word| Pattern::Text(word.into()));
                return if is_primary {
                    key(Some(Pattern::Choice(words.into())), 2)
                } else {
                    Piece::Random(Pattern::Choice(words.into()))
                };
            }
            // They are Base64.
            TypeKind::Binary(_) | TypeKind::VarBinary(_) => return key(Some(capitals(8)), i64::MAX),
            TypeKind::Char(length) | TypeKind::VarChar(length) => {
                return match last {
                    _ if is_among(TIME_WORDS) => Piece::Time(TimeSpelling::Of(TypeKind::Timestamp(0))),
                    "date" | "dt" | "day" => Piece::Time(TimeSpelling::Of(TypeKind::Date)),
                    _ if is_id => key(None, i64::MAX),
                    _ if length < LONGEST_MADE_UP_WORD => {
                        key(Some(word_for(words).unwrap_or(capitals(length))), i64::MAX)
                    }
                    _ => key(Some(word_for(words).unwrap_or_else(patterns::made_up_word)), i64::MAX),
                };
            }
            TypeKind::BigInt if is_among(TIME_WORDS) => return Piece::EpochTime { unit_ms: 1 },
            TypeKind::Int if is_among("ts timestamp") => return Piece::EpochTime { unit_ms: 1000 },
            TypeKind::TinyInt => (i8::MAX.into(), 0),
            TypeKind::SmallInt => (i16::MAX.into(), 0),
            TypeKind::Decimal { precision, scale } => {
                (10i64.pow(u32::from(precision - scale).min(10)) - 1, scale.min(2))
            }
            TypeKind::Float | TypeKind::Double => (i32::MAX.into(), 2),
            _ => (i32::MAX.into(), 0),
        };
        let measure = MEASURES.iter().find(|(names, ..)| is_among(names));
        if largest > 0 && (is_primary || is_id || measure.is_none() && scale == 0) {
            return key(None, largest);
        }
        let (_, min, max) = *measure.unwrap_or(&MEASURES[MEASURES.len() - 1]);
        let unit = 10i64.pow(scale.into());
        let (min, max) = (min.clamp(-largest, largest) * unit, (max * unit).min((largest + 1) * unit - 1));
        Piece::Random(Pattern::Number { min, count: (max - min + 1) as u64, scale })
    }
}

/// Of `user_name` or `userName`, in lower case.
fn words_of(name: &str) -> Vec<String> {
    let (mut words, mut previous) = (Vec::<String>::new(), '_');
    for letter in name.chars() {
        if letter.is_alphabetic() {
            if !previous.is_alphabetic() || letter.is_ascii_uppercase() && previous.is_ascii_lowercase() {
                words.push(String::new());
            }
            words.last_mut().into_iter().for_each(|word| word.push(letter.to_ascii_lowercase()));
        }
        previous = letter;
    }
    words
}

/// A `city_name` is a city, a `first_name` a first name, and a `pet_name` just a name.
fn word_for(words: &[String]) -> Option<Pattern> {
    let (before, last) = match words {
        [.., before, last] => (before.as_str(), last.as_str()),
        _ => ("", words.first().map_or("", String::as_str)),
    };
    let named = if ["name", "code"].contains(&last) { before } else { "" };
    [&format!("{before}{last}"), named, last].into_iter().find_map(patterns::for_column)
}

fn capitals(count: u32) -> Pattern {
    Pattern::Repeat { part: Box::new(Pattern::Character(vec![('A', 'Z')])), min: count, max: count }
}
