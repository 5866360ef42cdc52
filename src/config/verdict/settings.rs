//! The keys that are set: by which layer, to what end, and what keeps them from taking effect.

use super::{Explanation, Judge, Verdict};
use crate::config::catalog::{self, Found};
use crate::config::options::{CheckpointingOptions, ExecutionOptions, TableConfigOptions, TaskManagerOptions};
use crate::config::planning::{RestartStrategy, check_setting, restart_strategy};
use crate::config::{Configuration, Entries, LayeredConfig, ReadableConfig, WritableConfig, time_zone};
use crate::error::Error;
use indexmap::IndexMap;
use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Layer {
    /// The configuration that the environment was created with.
    Environment,
    /// `set`, `addConfiguration` and SQL's `SET`.
    Table,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Setting {
    pub key: String,
    pub text: String,
    pub layer: Layer,
    pub explanation: Explanation,
    /// Why this value is not in effect.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub warning: Option<String>,
}

impl LayeredConfig {
    /// Every entry of both layers, the environment's first.
    pub fn settings(&self) -> Vec<Setting> {
        list(self, &self.environment.pairs(), &self.table.pairs())
    }
}

/// What these entries would do if they were added to a table config. Their values may be bad.
pub fn settings(entries: &[(String, String)]) -> Vec<Setting> {
    let mut config = LayeredConfig::default();
    for (key, text) in entries {
        // A bad value is left out here, and gets its warning below.
        config.set_string(key, text).ok();
    }
    list(&config, &[], entries)
}

fn list(config: &LayeredConfig, environment: &[(String, String)], table: &[(String, String)]) -> Vec<Setting> {
    let option_key = |key: &str| match catalog::find(key) {
        Some(Found::Alias(option) | Found::MapEntry(option)) => option.key.to_owned(),
        _ => key.to_owned(),
    };
    let table_keys: IndexMap<String, String> = table.iter().map(|(key, _)| (option_key(key), key.clone())).collect();
    let mut judge = Judge::default();
    let mut settings = Vec::new();
    for (layer, entries, own_layer) in
        [(Layer::Environment, environment, &config.environment), (Layer::Table, table, &config.table)]
    {
        for (key, text) in entries {
            let explanation = judge.explain(key);
            let from_table = table_keys.get(&option_key(key)).filter(|_| layer == Layer::Environment);
            let warning = refusal(key, text)
                .or_else(|| from_table.map(|winner| format!("The table config overrides this, with `{winner}`.")))
                .or_else(|| preferred_key(key, own_layer).map(|winner| format!("`{winner}` is also set, and wins.")))
                .or_else(|| missing_switch(&explanation, config));
            settings.push(Setting { key: key.clone(), text: text.clone(), layer, explanation, warning });
        }
    }
    settings
}

fn refusal(key: &str, text: &str) -> Option<String> {
    let error: Error = if key == TableConfigOptions::LOCAL_TIME_ZONE.key {
        time_zone::zone_id(text).err()?
    } else {
        check_setting(key, text).err()?
    };
    Some(format!("{}. {}", error.message, error.hint.as_deref().unwrap_or_default()))
}

/// A key of the same option that this layer has, and that Flink tries first.
fn preferred_key(key: &str, layer: &Configuration) -> Option<&'static str> {
    let (Found::Alias(option) | Found::MapEntry(option)) = catalog::find(key)? else { return None };
    option.keys().find(|other| layer.text(other).is_some()).filter(|other| *other != key)
}

/// Some simulated options wait for another to switch their feature on.
fn missing_switch(explanation: &Explanation, config: &LayeredConfig) -> Option<String> {
    let key = explanation.option.filter(|_| explanation.verdict == Verdict::Simulated)?;
    let is_under = |prefix: &str, switch: &str| key.starts_with(prefix) && key != switch;
    let (interval, unaligned) = (CheckpointingOptions::CHECKPOINTING_INTERVAL, CheckpointingOptions::ENABLE_UNALIGNED);
    let (debloat, flush) = (TaskManagerOptions::BUFFER_DEBLOAT_ENABLED, ExecutionOptions::BUFFER_TIMEOUT_ENABLED);
    let is_for_debloating = is_under("taskmanager.network.memory.buffer-debloat.", debloat.key)
        || [TaskManagerOptions::MIN_MEMORY_SEGMENT_SIZE.key, TaskManagerOptions::STARTING_MEMORY_SEGMENT_SIZE.key]
            .contains(&key);
    let strategy = key.strip_prefix("restart-strategy.").and_then(|rest| Some(rest.split_once('.')?.0));

    let (switch, value) = if is_under("execution.checkpointing.", interval.key)
        && config.get_optional(interval).is_none()
    {
        (interval.key, "set")
    } else if key == CheckpointingOptions::ALIGNED_CHECKPOINT_TIMEOUT.key && !config.get(unaligned) {
        (unaligned.key, "true")
    } else if key == unaligned.key && config.get(CheckpointingOptions::CHECKPOINTING_CONSISTENCY_MODE) != "EXACTLY_ONCE"
    {
        (CheckpointingOptions::CHECKPOINTING_CONSISTENCY_MODE.key, "EXACTLY_ONCE")
    } else if is_for_debloating && !config.get(debloat) {
        (debloat.key, "true")
    } else if key == ExecutionOptions::BUFFER_TIMEOUT.key && !config.get(flush) {
        (flush.key, "true")
    } else {
        let needed = strategy.filter(|name| RestartStrategy::named(name) != restart_strategy(config).ok().flatten())?;
        ("restart-strategy.type", needed)
    };
    Some(format!("This has no effect until `{switch}` is {value}."))
}
