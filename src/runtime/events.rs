//! The queue that moves a job's clock from event to event.

use crate::data::Nanos;
use std::cmp::Ordering;
use std::collections::{BinaryHeap, VecDeque};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Event {
    /// A subtask ends its step, or looks for work. It ignores all but the latest `ticket` that it has handed out.
    Resume {
        subtask: u32,
        ticket: u32,
    },
    /// An operator's timer may be due.
    Timer {
        subtask: u32,
    },
    Flush {
        timer: u32,
    },
    Debloat,
    TriggerCheckpoint,
    /// An aligned checkpoint has waited long enough, and its barriers begin to overtake.
    Overtake {
        checkpoint: u32,
    },
    CompleteCheckpoint {
        checkpoint: u32,
    },
    ExpireCheckpoint {
        checkpoint: u32,
    },
    Restart {
        region: u32,
    },
}

/// Events at the same time come out in the order in which they went in.
#[derive(Default)]
pub struct EventQueue {
    heap: BinaryHeap<Scheduled>,
    scheduled: u64,
    /// The time of the last event that came out.
    now: Nanos,
    /// Half of all events are for that same time. They come after any that the heap has for it.
    immediate: VecDeque<Event>,
}

#[derive(PartialEq, Eq)]
struct Scheduled {
    time: Nanos,
    number: u64,
    event: Event,
}

impl EventQueue {
    pub fn schedule(&mut self, time: Nanos, event: Event) {
        if time == self.now {
            return self.immediate.push_back(event);
        }
        self.scheduled += 1;
        self.heap.push(Scheduled { time, number: self.scheduled, event });
    }

    pub fn next_time(&self) -> Option<Nanos> {
        if self.immediate.is_empty() { self.heap.peek().map(|next| next.time) } else { Some(self.now) }
    }

    pub fn pop(&mut self) -> Option<(Nanos, Event)> {
        self.now = self.next_time()?;
        let is_in_heap = self.heap.peek().is_some_and(|next| next.time == self.now);
        Some((self.now, if is_in_heap { self.heap.pop()?.event } else { self.immediate.pop_front()? }))
    }

    pub fn clear(&mut self) {
        self.heap.clear();
        self.immediate.clear();
    }
}

/// The earliest is the greatest, and so leaves the heap first.
impl Ord for Scheduled {
    fn cmp(&self, other: &Self) -> Ordering {
        (other.time, other.number).cmp(&(self.time, self.number))
    }
}

impl PartialOrd for Scheduled {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
