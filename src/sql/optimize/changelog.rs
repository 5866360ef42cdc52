//! Decides, from a sink down, which operators must send a `-U` before each `+U`.

use super::trends::{ignoring_retractions, trends};
use crate::connectors::Changes as Produces;
use crate::error::{Error, Result};
use crate::operators::{RankStrategy, SortField};
use crate::sql::explain;
use crate::sql::plan::*;
use std::cmp::Ordering;

/// What a reader needs of an update.
#[derive(Clone, Copy, PartialEq)]
pub enum Need {
    BeforeAndAfter,
    After,
    /// As `After`, and a delete may hold nothing but its key.
    Upserts,
}

pub fn check_only_inserts(reader: &str, input: &Plan) -> Result<()> {
    if !input.changes.any() {
        return Ok(());
    }
    let mut source = input;
    while let Some(below) = source.inputs.iter().find(|below| below.changes.any()) {
        source = below;
    }
    let (name, details) = (explain::name(source), explain::describe(source));
    let shown: String = details.chars().take(80).collect();
    let rest = if shown.len() < details.len() { "…" } else { "" };
    Err(Error::invalid(format!(
        "{reader} takes only new rows, but {name}({shown}{rest}) updates rows that it has put out"
    )))
}

/// Whether a plan's updates are right without their `-U`.
pub fn can_skip_before(plan: &Plan) -> bool {
    match &plan.operation {
        _ if !plan.changes.updates => true,
        Operation::Aggregate(_) | Operation::Rank(_) | Operation::Normalize(_) => true,
        // A row that stops passing a filter is taken back by its `-U` alone.
        Operation::Calc(calc) if !calc.filters.is_empty() => {
            let tested: Vec<usize> = columns_in(&[&calc.filters]).into_vec();
            upsert_keys(&plan.inputs[0]).iter().any(|key| includes(key, &tested)) && can_skip_before(&plan.inputs[0])
        }
        Operation::Join(join) if join.strategy == JoinStrategy::Regular => {
            plan.inputs.iter().enumerate().all(|(side, input)| {
                let hashed = join.key_columns(plan.inputs[0].columns.len(), side);
                !input.changes.updates
                    || upsert_keys(input).iter().any(|key| includes(key, &hashed)) && can_skip_before(input)
            })
        }
        Operation::Join(_) => can_skip_before(&plan.inputs[0]),
        _ => plan.inputs.iter().all(can_skip_before),
    }
}

pub fn sending(plan: &Plan, need: Need) -> Result<Plan> {
    let need = if plan.changes.updates { need } else { Need::After };
    let passed = if need == Need::Upserts { Need::After } else { need };
    let mut plan = plan.clone();
    let needs = match &plan.clone().operation {
        Operation::Scan(scan) if scan.table.connector.changes == Produces::All && need != Need::BeforeAndAfter => {
            return Node::plan(Operation::DropUpdateBefore, vec![plan.clone()], plan.columns.clone());
        }
        Operation::Normalize(_) if need == Need::Upserts && reads_upserts(&plan) => return Ok(plan.inputs[0].clone()),
        Operation::Normalize(_) => [Need::After; 2],
        Operation::Calc(calc) if calc.filters.is_empty() => [need; 2],
        Operation::Aggregate(aggregate) => {
            plan = plan.doing(Operation::Aggregate(ignoring_retractions(aggregate, &plan)))?;
            [Need::BeforeAndAfter; 2]
        }
        Operation::Rank(rank) => {
            let strategy = strategy(rank, &plan.inputs[0]);
            plan = plan.doing(Operation::Rank(Rank { strategy, ..rank.clone() }))?;
            [if strategy == RankStrategy::Retract { Need::BeforeAndAfter } else { Need::After }; 2]
        }
        Operation::Join(Join { strategy: JoinStrategy::Temporal(_), .. }) => {
            [passed, if can_skip_before(&plan.inputs[1]) { Need::After } else { Need::BeforeAndAfter }]
        }
        _ => [passed; 2],
    };
    let mut inputs = Vec::new();
    for (side, input) in plan.inputs.iter().enumerate() {
        inputs.push(sending(input, needs[side.min(1)])?);
    }
    let makes_updates = matches!(
        plan.operation,
        Operation::Aggregate(_) | Operation::Rank(_) | Operation::Join(_) | Operation::Normalize(_)
    );
    plan.sending(inputs, makes_updates && need != Need::BeforeAndAfter)
}

fn reads_upserts(plan: &Plan) -> bool {
    plan.contains(&|node| node.as_scan().is_some_and(|scan| scan.table.connector.changes == Produces::Upserts))
}

fn strategy(rank: &Rank, input: &Plan) -> RankStrategy {
    let trends = trends(input).filter(|_| !input.changes.deletes);
    let only_moves_up = |field: &SortField| {
        let up = if field.is_descending { Ordering::Greater } else { Ordering::Less };
        trends.as_ref().and_then(|trends| trends[field.column]).is_some_and(|trend| trend.is_eq() || trend == up)
    };
    if !input.changes.any() {
        RankStrategy::AppendFast
    } else if !rank.order.is_empty()
        && rank.order.iter().all(only_moves_up)
        && upsert_keys(input).iter().any(|key| includes(key, &rank.partition))
        && can_skip_before(input)
    {
        RankStrategy::UpdateFast
    } else {
        RankStrategy::Retract
    }
}
