//! Bounds on what a script may ask for, so that none overflows the stack or freezes the page.

use crate::data::{TypeKind, Value};
use crate::error::{Error, Result};
use crate::expr::Expr;
use std::cell::Cell;

pub const MAX_SCRIPT_BYTES: usize = 4 << 20;
/// Of parentheses, subqueries, views and types.
pub const MAX_NESTING: usize = 100;
/// In a statement's plan, with each view counted as often as it is used.
pub const MAX_PLAN_NODES: usize = 20_000;
/// From a source to a sink. A subquery or a join takes a few.
pub const MAX_PLAN_DEPTH: usize = 200;
pub const MAX_JOBS: usize = 1_000;
pub const MAX_PATTERN_VARIABLES: usize = 100;
const MAX_COLUMNS: usize = 5_000;
const MAX_GROUPING_SETS: usize = 1_024;
const MAX_PLANNING_STEPS: usize = 5_000_000;
/// So the text that a script copies, computes or puts out is at most 160 MB.
const BYTES_PER_STEP: usize = 32;

pub fn too_deep() -> Error {
    Error::limit(format!("This is nested more than {MAX_NESTING} deep"))
        .with_hint("A run of ANDs or ORs needs no parentheses. Split other nesting into several jobs.")
}

pub fn check_column_count(count: usize) -> Result<()> {
    if count > MAX_COLUMNS {
        let error = Error::limit(format!("A row can have at most {MAX_COLUMNS} fields"));
        return Err(error.with_hint("Leave out those that the job does not use, or gather some in a MAP."));
    }
    Ok(())
}

pub fn check_grouping_sets(count: usize) -> Result<()> {
    if count > MAX_GROUPING_SETS {
        return Err(Error::limit(format!("A GROUP BY can have at most {MAX_GROUPING_SETS} grouping sets"))
            .with_hint("CUBE doubles them with each key. List those that you need in GROUPING SETS."));
    }
    Ok(())
}

/// Types share their parts, so a short script can describe a vast one.
pub fn check_type(kind: &TypeKind) -> Result<()> {
    fn visit(kind: &TypeKind, depth: usize, fields_seen: &mut usize) -> Result<()> {
        *fields_seen += 1;
        check_column_count(*fields_seen - 1)?;
        let mut descend = |part: &TypeKind| visit(part, depth + 1, fields_seen);
        match kind {
            _ if depth > MAX_NESTING => Err(too_deep()),
            TypeKind::Array(item) => descend(&item.kind),
            TypeKind::Map(key, value) => descend(&key.kind).and_then(|()| descend(&value.kind)),
            TypeKind::Row(fields) => fields.iter().try_for_each(|field| descend(&field.data_type.kind)),
            _ => Ok(()),
        }
    }
    visit(kind, 0, &mut 0)
}

/// The work of planning one script. Views and unions multiply expressions, so the script's length does not bound it.
#[derive(Default)]
pub struct Budget {
    steps: Cell<usize>,
}

impl Budget {
    pub fn spend(&self, steps: usize) -> Result<()> {
        self.steps.set(self.steps.get().saturating_add(steps));
        if self.steps.get() > MAX_PLANNING_STEPS {
            return Err(Error::limit("This script is too large to plan once its views and constants are written out")
                .with_hint("Run its statements as several scripts, or use fewer views and unions."));
        }
        Ok(())
    }

    pub fn spend_on_bytes(&self, bytes: usize) -> Result<()> {
        self.spend(1 + bytes / BYTES_PER_STEP)
    }

    pub fn spend_on_value(&self, value: &Value) -> Result<()> {
        self.spend_on_bytes(bytes_of(value))
    }

    pub fn spend_on(&self, expr: &Expr) -> Result<()> {
        self.spend_on_bytes(expr.as_literal().map_or(0, bytes_of))?;
        expr.as_call().map_or(Ok(()), |(_, arguments)| arguments.iter().try_for_each(|part| self.spend_on(part)))
    }
}

fn bytes_of(value: &Value) -> usize {
    match value {
        Value::Text(text) => text.len(),
        Value::Binary(bytes) => bytes.len(),
        Value::List(items) | Value::Row(items) => items.iter().map(bytes_of).sum(),
        _ => 8,
    }
}
