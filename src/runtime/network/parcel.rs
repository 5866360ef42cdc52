//! What channels carry: ranges of shared batches, and the events between them.

use crate::data::{Batch, Progress, WireFormat, WireSizes};
use std::ops::Range;
use std::rc::Rc;

/// Rows on their way, shared by the channels that each carry a range of them.
pub struct Parcel {
    pub batch: Batch,
    offsets: Offsets,
}

enum Offsets {
    Even(u64),
    /// Where each row starts, and where the last ends.
    Each(Vec<u64>),
}

impl Parcel {
    pub fn new(batch: Batch, format: &WireFormat) -> Rc<Self> {
        let offsets = match format.sizes(&batch) {
            WireSizes::Same(bytes) => Offsets::Even(u64::from(bytes).max(1)),
            WireSizes::Each(sizes) => {
                let mut offsets = Vec::with_capacity(sizes.len() + 1);
                let mut offset = 0;
                offsets.push(offset);
                offsets.extend(sizes.iter().map(|&bytes| {
                    offset += u64::from(bytes);
                    offset
                }));
                Offsets::Each(offsets)
            }
        };
        Rc::new(Self { batch, offsets })
    }

    #[inline]
    pub fn bytes(&self, rows: Range<u32>) -> u64 {
        match &self.offsets {
            Offsets::Even(bytes) => bytes * u64::from(rows.end - rows.start),
            Offsets::Each(offsets) => offsets[rows.end as usize] - offsets[rows.start as usize],
        }
    }

    /// The first of `rows` that is not whole when their last `missing` bytes are cut off.
    pub fn first_cut_row(&self, rows: &Range<u32>, missing: u64) -> u32 {
        match &self.offsets {
            Offsets::Even(bytes) => rows.end - missing.div_ceil(*bytes).min(rows.len() as u64) as u32,
            Offsets::Each(offsets) => {
                let cut = offsets[rows.end as usize].saturating_sub(missing);
                let ends = &offsets[rows.start as usize + 1..=rows.end as usize];
                rows.start + ends.partition_point(|&end| end <= cut) as u32
            }
        }
    }
}

#[derive(Clone)]
pub struct Rows {
    pub parcel: Rc<Parcel>,
    pub range: Range<u32>,
}

#[derive(Clone)]
pub enum Item {
    Rows(Rows),
    Progress(Progress),
    Barrier(u32),
    End,
}

impl Item {
    #[inline]
    pub fn bytes(&self) -> u64 {
        match self {
            Self::Rows(rows) => rows.parcel.bytes(rows.range.clone()),
            Self::Progress(Progress::Watermark(_)) => 13,
            Self::Progress(_) => 9,
            Self::Barrier(_) | Self::End => 0,
        }
    }

    /// How many of its last `unwritten` bytes belong to the record that they begin in.
    pub fn rest_of_record(&self, unwritten: u64) -> u64 {
        let Self::Rows(Rows { parcel, range }) = self else { return 0 };
        unwritten - parcel.bytes(parcel.first_cut_row(range, unwritten) + 1..range.end)
    }
}
