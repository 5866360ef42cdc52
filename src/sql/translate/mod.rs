//! From the optimized plan to an operator graph, with Flink's parallelism and partitioning.

mod keyed;
mod sink;

use super::bind::Context;
use super::explain::{describe, name};
use super::plan::{Column, Operation, Plan, TimeAttribute, fields_of};
use crate::config::ReadableConfig;
use crate::config::options::{CoreOptions, ExecutionConfigOptions as Execution, PipelineOptions};
use crate::connectors::{self, TableSource};
use crate::data::{IdSet, WireFormat, nanos};
use crate::error::Result;
use crate::expr::Expr;
use crate::graph::{Input, Node, OperatorGraph, Role};
use crate::operators::{self, Blueprint};
use crate::runtime::{Behaviour, OperatorSpec};
use std::rc::Rc;

pub fn translate(name: String, sinks: &[Plan], context: &Context) -> Result<OperatorGraph<OperatorSpec>> {
    let own = context.config.get(Execution::TABLE_EXEC_RESOURCE_DEFAULT_PARALLELISM);
    let parallelism = if own <= 0 { context.config.get(CoreOptions::DEFAULT_PARALLELISM) } else { own };
    let mut translator = Translator {
        context,
        graph: OperatorGraph::new(name),
        default_parallelism: parallelism.max(1) as u32,
        shared: Vec::new(),
    };
    sinks.iter().try_for_each(|sink| translator.stream(sink, None).map(drop))?;
    Ok(translator.graph)
}

struct Translator<'a> {
    context: &'a Context<'a>,
    graph: OperatorGraph<OperatorSpec>,
    default_parallelism: u32,
    /// The plan nodes with several readers that are in the graph already.
    shared: Vec<(Plan, Stream)>,
}

/// The rows of a plan node. A union is no operator, so they may come from several.
#[derive(Clone, Default)]
struct Stream {
    inputs: Vec<Input>,
    /// Of the operator that reads them.
    parallelism: u32,
    /// Whether that operator can never have more than one subtask.
    is_single: bool,
    /// Whether its parallelism is the one that a HASH edge gave it.
    is_hashed: bool,
    /// Whether the records carry a timestamp beside the row.
    timestamped: bool,
}

impl Translator<'_> {
    /// `read_columns` are those that the one reader uses, if it is known and in the same task.
    fn stream(&mut self, plan: &Plan, read_columns: Option<IdSet>) -> Result<Stream> {
        if Rc::strong_count(plan) == 1 {
            return self.add(plan, read_columns);
        }
        if let Some((_, stream)) = self.shared.iter().find(|(known, _)| Rc::ptr_eq(known, plan)) {
            return Ok(stream.clone());
        }
        let stream = self.add(plan, None)?;
        self.shared.push((plan.clone(), stream.clone()));
        Ok(stream)
    }

    fn add(&mut self, plan: &Plan, mut read_columns: Option<IdSet>) -> Result<Stream> {
        let (config, zone) = (self.context.config, &self.context.zone);
        let (input, blueprint) = match &plan.operation {
            Operation::Scan(scan) => {
                let mut connector = scan.table.connector.clone();
                scan.limit.into_iter().for_each(|rows| connector.set_limit(rows));
                return Ok(self.source(&connector, &scan.fields, self.default_parallelism));
            }
            Operation::Values(rows) => {
                let fields: Vec<usize> = (0..plan.columns.len()).collect();
                return Ok(self.source(&connectors::values(&fields_of(&plan.columns), rows), &fields, 1));
            }
            Operation::UnionAll => return self.union(&plan.inputs),
            // Rows that meet in one subtask are in the order of processing time.
            Operation::Sort(order)
                if order.len() == 1 && plan.columns[order[0].column].time == Some(TimeAttribute::Proctime) =>
            {
                return self.stream(&plan.inputs[0], None).map(|rows| self.exchange(rows, &[], &[]));
            }
            Operation::Sink(sink) => return self.sink(sink, plan).map(|()| Stream::default()),
            Operation::Calc(calc) => {
                let used = config.get(PipelineOptions::OPERATOR_CHAINING).then(|| calc.used_columns());
                (self.stream(&plan.inputs[0], used)?, operators::calc(&calc.values, all_of(&calc.filters), zone)?)
            }
            Operation::Watermark(watermark) => {
                let interval = nanos(config.get(PipelineOptions::AUTO_WATERMARK_INTERVAL));
                let idle_timeout = nanos(config.get(Execution::TABLE_EXEC_SOURCE_IDLE_TIMEOUT));
                let rowtime = (watermark.rowtime, plan.columns[watermark.rowtime].name.clone());
                let assigner =
                    operators::watermark_assigner(rowtime, &watermark.strategy, interval, idle_timeout, zone)?;
                (self.stream(&plan.inputs[0], None)?, assigner)
            }
            Operation::MiniBatch { is_event_time } => {
                let latency = nanos(config.get(Execution::TABLE_EXEC_MINIBATCH_ALLOW_LATENCY));
                let assigner = if *is_event_time {
                    operators::event_time_mini_batch_assigner
                } else {
                    operators::mini_batch_assigner
                };
                (self.stream(&plan.inputs[0], None)?, assigner(latency))
            }
            Operation::Expand(lists) => (self.stream(&plan.inputs[0], None)?, operators::expand(lists, zone)?),
            Operation::DropUpdateBefore => (self.stream(&plan.inputs[0], None)?, operators::drop_update_before()),
            Operation::Lookup(lookup) => (self.stream(&plan.inputs[0], None)?, self.lookup(lookup)?),
            Operation::Unnest(unnest) => {
                let width = plan.inputs[0].columns.len();
                let is_read = |column| read_columns.as_ref().is_none_or(|read| read.contains(&column));
                let shape = operators::Unnest {
                    collection: unnest.collection.clone(),
                    filter: all_of(&unnest.filters),
                    with_ordinality: unnest.with_ordinality,
                    is_outer: unnest.is_outer,
                    is_read: (0..width).map(is_read).collect(),
                    item_types: plan.columns[width..].iter().map(|column| column.data_type.clone()).collect(),
                };
                read_columns.iter_mut().for_each(|read| unnest.collection.used_columns(read));
                (self.stream(&plan.inputs[0], read_columns)?, operators::correlate(shape, zone)?)
            }
            _ => self.keyed(plan)?,
        };
        Ok(self.operator(name(plan), describe(plan), blueprint, input, &plan.columns))
    }

    /// `scan.parallelism` sets the source's own, and not that of the operators after it.
    fn source(&mut self, source: &TableSource, fields: &[usize], parallelism: u32) -> Stream {
        let node = source.add_to(&mut self.graph, fields, parallelism);
        Stream { inputs: vec![node.into()], parallelism, timestamped: source.timestamped, ..Stream::default() }
    }

    /// Its reader takes the parallelism of the first branch.
    fn union(&mut self, branches: &[Plan]) -> Result<Stream> {
        let mut union = self.stream(&branches[0], None)?;
        for branch in &branches[1..] {
            union.inputs.extend(self.stream(branch, None)?.inputs);
        }
        Ok(union)
    }

    /// Makes a column the timestamp of each record.
    fn with_timestamps(&mut self, rows: Stream, columns: &[Column], rowtime: usize) -> Stream {
        let (inserter, description) = (operators::timestamp_inserter(), format!("rowtime=[{}]", columns[rowtime].name));
        self.operator("StreamRecordTimestampInserter", description, inserter, rows, columns)
    }

    fn operator(
        &mut self,
        name: &str,
        description: String,
        blueprint: Blueprint,
        input: Stream,
        columns: &[Column],
    ) -> Stream {
        let timestamped = blueprint.timestamped.unwrap_or(input.timestamped);
        let spec = OperatorSpec {
            behaviour: Behaviour::Operator(blueprint.create),
            cost: blueprint.cost,
            output: blueprint.output.unwrap_or_else(|| WireFormat::Rows {
                types: columns.iter().map(|column| column.data_type.clone()).collect(),
                timestamped,
            }),
            external: None,
            description,
        };
        let node = Node::new(name, Role::Other, input.parallelism, input.inputs, spec);
        // Only the operator behind a GLOBAL edge is bound to one subtask.
        let node = self.graph.add(Node { max_parallelism: input.is_single.then_some(1), ..node });
        Stream { inputs: vec![node.into()], timestamped, is_single: false, ..input }
    }
}

fn all_of(filters: &[Expr]) -> Option<Expr> {
    (!filters.is_empty()).then(|| Expr::and(filters.to_vec()))
}
