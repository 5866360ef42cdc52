//! The operations that keep state. Column numbers are into the operation's input.

use super::{Calc, Node, Operation, SourceTable};
use crate::expr::Expr;
use crate::operators::{
    AggregateCall, Deduplicate, Frame, JoinInterval, JoinKind, Pattern, RankStrategy, SortField, WindowKind,
    WindowProperty,
};
use std::rc::Rc;

/// Puts out its keys, its calls' results and its window's properties.
#[derive(Clone, Default, PartialEq)]
pub struct Aggregate {
    pub keys: Vec<usize>,
    pub calls: Vec<AggregateCall>,
    pub window: Option<Windowing>,
    pub properties: Vec<WindowProperty>,
    /// Whether the window is written in GROUP BY, and not as a table function.
    pub is_group_window: bool,
    /// Whether a local aggregate goes before the exchange.
    pub is_two_phase: bool,
    /// Whether it is the second half of a split DISTINCT aggregate.
    pub merges_buckets: bool,
    /// If both halves are in this one, the further keys of the first, which an incremental phase merges away.
    pub buckets: Option<Vec<usize>>,
    /// From a `STATE_TTL` hint.
    pub ttl_ms: Option<i64>,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Windowing {
    pub kind: WindowKind,
    pub offset_ms: i64,
    /// The time attribute, or the window's end if rows have their window attached.
    pub column: usize,
    pub is_attached: bool,
    pub is_event_time: bool,
    /// Whether the time attribute is a TIMESTAMP_LTZ, whose windows follow the session's zone.
    pub is_local: bool,
}

/// Adds `window_start`, `window_end` and `window_time`.
#[derive(Clone, PartialEq)]
pub struct WindowFunction {
    pub window: Windowing,
    /// Of a SESSION.
    pub partition: Vec<usize>,
}

#[derive(Clone, PartialEq)]
pub struct Join {
    pub kind: JoinKind,
    /// Over the left columns and then the right ones.
    pub filters: Vec<Expr>,
    pub strategy: JoinStrategy,
    /// From a `STATE_TTL` hint.
    pub ttls_ms: [Option<i64>; 2],
}

#[derive(Clone, Copy, PartialEq)]
pub enum JoinStrategy {
    Regular,
    Interval(JoinInterval),
    Window([Windowing; 2]),
    /// With each side's rowtime.
    Temporal([usize; 2]),
    /// Until it becomes a `Lookup`.
    Lookup,
}

/// Two columns that a join's condition wants equal, each counted within its own side.
pub struct KeyPair {
    pub columns: [usize; 2],
    pub nulls_match: bool,
}

pub struct Lookup {
    pub table: Rc<SourceTable>,
    /// The fields that are looked up, and their values from the input.
    pub key_fields: Vec<usize>,
    pub keys: Vec<Expr>,
    /// Over the table's fields.
    pub calc: Calc,
    /// Over the input's columns and then `calc`'s values.
    pub filters: Vec<Expr>,
    pub is_outer: bool,
}

/// Adds its calls' results.
#[derive(Clone, PartialEq)]
pub struct Over {
    pub partition: Vec<usize>,
    pub order: Vec<SortField>,
    pub frame: Frame,
    pub calls: Vec<AggregateCall>,
    /// Whether a call was written with a literal that is now one of its settings, such as LAG's offset.
    pub has_literal: bool,
}

/// Top-N, deduplication and LIMIT.
#[derive(Clone, PartialEq)]
pub struct Rank {
    pub partition: Vec<usize>,
    pub order: Vec<SortField>,
    /// The ranks that are kept, counting from 1.
    pub first: u64,
    pub last: u64,
    pub emits_rank: bool,
    pub is_limit: bool,
    /// Whether the planner takes it never to update a row.
    pub is_insert_only: bool,
    pub strategy: RankStrategy,
    pub window: Option<Windowing>,
    pub deduplicate: Option<Deduplicate>,
}

/// MATCH_RECOGNIZE. Puts out its keys and its measures.
#[derive(PartialEq)]
pub struct Match {
    pub partition: Vec<usize>,
    pub time_column: usize,
    pub pattern: Pattern,
}

impl Node {
    /// The columns by which an input's rows are sent to its subtasks, if an exchange goes before it.
    pub fn exchange_key(&self, side: usize) -> Option<Vec<usize>> {
        Some(match &self.operation {
            Operation::Aggregate(aggregate) => aggregate.keys.clone(),
            Operation::Join(join) => join.key_columns(self.inputs[0].columns.len(), side),
            Operation::WindowFunction(function) if matches!(function.window.kind, WindowKind::Session { .. }) => {
                function.partition.clone()
            }
            Operation::Over(Over { partition, .. }) | Operation::Rank(Rank { partition, .. }) => partition.clone(),
            Operation::Match(recognize) => recognize.partition.clone(),
            Operation::Sort(_) => Vec::new(),
            Operation::Normalize(key) => key.clone(),
            _ => return None,
        })
    }
}

impl Aggregate {
    /// The same over an input whose columns have moved.
    pub fn renumbered(&self, number: &dyn Fn(usize) -> usize) -> Self {
        let mut moved = self.clone();
        let arguments = moved.calls.iter_mut().flat_map(|call| call.arguments.iter_mut().chain(&mut call.filter));
        for column in moved.keys.iter_mut().chain(arguments) {
            *column = number(*column);
        }
        moved
    }

    pub fn has_argument(&self, column: usize) -> bool {
        self.calls.iter().any(|call| call.arguments.contains(&column) || call.filter == Some(column))
    }
}

impl Over {
    pub fn columns(&mut self) -> impl Iterator<Item = &mut usize> {
        let arguments = self.calls.iter_mut().flat_map(|call| &mut call.arguments);
        self.partition.iter_mut().chain(self.order.iter_mut().map(|field| &mut field.column)).chain(arguments)
    }
}

impl Rank {
    pub fn new(partition: Vec<usize>, order: Vec<SortField>, first: u64, last: u64) -> Self {
        let (strategy, window, deduplicate) = (RankStrategy::AppendFast, None, None);
        let (emits_rank, is_limit, is_insert_only) = (false, false, false);
        Self { partition, order, first, last, emits_rank, is_limit, is_insert_only, strategy, window, deduplicate }
    }
}

impl Join {
    pub fn new(kind: JoinKind, filters: Vec<Expr>) -> Self {
        Self { kind, filters, strategy: JoinStrategy::Regular, ttls_ms: [None; 2] }
    }

    /// Whether a side's columns are null in the rows that the other side puts out without a match.
    pub fn pads(&self, side: usize) -> bool {
        self.kind == JoinKind::Full || self.kind == [JoinKind::Right, JoinKind::Left][side]
    }

    /// Whether it puts out the left columns alone.
    pub fn only_filters(&self) -> bool {
        matches!(self.kind, JoinKind::Semi | JoinKind::Anti)
    }

    /// The equal columns that rows are hashed by, and the rest of the condition.
    pub fn keys(&self, left_width: usize) -> (Vec<KeyPair>, Vec<Expr>) {
        let (mut keys, mut rest) = (Vec::new(), Vec::new());
        for filter in &self.filters {
            match key_pair(filter, left_width) {
                Some(key) => keys.push(key),
                None => rest.push(filter.clone()),
            }
        }
        (keys, rest)
    }

    pub fn key_columns(&self, left_width: usize, side: usize) -> Vec<usize> {
        self.keys(left_width).0.iter().map(|key| key.columns[side]).collect()
    }
}

pub fn key_pair(filter: &Expr, left_width: usize) -> Option<KeyPair> {
    let (a, b, nulls_match) = equality(filter).filter(|(a, b, _)| a.data_type.kind == b.data_type.kind)?;
    let (a, b) = (a.as_column()?, b.as_column()?);
    let (left, right) = (a.min(b), a.max(b));
    (left < left_width && right >= left_width).then(|| KeyPair { columns: [left, right - left_width], nulls_match })
}

/// The sides of `=`, or of IS NOT DISTINCT FROM, which is an OR by now and lets NULL match NULL.
pub fn equality(filter: &Expr) -> Option<(&Expr, &Expr, bool)> {
    match filter.as_call()? {
        ("=", [a, b]) => Some((a, b, false)),
        ("IS TRUE", [test]) => equality(test),
        ("OR", [both_null, test]) => {
            let (("AND", [first, second]), (a, b, _)) = (both_null.as_call()?, equality(test)?) else { return None };
            let tests =
                |null_test: &Expr, side: &Expr| matches!(null_test.as_call(), Some(("IS NULL", [x])) if x == side);
            (tests(first, a) && tests(second, b)).then_some((a, b, true))
        }
        _ => None,
    }
}

pub fn equal(a: Expr, b: Expr, nulls_match: bool) -> crate::error::Result<Expr> {
    Expr::call(if nulls_match { "IS NOT DISTINCT FROM" } else { "=" }, vec![a, b])
}
