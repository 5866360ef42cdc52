//! Buffer debloating: sizes buffers so that what is queued drains in a target time.

use super::Network;
use crate::data::Nanos;

#[derive(Clone, Copy)]
pub struct DebloatSettings {
    pub period: Nanos,
    pub target: Nanos,
    pub samples: u32,
    /// The least change that is worth announcing, as a share.
    pub threshold: f64,
    pub min_bytes: u32,
    pub starting_bytes: u32,
}

/// One for each gate.
#[derive(Default)]
pub struct Debloater {
    estimate: f64,
    announced: u32,
    bytes_per_nano: f64,
    last_bytes: u64,
    last_active: Nanos,
}

impl Debloater {
    /// `active` is the time that the consumer has not been idle, so far.
    pub fn new(buffer_bytes: u32, active: Nanos) -> Self {
        Self { estimate: buffer_bytes.into(), announced: buffer_bytes, last_active: active, ..Self::default() }
    }

    /// Takes totals so far, and returns a new buffer size if it is worth announcing.
    fn update(&mut self, settings: &DebloatSettings, max: u32, bytes: u64, active: Nanos, buffers: u32) -> Option<u32> {
        if active > self.last_active {
            self.bytes_per_nano = (bytes - self.last_bytes) as f64 / (active - self.last_active) as f64;
            (self.last_bytes, self.last_active) = (bytes, active);
        }
        let desired = self.bytes_per_nano * settings.target as f64 / f64::from(buffers.max(1));
        let weight = 2.0 / (f64::from(settings.samples) + 1.0);
        self.estimate += weight * (desired.min(2.0 * self.estimate) - self.estimate);
        self.estimate = self.estimate.max(settings.min_bytes.into()).min(max.into());

        let size = self.estimate as u32;
        let is_at_a_bound = size <= settings.min_bytes || size == max;
        let is_far = f64::from(size.abs_diff(self.announced)) >= settings.threshold * f64::from(self.announced);
        (size != self.announced && (is_at_a_bound || is_far)).then(|| {
            self.announced = size;
            size
        })
    }
}

impl Network {
    /// `active` gives the time that a subtask has not been idle so far.
    pub fn debloat(&mut self, active: impl Fn(usize) -> Nanos) {
        let Some(settings) = &self.settings.debloat else { return };
        for gate in &mut self.gates {
            let indexes = || self.queues[gate.queues.clone()].iter().map(|queue| queue.channel as usize);
            let channels = indexes().map(|index| &self.channels[index]);
            let buffers = channels.map(|channel| channel.held_buffers() + channel.at_receiver).sum();
            let (max, active) = (self.settings.segment_bytes, active(gate.consumer as usize));
            if let Some(size) = gate.debloater.update(settings, max, gate.bytes_read, active, buffers) {
                indexes().for_each(|index| self.channels[index].buffer_bytes = size);
            }
        }
    }
}
