//! Values and combinations that parse, but that Flink refuses when it plans or starts a job.

use super::catalog::{Definition, check_value};
use super::configuration::Configuration;
use super::options::{
    CheckpointingOptions as Checkpointing, ConfigOption, CoreOptions, ExecutionConfigOptions as TableExecution,
    ExecutionOptions, JobManagerOptions, PipelineOptions, RestartStrategyOptions as Restart, StateBackendOptions,
    TableConfigOptions, TaskManagerOptions as TaskManager,
};
use super::time_zone::zone_id;
use super::traits::{ReadableConfig, SqlDialect, TableConfig};
use super::value::OptionValue;
use crate::error::{Error, Result, nearest};
use std::time::Duration;

pub(super) const RESTART_STRATEGIES: [&str; 4] = ["none", "fixed-delay", "failure-rate", "exponential-delay"];
pub(super) const FAILOVER_STRATEGIES: [&str; 2] = ["region", "full"];
const MAX_PARALLELISM: i32 = 1 << 15;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RestartStrategy {
    None,
    FixedDelay,
    FailureRate,
    ExponentialDelay,
}

impl RestartStrategy {
    pub(super) fn named(name: &str) -> Option<Self> {
        match name.to_ascii_lowercase().as_str() {
            "none" | "off" | "disable" => Some(Self::None),
            "fixed-delay" | "fixeddelay" => Some(Self::FixedDelay),
            "failure-rate" | "failurerate" => Some(Self::FailureRate),
            "exponential-delay" | "exponentialdelay" => Some(Self::ExponentialDelay),
            _ => None,
        }
    }
}

/// The strategy that `restart-strategy.type` names, if it is set.
pub fn restart_strategy(config: &impl ReadableConfig) -> Result<Option<RestartStrategy>> {
    let Some(name) = config.get_optional(Restart::RESTART_STRATEGY) else { return Ok(None) };
    let strategy = RestartStrategy::named(&name);
    strategy.map(Some).ok_or_else(|| unknown_name(Restart::RESTART_STRATEGY.key, &name, &RESTART_STRATEGIES))
}

/// Call before each SQL statement but SET and RESET, which must stay able to switch back.
pub fn check_dialect(config: &impl TableConfig) -> Result<()> {
    if config.sql_dialect()? == SqlDialect::Hive {
        let key = TableConfigOptions::TABLE_SQL_DIALECT.key;
        return Err(Error::invalid("The Hive dialect needs a parser that Flink does not ship")
            .with_hint(format!("Set `{key}` to `default`.")));
    }
    Ok(())
}

/// Call before a SQL job is planned. It includes `check_job`.
pub fn check_sql_job(config: &Configuration) -> Result<()> {
    let rules = Rules(config);
    zone_id(&config.get(TableConfigOptions::LOCAL_TIME_ZONE))?;
    rules.require(ExecutionOptions::RUNTIME_MODE, |mode| mode != "AUTOMATIC", "STREAMING or BATCH in SQL")?;
    rules.require(TableConfigOptions::MAX_LENGTH_GENERATED_CODE, |length| length > 0, "positive")?;
    if config.get(TableExecution::TABLE_EXEC_MINIBATCH_ENABLED) {
        let rule = "positive when mini-batch is enabled";
        rules.require_even_of_default(TableExecution::TABLE_EXEC_MINIBATCH_SIZE, |size| size > 0, rule)?;
        rules.require_even_of_default(TableExecution::TABLE_EXEC_MINIBATCH_ALLOW_LATENCY, has_millis::<1>, rule)?;
    }
    check_job(config)?;
    let legacy_casts = TableExecution::TABLE_EXEC_LEGACY_CAST_BEHAVIOUR;
    if config.get(legacy_casts) == "ENABLED" {
        return Err(Error::unsupported(format!("The legacy casts of `{}` are not supported", legacy_casts.key))
            .with_hint("Remove the setting, and use TRY_CAST where a cast may fail."));
    }
    Ok(())
}

/// Call before any job starts.
pub fn check_job(config: &Configuration) -> Result<()> {
    let rules = Rules(config);
    let is_parallelism = |count| (1..=MAX_PARALLELISM).contains(&count);
    rules.require(CoreOptions::DEFAULT_PARALLELISM, |count| count == -1 || is_parallelism(count), "1 to 32768")?;
    rules.require(PipelineOptions::MAX_PARALLELISM, is_parallelism, "1 to 32768")?;
    rules.require(TaskManager::NUM_TASK_SLOTS, |slots| slots == -1 || slots > 0, "at least 1")?;
    rules.check_buffers()?;
    rules.check_checkpoints()?;
    rules.check_storage()?;
    rules.check_restarts()?;
    let mode = config.get(ExecutionOptions::RUNTIME_MODE);
    if mode != "STREAMING" {
        let message =
            format!("Batch execution is not supported, and `{}` is {mode}", ExecutionOptions::RUNTIME_MODE.key);
        return Err(Error::unsupported(message).with_hint("Write `STREAMING`: a job on bounded input still ends."));
    }
    Ok(())
}

struct Rules<'a>(&'a Configuration);

impl Rules<'_> {
    fn check_buffers(&self) -> Result<()> {
        let (starting, segment) = (TaskManager::STARTING_MEMORY_SEGMENT_SIZE, TaskManager::MEMORY_SEGMENT_SIZE);
        let is_page = |bytes: u64| bytes.is_power_of_two() && (4 << 10..=1 << 30).contains(&bytes);
        self.require(segment, |size| is_page(size.bytes), "a power of two from 4 kb to 1 gb")?;
        self.require(TaskManager::MIN_MEMORY_SEGMENT_SIZE, |size| size.bytes > 0, "positive")?;
        self.require_order(TaskManager::MIN_MEMORY_SEGMENT_SIZE, starting)?;
        self.require_order(starting, segment)?;
        self.require(TaskManager::BUFFER_DEBLOAT_SAMPLES, |samples| samples > 0, "at least 1")?;
        self.require(TaskManager::BUFFER_DEBLOAT_TARGET, has_millis::<1>, "at least 1 ms")
    }

    fn check_checkpoints(&self) -> Result<()> {
        let (interval, in_backlog) =
            (Checkpointing::CHECKPOINTING_INTERVAL, Checkpointing::CHECKPOINTING_INTERVAL_DURING_BACKLOG);
        self.require(interval, has_millis::<10>, "at least 10 ms")?;
        self.require(Checkpointing::CHECKPOINTING_TIMEOUT, has_millis::<10>, "at least 10 ms")?;
        self.require(Checkpointing::MAX_CONCURRENT_CHECKPOINTS, |count| count > 0, "at least 1")?;
        self.require(Checkpointing::TOLERABLE_FAILURE_NUMBER, |count| count >= 0, "at least 0")?;
        let interval = self.0.get_optional(interval);
        let shortest = interval.unwrap_or(Duration::from_millis(10));
        self.require(in_backlog, |every| every.is_zero() || every >= shortest, "0, or at least the usual interval")?;
        let is_exactly_once = self.0.get(Checkpointing::CHECKPOINTING_CONSISTENCY_MODE) == "EXACTLY_ONCE";
        if interval.is_some() && is_exactly_once && self.0.get(Checkpointing::ENABLE_UNALIGNED) {
            self.require(
                Checkpointing::MAX_CONCURRENT_CHECKPOINTS,
                |count| count == 1,
                "1 with unaligned checkpoints",
            )?;
        }
        Ok(())
    }

    fn check_storage(&self) -> Result<()> {
        let backend = StateBackendOptions::STATE_BACKEND;
        let storage = self.0.get_optional(Checkpointing::CHECKPOINT_STORAGE).unwrap_or_else(|| "jobmanager".to_owned());
        check_factory_name(backend.key, &self.0.get(backend))?;
        check_factory_name(Checkpointing::CHECKPOINT_STORAGE.key, &storage)?;
        let directory = Checkpointing::CHECKPOINTS_DIRECTORY;
        if storage.eq_ignore_ascii_case("filesystem") && self.0.get_optional(directory).is_none() {
            return Err(Error::invalid(format!("Checkpoints in a file system need `{}`", directory.key))
                .with_hint("Set it to a path such as `file:///checkpoints`."));
        }
        Ok(())
    }

    fn check_restarts(&self) -> Result<()> {
        let failover = JobManagerOptions::EXECUTION_FAILOVER_STRATEGY;
        require_name(failover.key, &self.0.get(failover), &FAILOVER_STRATEGIES)?;
        let at_least_one = |option| self.require(option, |count: i32| count > 0, "at least 1");
        let some_time = |option| self.require(option, has_millis::<1>, "at least 1 ms");
        match restart_strategy(self.0)? {
            None | Some(RestartStrategy::None) => Ok(()),
            Some(RestartStrategy::FixedDelay) => {
                self.require(Restart::RESTART_STRATEGY_FIXED_DELAY_ATTEMPTS, |count| count >= 0, "at least 0")
            }
            Some(RestartStrategy::FailureRate) => {
                at_least_one(Restart::RESTART_STRATEGY_FAILURE_RATE_MAX_FAILURES_PER_INTERVAL)?;
                some_time(Restart::RESTART_STRATEGY_FAILURE_RATE_FAILURE_RATE_INTERVAL)
            }
            Some(RestartStrategy::ExponentialDelay) => {
                let initial = Restart::RESTART_STRATEGY_EXPONENTIAL_DELAY_INITIAL_BACKOFF;
                let multiplier = Restart::RESTART_STRATEGY_EXPONENTIAL_DELAY_BACKOFF_MULTIPLIER;
                let jitter = Restart::RESTART_STRATEGY_EXPONENTIAL_DELAY_JITTER_FACTOR;
                some_time(initial)?;
                self.require_order(initial, Restart::RESTART_STRATEGY_EXPONENTIAL_DELAY_MAX_BACKOFF)?;
                self.require(multiplier, |factor| factor > 1.0, "more than 1")?;
                self.require(jitter, |share| (0.0..=1.0).contains(&share), "0 to 1")?;
                some_time(Restart::RESTART_STRATEGY_EXPONENTIAL_DELAY_RESET_BACKOFF_THRESHOLD)?;
                at_least_one(Restart::RESTART_STRATEGY_EXPONENTIAL_DELAY_ATTEMPTS)
            }
        }
    }

    /// Holds a value that is set to a rule.
    fn require<T: OptionValue, const HAS_DEFAULT: bool>(
        &self,
        option: ConfigOption<T, HAS_DEFAULT>,
        holds: impl Fn(T) -> bool,
        rule: &str,
    ) -> Result<()> {
        self.verify(option.key, self.0.get_optional(option).is_none_or(holds), rule)
    }

    fn require_even_of_default<T: OptionValue>(
        &self,
        option: ConfigOption<T>,
        holds: fn(T) -> bool,
        rule: &str,
    ) -> Result<()> {
        self.verify(option.key, holds(self.0.get(option)), rule)
    }

    fn require_order<T: OptionValue + Ord>(&self, lower: ConfigOption<T>, upper: ConfigOption<T>) -> Result<()> {
        let rule = format!("at most `{}` ({})", upper.key, self.spelled(upper.key));
        self.verify(lower.key, self.0.get(lower) <= self.0.get(upper), &rule)
    }

    fn verify(&self, key: &str, holds: bool, rule: &str) -> Result<()> {
        if holds {
            Ok(())
        } else {
            Err(Error::invalid(format!("`{key}` must be {rule}, but is {}", self.spelled(key))))
        }
    }

    fn spelled(&self, key: &str) -> String {
        let option = Definition::of(key);
        let value = self.0.read(&option).ok().flatten().or_else(|| option.default_value());
        value.map(|value| value.to_string()).unwrap_or_default()
    }
}

/// Flink compares durations in whole milliseconds.
fn has_millis<const LEAST: u128>(duration: Duration) -> bool {
    duration.as_millis() >= LEAST
}

/// What can be said of one value, ahead of any job.
pub(super) fn check_setting(key: &str, text: &str) -> Result<()> {
    check_value(key, text)?;
    check_factory_name(Definition::of(key).key, text)
}

/// Flink takes a name that it does not know for a class. One with a package might be on a cluster's class path.
fn check_factory_name(key: &str, name: &str) -> Result<()> {
    let names: &[&str] = match key {
        _ if name.contains('.') => return Ok(()),
        _ if key == StateBackendOptions::STATE_BACKEND.key => &["hashmap", "rocksdb", "forst"],
        _ if key == Checkpointing::CHECKPOINT_STORAGE.key => &["jobmanager", "filesystem"],
        _ => return Ok(()),
    };
    require_name(key, name, names)
}

fn require_name(key: &str, name: &str, names: &[&str]) -> Result<()> {
    if names.iter().any(|known| known.eq_ignore_ascii_case(name)) {
        Ok(())
    } else {
        Err(unknown_name(key, name, names))
    }
}

fn unknown_name(key: &str, name: &str, names: &[&str]) -> Error {
    let hint = match nearest(name, names.iter().copied()) {
        Some(nearest) => format!("Write `{nearest}`."),
        None => format!("Write, for example, `{}`.", names[0]),
    };
    Error::invalid(format!("`{key}` cannot be `{name}`: expected one of {}", names.join(", "))).with_hint(hint)
}
