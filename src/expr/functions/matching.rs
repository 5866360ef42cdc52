//! LIKE, SIMILAR TO and the functions that take a regular expression.

use super::searching::{find, string_array};
use super::strings::replace_ranges;
use super::{check_pattern, push};
use crate::data::{Column, DataType, TypeKind, Value, Values};
use crate::error::{Error, Result};
use crate::expr::Expr;
use crate::expr::args::{Args, Operand, Row};
use crate::expr::function::Run::{Columns, Rows, Text};
use crate::expr::function::{Function, function, returns};
use crate::expr::java::regex::Regex;
use crate::expr::java::regex_syntax::push_quoted;
use crate::expr::lists::{Strings, chosen, entries};
use std::rc::Rc;

pub const FUNCTIONS: &[Function] = &[function("LIKE", "ss|sss", like_type, Columns(like))];

pub const REGEX_FUNCTIONS: &[Function] = &[
    function("SIMILAR TO", "ss|sss", returns::boolean, Rows(similar)),
    function("REGEXP", "ss", |args| checked(args, returns::boolean), Rows(is_found)),
    function("REGEXP_REPLACE", "sss", |args| checked(args, returns::string), Text(replace)),
    function("REGEXP_EXTRACT", "ss|ssi", |args| checked(args, returns::nullable_string), Text(extract)),
    function("REGEXP_SUBSTR", "?ss", |args| checked(args, returns::nullable_string), Text(extract)),
    function(
        "REGEXP_EXTRACT_ALL",
        "?ss|ssl",
        |args| checked(args, |_| Ok(string_array().nullable())),
        Columns(|args| args.write_lists(&extract_all)),
    ),
    function("REGEXP_COUNT", "?ss", |args| checked(args, |_| Ok(TypeKind::Int.nullable())), Rows(count)),
    function("REGEXP_INSTR", "?ss", |args| checked(args, |_| Ok(TypeKind::Int.nullable())), Rows(first_position)),
    function("STR_TO_MAP", "s|sss", |args| checked(args, string_map), Columns(to_map)),
];

enum Like {
    /// The texts between the `%`s, of a pattern without `_`.
    Parts(Vec<String>),
    Regex(Rc<Regex>),
}

fn escape_character(escape: Option<&str>) -> Result<Option<char>> {
    match escape.map(|escape| escape.parse()) {
        Some(Err(_)) => Err(Error::data("ESCAPE takes one character")),
        character => Ok(character.and_then(|character| character.ok())),
    }
}

fn whole_text_regex(pattern: &str) -> Result<Rc<Regex>> {
    Regex::anchored(pattern)?.ok_or_else(malformed)
}

fn malformed() -> Error {
    Error::data("the pattern is malformed")
}

impl Like {
    fn new(pattern: &str, escape: Option<&str>) -> Result<Self> {
        let escape = escape_character(escape)?;
        let (mut parts, mut part, mut regex, mut needs_regex) = (Vec::new(), String::new(), String::new(), false);
        let mut rest = pattern.chars();
        while let Some(mut character) = rest.next() {
            if Some(character) == escape {
                let escaped = rest.next().filter(|&next| matches!(next, '%' | '_') || next == character);
                character = escaped.ok_or_else(|| Error::data("the escape character must precede %, _ or itself"))?;
            } else if character == '%' {
                parts.push(std::mem::take(&mut part));
                regex.push_str("(?s:.*)");
                continue;
            } else if character == '_' {
                needs_regex = true;
                regex.push('.');
                continue;
            }
            part.push(character);
            push_quoted(&mut regex, character);
        }
        parts.push(part);
        Ok(if needs_regex { Self::Regex(whole_text_regex(&regex)?) } else { Self::Parts(parts) })
    }

    fn matches(&self, text: &str) -> bool {
        match self {
            Self::Regex(regex) => regex.is_found_in(text),
            Self::Parts(parts) => {
                let [first, middle @ .., last] = &parts[..] else { return parts[0] == text };
                let between = text.strip_prefix(first).and_then(|rest| rest.strip_suffix(last));
                let after = |rest, part: &String| Some(&str::get(rest, find(rest, part)?..)?[part.len()..]);
                between.and_then(|between| middle.iter().try_fold(between, after)).is_some()
            }
        }
    }
}

fn like_type(args: &mut [Expr]) -> Result<DataType> {
    if let (Some(pattern), Some(escape)) = (args[1].as_text(), args.get(2).and_then(Expr::as_text)) {
        Like::new(pattern, Some(escape)).map_err(|error| Error::invalid(&error.message))?;
    }
    returns::boolean(args)
}

/// The pattern of a LIKE or a SIMILAR TO, which depends on the escape character too.
fn escaped_pattern<T: 'static>(row: &Row, make: fn(&str, Option<&str>) -> Result<T>) -> Result<Rc<T>> {
    let escape = row.has(2).then(|| row.text(2));
    if row.exprs.get(2).is_some_and(|escape| escape.as_literal().is_none()) {
        return make(row.text(1), escape).map(Rc::new);
    }
    row.prepare(1, row.text(1), &|pattern| make(pattern, escape))
}

fn like(args: &Args) -> Result<Rc<Column>> {
    if args.operands[1..].iter().all(|operand| operand.is_constant())
        && let Ok(pattern) = escaped_pattern(&args.row(0), Like::new)
    {
        return args.finish(Values::Bool(args.operands[0].texts().iter().map(|text| pattern.matches(text)).collect()));
    }
    args.map_rows(&|row| Ok(Value::Bool(escaped_pattern(row, Like::new)?.matches(row.text(0)))))
}

fn similar_regex(pattern: &str, escape: Option<&str>) -> Result<Rc<Regex>> {
    const CLASSES: [(&str, &str); 7] = [
        ("[:ALPHA:]", r"\p{Alpha}"),
        ("[:UPPER:]", r"\p{Upper}"),
        ("[:LOWER:]", r"\p{Lower}"),
        ("[:DIGIT:]", r"\d"),
        ("[:SPACE:]", " "),
        ("[:WHITESPACE:]", r"\s"),
        ("[:ALNUM:]", r"\p{Alnum}"),
    ];
    let escape = escape_character(escape)?;
    let pattern = CLASSES.iter().fold(pattern.replace('\\', r"\\"), |pattern, (name, class)| {
        pattern.replace(name, class).replace(&name.to_ascii_lowercase(), class)
    });
    let (mut regex, mut rest, mut is_in_class) = (String::new(), pattern.chars(), false);
    while let Some(character) = rest.next() {
        match character {
            '\\' if !rest.as_str().starts_with('\\') => regex.push('\\'),
            '\\' if escape != Some('\\') => push_quoted(&mut regex, rest.next().ok_or_else(malformed)?),
            _ if Some(character) == escape => {
                let escaped = rest.nth(usize::from(character == '\\')).ok_or_else(malformed)?;
                rest.by_ref().take(usize::from(escaped == '\\')).for_each(drop);
                push_quoted(&mut regex, escaped);
            }
            '%' if !is_in_class => regex.push_str("(?s:.*)"),
            '_' if !is_in_class => regex.push('.'),
            '$' => push_quoted(&mut regex, '$'),
            _ => {
                is_in_class = character == '[' || (is_in_class && character != ']');
                regex.push(character);
            }
        }
    }
    whole_text_regex(&regex)
}

fn similar(row: &Row) -> Result<Value> {
    Ok(Value::Bool(escaped_pattern(row, similar_regex)?.is_found_in(row.text(0))))
}

fn checked(args: &mut [Expr], typing: fn(&mut [Expr]) -> Result<DataType>) -> Result<DataType> {
    check_pattern(args.get(1), Regex::of)?;
    typing(args)
}

fn regex(row: &Row) -> Result<Rc<Option<Rc<Regex>>>> {
    row.prepare(1, row.text(1), &Regex::of)
}

fn is_found(row: &Row) -> Result<Value> {
    let is_found = Option::as_ref(&*regex(row)?).is_some_and(|regex| regex.is_found_in(row.text(0)));
    Ok(Value::Bool(is_found && !row.text(1).is_empty()))
}

/// The replacement is plain text: Flink gives `$1` no meaning.
fn replace(row: &Row, out: &mut String) -> Result<bool> {
    let (Some(regex), text) = (&*regex(row)?, row.text(0)) else { return Ok(false) };
    replace_ranges(out, text, &mut regex.matches(text, 0).flatten(), row.text(2))
}

fn extract(row: &Row, out: &mut String) -> Result<bool> {
    let (Some(regex), text, group @ 0..) = (&*regex(row)?, row.text(0), row.long_or(2, 0)) else { return Ok(false) };
    let found = regex.has_group(group).then(|| regex.matches(text, group as usize).next());
    push(out, found.flatten().flatten().map(|range| &text[range]))
}

fn extract_all(row: &Row, out: &mut Strings) -> Result<bool> {
    let (compiled, text, group) = (regex(row)?, row.text(0), row.long_or(2, 1));
    let Some(regex) = Option::as_ref(&compiled).filter(|regex| regex.has_group(group)) else { return Ok(false) };
    regex.matches(text, group as usize).try_for_each(|range| out.push(range.map(|range| &text[range]))).map(|()| true)
}

fn count(row: &Row) -> Result<Value> {
    let Some(regex) = &*regex(row)? else { return Ok(Value::Null) };
    Ok(Value::Long(regex.matches(row.text(0), 0).count() as i64))
}

fn first_position(row: &Row) -> Result<Value> {
    let (Some(regex), text) = (&*regex(row)?, row.text(0)) else { return Ok(Value::Null) };
    let found = regex.matches(text, 0).next().flatten();
    Ok(Value::Long(found.map_or(0, |range| text[..range.start].encode_utf16().count() as i64 + 1)))
}

fn string_map(_: &mut [Expr]) -> Result<DataType> {
    let string = Rc::new(TypeKind::STRING.nullable());
    Ok(TypeKind::Map(string.clone(), string).nullable())
}

/// Each key, and then its value.
fn write_pairs(row: &Row, out: &mut Strings) -> Result<bool> {
    let separator = |arg, default| row.prepare(arg, row.text_or(arg, default), &Regex::of);
    let (Some(between_pairs), Some(within_pair)) = (&*separator(1, ",")?, &*separator(2, "=")?) else {
        return Err(malformed());
    };
    for pair in between_pairs.split(row.text(0)) {
        let found = within_pair.separators(pair).next();
        out.push(Some(found.as_ref().map_or(pair, |found| &pair[..found.start])))?;
        out.push(found.map(|found| &pair[found.end..]))?;
    }
    Ok(true)
}

fn to_map(args: &Args) -> Result<Rc<Column>> {
    let pairs = Operand::from(args.write_lists(&write_pairs)?);
    let side = |first| Rc::new(pairs.items().take(&(first..pairs.items().len() as u32).step_by(2).collect::<Vec<_>>()));
    args.choose_maps(&entries(side(0), side(1)), args.nulls(), &|row, places| {
        chosen(places, pairs.places(row.index).step_by(2).map(|place| place / 2))
    })
}
