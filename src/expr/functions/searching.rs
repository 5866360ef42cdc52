//! Functions that look for plain text in a string, classify it, or split it.

use super::push;
use super::strings::{char_count, first_chars, push_utf16, utf16};
use crate::data::text::parse_double;
use crate::data::{Column, DataType, TypeKind, Value, Values, compare};
use crate::error::{Error, Result};
use crate::expr::Expr;
use crate::expr::args::{Args, Row};
use crate::expr::function::Run::{Columns, Rows, RowsWithNulls, Text};
use crate::expr::function::{Function, function, returns, unify};
use crate::expr::lists::Strings;
use crate::expr::types::Rules;
use std::borrow::Cow;
use std::ops::Range;
use std::rc::Rc;

pub const FUNCTIONS: &[Function] = &[
    function("POSITION", "ss|ssi", returns::int, Rows(locate)),
    function("LOCATE", "ss|ssi", returns::int, Rows(locate)),
    function("INSTR", "ss|ssi|ssii", returns::int, Rows(instr)),
    function(
        "STARTSWITH",
        "?ss|yy",
        returns::boolean,
        Rows(|row| Ok(Value::Bool(row.bytes(0).starts_with(row.bytes(1))))),
    ),
    function("ENDSWITH", "?ss|yy", returns::boolean, Rows(|row| Ok(Value::Bool(row.bytes(0).ends_with(row.bytes(1)))))),
    function("SPLIT_INDEX", "ssi|sii", returns::nullable_string, Text(split_index)),
    function("SPLIT", "?ss", |args| returns::following(args, string_array()), Columns(|args| args.write_lists(&split))),
    function("ELT", "?lss*|lyy*", element_type, RowsWithNulls(element)),
    function("IS_DECIMAL", ".", text_test, Columns(|args| test(args, |text| parse_double(text.as_bytes()).is_some()))),
    function(
        "IS_DIGIT",
        ".",
        text_test,
        Columns(|args| test(args, |text| text.bytes().all(|byte| byte.is_ascii_digit()))),
    ),
    function("IS_ALPHA", ".", text_test, Columns(|args| test(args, |text| text.chars().all(char::is_alphabetic)))),
];

pub fn string_array() -> TypeKind {
    TypeKind::Array(Rc::new(TypeKind::STRING.nullable()))
}

/// `str::find` prepares for longer than most searches take. It is left with the long strings, which need its bound on
/// the time.
pub fn find(text: &str, sought: &str) -> Option<usize> {
    let (bytes, wanted @ [first, ..]) = (text.as_bytes(), sought.as_bytes()) else { return Some(0) };
    if wanted.len() > 32 {
        return text.find(sought);
    }
    let is_match = |&at: &usize| bytes.get(at..at + wanted.len()).is_some_and(|found| compare(found, wanted).is_eq());
    memchr::memchr_iter(*first, bytes).find(is_match)
}

/// Those that do not overlap. An empty string occurs around each character.
pub fn occurrences<'a>(text: &'a str, sought: &'a str) -> impl Iterator<Item = Range<usize>> {
    let mut next = Some(0);
    std::iter::from_fn(move || {
        let start = next? + find(&text[next?..], sought)?;
        let step =
            if sought.is_empty() { text[start..].chars().next().map(char::len_utf8) } else { Some(sought.len()) };
        next = step.map(|step| start + step);
        Some(start..start + sought.len())
    })
}

fn parts<'a>(text: &'a str, separator: &'a str) -> impl Iterator<Item = &'a str> {
    let mut start = 0;
    let ends = occurrences(text, separator).chain(std::iter::once(text.len()..text.len()));
    ends.map(move |found| &text[std::mem::replace(&mut start, found.end)..found.start])
}

/// Counts characters from 1, and gives 0 if there is no match at or after `from`.
fn position(text: &str, sought: &str, from: i64) -> i64 {
    if sought.is_empty() {
        return 1;
    }
    let start = first_chars(text, from - 1).len();
    find(&text[start..], sought).map_or(0, |at| char_count(&text[..start + at]) + 1)
}

fn locate(row: &Row) -> Result<Value> {
    Ok(Value::Long(position(row.text(1), row.text(0), row.long_or(2, 1))))
}

/// The nth match, from the start or, with a negative position, from the end.
fn instr(row: &Row) -> Result<Value> {
    let (from, nth) = (row.long_or(2, 1), row.long_or(3, 1));
    if nth < 1 {
        return Err(Error::data("the occurrence must be positive"));
    }
    let oriented = |arg| if from < 0 { row.text(arg).chars().rev().collect() } else { Cow::from(row.text(arg)) };
    let (text, sought) = (oriented(0), oriented(1));
    let mut found = if from == 0 { 0 } else { position(&text, &sought, from.abs()) };
    for _ in 1..nth {
        if found == 0 || sought.is_empty() {
            break;
        }
        found = position(&text, &sought, found + 1);
    }
    let from_the_end = || text.chars().count() as i64 + 2 - found - sought.chars().count() as i64;
    Ok(Value::Long(if from < 0 && found > 0 { from_the_end() } else { found }))
}

/// The separator may be a character's code.
fn split_index(row: &Row, out: &mut String) -> Result<bool> {
    let (text, Ok(index)) = (row.text(0), usize::try_from(row.long(2))) else { return Ok(false) };
    let part = match row.text(1) {
        _ if text.is_empty() => None,
        _ if !row.operands[1].longs().is_empty() => text.split(char::from(row.long(1) as u8)).nth(index),
        "" => text.split([' ', '\t', '\n', '\r']).nth(index),
        separator => parts(text, separator).nth(index),
    };
    push(out, part)
}

fn split(row: &Row, out: &mut Strings) -> Result<bool> {
    match (row.text(0), row.text(1)) {
        (text @ "", _) | (text, "") => utf16(text).iter().try_for_each(|&unit| {
            let mut text = String::new();
            push_utf16(&mut text, &[unit]).and_then(|_| out.push(Some(&text)))
        })?,
        (text, separator) => parts(text, separator).try_for_each(|part| out.push(Some(part)))?,
    }
    Ok(true)
}

fn element_type(args: &mut [Expr]) -> Result<DataType> {
    Ok(unify(args, &|at| at > 0, Rules::Flink)?.kind.nullable())
}

fn element(row: &Row) -> Result<Value> {
    let index = row.long(0);
    Ok(if (1..row.operands.len() as i64).contains(&index) { row.value(index as usize) } else { Value::Null })
}

fn text_test(args: &mut [Expr]) -> Result<DataType> {
    args[0].coerce(&TypeKind::STRING);
    returns::true_or_false(args)
}

fn test(args: &Args, holds: fn(&str) -> bool) -> Result<Rc<Column>> {
    let operand = &args.operands[0];
    let passes = |row| !operand.is_null(row) && !operand.text(row).is_empty() && holds(operand.text(row));
    Ok(Rc::new(Values::Bool((0..args.len).map(passes).collect()).into()))
}
