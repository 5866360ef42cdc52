//! Makes one operator of those that do the same, which turns the trees of a job into one graph.

use super::calcs::apply;
use super::filters::{hash_of_filters, same_filters};
use super::pushdown::moved_to;
use crate::config::options::OptimizerConfigOptions as Options;
use crate::config::{ConfigOption, ReadableConfig};
use crate::error::Result;
use crate::expr::Expr;
use crate::sql::bind::Context;
use crate::sql::index::{Hashed, Index, hash_of_address, mixed};
use crate::sql::plan::*;
use crate::whole_module::whole_module_only;
use std::rc::Rc;

const MAX_REORDERED_FILTERS: usize = 10;

fn reuses(part: ConfigOption<bool>, context: &Context) -> bool {
    context.config.get(Options::TABLE_OPTIMIZER_REUSE_SUB_PLAN_ENABLED) && context.config.get(part)
}

/// Within one INSERT, though not between two, Flink takes filters that differ only in their order to be the same.
pub fn order_filters_alike(sink: &Plan, _: &Context) -> Result<Plan> {
    ordered_alike(sink, &mut Vec::new(), &mut Index::default())
}

fn ordered_alike(plan: &Plan, seen: &mut Vec<Vec<Expr>>, index: &mut Index) -> Result<Plan> {
    let plan = plan.map_inputs(&mut |input| ordered_alike(input, seen, index))?;
    let Some(calc) = plan.as_calc().filter(|calc| (2..=MAX_REORDERED_FILTERS).contains(&calc.filters.len())) else {
        return Ok(plan);
    };
    let is_alike = |place: usize| {
        seen[place].len() == calc.filters.len() && seen[place].iter().all(|filter| calc.filters.contains(filter))
    };
    let Some(place) = index.find_or_push(hash_of_filters(&calc.filters), &is_alike) else {
        seen.push(calc.filters.clone());
        return Ok(plan);
    };
    Node::calc(
        plan.inputs[0].clone(),
        Calc { values: calc.values.clone(), filters: seen[place].clone() },
        plan.columns.clone(),
    )
}

/// INSERTs into one table share its sink, behind a union, if their queries give the same types.
pub fn merge_sinks(sinks: &[Plan], context: &Context) -> Result<Vec<Plan>> {
    if !reuses(Options::TABLE_OPTIMIZER_REUSE_SINK_ENABLED, context) {
        return Ok(sinks.to_vec());
    }
    let same_sink = |a: &Plan, b: &Plan| match (&a.operation, &b.operation) {
        (Operation::Sink(a), Operation::Sink(b)) => {
            a.identity == b.identity && a.listed_columns == b.listed_columns && !a.materializes && !b.materializes
        }
        _ => false,
    };
    let same_kinds = |a: &Plan, b: &Plan| {
        a.changes == b.changes
            && a.columns
                .iter()
                .zip(b.columns.iter())
                .all(|(a, b)| a.data_type.kind == b.data_type.kind && a.time == b.time)
    };
    let (mut groups, mut index) = (Vec::<(&Plan, Vec<Plan>)>::new(), Index::default());
    for sink in sinks {
        let fits = |place: usize| same_sink(groups[place].0, sink) && same_kinds(groups[place].0, sink);
        match index.find_or_push(hash_of_operation(&sink.operation), &fits) {
            Some(place) => groups[place].1.push(sink.inputs[0].clone()),
            None => groups.push((sink, sink.inputs.clone())),
        }
    }
    let merged = |(sink, inputs): (&Plan, Vec<Plan>)| match inputs.len() {
        1 => Ok(sink.clone()),
        _ => sink.with_inputs(vec![Node::plan(Operation::UnionAll, inputs, sink.columns.clone())?]),
    };
    groups.into_iter().map(merged).collect()
}

/// Reads of a table that differ only in their fields become one read of all those fields.
pub fn widen_scans(sinks: &[Plan], context: &Context) -> Result<Vec<Plan>> {
    if !reuses(Options::TABLE_OPTIMIZER_REUSE_SOURCE_ENABLED, context) {
        return Ok(sinks.to_vec());
    }
    let mut reads = Reads::default();
    sinks.iter().for_each(|sink| reads.collect(sink));
    map_plans(sinks, &mut |sink| widened(sink, &reads, context))
}

/// The different reads of a job, each with all the fields that are wanted of it.
#[derive(Default)]
struct Reads {
    scans: Vec<Scan>,
    index: Index,
}

impl Reads {
    fn collect(&mut self, plan: &Plan) {
        let Some(scan) = plan.as_scan() else { return plan.inputs.iter().for_each(|input| self.collect(input)) };
        let place = self.index.find_or_push(hash_of_read(scan), &|place| same_read(&self.scans[place], scan));
        match place.map(|place| &mut self.scans[place]) {
            Some(read) if read.fields != scan.fields => {
                let mut is_read = vec![false; scan.table.columns.len()];
                read.fields.iter().chain(&scan.fields).for_each(|&field| is_read[field] = true);
                read.fields = (0..is_read.len()).filter(|&field| is_read[field]).collect();
            }
            Some(_) => {}
            None => self.scans.push(scan.clone()),
        }
    }

    fn wider_than(&self, scan: &Scan) -> Option<&Scan> {
        let place = self.index.find(hash_of_read(scan), &|place| same_read(&self.scans[place], scan))?;
        Some(&self.scans[place]).filter(|read| read.fields != scan.fields)
    }
}

fn widened(plan: &Plan, reads: &Reads, context: &Context) -> Result<Plan> {
    let below = if plan.as_calc().is_some() { &plan.inputs[0] } else { plan };
    let Some((scan, read)) = below.as_scan().and_then(|scan| Some((scan, reads.wider_than(scan)?))) else {
        return plan.map_inputs(&mut |input| widened(input, reads, context));
    };
    let unchanged = Calc::of(references(&plan.columns));
    let moved = moved_to(&read.fields, &read.table.columns);
    let calc = plan.as_calc().unwrap_or(&unchanged).substitute(&|column| moved(scan.fields[column]))?;
    apply(&calc, &plan.columns, &read.clone().into_plan()?, context)
}

fn same_read(a: &Scan, b: &Scan) -> bool {
    a.table.identity == b.table.identity && a.limit == b.limit && same_filters(&a.filters, &b.filters)
}

fn hash_of_read(scan: &Scan) -> u64 {
    mixed(hash_of_table(&scan.table.identity), hash_of_filters(&scan.filters))
}

fn hash_of_table(table: &TableIdentity) -> u64 {
    table.hints.iter().fold(table.full_name.as_str().hashed(), |hash, (_, value)| mixed(hash, value.as_str().hashed()))
}

/// Of the operations that one input may have thousands of.
fn hash_of_operation(operation: &Operation) -> u64 {
    match operation {
        Operation::Scan(scan) => hash_of_read(scan),
        Operation::Values(rows) => rows.first().map_or(0, |row| row.hashed()),
        Operation::Calc(calc) => mixed(calc.values.hashed(), hash_of_filters(&calc.filters)),
        Operation::Sink(sink) => hash_of_table(&sink.identity),
        _ => 0,
    }
}

pub fn share_subplans(sinks: &[Plan], context: &Context) -> Result<Vec<Plan>> {
    let mut pool = Pool { context, nodes: Vec::new(), index: Index::default(), first_of_sink: 0 };
    map_plans(sinks, &mut |sink| {
        pool.first_of_sink = pool.nodes.len();
        pool.shared(sink)
    })
}

struct Pool<'a> {
    context: &'a Context<'a>,
    nodes: Vec<Plan>,
    index: Index,
    /// Where the nodes of the current sink begin.
    first_of_sink: usize,
}

impl Pool<'_> {
    /// Always copies, since a WITH table that is used twice is one node even where Flink must not share it.
    fn shared(&mut self, plan: &Plan) -> Result<Plan> {
        let plan = plan.map_inputs(&mut |input| self.shared(input))?;
        let option = match plan.operation {
            Operation::Scan(_) => Options::TABLE_OPTIMIZER_REUSE_SOURCE_ENABLED,
            _ => Options::TABLE_OPTIMIZER_REUSE_SUB_PLAN_ENABLED,
        };
        if !reuses(option, self.context) {
            return Ok(plan);
        }
        let own = hash_of_operation(&plan.operation);
        let hash = plan.inputs.iter().fold(own, |hash, input| mixed(hash, hash_of_address(&**input)));
        // Within one INSERT Flink disregards what columns are called; between two it does not.
        let is_same = |place: usize| {
            let known = &self.nodes[place];
            same_work(known, &plan, Rc::ptr_eq) && (place >= self.first_of_sink || known.columns == plan.columns)
        };
        if let Some(place) = self.index.find_or_push(hash, &is_same) {
            return Ok(self.nodes[place].clone());
        }
        self.nodes.push(plan.clone());
        Ok(plan)
    }
}

/// Whether two plans that share no nodes do the same.
pub fn same_tree(a: &Plan, b: &Plan) -> bool {
    same_work(a, b, same_tree)
}

/// Flink never finds two UNNESTs equal, because each has a correlation variable of its own.
fn same_work(a: &Plan, b: &Plan, same_input: fn(&Plan, &Plan) -> bool) -> bool {
    let same_inputs = a.inputs.len() == b.inputs.len() && a.inputs.iter().zip(&b.inputs).all(|(a, b)| same_input(a, b));
    same_inputs
        && a.skips_update_before == b.skips_update_before
        && match (&a.operation, &b.operation) {
            (Operation::Scan(a), Operation::Scan(b)) => same_read(a, b) && a.fields == b.fields,
            (Operation::Values(a), Operation::Values(b)) => a == b,
            (Operation::Calc(a), Operation::Calc(b)) => a.values == b.values && same_filters(&a.filters, &b.filters),
            (Operation::Watermark(a), Operation::Watermark(b)) => a == b,
            (Operation::MiniBatch { is_event_time: a }, Operation::MiniBatch { is_event_time: b }) => a == b,
            (Operation::UnionAll, Operation::UnionAll) | (Operation::DropUpdateBefore, Operation::DropUpdateBefore) => {
                true
            }
            (Operation::Expand(a), Operation::Expand(b)) => a == b,
            (Operation::Aggregate(a), Operation::Aggregate(b)) => a == b,
            (Operation::WindowFunction(a), Operation::WindowFunction(b)) => a == b,
            (Operation::Join(a), Operation::Join(b)) => a == b,
            (Operation::Lookup(a), Operation::Lookup(b)) => {
                a.table.identity == b.table.identity
                    && (&a.key_fields, &a.keys, &a.calc, &a.filters, a.is_outer)
                        == (&b.key_fields, &b.keys, &b.calc, &b.filters, b.is_outer)
            }
            (Operation::Over(a), Operation::Over(b)) => a == b,
            (Operation::Rank(a), Operation::Rank(b)) => a == b,
            (Operation::Match(a), Operation::Match(b)) => {
                whole_module_only();
                a == b
            }
            (Operation::Sort(a), Operation::Sort(b)) => a == b,
            (Operation::Normalize(a), Operation::Normalize(b)) => a == b,
            _ => false,
        }
        && same_types(&a.columns, &b.columns)
}
