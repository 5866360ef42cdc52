//! What a snapshot shows of an edge's buffers.

use super::{KeySample, Network, Partition};
use crate::metrics::{EdgeSnapshot, QueuedBarrier};

impl Network {
    pub fn records_read(&self) -> Vec<u64> {
        self.links
            .iter()
            .map(|link| self.gates[link.gates.clone()].iter().map(|gate| gate.records_read).sum())
            .collect()
    }

    /// Fills in the fields that are about buffers, barriers and watermarks.
    pub fn report(&self, edge: usize) -> EdgeSnapshot {
        let link = &self.links[edge];
        let (partitions, gates) = (&self.partitions[link.partitions.clone()], &self.gates[link.gates.clone()]);
        let written: u64 = partitions.iter().map(|partition| partition.written_bytes).sum();
        EdgeSnapshot {
            buffer_usage: partitions.iter().map(|partition| self.usage(partition)).fold(0.0, f64::max),
            queued_bytes: (written - gates.iter().map(|gate| gate.bytes_read).sum::<u64>()) as f64,
            barrier: self.furthest_barrier(partitions),
            last_checkpoint: link.crossing.last_checkpoint,
            last_barrier_overtook: link.crossing.last_overtook,
            watermarks: gates.iter().map(|gate| gate.watermarks_read).sum::<u64>() as f64,
            keys: link.keys.as_ref().and_then(KeySample::spread),
            ..EdgeSnapshot::default()
        }
    }

    fn furthest_barrier(&self, partitions: &[Partition]) -> Option<QueuedBarrier> {
        let checkpoint = Some(self.barriers.checkpoint).filter(|&checkpoint| checkpoint > 0)?;
        let share_ahead = |index: usize| {
            let channel = &self.channels[index];
            let is_on_its_way = channel.barrier_written == checkpoint && channel.barrier_seen != checkpoint;
            let queue = is_on_its_way.then(|| &self.queues[channel.queue as usize])?;
            queue.share_ahead_of_barrier(checkpoint, channel.written_bytes(self.rooms[index]))
        };
        let channels = partitions.iter().flat_map(|partition| partition.channels.clone());
        Some(QueuedBarrier { checkpoint, ahead: channels.filter_map(share_ahead).reduce(f64::max)? })
    }

    /// Each channel keeps a buffer open even when nothing waits, so only closed ones count.
    fn usage(&self, partition: &Partition) -> f64 {
        if partition.closed_buffers == 0 {
            return 0.0;
        }
        let channels = &self.channels[partition.channels.clone()];
        let fullest = channels.iter().map(|channel| channel.closed_at_producer()).max().unwrap_or(0);
        let of_channel = f64::from(fullest) / f64::from(partition.channel_limit - 1);
        let of_pool = f64::from(partition.closed_buffers) / f64::from(partition.pool_limit - channels.len() as u32);
        of_channel.max(of_pool).min(1.0)
    }
}
