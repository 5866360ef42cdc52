//! The three interfaces.

use super::catalog::Definition;
use super::configuration::Configuration;
use super::options::{ConfigOption, ExecutionConfigOptions, PipelineOptions, TableConfigOptions};
use super::time_zone;
use super::value::{OptionValue, Value};
use crate::error::{Error, Result};
use std::time::Duration;

pub trait ReadableConfig {
    /// The value that is set. Fails only for a user's own option, whose text nothing has checked against its type.
    fn read(&self, option: &Definition) -> Result<Option<Value>>;

    /// The value that is set, or else the default. An option without a default is read with `get_optional`.
    fn get<T: OptionValue>(&self, option: ConfigOption<T>) -> T {
        let definition = Definition::of(option.key);
        let value = self.read(&definition).ok().flatten().or_else(|| definition.default_value());
        value.and_then(T::from_value).expect("the table's defaults have their options' types")
    }

    /// The value that is set; never the default.
    fn get_optional<T: OptionValue, const HAS_DEFAULT: bool>(&self, option: ConfigOption<T, HAS_DEFAULT>) -> Option<T> {
        T::from_value(self.read(&Definition::of(option.key)).ok()??)
    }
}

pub trait WritableConfig {
    /// SQL's `SET`. Refuses text that the key's option cannot hold; keeps a key that it does not know.
    fn set_string(&mut self, key: &str, text: &str) -> Result<&mut Self>;

    fn set<T: OptionValue, const HAS_DEFAULT: bool>(
        &mut self,
        option: ConfigOption<T, HAS_DEFAULT>,
        value: T,
    ) -> Result<&mut Self> {
        self.set_string(option.key, &value.into_value().to_string())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SqlDialect {
    Default,
    Hive,
}

impl SqlDialect {
    pub fn named(name: &str) -> Result<Self> {
        match name.to_ascii_lowercase().as_str() {
            "default" => Ok(Self::Default),
            "hive" => Ok(Self::Hive),
            _ => Err(Error::invalid(format!("`{}` cannot be `{name}`", TableConfigOptions::TABLE_SQL_DIALECT.key))
                .with_hint("Write `default` for Flink SQL.")),
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Default => "default",
            Self::Hive => "hive",
        }
    }
}

/// The configuration of a table environment. Its accessors are views of options.
pub trait TableConfig: ReadableConfig + WritableConfig {
    /// Copies the entries; later changes to `configuration` do not reach this config.
    fn add_configuration(&mut self, configuration: &Configuration) -> &mut Self;

    fn sql_dialect(&self) -> Result<SqlDialect> {
        SqlDialect::named(&self.get(TableConfigOptions::TABLE_SQL_DIALECT))
    }

    fn set_sql_dialect(&mut self, dialect: SqlDialect) -> Result<&mut Self> {
        self.set(TableConfigOptions::TABLE_SQL_DIALECT, dialect.name().to_owned())
    }

    /// The zone's id, spelled as Java spells it.
    fn local_time_zone_id(&self) -> Result<String> {
        time_zone::zone_id(&self.get(TableConfigOptions::LOCAL_TIME_ZONE))
    }

    /// Unlike `set`, this refuses a bad zone at once, and takes a bare offset such as `+08:00`.
    fn set_local_time_zone(&mut self, zone: &str) -> Result<&mut Self> {
        self.set(TableConfigOptions::LOCAL_TIME_ZONE, time_zone::zone_or_offset_id(zone)?)
    }

    fn idle_state_retention(&self) -> Duration {
        self.get(ExecutionConfigOptions::IDLE_STATE_RETENTION)
    }

    fn set_idle_state_retention(&mut self, retention: Duration) -> Result<&mut Self> {
        self.set(ExecutionConfigOptions::IDLE_STATE_RETENTION, retention)
    }

    fn max_generated_code_length(&self) -> i32 {
        self.get(TableConfigOptions::MAX_LENGTH_GENERATED_CODE)
    }

    fn set_max_generated_code_length(&mut self, length: i32) -> Result<&mut Self> {
        self.set(TableConfigOptions::MAX_LENGTH_GENERATED_CODE, length)
    }

    fn add_job_parameter(&mut self, key: &str, value: &str) -> Result<&mut Self> {
        let mut parameters = self.get_optional(PipelineOptions::GLOBAL_JOB_PARAMETERS).unwrap_or_default();
        parameters.retain(|(name, _)| name != key);
        parameters.push((key.to_owned(), value.to_owned()));
        self.set(PipelineOptions::GLOBAL_JOB_PARAMETERS, parameters)
    }
}
