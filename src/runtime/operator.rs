//! What the runtime asks of operators and sources, and what it offers them.

use super::Arrivals;
use crate::data::{Batch, Nanos, key_group, subtask_of_key_group};
use crate::error::Result;
use crate::metrics::Gauges;
use std::any::Any;
use std::rc::Rc;

/// A named algorithm, so that a seed gives the same run on every platform.
pub type Random = rand_xoshiro::Xoshiro256PlusPlus;

/// One parallel instance of an operator. After a failure or a rescale the runtime makes new ones.
pub trait Operator {
    /// Takes rows and the marks between them from input `port`, and returns what goes downstream.
    /// The batch may hold marks alone, and then has no columns.
    fn process(&mut self, port: usize, batch: Batch, context: &mut Context) -> Result<Batch>;

    fn on_signal(&mut self, _signal: Signal, _context: &mut Context) -> Result<Batch> {
        Ok(Batch::default())
    }

    /// When it next wants `Signal::Timer`. With nothing to do it must want none, so that an idle job costs nothing.
    fn next_timer(&self) -> Option<Nanos> {
        None
    }

    /// Asked for each snapshot and each virtual second, so it must be cheap.
    fn gauges(&self) -> Gauges {
        Gauges::default()
    }

    /// Called at each checkpoint after `Signal::Checkpoint`, and once after `Signal::End`.
    fn snapshot(&mut self) -> Option<State> {
        None
    }

    /// Called on a new instance, before any row.
    fn restore(&mut self, _saved: &Saved) {}

    /// `state`, from this instance's `snapshot`, can no longer be rolled back: a committing sink now shows all
    /// that it had written by then. Some states are never committed, and the last may be committed twice.
    fn commit(&mut self, _state: &State) {}
}

/// One parallel instance of a source. The runtime paces it, so it hands out rows whenever it is asked.
pub trait Source {
    /// Up to `max_rows` rows. It may return fewer, say to keep a batch of wide rows small.
    fn read(&mut self, max_rows: usize, context: &mut Context) -> Result<Batch>;

    /// The rows left for this instance, or `None` if they never end. It may estimate, but says 0 at the end only.
    fn remaining_rows(&self) -> Option<u64>;

    /// The number, among all that arrive for the source, of the record that is `ahead` of this instance's next one.
    /// Without it, the subtasks take the records in turn.
    fn record(&self, _ahead: u64) -> Option<u64> {
        None
    }

    /// A source whose rows come from elsewhere, such as another job, says no while it has none. It is then asked
    /// again after each event in the environment, so the answer must be cheap.
    fn has_rows_now(&self) -> bool {
        true
    }

    /// Whether it has no rows until its timer, whatever happens elsewhere.
    fn is_asleep(&self) -> bool {
        false
    }

    fn gauges(&self) -> Gauges {
        Gauges::default()
    }

    /// The rows that wait for such a source. The runtime knows the backlog of any other.
    fn backlog(&self) -> Option<u64> {
        None
    }

    fn snapshot(&self) -> State;

    /// Rewinds a new instance. After a rescale, the instances between them must read each unread row once.
    fn restore(&mut self, saved: &Saved);

    /// When it next wants `on_timer`.
    fn next_timer(&self) -> Option<Nanos> {
        None
    }

    /// Returns marks, such as a periodic watermark.
    fn on_timer(&mut self, _context: &mut Context) -> Batch {
        Batch::default()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Signal {
    Timer,
    /// What the operator returns goes ahead of the barrier.
    Checkpoint,
    /// All input has been processed, and `Watermark::END` with it.
    End,
}

/// Which instance an operator's factory is making.
#[derive(Clone, Copy, Debug)]
pub struct SubtaskInfo {
    pub index: u32,
    pub parallelism: u32,
    pub max_parallelism: u32,
    /// Differs between jobs, operators and subtasks; the same in each run with the environment's seed.
    pub seed: u64,
    /// When the instance starts.
    pub now: Nanos,
}

impl SubtaskInfo {
    pub fn owns_key(&self, hash_code: u32) -> bool {
        let groups = self.max_parallelism;
        subtask_of_key_group(key_group(hash_code, groups), self.parallelism, groups) == self.index
    }
}

/// What one instance saved at a checkpoint.
#[derive(Clone)]
pub struct State {
    value: Rc<dyn Any>,
    /// Its size, were it serialized.
    pub bytes: u64,
}

impl State {
    pub fn new(value: impl Any, bytes: u64) -> Self {
        Self { value: Rc::new(value), bytes }
    }

    pub fn get<T: Any>(&self) -> Option<&T> {
        self.value.downcast_ref()
    }
}

/// The states of all of an operator's instances at a checkpoint, by subtask. A new instance picks its share.
pub struct Saved<'a> {
    pub states: &'a [Option<State>],
    /// The index of the instance that is being restored, unless the parallelism has changed.
    pub same_subtask: Option<usize>,
    /// The rows that all instances of a source had read.
    pub records: u64,
}

impl Saved<'_> {
    /// The state of the instance that this one replaces, unless the parallelism has changed.
    pub fn own<T: Any>(&self) -> Option<&T> {
        self.states[self.same_subtask?].as_ref()?.get()
    }

    /// The states of the instances that had any of the key groups which `subtask` has now.
    pub fn sharing_keys_with<T: Any>(&self, subtask: SubtaskInfo) -> impl Iterator<Item = &T> {
        let SubtaskInfo { index, parallelism, max_parallelism: groups, .. } = subtask;
        let first_group_of = |index: u32| (index * groups).div_ceil(parallelism);
        let owner = |group: u32| subtask_of_key_group(group, self.states.len() as u32, groups) as usize;
        let owners = owner(first_group_of(index))..=owner(first_group_of(index + 1) - 1);
        self.states[owners].iter().flatten().filter_map(State::get)
    }

    pub fn all<T: Any>(&self) -> impl Iterator<Item = &T> {
        self.states.iter().flatten().filter_map(State::get)
    }
}

/// An operator's view of the step that it is in. What it leaves here takes effect when the step ends.
#[derive(Default)]
pub struct Context {
    pub now: Nanos,
    /// `now` as a date, in milliseconds since 1970: Flink's processing time.
    pub epoch_ms: i64,
    /// How long the next row of a paced source has waited in its backlog.
    pub backlog_wait: Nanos,
    /// When a paced source's records arrive.
    pub arrivals: Option<Rc<Arrivals>>,
    /// A connector adds the bytes that it reads from, or writes to, the external system.
    pub external_bytes: u64,
    /// An operator adds any time that it takes beyond its cost for each record.
    pub extra_cost: Nanos,
    /// The print connector adds its lines.
    pub printed: Vec<String>,
    /// A bare SELECT's sink adds its rows.
    pub collected: Vec<Batch>,
}
