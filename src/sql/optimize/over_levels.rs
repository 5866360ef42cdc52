//! Calcite slices a select list with OVER into levels: perhaps a projection, then the window, then the rest.
//!
//! Without that first projection no unused column is dropped before the window, not even at the source.

use super::calcs::{can_merge, merged};
use crate::error::Result;
use crate::expr::Expr;
use crate::operators::Frame;
use crate::sql::bind::Context;
use crate::sql::plan::*;

pub fn slice_over_windows(plan: &Plan, context: &Context) -> Result<Plan> {
    match select_list(plan)? {
        Some((calc, below, over)) => sliced(plan, &calc, below, over, context),
        None => plan.map_inputs(&mut |input| slice_over_windows(input, context)),
    }
}

/// The projections over a window as one, unless a filter is between them.
fn select_list(plan: &Plan) -> Result<Option<(Calc, &Plan, &Over)>> {
    let (Some(calc), [input]) = (plan.as_calc(), &plan.inputs[..]) else { return Ok(None) };
    if let Operation::Over(over) = &input.operation {
        return Ok(Some((calc.clone(), input, over)));
    }
    match if calc.filters.is_empty() { select_list(input)? } else { None } {
        Some((lower, below, over)) if lower.filters.is_empty() && can_merge(calc, &lower) => {
            Ok(Some((merged(calc, &lower)?, below, over)))
        }
        _ => Ok(None),
    }
}

/// The values that the projections under a window compute, and the rows that they compute them from.
fn underlying(input: &Plan) -> Result<(Vec<Expr>, Plan)> {
    let (mut values, mut rows) = (references(&input.columns), input);
    while let Some(calc) = rows.as_calc() {
        let is_repeatable = calc.values.iter().all(|value| value.is_deterministic() || value.is_proctime());
        let keeps_times = calc.values.iter().zip(rows.columns.iter()).all(|(value, column)| {
            value.as_column().map_or(column.time != Some(TimeAttribute::Rowtime), |source| {
                rows.inputs[0].columns[source].time == column.time
            })
        });
        if !is_repeatable || !keeps_times || matches!(rows.inputs[0].operation, Operation::Over(_)) {
            break;
        }
        values = map_exprs(&values, &|value| value.substitute(&|column| calc.values[column].clone()))?;
        rows = &rows.inputs[0];
        if !calc.filters.is_empty() {
            return Ok((values, Node::filter(rows.clone(), calc.filters.clone())?));
        }
    }
    Ok((values, rows.clone()))
}

/// `plan` is `calc` over the window's node `below`.
fn sliced(plan: &Plan, calc: &Calc, below: &Plan, over: &Over, context: &Context) -> Result<Plan> {
    let (inputs, rows) = underlying(&below.inputs[0])?;
    let (width, used, mut over) = (rows.columns.len(), calc.used_columns(), over.clone());
    let results: Vec<usize> = used.iter().copied().filter(|&column| column >= inputs.len()).collect();
    over.calls = results.iter().map(|result| over.calls[result - inputs.len()].clone()).collect();
    let calc = calc.substitute(&|column| {
        inputs
            .get(column)
            .cloned()
            .unwrap_or_else(|| below.columns[column].reference(width + results.partition_point(|&r| r < column)))
    })?;
    calc.expressions().try_for_each(|expr| context.budget.spend_on(expr))?;
    let rows = slice_over_windows(&rows, context)?;
    if over.calls.is_empty() {
        return Node::calc(rows, calc, plan.columns.clone());
    }
    let operands: Vec<Expr> = over.clone().columns().map(|column| inputs[*column].clone()).collect();
    // Casting a time attribute to a plain timestamp is a calculation too.
    let is_cast = |&index: &usize| {
        let source = calc.values[index].as_column().and_then(|column| rows.columns.get(column));
        source.is_some_and(|source| source.time.is_some()) && plan.columns[index].time.is_none()
    };
    let casts: Vec<usize> = (0..calc.values.len()).filter(is_cast).collect();
    let has_first_level = !casts.is_empty() || projects_first(&over, &operands, &calc);
    let mut first = if has_first_level { first_level(&rows, &operands, &calc)? } else { Projection::of_all(&rows) };
    over.columns().for_each(|column| *column = first.place(&inputs[*column]));
    over.partition = (0..first.values.len()).filter(|column| over.partition.contains(column)).collect();

    let (known, all) = (first.values.len(), first.values.len() + casts.len());
    let place = |part: &Expr| match part.as_column() {
        Some(column) if column >= width => Some(column - width + all),
        None if part.as_call().is_none() => None,
        _ => first.values.iter().position(|value| value == part),
    };
    let moved = |expr: &Expr| expr.replace(&mut |part| Some(Expr::column(place(part)?, part.data_type.clone())));
    let mut last = Calc { values: map_exprs(&calc.values, &moved)?, filters: map_exprs(&calc.filters, &moved)? };
    for (place, index) in (known..).zip(casts) {
        first.push(&calc.values[index]);
        first.columns[place].time = None;
        last.values[index] = first.columns[place].reference(place);
    }
    let columns = [&first.columns[..], &picked(&below.columns, &results)].concat();
    Node::calc(Node::plan(Operation::Over(over), vec![first.into_plan()?], columns.into())?, last, plan.columns.clone())
}

/// It does if it meets a literal or a computed value before it has met all of the window's columns.
fn projects_first(over: &Over, operands: &[Expr], calc: &Calc) -> bool {
    let last_operand = columns_in(&[operands]).last().copied().unwrap_or(0);
    let mut is_met = over.has_literal
        || matches!(over.frame, Frame::Rows(Some(_)) | Frame::Range(Some(_)))
        || operands.iter().any(|operand| operand.as_column().is_none());
    for expr in calc.expressions() {
        _ = expr.replace(&mut |part| {
            is_met |= part.as_column().is_none() && column_range(part).is_none_or(|(_, last)| last <= last_operand);
            None
        });
    }
    is_met
}

/// The columns that are needed later, and then all values that do not depend on the window.
fn first_level(rows: &Plan, operands: &[Expr], calc: &Calc) -> Result<Projection> {
    let (width, mut projection) = (rows.columns.len(), Projection::empty(rows));
    let (mut computed, mut is_kept) = (Vec::new(), vec![false; width]);
    for expr in operands.iter().chain(calc.expressions()) {
        expr.replace(&mut |part| {
            if let Some(is_kept) = part.as_column().and_then(|column| is_kept.get_mut(column)) {
                *is_kept = true;
            }
            part.as_call().filter(|_| column_range(part).is_none_or(|(_, last)| last < width))?;
            computed.push(part.clone());
            Some(part.clone())
        })?;
    }
    for column in (0..width).filter(|&column| is_kept[column]) {
        projection.push(&rows.columns[column].reference(column));
    }
    computed.iter().for_each(|value| _ = projection.place(value));
    Ok(projection)
}
