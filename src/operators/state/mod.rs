//! Keyed state, and the one operator that every stateful SQL operator's [`Logic`] runs in.
//!
//! A [`Store`] maps keys to entries. An [`Entry`] is bytes: its key, a value, sorted items, and one timer.

mod budget;
mod bundle;
mod emitter;
mod entry;
mod heap;
mod items;
mod keyed;
mod logic;
mod sort_key;
mod spill;
mod store;
mod timers;
mod upcoming;

pub use bundle::Bundle;
pub use emitter::Emitter;
pub use entry::{Entry, read_word, write_word};
pub use heap::{Heap, Ranked};
pub use items::{Item, Items, Place};
pub use keyed::{Keyed, MakeLogic};
pub use logic::{Logic, Row, Step};
pub use sort_key::{Order, sortable, unsortable, write_sortable};
pub use store::{Slot, Store};
pub use timers::Clock;
pub use upcoming::Upcoming;
