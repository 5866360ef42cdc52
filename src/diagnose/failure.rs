//! A job that has failed for good.

use super::{Evidence, Finding, Severity};
use crate::error::Code;
use crate::metrics::JobState;

/// An expired checkpoint has a finding of its own.
pub fn failed_job(Evidence { job, .. }: &Evidence) -> Option<Finding> {
    let error = job.error.as_ref().filter(|error| job.state == JobState::Failed && error.code != Code::Checkpoint)?;
    let advice = match error.code {
        Code::Injected if !job.checkpoints.enabled => " Without checkpoints, Flink does not restart a job by default.",
        _ => "",
    };
    let message = format!("The job has failed: {}.{advice}", error.message.trim_end_matches('.'));
    Some(Finding::new("job-failed", Severity::Error, "", message))
}
