//! Finds Top-N in a filter on ROW_NUMBER, and decides what goes before a LIMIT.

use super::calcs::{keeping, over_inputs, stacked};
use super::prune::place_in;
use crate::data::TypeKind;
use crate::error::{Error, Result};
use crate::expr::Expr;
use crate::operators::AggregateFunction;
use crate::sql::bind::Context;
use crate::sql::plan::*;

pub fn find_ranks(plan: &Plan, context: &Context) -> Result<Plan> {
    finished(&with_ranks(plan)?, context)
}

fn with_ranks(plan: &Plan) -> Result<Plan> {
    let plan = plan.map_inputs(&mut with_ranks)?;
    let (Some(calc), [input]) = (plan.as_calc(), &plan.inputs[..]) else { return Ok(plan) };
    let Operation::Over(over) = &input.operation else { return Ok(plan) };
    match top_n(calc, over, input)? {
        Some((_, rank)) if rank.first > rank.last => Node::values(Vec::new(), plan.columns.clone()),
        Some((calc, rank)) => Node::calc(input.doing(Operation::Rank(rank))?, calc, plan.columns.clone()),
        None => Ok(plan),
    }
}

/// From the top down, since a rank keeps the unique keys of its input, and so the number of a rank below it.
fn finished(plan: &Plan, context: &Context) -> Result<Plan> {
    let plan = match (plan.as_calc(), plan.inputs.first().map(|input| &input.operation)) {
        (Some(calc), Some(Operation::Rank(rank))) if !rank.is_limit => {
            without_idle_number(&pruned(calc, rank.clone(), plan, context)?)?
        }
        _ => plan.clone(),
    };
    let plan = over_inputs(&plan, &mut |input| finished(input, context), context)?;
    match &plan.operation {
        Operation::Rank(rank) if rank.is_limit => limited(&plan, rank, context),
        _ => Ok(plan),
    }
}

/// A rank leaves out a number that is constant or unused.
fn without_idle_number(plan: &Plan) -> Result<Plan> {
    let (Some(calc), [ranked]) = (plan.as_calc(), &plan.inputs[..]) else { return Ok(plan.clone()) };
    let Operation::Rank(rank @ Rank { emits_rank: true, .. }) = &ranked.operation else { return Ok(plan.clone()) };
    let number = ranked.columns.len() - 1;
    if rank.first < rank.last && calc.used_columns().contains(&number) {
        return Ok(plan.clone());
    }
    let constant = |column: usize| {
        if column == number { bigint(rank.first as i64) } else { ranked.columns[column].reference(column) }
    };
    let plain = Operation::Rank(Rank { emits_rank: false, ..rank.clone() });
    let plain = Node::plan(plain, ranked.inputs.clone(), ranked.columns[..number].into())?;
    Node::calc(plain, calc.substitute(&constant)?, plan.columns.clone())
}

/// The ranks that `calc` lets through if they end somewhere, and what else it does.
fn top_n(calc: &Calc, over: &Over, plan: &Plan) -> Result<Option<(Calc, Rank)>> {
    let [call] = &over.calls[..] else { return Ok(None) };
    let (number, mut first, mut last) = (plan.columns.len() - 1, 1, i64::MAX);
    let mut rest = Calc::of(calc.values.clone());
    for filter in &calc.filters {
        match bounds(filter, number) {
            Some((lowest, highest)) => (first, last) = (first.max(lowest), last.min(highest)),
            None => rest.filters.push(filter.clone()),
        }
    }
    match call.function {
        _ if last == i64::MAX => return Ok(None),
        AggregateFunction::RowNumber => {}
        AggregateFunction::Rank | AggregateFunction::DenseRank => {
            return Err(
                Error::invalid("Top-N on a stream cannot use RANK or DENSE_RANK").with_hint("Use ROW_NUMBER().")
            );
        }
        _ => return Ok(None),
    }
    let rank = Rank::new(over.partition.clone(), over.order.clone(), first as u64, last.max(0) as u64);
    Ok(Some((rest, Rank { emits_rank: true, ..rank })))
}

/// The lowest and the highest value that a comparison with a literal allows a column.
pub fn bounds(filter: &Expr, column: usize) -> Option<(i64, i64)> {
    let (operator, [a, b]) = filter.as_call()? else { return None };
    let is_mirrored = b.as_column() == Some(column);
    let (subject, limit) = if is_mirrored { (b, a) } else { (a, b) };
    let is_alike = subject.as_column() == Some(column) && subject.data_type.kind == limit.data_type.kind;
    let limit = limit.as_long().filter(|_| is_alike)?;
    Some(match (operator, is_mirrored) {
        ("=", _) => (limit, limit),
        ("<", false) | (">", true) => (i64::MIN, limit.saturating_sub(1)),
        ("<=", false) | (">=", true) => (i64::MIN, limit),
        (">", false) | ("<", true) => (limit.saturating_add(1), i64::MAX),
        (">=", false) | ("<=", true) => (limit, i64::MAX),
        _ => return None,
    })
}

/// `plan` is `calc` over `rank`, which needs to keep only some columns of its input.
fn pruned(calc: &Calc, mut rank: Rank, plan: &Plan, context: &Context) -> Result<Plan> {
    let (input, mut used) = (&plan.inputs[0].inputs[0], calc.used_columns());
    let keys = unique_keys(input).concat();
    used.extend(rank.partition.iter().chain(rank.order.iter().map(|field| &field.column)).chain(&keys).copied());
    let kept: Vec<usize> = used.iter().copied().filter(|&column| column < input.columns.len()).collect();
    let place = place_in(&kept);
    rank.partition
        .iter_mut()
        .chain(rank.order.iter_mut().map(|field| &mut field.column))
        .for_each(|column| *column = place(*column));
    let mut columns = picked(&input.columns, &kept).to_vec();
    columns.extend(rank.emits_rank.then(|| Column::new("rank", TypeKind::BigInt.not_null())));
    let rows = stacked(keeping(input, &kept), &picked(&input.columns, &kept), input, context)?;
    let ranked = Node::plan(Operation::Rank(rank), vec![rows], columns.into())?;
    Node::calc(ranked, calc.renumbered(&place)?, plan.columns.clone())
}

/// A source may stop early, and a projection is cheaper after the limit, unless a filter needs a Calc before it anyway.
fn limited(plan: &Plan, rank: &Rank, context: &Context) -> Result<Plan> {
    let input = &plan.inputs[0];
    if let Some(scan) = input.as_scan().filter(|scan| rank.order.is_empty() && scan.table.connector.takes_limit()) {
        return plan.with_inputs(vec![Scan { limit: Some(rank.last), ..scan.clone() }.into_plan()?]);
    }
    let computes = |calc: &&Calc| {
        calc.filters.is_empty()
            || calc.values.iter().any(|value| value.as_call().is_some_and(|(name, _)| name != "CAST"))
    };
    let Some(calc) = input.as_calc().filter(computes) else { return Ok(plan.clone()) };
    let (rows, mut rank) = (&input.inputs[0], rank.clone());
    let is_filtered = !calc.filters.is_empty();
    let kept: Vec<usize> = if is_filtered { calc.used_columns().into_vec() } else { (0..rows.columns.len()).collect() };
    for field in &mut rank.order {
        let Some(source) = calc.values[field.column].as_column() else { return Ok(plan.clone()) };
        field.column = place_in(&kept)(source);
    }
    let before = Calc { filters: calc.filters.clone(), ..keeping(rows, &kept) };
    let rows = stacked(before, &picked(&rows.columns, &kept), rows, context)?;
    let limit = Node::plan(Operation::Rank(rank.clone()), vec![rows.clone()], rows.columns.clone())?;
    let limit = if rows.as_scan().is_some() { limited(&limit, &rank, context)? } else { limit };
    stacked(Calc::of(renumbered(&calc.values, &place_in(&kept))?), &plan.columns, &limit, context)
}
