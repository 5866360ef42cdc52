//! What each key does here, so that no setting is ignored in silence.

mod reference;
mod settings;
mod simulated;
mod suggest;

pub use reference::{OptionInfo, search};
pub use settings::{Layer, Setting, settings};

use super::catalog::{self, Definition, Found, PROPOSED_PARALLELISM_KEY};
use serde::Serialize;

/// Keys of Flink 1.20 that Flink 2.3 no longer has.
const REMOVED: &str = include_str!("removed.txt");

/// Prefixes that belong to parts of Flink whose options are not in the table.
const OTHER_MODULES: &[(&str, &str)] = &[
    ("sql-client.", "the SQL client"),
    ("sql-gateway.", "the SQL gateway"),
    ("table.exec.emit.", "the planner's experiments"),
    ("table.exec.hive.", "the Hive connector"),
    ("python.", "PyFlink"),
    ("kubernetes.", "deployment on Kubernetes"),
    ("job.autoscaler.", "deployment on Kubernetes"),
    ("yarn.", "deployment on YARN"),
    ("containerized.master.env.", "a container's environment"),
    ("containerized.taskmanager.env.", "a container's environment"),
    ("external-resource.", "an external resource"),
    ("flink.hadoop.", "Hadoop"),
    ("fs.", "a file system"),
    ("s3.", "a file system"),
    ("presto.s3.", "a file system"),
    ("gs.", "a file system"),
];

/// Looking for the nearest key takes milliseconds, so a long list of unknown keys gets only this many suggestions.
const MAX_SUGGESTIONS: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    Simulated,
    /// Valid in Flink, but nothing here reads it.
    NoEffect,
    Removed,
    Unknown,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Explanation {
    pub verdict: Verdict,
    pub message: String,
    /// The key of the option that reads this key.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub option: Option<&'static str>,
    /// The key to write instead, where Flink would ignore this one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub suggestion: Option<String>,
}

impl Explanation {
    fn new(verdict: Verdict, message: impl Into<String>) -> Self {
        Self { verdict, message: message.into(), option: None, suggestion: None }
    }

    /// Whether a real cluster would ignore a key that was meant for it.
    pub fn is_ignored_by_flink(&self) -> bool {
        matches!(self.verdict, Verdict::Removed | Verdict::Unknown) || self.suggestion.is_some()
    }
}

pub fn explain(keys: &[String]) -> Vec<Explanation> {
    let mut judge = Judge::default();
    keys.iter().map(|key| judge.explain(key)).collect()
}

/// Explains many keys in bounded time.
#[derive(Default)]
pub(super) struct Judge {
    unknown_keys: usize,
}

impl Judge {
    pub fn explain(&mut self, key: &str) -> Explanation {
        if let Some(found) = catalog::find(key) {
            return explain_known(key, found);
        }
        if REMOVED.lines().any(|removed| removed == key) {
            return Explanation::new(Verdict::Removed, "Flink 2 removed this option, and ignores it.");
        }
        self.unknown_keys += 1;
        let suggestion = if self.unknown_keys <= MAX_SUGGESTIONS { suggest::nearest_key(key) } else { None };
        let is_slip = suggestion.as_ref().is_some_and(|nearest| suggest::is_slip(key, nearest));
        if let Some((_, module)) = OTHER_MODULES.iter().find(|(prefix, _)| !is_slip && key.starts_with(prefix)) {
            let message = format!("Keys like this belong to {module}. They have no effect here, and are not checked.");
            return Explanation::new(Verdict::NoEffect, message);
        }
        let question = suggestion.as_ref().map(|nearest| format!(" Did you mean `{nearest}`?")).unwrap_or_default();
        let message = format!("Neither Flink 2.3 nor Millrace has this key.{question}");
        Explanation { suggestion, ..Explanation::new(Verdict::Unknown, message) }
    }
}

fn explain_known(key: &str, found: Found) -> Explanation {
    let option = found.option();
    let mut explanation = explain_option(option);
    if key == PROPOSED_PARALLELISM_KEY {
        explanation.message.insert_str(0, &format!("Only Millrace reads this key: Flink needs `{}`. ", option.key));
        explanation.suggestion = Some(option.key.to_owned());
    } else if matches!(found, Found::Alias(_)) {
        explanation.message.insert_str(0, &format!("Another key for `{}`. ", option.key));
    }
    explanation
}

fn explain_option(option: &Definition<'static>) -> Explanation {
    let explanation = match simulated::description(option.key) {
        Some(description) => Explanation::new(Verdict::Simulated, description),
        None => Explanation::new(Verdict::NoEffect, "Valid in Flink, but without effect here."),
    };
    Explanation { option: Some(option.key), ..explanation }
}
