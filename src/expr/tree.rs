//! The expression tree, and the ways to look into it and rewrite it.

use super::function::{Function, Volatility};
use super::functions::{self, Callable};
use crate::data::{DataType, IdSet, TypeKind, Value};
use crate::error::{Error, Result};
use std::rc::Rc;

/// Trees are walked recursively, on a small stack.
pub const MAX_DEPTH: usize = 200;
/// Views that each use a column twice double the size at each level.
const MAX_SIZE: usize = 200_000;

#[derive(Clone, Debug, PartialEq)]
pub struct Expr {
    pub kind: ExprKind,
    pub data_type: DataType,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ExprKind {
    Column(usize),
    Literal(Value),
    /// A keyword in a call, such as the `DAY` of `EXTRACT(DAY FROM d)`.
    Symbol(Rc<str>),
    /// The first argument of a call to a user's function.
    Callable(Callable),
    Call(Call),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Call {
    pub(super) function: &'static Function,
    pub args: Rc<[Expr]>,
    depth: usize,
    size: usize,
    is_deterministic: bool,
}

impl Call {
    pub fn name(&self) -> &'static str {
        self.function.name
    }
}

impl Expr {
    pub fn column(index: usize, data_type: DataType) -> Self {
        Self { kind: ExprKind::Column(index), data_type }
    }

    pub fn literal(value: Value, data_type: DataType) -> Self {
        Self { kind: ExprKind::Literal(value), data_type }
    }

    /// A keyword, in upper case and with one space between its words.
    pub fn symbol(keyword: &str) -> Self {
        Self { kind: ExprKind::Symbol(keyword.into()), data_type: TypeKind::STRING.not_null() }
    }

    /// Applies a function or an operator, named in any letter case.
    ///
    /// Special syntax becomes plain arguments in the order written, with [`Expr::symbol`] for its keywords:
    /// `EXTRACT [unit, x]`, `FLOOR [x, unit]`, `TRIM [side, characters, text]`, `LIKE [text, pattern, escape]`,
    /// `CASE [when, then, .., else]`, `ITEM [collection, key]`, `IS JSON [text, shape]` and
    /// `JSON_OBJECT [NULL ON NULL, key, value, ..]`. Each clause of `JSON_VALUE` and `JSON_QUERY` is one symbol, such as
    /// `ERROR ON EMPTY`; `DEFAULT ON ERROR` is followed by its value, and `RETURNING` by a null of the type.
    pub fn call(name: &str, args: Vec<Expr>) -> Result<Self> {
        functions::apply(&name.to_ascii_uppercase(), args)?.within_limits()
    }

    /// The conjunction of boolean expressions.
    pub fn and(conditions: Vec<Expr>) -> Self {
        functions::connect("AND", conditions)
    }

    /// A field of a row.
    pub fn field(self, name: &str) -> Result<Self> {
        functions::field_named(self, name)?.within_limits()
    }

    /// A call whose arguments already have the types that the function needs.
    pub(super) fn typed_call(function: &'static Function, args: Vec<Expr>, data_type: DataType) -> Self {
        let (mut depth, mut size, mut is_deterministic) = (0, 1usize, function.volatility == Volatility::Fixed);
        for arg in &args {
            let (arg_depth, arg_size) = arg.depth_and_size();
            depth = depth.max(arg_depth);
            size = size.saturating_add(arg_size);
            is_deterministic &= arg.is_deterministic();
        }
        let call = Call { function, args: args.into(), depth: depth + 1, size, is_deterministic };
        Self { kind: ExprKind::Call(call), data_type }
    }

    fn depth_and_size(&self) -> (usize, usize) {
        if let ExprKind::Call(call) = &self.kind { (call.depth, call.size) } else { (0, 1) }
    }

    pub(super) fn within_limits(self) -> Result<Self> {
        match self.depth_and_size() {
            (depth, _) if depth > MAX_DEPTH => {
                Err(Error::limit(format!("The expression is nested more than {MAX_DEPTH} levels deep")))
            }
            (_, size) if size > MAX_SIZE => Err(Error::limit(format!("The expression has more than {MAX_SIZE} parts"))),
            _ => Ok(self),
        }
    }

    pub(super) fn type_kind(&self) -> &TypeKind {
        &self.data_type.kind
    }

    pub fn as_column(&self) -> Option<usize> {
        if let ExprKind::Column(index) = self.kind { Some(index) } else { None }
    }

    pub fn as_literal(&self) -> Option<&Value> {
        if let ExprKind::Literal(value) = &self.kind { Some(value) } else { None }
    }

    pub fn as_long(&self) -> Option<i64> {
        if let Some(Value::Long(value)) = self.as_literal() { Some(*value) } else { None }
    }

    pub fn as_text(&self) -> Option<&str> {
        if let Some(Value::Text(text)) = self.as_literal() { Some(text) } else { None }
    }

    pub(super) fn as_symbol(&self) -> Option<&str> {
        if let ExprKind::Symbol(keyword) = &self.kind { Some(keyword) } else { None }
    }

    pub fn as_call(&self) -> Option<(&'static str, &[Expr])> {
        if let ExprKind::Call(call) = &self.kind { Some((call.name(), &call.args)) } else { None }
    }

    /// Whether it depends on its row alone, and not on the clock or on chance.
    pub fn is_deterministic(&self) -> bool {
        if let ExprKind::Call(call) = &self.kind { call.is_deterministic } else { true }
    }

    pub fn is_proctime(&self) -> bool {
        matches!(self.as_call(), Some(("PROCTIME", _)))
    }

    /// Whether it uses CURRENT_WATERMARK, and so needs `Evaluator::set_watermark`.
    pub fn reads_watermark(&self) -> bool {
        self.as_call().is_some_and(|(name, args)| name == "CURRENT_WATERMARK" || args.iter().any(Self::reads_watermark))
    }

    pub fn used_columns(&self, used: &mut IdSet) {
        match &self.kind {
            ExprKind::Column(index) => used.insert(*index),
            ExprKind::Call(call) => call.args.iter().for_each(|arg| arg.used_columns(used)),
            _ => {}
        }
    }

    /// Replaces each column with an expression of the same type.
    pub fn substitute(&self, replacement: &dyn Fn(usize) -> Expr) -> Result<Self> {
        self.replace(&mut |part| part.as_column().map(replacement))
    }

    /// Replaces the outermost parts for which `replacement` has an expression of the same type.
    pub fn replace(&self, replacement: &mut dyn FnMut(&Expr) -> Option<Expr>) -> Result<Self> {
        match (replacement(self), &self.kind) {
            (Some(replaced), _) => Ok(replaced),
            (None, ExprKind::Call(call)) => {
                let args = call.args.iter().map(|arg| arg.replace(replacement)).collect::<Result<_>>()?;
                Self::typed_call(call.function, args, self.data_type.clone()).within_limits()
            }
            _ => Ok(self.clone()),
        }
    }

    /// The conditions that must all hold for this one to hold.
    pub fn conjuncts(&self) -> Vec<Expr> {
        match self.as_call() {
            Some(("AND", args)) => args.iter().flat_map(Self::conjuncts).collect(),
            _ if self.as_literal() == Some(&Value::Bool(true)) => Vec::new(),
            _ => vec![self.clone()],
        }
    }
}
