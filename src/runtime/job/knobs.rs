//! Changes to a running job: rates, costs and parallelism.

use super::Job;
use super::history::History;
use crate::data::Nanos;
use crate::error::{Error, Result};
use crate::graph::{self, Node, NodeId};
use crate::runtime::arrivals::Arrivals;
use crate::runtime::execution::{Execution, Subtask, Task};
use crate::runtime::{Behaviour, OperatorSpec, Rate};

pub enum Rescale {
    /// Every task that can have more than one subtask.
    All(u32),
    /// Vertices and their new parallelism.
    Some(Vec<(usize, u32)>),
}

impl Job {
    /// A schedule's times count from now. Without a rate the source reads as fast as it can.
    pub fn set_rate(&mut self, source: &str, rate: Option<&Rate>) -> Result<()> {
        let now = self.world.now;
        for node in self.find_nodes(source, "source", |node| node.role.is_source())? {
            let reads_it = |subtask: &&Subtask| self.execution.tasks[subtask.vertex].stages[0].node == node;
            let read = self.execution.subtasks.iter().filter(reads_it).map(|subtask| subtask.position()).sum();
            if let Behaviour::Source(spec) = &mut self.operators.nodes[node].payload.behaviour {
                spec.rate = rate.cloned();
            }
            let arrivals = &mut self.world.nodes[node].arrivals;
            *arrivals = rate.map(|rate| match arrivals {
                Some(so_far) => so_far.followed_by(rate, now).into(),
                None => Arrivals::new(rate, now, read).into(),
            });
        }
        self.execution.stir_all(&mut self.world);
        Ok(())
    }

    pub fn set_cost(&mut self, operator: &str, cost: Nanos) -> Result<()> {
        for node in self.find_nodes(operator, "operator", |_| true)? {
            self.operators.nodes[node].payload.cost = cost;
        }
        let graph = &self.execution.graph;
        self.execution.tasks =
            (0..graph.vertices.len()).map(|vertex| Task::new(graph, vertex, &self.operators)).collect();
        Ok(())
    }

    /// Nodes go by their own name, or by that of the table that they read or write.
    fn find_nodes(&self, name: &str, kind: &str, is_of_kind: fn(&Node<OperatorSpec>) -> bool) -> Result<Vec<NodeId>> {
        self.check_not_ended()?;
        let nodes = &self.operators.nodes;
        let names_of = |id: NodeId| {
            let external = nodes[id].payload.external.as_ref().map(|external| external.name.as_str());
            [nodes[id].name.as_str()].into_iter().chain(external)
        };
        let candidates = || (0..nodes.len()).filter(|&id| is_of_kind(&nodes[id]));
        let found: Vec<_> = candidates().filter(|&id| names_of(id).any(|own| own == name)).collect();
        if found.is_empty() {
            return Err(Error::invalid(format!("The job has no {kind} `{name}`"))
                .suggesting(name, candidates().flat_map(names_of)));
        }
        Ok(found)
    }

    /// Stops the job with a savepoint, which takes virtual time, and starts it again at the new parallelism.
    pub fn rescale(&mut self, rescale: &Rescale) -> Result<()> {
        self.check_not_ended()?;
        if self.is_batch {
            return Err(Error::invalid("A batch program cannot be rescaled while it runs"));
        }
        let vertices = &self.execution.graph.vertices;
        let changes = match rescale {
            Rescale::Some(changes) => changes.clone(),
            Rescale::All(parallelism) => (0..vertices.len())
                .filter(|&index| vertices[index].max_parallelism > 1)
                .map(|index| (index, *parallelism))
                .collect(),
        };
        let mut parallelisms = self.pending_rescale.clone().unwrap_or_else(|| self.parallelisms());
        for (index, parallelism) in changes {
            let vertex = vertices.get(index).ok_or_else(|| graph::no_such_vertex(index))?;
            if parallelism > vertex.max_parallelism {
                let message = format!("{} cannot have more than {} subtasks", vertex.name, vertex.max_parallelism);
                return Err(
                    Error::invalid(message).with_hint("A job's maximum parallelism is fixed when it first starts.")
                );
            }
            for operator in &vertex.operators {
                parallelisms[operator.node] = self.operators.nodes[operator.node].parallelism_in_task_of(parallelism);
            }
        }
        let current = self.parallelisms();
        let trial = self.execution_at(&parallelisms);
        self.set_parallelisms(&current);
        trial?;
        self.pending_rescale = Some(parallelisms);
        self.schedule_checkpoint();
        self.follow_up();
        Ok(())
    }

    /// Replaces the execution, once the savepoint has completed.
    pub(super) fn redeploy(&mut self) {
        let parallelisms = self.pending_rescale.take().unwrap_or_else(|| self.parallelisms());
        (0..self.execution.regions.len()).for_each(|region| self.stop_region(region));
        match self.execution_at(&parallelisms) {
            Ok(execution) => self.execution = execution,
            Err(error) => return self.fail_over(None, error),
        }
        self.world.events.clear();
        self.world.starved.clear();
        self.history = History::new(&self.execution, self.world.now);
        self.deploy();
    }

    fn execution_at(&mut self, parallelisms: &[u32]) -> Result<Execution> {
        self.set_parallelisms(parallelisms);
        let mut graph = graph::chain(&self.operators, &self.config)?;
        // State is saved by key group, so their number stays as it was.
        let mut key_groups = vec![0; parallelisms.len()];
        for vertex in &self.execution.graph.vertices {
            vertex.operators.iter().for_each(|operator| key_groups[operator.node] = vertex.max_parallelism);
        }
        graph.vertices.iter_mut().for_each(|vertex| vertex.max_parallelism = key_groups[vertex.operators[0].node]);
        Execution::new(graph, &self.operators, self.settings.network, self.seed)
    }

    fn parallelisms(&self) -> Vec<u32> {
        self.operators.nodes.iter().map(|node| node.parallelism).collect()
    }

    fn set_parallelisms(&mut self, parallelisms: &[u32]) {
        self.operators
            .nodes
            .iter_mut()
            .zip(parallelisms)
            .for_each(|(node, &parallelism)| node.parallelism = parallelism);
    }
}
