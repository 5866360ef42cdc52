//! An entry's timer, and its place in the queue of its clock.

use super::heap::Ranked;
use super::store::Slot;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Clock {
    /// Fires when the watermark reaches it.
    #[default]
    Event,
    /// Fires when the time of day has passed it.
    Processing,
    /// The end of a TTL.
    Expiry,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Timer {
    pub due: i64,
    /// Names the one place in a queue that stands for this timer. 0 if it is not set.
    pub ticket: u32,
    pub clock: Clock,
    /// Whether it has been put off past the time that it was first set for.
    pub is_overdue: bool,
    /// Kept here, where it takes no room: whether the entry is in use.
    pub is_live: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Queued {
    pub due: i64,
    pub slot: Slot,
    pub ticket: u32,
}

impl Ranked for Queued {
    #[inline]
    fn rank(&self) -> i64 {
        self.due
    }
}
