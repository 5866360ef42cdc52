//! Text to syntax tree. Each rule of the grammar is a plain function over the token stream.

mod aggregates;
mod alterations;
pub mod ast;
mod calls;
mod definitions;
mod expressions;
mod from;
mod hints;
mod lexer;
mod parser;
mod patterns;
mod queries;
mod reserved;
mod statements;
mod types;

pub use aggregates::AGGREGATES;
pub use lexer::tokenize;
pub use parser::{Parser, unsupported};
pub use reserved::RESERVED_WORDS;
pub use types::multiset;

/// A type as a column's definition spells it.
#[cfg(feature = "tools")]
pub fn parse_type(text: &str) -> crate::error::Result<crate::data::DataType> {
    let tokens = tokenize(text)?;
    let mut parser = Parser::new(text, &tokens);
    let data_type = parser.data_type()?;
    match parser.peek().kind {
        lexer::Kind::End => Ok(data_type),
        _ => Err(crate::error::Error::syntax(format!("`{text}` is not a type"))),
    }
}
