//! Syntax and functions that stand for other expressions.

use super::comparison::{LOOKUP, check_equatable};
use super::constructors::{field_at, field_named};
use super::time_text::UNIX_NOW;
use super::{apply, builtin, connect, predicate};
use crate::data::{DataType, TypeKind, Value};
use crate::error::{Error, Result};
use crate::expr::Expr;
use crate::expr::function::{Signature, applying, mismatch, returns, untyped_null};
use crate::expr::moment::Unit;
use crate::expr::types::{Rules, is_interval, is_nested, is_numeric, is_text, length, merged_kind};
use std::f64::consts::{E, PI};
use std::rc::Rc;

type Expansion = fn(&str, Vec<Expr>) -> Result<Expr>;

pub struct Shorthand {
    /// Separated by commas.
    names: &'static str,
    signature: Signature,
    expansion: Expansion,
}

const fn shorthand(names: &'static str, signature: &'static str, expansion: Expansion) -> Shorthand {
    Shorthand { names, signature: Signature(signature), expansion }
}

const SHORTHANDS: &[Shorthand] = &[
    shorthand("AND,OR", "bb*", |name, args| Ok(connect(name, args))),
    shorthand("+,-", ".|..", signed),
    shorthand("IN", "?...*", within_list),
    shorthand("BETWEEN,BETWEEN SYMMETRIC", "?...", between),
    shorthand("IS UNKNOWN", "?b", |_, args| builtin("IS NULL", args)),
    shorthand("IS NOT UNKNOWN", "?b", |_, args| builtin("IS NOT NULL", args)),
    shorthand("IS DISTINCT FROM,IS NOT DISTINCT FROM", "?..", distinct),
    shorthand("NULLIF", "?..", null_if),
    shorthand("TYPEOF", "?.|.b", type_of),
    shorthand("CEILING", ".|.k", |_, args| builtin("CEIL", args)),
    shorthand("CHARACTER_LENGTH", "s", |_, args| builtin("CHAR_LENGTH", args)),
    shorthand("SQRT", "n", |_, args| builtin("POWER", vec![args[0].clone(), double(0.5)])),
    shorthand("PI,E", "", |name, _| Ok(double(if name == "PI" { PI } else { E }))),
    shorthand("YEAR,QUARTER,MONTH,WEEK,HOUR,MINUTE,SECOND,DAYOFYEAR,DAYOFMONTH,DAYOFWEEK", "t|v", time_part),
    shorthand("TIMESTAMPADD", "klt", timestamp_add),
    shorthand(
        "UNIX_TIMESTAMP",
        "|s|ss",
        |name, args| if args.is_empty() { UNIX_NOW.apply(args) } else { builtin(name, args) },
    ),
    shorthand("ITEM", "..", item),
    shorthand("OVERLAPS", "t.t.", overlaps),
];

pub fn names() -> impl Iterator<Item = &'static str> {
    SHORTHANDS.iter().flat_map(|shorthand| shorthand.names.split(','))
}

pub fn find(name: &str) -> Option<&'static Shorthand> {
    SHORTHANDS.iter().find(|shorthand| shorthand.names.split(',').any(|known| known == name))
}

impl Shorthand {
    pub fn expand(&self, name: &str, mut args: Vec<Expr>) -> Result<Expr> {
        self.signature.fit(name, &mut args)?;
        (self.expansion)(name, args)
    }
}

fn double(value: f64) -> Expr {
    Expr::literal(Value::Double(value), TypeKind::Double.not_null())
}

fn binary(name: &str, left: &Expr, right: &Expr) -> Result<Expr> {
    builtin(name, vec![left.clone(), right.clone()])
}

/// A negated literal is a literal, so that `ROUND(x, -1)` has a known scale.
fn signed(name: &str, mut args: Vec<Expr>) -> Result<Expr> {
    let [operand] = &args[..] else { return builtin(name, args) };
    let is_literal = operand.as_literal().is_some();
    match name {
        "+" if is_numeric(operand.type_kind()) || is_interval(operand.type_kind()) => Ok(args.remove(0)),
        _ if is_literal => Ok(builtin(name, args)?.fold(&Default::default())),
        _ => builtin(name, args),
    }
}

fn between(name: &str, args: Vec<Expr>) -> Result<Expr> {
    let within = |low, high| Ok(connect("AND", vec![binary(">=", &args[0], low)?, binary("<=", &args[0], high)?]));
    match name {
        "BETWEEN" => within(&args[1], &args[2]),
        _ => Ok(connect("OR", vec![within(&args[1], &args[2])?, within(&args[2], &args[1])?])),
    }
}

fn distinct(name: &str, args: Vec<Expr>) -> Result<Expr> {
    let both_null = connect("AND", args.iter().map(|arg| predicate("IS NULL", vec![arg.clone()])).collect());
    let same = connect("OR", vec![both_null, predicate("IS TRUE", vec![builtin("=", args)?])]);
    Ok(if name == "IS DISTINCT FROM" { predicate("NOT", vec![same]) } else { same })
}

fn null_if(name: &str, args: Vec<Expr>) -> Result<Expr> {
    if *args[0].type_kind() == TypeKind::Null {
        return Err(applying(untyped_null(), name, &args));
    }
    builtin("CASE", vec![binary("=", &args[0], &args[1])?, Expr::null(), args[0].clone()])
}

fn type_of(_: &str, args: Vec<Expr>) -> Result<Expr> {
    let mut text = args[0].data_type.to_string();
    if args.get(1).and_then(Expr::as_literal) == Some(&Value::Bool(true)) {
        text = text.replace("STRING", "VARCHAR(2147483647)").replace("BYTES", "VARBINARY(2147483647)");
    }
    Ok(Expr::literal(Value::Text(text.into()), TypeKind::STRING.nullable()))
}

/// A list of literals becomes one sorted array to search. Any other list becomes an OR.
fn within_list(name: &str, mut args: Vec<Expr>) -> Result<Expr> {
    let mut list = args.split_off(1);
    let subject = args.remove(0);
    let mut kind = subject.type_kind().clone();
    for item in &mut list {
        // Here Flink converts a literal to the type on the left, which `=` does not.
        let is_foreign = is_text(&kind) != is_text(item.type_kind()) || kind == TypeKind::Float;
        if is_foreign && item.as_literal().is_some() && !is_nested(&kind) {
            let target = if is_text(&kind) { TypeKind::STRING } else { subject.type_kind().clone() };
            *item = item.clone().cast(&target.nullable())?;
            item.evaluate_constant(&Default::default()).map_err(|error| Error::invalid(&error.message))?;
        }
        let merged = merged_kind(&kind, item.type_kind(), Rules::Flink);
        kind = merged.ok_or_else(|| applying(mismatch(), name, &[subject.clone(), item.clone()]))?;
        check_equatable(subject.type_kind(), item.type_kind())?;
    }
    let values = list.iter().map(|item| item.clone().coerced(&kind).as_literal().cloned());
    let values = values.collect::<Option<Vec<_>>>().filter(|values| values.len() > 1 && !is_nested(&kind));
    let Some(values) = values else {
        return Ok(connect("OR", list.iter().map(|item| same_fields(&subject, item)).collect::<Result<_>>()?));
    };
    let mut places: Vec<_> = (0..values.len() as u32).collect();
    crate::expr::order::sort(&crate::data::Column::from_values(&kind.clone().nullable(), &values), &mut places);
    let values: Vec<_> = places.iter().map(|&place| values[place as usize].clone()).collect();
    let item_type = DataType { kind: kind.clone(), nullable: values[0] == Value::Null };
    let nullable = subject.data_type.nullable || item_type.nullable;
    let array = Expr::literal(Value::List(values.into()), TypeKind::Array(Rc::new(item_type)).not_null());
    Ok(Expr::typed_call(&LOOKUP, vec![subject.coerced(&kind), array], DataType { kind: TypeKind::Boolean, nullable }))
}

fn same_fields(left: &Expr, right: &Expr) -> Result<Expr> {
    let (Some(("ROW", left)), Some(("ROW", right))) = (left.as_call(), right.as_call()) else {
        return binary("=", left, right);
    };
    Ok(connect("AND", left.iter().zip(right).map(|(left, right)| binary("=", left, right)).collect::<Result<_>>()?))
}

/// Brackets after a row pick a field, by name or by number.
fn item(name: &str, args: Vec<Expr>) -> Result<Expr> {
    match (args[0].type_kind(), args[1].as_literal()) {
        (TypeKind::Row(_), Some(Value::Text(field))) => field_named(args[0].clone(), field),
        (TypeKind::Row(_), Some(&Value::Long(number @ 0..))) => field_at(args[0].clone(), number - 1),
        _ => builtin(name, args),
    }
}

fn time_part(name: &str, args: Vec<Expr>) -> Result<Expr> {
    let unit = match name {
        "DAYOFYEAR" => "DOY",
        "DAYOFMONTH" => "DAY",
        "DAYOFWEEK" => "DOW",
        _ => name,
    };
    binary("EXTRACT", &Expr::symbol(unit), &args[0])
}

fn timestamp_add(name: &str, args: Vec<Expr>) -> Result<Expr> {
    let unit = Unit::named(args[0].as_symbol().unwrap_or("")).map_err(|error| applying(error, name, &args))?;
    let kind = match (unit, args[2].type_kind()) {
        (Unit::Hour | Unit::Minute | Unit::Second | Unit::Millisecond, TypeKind::Date) => TypeKind::Timestamp(6),
        (Unit::Millisecond, kind @ TypeKind::Timestamp(_)) => TypeKind::Timestamp(length(kind).max(3) as u8),
        (_, kind) => kind.clone(),
    };
    let interval = binary("*", &Expr::span(unit.span(), unit.span().length()), &args[1])?;
    let sum = binary("+", &args[2].clone().coerced(&kind), &interval)?;
    Ok(Expr { data_type: returns::following(&args, kind)?, ..sum })
}

/// Each period is a start and an end, in either order, or a start and a length.
fn overlaps(_: &str, args: Vec<Expr>) -> Result<Expr> {
    let period = |start: &Expr, end: &Expr| -> Result<[Expr; 2]> {
        let end = if is_interval(end.type_kind()) { binary("+", start, end)? } else { end.clone() };
        Ok([binary("LEAST", start, &end)?, binary("GREATEST", start, &end)?])
    };
    let ([start, end], [other_start, other_end]) = (period(&args[0], &args[1])?, period(&args[2], &args[3])?);
    apply("AND", vec![binary(">=", &end, &other_start)?, binary(">=", &other_end, &start)?])
}
