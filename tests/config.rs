//! The table of options against Flink's, and the Rust interfaces.

use millrace::config::file::{self, Format};
use millrace::config::options::{CLASSES, CheckpointingOptions, CoreOptions, PipelineOptions, StateBackendOptions};
use millrace::config::verdict::{Verdict, explain, search};
use millrace::config::{
    Configuration, Definition, LayeredConfig, ReadableConfig, TableConfig, WritableConfig, knobs, planning, zone_id,
};
use millrace::error::Code;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use serde_json::{Value as Json, json};
use std::time::Duration;

fn recorded(text: &str) -> impl Iterator<Item = Json> {
    text.lines().map(|line| serde_json::from_str(line).unwrap())
}

/// From `key=text, key=text`.
fn configuration(entries: &str) -> Configuration {
    Configuration::from_pairs(entries.split(", ").map(|entry| entry.split_once('=').unwrap())).unwrap()
}

#[test]
fn the_table_has_each_of_flinks_options() {
    let options = search("");
    for flink in recorded(include_str!("conformance/config/options.jsonl")) {
        let (_, constants) = CLASSES.iter().find(|(class, _)| flink["class"] == *class).unwrap();
        let (_, key) = constants.iter().find(|(name, _)| flink["constant"] == *name).unwrap();
        let ours = options.iter().find(|option| option.key == *key).unwrap();
        assert_eq!(flink["key"], key.rsplit("<name>.").next().unwrap());
        assert_eq!((&flink["type"], &flink["deprecated"]), (&json!(ours.type_name), &json!(ours.deprecated)), "{key}");
        assert_eq!(flink["default"].is_null(), ours.default.is_none(), "{key}");
        if ours.type_name.contains("enum") {
            assert_eq!(flink["values"], json!(ours.values), "{key}");
        }
        let aliases: Vec<_> = flink["aliases"].as_array().unwrap().iter().filter(|alias| *alias != key).collect();
        let our_aliases: Vec<_> = ours.aliases.iter().filter(|alias| **alias != "default.parallelism").collect();
        assert_eq!(json!(aliases), json!(our_aliases), "{key}");
    }
}

#[test]
fn every_default_parses_and_is_spelled_back_to_itself() {
    for option in Definition::all().iter().filter(|option| option.default.is_some()) {
        let value = option.default_value().expect(option.key);
        assert_eq!(option.value_type.parse(option.key, &value.to_string()), Ok(value));
    }
}

#[test]
fn each_key_that_flink_2_dropped_is_removed() {
    for flink in recorded(include_str!("conformance/config/removed.jsonl")) {
        assert_eq!(explain(&[flink["key"].as_str().unwrap().into()])[0].verdict, Verdict::Removed, "{flink}");
    }
}

#[test]
fn a_job_reads_what_the_layers_did() {
    let environment =
        configuration("state.backend.type=hashmap, parallelism.default=2, pipeline.global-job-parameters=a:1");
    let mut config = LayeredConfig::new(environment);
    config.add_configuration(&configuration("state.backend=rocksdb, pipeline.global-job-parameters.b=2"));
    config.set(CheckpointingOptions::CHECKPOINTING_INTERVAL, Duration::from_secs(30)).unwrap();

    let job = config.flatten();
    assert_eq!(job.get(StateBackendOptions::STATE_BACKEND), "rocksdb");
    assert_eq!(job.get(CoreOptions::DEFAULT_PARALLELISM), 2);
    assert_eq!(job.get_optional(PipelineOptions::GLOBAL_JOB_PARAMETERS), Some(vec![("b".into(), "2".into())]));
    assert_eq!(job.get_optional(CheckpointingOptions::CHECKPOINTING_INTERVAL), Some(Duration::from_secs(30)));
    assert_eq!(job.get_optional(PipelineOptions::MAX_PARALLELISM), None);

    config.reset("state.backend");
    assert_eq!(config.get(StateBackendOptions::STATE_BACKEND), "hashmap");
    config.reset_all();
    assert_eq!(config.get_optional(CheckpointingOptions::CHECKPOINTING_INTERVAL), None);
}

#[test]
fn accessors_are_views_of_options() {
    let mut config = LayeredConfig::default();
    config.set_idle_state_retention(Duration::from_secs(120)).unwrap().set_max_generated_code_length(99).unwrap();
    assert_eq!(config.flatten(), configuration("table.exec.state.ttl=2 min, table.generated-code.max-length=99"));
    assert_eq!((config.idle_state_retention().as_secs(), config.max_generated_code_length()), (120, 99));
}

#[test]
fn knobs_take_any_table_name_and_fractions() {
    let config =
        configuration("millrace.table.db.my orders.rate=0.5, millrace.table.a.cost=1.5 ms, millrace.table.b.cost=20us");
    assert_eq!(knobs::table_rate(&config, "db.my orders"), Some(0.5));
    assert_eq!(knobs::table_rate(&config, "a"), None);
    assert_eq!(knobs::table_cost(&config, "a"), Some(Duration::from_micros(1500)));
    assert_eq!(knobs::table_cost(&config, "b"), Some(Duration::from_micros(20)));
    for rate in ["0", "-1", "NaN", "Infinity", "fast"] {
        assert!(Configuration::new().set_string("millrace.table.a.rate", rate).is_err(), "{rate}");
    }
}

#[test]
fn time_zones_are_spelled_as_in_flink() {
    for name in ["default", "UTC", "GMT", "CET", "US/Pacific", "Etc/GMT+8", "GMT+8", "GMT-08", "GMT+0530", "GMT+18:00"]
    {
        assert!(zone_id(name).is_ok(), "{name}");
    }
    for name in ["+08:00", "Z", "PST", "EST", "GMT+18:01", "GMT+080", "GMT+08:00:00", "GMT+é1", " UTC", ""] {
        assert!(zone_id(name).is_err(), "{name}");
    }
    for (name, fix) in
        [("UTC+8", "GMT+08:00"), ("GMT+8:00", "GMT+08:00"), ("utc", "UTC"), ("new york", "America/New_York")]
    {
        assert_eq!(zone_id(name).unwrap_err().hint, Some(format!("Write `{fix}`.")));
    }
}

#[test]
fn planning_refuses_what_flink_does_and_names_the_key() {
    let check = |entries: &str| {
        let entries = entries.replace("CK.", "execution.checkpointing.").replace("RS.", "restart-strategy.");
        (planning::check_sql_job(&configuration(&entries)), entries)
    };
    // The last key is the one at fault.
    for entries in [
        "CK.interval=9 ms",
        "CK.timeout=0",
        "CK.tolerable-failed-checkpoints=-1",
        "CK.interval=1 s, CK.unaligned.enabled=true, CK.max-concurrent-checkpoints=2",
        "CK.interval=1 s, CK.interval-during-backlog=500 ms",
        "parallelism.default=0",
        "parallelism.default=40000",
        "pipeline.max-parallelism=-1",
        "taskmanager.numberOfTaskSlots=0",
        "taskmanager.memory.segment-size=5 kb",
        "taskmanager.memory.min-segment-size=2 kb",
        "state.backend.type=filesystem",
        "jobmanager.execution.failover-strategy=all",
        "RS.type=fixed_delay",
        "RS.type=fixed-delay, RS.fixed-delay.attempts=-1",
        "RS.type=failure-rate, RS.failure-rate.max-failures-per-interval=0",
        "RS.type=exponential-delay, RS.exponential-delay.initial-backoff=2 min",
        "RS.type=exponential-delay, RS.exponential-delay.backoff-multiplier=1",
        "table.exec.mini-batch.enabled=true, table.exec.mini-batch.size=0",
        "table.exec.mini-batch.enabled=true, table.exec.mini-batch.size=9, table.exec.mini-batch.allow-latency=0",
        "execution.runtime-mode=automatic",
    ] {
        let (result, entries) = check(entries);
        let error = result.expect_err(&entries);
        let (key, _) = entries.rsplit(", ").next().unwrap().split_once('=').unwrap();
        assert!(error.code == Code::Invalid && error.message.contains(key), "{entries}: {error}");
    }
    for entries in [
        "CK.interval=10 ms, CK.interval-during-backlog=0",
        "CK.interval=1 s, CK.unaligned.enabled=true, CK.mode=AT_LEAST_ONCE",
        "parallelism.default=-1, table.exec.resource.default-parallelism=0",
        "RS.type=FixedDelay, RS.fixed-delay.attempts=0",
        "CK.interval=1 s, RS.exponential-delay.initial-backoff=0",
        "state.backend=RocksDB",
    ] {
        assert_eq!(check(entries).0, Ok(()), "{entries}");
    }
    for entries in ["execution.runtime-mode=batch", "table.exec.legacy-cast-behaviour=enabled"] {
        assert_eq!(check(entries).0.unwrap_err().code, Code::Unsupported);
    }
}

/// Text made of what YAML and Flink's parsers give a meaning to.
fn awkward_text(random: &mut Xoshiro256PlusPlus) -> String {
    const PIECES: &str = "a|é|😀|0|1.50|e3|true|null|PT|ms| |  |\t|\n|\r|:|: |#|'|\"|\\|,|;|-|- |.|[|]|{|}|*|&|!|>|?|%|<<|\u{7f}|\u{feff}";
    let pieces: Vec<_> = PIECES.split('|').collect();
    (0..random.random_range(0..8)).map(|_| pieces[random.random_range(0..pieces.len())]).collect()
}

#[test]
fn any_text_survives_a_file_a_list_and_a_map() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    for _ in 0..3000 {
        let (key, text) = (awkward_text(&mut random), awkward_text(&mut random));
        let entries = vec![(format!("kubernetes.{key}"), text.clone())];
        let mut config = Configuration::new();
        config.set(PipelineOptions::JARS, vec![key.clone(), text.clone()]).unwrap();
        config.set(PipelineOptions::GLOBAL_JOB_PARAMETERS, vec![(key.clone(), text.clone())]).unwrap();
        assert_eq!(config.get_optional(PipelineOptions::JARS), Some(vec![key.clone(), text.clone()]));
        assert_eq!(config.get_optional(PipelineOptions::GLOBAL_JOB_PARAMETERS), Some(vec![(key, text)]));
        if random.random_ratio(1, 10) {
            assert_eq!(file::read(&file::write(&entries), Format::Standard).unwrap().entries, entries);
        }
    }
}

#[test]
fn any_text_gives_a_value_or_an_error_that_helps() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(2);
    for _ in 0..1000 {
        let text = awkward_text(&mut random);
        for key in ["table.exec.state.ttl", "taskmanager.memory.segment-size", "parallelism.default", "pipeline.jars"] {
            if let Err(error) = Configuration::new().set_string(key, &text) {
                assert!(error.message.contains(key) && error.hint.is_some(), "{text:?}");
            }
        }
        for format in [Format::Standard, Format::Legacy] {
            match file::read(&format!("pipeline.name: {text}"), format) {
                Ok(file) => assert!(file.warnings.iter().all(|warning| warning.line.is_some()), "{text:?}"),
                Err(error) => assert!(error.line.is_some(), "{text:?}"),
            }
        }
    }
}
