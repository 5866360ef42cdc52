//! How much of our own memory subtasks, channels and queued records take. WebAssembly has 4 GB for all jobs on a page.

use crate::error::{Error, Result};
use std::cell::Cell;
use std::rc::Rc;

const MAX_PAGE_BYTES: u64 = 1536 << 20;
/// A job that takes less runs on when others have used up the page's memory.
const SMALL_JOB_BYTES: u64 = 16 << 20;

thread_local! {
    static PAGE_BYTES: Cell<u64> = const { Cell::new(0) };
}

/// A part of a job's total, for as long as it lives.
#[derive(Default)]
pub struct Footprint {
    job_bytes: Rc<Cell<u64>>,
    bytes: u64,
}

impl Footprint {
    /// Another part of the same job's.
    pub fn part(&self, bytes: u64) -> Self {
        let mut part = Self { job_bytes: self.job_bytes.clone(), bytes: 0 };
        part.resize(bytes);
        part
    }

    /// A part for what a job is about to build, if the page has room.
    pub fn reserve(&self, bytes: u64) -> Result<Self> {
        if PAGE_BYTES.get() + bytes > MAX_PAGE_BYTES {
            return Err(over_limit("Lower the parallelism, or dispose of environments that you no longer need."));
        }
        Ok(self.part(bytes))
    }

    pub fn grow(&mut self, bytes: u64) {
        self.resize(self.bytes + bytes);
    }

    fn resize(&mut self, bytes: u64) {
        self.job_bytes.set(self.job_bytes.get() - self.bytes + bytes);
        PAGE_BYTES.set(PAGE_BYTES.get() - self.bytes + bytes);
        self.bytes = bytes;
    }

    /// Whether a running job may go on.
    pub fn check(&self) -> Result<()> {
        if PAGE_BYTES.get() > MAX_PAGE_BYTES && self.job_bytes.get() > SMALL_JOB_BYTES {
            return Err(over_limit("Relieve the backpressure, or lower the parallelism of a shuffle."));
        }
        Ok(())
    }
}

impl Drop for Footprint {
    fn drop(&mut self) {
        self.resize(0);
    }
}

fn over_limit(hint: &str) -> Error {
    let megabytes = MAX_PAGE_BYTES >> 20;
    Error::limit(format!("The subtasks, channels and queued records of all jobs take more than {megabytes} MB"))
        .with_hint(hint)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_page_refuses_new_jobs_and_fails_only_large_ones() {
        let (small, large) = (Footprint::default().part(1000), Footprint::default());
        let queued = large.part(MAX_PAGE_BYTES);
        assert!(small.check().is_ok() && large.check().is_err() && Footprint::default().reserve(1).is_err());
        drop(queued);
        assert!(large.check().is_ok() && Footprint::default().reserve(1).is_ok());
    }
}
