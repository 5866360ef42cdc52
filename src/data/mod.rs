//! Types, values, column batches, and how Flink sizes and hashes rows.

mod batch;
mod binary_row;
mod cell_rows;
mod cells;
mod column;
mod id_set;
mod key_hash;
mod row_kind;
pub mod text;
mod texts;
mod time;
mod types;
mod value;
mod weight;
mod wire;

pub use batch::{Batch, Mark, Progress};
pub use cell_rows::CellRows;
pub use cells::{Cell, NULL_CELL, append_bytes, compare, flattened, write_length, write_long_cell};
pub use column::{Column, Values};
pub use id_set::IdSet;
pub use key_hash::{Key, binary_hash, hash_cells, key_group, subtask_of_key_group};
pub use row_kind::RowKind;
pub use texts::{Texts, TextsBuilder};
pub use time::{MILLISECOND, Nanos, SECOND, Watermark, nanos, to_millis};
pub use types::{DataType, Field, Layout, MAX_LENGTH, TypeKind};
pub use value::Value;
pub use weight::{ITEM_BYTES, check_weight};
pub use wire::{RECORD_HEADER_BYTES, TIMESTAMP_BYTES, WireFormat, WireSizes};
