//! One subtask of a file sink. A part file is open, then closed by the rolling policy, then committed.

use super::partition::Partitioning;
use crate::connectors::formats::Format;
use crate::data::{Batch, Nanos, Values};
use crate::error::Result;
use crate::metrics::Gauges;
use crate::runtime::{Context, Operator, Saved, Signal, State, SubtaskInfo};
use crate::storage::{Draft, Files};
use indexmap::IndexMap;
use std::rc::Rc;

/// On the wire, without the names of partitions.
const COMMIT_MESSAGE_BYTES: usize = 44;

pub struct Destination {
    pub files: Files,
    pub folder: String,
    pub format: Rc<dyn Format>,
    pub partitioning: Partitioning,
    pub rolling: RollingPolicy,
}

pub struct RollingPolicy {
    pub at_checkpoints: bool,
    pub file_bytes: u64,
    pub max_age: Nanos,
    pub max_inactivity: Nanos,
    pub check_interval: Nanos,
}

#[derive(Clone)]
struct Part {
    draft: Rc<Draft>,
    /// The draft grows on after a checkpoint, so a saved part remembers how much of it counts.
    bytes: usize,
    rows: u64,
    opened: Nanos,
    written: Nanos,
}

impl Part {
    fn expiry(&self, rolling: &RollingPolicy) -> Nanos {
        (self.opened + rolling.max_age).min(self.written + rolling.max_inactivity)
    }
}

#[derive(Clone, Default)]
struct Parts {
    /// By the folder of their partition.
    open: IndexMap<String, Part>,
    closed: Vec<Rc<Draft>>,
    next_number: u64,
}

impl Parts {
    fn open_rows(&self) -> u64 {
        self.open.values().map(|part| part.rows).sum()
    }
}

pub struct FileWriter {
    to: Rc<Destination>,
    subtask: SubtaskInfo,
    parts: Parts,
    next_check: Option<Nanos>,
    /// What the names of the partitions closed since the last commit message add to the next.
    partition_name_bytes: usize,
    /// Rows that a completed checkpoint covers, but that do not show because their parts were still open.
    hidden_rows: u64,
}

impl FileWriter {
    pub fn new(to: Rc<Destination>, subtask: SubtaskInfo) -> Self {
        Self { to, subtask, parts: Parts::default(), next_check: None, partition_name_bytes: 0, hidden_rows: 0 }
    }

    fn append(&mut self, folder: &str, line: &str, now: Nanos) -> Result<()> {
        if let Some(part) = self.parts.open.get_mut(folder)
            && part.bytes as u64 <= self.to.rolling.file_bytes
        {
            (part.bytes, part.rows, part.written) = (part.bytes + line.len(), part.rows + 1, now);
            return part.draft.append(line);
        }
        let SubtaskInfo { seed, index, .. } = self.subtask;
        let path = format!("{}/{folder}part-{seed:016x}-{index}-{}", self.to.folder, self.parts.next_number);
        let part = Part { draft: Rc::new(self.to.files.draft(&path)?), bytes: 0, rows: 0, opened: now, written: now };
        self.parts.next_number += 1;
        self.next_check = self.next_check.or(Some(self.check_after(part.expiry(&self.to.rolling))));
        self.parts.closed.extend(self.parts.open.insert(folder.to_owned(), part).map(|full| full.draft));
        self.append(folder, line, now)
    }

    /// Flink looks at the parts' ages on a steady beat. Only the beats that may close one are worth waking for.
    fn check_after(&self, expiry: Nanos) -> Nanos {
        let since_start = expiry.saturating_sub(self.subtask.now).max(1);
        self.subtask.now + since_start.next_multiple_of(self.to.rolling.check_interval)
    }

    fn close(&mut self, should_close: &dyn Fn(&Part) -> bool) {
        self.parts.open.retain(|folder, part| {
            let closes = should_close(part);
            if closes {
                self.parts.closed.push(part.draft.clone());
                self.partition_name_bytes += folder.len();
            }
            !closes
        });
        let expiry = self.parts.open.values().map(|part| part.expiry(&self.to.rolling)).min();
        self.next_check = expiry.map(|expiry| self.check_after(expiry));
    }
}

impl Operator for FileWriter {
    fn process(&mut self, _port: usize, batch: Batch, context: &mut Context) -> Result<Batch> {
        let columns = self.to.partitioning.stored(&batch);
        let (mut folder, mut line) = (String::new(), String::new());
        for row in 0..batch.len {
            folder.clear();
            line.clear();
            self.to.partitioning.write_folder(&mut folder, &batch, row);
            self.to.format.write_change(
                &mut line,
                batch.kind(row),
                &self.to.partitioning.stored_fields,
                &columns,
                row,
            )?;
            line.push('\n');
            self.append(&folder, &line, context.now)?;
            context.external_bytes += line.len() as u64;
        }
        Ok(batch.without_rows())
    }

    fn on_signal(&mut self, signal: Signal, context: &mut Context) -> Result<Batch> {
        let to = self.to.clone();
        self.close(&|part| match signal {
            Signal::Timer => part.expiry(&to.rolling) <= context.now,
            Signal::Checkpoint => to.rolling.at_checkpoints || part.bytes as u64 > to.rolling.file_bytes,
            Signal::End => true,
        });
        if signal == Signal::Timer {
            return Ok(Batch::default());
        }
        let message_bytes = COMMIT_MESSAGE_BYTES + std::mem::take(&mut self.partition_name_bytes);
        Ok(Batch::new(vec![Rc::new(Values::Long(vec![message_bytes as i64]).into())], 1))
    }

    fn next_timer(&self) -> Option<Nanos> {
        self.next_check
    }

    fn gauges(&self) -> Gauges {
        Gauges { records_in_open_files: self.hidden_rows, ..Gauges::default() }
    }

    fn snapshot(&mut self) -> Option<State> {
        self.parts.closed.retain(|draft| !draft.is_published());
        Some(State::new(self.parts.clone(), 128 * (self.parts.open.len() + self.parts.closed.len()) as u64))
    }

    fn restore(&mut self, saved: &Saved) {
        let SubtaskInfo { index, parallelism, .. } = self.subtask;
        self.parts.next_number = saved.all::<Parts>().map(|old| old.next_number).max().unwrap_or(0);
        let inherited = saved.states.iter().skip(index as usize).step_by(parallelism as usize);
        for old in inherited.flatten().filter_map(State::get::<Parts>) {
            // The checkpoint is complete, whether or not the old instance lived to hear it.
            old.closed.iter().for_each(|draft| draft.publish());
            self.hidden_rows += old.open_rows();
            for (folder, part) in &old.open {
                part.draft.truncate(part.bytes);
                let displaced = self.parts.open.insert(folder.clone(), part.clone());
                self.parts.closed.extend(displaced.map(|part| part.draft));
            }
        }
        self.close(&|_| false);
    }

    fn commit(&mut self, state: &State) {
        if let Some(parts) = state.get::<Parts>() {
            parts.closed.iter().for_each(|draft| draft.publish());
            self.hidden_rows = parts.open_rows();
        }
    }
}
