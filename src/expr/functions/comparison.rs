//! Comparisons, and the tests for NULL and for truth.

use crate::data::{Column, DataType, TypeKind, Values, compare as compare_bytes};
use crate::error::{Error, Result};
use crate::expr::args::{Args, Operand, zip_with};
use crate::expr::cast::convert;
use crate::expr::decimal::{self, Decimal};
use crate::expr::evaluate::rows_equal_to;
use crate::expr::function::Run::Columns;
use crate::expr::function::{Function, function, mismatch, returns, unify};
use crate::expr::lists::Pool;
use crate::expr::order::{is_among, order, order_of_lists, sort};
use crate::expr::types::{Rules, is_approximate, is_exact, is_nested, is_numeric, is_temporal, is_text, merged_kind};
use crate::expr::{Expr, Zone};
use std::cmp::Ordering;
use std::rc::Rc;

pub const FUNCTIONS: &[Function] = &[
    function("=", "?..", equality, Columns(|args| compare(args, Test::Equal, false))),
    function("<>", "?..", equality, Columns(|args| compare(args, Test::Unequal, false))),
    function("<", "?..", ordering, Columns(|args| compare(args, Test::Less, false))),
    function("<=", "?..", ordering, Columns(|args| compare(args, Test::AtMost, false))),
    function(">", "?..", ordering, Columns(|args| compare(args, Test::Less, true))),
    function(">=", "?..", ordering, Columns(|args| compare(args, Test::AtMost, true))),
    function("IS NULL", "?.", returns::true_or_false, Columns(|args| certain(null_rows(args), true))),
    function("IS NOT NULL", "?.", returns::true_or_false, Columns(|args| certain(null_rows(args), false))),
    function("IS TRUE", "?b", returns::true_or_false, Columns(|args| certain(rows_with(true, args), true))),
    function("IS NOT TRUE", "?b", returns::true_or_false, Columns(|args| certain(rows_with(true, args), false))),
    function("IS FALSE", "?b", returns::true_or_false, Columns(|args| certain(rows_with(false, args), true))),
    function("IS NOT FALSE", "?b", returns::true_or_false, Columns(|args| certain(rows_with(false, args), false))),
    function("NOT", "b", returns::boolean, Columns(|args| args.finish(Values::Bool(rows_with(false, args))))),
    function("GREATEST", "..*", extreme_type, Columns(|args| extreme_argument(args, Ordering::Greater))),
    function("LEAST", "..*", extreme_type, Columns(|args| extreme_argument(args, Ordering::Less))),
];

/// `IN` over literals, which are its second argument, as a sorted array.
pub const LOOKUP: Function = function("IN", ".a", returns::boolean, Columns(look_up));

/// The place of the greatest or the least value that is not null.
pub fn extreme(values: &Column, places: impl Iterator<Item = u32>, wanted: Ordering) -> Option<u32> {
    let better = |best: u32, next: u32| match order(values, next as usize, values, best as usize) {
        Ordering::Equal if wanted == Ordering::Greater => next,
        found if found == wanted => next,
        _ => best,
    };
    places.filter(|&place| !values.is_null(place as usize)).reduce(better)
}

fn extreme_argument(args: &Args, wanted: Ordering) -> Result<Rc<Column>> {
    let pool = Pool::new(&[], args.operands)?;
    args.choose_items(&pool.items, &|row| Ok(extreme(&pool.items, pool.of_singles(row.index), wanted)))
}

fn extreme_type(args: &mut [Expr]) -> Result<DataType> {
    unify(args, &|_| true, Rules::Flink)
        .and_then(|common| if is_nested(&common.kind) { Err(mismatch()) } else { Ok(common) })
}

pub fn check_equatable(a: &TypeKind, b: &TypeKind) -> Result<()> {
    if (is_text(a) && is_numeric(b)) || (is_numeric(a) && is_text(b)) {
        return Err(Error::invalid("Flink does not test a string and a number for equality")
            .with_hint("CAST one of them to the other's type."));
    }
    Ok(())
}

fn equality(args: &mut [Expr]) -> Result<DataType> {
    check_equatable(args[0].type_kind(), args[1].type_kind())?;
    comparable(args)
}

fn ordering(args: &mut [Expr]) -> Result<DataType> {
    if is_nested(args[0].type_kind()) && args[0] != args[1] { Err(mismatch()) } else { comparable(args) }
}

/// Casts the sides to types that `compare` takes: one layout, or two exact numbers.
fn comparable(args: &mut [Expr]) -> Result<DataType> {
    for (this, other) in [(0, 1), (1, 0)] {
        let other = args[other].type_kind().clone();
        let this = &mut args[this];
        match this.type_kind() {
            TypeKind::Null => this.coerce(&other),
            kind if is_text(kind) && (is_numeric(&other) || is_temporal(&other)) => this.coerce(&other),
            TypeKind::Boolean if is_text(&other) => *this = boolean_text(this.clone())?,
            kind if is_exact(kind) && is_exact(&other) && holds_literal(&other, this) => this.coerce(&other),
            _ => {}
        }
    }
    let (a, b) = (args[0].type_kind(), args[1].type_kind());
    let is_ready = |test: fn(&TypeKind) -> bool| test(a) && test(b);
    if !(is_ready(is_exact) || is_ready(is_approximate) || is_ready(is_text)) {
        let common = merged_kind(a, b, Rules::Calcite).ok_or_else(mismatch)?;
        args.iter_mut().for_each(|arg| arg.coerce(&common));
    }
    returns::boolean(args)
}

/// Flink finds a boolean equal to no string.
fn boolean_text(boolean: Expr) -> Result<Expr> {
    super::builtin("||", vec![Expr::string("\0"), boolean.coerced(&TypeKind::STRING)])
}

fn holds_literal(kind: &TypeKind, literal: &Expr) -> bool {
    let (own, zone) = (literal.type_kind(), Zone::utc());
    let there_and_back = |value| convert(&convert(value, own, kind, &zone).ok()?, kind, own, &zone).ok();
    literal.as_literal().is_some_and(|value| there_and_back(value).as_ref() == Some(value))
}

#[derive(Clone, Copy)]
enum Test {
    Equal,
    Unequal,
    Less,
    AtMost,
}

impl Test {
    fn over<T: Copy + PartialOrd>(self, left: &[T], right: &[T]) -> Vec<bool> {
        match self {
            Self::Equal => zip_with(left, right, |left, right| left == right),
            Self::Unequal => flipped(Self::Equal.over(left, right)),
            Self::Less => zip_with(left, right, |left, right| left < right),
            Self::AtMost => zip_with(left, right, |left, right| left <= right),
        }
    }

    fn passes(self, order: Ordering) -> bool {
        match self {
            Self::Equal => order.is_eq(),
            Self::Unequal => order.is_ne(),
            Self::Less => order.is_lt(),
            Self::AtMost => order.is_le(),
        }
    }
}

fn flipped(mut values: Vec<bool>) -> Vec<bool> {
    values.iter_mut().for_each(|value| *value = !*value);
    values
}

fn compare(args: &Args, test: Test, is_swapped: bool) -> Result<Rc<Column>> {
    let (first, second) = (usize::from(is_swapped), usize::from(!is_swapped));
    let (left, right) = (&args.operands[first], &args.operands[second]);
    let (left_scale, right_scale) = (decimal::scale(args.kind(first)), decimal::scale(args.kind(second)));
    let each = |order: &dyn Fn(usize) -> Ordering| (0..args.len).map(|row| test.passes(order(row))).collect();
    let exact = |operand: &Operand, row, scale| Decimal { unscaled: operand.exact(row), scale };
    args.finish(Values::Bool(match (&left.column.values, &right.column.values, test) {
        (Values::Long(left), Values::Long(right), _) if left_scale == right_scale => test.over(left, right),
        (Values::Double(left), Values::Double(right), _) => test.over(left, right),
        (Values::Text(_), _, Test::Equal) => equal_texts(left, right, args.len),
        (Values::Text(_), _, Test::Unequal) => flipped(equal_texts(left, right, args.len)),
        (Values::Long(_) | Values::Wide(_), ..) => {
            each(&|row| exact(left, row, left_scale).compare(exact(right, row, right_scale)))
        }
        _ if matches!(args.kind(0), TypeKind::Map(..)) => each(&|row| {
            let [a, b] = [left, right].map(|map| sorted_entries(map, row));
            order_of_lists(left.items(), &mut a.into_iter(), right.items(), &mut b.into_iter())
        }),
        _ => each(&|row| order(&left.column, left.at(row), &right.column, right.at(row))),
    }))
}

fn sorted_entries(map: &Operand, row: usize) -> Vec<u32> {
    let mut places: Vec<_> = map.places(row).collect();
    sort(map.items(), &mut places);
    places
}

fn equal_texts(left: &Operand, right: &Operand, len: usize) -> Vec<bool> {
    let (left_texts, right_texts) = (left.texts(), right.texts());
    let (left_bytes, right_bytes) = (left_texts.buffer.as_bytes(), right_texts.buffer.as_bytes());
    let is_equal = |row| {
        let ((a, a_end), (b, b_end)) = (left_texts.views[left.at(row)], right_texts.views[right.at(row)]);
        a_end - a == b_end - b
            && compare_bytes(&left_bytes[a as usize..a_end as usize], &right_bytes[b as usize..b_end as usize]).is_eq()
    };
    (0..len).map(is_equal).collect()
}

fn null_rows(args: &Args) -> Vec<bool> {
    args.nulls().unwrap_or_else(|| vec![false; args.len])
}

fn rows_with(value: bool, args: &Args) -> Vec<bool> {
    rows_equal_to(value, &args.operands[0].column)
}

fn certain(matches: Vec<bool>, wanted: bool) -> Result<Rc<Column>> {
    Ok(Rc::new(Values::Bool(if wanted { matches } else { flipped(matches) }).into()))
}

fn look_up(args: &Args) -> Result<Rc<Column>> {
    let (subject, Values::List { items, .. }) = (&args.operands[0], &args.operands[1].column.values) else {
        return Err(Error::internal("IN has no list"));
    };
    let null_count = items.nulls.as_ref().map_or(0, |nulls| nulls.partition_point(|&is_null| is_null));
    let found: Vec<_> = match (&subject.column.values, &items.values) {
        (Values::Long(values), Values::Long(list)) => {
            values.iter().map(|value| list[null_count..].binary_search(value).is_ok()).collect()
        }
        _ => {
            let places: Vec<_> = (null_count as u32..items.len() as u32).collect();
            (0..args.len).map(|row| is_among(items, &places, &subject.column, subject.at(row))).collect()
        }
    };
    let is_unknown = |row: usize| subject.is_null(row) || !found[row];
    let nulls = if null_count == 0 { args.nulls() } else { Some((0..args.len).map(is_unknown).collect()) };
    Ok(Rc::new(Column { values: Values::Bool(found), nulls }))
}
