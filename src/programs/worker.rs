//! A Worker as a job: a source that runs the user's generator, and has a row for each write that it commits.

use super::run::Run;
use crate::connectors::declared::Routine;
use crate::data::{Batch, Nanos, Values, WireFormat};
use crate::error::Result;
use crate::graph::{Node, OperatorGraph, Role};
use crate::runtime::{Behaviour, Context, Operator, OperatorSpec, Saved, Source, SourceSpec, State};
use crate::storage::namespace::code::Transaction;
use crate::storage::namespace::journal::Journal;
use std::rc::Rc;

const COST_PER_WRITE: Nanos = 500;

pub fn plan(run: &Rc<Run>) -> Result<OperatorGraph<OperatorSpec>> {
    let (worker, namespace) = (run.component(), &run.program.namespace.name);
    worker.require("run")?;
    let (shared, parallelism) = (run.clone(), run.parallelism(worker));
    let create = Rc::new(move |subtask| {
        let code = &shared.component().code;
        let routine = Routine::new(code, shared.details(Some(subtask)), Transaction::Own);
        Box::new(Worker { routine, journal: code.journal.clone() }) as _
    });
    let spec = |behaviour, cost, external| OperatorSpec {
        behaviour,
        cost,
        output: WireFormat::Column(0),
        external,
        description: String::new(),
    };
    let source = Behaviour::Source(SourceSpec { create, rate: None, splits: None });
    let source = spec(source, worker.cost.unwrap_or(COST_PER_WRITE), None);
    let external = Some(super::dataflow::external(namespace, "namespace"));
    let sink = spec(Behaviour::Operator(Rc::new(|_| Box::new(Writes))), COST_PER_WRITE, external);

    let mut graph = OperatorGraph::new(run.name());
    let source = graph.add(Node::new(&worker.name, Role::Source, parallelism, Vec::new(), source));
    graph.add(Node::new(format!("{namespace}: Writer"), Role::Writer, parallelism, vec![source.into()], sink));
    Ok(graph)
}

struct Worker {
    routine: Routine,
    journal: Rc<Journal>,
}

impl Source for Worker {
    fn read(&mut self, _max_rows: usize, context: &mut Context) -> Result<Batch> {
        let before = self.journal.written();
        self.routine.resume(1, context)?;
        let after = self.journal.written();
        let (writes, bytes) = (after.records - before.records, after.bytes - before.bytes);
        let sizes = (0..writes).map(|write| (bytes / writes + u64::from(write < bytes % writes)) as i64).collect();
        Ok(Batch::new(vec![Rc::new(Values::Long(sizes).into())], writes as usize))
    }

    fn remaining_rows(&self) -> Option<u64> {
        self.routine.remaining_rows()
    }

    fn is_asleep(&self) -> bool {
        self.routine.wakes_at.is_some()
    }

    fn backlog(&self) -> Option<u64> {
        Some(0)
    }

    /// What a worker must not lose, it keeps in a dataset.
    fn snapshot(&self) -> State {
        State::new((), 0)
    }

    fn restore(&mut self, _saved: &Saved) {}

    fn next_timer(&self) -> Option<Nanos> {
        self.routine.wakes_at
    }

    fn on_timer(&mut self, context: &mut Context) -> Batch {
        self.routine.on_timer(context.now);
        Batch::default()
    }
}

struct Writes;

impl Operator for Writes {
    fn process(&mut self, _port: usize, batch: Batch, context: &mut Context) -> Result<Batch> {
        context.external_bytes += WireFormat::Column(0).sizes(&batch).total(batch.len);
        Ok(batch.without_rows())
    }
}
