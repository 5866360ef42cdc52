//! What each operator counts, and how a view adds that up to a task's I/O.

use super::{Io, Reporting, View};
use std::ops::{Add, AddAssign, Sub};

#[derive(Clone, Copy, Debug, Default)]
pub struct OperatorCounters {
    /// What a source read, or any other operator took in.
    pub records_in: u64,
    pub records_out: u64,
    /// Each record that left the task counts once, however many edges it took.
    pub network_records_out: u64,
    pub network_bytes_in: u64,
    pub network_bytes_out: u64,
    pub external_bytes: u64,
}

/// How an operator touches what lies outside its task.
#[derive(Clone, Copy, Debug, Default)]
pub struct Boundary {
    pub reads_network: bool,
    pub source: Option<Reporting>,
    pub sink: Option<Reporting>,
    /// Flink keeps a sink writer's commit messages out of all its counts, but not the older file writer's.
    pub is_sink_writer: bool,
}

impl Boundary {
    /// The operator's part of its task's I/O.
    pub fn task_io(&self, counters: &OperatorCounters, view: View) -> Io {
        let records = |side: Option<Reporting>| side.is_some_and(|reporting| view.counts_records(reporting));
        let bytes = |side: Option<Reporting>| side.is_some_and(|reporting| view.counts_bytes(reporting));
        let only_if = |condition: bool, count: u64| if condition { count as f64 } else { 0.0 };
        let hides_commit_messages = self.is_sink_writer || (self.sink.is_some() && view == View::Complete);
        Io {
            records_in: only_if(self.reads_network || records(self.source), counters.records_in),
            records_out: only_if(!hides_commit_messages, counters.network_records_out)
                + only_if(records(self.sink), counters.records_in),
            bytes_in: counters.network_bytes_in as f64 + only_if(bytes(self.source), counters.external_bytes),
            bytes_out: counters.network_bytes_out as f64 + only_if(bytes(self.sink), counters.external_bytes),
        }
    }

    /// Flink's own operator counters for records, and the operator's part of its task's bytes.
    pub fn operator_io(&self, counters: &OperatorCounters, view: View) -> Io {
        let in_flink = self.task_io(counters, View::Flink2);
        Io {
            records_in: if self.source.is_some() { in_flink.records_in } else { counters.records_in as f64 },
            records_out: if self.is_sink_writer { in_flink.records_out } else { counters.records_out as f64 },
            ..self.task_io(counters, view)
        }
    }
}

impl OperatorCounters {
    #[inline]
    fn combined(self, other: Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        Self {
            records_in: combine(self.records_in, other.records_in),
            records_out: combine(self.records_out, other.records_out),
            network_records_out: combine(self.network_records_out, other.network_records_out),
            network_bytes_in: combine(self.network_bytes_in, other.network_bytes_in),
            network_bytes_out: combine(self.network_bytes_out, other.network_bytes_out),
            external_bytes: combine(self.external_bytes, other.external_bytes),
        }
    }
}

impl Add for OperatorCounters {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        self.combined(other, u64::add)
    }
}

impl Sub for OperatorCounters {
    type Output = Self;

    fn sub(self, earlier: Self) -> Self {
        self.combined(earlier, u64::sub)
    }
}

impl AddAssign for Io {
    fn add_assign(&mut self, other: Self) {
        self.records_in += other.records_in;
        self.records_out += other.records_out;
        self.bytes_in += other.bytes_in;
        self.bytes_out += other.bytes_out;
    }
}

impl Io {
    pub fn scaled(self, factor: f64) -> Self {
        Self {
            records_in: self.records_in * factor,
            records_out: self.records_out * factor,
            bytes_in: self.bytes_in * factor,
            bytes_out: self.bytes_out * factor,
        }
    }
}
