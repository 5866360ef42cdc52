//! How a type of program describes one of its parts.

use super::Target;
use crate::data::Nanos;
use crate::error::{Error, Result};
use crate::programs::Run;
use crate::runtime::{Context, External, SubtaskInfo};
use crate::storage::namespace::code::{Instance, Rejection, UserCode};
use crate::storage::namespace::records::{Records, RecordsBuilder};
use std::cell::Cell;
use std::rc::Rc;

/// CDAP's code for a record that a plugin could not parse.
const INVALID_RECORD: i64 = 31;

#[derive(Clone)]
pub struct Stage {
    pub name: String,
    pub work: Work,
    pub parallelism: u32,
    /// By the indexes of the stages that it reads.
    pub inputs: Vec<(usize, Partitioning)>,
    pub cost: Option<Nanos>,
    /// Where a source reads from, or a sink writes to.
    pub external: Option<External>,
    pub plugin: Option<String>,
    pub is_stand_in: bool,
    /// Whether it gets the records that its inputs reject, in place of those that they emit.
    pub takes_errors: bool,
    pub error_dataset: Option<Target>,
}

impl Stage {
    pub fn new(name: &str, parallelism: u32, work: Work) -> Self {
        let (inputs, cost, external, plugin, error_dataset) = Default::default();
        let (name, is_stand_in, takes_errors) = (name.into(), false, false);
        Self { name, work, parallelism, inputs, cost, external, plugin, is_stand_in, takes_errors, error_dataset }
    }

    pub fn reading(mut self, from: usize, partitioning: Partitioning) -> Self {
        self.inputs.push((from, partitioning));
        self
    }

    pub fn facing(self, name: &str, connector: &str) -> Self {
        Self { external: Some(super::external(name, connector)), ..self }
    }
}

#[derive(Clone, PartialEq)]
pub enum Partitioning {
    Fifo,
    RoundRobin,
    /// By a field, or by the whole record.
    Hash(Option<String>),
}

pub type Open<T> = Rc<dyn Fn(&mut Opening) -> Result<Box<T>>>;

#[derive(Clone)]
pub enum Work {
    Feed { open: Open<dyn Feed>, is_endless: bool },
    Step(Open<dyn Step>),
}

impl Work {
    pub fn feed<T: Feed + 'static>(is_endless: bool, open: impl Fn(&mut Opening) -> Result<T> + 'static) -> Self {
        Self::Feed { open: Rc::new(move |opening| Ok(Box::new(open(opening)?))), is_endless }
    }

    pub fn step<T: Step + 'static>(open: impl Fn(&mut Opening) -> Result<T> + 'static) -> Self {
        Self::Step(Rc::new(move |opening| Ok(Box::new(open(opening)?))))
    }

    /// A step without state.
    pub fn each_batch(process: impl Fn(&Records) -> Outcome + 'static) -> Self {
        let process: Rc<dyn Fn(&Records) -> Outcome> = Rc::new(process);
        Self::step(move |_| Ok(process.clone()))
    }
}

/// What a subtask has at hand as it starts.
pub struct Opening<'a> {
    pub run: &'a Rc<Run>,
    pub subtask: SubtaskInfo,
    /// The program's own object.
    pub driver: &'a Rc<Instance>,
    pub log: &'a mut Vec<String>,
}

impl Opening<'_> {
    pub fn instance(&mut self, code: &UserCode) -> Result<Instance> {
        let instance = Instance::new(code);
        instance.open(&self.run.details(Some(self.subtask)), self.log)?;
        Ok(instance)
    }
}

/// A stage without inputs.
pub trait Feed {
    fn read(&mut self, max_rows: usize, context: &mut Context) -> Result<Outcome>;

    fn has_ended(&self) -> bool {
        false
    }

    /// How many records wait for it.
    fn backlog(&self) -> u64;

    /// Asked only while it is awake.
    fn has_rows_now(&self) -> bool {
        self.backlog() > 0
    }

    fn wakes_at(&self) -> Option<Nanos> {
        None
    }

    fn on_timer(&mut self, _now: Nanos) {}
}

pub trait Step {
    /// One transaction, with at least one record.
    fn process(&mut self, records: &Records, context: &mut Context) -> Result<Outcome>;

    fn end(&mut self, _context: &mut Context) -> Result<Outcome> {
        Ok(Outcome::default())
    }

    fn wakes_at(&self) -> Option<Nanos> {
        None
    }

    fn wake(&mut self, _context: &mut Context) -> Result<Outcome> {
        Ok(Outcome::default())
    }
}

impl Step for Rc<dyn Fn(&Records) -> Outcome> {
    fn process(&mut self, records: &Records, _context: &mut Context) -> Result<Outcome> {
        Ok(self(records))
    }
}

#[derive(Default)]
pub struct Outcome {
    pub records: Records,
    pub rejections: Vec<Rejection>,
    /// Set if the records are to be written there, and not passed on.
    pub target: Option<Target>,
    /// Set if only this many of the input's records were dealt with before the stage failed. Their work stands.
    pub stopped: Option<(usize, Error)>,
}

impl From<Records> for Outcome {
    fn from(records: Records) -> Self {
        Self { records, ..Self::default() }
    }
}

/// Builds an outcome a record at a time.
#[derive(Default)]
pub struct Emitter {
    pub records: RecordsBuilder,
    rejections: Vec<Rejection>,
}

impl Emitter {
    /// Keeps the fields that `write` adds as a record, or else rejects the `original` with `write`'s complaint.
    pub fn try_record(
        &mut self,
        write: impl FnOnce(&mut RecordsBuilder) -> std::result::Result<(), String>,
        original: impl FnOnce() -> serde_json::Value,
    ) {
        match write(&mut self.records) {
            Ok(()) => self.records.end_record(),
            Err(message) => {
                self.records.discard_record();
                self.rejections.push(Rejection { code: INVALID_RECORD, message, record: original() });
            }
        }
    }

    pub fn finish(self) -> Outcome {
        Outcome { records: self.records.finish(), rejections: self.rejections, ..Outcome::default() }
    }
}

#[derive(Default)]
pub struct Counts {
    pub records_in: Cell<u64>,
    pub records_out: Cell<u64>,
    pub errors: Cell<u64>,
}
