//! Checkpoints that expire, and sinks that wait for one.

use super::{Evidence, Finding, Remedy, Severity, load, words};
use crate::config::options::{CheckpointingOptions, TaskManagerOptions};
use crate::data::{MILLISECOND, Nanos, SECOND};
use crate::metrics::{CheckpointStatus, JobState, SinkSnapshot};

/// An expiry is news until this many later checkpoints have ended.
const RECENT_CHECKPOINTS: usize = 5;

pub fn expired(evidence: &Evidence) -> Option<Finding> {
    let job = &evidence.job;
    let ended =
        job.checkpoints.history.iter().rev().filter(|checkpoint| checkpoint.status != CheckpointStatus::InProgress);
    let (checkpoint, index) =
        ended.take(RECENT_CHECKPOINTS).find_map(|checkpoint| Some((checkpoint, checkpoint.waited_at?)))?;
    let vertex = job.vertices.get(index)?;
    let queued: f64 = vertex.inputs.iter().map(|edge| edge.queued_bytes).sum();
    let queue = if queued > 0.0 {
        format!(", behind what is now {} of queued records", words::bytes(queued))
    } else {
        String::new()
    };
    let message = format!(
        "Checkpoint {} expired after {}: its barrier was still waiting to get into {}{queue}.",
        checkpoint.id,
        words::time(checkpoint.duration_ms),
        words::task(vertex),
    );

    let unaligned = (CheckpointingOptions::ENABLE_UNALIGNED.key, "true");
    let debloated = (TaskManagerOptions::BUFFER_DEBLOAT_ENABLED.key, "true");
    let mut remedies = vec![
        Remedy::setting("Let barriers overtake queued records, with unaligned checkpoints", &[unaligned]),
        Remedy::setting("Queue fewer records, with buffer debloating", &[debloated]),
    ];
    remedies.extend(
        (index..job.vertices.len())
            .filter_map(|later| load::bottleneck(job, later))
            .flat_map(|finding| finding.remedies),
    );
    let first = job.checkpoints.history.iter().find(|checkpoint| checkpoint.waited_at.is_some())?;
    let trial_time = (first.triggered_at_ms.min(10.0 * first.duration_ms + 60_000.0) + 2.0 * first.duration_ms)
        as Nanos
        * MILLISECOND
        + 10 * SECOND;
    let severity = if job.checkpoints.completed == 0 || job.state == JobState::Failed {
        Severity::Error
    } else {
        Severity::Warning
    };
    Some(
        Finding::new("checkpoint-expired", severity, "", message)
            .at(index)
            .trying(remedies.into_iter().map(|remedy| remedy.tried_for(trial_time))),
    )
}

pub fn uncommitted_sinks(evidence: &Evidence) -> impl Iterator<Item = Finding> {
    evidence.job.sinks.iter().filter_map(|(name, sink)| uncommitted(evidence, name, sink))
}

fn uncommitted(evidence: &Evidence, name: &str, sink: &SinkSnapshot) -> Option<Finding> {
    let (job, link) = (&evidence.job, sink.external.links.first()?);
    let is_endless = job.sources.values().any(|source| !source.bounded);
    if sink.committed? > 0.0 || sink.external.records == 0.0 || !is_endless {
        return None;
    }
    let symptom = format!("{name} has taken {} records and shows none", words::count(sink.external.records));
    let finding = |severity, cause: &str| {
        Finding::new("sink-not-committing", severity, name, format!("{symptom}: {cause}.")).at(link.vertex)
    };
    if !job.checkpoints.enabled {
        let remedy = Remedy::setting(
            "Take a checkpoint every 10 s",
            &[(CheckpointingOptions::CHECKPOINTING_INTERVAL.key, "10 s")],
        );
        let cause = "it commits when a checkpoint completes or the input ends, but checkpointing is off and the input is unbounded";
        Some(finding(Severity::Error, cause).trying([remedy]))
    } else if job.vertices[link.vertex].operators[link.operator].gauges.records_in_open_files > 0 {
        let cause = "a file is committed only once it is closed, which by default takes 30 minutes or 128 MB. The table's sink.rolling-policy options change that";
        Some(finding(Severity::Warning, cause))
    } else {
        (job.checkpoints.completed == 0 && job.checkpoints.failed > 0)
            .then(|| finding(Severity::Warning, "it commits when a checkpoint completes, and none has"))
    }
}
