//! Scalar expressions: typed as Flink types them, and evaluated a column at a time.
//!
//! An [`Expr`] is built from the leaves up, and each constructor checks its arguments and adds the implicit casts.
//! An [`Evaluator`] runs expressions over batches. Each built-in is one entry in a table under `functions/`, and
//! `java/` holds the behaviour that Flink takes from the JDK.

mod args;
mod cast;
mod decimal;
mod display;
mod evaluate;
mod function;
mod functions;
mod java;
mod json;
mod lists;
mod literal;
mod moment;
mod order;
mod simplify;
mod tree;
mod types;
mod zone;

pub use cast::convert as cast_value;
pub use decimal::Decimal;
pub use evaluate::Evaluator;
pub use functions::{Callable, function_names, is_niladic};
pub use java::date_pattern::{DatePattern, Dialect as DateDialect};
pub use java::regex::Regex;
pub use moment::Moment;
pub use tree::{Call, Expr, ExprKind, MAX_DEPTH};
pub use types::common_type;
pub use zone::Zone;
