//! The buffers between one producer subtask and one consumer subtask. What is in them stands in a `Queue`.
//!
//! Positions count bytes from the channel's start. Records span buffers, so a buffer is just a position too.

use std::collections::VecDeque;

/// Most records only lower the `room` in the open buffer, which is therefore kept apart, in `Network::rooms`.
#[derive(Default)]
pub struct Channel {
    pub partition: u32,
    pub gate: u32,
    pub queue: u32,
    /// The size of the next buffer, which debloating changes.
    pub buffer_bytes: u32,
    pub is_remote: bool,
    /// How many of the closed buffers have moved to the TaskManager of a remote consumer.
    pub at_receiver: u32,
    /// The latest checkpoint whose barrier was written, and whose barrier the consumer knows of.
    pub barrier_written: u32,
    pub barrier_seen: u32,
    /// Where the closed buffers end that the consumer has not freed.
    closed: VecDeque<u64>,
    last_closed: u64,
    /// Where the buffer that is being filled will end; `last_closed` if there is none.
    open_end: u64,
}

impl Channel {
    /// The buffers that it takes from its producer's pool.
    pub fn held_buffers(&self) -> u32 {
        self.closed_at_producer() + u32::from(self.open_end > self.last_closed)
    }

    pub fn closed_at_producer(&self) -> u32 {
        self.closed.len() as u32 - self.at_receiver
    }

    pub fn has_closed_buffers(&self) -> bool {
        !self.closed.is_empty()
    }

    pub fn written_bytes(&self, room: u32) -> u64 {
        self.open_end - u64::from(room)
    }

    /// Flink counts bytes as sent when their buffer closes.
    pub fn sent_bytes(&self) -> u64 {
        self.last_closed
    }

    /// Opens and closes buffers for `bytes` more, and returns the room that is left. A debloated buffer still has
    /// room for the `rest_of_record` that opens it, which is asked for with the bytes that are left to write.
    pub fn fill(&mut self, room: u32, bytes: u64, segment_bytes: u32, rest_of_record: &dyn Fn(u64) -> u64) -> u32 {
        let end = self.written_bytes(room) + bytes;
        while end >= self.open_end && self.last_closed < end {
            if self.open_end > self.last_closed {
                self.close(0);
            } else {
                let least = if self.buffer_bytes < segment_bytes { rest_of_record(end - self.open_end) } else { 0 };
                self.open_end += least.max(self.buffer_bytes.into()).min(segment_bytes.into());
            }
        }
        (self.open_end - end) as u32
    }

    /// Closes the open buffer, if there is one, with `room` unused.
    pub fn close(&mut self, room: u32) {
        if self.open_end > self.last_closed {
            self.open_end = self.written_bytes(room);
            self.last_closed = self.open_end;
            self.closed.push_back(self.open_end);
        }
    }

    pub fn end_of_closed_buffer_at(&self, position: u64) -> Option<u64> {
        self.closed.iter().copied().find(|&end| end > position)
    }

    /// Returns whether the oldest buffer ended by `read`.
    pub fn free_oldest_buffer(&mut self, read: u64) -> bool {
        let is_read = self.closed.front().is_some_and(|&end| end <= read);
        if is_read {
            self.closed.pop_front();
            self.at_receiver = self.at_receiver.saturating_sub(1);
        }
        is_read
    }

    /// The same connection with nothing in it.
    pub fn emptied(&self, buffer_bytes: u32) -> Self {
        let Self { partition, gate, queue, is_remote, .. } = *self;
        Self { partition, gate, queue, is_remote, buffer_bytes, ..Self::default() }
    }
}
