//! The built-in functions and operators, and how a name finds one.

mod arithmetic;
mod chance;
mod collections;
mod comparison;
mod conditional;
mod constructors;
mod encoding;
mod json_building;
mod json_reading;
mod matching;
mod math;
mod planned;
mod searching;
mod shorthands;
mod strings;
mod time_arithmetic;
mod time_parts;
mod time_text;
mod user;

pub use conditional::connect;
pub use constructors::{as_output, field_named};
pub use encoding::decode_hex;
pub use user::Callable;

use super::Expr;
use super::function::Function;
use crate::data::{DataType, TypeKind};
use crate::error::{Code, Error, Result};
use crate::whole_module::whole_module_only;

const COMMON_TABLES: &[&[Function]] = &[
    comparison::FUNCTIONS,
    conditional::FUNCTIONS,
    arithmetic::FUNCTIONS,
    math::FUNCTIONS,
    chance::FUNCTIONS,
    strings::FUNCTIONS,
    searching::FUNCTIONS,
    matching::FUNCTIONS,
    time_arithmetic::FUNCTIONS,
    time_parts::FUNCTIONS,
    time_text::FUNCTIONS,
    constructors::FUNCTIONS,
    planned::FUNCTIONS,
];

const RARE_TABLES: &[&[Function]] = &[
    matching::REGEX_FUNCTIONS,
    math::TRIGONOMETRY,
    encoding::FUNCTIONS,
    collections::FUNCTIONS,
    json_reading::FUNCTIONS,
    json_building::FUNCTIONS,
];

/// Flink's scalar functions that Millrace lacks.
const UNSUPPORTED: &str = "BITMAP_AND BITMAP_ANDNOT BITMAP_BUILD BITMAP_CARDINALITY BITMAP_FROM_BYTES BITMAP_OR \
    BITMAP_TO_ARRAY BITMAP_TO_BYTES BITMAP_TO_STRING BITMAP_XOR MULTISET OBJECT_OF OBJECT_UPDATE PARSE_JSON PRINT \
    TRY_PARSE_JSON";

/// What other databases call Flink's functions.
const FOREIGN_NAMES: &[(&str, &str)] = &[
    ("LENGTH LEN", "CHAR_LENGTH(text)"),
    ("NVL ISNULL", "IFNULL(value, fallback)"),
    ("POW", "POWER(base, exponent)"),
    ("SIZE ARRAY_LENGTH", "CARDINALITY(array)"),
    ("DATEDIFF DATE_DIFF", "TIMESTAMPDIFF(DAY, start, end)"),
    ("DATEADD DATE_ADD DATE_SUB", "TIMESTAMPADD(DAY, count, time)"),
    ("DATE_TRUNC", "FLOOR(time TO DAY)"),
    ("TO_CHAR", "DATE_FORMAT(time, pattern)"),
    ("SPLIT_PART", "SPLIT_INDEX(text, separator, index)"),
    ("GET_JSON_OBJECT JSON_EXTRACT", "JSON_VALUE(json, path)"),
    ("RANDOM", "RAND()"),
];

/// In the tables, and not written as `NAME(...)`.
const KEYWORDS: [&str; 12] =
    ["AND", "OR", "NOT", "IN", "BETWEEN", "LIKE", "CASE", "ITEM", "OVERLAPS", "ROW", "ARRAY", "MAP"];

fn all() -> impl Iterator<Item = &'static Function> {
    let rare = std::iter::once_with(|| {
        whole_module_only();
        RARE_TABLES
    });
    COMMON_TABLES.iter().chain(rare.flatten()).copied().flatten()
}

/// In no particular order.
pub fn function_names() -> impl Iterator<Item = &'static str> {
    let is_word = |name: &str| name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
    let functions = all().map(|function| function.name);
    let shorthands = shorthands::names().filter(|name| all().all(|function| function.name != *name));
    functions.chain(shorthands).filter(move |name| is_word(name) && !KEYWORDS.contains(name))
}

/// Whether the function may be written without parentheses.
pub fn is_niladic(name: &str) -> bool {
    ["CURRENT_DATE", "CURRENT_TIME", "CURRENT_TIMESTAMP", "LOCALTIME", "LOCALTIMESTAMP", "PI"]
        .iter()
        .any(|niladic| niladic.eq_ignore_ascii_case(name))
}

/// The name is in upper case.
pub fn apply(name: &str, args: Vec<Expr>) -> Result<Expr> {
    json_building::check_placement(name, &args)?;
    match shorthands::find(name) {
        Some(shorthand) => shorthand.expand(name, args),
        None => builtin(name, args),
    }
}

/// As `apply`, without the shorthands.
fn builtin(name: &str, args: Vec<Expr>) -> Result<Expr> {
    all().find(|function| function.name == name).ok_or_else(|| unknown(name))?.apply(args)
}

/// A boolean operator over arguments that are known to suit it.
pub fn predicate(name: &str, args: Vec<Expr>) -> Expr {
    let nullable = !name.starts_with("IS ") && args.iter().any(|arg| arg.data_type.nullable);
    let function = all().find(|function| function.name == name).expect("callers name operators of the tables");
    Expr::typed_call(function, args, DataType { kind: TypeKind::Boolean, nullable })
}

fn unknown(name: &str) -> Error {
    let is_among = |names: &str| names.split(' ').any(|known| known == name);
    if is_among(UNSUPPORTED) {
        return Error::unsupported(format!("The function {name} is not supported"));
    }
    let error = Error::invalid(format!("There is no function named {name}"));
    match FOREIGN_NAMES.iter().find(|(names, _)| is_among(names)) {
        Some((_, usage)) => error.with_hint(format!("Flink has `{usage}`.")),
        None => error.suggesting(name, function_names()),
    }
}

/// Reports now what a literal pattern uses that Millrace lacks. Its other faults show on the first row, as in Flink.
fn check_pattern<T>(pattern: Option<&Expr>, compile: impl Fn(&str) -> Result<T>) -> Result<()> {
    match pattern.and_then(Expr::as_text).map(compile) {
        Some(Err(error)) if error.code != Code::Data => Err(error),
        _ => Ok(()),
    }
}

/// For `Run::Text`.
fn push(out: &mut String, text: Option<&str>) -> Result<bool> {
    out.push_str(text.unwrap_or(""));
    Ok(text.is_some())
}
