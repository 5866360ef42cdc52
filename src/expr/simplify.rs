//! Constant folding, and those of Calcite's simplifications that change a plan or a result.

use super::cast::is_implicit;
use super::function::Function;
use super::functions::{connect, predicate};
use super::types::is_integer;
use super::{Expr, ExprKind, Zone};
use crate::data::{DataType, IdSet, Value};

impl Expr {
    /// A simpler expression of the same type. A constant part that fails is left to fail on the first row.
    pub fn fold(&self, zone: &Zone) -> Expr {
        let ExprKind::Call(call) = &self.kind else { return self.clone() };
        let args = call.args.iter().map(|arg| arg.fold_argument(zone)).collect();
        let folded = simplified(call.function, args, &self.data_type);
        let is_constant = folded.as_call().is_some_and(|(_, args)| {
            folded.is_deterministic() && args.iter().all(|arg| arg.as_literal().is_some() || arg.as_symbol().is_some())
        });
        match is_constant.then(|| folded.evaluate_constant(zone)) {
            Some(Ok(value)) => Expr::literal(value, self.data_type.clone()),
            _ => Expr { data_type: self.data_type.clone(), ..folded },
        }
    }

    /// Built JSON stays a call, since that is what tells JSON_OBJECT and JSON_ARRAY not to quote it.
    fn fold_argument(&self, zone: &Zone) -> Expr {
        if matches!(self.as_call(), Some(("JSON" | "JSON_OBJECT" | "JSON_ARRAY", _))) {
            self.clone()
        } else {
            self.fold(zone)
        }
    }
}

fn simplified(function: &'static Function, mut args: Vec<Expr>, data_type: &DataType) -> Expr {
    let is_null = |arg: &Expr| arg.as_literal() == Some(&Value::Null);
    let is_never_null = |arg: &Expr| arg.as_literal().map_or(!arg.data_type.nullable, |value| *value != Value::Null);
    match function.name {
        name @ ("AND" | "OR") => {
            let decisive = Value::Bool(name == "OR");
            if args.iter().any(|arg| arg.as_literal() == Some(&decisive)) {
                return Expr::boolean(name == "OR");
            }
            if has_opposite_null_tests(&args) {
                return Expr::boolean(name == "OR");
            }
            args.retain(|arg| !matches!(arg.as_literal(), Some(Value::Bool(_))));
            return connect(name, args);
        }
        "NOT" => return negated(args.remove(0)),
        name @ ("IS NULL" | "IS NOT NULL") if is_never_null(&args[0]) => return Expr::boolean(name != "IS NULL"),
        "=" | "<>" | "<" | "<=" | ">" | ">=" if args.iter().any(is_null) => return Expr::null(),
        name @ ("=" | "<>" | "<" | "<=" | ">" | ">=") if args[0] == args[1] && args[0].is_deterministic() => {
            let holds = Expr::boolean(name.ends_with('='));
            if is_never_null(&args[0]) {
                return holds;
            }
            let unknown = Expr::literal(Value::Null, data_type.clone());
            return predicate("CASE", vec![predicate("IS NOT NULL", vec![args.remove(0)]), holds, unknown]);
        }
        "COALESCE" => {
            args.retain(|arg| !is_null(arg));
            args.truncate(args.iter().position(is_never_null).map_or(args.len(), |last| last + 1));
            if args.len() < 2 {
                return args.pop().unwrap_or_else(Expr::null);
            }
        }
        "CASE" => {
            args = reachable_branches(&args);
            let otherwise = &args[args.len() - 1];
            if args.iter().skip(1).step_by(2).all(|then| then == otherwise) && otherwise.is_deterministic()
                || args.len() == 1
            {
                return otherwise.clone();
            }
        }
        name @ ("+" | "-" | "*" | "/") if args.len() == 2 => {
            let neutral = i64::from(matches!(name, "*" | "/"));
            let is_idle = |kept: &Expr, other: &Expr| *kept.type_kind() == data_type.kind && is_number(other, neutral);
            if is_idle(&args[0], &args[1]) {
                return args.remove(0);
            }
            if matches!(name, "+" | "*") && is_idle(&args[1], &args[0]) {
                return args.remove(1);
            }
        }
        "CAST" | "TRY_CAST" => match args[0].as_call() {
            _ if *args[0].type_kind() == data_type.kind => return args.remove(0),
            Some(("CAST", [inner])) if *inner.type_kind() == data_type.kind && is_widening(inner, &args[0]) => {
                return inner.clone();
            }
            _ => {}
        },
        _ => {}
    }
    Expr::typed_call(function, args, data_type.clone())
}

fn is_number(expr: &Expr, number: i64) -> bool {
    match expr.as_literal() {
        Some(&Value::Double(value)) => value == number as f64,
        _ => is_integer(expr.type_kind()) && expr.as_long() == Some(number),
    }
}

fn is_widening(from: &Expr, to: &Expr) -> bool {
    is_integer(from.type_kind()) && is_integer(to.type_kind()) && is_implicit(from.type_kind(), to.type_kind())
}

/// Such as `x IS NULL` beside `x IS NOT NULL`.
fn has_opposite_null_tests(conditions: &[Expr]) -> bool {
    let tested = |test| {
        let subjects = conditions.iter().filter_map(Expr::as_call).filter(move |(name, _)| *name == test);
        subjects.filter_map(|(_, args)| args[0].as_column())
    };
    let mut present = IdSet::default();
    present.extend(tested("IS NOT NULL"));
    tested("IS NULL").any(|column| present.contains(&column))
}

fn negated(condition: Expr) -> Expr {
    const OPPOSITES: [(&str, &str); 4] = [("=", "<>"), ("<", ">="), (">", "<="), ("IS NULL", "IS NOT NULL")];
    if let Some((name, args)) = condition.as_call() {
        if name == "NOT" {
            return args[0].clone();
        }
        if let Some(&(one, other)) = OPPOSITES.iter().find(|&&(one, other)| name == one || name == other) {
            return predicate(if name == one { other } else { one }, args.to_vec());
        }
    }
    predicate("NOT", vec![condition])
}

fn reachable_branches(args: &[Expr]) -> Vec<Expr> {
    let mut kept = Vec::new();
    for branch in args.chunks(2) {
        match (branch, branch[0].as_literal()) {
            ([last], _) | ([_, last], Some(Value::Bool(true))) => {
                kept.push(last.clone());
                break;
            }
            (_, Some(_)) => {}
            _ => kept.extend_from_slice(branch),
        }
    }
    kept
}
