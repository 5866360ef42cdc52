//! Leaves out what an aggregate can do without: unused calls, a Calc or a join before it, or the aggregate itself.

use super::calcs::{over_inputs, stacked};
use super::prune::place_in;
use crate::data::TypeKind::{Boolean, Float, Int, SmallInt, TinyInt};
use crate::error::Result;
use crate::expr::Expr;
use crate::operators::{AggregateFunction::*, JoinKind};
use crate::sql::bind::{Context, converted};
use crate::sql::plan::*;

pub fn simplify_aggregates(plan: &Plan, context: &Context) -> Result<Plan> {
    let plan = without_unused_calls(plan)?;
    let plan = over_inputs(&plan, &mut |input| simplify_aggregates(input, context), context)?;
    let Operation::Aggregate(aggregate) = &plan.operation else { return Ok(plan) };
    if let Some(values) = values_of_single_rows(&plan, aggregate)? {
        return stacked(Calc::of(values), &plan.columns, &plan.inputs[0], context);
    }
    let Some((input, sources)) = bypassed(&plan.inputs[0], aggregate)? else { return Ok(plan) };
    // Calcite keeps keys as a set, so they come out in the order of the input.
    let mut direct = aggregate.renumbered(&|column| sources[column]);
    direct.window.iter_mut().for_each(|window| window.column = sources[window.column]);
    let written = std::mem::take(&mut direct.keys);
    direct.keys = (0..input.columns.len()).filter(|column| written.contains(column)).collect();
    if direct.keys.len() < written.len() {
        return Ok(plan);
    }
    let order: Vec<usize> =
        written.iter().map(|&key| place_in(&direct.keys)(key)).chain(written.len()..plan.columns.len()).collect();
    let mut columns = plan.columns.to_vec();
    order.iter().zip(plan.columns.iter()).for_each(|(&place, column)| columns[place] = column.clone());
    let values = order.iter().map(|&place| columns[place].reference(place)).collect();
    let direct = Node::plan(Operation::Aggregate(direct), vec![input], columns.into())?;
    stacked(Calc::of(values), &plan.columns, &direct, context)
}

fn without_unused_calls(plan: &Plan) -> Result<Plan> {
    let (Some(calc), [input]) = (plan.as_calc(), &plan.inputs[..]) else { return Ok(plan.clone()) };
    let Operation::Aggregate(aggregate) = &input.operation else { return Ok(plan.clone()) };
    let (calls, mut used) = (aggregate.keys.len()..aggregate.keys.len() + aggregate.calls.len(), calc.used_columns());
    used.extend((0..input.columns.len()).filter(|column| !calls.contains(column)));
    if used.is_empty() {
        used.insert(0);
    }
    let (kept, mut aggregate): (Vec<usize>, _) = (used.into_vec(), aggregate.clone());
    aggregate.calls = kept
        .iter()
        .filter(|column| calls.contains(column))
        .map(|column| aggregate.calls[column - calls.start].clone())
        .collect();
    let input = Node::plan(Operation::Aggregate(aggregate), input.inputs.clone(), picked(&input.columns, &kept))?;
    Node::calc(input, calc.renumbered(&place_in(&kept))?, plan.columns.clone())
}

/// If each group has one row, that row's values are the results.
fn values_of_single_rows(plan: &Plan, aggregate: &Aggregate) -> Result<Option<Vec<Expr>>> {
    let input = &plan.inputs[0];
    let is_removable = !aggregate.keys.is_empty()
        && aggregate.window.is_none()
        && aggregate.calls.iter().all(|call| matches!(call.function, Sum | Min | Max) && call.filter.is_none())
        && unique_keys(input).iter().any(|key| includes(&aggregate.keys, key));
    if !is_removable {
        return Ok(None);
    }
    let sources = aggregate.keys.iter().chain(aggregate.calls.iter().map(|call| &call.arguments[0]));
    let value =
        |(&source, column): (&usize, &Column)| converted(input.columns[source].reference(source), &column.data_type);
    sources.zip(plan.columns.iter()).map(value).collect::<Result<_>>().map(Some)
}

/// What the aggregate can read in place of a projection, and the source there of each of the projection's columns.
fn bypassed(projection: &Plan, aggregate: &Aggregate) -> Result<Option<(Plan, Vec<usize>)>> {
    let Some(calc) = projection.as_calc() else { return Ok(None) };
    let (input, mut sources, mut computes_in_vain, mut is_read) = (&projection.inputs[0], Vec::new(), false, false);
    for (column, value) in calc.values.iter().enumerate() {
        let source = value.as_column().filter(|&source| input.columns[source].time == projection.columns[column].time);
        let is_window = aggregate.window.is_some_and(|window| window.column == column);
        let is_used = is_window || aggregate.keys.contains(&column) || aggregate.has_argument(column);
        if is_used && source.is_none() {
            return Ok(None);
        }
        (computes_in_vain, is_read) = (computes_in_vain || value.as_call().is_some(), is_read || is_used);
        sources.push(source.unwrap_or(0));
    }
    let below = match (&input.operation, &input.columns[..]) {
        (Operation::WindowFunction(_), _) => None,
        _ if !calc.filters.is_empty() => {
            computes_in_vain.then(|| Node::filter(input.clone(), calc.filters.clone())).transpose()?
        }
        // A LEFT JOIN only repeats the left rows, which DISTINCT undoes.
        (Operation::Join(Join { kind: JoinKind::Left, strategy: JoinStrategy::Regular, .. }), _)
            if aggregate.calls.iter().all(|call| call.is_distinct)
                && sources.iter().all(|&source| source < input.inputs[0].columns.len()) =>
        {
            Some(input.inputs[0].clone())
        }
        // Otherwise Flink keeps the projection if it makes rows smaller. For COUNT(*) it is of one INT.
        (_, [only]) if !is_read && matches!(only.data_type.kind, Boolean | TinyInt | SmallInt | Int | Float) => {
            Some(input.clone())
        }
        _ if computes_in_vain => Some(input.clone()),
        _ => (calc.values.iter().all(|value| value.as_column().is_some())
            && calc.used_columns().len() == input.columns.len())
        .then(|| input.clone()),
    };
    Ok(below.map(|below| (below, sources)))
}
