//! From a snapshot to findings: what is wrong with a job, why, and what might cure it.

mod checkpoints;
mod event_time;
mod failure;
mod load;
mod setup;
mod skew;
mod state;
mod words;

pub use load::{busiest, busy_subtasks, hottest_key, sources_of};

use crate::config::Configuration;
use crate::data::{Nanos, SECOND};
use crate::metrics::{JobSnapshot, JobState, OperatorSnapshot, View};
use crate::runtime::Job;
use serde::Serialize;

/// Findings rest on this many seconds, so that they do not come and go with each buffer.
const WINDOW_SECONDS: usize = 10;
/// Before this, rates and shares say too little.
const SETTLING_MS: f64 = 3000.0;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Finding {
    pub code: &'static str,
    pub severity: Severity,
    pub message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub vertex: Option<usize>,
    /// Tells it from other findings with the same code, and stays the same while its figures move.
    pub subject: String,
    /// Changes worth trying, the most modest first. None is offered before a trial has borne it out.
    #[serde(skip)]
    pub remedies: Vec<Remedy>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// The job cannot do its work.
    Error,
    Warning,
    /// It explains something that may surprise, and does no harm.
    Info,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Remedy {
    pub description: String,
    pub change: Change,
    /// How long a trial must run to show the trouble, and the cure.
    pub trial_time: Nanos,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Change {
    /// A key without a value is reset.
    pub config: Vec<(String, Option<String>)>,
    /// Vertices and their new parallelism.
    pub parallelism: Vec<(usize, u32)>,
}

/// What the rules go by.
pub struct Evidence<'a> {
    pub job: JobSnapshot,
    config: &'a Configuration,
    tables: &'a [String],
    stray_overrides: &'a [String],
}

impl<'a> Evidence<'a> {
    pub fn of(job: &'a Job, view: View) -> Self {
        Self {
            job: job.snapshot_over(WINDOW_SECONDS, view),
            config: job.config(),
            tables: &job.tables,
            stray_overrides: &job.stray_overrides,
        }
    }

    /// Each with its vertex.
    fn operators(&self) -> impl Iterator<Item = (usize, &OperatorSnapshot)> {
        self.job
            .vertices
            .iter()
            .enumerate()
            .flat_map(|(index, vertex)| vertex.operators.iter().map(move |operator| (index, operator)))
    }

    /// Worst first. Among equals, a cause comes before its symptoms.
    pub fn findings(&self) -> Vec<Finding> {
        let mut findings = Vec::new();
        if self.job.time_ms >= SETTLING_MS && self.job.state != JobState::Failed {
            findings.extend(checkpoints::uncommitted_sinks(self));
            findings.extend(event_time::stalled_watermarks(self));
            findings.extend(skew::skewed_tasks(self));
            findings.extend(load::bottlenecks(self));
        }
        findings.extend(checkpoints::expired(self));
        findings.extend(failure::failed_job(self));
        findings.extend(event_time::late_rows(self));
        findings.extend(state::growing(self));
        findings.extend(state::kept_alive(self));
        findings.extend(event_time::days_in_utc(self));
        findings.extend(setup::ignored_options(self));
        findings.extend(setup::misspelled_tables(self));
        findings.extend(setup::stray_override(self));
        findings.extend(setup::unreported_metrics(self));
        findings.extend(setup::surprising_breaks(self));
        let mut worst_first = Vec::new();
        for severity in [Severity::Error, Severity::Warning, Severity::Info] {
            worst_first.extend(findings.extract_if(.., |finding| finding.severity == severity));
        }
        worst_first
    }
}

impl Finding {
    fn new(code: &'static str, severity: Severity, subject: &str, message: String) -> Self {
        Self { code, severity, message, vertex: None, subject: subject.into(), remedies: Vec::new() }
    }

    fn at(self, vertex: usize) -> Self {
        Self { vertex: Some(vertex), ..self }
    }

    fn trying(self, remedies: impl IntoIterator<Item = Remedy>) -> Self {
        Self { remedies: remedies.into_iter().collect(), ..self }
    }
}

impl Remedy {
    fn new(description: impl Into<String>, change: Change) -> Self {
        Self { description: description.into(), change, trial_time: 15 * SECOND }
    }

    fn setting(description: impl Into<String>, entries: &[(&str, &str)]) -> Self {
        let config = entries.iter().map(|&(key, text)| (key.into(), Some(text.into()))).collect();
        Self::new(description, Change { config, ..Change::default() })
    }

    fn rescaling(job: &JobSnapshot, vertex: usize, parallelism: u32) -> Self {
        let description = format!("Run {} at parallelism {parallelism}", words::task(&job.vertices[vertex]));
        Self::new(description, Change { parallelism: vec![(vertex, parallelism)], ..Change::default() })
    }

    fn tried_for(self, trial_time: Nanos) -> Self {
        Self { trial_time, ..self }
    }
}
