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
use indexmap::{IndexMap, IndexSet};
use std::rc::Rc;

pub fn build(pipeline: &Pipeline, config: &Configuration) -> Result<JobPlan> {
    let name = pipeline.name.map(String::from).or(config.get_optional(PipelineOptions::NAME));
    let mut graph = OperatorGraph::new(name.unwrap_or("Flink Streaming Job".into()));
    let default_parallelism = u32::try_from(config.get(CoreOptions::DEFAULT_PARALLELISM)).unwrap_or(1);
    let read: IndexSet<_> =
        pipeline.operators.iter().flat_map(|operator| &operator.inputs).map(|(name, _)| *name).collect();
    if read.is_empty() {
        return Err(Error::invalid("operators: there are only sources, so the job has nothing to run")
            .with_hint("Add a sink that reads one."));
    }

    let mut ids: IndexMap<&str, NodeId> = IndexMap::new();
    for (operator, Records { size, columns }) in pipeline.operators.iter().zip(records_of(pipeline)) {
        let name = operator.name;
        let parallelism = operator.parallelism.unwrap_or(default_parallelism);
        let is_two_input = matches!(operator.kind, Kind::Transform(transform) if transform.is_two_input);
        let input = |(index, (from, partitioner)): (usize, &(&str, Option<Partitioner>))| Input {
            from: ids[from],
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
            Kind::Source(_) if !read.contains(name) => {}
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
                ids.insert(name, add(label(format!("Source: {name}")), role, inputs, spec));
            }
            Kind::Transform(transform) => {
                let create = Rc::new(move |info| Box::new(Transform::new(transform, size, info)) as _);
                ids.insert(name, add(label(name.into()), Role::Other, inputs, spec(Behaviour::Operator(create))));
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
                    add(
                        format!("{}: Committer", label.trim_end_matches(": Writer")),
                        Role::Other,
                        vec![writer.into()],
                        committer,
                    );
                }
            }
        }
    }
    Ok(JobPlan { graph, result_columns: Vec::new() })
}

/// A committer shares its sink's settings, but not its id.
fn placed(operator: &Described, node: Node<OperatorSpec>) -> Node<OperatorSpec> {
    Node {
        max_parallelism: operator.max_parallelism,
        slot_sharing_group: operator.slot_sharing_group.map(String::from),
        chaining: operator.chaining,
        vertex_id: operator.vertex_id.filter(|_| !node.name.ends_with(": Committer")).map(String::from),
        ..node
    }
}
