//! A Flow as stages: one for each flowlet, and one for each stream that a flowlet reads.

use super::component::Component;
use super::dataflow::{self, Emitter, Generator, Outcome, Partitioning, Shape, Stage, Step, StreamFeed, Work};
use super::run::Run;
use crate::data::{MILLISECOND, Nanos};
use crate::error::{Error, Result};
use crate::graph::{Chaining, OperatorGraph};
use crate::pipeline::Place;
use crate::runtime::{Context, OperatorSpec};
use crate::storage::namespace::code::{Instance, Rejection, Transaction};
use crate::storage::namespace::records::{Records, RecordsBuilder};
use crate::storage::namespace::stream::Event;
use serde_json::Value as Json;
use std::rc::Rc;

/// As in CDAP.
const DEFAULT_RETRIES: u64 = 20;
const MAX_RETRIES: u64 = 1000;
const RETRY_PAUSE: Nanos = 10 * MILLISECOND;

pub fn plan(run: &Rc<Run>) -> Result<OperatorGraph<OperatorSpec>> {
    let flow = run.component();
    let flowlets: Vec<_> = flow.children_of("flowlet").collect();
    if flowlets.is_empty() {
        return Err(Error::invalid("a flow needs a flowlet").with_hint("Add one with addFlowlet()."));
    }
    let index_of = |name: &Place| {
        let (name, names) = (name.text()?, || flowlets.iter().map(|flowlet| flowlet.name.as_str()));
        let missing = || Error::invalid(format!("there is no flowlet `{name}`")).suggesting(name, names());
        names().position(|own| own == name).ok_or_else(missing)
    };
    let (mut inputs, mut streams) = (vec![Vec::new(); flowlets.len()], Vec::new());
    for (position, connection) in flow.list("connections").iter().enumerate() {
        let place = Place::root(connection, "connection");
        place.allow_only(&["stream", "from", "to", "partitioning", "by"])?;
        let (to, partitioning) = (index_of(&place.required("to")?)?, read_partitioning(&place)?);
        let is_same = |other: &Json| ["stream", "from", "to"].iter().all(|end| other[end] == connection[end]);
        if flow.list("connections")[..position].iter().any(is_same) {
            return Err(Error::invalid(format!("`{}` is connected to the same input twice", flowlets[to].name)));
        }
        if inputs[to].first().is_some_and(|(_, first)| *first != partitioning) {
            return Err(Error::invalid(format!("the inputs of `{}` must be partitioned alike", flowlets[to].name)));
        }
        let from = match place.field("stream") {
            Some(stream) => {
                streams.push(stream_stage(run, stream.text()?, flowlets[to])?);
                flowlets.len() + streams.len() - 1
            }
            None => index_of(&place.required("from")?)?,
        };
        inputs[to].push((from, partitioning));
    }
    let stages = flowlets.iter().zip(inputs).map(|(flowlet, inputs)| flowlet_stage(run, flowlet, inputs));
    let stages = stages.chain(streams.into_iter().map(Ok)).collect::<Result<Vec<_>>>()?;
    dataflow::build(run, &stages, Shape { is_durable: true, has_driver: false, chaining: Chaining::Never })
}

fn read_partitioning(connection: &Place) -> Result<Partitioning> {
    let field = connection.optional("by", |field| field.text().map(String::from))?;
    let usual = if field.is_some() { Partitioning::Hash(field.clone()) } else { Partitioning::Fifo };
    let choices =
        [("fifo", Partitioning::Fifo), ("round-robin", Partitioning::RoundRobin), ("hash", Partitioning::Hash(field))];
    let chosen = connection.optional("partitioning", |name| name.choice(&choices))?.unwrap_or(usual.clone());
    if usual != Partitioning::Fifo && chosen != usual {
        return Err(Error::invalid("`by` goes only with hash partitioning"));
    }
    Ok(chosen)
}

/// Each flowlet is a consumer of its own.
fn stream_stage(run: &Run, name: &str, reader: &Component) -> Result<Stage> {
    let convert = Rc::new(|event: &Event, emitter: &mut Emitter| event.add_to(&mut emitter.records));
    let work =
        StreamFeed::work(run.program.namespace.stream(name)?, format!("{}.{}", run.name(), reader.name), convert);
    Ok(Stage::new(name, 1, work).facing(name, "stream"))
}

fn flowlet_stage(run: &Run, flowlet: &Component, inputs: Vec<(usize, Partitioning)>) -> Result<Stage> {
    if inputs.is_empty() {
        let hint = "Connect a stream or a flowlet to it, or let it make its own events in *run().";
        flowlet
            .require("run")
            .map_err(|_| Error::invalid(format!("`{}` has no input", flowlet.name)).with_hint(hint))?;
        let stage = Stage::new(&flowlet.name, flowlet.instances.unwrap_or(1), Generator::work(&flowlet.code));
        return Ok(Stage { cost: flowlet.cost, ..stage });
    }
    flowlet.require("process")?;
    let (settings, code) = (flowlet.settings(), flowlet.code.clone());
    let retries = settings.optional("maxRetries", |count| count.whole(0..=MAX_RETRIES))?.unwrap_or(DEFAULT_RETRIES);
    let skips = settings.optional("failurePolicy", |name| name.choice(&[("fail", false), ("skip", true)]))?;
    let work = Work::step(move |opening| {
        Ok(Flowlet { instance: opening.instance(&code)?, retries, skips: skips.unwrap_or(false) })
    });
    Ok(Stage { inputs, cost: flowlet.cost, ..Stage::new(&flowlet.name, run.parallelism(flowlet), work) })
}

struct Flowlet {
    instance: Instance,
    retries: u64,
    /// Whether it drops an event that keeps failing, and goes on.
    skips: bool,
}

impl Step for Flowlet {
    /// The code takes events until one throws. Each is a transaction of its own.
    fn process(&mut self, events: &Records, context: &mut Context) -> Result<Outcome> {
        let (mut outcome, mut emitted) = (Outcome::default(), RecordsBuilder::default());
        let (mut next, mut failures, mut window) = (0, 0, events.len());
        while next < events.len() && outcome.stopped.is_none() {
            let offered = events.slice(next..events.len().min(next + window));
            let reply = self.instance.attempt("process", &Json::Null, &offered, Transaction::Own, &mut context.printed);
            if reply.error.is_none() && offered.len() == events.len() && failures == 0 {
                return Ok(reply.records.into());
            }
            emitted.extend(&reply.records);
            let done = if reply.error.is_some() { reply.status.done.min(offered.len() - 1) } else { offered.len() };
            (next, failures) = (next + done, if done > 0 { 0 } else { failures });
            // Offering all the rest after each failure would take quadratic time.
            window = if reply.error.is_some() { 1 } else { 2 * window };
            let Some(error) = reply.error else { continue };
            failures += 1;
            if failures <= self.retries {
                context.extra_cost += RETRY_PAUSE;
            } else if self.skips {
                let record = events.whole(next).to_json();
                outcome.rejections.push(Rejection { code: 0, message: error.message.clone(), record });
                (next, failures) = (next + 1, 0);
            } else {
                self.instance.has_failed.set(true);
                let hint = format!(
                    "It tried the event {failures} times. The event waits for the next run; \
                     setFailurePolicy(\"skip\") drops such events."
                );
                outcome.stopped = Some((next, error.with_hint(hint)));
            }
        }
        Ok(Outcome { records: emitted.finish(), ..outcome })
    }

    fn end(&mut self, context: &mut Context) -> Result<Outcome> {
        self.instance.complete(&mut context.printed).map(|()| Outcome::default())
    }
}
