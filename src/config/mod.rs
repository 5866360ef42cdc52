//! Options and `TableConfig`.

mod catalog;
mod configuration;
pub mod file;
pub mod knobs;
mod layered;
mod lookup;
pub mod options;
mod pasted;
pub mod planning;
mod time_zone;
mod traits;
mod value;
pub mod verdict;
mod yaml;

pub use catalog::{Definition, check_value};
pub use configuration::Configuration;
pub use layered::LayeredConfig;
pub use lookup::Entries;
pub use options::ConfigOption;
pub use pasted::pasted_hint;
pub use time_zone::{parse_offset, zone_id};
pub use traits::{ReadableConfig, SqlDialect, TableConfig, WritableConfig};
pub use value::{MemorySize, OptionType, OptionValue, Value, parse_cost, parse_duration, parse_memory_size};
