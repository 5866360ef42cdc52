//! Follows time attributes from the sources up, and picks each operator by the ones that reach it.

use super::calcs::stacked;
use super::changelog::check_only_inserts;
use super::join_strategies::planned_join;
use super::windows::{aligned_windows_of, check_merging, window_aggregate, windows_of};
use crate::config::ReadableConfig;
use crate::config::options::ExecutionConfigOptions as Options;
use crate::error::{Error, Result};
use crate::expr::Expr;
use crate::operators::{Deduplicate, Time};
use crate::sql::bind::{Context, no_time_attribute, unsortable};
use crate::sql::plan::*;
use std::rc::Rc;

pub fn choose_by_time(plan: &Plan, context: &Context) -> Result<Plan> {
    match &plan.operation {
        Operation::Join(join) => planned_join(plan, join, context),
        _ => chosen(plan, map_plans(&plan.inputs, &mut |input| choose_by_time(input, context))?, context),
    }
}

fn chosen(plan: &Plan, mut inputs: Vec<Plan>, context: &Context) -> Result<Plan> {
    let mut operation = plan.operation.clone();
    let is_lost = |column: usize| {
        let was_time = |input: &Plan| input.columns.get(column).is_some_and(|column| column.time.is_some());
        plan.inputs.iter().zip(&inputs).any(|(before, now)| was_time(before) && !was_time(now))
    };
    let mut columns = plan.columns.to_vec();
    for (index, column) in columns.iter_mut().enumerate() {
        let source = match &operation {
            Operation::Calc(calc) => calc.values[index].as_column(),
            Operation::Aggregate(aggregate) => aggregate.keys.get(index).copied(),
            Operation::Match(_) => None,
            _ => Some(index),
        };
        column.time = column.time.filter(|_| !source.is_some_and(is_lost));
    }
    let time_of = |column: usize| time_in(&inputs[0], column);
    match &mut operation {
        Operation::Calc(calc) => {
            return stacked(with_clock(calc, &columns, &inputs[0])?, &columns.into(), &inputs[0], context);
        }
        Operation::Scan(scan) if !scan.table.connector.can_scan => {
            let message =
                format!("`{}` can only be looked up in, with JOIN … FOR SYSTEM_TIME AS OF", scan.table.identity.name);
            return Err(Error::invalid(message).at(scan.table.span));
        }
        Operation::WindowFunction(function) if time_of(function.window.column).is_none() => {
            return Err(no_time_attribute("A window"));
        }
        Operation::Aggregate(aggregate) => return planned_aggregate(aggregate, inputs.remove(0), columns, context),
        Operation::Over(over) => check_over(over, &inputs[0])?,
        Operation::Rank(rank) => plan_rank(rank, &inputs[0], context)?,
        Operation::Match(recognize) => {
            time_of(recognize.time_column).ok_or_else(|| no_time_attribute("MATCH_RECOGNIZE"))?;
            check_only_inserts("MATCH_RECOGNIZE", &inputs[0])?;
        }
        Operation::Sort(order) => {
            time_of(order[0].column).ok_or_else(unsortable)?;
            check_only_inserts("ORDER BY", &inputs[0])?;
        }
        _ => {}
    }
    Node::plan(operation, inputs, columns.into())
}

pub fn time_in(plan: &Plan, column: usize) -> Option<Time> {
    plan.columns[column]
        .time
        .map(|time| if time == TimeAttribute::Rowtime { Time::Event(column) } else { Time::Processing })
}

/// Processing time has no value until it is used: it is the time at which that happens.
fn with_clock(calc: &Calc, columns: &[Column], input: &Plan) -> Result<Calc> {
    if input.columns.iter().all(|column| column.time != Some(TimeAttribute::Proctime)) {
        return Ok(calc.clone());
    }
    let now = Expr::call("PROCTIME", Vec::new())?;
    let mut timed = calc.substitute(&|column| match time_in(input, column) {
        Some(Time::Processing) => now.clone(),
        _ => input.columns[column].reference(column),
    })?;
    for (index, _) in columns.iter().enumerate().filter(|(_, column)| column.time.is_some()) {
        timed.values[index] = calc.values[index].clone();
    }
    Ok(timed)
}

/// Makes plain timestamps of the time attributes that `is_picked` picks, which takes a Calc.
pub fn materialized(plan: &Plan, is_picked: &dyn Fn(usize) -> bool, context: &Context) -> Result<Plan> {
    let plain = |(index, column): (usize, &Column)| Column {
        time: column.time.filter(|_| !is_picked(index)),
        ..column.clone()
    };
    let columns: Rc<[Column]> = plan.columns.iter().enumerate().map(plain).collect();
    let calc = with_clock(&Calc::of(references(&columns)), &columns, plan)?;
    stacked(calc, &columns, plan, context)
}

fn planned_aggregate(aggregate: &Aggregate, input: Plan, mut columns: Vec<Column>, context: &Context) -> Result<Plan> {
    if aggregate.window.is_some_and(|window| time_in(&input, window.column).is_none()) {
        return Err(no_time_attribute("A window"));
    }
    check_merging(aggregate)?;
    if aggregate.window.is_none()
        && let Some(windowed) = window_aggregate(aggregate, &input, &columns, context)?
    {
        return Ok(windowed);
    }
    let input =
        materialized(&input, &|column| aggregate.keys.contains(&column) || aggregate.has_argument(column), context)?;
    columns[..aggregate.keys.len()].iter_mut().for_each(|key| key.time = None);
    Node::plan(Operation::Aggregate(aggregate.clone()), vec![input], columns.into())
}

fn check_over(over: &Over, input: &Plan) -> Result<()> {
    let hint = "Order it by a time attribute, or keep the first rows of a ROW_NUMBER() with WHERE row_num <= N.";
    match over.order[..] {
        [key] if key.is_descending => {
            Err(Error::invalid("An OVER window on a stream must be in ascending order").with_hint(hint))
        }
        [key] if time_in(input, key.column).is_some() => check_only_inserts("An OVER window", input),
        [_] => Err(Error::unsupported("An OVER window that is not ordered by a time attribute is not supported yet")
            .with_hint(hint)),
        _ => Err(Error::invalid("An OVER window on a stream is ordered by a single column").with_hint(hint)),
    }
}

fn plan_rank(rank: &mut Rank, input: &Plan, context: &Context) -> Result<()> {
    let is_by_time = matches!(rank.order[..], [key] if time_in(input, key.column).is_some());
    let windows = if is_by_time && rank.last == 1 { windows_of(input) } else { aligned_windows_of(input) };
    if let Some(windows) = windows.filter(|windows| windows.are_among(&rank.partition)) {
        if !windows.window.is_event_time {
            return Err(Error::invalid("Flink ranks the rows of a window only by event time"));
        }
        check_only_inserts("A window Top-N", input)?;
        rank.window = Some(windows.attached());
        rank.partition.retain(|column| !windows.starts.contains(column) && !windows.ends.contains(column));
    }
    let only_adds = !input.changes.any();
    let keeps_one = only_adds && !rank.is_limit && rank.last == 1 && !rank.emits_rank;
    let keeps_last = matches!(rank.order[..], [key] if key.is_descending);
    // Flink takes any such rank for a deduplication that keeps the first row, even one that is not by time.
    let keeps_first = keeps_one && !keeps_last && !context.config.get(Options::TABLE_EXEC_MINIBATCH_ENABLED);
    rank.is_insert_only = rank.window.is_some() || keeps_first || only_adds && rank.order.is_empty();
    if let ([key], true) = (&rank.order[..], keeps_one) {
        let marks_inserts = context.config.get(Options::TABLE_EXEC_DEDUPLICATE_INSERT_UPDATE_AFTER_SENSITIVE_ENABLED);
        let time = time_in(input, key.column).filter(|time| rank.window.is_none() || *time != Time::Processing);
        rank.deduplicate =
            time.map(|time| Deduplicate { time, keeps_last, is_insert_only: keeps_first, marks_inserts });
    }
    Ok(())
}
