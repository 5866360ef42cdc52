//! Runs expressions over batches.

use super::args::{Args, Clock, Operand, Site};
use super::function::{Function, Run, Volatility};
use super::functions::as_output;
use super::{Expr, ExprKind, Zone};
use crate::data::{Batch, Column, Value, Values, check_weight};
use crate::error::Result;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;

/// Expressions that are ready to run, with their compiled patterns and random numbers. Each subtask has its own.
pub struct Evaluator {
    roots: Vec<Root>,
    watermark_ms: Option<i64>,
    held_bytes: Cell<u64>,
}

struct Root {
    node: Node,
    /// The result for no rows.
    empty: Rc<Column>,
}

impl Evaluator {
    pub fn new(exprs: &[Expr], zone: &Zone, seed: u64) -> Result<Self> {
        let mut seeds = Xoshiro256PlusPlus::seed_from_u64(seed);
        let root = |expr: &Expr| Root {
            node: Node::new(as_output(expr).as_ref().unwrap_or(expr), zone, &mut seeds),
            empty: Rc::new(Column::from_values(&expr.data_type, &[])),
        };
        Ok(Self { roots: exprs.iter().map(root).collect(), watermark_ms: None, held_bytes: Cell::new(0) })
    }

    /// What CURRENT_WATERMARK gives from now on.
    pub fn set_watermark(&mut self, watermark_ms: Option<i64>) {
        self.watermark_ms = watermark_ms;
    }

    fn scope<'a>(&'a self, batch: &'a Batch, rows: Option<&'a [u32]>, epoch_ms: i64) -> Scope<'a> {
        self.held_bytes.set(0);
        Scope::new(batch, rows, Clock { epoch_ms, watermark_ms: self.watermark_ms }, &self.held_bytes)
    }

    /// A column for each expression. `epoch_ms` is the current time.
    pub fn project(&mut self, batch: &Batch, epoch_ms: i64) -> Result<Vec<Rc<Column>>> {
        self.project_in(&self.scope(batch, None, epoch_ms))
    }

    /// As `project`, for some of the rows. Only the columns that the expressions use are gathered.
    pub fn project_rows(&mut self, batch: &Batch, rows: &[u32], epoch_ms: i64) -> Result<Vec<Rc<Column>>> {
        self.project_in(&self.scope(batch, Some(rows), epoch_ms))
    }

    /// The rows for which the first expression is TRUE.
    pub fn filter(&mut self, batch: &Batch, epoch_ms: i64) -> Result<Vec<u32>> {
        let scope = self.scope(batch, None, epoch_ms);
        Ok(positions(&rows_equal_to(true, &*self.roots[0].evaluate(&scope)?)))
    }

    fn project_in(&self, scope: &Scope) -> Result<Vec<Rc<Column>>> {
        self.roots.iter().map(|root| root.evaluate(scope)).collect()
    }
}

impl Root {
    fn evaluate(&self, scope: &Scope) -> Result<Rc<Column>> {
        if scope.len == 0 { Ok(self.empty.clone()) } else { self.node.evaluate(scope)?.expanded(scope.len) }
    }
}

impl Expr {
    /// The value of an expression that uses no column.
    pub fn evaluate_constant(&self, zone: &Zone) -> Result<Value> {
        if let Some(value) = self.as_literal() {
            return Ok(value.clone());
        }
        let columns = Evaluator::new(std::slice::from_ref(self), zone, 0)?.project(&Batch::new(Vec::new(), 1), 0)?;
        Ok(columns[0].value(0))
    }
}

/// The rows of a batch that a part of an expression is computed for.
struct Scope<'a> {
    batch: &'a Batch,
    /// Absent for all of them.
    rows: Option<&'a [u32]>,
    len: usize,
    clock: Clock,
    /// The weight of the results that wait to be used, or put out.
    held_bytes: &'a Cell<u64>,
    gathered: Vec<OnceCell<Rc<Column>>>,
}

impl<'a> Scope<'a> {
    fn new(batch: &'a Batch, rows: Option<&'a [u32]>, clock: Clock, held_bytes: &'a Cell<u64>) -> Self {
        let gathered = vec![OnceCell::new(); if rows.is_some() { batch.columns.len() } else { 0 }];
        Self { batch, rows, len: rows.map_or(batch.len, <[_]>::len), clock, held_bytes, gathered }
    }

    fn column(&self, index: usize) -> Rc<Column> {
        let column = &self.batch.columns[index];
        self.rows.map_or(column, |rows| self.gathered[index].get_or_init(|| Rc::new(column.take(rows)))).clone()
    }
}

enum Node {
    Column(usize),
    Constant(Operand),
    Call(Box<CallNode>),
}

struct CallNode {
    function: &'static Function,
    args: Vec<Node>,
    site: Site,
    is_harmless: bool,
}

impl Node {
    fn new(expr: &Expr, zone: &Zone, seeds: &mut Xoshiro256PlusPlus) -> Self {
        let constant = |value| Self::Constant(Rc::new(Column::from_values(&expr.data_type, &[value])).into());
        let call = match &expr.kind {
            ExprKind::Column(index) => return Self::Column(*index),
            ExprKind::Literal(value) => return constant(value.clone()),
            ExprKind::Symbol(keyword) => return constant(Value::Text(keyword.clone())),
            ExprKind::Callable(_) => return constant(Value::Null),
            ExprKind::Call(call) => call,
        };
        let args: Vec<_> = call.args.iter().map(|arg| Self::new(arg, zone, seeds)).collect();
        let is_harmless = args.iter().all(Self::is_harmless)
            && match call.name() {
                "=" | "<>" | "<" | "<=" | ">" | ">=" | "+" | "-" | "*" | "AND" | "OR" | "NOT" => true,
                "IS NULL" | "IS NOT NULL" => true,
                "/" | "%" | "MOD" => call.args[1].as_long().is_some_and(|divisor| divisor != 0),
                _ => false,
            };
        let site = Site {
            name: call.name(),
            exprs: call.args.clone(),
            result: expr.data_type.clone(),
            zone: zone.clone(),
            random: RefCell::new(Xoshiro256PlusPlus::seed_from_u64(seeds.random())),
            prepared: RefCell::default(),
        };
        Self::Call(Box::new(CallNode { function: call.function, args, site, is_harmless }))
    }

    /// It cannot fail, and it is quicker to compute for every row than to pick out the rows that need it.
    fn is_harmless(&self) -> bool {
        if let Self::Call(call) = self { call.is_harmless } else { true }
    }

    /// The scope has at least one row.
    fn evaluate(&self, scope: &Scope) -> Result<Operand> {
        Ok(match self {
            Self::Column(index) => scope.column(*index).into(),
            Self::Constant(operand) => operand.clone(),
            Self::Call(call) => {
                let (held_before, column) = (scope.held_bytes.get(), call.evaluate(scope)?);
                scope.held_bytes.set(held_before + column.weight(0..column.len()));
                check_weight(scope.held_bytes.get())?;
                column.into()
            }
        })
    }

    /// The values at some positions of the scope, of which there is at least one.
    fn evaluate_at(&self, scope: &Scope, positions: &[u32]) -> Result<Operand> {
        if positions.len() == scope.len {
            return self.evaluate(scope);
        }
        let rows = scope.rows.map(|rows| positions.iter().map(|&at| rows[at as usize]).collect::<Vec<_>>());
        self.evaluate(&Scope::new(
            scope.batch,
            Some(rows.as_deref().unwrap_or(positions)),
            scope.clock,
            scope.held_bytes,
        ))
    }

    /// A condition with a value for each row of the scope, which means something only where `wanted`.
    fn test_where(&self, scope: &Scope, wanted: &[bool]) -> Result<Rc<Column>> {
        if self.is_harmless() || !wanted.contains(&false) {
            return self.evaluate(scope)?.expanded(scope.len);
        }
        let positions = positions(wanted);
        let result = self.evaluate_at(scope, &positions)?;
        let mut picks = vec![0; scope.len];
        positions.iter().enumerate().for_each(|(index, &at)| picks[at as usize] = result.at(index) as u32);
        Ok(Rc::new(result.column.take(&picks)))
    }
}

impl CallNode {
    fn evaluate(&self, scope: &Scope) -> Result<Rc<Column>> {
        let run_over = |run: &dyn Fn(&Args) -> Result<Rc<Column>>| {
            let operands = self.args.iter().map(|arg| arg.evaluate(scope)).collect::<Result<Vec<_>>>()?;
            let is_constant =
                self.function.volatility != Volatility::Random && operands.iter().all(Operand::is_constant);
            let len = if is_constant { 1 } else { scope.len };
            run(&Args { site: &self.site, operands: &operands, len, clock: scope.clock })
        };
        match self.function.run {
            Run::Until(decisive) => self.until(decisive, scope),
            Run::Case => self.case(scope),
            Run::Columns(run) => run_over(&run),
            Run::Math(compute) => run_over(&|args| {
                args.finish(Values::Double(args.operands[0].doubles().iter().map(|&value| compute(value)).collect()))
            }),
            Run::Text(write) => run_over(&|args| args.map_texts_except(args.nulls(), &write)),
            Run::Rows(compute) => run_over(&|args| args.map_rows(&compute)),
            Run::RowsWithNulls(compute) => run_over(&|args| args.map_rows_except(args.nulls_in(1), &compute)),
        }
    }

    fn until(&self, decisive: bool, scope: &Scope) -> Result<Rc<Column>> {
        let (mut open, mut unknown) = (vec![true; scope.len], vec![false; scope.len]);
        for arg in &self.args {
            let condition = arg.test_where(scope, &open)?;
            open.iter_mut().zip(rows_equal_to(decisive, &condition)).for_each(|(open, decided)| *open &= !decided);
            if let Some(nulls) = &condition.nulls {
                unknown.iter_mut().zip(nulls).for_each(|(unknown, null)| *unknown |= null);
            }
            if !open.contains(&true) {
                break;
            }
        }
        unknown.iter_mut().zip(&open).for_each(|(unknown, open)| *unknown &= open);
        open.iter_mut().for_each(|open| *open ^= decisive);
        Ok(Rc::new(Column::new(Values::Bool(open), unknown)))
    }

    /// Lays the branches' values end to end, and picks one of them for each row.
    fn case(&self, scope: &Scope) -> Result<Rc<Column>> {
        let (mut open, mut picks) = (vec![true; scope.len], vec![0; scope.len]);
        let (mut parts, mut start) = (Vec::new(), 0);
        for branch in self.args.chunks(2) {
            let mut hits = match branch {
                [when, _] => rows_equal_to(true, &*when.test_where(scope, &open)?),
                _ => open.clone(),
            };
            hits.iter_mut().zip(&mut open).for_each(|(hit, open)| (*hit, *open) = (*hit & *open, !*hit & *open));
            if !hits.contains(&true) {
                continue;
            }
            let part = match &branch[branch.len() - 1] {
                Node::Constant(constant) => {
                    picks.iter_mut().zip(&hits).for_each(|(pick, &hit)| *pick |= u32::from(hit) * start);
                    constant.clone()
                }
                then => {
                    let positions = positions(&hits);
                    let part = then.evaluate_at(scope, &positions)?;
                    for (index, &at) in positions.iter().enumerate() {
                        picks[at as usize] = start + part.at(index) as u32;
                    }
                    part
                }
            };
            start += part.column.len() as u32;
            parts.push(part);
            if !open.contains(&true) {
                break;
            }
        }
        Ok(if parts.len() == 1 { parts.remove(0).column } else { picked(&parts, &picks) })
    }
}

/// The given rows of the operands' columns laid end to end.
pub fn picked(parts: &[Operand], picks: &[u32]) -> Rc<Column> {
    let whole: Vec<_> = parts.iter().map(|part| (&*part.column, 0..part.column.len())).collect();
    Rc::new(Column::concat(&whole).take(picks))
}

/// `false` for a null.
pub fn rows_equal_to(wanted: bool, condition: &Column) -> Vec<bool> {
    let values = if let Values::Bool(values) = &condition.values { &values[..] } else { &[] };
    match &condition.nulls {
        None => values.iter().map(|&value| value == wanted).collect(),
        Some(nulls) => values.iter().zip(nulls).map(|(&value, &null)| (value == wanted) & !null).collect(),
    }
}

/// Without a branch, which a condition on random data would mispredict.
fn positions(wanted: &[bool]) -> Vec<u32> {
    let (mut positions, mut count) = (vec![0; wanted.len()], 0);
    for (at, &is_wanted) in wanted.iter().enumerate() {
        positions[count] = at as u32;
        count += usize::from(is_wanted);
    }
    positions.truncate(count);
    positions
}
