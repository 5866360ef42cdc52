//! Invariants of the runtime, over random graphs, configurations, failures and rescales.

use millrace::config::Configuration;
use millrace::data::{MILLISECOND, Nanos, SECOND};
use millrace::environment::Environment;
use millrace::metrics::{EdgeSnapshot, JobSnapshot, JobState, VertexSnapshot, View};
use millrace::runtime::{Random, Rescale};
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

const CASES: u64 = 150;

struct Scenario {
    pipeline: Value,
    /// The records that each sink is to end with.
    expected: Vec<(String, u64)>,
    has_broadcast: bool,
}

fn pick<T: Clone>(random: &mut Random, choices: &[T]) -> T {
    choices[random.random_range(0..choices.len())].clone()
}

fn random_config(random: &mut Random) -> Value {
    let mut config = json!({
        "restart-strategy.type": "fixed-delay",
        "restart-strategy.fixed-delay.attempts": 1000,
        "restart-strategy.fixed-delay.delay": pick(random, &["0 ms", "50 ms", "1 s"]),
        "jobmanager.execution.failover-strategy": pick(random, &["region", "full"]),
        "execution.buffer-timeout.interval": pick(random, &["0 ms", "7 ms", "100 ms"]),
        "execution.buffer-timeout.enabled": random.random_bool(0.9),
        "taskmanager.memory.segment-size": pick(random, &["4 kb", "32 kb"]),
        "taskmanager.network.memory.buffer-debloat.enabled": random.random_bool(0.3),
        "pipeline.operator-chaining.enabled": random.random_bool(0.7),
        "execution.checkpointing.unaligned.enabled": random.random_bool(0.5),
        "execution.checkpointing.aligned-checkpoint-timeout": pick(random, &["0 ms", "30 ms"]),
        "execution.checkpointing.timeout": pick(random, &["200 ms", "10 min"]),
        "execution.checkpointing.tolerable-failed-checkpoints": 100_000,
    });
    if random.random_bool(0.8) {
        config["execution.checkpointing.interval"] = pick(random, &["10 ms", "130 ms", "1 s"]).into();
    }
    if random.random_bool(0.4) {
        config["taskmanager.numberOfTaskSlots"] = random.random_range(1..3).into();
    }
    config
}

fn random_scenario(random: &mut Random) -> Scenario {
    let (mut operators, mut expected, mut has_broadcast) = (Vec::new(), Vec::new(), false);
    let mut streams: Vec<(String, u64)> = Vec::new();
    let (sources, transforms, sinks) =
        (random.random_range(1..3), random.random_range(0..4), random.random_range(1..3));
    for index in 0..sources + transforms + sinks {
        let (name, parallelism) = (format!("op{index}"), pick(random, &[1u64, 2, 2, 3, 7]));
        let mut operator =
            json!({ "name": name, "parallelism": parallelism, "cost": pick(random, &["0 ms", "20 us", "1 ms"]) });
        if index < sources {
            let records = random.random_range(0..900);
            operator["kind"] = "source".into();
            operator["records"] = records.into();
            operator["legacy"] = random.random_bool(0.2).into();
            operator["recordBytes"] = pick(random, &[20, 700, 9000]).into();
            operator["keys"] = json!({ "count": 50, "skew": pick(random, &[0, 2]) });
            if random.random_bool(0.6) {
                operator["rate"] = random.random_range(200..3000).into();
            }
            if random.random_bool(0.4) {
                operator["watermarks"] =
                    json!({ "splits": 3, "idleSplits": random.random_range(0..3), "idleTimeout": 300 });
            }
            streams.push((name, records));
        } else {
            let (mut inputs, mut records) = (Vec::new(), 0);
            for _ in 0..pick(random, &[1, 1, 2]) {
                let (from, count) = pick(random, &streams);
                let partition =
                    pick(random, &["", "", "", "rebalance", "rescale", "shuffle", "hash", "broadcast", "global"]);
                has_broadcast |= partition == "broadcast";
                records += count * if partition == "broadcast" { parallelism } else { 1 };
                inputs.push(if partition.is_empty() {
                    json!(from)
                } else {
                    json!({ "from": from, "partition": partition })
                });
            }
            if index < sources + transforms {
                let selectivity = pick(random, &[1, 1, 2]);
                operator["kind"] = "transform".into();
                operator["selectivity"] = selectivity.into();
                operator["twoInput"] = (inputs.len() == 2 && random.random_bool(0.5)).into();
                streams.push((name, records * selectivity));
            } else {
                operator["kind"] = "sink".into();
                operator["committer"] = true.into();
                expected.push((name, records));
            }
            operator["inputs"] = inputs.into();
        }
        operators.push(operator);
    }
    Scenario { pipeline: json!({ "config": random_config(random), "operators": operators }), expected, has_broadcast }
}

fn for_each_case(check: impl Fn(&mut Random, &Scenario, &mut Environment)) {
    for seed in 0..CASES {
        let mut random = Random::seed_from_u64(seed);
        let scenario = random_scenario(&mut random);
        println!("seed {seed}: {}", scenario.pipeline);
        check(&mut random, &scenario, &mut started(&scenario));
    }
}

fn started(scenario: &Scenario) -> Environment {
    let mut environment = Environment::new(7, 0, Configuration::new());
    environment.submit(&scenario.pipeline.to_string()).unwrap();
    environment
}

fn snapshot(environment: &mut Environment) -> JobSnapshot {
    environment.job(0).snapshot(View::Complete)
}

fn some_time(random: &mut Random) -> Nanos {
    let longest = pick(random, &[MILLISECOND, 100 * MILLISECOND, SECOND]);
    random.random_range(0..longest)
}

/// Bounded by virtual time, so that a job that is stuck while its checkpoints go on fails the test too.
fn assert_ends_with_each_record_once(scenario: &Scenario, environment: &mut Environment) {
    environment.advance(600 * SECOND).unwrap();
    let end = snapshot(environment);
    assert_eq!(end.state, JobState::Finished);
    assert!(end.vertices.iter().flat_map(|vertex| &vertex.inputs).all(|edge| edge.queued_bytes == 0.0));
    for (sink, records) in &scenario.expected {
        assert_eq!(end.sinks[sink].committed, Some(*records as f64), "{sink}");
        assert_eq!(end.sinks[sink].external.records, *records as f64, "{sink}");
    }
}

#[test]
fn every_job_ends_and_no_record_is_lost_or_made_up() {
    for_each_case(|_, scenario, environment| assert_ends_with_each_record_once(scenario, environment));
}

#[test]
fn every_byte_that_is_sent_is_received() {
    for_each_case(|_, _, environment| {
        environment.advance(600 * SECOND).unwrap();
        let tasks = environment.job(0).snapshot(View::Flink1).vertices;
        let channels = |task: &VertexSnapshot, edge: &EdgeSnapshot| match (edge.ship, tasks[edge.vertex].parallelism) {
            ("FORWARD" | "RESCALE", producers) => producers.max(task.parallelism),
            (_, producers) => producers * task.parallelism,
        };
        // Only a consumer counts the events that end a channel.
        let ends: u32 = tasks.iter().flat_map(|task| task.inputs.iter().map(|edge| 13 * channels(task, edge))).sum();
        assert_eq!(tasks.iter().map(|task| task.io.bytes_in - task.io.bytes_out).sum::<f64>(), f64::from(ends));
    });
}

#[test]
fn a_committing_sink_is_exactly_once_through_failures_and_rescales() {
    for_each_case(|random, scenario, environment| {
        let mut committed = vec![0.0; scenario.expected.len()];
        for _ in 0..6 {
            environment.advance(some_time(random)).unwrap();
            let now = snapshot(environment);
            for ((sink, _), before) in scenario.expected.iter().zip(&mut committed) {
                let after = now.sinks[sink].committed.unwrap();
                assert!(after >= std::mem::replace(before, after), "{sink} took back what it had committed");
            }
            let vertex = random.random_range(0..now.vertices.len());
            let subtask = random.random_range(0..now.vertices[vertex].subtasks.len());
            if now.vertices[vertex].subtasks[subtask].state != JobState::Running {
                continue;
            }
            // A broadcast delivers more copies to more subtasks.
            if scenario.has_broadcast || random.random_bool(0.7) {
                environment.job(0).fail(vertex, subtask).unwrap();
            } else {
                environment.job(0).rescale(&Rescale::Some(vec![(vertex, random.random_range(1..5))])).unwrap();
            }
        }
        assert_ends_with_each_record_once(scenario, environment);
    });
}

#[test]
fn the_three_time_shares_add_up_to_the_elapsed_time() {
    for_each_case(|random, _, environment| {
        for _ in 0..5 {
            environment.advance(some_time(random)).unwrap();
            let now = snapshot(environment);
            let subtasks = now.vertices.iter().flat_map(|vertex| &vertex.subtasks);
            for subtask in subtasks.filter(|subtask| subtask.state == JobState::Running) {
                assert!((subtask.busy_ms + subtask.back_pressured_ms + subtask.idle_ms - now.time_ms).abs() < 1e-6);
            }
        }
    });
}

#[test]
fn how_advance_is_sliced_changes_nothing() {
    for_each_case(|random, scenario, sliced| {
        let mut whole = started(scenario);
        for _ in 0..3 {
            for _ in 0..8 {
                let mut events = random.random_range(0..400);
                let mut may_go_on = || {
                    events -= 1;
                    events > 0
                };
                sliced.advance_while(some_time(random), &mut may_go_on).unwrap();
                snapshot(sliced);
            }
            sliced.advance(0).unwrap();
            whole.advance(sliced.now() - whole.now()).unwrap();
            assert_eq!(snapshot(sliced), snapshot(&mut whole));
            assert_eq!(sliced.job(0).fail(0, 0), whole.job(0).fail(0, 0));
        }
    });
}
