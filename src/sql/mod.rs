//! Flink SQL, from text to operator graphs: `syntax`, then `bind`, `optimize` and `translate`.

mod alter;
mod bind;
mod catalog;
mod define;
mod explain;
mod index;
mod limits;
mod listing;
mod optimize;
mod plan;
mod session;
mod syntax;
mod translate;

pub use catalog::Catalog;
pub use session::{Effect, Outcome, execute, explain};
#[cfg(feature = "tools")]
pub use syntax::parse_type;
pub use syntax::{AGGREGATES, RESERVED_WORDS};
