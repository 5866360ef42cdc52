//! A job at one moment, as plain data. `www/lib/snapshot.ts` gives JavaScript the same shapes.
//!
//! Counts are totals so far. Rates and shares are over the last few seconds. Times are since the job began.

use super::{Gauges, View};
use crate::error::Error;
use indexmap::IndexMap;
use serde::Serialize;

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct JobSnapshot {
    pub name: String,
    pub time_ms: f64,
    pub slots: u32,
    pub state: JobState,
    pub metrics: View,
    /// Why the job failed or is restarting.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<Error>,
    pub restarts: u32,
    /// Each comes after its inputs.
    pub vertices: Vec<VertexSnapshot>,
    pub sources: IndexMap<String, SourceSnapshot>,
    pub sinks: IndexMap<String, SinkSnapshot>,
    pub checkpoints: CheckpointsSnapshot,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "UPPERCASE")]
pub enum JobState {
    #[default]
    Running,
    Restarting,
    Finished,
    Failed,
    Canceled,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Io {
    pub records_in: f64,
    pub records_out: f64,
    pub bytes_in: f64,
    pub bytes_out: f64,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct VertexSnapshot {
    pub name: String,
    pub parallelism: u32,
    pub max_parallelism: u32,
    pub slot_sharing_group: String,
    pub state: JobState,
    #[serde(flatten)]
    pub io: Io,
    pub per_second: Io,
    /// Records in and out in each of the last 60 whole seconds, oldest first.
    pub records_in_history: Vec<f64>,
    pub records_out_history: Vec<f64>,
    /// At the end of each of those seconds.
    pub state_bytes_history: Vec<f64>,
    pub inputs: Vec<EdgeSnapshot>,
    pub subtasks: Vec<SubtaskSnapshot>,
    /// In the order in which the name lists them.
    pub operators: Vec<OperatorSnapshot>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct EdgeSnapshot {
    /// The upstream vertex.
    pub vertex: usize,
    pub ship: &'static str,
    /// Why the operators at its ends are not chained, as a sentence.
    pub unchained_because: String,
    /// The same as a word.
    pub unchained_by: &'static str,
    /// Whether the operator that reads it can only ever have one subtask.
    #[serde(skip)]
    pub leads_to_pinned: bool,
    /// On a HASH edge to several subtasks.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub keys: Option<KeySpread>,
    pub records_per_second: f64,
    /// How near its fullest producer is to being backpressured, from 0 to 1.
    pub buffer_usage: f64,
    /// The bytes in its buffers.
    pub queued_bytes: f64,
    /// The barrier furthest from its consumer, if one is in the edge's buffers.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub barrier: Option<QueuedBarrier>,
    /// The latest checkpoint whose barriers have all crossed, or 0, and whether they overtook queued records.
    pub last_checkpoint: u32,
    pub last_barrier_overtook: bool,
    /// How many watermarks its consumers have read.
    pub watermarks: f64,
}

/// From a random sample of the records that have taken an edge.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct KeySpread {
    pub sampled: u32,
    pub distinct: u32,
    /// The commonest key, such as `customer_id = 7`.
    pub hottest: String,
    pub hottest_share: f64,
    pub hottest_subtask: u32,
    /// Each key's hash code, and how often it was sampled.
    #[serde(skip)]
    pub hash_codes: Vec<(u32, u32)>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct QueuedBarrier {
    pub checkpoint: u32,
    /// The share of its channel's queue that is still ahead of it: 1 at the tail, 0 at the consumer.
    pub ahead: f64,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct SubtaskSnapshot {
    pub state: JobState,
    #[serde(flatten)]
    pub io: Io,
    pub per_second: Io,
    /// These three add up to the time that the subtask has run since it last started.
    pub busy_ms: f64,
    pub back_pressured_ms: f64,
    pub idle_ms: f64,
    pub shares: TimeShares,
    /// In milliseconds since 1970. Absent before the first and after the last.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub watermark: Option<f64>,
    /// Whether it has told the next tasks not to wait for its watermarks.
    pub is_idle: bool,
    pub state_bytes: f64,
    pub task_manager: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct TimeShares {
    pub busy: f64,
    pub back_pressured: f64,
    pub idle: f64,
}

/// Its records are Flink's operator counters, the same in every view. Its bytes are those that cross the task's
/// boundary at this operator, in the snapshot's view.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct OperatorSnapshot {
    pub name: String,
    pub description: String,
    /// The operator in the same task that feeds it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub input: Option<usize>,
    #[serde(flatten)]
    pub io: Io,
    pub per_second: Io,
    /// Virtual time for each record.
    pub cost_ms: f64,
    #[serde(flatten)]
    pub gauges: Gauges,
}

/// The traffic between a job and an external system. It is the same in every view.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct ExternalSnapshot {
    pub connector: String,
    /// Whether the system is only imitated.
    pub stand_in: bool,
    pub records: f64,
    pub records_per_second: f64,
    /// A table can be read, or written, by several tasks.
    pub links: Vec<ExternalLink>,
    /// Why the snapshot's view leaves this traffic out of the task's counts, as a sentence.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub uncounted_because: Option<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct ExternalLink {
    pub vertex: usize,
    pub operator: usize,
    pub records_per_second: f64,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct SourceSnapshot {
    #[serde(flatten)]
    pub external: ExternalSnapshot,
    /// The records a second that now arrive. Absent for a source that reads as fast as it can.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rate: Option<f64>,
    pub bounded: bool,
    /// Records that have arrived and are not read yet.
    pub backlog: f64,
    /// At the end of each of the last 60 whole seconds, oldest first.
    pub backlog_history: Vec<f64>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct SinkSnapshot {
    #[serde(flatten)]
    pub external: ExternalSnapshot,
    /// Of a committing sink's records, those that readers can see.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub committed: Option<f64>,
    /// The median time from source to sink, over the last 10 seconds.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub latency_ms: Option<f64>,
    /// The median in each of the last 60 whole seconds, oldest first; none for a second without records.
    pub latency_history_ms: Vec<Option<f64>>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct CheckpointsSnapshot {
    pub enabled: bool,
    pub completed: u32,
    pub failed: u32,
    /// The latest, oldest first.
    pub history: Vec<CheckpointSnapshot>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct CheckpointSnapshot {
    pub id: u32,
    pub status: CheckpointStatus,
    pub triggered_at_ms: f64,
    pub duration_ms: f64,
    /// State, and the records in flight that its barriers overtook.
    pub size_bytes: f64,
    pub in_flight_bytes: f64,
    pub savepoint: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub failed_because: Option<&'static str>,
    /// If it expired, the first vertex that its barriers had not passed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub waited_at: Option<usize>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum CheckpointStatus {
    #[default]
    InProgress,
    Completed,
    Failed,
}
