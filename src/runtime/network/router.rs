//! Which channel each record takes.

use crate::data::{Batch, key_group, subtask_of_key_group};
use crate::graph::Partitioner;
use crate::runtime::Random;
use rand::{RngExt, SeedableRng};

pub struct Router {
    partitioner: Partitioner,
    channels: u32,
    /// The consumer's.
    max_parallelism: u32,
    next_in_turn: u32,
    random: Random,
}

impl Router {
    pub fn new(partitioner: &Partitioner, producers: u32, channels: u32, max_parallelism: u32, seed: u64) -> Self {
        let partitioner = match partitioner {
            // Flink takes such an edge for an even one, and leaves all channels but the first unused.
            Partitioner::UnevenForward if channels == producers => Partitioner::Forward,
            other => other.clone(),
        };
        let mut random = Random::seed_from_u64(seed);
        let next_in_turn =
            if matches!(partitioner, Partitioner::Rebalance) { random.random_range(0..channels) } else { 0 };
        Self { partitioner, channels, max_parallelism, next_in_turn, random }
    }

    pub fn is_broadcast(&self) -> bool {
        matches!(self.partitioner, Partitioner::Broadcast)
    }

    /// A channel for each row. `None` if the edge never splits a batch.
    pub fn route(&mut self, batch: &Batch) -> Option<Vec<u32>> {
        let (channels, groups) = (self.channels, self.max_parallelism);
        Some(match &self.partitioner {
            _ if channels == 1 => return None,
            Partitioner::Forward | Partitioner::Global | Partitioner::Broadcast => return None,
            _ if batch.len == 0 => Vec::new(),
            Partitioner::Shuffle => (0..batch.len).map(|_| self.random.random_range(0..channels)).collect(),
            Partitioner::Rebalance | Partitioner::Rescale | Partitioner::UnevenForward => {
                let mut targets = Vec::with_capacity(batch.len);
                while targets.len() < batch.len {
                    let end = channels.min(self.next_in_turn + (batch.len - targets.len()) as u32);
                    targets.extend(self.next_in_turn..end);
                    self.next_in_turn = end % channels;
                }
                targets
            }
            Partitioner::Hash(key) => {
                let mut targets = key.hash_codes(batch);
                targets
                    .iter_mut()
                    .for_each(|code| *code = subtask_of_key_group(key_group(*code, groups), channels, groups));
                targets
            }
        })
    }
}
