//! Attempts by their start, laid out as in Java's `PriorityQueue`.
//!
//! Of several matches with one start, Flink emits the one that comes to the top of such a queue first.

use super::attempts::Attempt;

#[derive(Default)]
pub struct Queue(pub Vec<Attempt>);

impl Queue {
    pub fn push(&mut self, attempt: Attempt) {
        let mut place = self.0.len();
        self.0.push(attempt);
        while place > 0 && self.0[place].start < self.0[(place - 1) / 2].start {
            self.0.swap(place, (place - 1) / 2);
            place = (place - 1) / 2;
        }
    }

    /// It must not be empty.
    pub fn pop(&mut self) -> Attempt {
        let first = self.0.swap_remove(0);
        self.sink(0);
        first
    }

    pub fn drop_before(&mut self, start: i64) {
        self.0.retain(|attempt| attempt.start >= start);
        (0..self.0.len() / 2).rev().for_each(|place| self.sink(place));
    }

    fn sink(&mut self, mut place: usize) {
        loop {
            let children = (2 * place + 1..=2 * place + 2).filter(|&child| child < self.0.len());
            match children.min_by_key(|&child| self.0[child].start) {
                Some(child) if self.0[child].start < self.0[place].start => {
                    self.0.swap(place, child);
                    place = child;
                }
                _ => return,
            }
        }
    }
}

impl FromIterator<Attempt> for Queue {
    fn from_iter<I: IntoIterator<Item = Attempt>>(attempts: I) -> Self {
        let mut queue = Self::default();
        attempts.into_iter().for_each(|attempt| queue.push(attempt));
        queue
    }
}
