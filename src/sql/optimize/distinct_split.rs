//! `table.optimizer.distinct-agg.split.enabled`: a DISTINCT aggregate runs for buckets of its values first, so that
//! one hot group spreads over all subtasks.

use super::calcs::{over_inputs, stacked};
use super::windows::windows_of;
use crate::config::ReadableConfig;
use crate::config::options::OptimizerConfigOptions as Options;
use crate::data::{DataType, TypeKind, Value};
use crate::error::{Error, Result};
use crate::expr::Expr;
use crate::operators::AggregateFunction::{self, *};
use crate::operators::{AggregateCall, WindowKind};
use crate::sql::bind::{Context, converted, widened};
use crate::sql::plan::*;
use crate::whole_module::whole_module_only;

pub fn split_distinct_aggregates(plan: &Plan, context: &Context) -> Result<Plan> {
    if !context.config.get(Options::TABLE_OPTIMIZER_DISTINCT_AGG_SPLIT_ENABLED) {
        return Ok(plan.clone());
    }
    let plan = over_inputs(plan, &mut |input| split_distinct_aggregates(input, context), context)?;
    match &plan.operation {
        Operation::Aggregate(aggregate) if is_splittable(aggregate, &plan.inputs[0]) => {
            split(&plan, aggregate, context)
        }
        _ => Ok(plan),
    }
}

fn is_splittable(aggregate: &Aggregate, input: &Plan) -> bool {
    let window = windows_of(input).map(|windows| windows.window);
    aggregate.window.is_none()
        && window.is_none_or(|window| window.is_event_time && !matches!(window.kind, WindowKind::Session { .. }))
        && aggregate.calls.iter().any(|call| call.is_distinct)
        && aggregate.calls.iter().all(|call| matches!(call.function, Count | Sum | Sum0 | Avg | Min | Max))
}

fn split(plan: &Plan, aggregate: &Aggregate, context: &Context) -> Result<Plan> {
    whole_module_only();
    let (mut partial, mut rows) = (aggregate.clone(), plan.inputs[0].clone());
    let width = rows.columns.len();
    // For each call, the columns by whose values it is spread.
    let spread_by = |call: &AggregateCall, column: &usize| {
        can_spread(call) && call.arguments.contains(column) && !aggregate.keys.contains(column)
    };
    let hashed: Vec<usize> =
        (0..width).filter(|column| aggregate.calls.iter().any(|call| spread_by(call, column))).collect();
    let count = context.config.get(Options::TABLE_OPTIMIZER_DISTINCT_AGG_SPLIT_BUCKET_NUM);
    if count < 1 || hashed.len() > 62 {
        return Err(Error::invalid(
            "A split aggregate needs at least one bucket, and has at most 62 DISTINCT arguments",
        ));
    }
    let mut projection = Projection::of_all(&rows);
    for &column in &hashed {
        let hash = Expr::call("HASH_CODE", vec![rows.columns[column].reference(column)])?;
        partial.keys.push(projection.push(&Expr::call("MOD", vec![hash, Expr::number(&count.to_string())?])?));
    }
    rows = projected(projection, &rows, context)?;
    let set_of = |call| hashed.iter().fold(0, |id, column| id << 1 | i64::from(!spread_by(call, column)));
    let sets: Vec<i64> = aggregate.calls.iter().map(set_of).collect();
    // A call that could spread counts even if its argument is a key, unless one that cannot has come before it.
    let brings_a_set = |&call: &usize| can_spread(&aggregate.calls[call]) && !sets[..call].contains(&sets[call]);
    if (0..sets.len()).filter(brings_a_set).nth(1).is_some() {
        rows = expanded(&rows, width, &sets, &mut partial.calls, context)?;
    }

    let (key_count, mut total) = (aggregate.keys.len(), Aggregate { merges_buckets: true, ..Aggregate::default() });
    let (mut values, mut results) = (references(&plan.columns[..key_count]), Vec::new());
    for call in std::mem::take(&mut partial.calls) {
        let mut add = |function: AggregateFunction, result: DataType| {
            let (merge, place) = (if function == Count { Sum0 } else { function.clone() }, results.len());
            let arguments = vec![partial.keys.len() + place];
            total.calls.push(AggregateCall {
                function: merge,
                arguments,
                is_distinct: false,
                filter: None,
                ignores_retractions: false,
                result: result.clone(),
            });
            partial.calls.push(AggregateCall { function, result: result.clone(), ..call.clone() });
            results.push(Column::new(&format!("$f{}", key_count + place), result.clone()));
            Expr::column(key_count + place, result)
        };
        values.push(if call.function == Avg {
            let sum = add(Sum0, widened(&rows.columns[call.arguments[0]].data_type.kind, 0).not_null());
            let count = add(Count, TypeKind::BigInt.not_null());
            let is_empty = Expr::call("=", vec![count.clone(), bigint(0)])?;
            converted(
                Expr::call("CASE", vec![is_empty, Expr::null(), Expr::call("/", vec![sum, count])?])?,
                &call.result,
            )?
        } else {
            add(call.function.clone(), call.result.clone())
        });
    }
    (total.keys, total.ttl_ms) = ((0..key_count).collect(), aggregate.ttl_ms);
    let mut columns = [&picked(&rows.columns, &partial.keys)[..], &results].concat();
    columns[partial.keys.len()..].iter_mut().for_each(|column| column.data_type.nullable = true);
    let partial = Node::plan(Operation::Aggregate(partial), vec![rows], columns.into())?;
    let total =
        Node::plan(Operation::Aggregate(total), vec![partial], [&plan.columns[..key_count], &results].concat().into())?;
    stacked(Calc::of(values), &plan.columns, &total, context)
}

fn can_spread(call: &AggregateCall) -> bool {
    call.is_distinct || matches!(call.function, Min | Max)
}

fn projected(projection: Projection, input: &Plan, context: &Context) -> Result<Plan> {
    stacked(Calc::of(projection.values), &projection.columns.into(), input, context)
}

/// Calls that spread by different columns each get a copy of the row, with NULL for the other buckets.
fn expanded(rows: &Plan, width: usize, sets: &[i64], calls: &mut [AggregateCall], context: &Context) -> Result<Plan> {
    let (mut columns, mut ids, mut lists) = (rows.columns.to_vec(), Vec::new(), Vec::new());
    columns[width..].iter_mut().for_each(|bucket| bucket.data_type.nullable = true);
    for set in sets {
        if let Err(place) = ids.binary_search(set) {
            ids.insert(place, *set);
        }
    }
    for &id in &ids {
        let mut list = references(&columns);
        for (_, bucket) in list[width..].iter_mut().rev().enumerate().filter(|(bit, _)| id >> bit & 1 == 1) {
            *bucket = Expr::literal(Value::Null, bucket.data_type.clone());
        }
        lists.push([list, vec![bigint(id)]].concat());
    }
    columns.push(Column::new("$e", TypeKind::BigInt.not_null()));
    let expanded = Node::plan(Operation::Expand(lists), vec![rows.clone()], columns.into())?;
    let mut projection = Projection::of_all(&expanded);
    let set = projection.values.remove(rows.columns.len());
    projection.columns.pop();
    for (call, &id) in calls.iter_mut().zip(sets) {
        let mut tests = vec![Expr::call("=", vec![set.clone(), bigint(id)])?];
        tests.extend(call.filter.map(|filter| projection.values[filter].clone()));
        call.filter = Some(projection.place(&Expr::and(tests)));
    }
    projected(projection, &expanded, context)
}
