//! What a described record is: a key and a size. A batch has a column for these only where the plan cannot do without.

use super::description::{KEY_COLUMN, Kind, Pipeline};
use crate::data::{Column, RECORD_HEADER_BYTES, TIMESTAMP_BYTES, Values, WireFormat};
use crate::graph::Partitioner;
use std::rc::Rc;

/// Each record's bytes on the wire.
pub const SIZE_COLUMN: usize = KEY_COLUMN + 1;
/// How many of those are Flink's own.
pub const FRAMING_COLUMN: usize = KEY_COLUMN + 2;

/// The bytes of a stream's records. A part is unset where a union has mixed records that differ in it.
#[derive(Clone, Copy, Default)]
pub struct Size {
    pub payload: Option<u32>,
    pub framing: Option<u32>,
}

/// The records that an operator takes in and emits.
#[derive(Clone, Copy, Default)]
pub struct Records {
    pub size: Size,
    /// How many of the columns it, or an operator further on, looks at.
    pub columns: usize,
}

impl Size {
    pub fn format(self) -> WireFormat {
        let bytes = self.payload.zip(self.framing).map(|(payload, framing)| payload + framing);
        bytes.map_or(WireFormat::Column(SIZE_COLUMN), WireFormat::Fixed)
    }

    fn mixed_with(self, other: Self) -> Self {
        Self {
            payload: self.payload.filter(|_| self.payload == other.payload),
            framing: self.framing.filter(|_| self.framing == other.framing),
        }
    }

    fn columns(self) -> usize {
        match (self.payload, self.framing) {
            (_, None) => FRAMING_COLUMN + 1,
            (None, _) => SIZE_COLUMN + 1,
            _ => 0,
        }
    }
}

/// A legacy source sets no timestamps.
pub fn framing_bytes(is_legacy: bool) -> u32 {
    RECORD_HEADER_BYTES + if is_legacy { 0 } else { TIMESTAMP_BYTES }
}

pub fn long_column(values: Vec<i64>) -> Rc<Column> {
    Rc::new(Values::Long(values).into())
}

/// For each of the pipeline's operators. Sizes flow downstream, and the need for columns upstream.
pub fn records_of(pipeline: &Pipeline) -> Vec<Records> {
    let mut all: Vec<Records> = Vec::new();
    for operator in &pipeline.operators {
        let inputs = operator.inputs.iter().map(|(from, _)| all[pipeline.indexes[from]].size);
        let taken = inputs.reduce(Size::mixed_with).unwrap_or_default();
        let (size, has_state) = match &operator.kind {
            Kind::Source(source) => {
                (Size { payload: Some(source.record_bytes), framing: Some(framing_bytes(source.is_legacy)) }, false)
            }
            Kind::Transform(transform) => {
                (Size { payload: transform.record_bytes.or(taken.payload), ..taken }, transform.state_bytes.is_some())
            }
            Kind::Sink { .. } => (taken, false),
        };
        let columns = size.columns().max(if has_state { KEY_COLUMN + 1 } else { 0 });
        all.push(Records { size, columns });
    }
    for (index, operator) in pipeline.operators.iter().enumerate().rev() {
        for (from, partitioner) in &operator.inputs {
            let to_route = if matches!(partitioner, Some(Partitioner::Hash(_))) { KEY_COLUMN + 1 } else { 0 };
            let from = pipeline.indexes[from];
            all[from].columns = all[from].columns.max(all[index].columns).max(to_route);
        }
    }
    all
}
