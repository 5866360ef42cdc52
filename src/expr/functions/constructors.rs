//! Making arrays, maps and rows, and taking one part out of them.

use crate::data::{Column, DataType, Field, TypeKind, Value, Values};
use crate::error::{Error, Result};
use crate::expr::Expr;
use crate::expr::args::{Args, Row};
use crate::expr::cast::is_implicit;
use crate::expr::function::Run::Columns;
use crate::expr::function::{Function, function, mismatch, returns, unify};
use crate::expr::lists::{Pool, chosen, entries, side};
use crate::expr::order::is_equal;
use crate::expr::types::{Rules, is_approximate, is_integer, is_text};
use std::rc::Rc;

pub const FUNCTIONS: &[Function] = &[
    function("ARRAY", "?..*", array_type, Columns(array)),
    function("MAP", "?...*", map_type, Columns(map)),
    function("ROW", "..*", row_type, Columns(row)),
    function("ITEM", "ai|m.", item_type, Columns(item)),
];

const FIELD: Function = function(".", ".i", returns::first, Columns(field));

fn array(args: &Args) -> Result<Rc<Column>> {
    let pool = Pool::new(&[], args.operands)?;
    args.choose_lists(&pool.items, None, &|row, places| chosen(places, pool.of_singles(row.index)))
}

fn array_type(args: &mut [Expr]) -> Result<DataType> {
    Ok(TypeKind::Array(Rc::new(unify(args, &|_| true, Rules::Calcite)?)).not_null())
}

fn map_type(args: &mut [Expr]) -> Result<DataType> {
    if args.len() % 2 == 1 {
        return Err(Error::invalid("each key needs a value"));
    }
    let (key, value) =
        (unify(args, &|at| at % 2 == 0, Rules::Calcite)?, unify(args, &|at| at % 2 == 1, Rules::Calcite)?);
    Ok(TypeKind::Map(Rc::new(key), Rc::new(value)).not_null())
}

fn map(args: &Args) -> Result<Rc<Column>> {
    let pairs: Vec<_> =
        args.expanded()?.chunks(2).map(|pair| entries(pair[0].clone(), pair[1].clone()).into()).collect();
    let pool = Pool::new(&[], &pairs)?;
    args.choose_maps(&pool.items, None, &|row, places| chosen(places, pool.of_singles(row.index)))
}

fn row_type(args: &mut [Expr]) -> Result<DataType> {
    let fields: Vec<_> =
        args.iter().enumerate().map(|(at, arg)| Field::new(format!("EXPR${at}"), arg.data_type.clone())).collect();
    Ok(TypeKind::Row(fields.into()).not_null())
}

fn row(args: &Args) -> Result<Rc<Column>> {
    Ok(Rc::new(Values::Row(args.expanded()?).into()))
}

pub fn field_named(row: Expr, name: &str) -> Result<Expr> {
    let TypeKind::Row(fields) = row.type_kind() else {
        return Err(Error::invalid(format!("A value of type {} has no field `{name}`", row.type_kind())));
    };
    match fields.iter().position(|field| field.name == name) {
        Some(index) => field_at(row, index as i64),
        None => Err(Error::invalid(format!("{} has no field `{name}`", row.type_kind()))
            .suggesting(name, fields.iter().map(|field| &*field.name))),
    }
}

/// From 0.
pub fn field_at(row: Expr, index: i64) -> Result<Expr> {
    let field = match row.type_kind() {
        TypeKind::Row(fields) if (0..fields.len() as i64).contains(&index) => &fields[index as usize].data_type,
        kind => return Err(Error::invalid(format!("{kind} has no field number {}", index + 1))),
    };
    let data_type = DataType { kind: field.kind.clone(), nullable: field.nullable || row.data_type.nullable };
    Ok(Expr::typed_call(&FIELD, vec![row, Expr::integer(index)], data_type))
}

fn field(args: &Args) -> Result<Rc<Column>> {
    let row = &args.operands[0].column;
    let Values::Row(fields) = &row.values else { return Err(Error::internal("A field was taken from no row")) };
    let field = &fields[args.row(0).long(1) as usize];
    if row.nulls.is_none() {
        return Ok(field.clone());
    }
    Ok(Rc::new(Column::new(
        field.values.clone(),
        (0..args.len).map(|at| row.is_null(at) || field.is_null(at)).collect(),
    )))
}

fn item_type(args: &mut [Expr]) -> Result<DataType> {
    match args[0].type_kind().clone() {
        TypeKind::Array(_) if args[1].as_long().is_some_and(|index| index < 1) => {
            Err(Error::invalid("the first index is 1"))
        }
        TypeKind::Array(item) => Ok(item.kind.clone().nullable()),
        TypeKind::Map(key, value) => {
            let given = args[1].type_kind();
            if !((is_text(given) && is_text(&key.kind)) || (is_integer(given) && is_integer(&key.kind))) {
                is_implicit(given, &key.kind).then(|| args[1].coerce(&key.kind)).ok_or_else(mismatch)?;
            }
            Ok(value.kind.clone().nullable())
        }
        _ => Err(mismatch()),
    }
}

/// Where a collection's elements are NOT NULL, Flink outputs a missing one as the placeholder in its generated code.
/// Inside a larger expression it is NULL.
pub fn as_output(expr: &Expr) -> Option<Expr> {
    let Some(("ITEM", [collection, _])) = expr.as_call() else { return None };
    let (TypeKind::Array(element) | TypeKind::Map(_, element)) = collection.type_kind() else { return None };
    let placeholder = match &element.kind {
        _ if element.nullable || collection.data_type.nullable => return None,
        TypeKind::Boolean => Value::Bool(false),
        kind if is_text(kind) => Value::Text("".into()),
        kind if is_integer(kind) => Value::Long(-1),
        kind if is_approximate(kind) => Value::Double(-1.0),
        _ => return None,
    };
    super::builtin("COALESCE", vec![expr.clone(), Expr::literal(placeholder, (**element).clone())]).ok()
}

fn item(args: &Args) -> Result<Rc<Column>> {
    let (collection, key) = (&args.operands[0], &args.operands[1]);
    let items = collection.items();
    if let TypeKind::Array(_) = args.kind(0) {
        let index = |row: &Row| usize::try_from(row.long(1) - 1).ok();
        return args
            .choose_items(items, &|row| Ok(index(row).and_then(|index| collection.places(row.index).nth(index))));
    }
    args.choose_items(side(items, 1), &|row| {
        let has_key = |&place: &u32| is_equal(side(items, 0), place as usize, &key.column, key.at(row.index));
        Ok(collection.places(row.index).find(has_key))
    })
}
