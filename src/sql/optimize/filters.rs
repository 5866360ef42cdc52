//! Reasons about filters as Flink does. Which of them remain decides which sources a job has.

use crate::data::{Layout, TypeKind, Value};
use crate::error::Result;
use crate::expr::{Expr, Zone};
use crate::sql::index::{Hashed, mixed};
use crate::sql::plan::map_exprs;
use std::cmp::Ordering::{self, Equal, Greater, Less};

/// Tests are compared in pairs, so a very long filter is left as it is.
const MAX_TESTS: usize = 40;

/// What a filter asks of one term.
enum Test<'a> {
    IsNull,
    IsNotNull,
    OneOf(Vec<&'a Value>),
    /// The term compares with the value in one of these ways.
    Compares(&'static [Ordering], &'a Value),
}

/// As a conjunction, where `NOT (a OR b)` or `(a AND b) OR (a AND c)` hides one.
pub fn factored(filter: &Expr, zone: &Zone) -> Result<Expr> {
    match filter.as_call() {
        Some(("NOT", [negated])) => match negated.as_call() {
            Some(("OR", options)) => {
                let negate = |option: &Expr| Ok(Expr::call("NOT", vec![option.clone()])?.fold(zone));
                map_exprs(options, &negate).map(Expr::and)
            }
            _ => Ok(filter.clone()),
        },
        Some(("OR", options)) if options.iter().all(|option| option.conjuncts().len() <= MAX_TESTS) => {
            let mut common = options[0].conjuncts();
            common.retain(|part| options.iter().all(|option| option.conjuncts().contains(part)));
            let rest = |option: &Expr| {
                Expr::and(option.conjuncts().into_iter().filter(|part| !common.contains(part)).collect())
            };
            common.push(Expr::call("OR", options.iter().map(rest).collect())?.fold(zone));
            Ok(Expr::and(common))
        }
        _ => Ok(filter.clone()),
    }
}

/// Without those that follow from others, as `a > 1` does from `a > 2`.
pub fn without_implied(filters: Vec<Expr>) -> Vec<Expr> {
    if filters.len() > MAX_TESTS {
        return filters;
    }
    let mut kept: Vec<Expr> = Vec::new();
    for filter in filters {
        if !kept.iter().any(|known| implies(known, &filter)) {
            // It takes the place of a weaker one, which may guard what comes after it.
            let place = kept.iter().position(|known| implies(&filter, known)).unwrap_or(kept.len());
            kept.retain(|known| !implies(&filter, known));
            kept.insert(place, filter);
        }
    }
    kept
}

fn implies(strong: &Expr, weak: &Expr) -> bool {
    match (test_in(strong), test_in(weak)) {
        (Some((term, given)), Some((same, wanted))) => ensures(&given, &wanted) && term == same,
        _ => strong == weak && strong.is_deterministic(),
    }
}

/// In the same order, and as written but for the spelling of a set of values.
pub fn same_filters(first: &[Expr], second: &[Expr]) -> bool {
    let is_set = |filter: &Expr| matches!(filter.as_call(), Some(("IN" | "OR", _)));
    let is_same = |(a, b): (&Expr, &Expr)| a == b || (is_set(a) && implies(a, b) && implies(b, a));
    first.len() == second.len() && first.iter().zip(second).all(is_same)
}

/// Equal for filters that `same_filters` finds the same, and in whichever order they are.
pub fn hash_of_filters(filters: &[Expr]) -> u64 {
    let hash = |filter: &Expr| match test_in(filter) {
        Some((term, Test::OneOf(values))) => {
            mixed(term.hashed(), values.iter().fold(0, |highest, value| value.hashed().max(highest)))
        }
        _ => filter.hashed(),
    };
    filters.iter().map(hash).fold(0, u64::wrapping_add)
}

/// Whether no row can pass them all, as with `a > 5` and `a < 3`.
pub fn contradict(filters: &[Expr]) -> bool {
    let never_holds = |filter: &Expr| match filter.as_call() {
        Some(("NOT", [negated])) => negated.is_deterministic() && filters.iter().take(MAX_TESTS).any(|f| f == negated),
        _ => matches!(filter.as_literal(), Some(Value::Null | Value::Bool(false))),
    };
    if filters.iter().any(never_holds) {
        return true;
    }
    let tests: Vec<(&Expr, Test)> = filters.iter().take(MAX_TESTS).filter_map(test_in).collect();
    let is_excluded =
        |(term, test): &(&Expr, Test)| tests.iter().any(|(same, other)| excludes(test, other) && term == same);
    tests.iter().any(is_excluded)
}

fn test_in(filter: &Expr) -> Option<(&Expr, Test<'_>)> {
    let (operator, operands) = filter.as_call()?;
    if operator == "OR" {
        return any_of(operands);
    }
    let is_mirrored = operands.len() == 2 && operands[0].as_literal().is_some();
    let term = operands.get(usize::from(is_mirrored)).filter(|term| term.is_deterministic())?;
    let other = operands.get(usize::from(!is_mirrored));
    let value = || comparable_value(term, other?);
    let test = match (operator, is_mirrored) {
        ("IS NULL", _) => Test::IsNull,
        ("IS NOT NULL", _) => Test::IsNotNull,
        ("IN", false) => match other?.as_literal()? {
            Value::List(values) if values.len() <= MAX_TESTS => Test::OneOf(values.iter().collect()),
            _ => return None,
        },
        ("=", _) => Test::OneOf(vec![value()?]),
        ("<>", _) => Test::Compares(&[Less, Greater], value()?),
        ("<", false) | (">", true) => Test::Compares(&[Less], value()?),
        ("<=", false) | (">=", true) => Test::Compares(&[Less, Equal], value()?),
        (">", false) | ("<", true) => Test::Compares(&[Greater], value()?),
        (">=", false) | ("<=", true) => Test::Compares(&[Greater, Equal], value()?),
        _ => return None,
    };
    Some((term, test))
}

/// `a = 1 OR a = 2` is `a IN (1, 2)`.
fn any_of(options: &[Expr]) -> Option<(&Expr, Test<'_>)> {
    let (term, _) = test_in(options.first().filter(|_| options.len() <= MAX_TESTS)?)?;
    let mut all = Vec::new();
    for option in options {
        let (_, Test::OneOf(values)) = test_in(option).filter(|(same, _)| *same == term)? else { return None };
        all.extend(values);
    }
    Some((term, Test::OneOf(all)))
}

/// A literal that is stored in the same unit as the term, and is neither NULL nor NaN.
fn comparable_value<'a>(term: &Expr, literal: &'a Expr) -> Option<&'a Value> {
    use TypeKind::*;
    let is_alike = match (&term.data_type.kind, &literal.data_type.kind) {
        (TinyInt | SmallInt | Int | BigInt, TinyInt | SmallInt | Int | BigInt) => true,
        (a @ Decimal { scale, .. }, b @ Decimal { scale: other, .. }) => scale == other && a.layout() == b.layout(),
        (a, b) => a == b || (a.layout() == Layout::Text && b.layout() == Layout::Text),
    };
    literal.as_literal().filter(|value| is_alike && **value != Value::Null && value.partial_cmp(value).is_some())
}

fn allows(orderings: &[Ordering], value: &Value, bound: &Value) -> bool {
    value.partial_cmp(bound).is_some_and(|ordering| orderings.contains(&ordering))
}

fn ensures(given: &Test, wanted: &Test) -> bool {
    match (given, wanted) {
        (Test::IsNull, wanted) => matches!(wanted, Test::IsNull),
        (_, Test::IsNotNull) => true,
        (Test::OneOf(values), Test::OneOf(others)) => values.iter().all(|value| others.contains(value)),
        (Test::OneOf(values), Test::Compares(orderings, bound)) => values.iter().all(|v| allows(orderings, v, bound)),
        (Test::Compares(orderings, bound), Test::Compares(others, other)) => match bound.partial_cmp(other) {
            Some(Equal) => orderings.iter().all(|ordering| others.contains(ordering)),
            Some(side) => others.contains(&side) && !orderings.contains(&side.reverse()),
            None => false,
        },
        _ => false,
    }
}

fn excludes(test: &Test, other: &Test) -> bool {
    match (test, other) {
        (Test::IsNull, other) => !matches!(other, Test::IsNull),
        (Test::OneOf(values), Test::OneOf(others)) => !values.iter().any(|value| others.contains(value)),
        (Test::OneOf(values), Test::Compares(orderings, bound)) => !values.iter().any(|v| allows(orderings, v, bound)),
        (
            Test::Compares(above @ ([Greater] | [Greater, Equal]), low),
            Test::Compares(below @ ([Less] | [Less, Equal]), high),
        ) => !allows(above, high, low) || !allows(below, low, high),
        _ => false,
    }
}
