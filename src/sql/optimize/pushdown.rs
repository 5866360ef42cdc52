//! Tells sources which fields and filters a query has, through the watermark where Flink finds that cheaper.

use super::calcs::apply;
use crate::error::Result;
use crate::expr::Expr;
use crate::sql::bind::Context;
use crate::sql::plan::*;
use std::rc::Rc;

/// Flink cannot describe a filter that uses one of these to a source.
const UNPUSHABLE_FUNCTIONS: [&str; 9] =
    ["$USER", "||", "ITEM", "TRIM", "IF", "TIMESTAMPDIFF", "IS JSON", "CONCAT_WS", "TO_TIMESTAMP_LTZ"];
const UNPUSHABLE_FAMILIES: [&str; 4] = ["ARRAY_", "MAP_", "JSON_", "URL_"];

pub fn push_into_sources(plan: &Plan, context: &Context) -> Result<Plan> {
    let plain = |context| plan.map_inputs(&mut |input| push_into_sources(input, context));
    let (Some(calc), [input]) = (plan.as_calc(), &plan.inputs[..]) else { return plain(context) };
    match &input.operation {
        Operation::Scan(scan) => into_scan(calc, &plan.columns, scan, context),
        Operation::Watermark(watermark) => {
            let plain = plain(context)?;
            let narrowed = through_watermark(calc, &plan.columns, input, watermark, context)?;
            Ok(narrowed.filter(|narrowed| cost(narrowed) < cost(&plain)).unwrap_or(plain))
        }
        _ => plain(context),
    }
}

fn into_scan(calc: &Calc, columns: &Rc<[Column]>, scan: &Scan, context: &Context) -> Result<Plan> {
    let mut scan = scan.clone();
    if scan.table.connector.takes_filters {
        scan.filters = calc.filters.iter().filter(|filter| is_pushable(filter)).cloned().collect();
    }
    let width = scan.fields.len();
    let mut used = needed_columns(calc, width);
    if scan.table.connector.changes != crate::connectors::Changes::Inserts {
        used.extend(scan.table.primary_key.iter().filter(|key| !calc.used_columns().contains(key)));
    }
    if used.is_empty() {
        used.push(0);
    }
    if scan.table.connector.takes_projection && used.len() < width {
        scan.fields = used;
    }
    let calc = calc.substitute(&moved_to(&scan.fields, &scan.table.columns))?;
    apply(&calc, columns, &scan.into_plan()?, context)
}

fn is_pushable(filter: &Expr) -> bool {
    filter.as_call().is_none_or(|(name, arguments)| {
        let is_known =
            !UNPUSHABLE_FUNCTIONS.contains(&name) && !UNPUSHABLE_FAMILIES.iter().any(|family| name.starts_with(family));
        is_known && arguments.iter().all(is_pushable)
    })
}

/// The columns that a Calc reads: in the order of their first use, or in the input's if it has a filter.
fn needed_columns(calc: &Calc, width: usize) -> Vec<usize> {
    if !calc.filters.is_empty() {
        return calc.used_columns().into_vec();
    }
    let (mut used, mut is_used) = (Vec::new(), vec![false; width]);
    for value in &calc.values {
        each_column(value, &mut |column| {
            if !std::mem::replace(&mut is_used[column], true) {
                used.push(column);
            }
        });
    }
    used
}

/// A reference to each of `columns` in a row that holds only the `kept` ones.
pub fn moved_to<'a>(kept: &[usize], columns: &'a [Column]) -> impl Fn(usize) -> Expr + use<'a> {
    let mut positions = vec![0; columns.len()];
    kept.iter().enumerate().for_each(|(position, &column)| positions[column] = position);
    move |column| columns[column].reference(positions[column])
}

/// The same plan with the unused columns dropped before the watermark, if there are any.
fn through_watermark(
    calc: &Calc,
    columns: &Rc<[Column]>,
    assigner: &Plan,
    watermark: &Watermark,
    context: &Context,
) -> Result<Option<Plan>> {
    let input = &assigner.inputs[0];
    let mut kept = needed_columns(calc, input.columns.len());
    let mut keep = |column| {
        if column != watermark.rowtime && !kept.contains(&column) {
            kept.push(column);
        }
    };
    each_column(&watermark.strategy, &mut keep);
    let rowtime = kept.iter().position(|&column| column == watermark.rowtime).unwrap_or(kept.len());
    if rowtime == kept.len() {
        kept.push(watermark.rowtime);
    }
    if kept.len() == input.columns.len() {
        return Ok(None);
    }
    let pick = |columns: &[Column]| kept.iter().map(|&column| columns[column].clone()).collect::<Rc<[Column]>>();
    let values = kept.iter().map(|&column| input.columns[column].reference(column)).collect();
    let narrowed = apply(&Calc::of(values), &pick(&input.columns), input, context)?;
    let moved = moved_to(&kept, &assigner.columns);
    let operation = Operation::Watermark(Watermark { rowtime, strategy: watermark.strategy.substitute(&moved)? });
    let narrowed = Node::plan(operation, vec![push_into_sources(&narrowed, context)?], pick(&assigner.columns))?;
    apply(&calc.substitute(&moved)?, columns, &narrowed, context).map(Some)
}

/// What Flink weighs along a line of operators, the weightiest first: values computed, fields read, operators.
fn cost(plan: &Plan) -> [usize; 3] {
    let [computed, read, operators] = plan.inputs.first().map_or([0, plan.columns.len(), 0], cost);
    let is_computed = |value: &&Expr| value.as_call().is_some_and(|(name, _)| name != "CAST");
    [computed + plan.as_calc().map_or(0, |calc| calc.values.iter().filter(is_computed).count()), read, operators + 1]
}
