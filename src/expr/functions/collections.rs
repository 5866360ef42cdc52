//! The functions over arrays and maps.

use super::comparison::extreme;
use crate::data::{Column, DataType, TypeKind, Value, Values};
use crate::error::{Error, Result};
use crate::expr::Expr;
use crate::expr::args::{Args, Row, check_size};
use crate::expr::cast::is_implicit;
use crate::expr::function::Run::{Columns, Rows, RowsWithNulls, Text};
use crate::expr::function::{Function, function, mismatch, returns, unify};
use crate::expr::lists::{Pool, chosen, entries, side};
use crate::expr::order::{Keep, deduplicate, is_among, is_equal, sort};
use crate::expr::types::{Rules, is_text};
use std::cmp::Ordering;
use std::ops::Range;
use std::rc::Rc;

pub const FUNCTIONS: &[Function] = &[
    function("CARDINALITY", "a|m", returns::int, Rows(|row| Ok(Value::Long(own(row).len() as i64)))),
    function("ELEMENT", "a", only_element_type, Columns(only_element)),
    function(
        "ARRAY_CONTAINS",
        "?a.",
        |args| with_element(args, TypeKind::Boolean),
        RowsWithNulls(|row| Ok(Value::Bool(position(row) > 0))),
    ),
    function("ARRAY_POSITION", "?a.", position_type, Rows(|row| Ok(Value::Long(position(row))))),
    function("ARRAY_APPEND", "?a.", extended_type, Columns(|args| extended(args, 0))),
    function("ARRAY_PREPEND", "?a.", extended_type, Columns(|args| extended(args, 1))),
    function("ARRAY_REMOVE", "?a.", |args| with_element(args, args[0].type_kind().clone()), Columns(remove)),
    function("ARRAY_DISTINCT", "a", returns::first, Columns(union)),
    function("ARRAY_REVERSE", "a", returns::first, Columns(|args| rearranged(args, |_, places| places.reverse()))),
    function("ARRAY_SLICE", "?ai|aii", returns::first, Columns(|args| rearranged(args, slice))),
    function("ARRAY_SORT", "?a|ab|abb", returns::first, Columns(|args| rearranged(args, sorted))),
    function("ARRAY_CONCAT", "aa*", common, Columns(concat)),
    function("ARRAY_UNION", "aa", common, Columns(union)),
    function("ARRAY_EXCEPT", "aa", common, Columns(|args| sifted(args, false))),
    function("ARRAY_INTERSECT", "aa", common, Columns(|args| sifted(args, true))),
    function("ARRAY_MAX", "a", extreme_type, Columns(|args| extreme_element(args, Ordering::Greater))),
    function("ARRAY_MIN", "a", extreme_type, Columns(|args| extreme_element(args, Ordering::Less))),
    function("ARRAY_JOIN", "?as|ass", join_type, Text(join)),
    function("MAP_KEYS", "m", |args| side_type(args, 0), Columns(|args| one_side(args, 0))),
    function("MAP_VALUES", "m", |args| side_type(args, 1), Columns(|args| one_side(args, 1))),
    function("MAP_ENTRIES", "m", entries_type, Columns(|args| Ok(args.operands[0].column.clone()))),
    function("MAP_UNION", "mm*", common, Columns(map_union)),
    function("MAP_FROM_ARRAYS", "aa", zipped_type, Columns(zipped)),
];

/// The places of the first argument's items.
fn own(row: &Row) -> Range<u32> {
    row.operands[0].places(row.index)
}

fn item(collection: &Expr) -> DataType {
    collection.type_kind().item_type().unwrap_or(TypeKind::Null.nullable())
}

fn array_of(args: &[Expr], item: DataType) -> Result<DataType> {
    returns::following(args, TypeKind::Array(Rc::new(item)))
}

fn common(args: &mut [Expr]) -> Result<DataType> {
    unify(args, &|_| true, Rules::Flink)
}

/// Casts the second argument to the array's element type. The result is null only with the array.
fn with_element(args: &mut [Expr], kind: TypeKind) -> Result<DataType> {
    let (item, given) = (item(&args[0]).kind, args[1].type_kind());
    if !is_implicit(given, &item) {
        return Err(mismatch());
    }
    args[1].coerce(&item);
    returns::following(&args[..1], kind)
}

fn position_type(args: &mut [Expr]) -> Result<DataType> {
    with_element(args, TypeKind::Int)?;
    returns::int(args)
}

fn extended_type(args: &mut [Expr]) -> Result<DataType> {
    let mut item = item(&args[0]);
    item.nullable |= args[1].data_type.nullable;
    with_element(args, TypeKind::Array(Rc::new(item)))
}

fn only_element_type(args: &mut [Expr]) -> Result<DataType> {
    let item = item(&args[0]);
    Ok(DataType { nullable: item.nullable || args[0].data_type.nullable, ..item })
}

fn only_element(args: &Args) -> Result<Rc<Column>> {
    args.choose_items(args.operands[0].items(), &|row| match own(row).len() {
        2.. => Err(Error::data("the array has more than one element")),
        _ => Ok(own(row).next()),
    })
}

/// Whether the item at a place equals the second argument.
fn is_sought(row: &Row, place: u32) -> bool {
    let sought = &row.operands[1];
    is_equal(row.operands[0].items(), place as usize, &sought.column, sought.at(row.index))
}

fn position(row: &Row) -> i64 {
    own(row).position(|place| is_sought(row, place)).map_or(0, |at| at as i64 + 1)
}

/// The element goes last, and then the array is rotated.
fn extended(args: &Args, rotation: usize) -> Result<Rc<Column>> {
    let pool = Pool::new(&args.operands[..1], &args.operands[1..])?;
    args.choose_lists(&pool.items, args.nulls_in(1), &|row, places| {
        chosen(places, own(row).chain(pool.of_singles(row.index))).map(|()| places.rotate_right(rotation))
    })
}

fn remove(args: &Args) -> Result<Rc<Column>> {
    args.choose_lists(args.operands[0].items(), args.nulls_in(1), &|row, places| {
        chosen(places, own(row).filter(|&place| !is_sought(row, place)))
    })
}

fn rearranged(args: &Args, rearrange: fn(&Row, &mut Vec<u32>)) -> Result<Rc<Column>> {
    args.choose_lists(args.operands[0].items(), args.nulls(), &|row, places| {
        chosen(places, own(row)).map(|()| rearrange(row, places))
    })
}

/// Both ends are included. They count from 1, or back from the end if negative.
fn slice(row: &Row, places: &mut Vec<u32>) {
    let len = places.len() as i64;
    let from_start = |index: i64| if index < 0 { index + len + 1 } else { index.max(1) };
    let last = from_start(row.long_or(2, len)).clamp(0, len);
    places.truncate(last as usize);
    places.drain(..(from_start(row.long(1)) - 1).clamp(0, last) as usize);
}

#[expect(clippy::ptr_arg, reason = "it has the signature that `rearranged` takes")]
fn sorted(row: &Row, places: &mut Vec<u32>) {
    let flag = |arg, default| if row.has(arg) { row.value(arg) == Value::Bool(true) } else { default };
    let (items, is_ascending) = (row.operands[0].items(), flag(1, true));
    sort(items, places);
    let null_count = places.partition_point(|&place| items.is_null(place as usize));
    if !is_ascending {
        places[null_count..].reverse();
    }
    places.rotate_left(if flag(2, is_ascending) { 0 } else { null_count });
}

fn concat(args: &Args) -> Result<Rc<Column>> {
    let pool = Pool::new(args.operands, &[])?;
    args.choose_lists(&pool.items, args.nulls(), &|row, places| chosen(places, pool.of_lists(row.index)))
}

fn union(args: &Args) -> Result<Rc<Column>> {
    let pool = Pool::new(args.operands, &[])?;
    args.choose_lists(&pool.items, args.nulls(), &|row, places| {
        chosen(places, pool.of_lists(row.index)).map(|()| deduplicate(&pool.items, places, Keep::First))
    })
}

/// The distinct elements of the first array that are, or are not, in the second.
fn sifted(args: &Args, are_shared: bool) -> Result<Rc<Column>> {
    let (items, second) = (args.operands[0].items(), &args.operands[1]);
    args.choose_lists(items, args.nulls(), &|row, places| {
        let mut others: Vec<_> = second.places(row.index).collect();
        sort(second.items(), &mut others);
        let is_kept = |&place: &u32| is_among(second.items(), &others, items, place as usize) == are_shared;
        chosen(places, own(row).filter(is_kept)).map(|()| deduplicate(items, places, Keep::First))
    })
}

fn extreme_type(args: &mut [Expr]) -> Result<DataType> {
    Ok(item(&args[0]).kind.nullable())
}

fn extreme_element(args: &Args, wanted: Ordering) -> Result<Rc<Column>> {
    let items = args.operands[0].items();
    args.choose_items(items, &|row| Ok(extreme(items, own(row), wanted)))
}

fn join_type(args: &mut [Expr]) -> Result<DataType> {
    if is_text(&item(&args[0]).kind) { returns::string(args) } else { Err(Error::invalid("it joins strings only")) }
}

fn join(row: &Row, out: &mut String) -> Result<bool> {
    let (items, start, stand_in) = (row.operands[0].items(), out.len(), row.has(2).then(|| row.text(2)));
    let Values::Text(texts) = &items.values else { return Ok(false) };
    let text = |place: u32| if items.is_null(place as usize) { stand_in } else { Some(texts.get(place as usize)) };
    for (count, text) in own(row).filter_map(text).enumerate() {
        out.push_str(if count == 0 { "" } else { row.text(1) });
        out.push_str(text);
        check_size((out.len() - start) as u64)?;
    }
    Ok(true)
}

fn entries_type(args: &mut [Expr]) -> Result<DataType> {
    array_of(args, item(&args[0]).kind.nullable())
}

fn side_type(args: &[Expr], side: usize) -> Result<DataType> {
    let TypeKind::Row(entry) = item(&args[0]).kind else { return Err(mismatch()) };
    array_of(args, entry[side].data_type.clone())
}

fn one_side(args: &Args, index: usize) -> Result<Rc<Column>> {
    args.choose_lists(side(args.operands[0].items(), index), args.nulls(), &|row, places| chosen(places, own(row)))
}

/// A later map's entries win, and come first.
fn map_union(args: &Args) -> Result<Rc<Column>> {
    let pool = Pool::new(args.operands, &[])?;
    args.choose_maps(&pool.items, args.nulls(), &|row, places| {
        let latest_first = (0..row.operands.len()).rev().flat_map(|map| pool.of_list(map, row.index));
        chosen(places, latest_first.chain(pool.of_lists(row.index)))
    })
}

fn zipped_type(args: &mut [Expr]) -> Result<DataType> {
    returns::following(args, TypeKind::Map(Rc::new(item(&args[0])), Rc::new(item(&args[1]))))
}

fn zipped(args: &Args) -> Result<Rc<Column>> {
    let [keys, values] = [&args.operands[0], &args.operands[1]].map(|array| {
        args.choose_lists(array.items(), args.nulls(), &|row, places| match array.places(row.index) {
            given if given.len() == own(row).len() => chosen(places, given),
            _ => Err(Error::data("the arrays differ in length")),
        })
    });
    match (&keys?.values, &values?.values) {
        (Values::List { offsets, items: keys }, Values::List { items: values, .. }) => {
            args.finish(Values::List { offsets: offsets.clone(), items: entries(keys.clone(), values.clone()) })
        }
        _ => Err(Error::internal("MAP_FROM_ARRAYS got no arrays")),
    }
}
