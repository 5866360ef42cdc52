//! The parts of the JDK whose behaviour shows through Flink's functions.

pub mod date_pattern;
mod date_reader;
mod date_writer;
pub mod printf;
pub mod random;
pub mod regex;
pub mod regex_syntax;
pub mod url;
