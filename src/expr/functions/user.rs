//! Calls to the functions that users register.

use crate::data::{Column, DataType, TypeKind};
use crate::error::{Error, Result};
use crate::expr::args::Args;
use crate::expr::function::{Function, Run, Volatility, applying, function, returns};
use crate::expr::{Expr, ExprKind};
use std::fmt;
use std::rc::Rc;

/// Nothing is known of what it does, so it is never folded and runs once for each row.
const USER: Function = function("$USER", ".*", returns::first, Run::Columns(run)).varying(Volatility::Random);

/// Takes a whole column for each parameter, and their length.
type Evaluate = dyn Fn(&[Rc<Column>], usize) -> Result<Rc<Column>>;

#[derive(Clone)]
pub struct Callable {
    pub name: Rc<str>,
    pub evaluate: Rc<Evaluate>,
}

impl Callable {
    /// Converts each argument to its parameter's type, where Flink would without a CAST.
    pub fn call(self, parameters: &[DataType], result: DataType, args: &[Expr]) -> Result<Expr> {
        let mut fitted: Vec<Expr> = Vec::new();
        for (arg, parameter) in args.iter().zip(parameters) {
            fitted.extend(arg.clone().assign_to(parameter));
        }
        if args.len() != parameters.len() || fitted.len() != parameters.len() {
            let types: Vec<String> = parameters.iter().map(|parameter| parameter.kind.to_string()).collect();
            return Err(applying(Error::invalid(format!("it takes ({})", types.join(", "))), &self.name, args));
        }
        fitted.insert(0, Expr { kind: ExprKind::Callable(self), data_type: TypeKind::Boolean.nullable() });
        Expr::typed_call(&USER, fitted, result).within_limits()
    }
}

fn run(args: &Args) -> Result<Rc<Column>> {
    let ExprKind::Callable(callable) = &args.exprs[0].kind else {
        return Err(Error::internal("A call lost its function"));
    };
    (callable.evaluate)(&args.expanded()?[1..], args.len)
}

impl PartialEq for Callable {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl fmt::Debug for Callable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)
    }
}
