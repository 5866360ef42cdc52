//! What a MATCH_RECOGNIZE looks for, and what it puts out.

use crate::expr::Expr;
use crate::operators::{AggregateCall, SortField, Time};

#[derive(Clone, PartialEq)]
pub struct Pattern {
    pub time: Time,
    /// For rows with the same time.
    pub order: Vec<SortField>,
    /// Values that are kept with each row, after its own columns.
    pub computed: Vec<Expr>,
    /// Each takes its rows right after those of the one before.
    pub variables: Vec<PatternVariable>,
    pub within_ms: Option<i64>,
    pub skip: Skip,
    /// All columns of the output.
    pub measures: Formulas,
}

#[derive(Clone, PartialEq)]
pub struct PatternVariable {
    pub name: String,
    pub least: i64,
    pub most: i64,
    /// Whether a row that fits this variable is kept from the next.
    pub is_greedy: bool,
    pub condition: Formulas,
}

/// Where the next match may start.
#[derive(Clone, Copy, PartialEq)]
pub enum Skip {
    PastLastRow,
    ToNextRow,
    /// The first or the last row of a variable.
    To {
        variable: usize,
        is_last: bool,
    },
}

/// Expressions whose columns are readings.
#[derive(Clone, Default, PartialEq)]
pub struct Formulas {
    pub readings: Vec<Reading>,
    pub values: Vec<Expr>,
}

/// A value from the rows that a variable has taken, or without one from all rows of the match.
#[derive(Clone, PartialEq)]
pub struct Reading {
    pub variable: Option<usize>,
    pub kind: ReadingKind,
}

#[derive(Clone, PartialEq)]
pub enum ReadingKind {
    /// From the row that is `offset` after the first, or before the last.
    Row {
        column: usize,
        is_from_last: bool,
        offset: i64,
    },
    Aggregate(AggregateCall),
}
