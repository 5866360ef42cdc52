//! What a job shows its user: printed lines, and a bare SELECT's rows. Only the latest are kept.

use super::result_table::ResultTable;
use crate::data::{Batch, DataType, Field, WireFormat};
use std::collections::VecDeque;

const KEPT_LINES: usize = 100_000;
const KEPT_ROWS: usize = 1_000_000;
const KEPT_BYTES: u64 = 256 << 20;
/// A slow job's batches hold a row each, which is a wasteful way to keep rows.
const MERGED_BATCHES: usize = 64;

pub struct Output {
    pub columns: Vec<Field>,
    format: WireFormat,
    lines: VecDeque<String>,
    line_bytes: u64,
    batches: VecDeque<Batch>,
    /// How many of the last batches have not been merged.
    unmerged: usize,
    kept_rows: usize,
    row_bytes: u64,
    /// Only once a row has been retracted. Until then the changelog is the table.
    table: Option<ResultTable>,
    /// Of the table, with those that are not kept.
    row_count: i64,
    /// All so far, with those that are not kept.
    changes: u64,
    /// At the last checkpoint that has completed, and at the one in progress.
    checkpoints: [Saved; 2],
}

/// The result as it was when a checkpoint reached its sink.
#[derive(Default)]
struct Saved {
    changes: u64,
    row_count: i64,
    /// Only once the changes since are too many to keep. Until then a restart undoes those.
    table: Option<ResultTable>,
}

impl Output {
    pub(super) fn new(columns: Vec<Field>) -> Self {
        let types = columns.iter().map(|field| field.data_type.clone()).collect();
        Self {
            columns,
            format: WireFormat::Rows { types, timestamped: false },
            lines: VecDeque::new(),
            line_bytes: 0,
            batches: VecDeque::new(),
            unmerged: 0,
            kept_rows: 0,
            row_bytes: 0,
            table: None,
            row_count: 0,
            changes: 0,
            checkpoints: Default::default(),
        }
    }

    pub fn last_lines(&self, count: usize) -> impl Iterator<Item = &str> {
        self.lines.range(self.lines.len().saturating_sub(count)..).map(String::as_str)
    }

    pub fn row_count(&self) -> i64 {
        self.row_count
    }

    /// The last rows of the result as a table.
    pub fn last_rows(&self, count: usize) -> Batch {
        let types: Vec<DataType> = self.columns.iter().map(|field| field.data_type.clone()).collect();
        self.table.as_ref().map_or_else(|| self.last_changes(count), |table| table.last_rows(count, &types))
    }

    pub fn last_changes(&self, count: usize) -> Batch {
        let mut parts: Vec<_> = newest(&self.batches, count).map(|(batch, first)| (batch, first..batch.len)).collect();
        parts.reverse();
        Batch::concat(&parts)
    }

    pub(super) fn print(&mut self, line: String) {
        self.line_bytes += line.len() as u64;
        self.lines.push_back(line);
        while self.lines.len() > KEPT_LINES || self.line_bytes > KEPT_BYTES {
            self.line_bytes -= self.lines.pop_front().map_or(0, |line| line.len() as u64);
        }
    }

    pub(super) fn collect(&mut self, batch: Batch) {
        if batch.len == 0 {
            return;
        }
        let retractions = batch.kinds.iter().filter(|kind| kind.retracts()).count();
        self.row_count += batch.len as i64 - 2 * retractions as i64;
        self.changes += batch.len as u64;
        if retractions > 0 && self.table.is_none() {
            let table = self.table.insert(ResultTable::default());
            self.batches.iter().for_each(|earlier| table.apply(earlier));
        }
        if let Some(table) = &mut self.table {
            table.apply(&batch);
            table.tidy(KEPT_ROWS, KEPT_BYTES as usize);
        }
        self.push(batch);
        self.unmerged += 1;
        if self.unmerged == MERGED_BATCHES {
            let merged: Vec<_> = self.batches.split_off(self.batches.len().saturating_sub(MERGED_BATCHES)).into();
            self.batches
                .push_back(Batch::concat(&merged.iter().map(|batch| (batch, 0..batch.len)).collect::<Vec<_>>()));
            self.unmerged = 0;
        }
        while self.kept_rows - self.batches[0].len >= KEPT_ROWS
            || (self.row_bytes > KEPT_BYTES && self.batches.len() > 1)
        {
            self.save_tables(self.kept_rows - self.batches[0].len);
            let oldest = self.batches.pop_front().unwrap_or_default();
            self.forget(&oldest);
        }
    }

    /// Works out the table of each checkpoint that the last `staying` changes do not reach back to.
    fn save_tables(&mut self, staying: usize) {
        for saved in self.checkpoints.iter_mut().filter(|saved| saved.row_count > 0 && saved.table.is_none()) {
            let since = self.changes - saved.changes;
            if (staying as u64) < since && since <= self.kept_rows as u64 {
                saved.table.clone_from(&self.table);
                let Some(table) = &mut saved.table else { return };
                newest(&self.batches, since as usize).for_each(|(batch, first)| table.undo(batch, first));
            }
        }
    }

    pub(super) fn begin_checkpoint(&mut self) {
        self.checkpoints[1] = Saved { changes: self.changes, row_count: self.row_count, table: None };
    }

    pub(super) fn complete_checkpoint(&mut self) {
        self.checkpoints[0] = std::mem::take(&mut self.checkpoints[1]);
    }

    /// Goes back to the last checkpoint, since a restarted job will produce what followed it again.
    pub(super) fn take_back(&mut self) {
        self.checkpoints[1] = Saved::default();
        let Saved { changes, row_count, table } = &self.checkpoints[0];
        let since = self.changes - changes;
        (self.changes, self.row_count) = (*changes, *row_count);
        if since > self.kept_rows as u64 {
            self.table.clone_from(table);
            (self.batches, self.kept_rows, self.row_bytes) = (VecDeque::new(), 0, 0);
            return;
        }
        if let Some(table) = &mut self.table {
            newest(&self.batches, since as usize).for_each(|(batch, first)| table.undo(batch, first));
        }
        let staying = self.kept_rows - since as usize;
        while self.kept_rows > staying {
            let last = self.batches.pop_back().unwrap_or_default();
            self.forget(&last);
            if self.kept_rows < staying {
                self.push(Batch::concat(&[(&last, 0..staying - self.kept_rows)]));
            }
        }
    }

    fn push(&mut self, batch: Batch) {
        self.kept_rows += batch.len;
        self.row_bytes += self.format.sizes(&batch).total(batch.len);
        self.batches.push_back(batch);
    }

    fn forget(&mut self, batch: &Batch) {
        self.kept_rows -= batch.len;
        self.row_bytes -= self.format.sizes(batch).total(batch.len);
    }
}

/// Each batch that holds some of the last `count` rows, newest first, with the first of them in it.
fn newest(batches: &VecDeque<Batch>, mut count: usize) -> impl Iterator<Item = (&Batch, usize)> {
    batches.iter().rev().map_while(move |batch| {
        let first = batch.len.saturating_sub(count);
        count -= batch.len - first;
        (first < batch.len).then_some((batch, first))
    })
}
