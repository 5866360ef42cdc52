//! Lifts the conditions on an outer query's columns out of a subquery, so that they can be a join's.

use crate::error::{Error, Result};
use crate::expr::Expr;
use crate::sql::plan::*;
use crate::whole_module::whole_module_only;

/// The outer query's columns are numbered from here.
pub const OUTER: usize = 1 << 20;

pub struct Correlated {
    /// The subquery's columns, and after them any others that the filters need.
    pub plan: Plan,
    pub filters: Vec<Expr>,
}

/// The filters over the columns of a join with `left_width` outer ones.
pub fn joined_filters(filters: &[Expr], left_width: usize) -> Result<Vec<Expr>> {
    renumbered(filters, &|column| column.checked_sub(OUTER).unwrap_or(column + left_width))
}

/// With `drops_null_keys`, rows that no equality can match are dropped at once, as Calcite's decorrelator has them.
pub fn decorrelated(plan: &Plan, drops_null_keys: bool) -> Result<Correlated> {
    if !plan.contains(&|node| node.as_calc().is_some_and(|calc| calc.filters.iter().any(is_correlated))) {
        return Ok(Correlated { plan: plan.clone(), filters: Vec::new() });
    }
    let below = || decorrelated(&plan.inputs[0], drops_null_keys);
    match &plan.operation {
        Operation::Calc(calc) => through_calc(calc, &plan.columns, below()?, drops_null_keys),
        Operation::Aggregate(aggregate) if aggregate.window.is_none() => {
            through_aggregate(aggregate, &plan.columns, below()?)
        }
        Operation::Rank(rank) => {
            let below = below()?;
            let partition = columns_in(&[&keyed(&below, 0)?.0]).into_vec();
            let (rank, columns) = (Rank { partition, is_limit: false, ..rank.clone() }, below.plan.columns.clone());
            Ok(Correlated { plan: Node::plan(Operation::Rank(rank), vec![below.plan], columns)?, ..below })
        }
        _ => Err(too_tangled("below a join, a union or a window")),
    }
}

/// Moves a projection that only reorders the right side's groups above the join, since Calcite never adds one there.
pub fn without_reordering(plan: Plan) -> Result<Plan> {
    let Operation::Join(join) = &plan.operation else { return Ok(plan) };
    let (left, mut right) = (&plan.inputs[0], &plan.inputs[1]);
    let mut sources: Vec<usize> = (0..right.columns.len()).collect();
    while let Some(calc) = right.as_calc().filter(|calc| calc.filters.is_empty()) {
        let Some(below) = sources.iter().map(|&column| calc.values[column].as_column()).collect() else { break };
        (sources, right) = (below, &right.inputs[0]);
    }
    if !matches!(right.operation, Operation::Aggregate(_)) || sources.len() != right.columns.len() {
        return Ok(plan);
    }
    let width = left.columns.len();
    let place = |column: usize| column.checked_sub(width).map_or(column, |column| width + sources[column]);
    let mut columns = [&left.columns[..], &right.columns].concat();
    plan.columns.iter().enumerate().for_each(|(index, column)| columns[place(index)] = column.clone());
    let join = Operation::Join(Join { filters: renumbered(&join.filters, &place)?, ..join.clone() });
    let joined = Node::plan(join, vec![left.clone(), right.clone()], columns.into())?;
    Node::project(joined, renumbered(&references(&plan.columns), &place)?, plan.columns.clone())
}

fn is_correlated(filter: &Expr) -> bool {
    column_range(filter).is_some_and(|(_, last)| last >= OUTER)
}

fn too_tangled(place: &str) -> Error {
    Error::unsupported(format!("A subquery that uses an outer column {place} is not supported yet"))
}

/// The side of an equality that is the subquery's, if the other is the outer query's.
fn inner_side(filter: &Expr) -> Option<&Expr> {
    let (a, b, false) = equality(filter)? else { return None };
    let is_outer = |side| column_range(side).is_some_and(|(first, _)| first >= OUTER);
    [(a, b), (b, a)].into_iter().find(|(inner, outer)| is_outer(outer) && !is_correlated(inner)).map(|(inner, _)| inner)
}

fn through_calc(calc: &Calc, columns: &[Column], below: Correlated, drops_null_keys: bool) -> Result<Correlated> {
    let (mut lifted, mut kept) = (below.filters, Vec::new());
    for filter in &calc.filters {
        if is_correlated(filter) { &mut lifted } else { &mut kept }.push(filter.clone());
    }
    for key in calc.filters.iter().filter_map(inner_side).filter(|_| drops_null_keys) {
        kept.push(Expr::call("IS NOT NULL", vec![key.clone()])?);
    }
    let mut projection = Projection::empty(&below.plan);
    (projection.values, projection.columns) = (calc.values.clone(), columns.to_vec());
    let (width, mut filters) = (columns.len(), Vec::new());
    for filter in &lifted {
        let key = inner_side(filter);
        filters.push(filter.replace(&mut |part| {
            let is_needed = key.map_or(part.as_column().is_some_and(|column| column < OUTER), |key| key == part);
            let place = projection.values[width..].iter().position(|known| known == part).map(|place| width + place);
            is_needed.then(|| Expr::column(place.unwrap_or_else(|| projection.push(part)), part.data_type.clone()))
        })?);
    }
    let calc = Calc { values: projection.values, filters: kept };
    Ok(Correlated { plan: Node::calc(below.plan, calc, projection.columns.into())?, filters })
}

/// The first `count` columns and those that the filters want equal, and the filters over a row of only those.
pub fn keyed(rows: &Correlated, count: usize) -> Result<(Vec<Expr>, Vec<Expr>)> {
    let mut keys = references(&rows.plan.columns[..count]);
    let mut filters = Vec::new();
    for filter in &rows.filters {
        let key = inner_side(filter).filter(|key| key.as_column().is_some());
        let key = key.ok_or_else(|| too_tangled("in more than an equality, below an aggregate or a LIMIT,"))?;
        filters
            .push(filter.replace(&mut |part| (part == key).then(|| Expr::column(keys.len(), key.data_type.clone())))?);
        keys.push(key.clone());
    }
    Ok((keys, filters))
}

/// The correlated columns become further keys.
fn through_aggregate(aggregate: &Aggregate, columns: &[Column], below: Correlated) -> Result<Correlated> {
    whole_module_only();
    let (keys, filters) = keyed(&below, 0)?;
    let (old, new) = (aggregate.keys.len(), keys.len());
    let (mut aggregate, mut rows) = (aggregate.clone(), below.plan);
    aggregate.keys.extend(keys.iter().filter_map(Expr::as_column));
    // COUNT(*) needs no placeholder any more.
    if old == 0 && !(0..rows.columns.len()).any(|column| aggregate.has_argument(column)) {
        rows = Node::project(rows.clone(), keys, picked(&rows.columns, &aggregate.keys))?;
        aggregate.keys = (0..new).collect();
    }
    let wider = [&picked(&rows.columns, &aggregate.keys)[..], &columns[old..]].concat();
    let order: Vec<usize> = (0..old).chain(old + new..wider.len()).chain(old..old + new).collect();
    let (values, reordered) =
        (order.iter().map(|&column| wider[column].reference(column)).collect(), picked(&wider, &order));
    let plan =
        Node::project(Node::plan(Operation::Aggregate(aggregate), vec![rows], wider.into())?, values, reordered)?;
    Ok(Correlated {
        plan,
        filters: renumbered(&filters, &|column| if column < OUTER { column + columns.len() } else { column })?,
    })
}
