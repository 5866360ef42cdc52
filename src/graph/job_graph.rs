//! A job as a cluster runs it: tasks of chained operators, and the edges between them.

use super::{NodeId, OperatorGraph, Partitioner};
use crate::error::Error;
use std::ops::Range;

pub struct JobGraph {
    /// Each comes after its inputs.
    pub vertices: Vec<Vertex>,
    pub edges: Vec<Edge>,
    pub slots: u32,
}

pub struct Vertex {
    pub name: String,
    pub parallelism: u32,
    pub max_parallelism: u32,
    pub slot_sharing_group: String,
    /// The first of the slots that its group takes.
    pub first_slot: u32,
    /// Depth first from the head, which is the order in which the name lists them.
    pub operators: Vec<ChainedOperator>,
    /// Indexes into the job's edges.
    pub inputs: Vec<usize>,
    pub outputs: Vec<usize>,
}

pub struct ChainedOperator {
    pub node: NodeId,
    /// The operator in the chain that feeds it. The head has none.
    pub input: Option<usize>,
    /// The operators in the chain that it feeds.
    pub readers: Vec<usize>,
}

pub struct Edge {
    pub from: usize,
    /// Which of the upstream vertex's operators sends.
    pub from_operator: usize,
    pub to: usize,
    pub port: usize,
    pub partitioner: Partitioner,
    pub reason: ChainBreak,
}

/// The rule that keeps two operators in separate tasks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ChainBreak {
    Disabled,
    ParallelismDiffers(u32, u32),
    Repartitioned,
    SeveralInputs,
    SlotGroupsDiffer(String, String),
    UpstreamNeverChains,
    DownstreamNeverChains,
    StartsChain,
    WriterAfterLegacySource,
    MaxParallelismDiffers,
}

impl ChainBreak {
    pub fn word(&self) -> &'static str {
        match self {
            Self::Disabled => "disabled",
            Self::ParallelismDiffers(..) => "parallelism",
            Self::Repartitioned => "partitioning",
            Self::SeveralInputs => "inputs",
            Self::SlotGroupsDiffer(..) => "slot-group",
            Self::UpstreamNeverChains | Self::DownstreamNeverChains | Self::StartsChain => "strategy",
            Self::WriterAfterLegacySource => "legacy-source",
            Self::MaxParallelismDiffers => "max-parallelism",
        }
    }
}

pub fn no_such_vertex(index: usize) -> Error {
    Error::invalid(format!("There is no vertex {index}"))
        .with_hint("A vertex is an index into the snapshot's vertices.")
}

impl JobGraph {
    /// The consumer subtasks to which one producer subtask has channels.
    pub fn consumers(&self, edge: &Edge, producer: u32) -> Range<u32> {
        let (producers, consumers) = (self.vertices[edge.from].parallelism, self.vertices[edge.to].parallelism);
        if !edge.partitioner.is_pointwise() {
            0..consumers
        } else if producers >= consumers {
            let consumer = ((producer + 1) * consumers - 1) / producers;
            consumer..consumer + 1
        } else {
            (producer * consumers).div_ceil(producers)..((producer + 1) * consumers).div_ceil(producers)
        }
    }

    pub fn channel_count(&self, edge: &Edge) -> u64 {
        let [producers, consumers] = [edge.from, edge.to].map(|vertex| u64::from(self.vertices[vertex].parallelism));
        if edge.partitioner.is_pointwise() { producers.max(consumers) } else { producers * consumers }
    }

    /// Why the operators at the ends of an edge are not chained, as a sentence.
    pub fn explain_break<T>(&self, edge: &Edge, operators: &OperatorGraph<T>) -> String {
        let from = &operators.nodes[self.vertices[edge.from].operators[edge.from_operator].node].name;
        let to = &operators.nodes[self.vertices[edge.to].operators[0].node].name;
        match &edge.reason {
            ChainBreak::Disabled => "Chaining is off: pipeline.operator-chaining.enabled is false.".into(),
            ChainBreak::ParallelismDiffers(before, after) => {
                format!("The parallelism changes from {before} at {from} to {after} at {to}.")
            }
            ChainBreak::Repartitioned => {
                format!("The edge is {}, and only FORWARD edges chain.", edge.partitioner.ship_strategy())
            }
            ChainBreak::SeveralInputs => format!("{to} has more than one input."),
            ChainBreak::SlotGroupsDiffer(before, after) => {
                format!("{from} is in the slot sharing group {before}, and {to} is in {after}.")
            }
            ChainBreak::UpstreamNeverChains => format!("{from} has chaining turned off."),
            ChainBreak::DownstreamNeverChains => format!("{to} has chaining turned off."),
            ChainBreak::StartsChain => format!("{to} is set to start a new chain."),
            ChainBreak::WriterAfterLegacySource => {
                format!("{to} is a sink writer, which cannot share a task with a legacy source such as datagen.")
            }
            ChainBreak::MaxParallelismDiffers => format!(
                "{from} and {to} differ in maximum parallelism, and \
                 pipeline.operator-chaining.chain-operators-with-different-max-parallelism is false."
            ),
        }
    }
}
