//! A job as its author declared it: what Flink calls the stream graph.

use crate::data::Key;

pub type NodeId = usize;

/// Nodes are in declaration order, and each comes after its inputs.
#[derive(Clone)]
pub struct OperatorGraph<T> {
    pub name: String,
    pub nodes: Vec<Node<T>>,
}

#[derive(Clone)]
pub struct Node<T> {
    /// As Flink shows it: `Source: orders`, `Calc`, `totals: Writer`.
    pub name: String,
    pub role: Role,
    pub parallelism: u32,
    /// Unset takes `pipeline.max-parallelism`.
    pub max_parallelism: Option<u32>,
    /// Unset takes the inputs' common group.
    pub slot_sharing_group: Option<String>,
    pub chaining: Chaining,
    pub inputs: Vec<Input>,
    /// How many of its inputs' first columns matter, to it or further on. The others need not cross the network.
    pub read_columns: usize,
    /// The id that a real cluster gave the task that it heads.
    pub vertex_id: Option<String>,
    pub payload: T,
}

/// What chaining needs to know about an operator.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Source,
    /// A `SourceFunction`, which runs in a thread of its own.
    LegacySource,
    /// A sink's `: Writer`, which cannot share a task with a legacy source.
    Writer,
    Other,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Chaining {
    #[default]
    Always,
    /// Starts a chain.
    Head,
    Never,
}

/// Several inputs on one port are a union.
#[derive(Clone, Debug)]
pub struct Input {
    pub from: NodeId,
    /// Unset is forward, or rebalance if the parallelism differs.
    pub partitioner: Option<Partitioner>,
    /// 1 for the second input of a two-input operator.
    pub port: usize,
}

#[derive(Clone, Debug)]
pub enum Partitioner {
    Forward,
    /// A forward edge whose ends differ in parallelism, which only an override brings about.
    UnevenForward,
    Rebalance,
    Rescale,
    Shuffle,
    Hash(Key),
    Broadcast,
    Global,
}

impl<T> OperatorGraph<T> {
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), nodes: Vec::new() }
    }

    pub fn add(&mut self, node: Node<T>) -> NodeId {
        self.nodes.push(node);
        self.nodes.len() - 1
    }
}

impl<T> Node<T> {
    pub fn new(name: impl Into<String>, role: Role, parallelism: u32, inputs: Vec<Input>, payload: T) -> Self {
        let (name, chaining) = (name.into(), Chaining::Always);
        Self {
            name,
            role,
            parallelism,
            max_parallelism: None,
            slot_sharing_group: None,
            chaining,
            inputs,
            read_columns: usize::MAX,
            vertex_id: None,
            payload,
        }
    }

    /// Whether Flink keeps it to one subtask.
    pub fn is_pinned(&self) -> bool {
        self.max_parallelism == Some(1)
    }

    /// What it takes of a new parallelism for its task. A pinned operator leaves the chain instead.
    pub fn parallelism_in_task_of(&self, parallelism: u32) -> u32 {
        if self.is_pinned() { 1 } else { parallelism }
    }
}

impl Role {
    pub fn is_source(self) -> bool {
        matches!(self, Self::Source | Self::LegacySource)
    }
}

impl From<NodeId> for Input {
    fn from(from: NodeId) -> Self {
        Self { from, partitioner: None, port: 0 }
    }
}

impl Partitioner {
    /// Whether each producer has channels to a few consumers only.
    pub fn is_pointwise(&self) -> bool {
        matches!(self, Self::Forward | Self::UnevenForward | Self::Rescale)
    }

    /// The name on Flink's dashboard.
    pub fn ship_strategy(&self) -> &'static str {
        match self {
            Self::Forward | Self::UnevenForward => "FORWARD",
            Self::Rebalance => "REBALANCE",
            Self::Rescale => "RESCALE",
            Self::Shuffle => "SHUFFLE",
            Self::Hash(_) => "HASH",
            Self::Broadcast => "BROADCAST",
            Self::Global => "GLOBAL",
        }
    }
}
