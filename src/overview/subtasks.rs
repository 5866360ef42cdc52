//! Which of a task's subtasks go into a snapshot. A page cannot take tens of thousands several times a second.

use crate::metrics::{JobState, SubtaskSnapshot};

/// As many as a card's strip has cells.
const GROUPS: usize = 60;

/// A group gives the subtask that is highest by each of these.
const MEASURES: [fn(&SubtaskSnapshot) -> f64; 3] = [|it| it.shares.busy, |it| it.shares.back_pressured, lateness];

#[derive(Clone, Copy)]
pub enum Subtasks {
    Range {
        from: usize,
        count: usize,
    },
    /// Those that decide how a card looks: three from each group of neighbours, or all if they are no more.
    Notable,
}

impl Subtasks {
    pub fn among(self, all: &[SubtaskSnapshot]) -> Vec<SubtaskSnapshot> {
        match self {
            Subtasks::Range { from, count } => all.iter().skip(from).take(count).cloned().collect(),
            Subtasks::Notable if all.len() <= GROUPS * MEASURES.len() => all.to_vec(),
            Subtasks::Notable => {
                let mut notable = Vec::new();
                for group in 0..GROUPS {
                    let group = &all[group * all.len() / GROUPS..(group + 1) * all.len() / GROUPS];
                    for measure in MEASURES {
                        notable.extend(group.iter().max_by(|a, b| measure(a).total_cmp(&measure(b))).cloned());
                    }
                }
                notable
            }
        }
    }
}

/// Highest for the subtask whose watermark the next task waits for.
fn lateness(subtask: &SubtaskSnapshot) -> f64 {
    match subtask.state == JobState::Running && !subtask.is_idle {
        true => subtask.watermark.map_or(f64::INFINITY, |watermark| -watermark),
        false => f64::NEG_INFINITY,
    }
}
