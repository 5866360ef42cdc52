//! A MapReduce as stages: read, map, sort and reduce by key, write. Pairs are records of `key` and `value`.

use super::dataflow::{self, Emitter, Listed, Outcome, Partitioning, Shape, Stage, Step, Target, Work};
use super::run::Run;
use crate::error::{Error, Result};
use crate::graph::{Chaining, OperatorGraph};
use crate::runtime::{Context, OperatorSpec};
use crate::storage::namespace::code::Instance;
use crate::storage::namespace::datum::Datum;
use crate::storage::namespace::journal::check_size;
use crate::storage::namespace::records::{Records, RecordsBuilder};
use crate::storage::namespace::stream::Event;
use crate::storage::namespace::tape::RECORDS_PER_TAPE;
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use serde_json::{Value as Json, json};
use std::rc::Rc;

pub fn plan(run: &Rc<Run>) -> Result<OperatorGraph<OperatorSpec>> {
    let (program, mappers) = (run.component(), run.parallelism(run.component()));
    program.require("map")?;
    let map = Stage::new("Map", mappers, Work::step(|opening| Ok(Mapper(opening.driver.clone()))));
    let mut stages = vec![input(run)?, Stage { cost: program.cost, ..map.reading(0, Partitioning::Fifo) }];
    if program.has_method("reduce") {
        let work = Work::step(|opening| Ok(Reducer { driver: opening.driver.clone(), pairs: Vec::new(), bytes: 0 }));
        let reduce = Stage::new("Reduce", program.count("reducers")?.unwrap_or(mappers), work);
        stages.push(reduce.reading(1, Partitioning::Hash(Some("key".into()))));
    }
    let last = stages.len() - 1;
    stages.extend(output(run, stages[last].parallelism)?.map(|sink| sink.reading(last, Partitioning::Fifo)));
    dataflow::build(run, &stages, Shape { is_durable: false, has_driver: true, chaining: Chaining::Always })
}

/// The name in a setting such as `{ stream: "lines" }`, and whether it is a stream's.
fn endpoint<'a>(run: &'a Run, setting: &str) -> Result<Option<(&'a str, bool)>> {
    run.component().settings().optional(setting, |place| {
        place.allow_only(&["stream", "dataset"])?;
        match (place.field("stream"), place.field("dataset")) {
            (Some(name), None) => Ok((name.text()?, true)),
            (None, Some(name)) => Ok((name.text()?, false)),
            _ => Err(place.error("expected either a `stream` or a `dataset`")),
        }
    })
}

fn input(run: &Run) -> Result<Stage> {
    let missing = || Error::invalid("a MapReduce needs an input").with_hint("Call setInput() in configure().");
    let ((name, is_stream), namespace) = (endpoint(run, "input")?.ok_or_else(missing)?, &run.program.namespace);
    if is_stream {
        let stream = namespace.stream(name)?;
        let convert = |event: &Rc<Event>, emitter: &mut Emitter| event.add_to(&mut emitter.records);
        return Ok(Stage::new(name, 1, Listed::work(move || Ok(stream.events(0, usize::MAX).0), convert))
            .facing(name, "stream"));
    }
    Ok(Stage::new(name, 1, Listed::entries(namespace.table(name)?.0)).facing(name, "dataset"))
}

fn output(run: &Run, parallelism: u32) -> Result<Option<Stage>> {
    let Some((name, is_stream)) = endpoint(run, "output")? else { return Ok(None) };
    let namespace = &run.program.namespace;
    if !is_stream {
        let (table, holds_rows) = namespace.table(name)?;
        let target = Target::Table(table, holds_rows);
        let work = Work::each_batch(move |pairs| Outcome { target: Some(target.clone()), ..pairs.clone().into() });
        return Ok(Some(Stage::new(name, parallelism, work).facing(name, "dataset")));
    }
    let target = Target::Stream(namespace.stream(name)?);
    let work = Work::each_batch(move |pairs| {
        let mut events = RecordsBuilder::default();
        for row in 0..pairs.len() {
            let headers = json!({ "key": pairs.get(row, "key").to_json() });
            events.field("body", &pairs.get(row, "value")).field("headers", &Datum::from_json(&headers)).end_record();
        }
        Outcome { target: Some(target.clone()), ..events.finish().into() }
    });
    Ok(Some(Stage::new(name, parallelism, work).facing(name, "stream")))
}

struct Mapper(Rc<Instance>);

impl Step for Mapper {
    fn process(&mut self, records: &Records, context: &mut Context) -> Result<Outcome> {
        Ok(self.0.call("map", &Json::Null, records, &mut context.printed)?.records.into())
    }
}

struct Reducer {
    driver: Rc<Instance>,
    pairs: Vec<Records>,
    bytes: u64,
}

impl Step for Reducer {
    fn process(&mut self, pairs: &Records, _context: &mut Context) -> Result<Outcome> {
        self.bytes += pairs.bytes();
        self.pairs.push(pairs.clone());
        check_size("A reducer's pairs", self.bytes).map(|()| Outcome::default())
    }

    /// The code gets the pairs in the order of their keys, a few whole groups at a time, and the size of each group.
    fn end(&mut self, context: &mut Context) -> Result<Outcome> {
        let batches = std::mem::take(&mut self.pairs);
        let (mut groups, mut emitted) = (grouped(&batches).into_values().peekable(), RecordsBuilder::default());
        while groups.peek().is_some() {
            let (mut pairs, mut sizes) = (RecordsBuilder::default(), Vec::new());
            while let Some(group) = groups.next_if(|_| pairs.len() < RECORDS_PER_TAPE) {
                group.iter().for_each(|&(batch, row)| pairs.copy(batch, row));
                sizes.push(group.len());
            }
            let reply = self.driver.call("reduce", &sizes.into(), &pairs.finish(), &mut context.printed)?;
            emitted.extend(&reply.records);
        }
        Ok(emitted.finish().into())
    }
}

/// A key's kind, the bits of its number, and its text.
type Key<'a> = (u8, u64, &'a str);

/// The pairs of each key. Numbers come first, by size, and then texts by code point.
fn grouped(batches: &[Records]) -> IndexMap<Key<'_>, Vec<(&Records, usize)>, FxBuildHasher> {
    let mut groups = IndexMap::<Key, Vec<_>, _>::default();
    for (batch, row) in batches.iter().flat_map(|batch| (0..batch.len()).map(move |row| (batch, row))) {
        let (kind, number, text) = batch.first_field(row);
        // Adding 0 makes -0 the same key as 0.
        let group = groups.entry((kind, (number + 0.0).to_bits(), text));
        group.or_insert_with(|| Vec::with_capacity(1)).push((batch, row));
    }
    let by_size = |a: &Key, b: &Key| f64::from_bits(a.1).total_cmp(&f64::from_bits(b.1));
    groups.sort_unstable_by(|a, _, b, _| a.0.cmp(&b.0).then(by_size(a, b)).then(a.2.cmp(b.2)));
    groups
}
