//! Follows a window's bounds through a plan, and makes a window aggregate of one that groups by them.

use super::calcs::{split, stacked};
use super::prune::place_in;
use super::time::materialized;
use crate::config::ReadableConfig;
use crate::config::options::OptimizerConfigOptions;
use crate::error::{Error, Result};
use crate::expr::Expr;
use crate::operators::{AggregateFunction, WindowKind, WindowProperty};
use crate::sql::bind::{Context, window_columns};
use crate::sql::plan::*;

/// The columns that hold `window_start`, `window_end` and `window_time`.
#[derive(Clone, PartialEq)]
pub struct Windows {
    pub window: Windowing,
    pub starts: Vec<usize>,
    pub ends: Vec<usize>,
    times: Vec<usize>,
}

impl Windows {
    pub fn are_among(&self, columns: &[usize]) -> bool {
        [&self.starts, &self.ends].iter().all(|bounds| bounds.iter().any(|bound| columns.contains(bound)))
    }

    pub fn attached(&self) -> Windowing {
        Windowing { column: self.ends[0], is_attached: true, ..self.window }
    }

    /// Which of `window_columns` a column holds.
    fn property(&self, column: usize) -> Option<usize> {
        [&self.starts, &self.ends, &self.times].iter().position(|columns| columns.contains(&column))
    }

    /// Those of a row of `width` columns, each of which may be a copy of one of these.
    fn through(&self, width: usize, source: &dyn Fn(usize) -> Option<usize>) -> Self {
        let copies = |columns: &[usize]| {
            (0..width).filter(|&copy| source(copy).is_some_and(|column| columns.contains(&column))).collect()
        };
        Self { window: self.window, starts: copies(&self.starts), ends: copies(&self.ends), times: copies(&self.times) }
    }
}

/// Sessions differ from key to key, so Flink neither ranks nor joins by them as windows.
pub fn aligned_windows_of(plan: &Plan) -> Option<Windows> {
    windows_of(plan).filter(|windows| !matches!(windows.window.kind, WindowKind::Session { .. }))
}

pub fn windows_of(plan: &Plan) -> Option<Windows> {
    let width = plan.columns.len();
    let added = |window: Windowing, first: usize| {
        let window = Windowing { column: 0, is_attached: false, ..window };
        Windows { window, starts: vec![first], ends: vec![first + 1], times: (first + 2..width).collect() }
    };
    let of_input = || windows_of(&plan.inputs[0]);
    let windows = match &plan.operation {
        Operation::WindowFunction(function) => added(function.window, width - 3),
        Operation::Aggregate(aggregate) if !aggregate.is_group_window => {
            added(aggregate.window?, width - aggregate.properties.len())
        }
        Operation::Calc(calc) => of_input()?.through(width, &|column| calc.values[column].as_column()),
        Operation::Expand(lists) => {
            let is_kept = |column: usize| lists.iter().all(|list| list[column] == lists[0][column]);
            of_input()?.through(width, &|column| lists[0][column].as_column().filter(|_| is_kept(column)))
        }
        Operation::Join(join @ Join { strategy: JoinStrategy::Window(_), .. }) if !join.only_filters() => {
            let (mut all, left_width) = (of_input()?, plan.inputs[0].columns.len());
            let right = windows_of(&plan.inputs[1])?.through(width, &|column| column.checked_sub(left_width));
            [(&mut all.starts, right.starts), (&mut all.ends, right.ends), (&mut all.times, right.times)]
                .into_iter()
                .for_each(|(all, right)| all.extend(right));
            all
        }
        Operation::UnionAll => {
            of_input().filter(|first| plan.inputs[1..].iter().all(|input| windows_of(input).as_ref() == Some(first)))?
        }
        Operation::Join(Join { strategy: JoinStrategy::Window(_), .. })
        | Operation::Rank(Rank { window: Some(_), .. })
        | Operation::Lookup(_)
        | Operation::Unnest(_) => of_input()?,
        _ => return None,
    };
    (!windows.starts.is_empty() && !windows.ends.is_empty()).then_some(windows)
}

/// `None` if it has to be a plain aggregate. The result has the given `columns`.
pub fn window_aggregate(
    grouping: &Aggregate,
    input: &Plan,
    columns: &[Column],
    context: &Context,
) -> Result<Option<Plan>> {
    let Some(windows) = windows_of(input).filter(|windows| windows.are_among(&grouping.keys)) else { return Ok(None) };
    let mut aggregate = grouping.clone();
    aggregate.keys.retain(|&key| windows.property(key).is_none());
    let input =
        materialized(input, &|column| aggregate.keys.contains(&column) || aggregate.has_argument(column), context)?;
    let is_session = matches!(windows.window.kind, WindowKind::Session { .. });
    let (input, mut aggregate) = match without_window_function(&aggregate, &input, &windows, context)? {
        Some(direct) => direct,
        None if is_session || !windows.window.is_event_time => return Ok(None),
        None => (input, Aggregate { window: Some(windows.attached()), ..aggregate }),
    };
    if let WindowKind::Hop { size, slide } = windows.window.kind
        && size % slide != 0
    {
        return Err(Error::invalid("To aggregate a HOP, its size must be a multiple of its slide")
            .with_hint("The slide comes first: HOP(TABLE t, DESCRIPTOR(time), slide, size)."));
    }
    check_merging(&aggregate)?;
    aggregate.is_two_phase = windows.window.is_event_time && !is_session && can_have_two_phases(&aggregate, context);

    let time = grouping.keys.iter().position(|&key| windows.property(key) == Some(2));
    aggregate.properties = vec![WindowProperty::Start, WindowProperty::End];
    aggregate.properties.extend(time.map(|_| WindowProperty::Time));
    let (key_count, results) = (aggregate.keys.len(), &columns[grouping.keys.len()..]);
    let properties = window_columns(&columns[time.unwrap_or(0)]);
    let own =
        [&picked(&input.columns, &aggregate.keys)[..], results, &properties[..aggregate.properties.len()]].concat();
    let (mut order, mut plain_keys, mut columns) = (Vec::new(), 0..key_count, columns.to_vec());
    for (&key, column) in grouping.keys.iter().zip(&mut columns) {
        let place =
            windows.property(key).map(|property| key_count + results.len() + property).or_else(|| plain_keys.next());
        column.time = place.and_then(|place| own[place].time);
        order.extend(place);
    }
    let values = order
        .into_iter()
        .chain(key_count..key_count + results.len())
        .map(|place| own[place].reference(place))
        .collect();
    let plan = Node::plan(Operation::Aggregate(aggregate), vec![input], own.into())?;
    stacked(Calc::of(values), &columns.into(), &plan, context).map(Some)
}

pub fn can_have_two_phases(aggregate: &Aggregate, context: &Context) -> bool {
    context.config.get(OptimizerConfigOptions::TABLE_OPTIMIZER_AGG_PHASE_STRATEGY) != "ONE_PHASE"
        && can_merge(aggregate)
}

/// Whether two partial results make one, which they do not if the order of rows matters.
fn can_merge(aggregate: &Aggregate) -> bool {
    use AggregateFunction::{FirstValue, JsonMembers, LastValue};
    !aggregate
        .calls
        .iter()
        .any(|call| matches!(call.function, FirstValue | LastValue | JsonMembers { is_object: false }))
}

/// All windows but tumbling ones are merged from parts.
pub fn check_merging(aggregate: &Aggregate) -> Result<()> {
    match aggregate.window {
        Some(window)
            if !window.is_attached && !matches!(window.kind, WindowKind::Tumble { .. }) && !can_merge(aggregate) =>
        {
            Err(Error::invalid("Of all windows, only TUMBLE can compute FIRST_VALUE, LAST_VALUE and JSON_ARRAYAGG")
                .with_hint("Keep the first or the last row of each window with ROW_NUMBER()."))
        }
        _ => Ok(()),
    }
}

/// If nothing but the grouping uses the window's columns, the aggregate puts rows into windows itself.
fn without_window_function(
    aggregate: &Aggregate,
    input: &Plan,
    windows: &Windows,
    context: &Context,
) -> Result<Option<(Plan, Aggregate)>> {
    let lists = if let Operation::Expand(lists) = &input.operation { Some(lists) } else { None };
    let projection = if lists.is_some() { &input.inputs[0] } else { input };
    let (calc, below) = split(projection);
    let Operation::WindowFunction(function) = &below.operation else { return Ok(None) };
    let rows = &below.inputs[0];
    let is_of_rows = |expr: &Expr| column_range(expr).is_none_or(|(_, last)| last < rows.columns.len());
    let is_separable = calc.filters.iter().all(is_of_rows)
        && calc.values.iter().all(|value| value.as_column().is_some() || is_of_rows(value))
        && !(0..input.columns.len()).any(|column| windows.property(column).is_some() && aggregate.has_argument(column));
    let is_session_key = |&key: &usize| {
        calc.values.get(key).and_then(Expr::as_column).is_some_and(|key| function.partition.contains(&key))
    };
    let fits_sessions = aggregate.keys.len() == function.partition.len() && aggregate.keys.iter().all(is_session_key);
    if !is_separable || matches!(function.window.kind, WindowKind::Session { .. }) && !fits_sessions {
        return Ok(None);
    }

    let kept: Vec<usize> = (0..calc.values.len()).filter(|&column| is_of_rows(&calc.values[column])).collect();
    let mut values: Vec<Expr> = kept.iter().map(|&column| calc.values[column].clone()).collect();
    let mut columns = picked(&projection.columns, &kept).to_vec();
    let time = function.window.column;
    let known =
        (0..kept.len()).find(|&column| values[column].as_column() == Some(time) && columns[column].time.is_some());
    let mut column = known.unwrap_or(kept.len());
    if known.is_none() {
        values.push(rows.columns[time].reference(time));
        columns.push(rows.columns[time].clone());
    }
    let mut plan = stacked(Calc { values, filters: calc.filters }, &columns.into(), rows, context)?;
    let place = |column: usize| place_in(&kept)(column) + column.saturating_sub(projection.columns.len());
    if let Some(lists) = lists {
        let expanded: Vec<usize> = kept.iter().copied().chain(projection.columns.len()..input.columns.len()).collect();
        let mut narrower = Vec::new();
        for list in lists {
            let list: Vec<Expr> = expanded.iter().map(|&column| list[column].clone()).collect();
            narrower.push([renumbered(&list, &place)?, vec![plan.columns[column].reference(column)]].concat());
        }
        let columns = [&picked(&input.columns, &expanded)[..], &plan.columns[column..=column]].concat();
        (plan, column) = (Node::plan(Operation::Expand(narrower), vec![plan], columns.into())?, expanded.len());
    }
    Ok(Some((
        plan,
        Aggregate { window: Some(Windowing { column, ..function.window }), ..aggregate.renumbered(&place) },
    )))
}
