//! Functions that join, cut, pad and recase strings.

use super::push;
use super::searching::occurrences;
use crate::data::{Column, DataType, MAX_LENGTH, Texts, TypeKind, Values};
use crate::error::{Error, Result};
use crate::expr::Expr;
use crate::expr::args::{Args, Operand, Row, check_column_size, check_size};
use crate::expr::function::Run::{Columns, Text};
use crate::expr::function::{Function, function, returns};
use crate::expr::java::printf;
use crate::expr::types::length;
use crate::whole_module::whole_module_only;
use std::borrow::Cow;
use std::ops::Range;
use std::rc::Rc;

pub const FUNCTIONS: &[Function] = &[
    function("||", "ss", joined_type, Columns(concat)),
    function("CONCAT", "ss*", returns::string, Columns(concat)),
    function("CONCAT_WS", "ss*", returns::string, Columns(concat_with_separator)),
    function("UPPER", "s", returns::first, Columns(|args| recase(args, str::make_ascii_uppercase, str::to_uppercase))),
    function("LOWER", "s", returns::first, Columns(|args| recase(args, str::make_ascii_lowercase, str::to_lowercase))),
    function("INITCAP", "s", returns::first, Text(capitalize)),
    function("CHAR_LENGTH", "s", returns::int, Columns(char_length)),
    function("SUBSTRING", "si|sii", nullable_part, Columns(substring)),
    function("SUBSTR", "si|sii", nullable_part, Columns(substring)),
    function("LEFT", "si", nullable_part, Text(|row, out| push(out, Some(first_chars(row.text(0), row.long(1)))))),
    function("RIGHT", "si", nullable_part, Text(|row, out| push(out, Some(last_chars(row.text(0), row.long(1)))))),
    function("TRIM", "s|kss", |args| part(args, args.len() - 1), Text(trim_side)),
    function(
        "LTRIM",
        "s|ss",
        |args| part(args, 0),
        Text(|row, out| trim(out, row.text(0), row.text_or(1, " "), "LEADING")),
    ),
    function(
        "RTRIM",
        "s|ss",
        |args| part(args, 0),
        Text(|row, out| trim(out, row.text(0), row.text_or(1, " "), "TRAILING")),
    ),
    function("BTRIM", "?s|ss", returns::string, Text(|row, out| trim(out, row.text(0), row.text_or(1, " "), "BOTH"))),
    function("LPAD", "sis", returns::string, Text(|row, out| pad(row, out, true))),
    function("RPAD", "sis", returns::string, Text(|row, out| pad(row, out, false))),
    function("REPEAT", "si", returns::string, Text(repeat)),
    function("REVERSE", "s", returns::nullable_string, Text(reverse)),
    function("REPLACE", "sss", returns::string, Text(replace)),
    function("OVERLAY", "ssl|ssll", overlaid_type, Text(overlay)),
    function("TRANSLATE", "?sss", |args| returns::string(&mut args[..1]), Columns(translate)),
    function("PRINTF", "?s.*", returns::nullable_string, Columns(printf)),
];

fn joined_length(args: &[Expr]) -> u32 {
    (length(args[0].type_kind()) + length(args[1].type_kind())).min(MAX_LENGTH)
}

fn joined_type(args: &mut [Expr]) -> Result<DataType> {
    let is_fixed = args.iter().all(|arg| matches!(arg.type_kind(), TypeKind::Char(_)));
    returns::following(args, if is_fixed { TypeKind::Char } else { TypeKind::VarChar }(joined_length(args)))
}

fn overlaid_type(args: &mut [Expr]) -> Result<DataType> {
    returns::following(args, TypeKind::VarChar(joined_length(args)))
}

fn part(args: &[Expr], whole: usize) -> Result<DataType> {
    returns::following(args, TypeKind::VarChar(length(args[whole].type_kind())))
}

fn nullable_part(args: &mut [Expr]) -> Result<DataType> {
    Ok(part(args, 0)?.kind.nullable())
}

/// Each row's parts, end to end in a new buffer.
///
/// A call to copy a few bytes costs more in wasm than the copy, so this moves whole chunks, and lets the next part
/// overwrite what it moved past the end of the last.
fn joined(parts: &[Operand], len: usize) -> Result<Texts> {
    const CHUNK: usize = 16;
    let texts: Vec<_> = parts.iter().map(Operand::texts).collect();
    let mut total = 0;
    let mut sources = Vec::with_capacity(parts.len());
    for (part, texts) in parts.iter().zip(&texts) {
        total += texts.byte_lengths().map(u64::from).sum::<u64>() * if part.is_constant() { len as u64 } else { 1 };
        let mut bytes = Cow::Borrowed(texts.buffer.as_bytes());
        if bytes.len() < 4 * CHUNK {
            bytes.to_mut().extend([0; CHUNK]);
        }
        sources.push((part, &texts.views[..], bytes));
    }
    check_column_size(total)?;
    let (mut out, mut views, mut at) = (vec![0; total as usize + CHUNK], vec![(0, 0); len], 0);
    for (row, view) in views.iter_mut().enumerate() {
        view.0 = at as u32;
        for (part, views, bytes) in &sources {
            let (start, end) = views[part.at(row)];
            let (start, size) = (start as usize, (end - start) as usize);
            match bytes[start..].first_chunk::<CHUNK>() {
                Some(chunk) if size <= CHUNK => out[at..at + CHUNK].copy_from_slice(chunk),
                _ => out[at..at + size].copy_from_slice(&bytes[start..start + size]),
            }
            at += size;
        }
        view.1 = at as u32;
    }
    out.truncate(at);
    let buffer = String::from_utf8(out).map_err(|_| Error::internal("A string was cut inside a character"))?;
    Ok(Texts { buffer: Rc::new(buffer), views })
}

fn concat(args: &Args) -> Result<Rc<Column>> {
    args.finish(Values::Text(joined(args.operands, args.len)?))
}

fn concat_with_separator(args: &Args) -> Result<Rc<Column>> {
    args.map_texts_except(args.nulls_in(1), &|row, out| {
        for (count, arg) in (1..row.operands.len()).filter(|&arg| !row.is_null(arg)).enumerate() {
            out.push_str(if count == 0 { "" } else { row.text(0) });
            out.push_str(row.text(arg));
            check_column_size(out.len() as u64)?;
        }
        Ok(true)
    })
}

fn recase(args: &Args, ascii: fn(&mut str), any: fn(&str) -> String) -> Result<Rc<Column>> {
    let mut copies = joined(args.operands, args.len)?;
    if !copies.buffer.is_ascii() {
        return args.map_texts_except(args.nulls(), &|row, out| push(out, Some(&any(row.text(0)))));
    }
    ascii(Rc::make_mut(&mut copies.buffer).as_mut_str());
    args.finish(Values::Text(copies))
}

/// Only ASCII letters and digits make words.
fn capitalize(row: &Row, out: &mut String) -> Result<bool> {
    let mut is_in_word = false;
    for character in row.text(0).chars() {
        out.push(if is_in_word { character.to_ascii_lowercase() } else { character.to_ascii_uppercase() });
        is_in_word = character.is_ascii_alphanumeric();
    }
    Ok(true)
}

fn char_length(args: &Args) -> Result<Rc<Column>> {
    let texts = args.operands[0].texts();
    args.finish(Values::Long(if is_all_ascii(&texts) {
        texts.byte_lengths().map(i64::from).collect()
    } else {
        texts.iter().map(char_count).collect()
    }))
}

/// One look at the buffer, unless that is a whole file of which the rows are a small part.
fn is_all_ascii(texts: &Texts) -> bool {
    if texts.buffer.len() / 128 <= texts.views.len() {
        texts.buffer.is_ascii()
    } else {
        texts.iter().all(str::is_ascii)
    }
}

pub fn first_chars(text: &str, count: i64) -> &str {
    let count = count.clamp(0, text.len() as i64) as usize;
    match text.get(..count) {
        Some(start) if start.is_ascii() => start,
        _ => text.char_indices().nth(count).map_or(text, |(end, _)| &text[..end]),
    }
}

pub fn char_count(text: &str) -> i64 {
    (if text.is_ascii() { text.len() } else { text.chars().count() }) as i64
}

fn last_chars(text: &str, count: i64) -> &str {
    &text[first_chars(text, char_count(text) - count).len()..]
}

/// Moves the views, and copies no text. A position counts from 1, or back from the end if it is negative.
fn substring(args: &Args) -> Result<Rc<Column>> {
    let (source, positions, counts) = (&args.operands[0], &args.operands[1], args.operands.get(2));
    let (texts, position_values, count_values) =
        (source.texts(), positions.longs(), counts.map_or(&[][..], Operand::longs));
    let is_ascii = is_all_ascii(&texts);
    let count_at = |row| counts.map_or(i64::from(i32::MAX), |counts| count_values[counts.at(row)]);
    let view = |row| {
        let (start, end) = texts.views[source.at(row)];
        let size = if is_ascii { (end - start).into() } else { char_count(source.text(row)) };
        let skipped = match position_values[positions.at(row)] {
            back @ ..0 => {
                if size + back < 0 {
                    size
                } else {
                    size + back
                }
            }
            position => (position - 1).clamp(0, size),
        };
        let through = (skipped + count_at(row).max(0)).min(size);
        let offset =
            |chars| start + if is_ascii { chars as u32 } else { first_chars(source.text(row), chars).len() as u32 };
        (offset(skipped), offset(through))
    };
    let values = Values::Text(Texts { buffer: texts.buffer.clone(), views: (0..args.len).map(view).collect() });
    if count_values.iter().all(|&count| count >= 0) {
        return args.finish(values);
    }
    let is_null = |row| count_at(row) < 0 || args.operands.iter().any(|operand| operand.is_null(row));
    Ok(Rc::new(Column::new(values, (0..args.len).map(is_null).collect())))
}

fn trim_side(row: &Row, out: &mut String) -> Result<bool> {
    if row.has(2) { trim(out, row.text(2), row.text(1), row.text(0)) } else { trim(out, row.text(0), " ", "BOTH") }
}

fn trim(out: &mut String, text: &str, characters: &str, side: &str) -> Result<bool> {
    let is_trimmed = |character| characters.chars().any(|trimmed| trimmed == character);
    let text = if side == "TRAILING" { text } else { text.trim_start_matches(is_trimmed) };
    push(out, Some(if side == "LEADING" { text } else { text.trim_end_matches(is_trimmed) }))
}

/// Java counts UTF-16 units, and turns half a character into a question mark.
pub fn push_utf16(out: &mut String, units: &[u16]) -> Result<bool> {
    out.extend(char::decode_utf16(units.iter().copied()).map(|character| character.unwrap_or('?')));
    Ok(true)
}

pub fn utf16(text: &str) -> Vec<u16> {
    text.encode_utf16().collect()
}

/// Text in the units that Java counts. Those of ASCII are its bytes, which need no converting.
enum Units<'a> {
    Ascii(&'a str),
    Other(Vec<u16>),
}

impl<'a> Units<'a> {
    fn of(text: &'a str) -> Self {
        if text.is_ascii() { Self::Ascii(text) } else { Self::Other(utf16(text)) }
    }

    fn count(&self) -> usize {
        match self {
            Self::Ascii(text) => text.len(),
            Self::Other(units) => units.len(),
        }
    }

    fn write(&self, out: &mut String, range: Range<usize>) -> Result<bool> {
        match self {
            Self::Ascii(text) => push(out, Some(&text[range])),
            Self::Other(units) => push_utf16(out, &units[range]),
        }
    }
}

fn pad(row: &Row, out: &mut String, is_on_left: bool) -> Result<bool> {
    let (text, width, filler) = (Units::of(row.text(0)), row.long(1), Units::of(row.text(2)));
    if width < 0 || filler.count() == 0 {
        return Ok(false);
    }
    check_size(width as u64)?;
    let kept = text.count().min(width as usize);
    text.write(out, 0..if is_on_left { 0 } else { kept })?;
    let missing = width as usize - kept;
    push_repeated(out, row.text(2), missing / filler.count());
    filler.write(out, 0..missing % filler.count())?;
    text.write(out, 0..if is_on_left { kept } else { 0 })
}

fn repeat(row: &Row, out: &mut String) -> Result<bool> {
    let (text, count) = (row.text(0), row.long(1).max(0) as u64);
    check_size(text.len() as u64 * count)?;
    push_repeated(out, text, count as usize);
    Ok(true)
}

/// By doubling, so that a long result takes few copies.
fn push_repeated(out: &mut String, text: &str, count: usize) {
    let (start, end) = (out.len(), out.len() + text.len() * count);
    out.push_str(if count > 0 { text } else { "" });
    while out.len() < end {
        out.extend_from_within(start..out.len().min(start + end - out.len()));
    }
}

fn reverse(row: &Row, out: &mut String) -> Result<bool> {
    out.extend(row.text(0).chars().rev());
    Ok(true)
}

fn replace(row: &Row, out: &mut String) -> Result<bool> {
    let (text, sought) = (row.text(0), row.text(1));
    replace_ranges(out, text, &mut occurrences(text, sought), row.text(2))
}

pub fn replace_ranges(
    out: &mut String,
    text: &str,
    ranges: &mut dyn Iterator<Item = Range<usize>>,
    replacement: &str,
) -> Result<bool> {
    let (mut copied, mut added) = (0, 0);
    for range in ranges {
        added += replacement.len() as u64;
        check_size(added)?;
        out.push_str(&text[copied..range.start]);
        out.push_str(replacement);
        copied = range.end;
    }
    push(out, Some(&text[copied..]))
}

fn overlay(row: &Row, out: &mut String) -> Result<bool> {
    let (text, placed) = (Units::of(row.text(0)), row.text(1));
    let (start, count, len) = (row.long(2), row.long_or(3, Units::of(placed).count() as i64), text.count() as i64);
    if !(1..=len).contains(&start) {
        return push(out, Some(row.text(0)));
    }
    let end = if count > 0 { (start - 1).saturating_add(count).min(len) } else { len };
    text.write(out, 0..start as usize - 1)?;
    out.push_str(placed);
    text.write(out, end as usize..len as usize)
}

fn translate(args: &Args) -> Result<Rc<Column>> {
    args.map_texts_except(args.nulls_in(1), &|row, out| {
        let [from, to] = [1, 2].map(|arg| if row.is_null(arg) { "" } else { row.text(arg) });
        let translated = |character| {
            from.chars().position(|from| from == character).map_or(Some(character), |at| to.chars().nth(at))
        };
        out.extend(row.text(0).chars().filter_map(translated));
        Ok(true)
    })
}

fn printf(args: &Args) -> Result<Rc<Column>> {
    whole_module_only();
    args.map_texts_except(args.nulls_in(1), &|row, out| {
        let values: Vec<_> = (1..row.operands.len()).map(|arg| (row.value(arg), row.kind(arg))).collect();
        push(out, printf::format(row.text(0), &values)?.as_deref())
    })
}
