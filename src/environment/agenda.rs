//! Which job has the next event. The time that this takes does not grow with the jobs that have nothing to do.

use super::JobId;
use crate::data::Nanos;
use crate::runtime::Job;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

#[derive(Default)]
pub struct Agenda {
    /// By job.
    entries: Vec<Entry>,
    /// It may also hold times that a job's next event no longer has.
    queue: BinaryHeap<Reverse<(Nanos, JobId)>>,
    /// The jobs that have changed, and those that wait for rows from elsewhere.
    watched: Vec<JobId>,
}

struct Entry {
    /// When the job began, on the environment's clock.
    start: Nanos,
    queued_for: Option<Nanos>,
    is_watched: bool,
}

impl Agenda {
    pub fn add(&mut self, start: Nanos) {
        self.entries.push(Entry { start, queued_for: None, is_watched: false });
        self.watch(self.entries.len() - 1);
    }

    pub fn start_of(&self, id: JobId) -> Nanos {
        self.entries[id].start
    }

    /// Must follow whatever may change a job's next event.
    pub fn watch(&mut self, id: JobId) {
        if !std::mem::replace(&mut self.entries[id].is_watched, true) {
            self.watched.push(id);
        }
    }

    /// Of two events at one time, that of the older job comes first.
    pub fn next_event(&mut self, jobs: &mut [Job], now: Nanos) -> Option<(Nanos, JobId)> {
        self.watched.retain(|&id| {
            let (job, entry) = (&mut jobs[id], &mut self.entries[id]);
            entry.is_watched = !job.has_ended() && job.wake_fed_sources(now - entry.start);
            let time = job.next_event_time().map(|time| entry.start.saturating_add(time));
            if let Some(time) = time.filter(|_| time != entry.queued_for) {
                self.queue.push(Reverse((time, id)));
            }
            entry.queued_for = time;
            entry.is_watched
        });
        loop {
            let Reverse((time, id)) = *self.queue.peek()?;
            if self.entries[id].queued_for == Some(time) {
                return Some((time, id));
            }
            self.queue.pop();
        }
    }
}
