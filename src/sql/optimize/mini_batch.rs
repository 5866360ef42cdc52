//! With mini-batch on, an assigner cuts each source's rows into batches, and aggregates get a local phase.

use super::windows::can_have_two_phases;
use crate::config::ReadableConfig;
use crate::config::options::{ExecutionConfigOptions, OptimizerConfigOptions};
use crate::error::Result;
use crate::operators::Time;
use crate::sql::bind::Context;
use crate::sql::plan::*;

/// What ends a batch, which depends on the operators downstream.
#[derive(Clone, Copy, PartialEq)]
enum Cut {
    Never,
    ByClock,
    ByWatermark,
}

pub fn assign_mini_batches(sinks: &[Plan], context: &Context) -> Result<Vec<Plan>> {
    use Operation::{Calc, DropUpdateBefore, Scan, Sink, UnionAll, Values};
    let may_gain =
        |node: &Node| !matches!(node.operation, Scan(_) | Values(_) | Calc(_) | UnionAll | DropUpdateBefore | Sink(_));
    let is_enabled = context.config.get(ExecutionConfigOptions::TABLE_EXEC_MINIBATCH_ENABLED);
    if !is_enabled || !sinks.iter().any(|sink| sink.contains(&may_gain)) {
        return Ok(sinks.to_vec());
    }
    map_plans(sinks, &mut |sink| rewrite(sink, Cut::ByClock, context))
}

fn rewrite(plan: &Plan, cut: Cut, context: &Context) -> Result<Plan> {
    let (takes_assigner, below) = match &plan.operation {
        Operation::Watermark(_) => (cut != Cut::Never, Cut::Never),
        Operation::Scan(scan) => (cut == Cut::ByClock || cut == Cut::ByWatermark && scan.table.has_watermark, cut),
        Operation::Aggregate(aggregate) if aggregate.is_group_window => (false, Cut::Never),
        _ if cut == Cut::ByClock && needs_watermarks(plan) => (false, Cut::ByWatermark),
        _ => (false, cut),
    };
    let plan = plan.map_inputs(&mut |input| rewrite(input, below, context))?;
    match &plan.operation {
        _ if takes_assigner => Node::plan(
            Operation::MiniBatch { is_event_time: cut == Cut::ByWatermark },
            vec![plan.clone()],
            plan.columns.clone(),
        ),
        Operation::Aggregate(aggregate) if aggregate.window.is_none() && can_have_two_phases(aggregate, context) => {
            in_two_phases(&plan, aggregate, context)
        }
        _ => Ok(plan),
    }
}

fn in_two_phases(plan: &Plan, aggregate: &Aggregate, context: &Context) -> Result<Plan> {
    let is_incremental =
        aggregate.merges_buckets && context.config.get(OptimizerConfigOptions::TABLE_OPTIMIZER_INCREMENTAL_AGG_ENABLED);
    let (phased, inputs) = match &plan.inputs[0].operation {
        Operation::Aggregate(partial) if is_incremental && partial.window.is_none() => {
            let (keys, buckets) = partial.keys.split_at(aggregate.keys.len());
            (
                Aggregate { keys: keys.to_vec(), buckets: Some(buckets.to_vec()), ..partial.clone() },
                &plan.inputs[0].inputs,
            )
        }
        _ => (Aggregate { is_two_phase: true, ..aggregate.clone() }, &plan.inputs),
    };
    Node::plan(Operation::Aggregate(phased), inputs.clone(), plan.columns.clone())?
        .sending(inputs.clone(), plan.skips_update_before)
}

fn needs_watermarks(plan: &Plan) -> bool {
    let is_rowtime = |column: usize| plan.inputs[0].columns[column].time == Some(TimeAttribute::Rowtime);
    match &plan.operation {
        Operation::Aggregate(aggregate) => aggregate.window.is_some_and(|window| window.is_event_time),
        Operation::WindowFunction(function) => function.window.is_event_time,
        Operation::Join(join) => match join.strategy {
            JoinStrategy::Interval(interval) => interval.times[0] != Time::Processing,
            strategy => strategy != JoinStrategy::Regular,
        },
        Operation::Rank(rank) => {
            rank.window.is_some() || rank.deduplicate.is_some() && is_rowtime(rank.order[0].column)
        }
        Operation::Over(over) => is_rowtime(over.order[0].column),
        Operation::Match(recognize) => is_rowtime(recognize.time_column),
        Operation::Sort(order) => is_rowtime(order[0].column),
        _ => false,
    }
}
