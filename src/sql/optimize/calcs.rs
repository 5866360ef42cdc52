//! Moves each Calc as far down as it can go, and merges it with the one that it meets there.

use super::filters::{contradict, factored, without_implied};
use super::join_filters::with_filters;
use crate::error::Result;
use crate::expr::Expr;
use crate::sql::bind::Context;
use crate::sql::plan::*;
use std::rc::Rc;

pub fn merge_calcs(plan: &Plan, context: &Context) -> Result<Plan> {
    let mut inputs = map_plans(&plan.inputs, &mut |input| merge_calcs(input, context))?;
    match &plan.operation {
        Operation::Calc(calc) => push(calc, &plan.columns, &inputs.remove(0), true, context),
        Operation::UnionAll => union(inputs, &plan.columns),
        Operation::Join(join) => Ok(with_filters(&plan.with_inputs(inputs)?, join, &[], context)?.0),
        Operation::Aggregate(aggregate) if !aggregate.keys.is_empty() && inputs[0].is_empty() => {
            Node::values(Vec::new(), plan.columns.clone())
        }
        Operation::Rank(_) if inputs[0].is_empty() => Node::values(Vec::new(), plan.columns.clone()),
        _ => plan.with_inputs(inputs),
    }
}

/// As `map_inputs`, and a Calc merges with one that its input has come to end in.
pub fn over_inputs(plan: &Plan, rewrite: &mut dyn FnMut(&Plan) -> Result<Plan>, context: &Context) -> Result<Plan> {
    match plan.as_calc() {
        Some(calc) => stacked(calc.clone(), &plan.columns, &rewrite(&plan.inputs[0])?, context),
        None => plan.map_inputs(rewrite),
    }
}

/// The Calc that a plan ends in, which may be one that changes nothing, and its input.
pub fn split(plan: &Plan) -> (Calc, &Plan) {
    match plan.as_calc() {
        Some(calc) => (calc.clone(), &plan.inputs[0]),
        None => (Calc::of(references(&plan.columns)), plan),
    }
}

pub fn filtered(input: &Plan, filters: &[Expr], context: &Context) -> Result<Plan> {
    if filters.is_empty() {
        return Ok(input.clone());
    }
    apply(&Calc { values: references(&input.columns), filters: filters.to_vec() }, &input.columns, input, context)
}

/// For the late passes: `calc` merges with a Calc below it, but no longer moves into a union or a join.
pub fn stacked(calc: Calc, columns: &Rc<[Column]>, input: &Plan, context: &Context) -> Result<Plan> {
    match input.as_calc() {
        _ if passes_rows_on(&calc, columns, input) => Ok(input.clone()),
        Some(lower) if can_merge(&calc, lower) => stacked(merged(&calc, lower)?, columns, &input.inputs[0], context),
        _ => on_top(folded(&calc, context)?, columns, input.clone()),
    }
}

/// The input with only the `kept` columns.
pub fn keeping(input: &Plan, kept: &[usize]) -> Calc {
    Calc::of(kept.iter().map(|&column| input.columns[column].reference(column)).collect())
}

/// `calc` where it stands, unless it changes nothing.
pub fn on_top(calc: Calc, columns: &Rc<[Column]>, input: Plan) -> Result<Plan> {
    if passes_rows_on(&calc, columns, &input) { Ok(input) } else { Node::calc(input, calc, columns.clone()) }
}

/// The simplest plan for `calc` over an input that is already as simple as it can be.
pub fn apply(calc: &Calc, columns: &Rc<[Column]>, input: &Plan, context: &Context) -> Result<Plan> {
    push(calc, columns, input, false, context)
}

/// Flink moves filters into an UNNEST early in its planning, when a union or another filter still stops them.
fn push(calc: &Calc, columns: &Rc<[Column]>, input: &Plan, enters_unnest: bool, context: &Context) -> Result<Plan> {
    let calc = folded(calc, context)?;
    if passes_rows_on(&calc, columns, input) {
        return Ok(input.clone());
    }
    match &input.operation {
        Operation::Unnest(unnest) if enters_unnest && !input.inputs[0].columns.is_empty() => {
            around_unnest(calc, columns, input, unnest, context)
        }
        Operation::Calc(lower) if can_merge(&calc, lower) => {
            let enters_unnest = enters_unnest && lower.filters.is_empty();
            push(&merged(&calc, lower)?, columns, &input.inputs[0], enters_unnest, context)
        }
        _ if input.is_empty() || contradict(&calc.filters) => Node::values(Vec::new(), columns.clone()),
        Operation::UnionAll => {
            union(map_plans(&input.inputs, &mut |branch| apply(&calc, columns, branch, context))?, columns)
        }
        _ if calc.filters.is_empty() => Node::calc(input.clone(), calc, columns.clone()),
        Operation::Join(join) => {
            let (joined, filters) = with_filters(input, join, &calc.filters, context)?;
            if joined.is_empty() {
                Node::values(Vec::new(), columns.clone())
            } else {
                on_top(Calc { filters, ..calc }, columns, joined)
            }
        }
        Operation::Aggregate(aggregate) if !matches!(input.inputs[0].operation, Operation::Expand(_)) => {
            before_keys(calc, columns, input, &|column| aggregate.keys.get(column).copied(), context)
        }
        Operation::Normalize(key) => {
            before_keys(calc, columns, input, &|column| key.contains(&column).then_some(column), context)
        }
        _ => Node::calc(input.clone(), calc, columns.clone()),
    }
}

/// A filter on keys alone goes before the operator. `source` gives a key's column in its input.
fn before_keys(
    calc: Calc,
    columns: &Rc<[Column]>,
    input: &Plan,
    source: &dyn Fn(usize) -> Option<usize>,
    context: &Context,
) -> Result<Plan> {
    let (mut before, mut after) = (Vec::new(), Vec::new());
    for filter in calc.filters {
        let mut is_on_keys = filter.is_deterministic() && column_range(&filter).is_some();
        each_column(&filter, &mut |column| is_on_keys &= source(column).is_some());
        if is_on_keys { &mut before } else { &mut after }.push(filter);
    }
    let rows = filtered(&input.inputs[0], &renumbered(&before, &|column| source(column).unwrap_or(column))?, context)?;
    if rows.is_empty() && !before.is_empty() {
        return Node::values(Vec::new(), columns.clone());
    }
    on_top(Calc { values: calc.values, filters: after }, columns, input.with_inputs(vec![rows])?)
}

fn folded(calc: &Calc, context: &Context) -> Result<Calc> {
    // Folding may compute a large constant from a small expression, so what it leaves counts too.
    let fold = |expr: &Expr| {
        context.budget.spend_on(expr)?;
        let folded = expr.fold(&context.zone);
        context.budget.spend_on(&folded).map(|()| folded)
    };
    let values = map_exprs(&calc.values, &fold)?;
    let filters: Vec<Expr> = map_exprs(&calc.filters, &fold)?.iter().flat_map(Expr::conjuncts).collect();
    Ok(Calc { values, filters: without_implied(filters) })
}

fn passes_rows_on(calc: &Calc, columns: &[Column], input: &Plan) -> bool {
    calc.filters.is_empty()
        && same_types(columns, &input.columns)
        && calc.values.iter().enumerate().all(|(index, value)| value.as_column() == Some(index))
}

/// Merging must not draw a random value twice.
pub fn can_merge(upper: &Calc, lower: &Calc) -> bool {
    let mut uses = vec![0; lower.values.len()];
    upper.expressions().for_each(|expr| each_column(expr, &mut |column| uses[column] += 1));
    lower.values.iter().zip(uses).all(|(value, uses)| uses <= 1 || value.is_deterministic())
}

pub fn merged(upper: &Calc, lower: &Calc) -> Result<Calc> {
    let Calc { values, filters } = upper.substitute(&|column| lower.values[column].clone())?;
    Ok(Calc { values, filters: [&lower.filters[..], &filters].concat() })
}

fn union(mut branches: Vec<Plan>, columns: &Rc<[Column]>) -> Result<Plan> {
    branches.retain(|branch| !branch.is_empty());
    match branches.len() {
        0 => Node::values(Vec::new(), columns.clone()),
        1 => Ok(branches.remove(0)),
        _ => Node::plan(Operation::UnionAll, branches, columns.clone()),
    }
}

/// A filter on the row goes before the UNNEST, and one on the item into it. The projection stays after it.
fn around_unnest(calc: Calc, columns: &Rc<[Column]>, input: &Plan, unnest: &Unnest, context: &Context) -> Result<Plan> {
    let (rows, mut unnest) = (&input.inputs[0], unnest.clone());
    let width = rows.columns.len();
    let (mut before, mut after) = (Vec::new(), Vec::new());
    let is_impossible = contradict(&calc.filters);
    for filter in map_exprs(&calc.filters, &|filter| factored(filter, &context.zone))?.iter().flat_map(Expr::conjuncts)
    {
        match column_range(&filter) {
            _ if is_impossible => before = vec![Expr::boolean(false)],
            Some((first, _)) if first >= width && !unnest.is_outer => {
                unnest.filters.push(filter.substitute(&|index| input.columns[index].reference(index - width))?);
            }
            Some((_, last)) if last >= width => after.push(filter),
            _ => before.push(filter),
        }
    }
    let before = Calc { values: references(&rows.columns), filters: before };
    let rows = push(&before, &rows.columns, rows, rows.as_calc().is_none(), context)?;
    let input = Node::plan(Operation::Unnest(unnest), vec![rows], input.columns.clone())?;
    on_top(Calc { values: calc.values, filters: after }, columns, input)
}
