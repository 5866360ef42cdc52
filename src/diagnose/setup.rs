//! Surprises in how a job is set up: options that do nothing, figures that are 0, chains that break.

use super::{Change, Evidence, Finding, Remedy, Severity, words};
use crate::config::options::PipelineOptions;
use crate::config::verdict::{self, Setting};
use crate::data::SECOND;
use crate::error::nearest;
use crate::metrics::EdgeSnapshot;

pub fn ignored_options(evidence: &Evidence) -> impl Iterator<Item = Finding> {
    let entries: Vec<_> = evidence.config.iter().map(|(key, text)| (key.into(), text.into())).collect();
    verdict::settings(&entries).into_iter().filter_map(ignored)
}

fn ignored(Setting { key, text, explanation, warning, .. }: Setting) -> Option<Finding> {
    let finding = |code, cause: &str| {
        Finding::new(code, Severity::Warning, &key, format!("The setting {key} does nothing. {cause}"))
    };
    if !explanation.is_ignored_by_flink() {
        return Some(finding("option-cancelled", &warning?));
    }
    let remedy = explanation.suggestion.map(|right| {
        let description = format!("Set {right} instead");
        Remedy::new(description, Change { config: vec![(key.clone(), None), (right, Some(text))], ..Change::default() })
            .tried_for(5 * SECOND)
    });
    Some(finding("unknown-option", &explanation.message).trying(remedy))
}

/// A knob may be meant for a table that is yet to be created, so only a name near that of another counts.
pub fn misspelled_tables(Evidence { config, tables, .. }: &Evidence) -> impl Iterator<Item = Finding> {
    config.iter().filter_map(|(key, _)| {
        let (name, _) = key.strip_prefix("millrace.table.")?.rsplit_once('.')?;
        let names = || tables.iter().map(String::as_str);
        let meant = nearest(name, names()).filter(|_| names().all(|table| table != name))?;
        let message = format!("The setting {key} does nothing. There is no table `{name}`. Did you mean `{meant}`?");
        Some(Finding::new("unknown-option", Severity::Warning, key, message))
    })
}

/// It is no warning, since the id may be that of another job's task.
pub fn stray_override(evidence: &Evidence) -> Option<Finding> {
    let (key, id) = (PipelineOptions::PARALLELISM_OVERRIDES.key, evidence.stray_overrides.first()?);
    let message = format!("{key} names the task {id}, which this job lacks. A task's id changes when the graph does.");
    Some(Finding::new("option-cancelled", Severity::Info, key, message))
}

pub fn unreported_metrics(evidence: &Evidence) -> impl Iterator<Item = Finding> {
    let job = &evidence.job;
    let sources = job.sources.iter().map(|(name, source)| (name, &source.external, "read from"));
    let sinks = job.sinks.iter().map(|(name, sink)| (name, &sink.external, "written to"));
    sources.chain(sinks).filter(|(_, external, _)| external.records > 0.0).filter_map(|(name, external, verb)| {
        let (reason, vertex) = (external.uncounted_because.as_ref()?, external.links.first()?.vertex);
        let (task, records) = (words::task(&job.vertices[vertex]), words::count(external.records));
        let message = format!("{task} counts 0 for the {records} records that it has {verb} {name}. {reason}");
        Some(Finding::new("metrics-not-reported", Severity::Info, &format!("{verb} {name}"), message).at(vertex))
    })
}

/// The breaks that nobody asked for by name. An operator that is pinned to one subtask runs alone whatever the user does.
pub fn surprising_breaks(evidence: &Evidence) -> impl Iterator<Item = Finding> {
    evidence.job.vertices.iter().enumerate().filter_map(|(index, vertex)| {
        let [edge @ EdgeSnapshot { leads_to_pinned: false, .. }] = &vertex.inputs[..] else { return None };
        let cost = match edge.unchained_by {
            "parallelism" if edge.ship == "REBALANCE" => {
                " Flink therefore puts a REBALANCE between them, and each record is serialized."
            }
            "parallelism" | "legacy-source" | "max-parallelism" | "slot-group" => "",
            _ => return None,
        };
        let head = &vertex.operators[0].name;
        let message = format!("{head} starts a task of its own. {}{cost}", edge.unchained_because);
        Some(Finding::new("chain-broken", Severity::Info, head, message).at(index))
    })
}
