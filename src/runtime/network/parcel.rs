//! What channels carry: ranges of shared batches, and the events between them.

use super::Link;
use crate::data::{Batch, Progress, WireFormat, WireSizes};
use crate::runtime::footprint::Footprint;
use std::ops::Range;
use std::rc::Rc;

/// About what the vectors and counts around a parcel, or around one of its columns, take.
const WRAPPING_BYTES: u64 = 128;

/// Rows on their way, shared by the channels that each carry a range of them.
pub struct Parcel {
    pub batch: Batch,
    offsets: Offsets,
    _footprint: Footprint,
}

enum Offsets {
    Even(u64),
    /// Where each row starts, and where the last ends.
    Each(Vec<u64>),
}

impl Parcel {
    pub fn new(batch: Batch, link: &Link) -> Rc<Self> {
        let sizes = link.format.sizes(&batch);
        // The sizes of described records are made up.
        let has_payload = matches!(link.format, WireFormat::Rows { .. } | WireFormat::Records(_));
        let payload = if has_payload { sizes.total(batch.len) } else { 0 };
        let columns = (batch.columns.len() as u64 + 1) * (WRAPPING_BYTES + 8 * batch.len as u64);
        let offsets = match sizes {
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
        Rc::new(Self { batch, offsets, _footprint: link.footprint.part(payload + columns) })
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

impl Rows {
    /// Several ranges as one batch.
    pub fn concat(parts: &[Self]) -> Batch {
        let parts = parts.iter().map(|rows| (&rows.parcel.batch, rows.range.start as usize..rows.range.end as usize));
        Batch::concat(&parts.collect::<Vec<_>>())
    }
}

impl Item {
    pub fn rows(&self) -> Option<&Rows> {
        if let Self::Rows(rows) = self { Some(rows) } else { None }
    }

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
