//! The logical plan: a tree of typed operations, which the last pass turns into a graph.

mod changes;
mod keys;
mod stateful;

pub use changes::Changes;
pub use keys::{includes, unique_keys, upsert_keys};
pub use stateful::*;

use super::index::Index;
use super::limits::{MAX_PLAN_DEPTH, MAX_PLAN_NODES, check_column_count};
use crate::connectors::{TableSink, TableSource};
use crate::data::{DataType, Field, IdSet, TypeKind, Value};
use crate::error::{Error, Result, Span};
use crate::expr::Expr;
use crate::operators::SortField;
use std::rc::Rc;

pub type Plan = Rc<Node>;

pub struct Node {
    pub operation: Operation,
    pub inputs: Vec<Plan>,
    pub columns: Rc<[Column]>,
    pub changes: Changes,
    /// Whether an operator that updates rows leaves out the `-U` before each `+U`.
    pub skips_update_before: bool,
    depth: usize,
    /// The nodes in the tree from here down.
    size: usize,
}

#[derive(Clone, PartialEq)]
pub struct Column {
    pub name: Rc<str>,
    pub data_type: DataType,
    pub time: Option<TimeAttribute>,
}

/// A column keeps it only while it is passed on untouched.
#[derive(Clone, Copy, PartialEq)]
pub enum TimeAttribute {
    Rowtime,
    Proctime,
}

#[derive(Clone)]
pub enum Operation {
    Scan(Scan),
    Values(Rc<[Vec<Value>]>),
    Calc(Calc),
    Watermark(Watermark),
    MiniBatch {
        is_event_time: bool,
    },
    Unnest(Unnest),
    UnionAll,
    /// Puts out each row once for each list of values.
    Expand(Vec<Vec<Expr>>),
    Aggregate(Aggregate),
    WindowFunction(WindowFunction),
    Join(Join),
    Lookup(Rc<Lookup>),
    Over(Over),
    Rank(Rank),
    Match(Rc<Match>),
    /// By a time attribute first.
    Sort(Vec<SortField>),
    /// Makes a full changelog of upserts by this key.
    Normalize(Vec<usize>),
    DropUpdateBefore,
    Sink(Rc<Sink>),
}

#[derive(Clone)]
pub struct Scan {
    pub table: Rc<SourceTable>,
    /// Which of the table's fields it emits.
    pub fields: Vec<usize>,
    /// Over the table's fields. They drop no row, but reads with different filters are different sources.
    pub filters: Vec<Expr>,
    /// The most rows that a subtask reads.
    pub limit: Option<u64>,
}

pub struct SourceTable {
    pub identity: TableIdentity,
    pub columns: Rc<[Column]>,
    pub primary_key: Vec<usize>,
    /// Whether the connector makes the table's watermarks.
    pub has_watermark: bool,
    pub connector: TableSource,
    pub span: Span,
}

/// Two uses of a table are alike only if their hints are.
#[derive(Clone, Default, PartialEq)]
pub struct TableIdentity {
    pub name: String,
    pub full_name: String,
    pub hints: Vec<(String, String)>,
}

/// Keeps the rows that pass all filters, then computes a value for each column.
#[derive(Clone, PartialEq)]
pub struct Calc {
    pub values: Vec<Expr>,
    pub filters: Vec<Expr>,
}

#[derive(Clone, PartialEq)]
pub struct Watermark {
    pub rowtime: usize,
    pub strategy: Expr,
}

/// Repeats a row for each item of a collection, with the item's columns after its own.
#[derive(Clone)]
pub struct Unnest {
    pub collection: Expr,
    pub with_ordinality: bool,
    /// Whether a row without items is kept, with nulls.
    pub is_outer: bool,
    /// Over the item's columns alone.
    pub filters: Vec<Expr>,
}

#[derive(Clone)]
pub struct Sink {
    pub identity: TableIdentity,
    /// The INSERT's column list, and then the keys of its PARTITION.
    pub listed_columns: Vec<usize>,
    pub fields: Vec<Field>,
    pub primary_key: Vec<usize>,
    /// Whether it collects the rows of a bare SELECT.
    pub is_result: bool,
    pub connector: TableSink,
    /// What follows ON CONFLICT DO.
    pub on_conflict: Option<(&'static str, Span)>,
    /// Whether a SinkMaterializer must put the changes of each primary key in order first.
    pub materializes: bool,
    pub span: Span,
}

impl Node {
    pub fn plan(operation: Operation, inputs: Vec<Plan>, columns: Rc<[Column]>) -> Result<Plan> {
        let depth = 1 + inputs.iter().map(|input| input.depth).max().unwrap_or(0);
        if depth > MAX_PLAN_DEPTH {
            let message = format!("This query has more than {MAX_PLAN_DEPTH} operators in a row");
            return Err(Error::limit(message).with_hint("Write a part of it to a table, and read that in another job."));
        }
        check_column_count(columns.len())?;
        let size = 1 + total_size(&inputs)?;
        let changes = Changes::of(&operation, &inputs);
        Ok(Rc::new(Self { operation, inputs, columns, changes, skips_update_before: false, depth, size }))
    }

    pub fn values(rows: Vec<Vec<Value>>, columns: Rc<[Column]>) -> Result<Plan> {
        Self::plan(Operation::Values(rows.into()), Vec::new(), columns)
    }

    pub fn calc(input: Plan, calc: Calc, columns: Rc<[Column]>) -> Result<Plan> {
        Self::plan(Operation::Calc(calc), vec![input], columns)
    }

    pub fn project(input: Plan, values: Vec<Expr>, columns: Rc<[Column]>) -> Result<Plan> {
        Self::calc(input, Calc::of(values), columns)
    }

    pub fn with_inputs(&self, inputs: Vec<Plan>) -> Result<Plan> {
        self.sending(inputs, self.skips_update_before)
    }

    pub fn sending(&self, inputs: Vec<Plan>, skips_update_before: bool) -> Result<Plan> {
        let mut plan = Self::plan(self.operation.clone(), inputs, self.columns.clone())?;
        if let Some(node) = Rc::get_mut(&mut plan) {
            node.skips_update_before = skips_update_before;
        }
        Ok(plan)
    }

    /// Another operation over the same inputs, with the same columns.
    pub fn doing(&self, operation: Operation) -> Result<Plan> {
        Self::plan(operation, self.inputs.clone(), self.columns.clone())
    }

    pub fn filter(input: Plan, filters: Vec<Expr>) -> Result<Plan> {
        let columns = input.columns.clone();
        Self::calc(input, Calc { values: references(&columns), filters }, columns)
    }

    /// Whether `test` holds for this node or any below it.
    pub fn contains(&self, test: &dyn Fn(&Node) -> bool) -> bool {
        test(self) || self.inputs.iter().any(|input| input.contains(test))
    }

    /// The values that the tree from here down holds, which each pass has to copy.
    pub fn cells(&self) -> usize {
        let rows = match &self.operation {
            Operation::Values(rows) => rows.len() / 4,
            Operation::Expand(lists) => lists.len(),
            _ => 0,
        };
        self.inputs.iter().fold((1 + rows) * self.columns.len(), |cells, input| cells.saturating_add(input.cells()))
    }

    /// The same node over rewritten inputs.
    pub fn map_inputs(&self, rewrite: &mut dyn FnMut(&Plan) -> Result<Plan>) -> Result<Plan> {
        self.with_inputs(map_plans(&self.inputs, rewrite)?)
    }

    pub fn as_calc(&self) -> Option<&Calc> {
        if let Operation::Calc(calc) = &self.operation { Some(calc) } else { None }
    }

    pub fn as_scan(&self) -> Option<&Scan> {
        if let Operation::Scan(scan) = &self.operation { Some(scan) } else { None }
    }

    pub fn is_empty(&self) -> bool {
        matches!(&self.operation, Operation::Values(rows) if rows.is_empty())
    }
}

pub fn total_size(plans: &[Plan]) -> Result<usize> {
    let size = plans.iter().fold(0, |size, plan| plan.size.saturating_add(size));
    if size > MAX_PLAN_NODES {
        let message = format!("This statement has more than {MAX_PLAN_NODES} operators once its views are written out");
        return Err(Error::limit(message));
    }
    Ok(size)
}

pub fn map_plans(plans: &[Plan], rewrite: &mut dyn FnMut(&Plan) -> Result<Plan>) -> Result<Vec<Plan>> {
    plans.iter().map(rewrite).collect()
}

pub fn map_exprs(exprs: &[Expr], rewrite: &dyn Fn(&Expr) -> Result<Expr>) -> Result<Vec<Expr>> {
    exprs.iter().map(rewrite).collect()
}

impl Column {
    pub fn new(name: &str, data_type: DataType) -> Self {
        Self { name: name.into(), data_type, time: None }
    }

    pub fn reference(&self, index: usize) -> Expr {
        Expr::column(index, self.data_type.clone())
    }
}

/// An expression for each column, as it is.
pub fn references(columns: &[Column]) -> Vec<Expr> {
    columns.iter().enumerate().map(|(index, column)| column.reference(index)).collect()
}

pub fn picked(columns: &[Column], kept: &[usize]) -> Rc<[Column]> {
    kept.iter().map(|&column| columns[column].clone()).collect()
}

/// The expressions with each column's number changed.
pub fn renumbered(exprs: &[Expr], number: &dyn Fn(usize) -> usize) -> Result<Vec<Expr>> {
    let moved = |part: &Expr| Some(Expr::column(number(part.as_column()?), part.data_type.clone()));
    map_exprs(exprs, &|expr| expr.replace(&mut &moved))
}

/// The columns that some expressions use, in order.
pub fn columns_in(lists: &[&[Expr]]) -> IdSet {
    let mut used = IdSet::default();
    lists.iter().copied().flatten().for_each(|expr| expr.used_columns(&mut used));
    used
}

pub fn fields_of(columns: &[Column]) -> Vec<Field> {
    columns.iter().map(|column| Field::new(&*column.name, column.data_type.clone())).collect()
}

pub fn columns_of(fields: &[Field]) -> Rc<[Column]> {
    fields.iter().map(|field| Column::new(&field.name, field.data_type.clone())).collect()
}

/// Whether rows of one kind can stand for the other, whatever the columns are called.
pub fn same_types(first: &[Column], second: &[Column]) -> bool {
    first.len() == second.len() && first.iter().zip(second).all(|(a, b)| a.data_type == b.data_type && a.time == b.time)
}

impl Scan {
    pub fn into_plan(self) -> Result<Plan> {
        let columns = picked(&self.table.columns, &self.fields);
        Node::plan(Operation::Scan(self), Vec::new(), columns)
    }
}

impl Calc {
    /// One without a filter.
    pub fn of(values: Vec<Expr>) -> Self {
        Self { values, filters: Vec::new() }
    }

    /// The same Calc over other input: `replace` gives the expression for each column of the old one.
    pub fn substitute(&self, replace: &dyn Fn(usize) -> Expr) -> Result<Self> {
        let substitute = |expr: &Expr| expr.substitute(replace);
        Ok(Self { values: map_exprs(&self.values, &substitute)?, filters: map_exprs(&self.filters, &substitute)? })
    }

    pub fn renumbered(&self, number: &dyn Fn(usize) -> usize) -> Result<Self> {
        Ok(Self { values: renumbered(&self.values, number)?, filters: renumbered(&self.filters, number)? })
    }

    pub fn expressions(&self) -> impl Iterator<Item = &Expr> {
        self.values.iter().chain(&self.filters)
    }

    pub fn used_columns(&self) -> IdSet {
        columns_in(&[&self.values, &self.filters])
    }
}

/// A projection that grows by each value that it does not hold yet.
pub struct Projection {
    input: Plan,
    pub values: Vec<Expr>,
    pub columns: Vec<Column>,
    index: Index,
}

impl Projection {
    pub fn empty(input: &Plan) -> Self {
        Self { input: input.clone(), values: Vec::new(), columns: Vec::new(), index: Index::default() }
    }

    pub fn of_all(input: &Plan) -> Self {
        Self { values: references(&input.columns), columns: input.columns.to_vec(), ..Self::empty(input) }
    }

    /// The column that holds the value.
    pub fn place(&mut self, value: &Expr) -> usize {
        self.index.position(&self.values, value).unwrap_or_else(|| self.push(value))
    }

    pub fn push(&mut self, value: &Expr) -> usize {
        let place = self.values.len();
        let data_type = value.data_type.clone();
        self.columns.push(match value.as_column() {
            Some(column) => Column { data_type, ..self.input.columns[column].clone() },
            None => {
                let time = value.is_proctime().then_some(TimeAttribute::Proctime);
                Column { time, ..Column::new(&format!("$f{place}"), data_type) }
            }
        });
        self.values.push(value.clone());
        place
    }

    /// A reference to the column that holds the value.
    pub fn reference(&mut self, value: &Expr) -> Expr {
        Expr::column(self.place(value), value.data_type.clone())
    }

    pub fn into_plan(self) -> Result<Plan> {
        Node::project(self.input, self.values, self.columns.into())
    }
}

pub fn bigint(value: i64) -> Expr {
    Expr::literal(Value::Long(value), TypeKind::BigInt.not_null())
}

/// Calls `visit` for each mention of a column, from left to right.
pub fn each_column(expr: &Expr, visit: &mut dyn FnMut(usize)) {
    if let Some(column) = expr.as_column() {
        visit(column);
    } else if let Some((_, arguments)) = expr.as_call() {
        arguments.iter().for_each(|argument| each_column(argument, visit));
    }
}

/// The lowest and the highest column that an expression uses.
pub fn column_range(expr: &Expr) -> Option<(usize, usize)> {
    let mut range: Option<(usize, usize)> = None;
    each_column(expr, &mut |column| {
        range = Some(range.map_or((column, column), |(first, last)| (first.min(column), last.max(column))));
    });
    range
}
