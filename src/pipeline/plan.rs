//! From a description to the operator graph that Flink's DataStream API would build.

use super::description::{Described, Kind, Pipeline};
use super::operators::{COMMIT_MESSAGE_BYTES, Committer, Transform, Writer};
use super::record::{Records, records_of};
use super::source::{DescribedSource, SourceSetup};
use crate::config::options::{CoreOptions, PipelineOptions};
use crate::config::{Configuration, ReadableConfig};
use crate::data::WireFormat;
use crate::error::{Error, Result};
use crate::graph::{Input, Node, NodeId, OperatorGraph, Partitioner, Role};
use crate::metrics::Reporting;
use crate::runtime::{Behaviour, External, JobPlan, OperatorSpec, SourceSpec};
use std::rc::Rc;

pub fn build(pipeline: &Pipeline, config: &Configuration) -> Result<JobPlan> {
    let name = pipeline.name.map(String::from).or(config.get_optional(PipelineOptions::NAME));
    let mut graph = OperatorGraph::new(name.unwrap_or("Flink Streaming Job".into()));
    let default_parallelism = u32::try_from(config.get(CoreOptions::DEFAULT_PARALLELISM)).unwrap_or(1);
    let mut is_read = vec![false; pipeline.operators.len()];
    let inputs = pipeline.operators.iter().flat_map(|operator| &operator.inputs);
    inputs.for_each(|(from, _)| is_read[pipeline.indexes[from]] = true);
    if !is_read.contains(&true) {
        return Err(Error::invalid("operators: there are only sources, so the job has nothing to run")
            .with_hint("Add a sink that reads one."));
    }

    let mut ids: Vec<NodeId> = vec![0; pipeline.operators.len()];
    for (index, Records { size, columns }) in records_of(pipeline).into_iter().enumerate() {
        let operator = &pipeline.operators[index];
        let name = operator.name;
        let parallelism = operator.parallelism.unwrap_or(default_parallelism);
        let is_two_input = matches!(operator.kind, Kind::Transform(transform) if transform.is_two_input);
        let input = |(index, (from, partitioner)): (usize, &(&str, Option<Partitioner>))| Input {
            from: ids[pipeline.indexes[from]],
            partitioner: partitioner.clone(),
            port: if is_two_input { index } else { 0 },
        };
        let inputs = operator.inputs.iter().enumerate().map(input).collect();
        let mut add = |name: String, role, inputs, spec| {
            graph.add(placed(
                operator,
                Node { read_columns: columns, ..Node::new(name, role, parallelism, inputs, spec) },
            ))
        };
        let label = |usual: String| operator.label.map_or(usual, String::from);
        let spec = |behaviour| OperatorSpec {
            behaviour,
            cost: operator.cost,
            output: size.format(),
            external: None,
            description: String::new(),
        };
        let external = |reporting, commits| {
            Some(External { name: name.into(), connector: "described".into(), reporting, commits, is_stand_in: false })
        };

        match operator.kind {
            // Flink drops a source that nothing reads.
            Kind::Source(_) if !is_read[index] => {}
            Kind::Source(ref source) => {
                let setup = Rc::new(SourceSetup::new(source, columns, config));
                let (rate, splits) = (source.rate.clone(), setup.active_splits());
                let create = Rc::new(move |info| Box::new(DescribedSource::new(setup.clone(), info)) as _);
                let (role, reporting) = if source.is_legacy {
                    (Role::LegacySource, Reporting::Silent)
                } else {
                    (Role::Source, Reporting::Full)
                };
                let spec = OperatorSpec {
                    external: external(reporting, false),
                    ..spec(Behaviour::Source(SourceSpec { create, rate, splits }))
                };
                ids[index] = add(label(format!("Source: {name}")), role, inputs, spec);
            }
            Kind::Transform(transform) => {
                let create = Rc::new(move |info| Box::new(Transform::new(transform, size, info)) as _);
                ids[index] = add(label(name.into()), Role::Other, inputs, spec(Behaviour::Operator(create)));
            }
            Kind::Sink { has_committer, is_legacy } => {
                let (usual, role, reporting) = if is_legacy {
                    (format!("Sink: {name}"), Role::Other, Reporting::Silent)
                } else {
                    (format!("{name}: Writer"), Role::Writer, Reporting::Full)
                };
                let label = label(usual);
                let writer = OperatorSpec {
                    external: external(reporting, has_committer),
                    output: WireFormat::Fixed(COMMIT_MESSAGE_BYTES),
                    ..spec(Behaviour::Operator(Rc::new(move |_| Box::new(Writer { size, has_committer }))))
                };
                let writer = add(label.clone(), role, inputs, writer);
                if has_committer {
                    let committer =
                        OperatorSpec { cost: 0, ..spec(Behaviour::Operator(Rc::new(|_| Box::new(Committer)))) };
                    let name = format!("{}: Committer", label.trim_end_matches(": Writer"));
                    let committer = add(name, Role::Other, vec![writer.into()], committer);
                    // It shares its sink's settings, but not its id.
                    graph.nodes[committer].vertex_id = None;
                }
            }
        }
    }
    Ok(JobPlan { graph, result_columns: Vec::new() })
}

fn placed(operator: &Described, node: Node<OperatorSpec>) -> Node<OperatorSpec> {
    Node {
        max_parallelism: operator.max_parallelism,
        slot_sharing_group: operator.slot_sharing_group.map(String::from),
        chaining: operator.chaining,
        vertex_id: operator.vertex_id.map(String::from),
        ..node
    }
}
