//! The timers that make a buffer readable before it is full.

use super::Network;
use crate::data::{MILLISECOND, Nanos};

/// Each of Flink's producers has a timer of its own. A few for each edge spread the load as well, with fewer events.
pub const TIMERS_PER_EDGE: u32 = 4;

/// It runs freely, but has an event only while something waits for it.
pub(super) struct FlushTimer {
    phase: Nanos,
    waiting_partitions: Vec<u32>,
}

impl Network {
    /// Adds the timers of an edge that has `hops` edges before it, and returns their indexes.
    pub(super) fn add_flush_timers(&mut self, producers: u32, hops: u64) -> std::ops::Range<u32> {
        let (first, count) = (self.flush_timers.len() as u32, producers.min(TIMERS_PER_EDGE));
        let interval = self.settings.flush_interval.unwrap_or(0).max(1);
        // Flink's phases are arbitrary. On average they are spread evenly, and each hop waits half an interval.
        let phase =
            |index: u32| (interval / 2 * ((hops + 1) % 2) + interval / u64::from(count) * u64::from(index)) % interval;
        self.flush_timers
            .extend((0..count).map(|index| FlushTimer { phase: phase(index), waiting_partitions: Vec::new() }));
        first..first + count
    }

    /// When the next flush of any of the subtask's outputs comes.
    pub fn next_flush(&self, subtask: usize, now: Nanos) -> Option<Nanos> {
        let mut timers = self.ends[subtask].partitions.iter().map(|&index| self.partitions[index as usize].flush_timer);
        match self.settings.flush_interval? {
            0 => timers.next().map(|_| now + MILLISECOND),
            interval => timers.map(|timer| self.flush_timers[timer as usize].tick_from(now + 1, interval)).min(),
        }
    }

    pub(super) fn request_flush(&mut self, index: usize, now: Nanos) {
        let partition = &mut self.partitions[index];
        match self.settings.flush_interval {
            Some(0) => self.flush_partitions(&[index as u32]),
            Some(interval) if !partition.awaits_flush => {
                let timer = &mut self.flush_timers[partition.flush_timer as usize];
                if timer.waiting_partitions.is_empty() {
                    self.due_flushes.push((timer.tick_from(now, interval), partition.flush_timer));
                }
                timer.waiting_partitions.push(index as u32);
                partition.awaits_flush = true;
            }
            _ => {}
        }
    }

    pub fn flush(&mut self, timer: usize) {
        let mut partitions = std::mem::take(&mut self.flush_timers[timer].waiting_partitions);
        partitions.reverse();
        self.flush_partitions(&partitions);
        partitions.clear();
        self.flush_timers[timer].waiting_partitions = partitions;
    }

    fn flush_partitions(&mut self, partitions: &[u32]) {
        self.deliver(partitions, true);
        for &index in partitions {
            let partition = &mut self.partitions[index as usize];
            partition.awaits_flush = false;
            let mut channels = partition.channels.clone();
            while let Some(channel) = channels.find(|&channel| self.unflushed[channel]) {
                self.unflushed[channel] = false;
                self.queues[self.channels[channel].queue as usize].flush();
                self.offer_channel(channel);
            }
        }
    }
}

impl FlushTimer {
    fn tick_from(&self, time: Nanos, interval: Nanos) -> Nanos {
        self.phase + time.saturating_sub(self.phase).next_multiple_of(interval)
    }
}
