//! How much of our own memory a job's buffers take. Wide edges can queue more than WebAssembly has.

use crate::error::{Error, Result};
use std::cell::Cell;
use std::rc::Rc;

const MAX_BYTES: u64 = 1536 << 20;

/// A part of the total, for as long as it lives.
#[derive(Default)]
pub struct Footprint {
    total: Rc<Cell<u64>>,
    bytes: u64,
}

impl Footprint {
    pub fn part(&self, bytes: u64) -> Self {
        let mut part = Self { total: self.total.clone(), bytes: 0 };
        part.grow(bytes);
        part
    }

    pub fn grow(&mut self, bytes: u64) {
        self.bytes += bytes;
        self.total.set(self.total.get() + bytes);
    }

    pub fn check(&self) -> Result<()> {
        if self.total.get() <= MAX_BYTES {
            return Ok(());
        }
        let message = format!("The records that wait between the job's tasks take more than {} MB", MAX_BYTES >> 20);
        Err(Error::limit(message).with_hint(
            "Relieve the backpressure, or lower the parallelism or taskmanager.memory.segment-size: \
             a shuffle has buffers for each pair of subtasks.",
        ))
    }
}

impl Drop for Footprint {
    fn drop(&mut self) {
        self.total.set(self.total.get() - self.bytes);
    }
}
