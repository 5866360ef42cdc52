//! Flink's `pipeline.jobvertex-parallelism-overrides`: a parallelism for each task, and the ids that name the tasks.

use super::{Chaining, JobGraph, MAX_PARALLELISM, NodeId, OperatorGraph, Partitioner, chain, no_such_vertex};
use crate::config::options::PipelineOptions;
use crate::config::{Configuration, ReadableConfig};
use crate::error::{Error, Result};
use crate::whole_module::whole_module_only;
use indexmap::IndexMap;
use std::collections::VecDeque;

/// As in Flink, an id that names no task is passed over. Returns those ids.
pub fn apply_overrides<T>(operators: &mut OperatorGraph<T>, config: &Configuration) -> Result<Vec<String>> {
    let Some(overrides) = config.get_optional(PipelineOptions::PARALLELISM_OVERRIDES) else { return Ok(Vec::new()) };
    whole_module_only();
    let job = chain(operators, config)?;
    let vertices: IndexMap<_, _> = vertex_ids(operators, &job).into_iter().zip(&job.vertices).collect();
    keep_tasks_apart(operators, &job);
    let mut strays = Vec::new();
    for (id, text) in overrides {
        let Some(vertex) = vertices.get(&id) else {
            strays.push(id);
            continue;
        };
        let parallelism = text.parse().ok().filter(|count| (1..=MAX_PARALLELISM).contains(count)).ok_or_else(|| {
            let key = PipelineOptions::PARALLELISM_OVERRIDES.key;
            Error::invalid(format!("{key} gives {} the parallelism `{text}`", vertex.name))
                .with_hint(format!("Write a whole number from 1 to {MAX_PARALLELISM}."))
        })?;
        for operator in &vertex.operators {
            let node = &mut operators.nodes[operator.node];
            node.parallelism = node.parallelism_in_task_of(parallelism);
        }
    }
    Ok(strays)
}

/// The option's value that gives these vertices a new parallelism, and keeps the overrides of the others.
pub fn overrides_for<T>(
    operators: &OperatorGraph<T>,
    config: &Configuration,
    changes: &[(usize, u32)],
) -> Result<String> {
    let ids = vertex_ids(operators, &chain(operators, config)?);
    let mut overrides = config.get(PipelineOptions::PARALLELISM_OVERRIDES);
    for &(index, parallelism) in changes {
        let id = ids.get(index).ok_or_else(|| no_such_vertex(index))?;
        overrides.retain(|(other, _)| other != id);
        overrides.push((id.clone(), parallelism.to_string()));
    }
    Ok(overrides.iter().map(|(id, parallelism)| format!("{id}:{parallelism}")).collect::<Vec<_>>().join(","))
}

/// Flink overrides after it has chained, so the tasks and their edges stay as they are.
fn keep_tasks_apart<T>(operators: &mut OperatorGraph<T>, job: &JobGraph) {
    for vertex in &job.vertices {
        let head = &mut operators.nodes[vertex.operators[0].node];
        for (input, &edge) in head.inputs.iter_mut().zip(&vertex.inputs) {
            input.partitioner = Some(match &job.edges[edge].partitioner {
                Partitioner::Forward => Partitioner::UnevenForward,
                other => other.clone(),
            });
        }
        if head.chaining == Chaining::Always {
            head.chaining = Chaining::Head;
        }
    }
}

/// The id that Flink gives each vertex when no operator has a `uid`: a hash of its head's place in the graph.
fn vertex_ids<T>(operators: &OperatorGraph<T>, job: &JobGraph) -> Vec<String> {
    let nodes = &operators.nodes;
    let mut readers: Vec<Vec<NodeId>> = vec![Vec::new(); nodes.len()];
    nodes.iter().enumerate().for_each(|(id, node)| node.inputs.iter().for_each(|input| readers[input.from].push(id)));
    let mut chained_readers = vec![0; nodes.len()];
    for operator in job.vertices.iter().flat_map(|vertex| &vertex.operators) {
        chained_readers[operator.node] = operator.readers.len();
    }

    let mut hashes: Vec<Option<[u8; 16]>> = vec![None; nodes.len()];
    let mut is_visited: Vec<_> = nodes.iter().map(|node| node.inputs.is_empty()).collect();
    let mut queue: VecDeque<_> = (0..nodes.len()).filter(|&id| is_visited[id]).collect();
    let mut hashed: u32 = 0;
    while let Some(id) = queue.pop_front() {
        let Some(inputs) = nodes[id].inputs.iter().map(|input| hashes[input.from]).collect::<Option<Vec<_>>>() else {
            // Its last input will queue it again.
            is_visited[id] = false;
            continue;
        };
        let place = hashed.to_le_bytes().repeat(1 + chained_readers[id]);
        let own = murmur3::murmur3_x64_128(&mut place.as_slice(), 0).unwrap_or_default().to_le_bytes();
        let mix = |hash: [u8; 16], input: [u8; 16]| std::array::from_fn(|i| hash[i].wrapping_mul(37) ^ input[i]);
        hashes[id] = Some(inputs.into_iter().fold(own, mix));
        hashed += 1;
        queue.extend(readers[id].iter().filter(|&&reader| !std::mem::replace(&mut is_visited[reader], true)));
    }
    let id_of = |head: NodeId| {
        nodes[head]
            .vertex_id
            .clone()
            .unwrap_or_else(|| format!("{:032x}", u128::from_be_bytes(hashes[head].unwrap_or_default())))
    };
    job.vertices.iter().map(|vertex| id_of(vertex.operators[0].node)).collect()
}
