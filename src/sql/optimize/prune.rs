//! Drops the columns that nothing uses before a join or a window, and computes a join's keys before it.

use super::calcs::{apply, keeping, on_top, split};
use super::join_filters::side_of;
use crate::data::{DataType, TypeKind};
use crate::error::Result;
use crate::expr::{Expr, common_type};
use crate::operators::JoinKind;
use crate::sql::bind::{Context, converted};
use crate::sql::plan::*;

pub fn drop_unused_columns(plan: &Plan, context: &Context) -> Result<Plan> {
    let below = if plan.as_calc().is_some() { &plan.inputs[0] } else { plan };
    let (calc, narrowed) = match &below.operation {
        Operation::Join(join) if plan.as_calc().is_some_and(|calc| adds_nothing(join, below, calc)) => {
            return drop_unused_columns(&apply(&split(plan).0, &plan.columns, &below.inputs[0], context)?, context);
        }
        Operation::Join(join) => through_join(&split(plan).0, below, join, context)?,
        Operation::WindowFunction(_) | Operation::Normalize(_) => through_one_input(&split(plan).0, below, context)?,
        _ => return plan.map_inputs(&mut |input| drop_unused_columns(input, context)),
    };
    on_top(calc, &plan.columns, narrowed.map_inputs(&mut |input| drop_unused_columns(input, context))?)
}

/// Where a column is among the `kept` ones, which are in order.
pub fn place_in(kept: &[usize]) -> impl Fn(usize) -> usize {
    |column| kept.partition_point(|&other| other < column)
}

/// A LEFT JOIN that matches each row at most once, and whose right columns nobody reads.
fn adds_nothing(join: &Join, plan: &Plan, reader: &Calc) -> bool {
    let width = plan.inputs[0].columns.len();
    (join.kind, join.strategy) == (JoinKind::Left, JoinStrategy::Regular)
        && reader.used_columns().last().is_none_or(|&last| last < width)
        && unique_keys(&plan.inputs[1]).iter().any(|key| includes(&join.key_columns(width, 1), key))
}

fn through_one_input(calc: &Calc, plan: &Plan, context: &Context) -> Result<(Calc, Plan)> {
    let (width, mut operation, mut used) = (plan.inputs[0].columns.len(), plan.operation.clone(), calc.used_columns());
    let own: Vec<&mut usize> = match &mut operation {
        Operation::WindowFunction(function) => {
            function.partition.iter_mut().chain([&mut function.window.column]).collect()
        }
        Operation::Normalize(key) => key.iter_mut().collect(),
        _ => Vec::new(),
    };
    used.extend(own.iter().map(|column| **column).chain(width..plan.columns.len()));
    let kept: Vec<usize> = used.into_vec();
    let place = place_in(&kept);
    own.into_iter().for_each(|column| *column = place(*column));
    let (rows, own) = (&plan.inputs[0], &kept[..place(width)]);
    let input = apply(&keeping(rows, own), &picked(&rows.columns, own), rows, context)?;
    Ok((calc.renumbered(&place)?, Node::plan(operation, vec![input], picked(&plan.columns, &kept))?))
}

fn through_join(calc: &Calc, plan: &Plan, join: &Join, context: &Context) -> Result<(Calc, Plan)> {
    let (width, mut join, mut used) = (plan.inputs[0].columns.len(), join.clone(), calc.used_columns());
    let mut computed_keys = Vec::new();
    for filter in &join.filters {
        computed_keys.push(computed_key(filter, width)?);
        if matches!(computed_keys.last(), Some(None)) {
            filter.used_columns(&mut used);
        }
    }
    if let JoinStrategy::Temporal([left, right]) = join.strategy {
        used.extend([left, width + right]);
    }
    let kept: Vec<usize> = used.into_vec();
    let mut sides = [0, 1].map(|side| Projection::empty(&plan.inputs[side]));
    for &column in &kept {
        let side = usize::from(column >= width);
        sides[side].push(&plan.inputs[side].columns[column - side * width].reference(column - side * width));
    }
    let left_kept = sides[0].values.len();
    for (values, _) in computed_keys.iter_mut().flatten() {
        *values = [0, 1].map(|side| sides[side].reference(&values[side]));
    }
    for (side, input) in sides.iter_mut().zip(&plan.inputs) {
        if side.values.is_empty() {
            side.push(&input.columns[0].reference(0));
        }
    }
    let (new_width, among_kept) = (sides[0].values.len(), place_in(&kept));
    let place = |column| among_kept(column) + if column < width { 0 } else { new_width - left_kept };
    for (filter, key) in join.filters.iter_mut().zip(computed_keys) {
        *filter = match key {
            Some(([left, right], nulls_match)) => {
                equal(left, renumbered(&[right], &|column| column + new_width)?.remove(0), nulls_match)?
            }
            None => renumbered(std::slice::from_ref(filter), &place)?.remove(0),
        };
    }
    if let JoinStrategy::Temporal([left, right]) = &mut join.strategy {
        (*left, *right) = (place(*left), place(width + *right) - new_width);
    }
    let (mut inputs, mut columns) = (Vec::new(), Vec::new());
    for (side, Projection { values, columns: own, .. }) in sides.into_iter().enumerate() {
        let shown = own.iter().filter(|_| side == 0 || !join.only_filters());
        let nullable = |column: &Column| DataType {
            nullable: column.data_type.nullable || join.pads(side),
            ..column.data_type.clone()
        };
        columns.extend(shown.map(|column| Column { data_type: nullable(column), ..column.clone() }));
        inputs.push(apply(&Calc::of(values), &own.into(), &plan.inputs[side], context)?);
    }
    for &column in kept.iter().filter(|&&column| column < plan.columns.len()) {
        columns[place(column)] = plan.columns[column].clone();
    }
    Ok((calc.renumbered(&place)?, Node::plan(Operation::Join(join), inputs, columns.into())?))
}

/// An equality between the sides that is not yet one of two columns: its values, of one type and each over its side.
fn computed_key(filter: &Expr, width: usize) -> Result<Option<([Expr; 2], bool)>> {
    let is_open = key_pair(filter, width).is_none() && filter.is_deterministic();
    let Some((a, b, nulls_match)) = equality(filter).filter(|_| is_open) else { return Ok(None) };
    let side = |value: &Expr| column_range(value).and(side_of(value, width));
    let (left, right) = match (side(a), side(b)) {
        (Some(0), Some(1)) => (a, b),
        (Some(1), Some(0)) => (b, a),
        _ => return Ok(None),
    };
    let common = match (&left.data_type.kind, &right.data_type.kind) {
        (TypeKind::Float, TypeKind::Double) => Some(right.data_type.clone()),
        _ => common_type(&[left.data_type.clone(), right.data_type.clone()]),
    };
    let Some(common) = common else { return Ok(None) };
    let right = renumbered(std::slice::from_ref(right), &|column| column - width)?.remove(0);
    Ok(Some(([converted(left.clone(), &common)?, converted(right, &common)?], nulls_match)))
}
