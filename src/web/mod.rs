//! The only code that knows about JavaScript.

mod clock;
mod config;
mod convert;
mod environment;
mod job;
mod memory;
mod overview;
mod painter;
#[cfg(feature = "tools")]
mod programs;
mod rows;
mod secrets;
#[cfg(feature = "tools")]
mod sql_words;
mod subtasks;
#[cfg(feature = "tools")]
mod what_if;
