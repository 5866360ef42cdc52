//! From a snapshot to a picture: where tasks, external systems and edges go, and the marks that move along the edges.

mod diagram;
mod flow;
mod layers;
mod layout;
mod marks;
mod route;
mod subtasks;

pub use diagram::Part;
pub use layout::{Direction, Layout, Measures, Size};
pub use marks::{Mark, Marks, Shape};
pub use route::Point;
pub use subtasks::Subtasks;

#[cfg(test)]
mod tests;
