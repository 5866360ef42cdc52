//! The consumer's side: taking turns among channels, and gathering their rows into one batch.

use super::parcel::{Item, Rows};
use super::{Ends, Gate, Network};
use crate::data::{Batch, Mark, Progress};
use std::rc::Rc;

/// The two events that end a channel, which the consumer counts and the producer does not.
const END_BYTES: u64 = 13;

/// What one read took from the network. The batch is empty after a barrier, an end, or a part of a large record.
pub struct Received {
    pub port: usize,
    pub batch: Batch,
    pub bytes: u64,
}

#[derive(Default)]
struct Gathered {
    parts: Vec<Rows>,
    rows: usize,
    marks: Vec<Mark>,
    bytes: u64,
}

/// How a channel's turn ended.
#[derive(PartialEq)]
enum Turn {
    /// It gave all that was flushed.
    Drained,
    /// The step must end here, to free a buffer or to act on an event.
    EndsStep,
    /// The step can take no more, and the next goes on with this channel.
    Interrupted,
}

impl Network {
    pub fn has_input(&self, subtask: usize) -> bool {
        self.ends[subtask].ready.iter().any(|gates| !gates.is_empty())
    }

    /// No fewer than the rows that it can read now.
    pub fn queued_rows(&self, subtask: usize) -> usize {
        self.ends[subtask].queued_rows.try_into().unwrap_or(usize::MAX)
    }

    pub fn has_input_ended(&self, subtask: usize) -> bool {
        self.ends[subtask].open_channels == 0
    }

    pub(super) fn offer_channel(&mut self, index: usize) {
        self.offer(self.channels[index].gate, self.channels[index].queue);
    }

    /// Puts a queue in line for its consumer, if it has something to read.
    #[inline]
    pub(super) fn offer(&mut self, gate_index: u32, index: u32) {
        let queue = &mut self.queues[index as usize];
        if queue.is_offered || !queue.has_input() {
            return;
        }
        queue.is_offered = true;
        self.gates[gate_index as usize].ready.push_back(index);
        self.wake(gate_index);
    }

    #[inline]
    pub(super) fn wake(&mut self, gate_index: u32) {
        let gate = &mut self.gates[gate_index as usize];
        if !std::mem::replace(&mut gate.is_offered, true) {
            self.ends[gate.consumer as usize].ready[gate.port].push_back(gate_index);
            self.stirred.push(gate.consumer);
        }
    }

    /// Reads up to `max_rows`, but no further than the end of a closed buffer, a barrier or a channel's end.
    pub fn receive(&mut self, subtask: usize, max_rows: usize) -> Received {
        let ends = &mut self.ends[subtask];
        let are_both_ready = ends.ready.iter().all(|gates| !gates.is_empty());
        let port = usize::from(if are_both_ready { ends.port_lead > 0 } else { ends.ready[0].is_empty() });
        let mut gathered = Gathered { parts: std::mem::take(&mut self.spare_parts), ..Gathered::default() };
        while let Some(&gate_index) = self.ends[subtask].ready[port].front() {
            // A union's gates take turns by channel, which matters once another has full buffers waiting.
            if self.ends[subtask].ready[port].get(1).is_some_and(|&next| self.offers_closed_buffer(next)) {
                self.unpack_deliveries(gate_index);
            }
            let ready = self.gates[gate_index as usize].ready.front().map(|&index| index as usize);
            let turn = match ready {
                Some(index) => self.take_turn(gate_index as usize, index, max_rows, &mut gathered),
                None => self.read_delivery(gate_index as usize, max_rows, &mut gathered),
            };
            if turn == Turn::Interrupted {
                break;
            }
            let gate = &mut self.gates[gate_index as usize];
            if let Some(queue) = ready.map(|index| &mut self.queues[index]) {
                queue.is_offered = queue.has_input();
                rotate(&mut gate.ready, queue.is_offered);
            }
            gate.is_offered = !gate.ready.is_empty() || !gate.deliveries.is_empty();
            rotate(&mut self.ends[subtask].ready[port], gate.is_offered);
            if turn == Turn::EndsStep || gathered.rows == max_rows {
                break;
            }
        }
        // Flink alternates between two inputs by record, which over a few steps this adds up to.
        let ends = &mut self.ends[subtask];
        let taken = if port == 0 { gathered.rows as i64 } else { -(gathered.rows as i64) };
        ends.port_lead = if are_both_ready { ends.port_lead + taken } else { 0 };

        let batch = Batch { marks: gathered.marks, ..Rows::concat(&gathered.parts) };
        gathered.parts.clear();
        self.spare_parts = gathered.parts;
        Received { port, batch, bytes: gathered.bytes }
    }

    fn offers_closed_buffer(&self, gate: u32) -> bool {
        self.gates[gate as usize].ready.front().is_some_and(|&queue| self.queues[queue as usize].has_closed_buffers)
    }

    fn read_delivery(&mut self, gate: usize, max_rows: usize, gathered: &mut Gathered) -> Turn {
        let gate = &mut self.gates[gate];
        while gathered.rows < max_rows
            && let Some((queue, item)) = gate.deliveries[0].read(max_rows - gathered.rows)
        {
            gate.bytes_read += item.bytes();
            gathered.bytes += item.bytes();
            gathered.add(item, queue as usize, gate, &mut self.ends);
        }
        if !gate.deliveries[0].entries.is_empty() {
            return Turn::Interrupted;
        }
        gate.deliveries.pop_front();
        Turn::Drained
    }

    fn take_turn(&mut self, gate: usize, index: usize, max_rows: usize, gathered: &mut Gathered) -> Turn {
        let (gate, queue) = (&mut self.gates[gate], &mut self.queues[index]);
        let (start, channel) = (queue.read_bytes(), queue.channel as usize);
        if queue.next_is_event() {
            if gathered.rows > 0 || !gathered.marks.is_empty() {
                return Turn::Interrupted;
            }
            match queue.read(start, 0) {
                Some(Item::Barrier(checkpoint)) => self.reach_barrier(channel, checkpoint),
                _ => {
                    gathered.bytes += END_BYTES;
                    self.reach_end(channel);
                }
            }
            return Turn::EndsStep;
        }

        let closed_end =
            queue.has_closed_buffers.then(|| self.channels[channel].end_of_closed_buffer_at(start)).flatten();
        let limit = closed_end.unwrap_or(queue.readable_bytes());
        while queue.read_bytes() < limit && gathered.rows < max_rows {
            // Events close their buffer, so none comes before `limit`.
            let Some(item) = queue.read(limit, (max_rows - gathered.rows) as u32) else { break };
            gathered.add(item, index, gate, &mut self.ends);
        }
        gate.bytes_read += queue.read_bytes() - start;
        gathered.bytes += queue.read_bytes() - start;
        if queue.read_bytes() < limit {
            Turn::Interrupted
        } else if closed_end.is_some() {
            self.ends[gate.consumer as usize].emptied = Some(channel as u32);
            Turn::EndsStep
        } else {
            Turn::Drained
        }
    }

    /// A buffer goes back to its pool only after its last record has been processed.
    pub fn release(&mut self, subtask: usize) {
        if let Some(channel) = self.ends[subtask].emptied.take() {
            self.free_read_buffers(channel as usize);
        }
    }

    fn reach_end(&mut self, index: usize) {
        // A barrier or an end may close a buffer that was read to its end before.
        self.free_read_buffers(index);
        self.learn_of_barrier(index);
        self.ends[self.gates[self.channels[index].gate as usize].consumer as usize].open_channels -= 1;
    }
}

impl Gathered {
    #[inline]
    fn add(&mut self, item: Item, queue: usize, gate: &mut Gate, ends: &mut [Ends]) {
        match item {
            Item::Rows(rows) => {
                ends[gate.consumer as usize].queued_rows -= rows.range.len() as u64;
                gate.records_read += rows.range.len() as u64;
                self.add_rows(rows);
            }
            Item::Progress(progress) => {
                gate.watermarks_read += u64::from(matches!(progress, Progress::Watermark(_)));
                let input = gate.first_input + queue - gate.queues.start;
                let mut mark = |progress| self.marks.push(Mark { after_rows: self.rows, progress });
                ends[gate.consumer as usize].valve.accept(input, progress, &mut mark);
            }
            Item::Barrier(_) | Item::End => {}
        }
    }

    #[inline]
    fn add_rows(&mut self, rows: Rows) {
        self.rows += rows.range.len();
        match self.parts.last_mut() {
            Some(last) if Rc::ptr_eq(&last.parcel, &rows.parcel) && last.range.end == rows.range.start => {
                last.range.end = rows.range.end;
            }
            _ => self.parts.push(rows),
        }
    }
}

/// Moves the front of a queue to its back, or out of it.
#[inline]
fn rotate(queue: &mut std::collections::VecDeque<u32>, stays: bool) {
    if let Some(front) = queue.pop_front().filter(|_| stays) {
        queue.push_back(front);
    }
}
