//! The pipeline format, read and checked. `www/lib/pipeline.schema.json` says the same to editors.

use super::json::Place;
use crate::config::Configuration;
use crate::data::{Key, Nanos};
use crate::error::{Error, Result};
use crate::graph::{Chaining, MAX_PARALLELISM, Partitioner};
use crate::runtime::{MAX_RATE, Rate};
use indexmap::IndexMap;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

const VERSION: u64 = 1;
const MAX_RECORD_BYTES: u64 = 64 << 20;
/// The whole numbers that JavaScript holds exactly.
const MAX_COUNT: u64 = (1 << 53) - 1;
const MAX_SELECTIVITY: f64 = 100_000.0;
const MAX_SKEW: f64 = 100.0;

pub const KEY_COLUMN: usize = 0;

const COMMON_FIELDS: [&str; 10] = [
    "name",
    "kind",
    "label",
    "vertexId",
    "basis",
    "cost",
    "parallelism",
    "maxParallelism",
    "slotSharingGroup",
    "chaining",
];
const KINDS: [(&str, &[&str]); 3] = [
    ("source", &["rate", "records", "keys", "legacy", "recordBytes", "watermarks"]),
    ("transform", &["inputs", "selectivity", "recordBytes", "twoInput", "stateBytes"]),
    ("sink", &["inputs", "committer", "legacy"]),
];

pub struct Pipeline<'a> {
    pub name: Option<&'a str>,
    /// Each comes after its inputs, and otherwise in the order given.
    pub operators: Vec<Described<'a>>,
    /// Into `operators`, by name.
    pub indexes: IndexMap<&'a str, usize>,
}

pub struct Described<'a> {
    pub name: &'a str,
    /// Its name on the dashboard, where that does not follow from `name`.
    pub label: Option<&'a str>,
    pub vertex_id: Option<&'a str>,
    pub kind: Kind,
    pub cost: Nanos,
    pub parallelism: Option<u32>,
    pub max_parallelism: Option<u32>,
    pub slot_sharing_group: Option<&'a str>,
    pub chaining: Chaining,
    pub inputs: Vec<(&'a str, Option<Partitioner>)>,
    place: Place<'a>,
}

pub enum Kind {
    Source(SourceTraits),
    Transform(TransformTraits),
    Sink { has_committer: bool, is_legacy: bool },
}

#[derive(Clone)]
pub struct SourceTraits {
    pub rate: Option<Rate>,
    pub records: Option<u64>,
    pub key_count: u64,
    pub skew: f64,
    pub is_legacy: bool,
    pub record_bytes: u32,
    pub watermarks: Option<WatermarkTraits>,
}

#[derive(Clone, Copy)]
pub struct WatermarkTraits {
    /// Unset is one for each subtask.
    pub splits: Option<u32>,
    pub idle_splits: u32,
    pub out_of_orderness: Nanos,
    pub idle_timeout: Option<Nanos>,
}

#[derive(Clone, Copy)]
pub struct TransformTraits {
    pub selectivity: f64,
    pub record_bytes: Option<u32>,
    pub is_two_input: bool,
    /// For each key that it has seen.
    pub state_bytes: Option<u64>,
}

pub fn read<'a>(root: &Place<'a>, config: &mut Configuration) -> Result<Pipeline<'a>> {
    // First, because a later version may have fields that this one does not know.
    if let Some(version) =
        root.optional("version", |place| place.whole(1..=MAX_COUNT))?.filter(|&version| version > VERSION)
    {
        let message =
            format!("version: the pipeline has format version {version}, and this Millrace reads up to {VERSION}");
        return Err(Error::unsupported(message).with_hint("Open it with a newer Millrace."));
    }
    root.allow_only(&["$schema", "version", "name", "config", "operators"])?;
    root.optional("config", |entries| entries.read_into(config))?;
    let operators = root.required("operators")?.items()?;
    let inputs = operators.iter().filter_map(|operator| operator.value.get("inputs")?.as_array()).map(Vec::len);
    super::check_size(operators.len(), inputs.sum())?;
    let operators = operators.into_iter().map(read_operator).collect::<Result<_>>()?;
    let (name, operators) = (root.optional("name", Place::text)?, in_flow_order(operators)?);
    let mut indexes = IndexMap::new();
    operators.iter().for_each(|operator| _ = indexes.insert(operator.name, indexes.len()));
    Ok(Pipeline { name, operators, indexes })
}

fn read_operator(place: Place) -> Result<Described> {
    let all_fields: Vec<_> =
        COMMON_FIELDS.iter().chain(KINDS.iter().flat_map(|(_, fields)| *fields)).copied().collect();
    let own_fields = place.optional("kind", |kind| kind.choice(&KINDS))?;
    place.allow_only(&own_fields.map_or(all_fields, |own| [&COMMON_FIELDS, own].concat()))?;
    let record_bytes = place.optional("recordBytes", |bytes| Ok(bytes.whole(1..=MAX_RECORD_BYTES)? as u32))?;
    let kind = match place.required("kind")?.text()? {
        "source" => Kind::Source(read_source(&place, record_bytes)?),
        "transform" => Kind::Transform(TransformTraits {
            selectivity: place.optional("selectivity", |share| share.number(0.0..=MAX_SELECTIVITY))?.unwrap_or(1.0),
            record_bytes,
            is_two_input: place.flag("twoInput")?,
            state_bytes: place.optional("stateBytes", |bytes| bytes.whole(0..=MAX_RECORD_BYTES))?,
        }),
        _ => match (place.flag("committer")?, place.flag("legacy")?) {
            (true, true) => return Err(place.required("committer")?.error("a legacy sink has no committer")),
            (has_committer, is_legacy) => Kind::Sink { has_committer, is_legacy },
        },
    };
    let inputs = match kind {
        Kind::Source(_) => Vec::new(),
        _ => place.required("inputs")?.items()?.iter().map(read_input).collect::<Result<_>>()?,
    };
    if let Kind::Transform(transform) = kind {
        if transform.is_two_input && inputs.len() != 2 {
            return Err(place
                .required("inputs")?
                .error(format!("twoInput needs 2 inputs, and there are {}", inputs.len())));
        }
        if transform.state_bytes.is_some() && !inputs.iter().all(|(_, ship)| matches!(ship, Some(Partitioner::Hash(_))))
        {
            let error =
                place.required("stateBytes")?.error("state is kept by key, so each input must be partitioned by key");
            return Err(error.with_hint("Write the input as { \"from\": NAME, \"partition\": \"hash\" }."));
        }
    }
    if let Some(basis) = place.field("basis") {
        basis
            .entries()?
            .try_for_each(|(_, word)| word.choice(&[("measured", ()), ("inferred", ()), ("assumed", ())]))?;
    }
    let chainings = [("always", Chaining::Always), ("head", Chaining::Head), ("never", Chaining::Never)];
    Ok(Described {
        name: place.required("name")?.text()?,
        label: place.optional("label", Place::text)?,
        vertex_id: place.optional("vertexId", Place::text)?,
        kind,
        cost: place.optional("cost", Place::duration)?.unwrap_or(0),
        parallelism: place.optional("parallelism", read_parallelism)?,
        max_parallelism: place.optional("maxParallelism", read_parallelism)?,
        slot_sharing_group: place.optional("slotSharingGroup", Place::text)?,
        chaining: place.optional("chaining", |chaining| chaining.choice(&chainings))?.unwrap_or_default(),
        inputs,
        place,
    })
}

pub fn read_parallelism(place: &Place) -> Result<u32> {
    Ok(place.whole(1..=MAX_PARALLELISM.into())? as u32)
}

fn read_source(place: &Place, record_bytes: Option<u32>) -> Result<SourceTraits> {
    let (mut key_count, mut skew) = (1000, 0.0);
    if let Some(keys) = place.field("keys") {
        keys.allow_only(&["count", "skew"])?;
        key_count = keys.optional("count", |count| count.whole(1..=MAX_COUNT))?.unwrap_or(key_count);
        skew = keys.optional("skew", |skew| skew.number(0.0..=MAX_SKEW))?.unwrap_or(skew);
    }
    Ok(SourceTraits {
        rate: place.optional("rate", read_rate)?,
        records: place.optional("records", |records| records.whole(0..=MAX_COUNT))?,
        key_count,
        skew,
        is_legacy: place.flag("legacy")?,
        record_bytes: record_bytes.unwrap_or(100),
        watermarks: place.optional("watermarks", read_watermarks)?,
    })
}

/// Records a second, or a list of `{ at, rate }`.
pub fn read_rate(place: &Place) -> Result<Rate> {
    if !place.value.is_array() {
        return Ok(Rate::steady(place.number(0.0..=MAX_RATE)?));
    }
    let mut steps: Vec<(Nanos, f64)> = Vec::new();
    for step in place.items()? {
        step.allow_only(&["at", "rate"])?;
        let at = step.required("at")?;
        let from = at.duration()?;
        match steps.last() {
            None if from > 0 => return Err(at.error("a schedule starts at 0")),
            Some(&(last, _)) if from <= last => return Err(at.error("each step must come later than the one before")),
            _ => steps.push((from, step.required("rate")?.number(0.0..=MAX_RATE)?)),
        }
    }
    Ok(Rate { steps })
}

fn read_watermarks(place: &Place) -> Result<WatermarkTraits> {
    place.allow_only(&["splits", "idleSplits", "outOfOrderness", "idleTimeout"])?;
    let splits = place.optional("splits", read_parallelism)?;
    let read_idle = |idle: &Place| match splits {
        Some(splits) => Ok(idle.whole(0..=u64::from(splits) - 1)? as u32),
        None => Err(idle.error("idleSplits needs splits beside it")),
    };
    Ok(WatermarkTraits {
        splits,
        idle_splits: place.optional("idleSplits", read_idle)?.unwrap_or(0),
        out_of_orderness: place.optional("outOfOrderness", Place::duration)?.unwrap_or(0),
        idle_timeout: place.optional("idleTimeout", Place::duration)?,
    })
}

fn read_input<'a>(place: &Place<'a>) -> Result<(&'a str, Option<Partitioner>)> {
    if !place.value.is_object() {
        return Ok((place.text()?, None));
    }
    place.allow_only(&["from", "partition"])?;
    let partitioners = [
        ("forward", Partitioner::Forward),
        ("rebalance", Partitioner::Rebalance),
        ("rescale", Partitioner::Rescale),
        ("shuffle", Partitioner::Shuffle),
        ("hash", Partitioner::Hash(Key::Long(KEY_COLUMN))),
        ("broadcast", Partitioner::Broadcast),
        ("global", Partitioner::Global),
    ];
    Ok((place.required("from")?.text()?, place.optional("partition", |partition| partition.choice(&partitioners))?))
}

/// Checks the names that inputs give, and sorts the operators so that each follows its inputs.
fn in_flow_order(operators: Vec<Described>) -> Result<Vec<Described>> {
    let mut indexes = IndexMap::new();
    for (index, operator) in operators.iter().enumerate() {
        if indexes.insert(operator.name, index).is_some() {
            return Err(operator
                .place
                .required("name")?
                .error(format!("an earlier operator is named `{}` too", operator.name)));
        }
    }
    let input_error = |operator: &Described, input: usize, problem: String| -> Result<Error> {
        Ok(operator.place.required("inputs")?.items()?[input].error(problem))
    };
    let mut readers = vec![Vec::new(); operators.len()];
    for (index, operator) in operators.iter().enumerate() {
        for (input, (name, _)) in operator.inputs.iter().enumerate() {
            match indexes.get(name) {
                Some(&from) if !matches!(operators[from].kind, Kind::Sink { .. }) => readers[from].push(index),
                Some(_) => return Err(input_error(operator, input, format!("`{name}` is a sink, and has no output"))?),
                None => {
                    let error = input_error(operator, input, format!("there is no operator `{name}`"))?;
                    return Err(error.suggesting(name, indexes.keys().copied()));
                }
            }
        }
    }

    let mut unplaced_inputs: Vec<_> = operators.iter().map(|operator| operator.inputs.len()).collect();
    let mut placeable: BinaryHeap<_> =
        (0..operators.len()).filter(|&index| unplaced_inputs[index] == 0).map(Reverse).collect();
    let mut order = Vec::new();
    while let Some(Reverse(index)) = placeable.pop() {
        order.push(index);
        for &reader in &readers[index] {
            unplaced_inputs[reader] -= 1;
            placeable.extend((unplaced_inputs[reader] == 0).then_some(Reverse(reader)));
        }
    }
    if let Some(mut index) = unplaced_inputs.iter().position(|&inputs| inputs > 0) {
        // Going upstream among the operators that are left ends in a cycle.
        let unplaced_input = |index: usize| {
            operators[index].inputs.iter().position(|(name, _)| unplaced_inputs[indexes[name]] > 0).unwrap_or(0)
        };
        (0..operators.len()).for_each(|_| index = indexes[operators[index].inputs[unplaced_input(index)].0]);
        let (operator, input) = (&operators[index], unplaced_input(index));
        let problem = format!("reading `{}` closes a cycle through `{}`", operator.inputs[input].0, operator.name);
        return Err(input_error(operator, input, problem)?.with_hint("Records flow one way, from sources to sinks."));
    }
    let mut operators: Vec<_> = operators.into_iter().map(Some).collect();
    Ok(order.into_iter().filter_map(|index| operators[index].take()).collect())
}
