//! A snapshot's subtasks as numbers in a row, which `www/lib/subtasks.ts` makes objects of. For a job with thousands
//! of them, that is many times faster than JSON.

use crate::metrics::{Io, JobSnapshot, SubtaskSnapshot};
use js_sys::Float64Array;

/// Takes them out of the snapshot. Each vertex's begin with their count.
pub fn take_subtasks(snapshot: &mut JobSnapshot) -> Float64Array {
    let mut numbers = Vec::new();
    for vertex in &mut snapshot.vertices {
        numbers.push(vertex.subtasks.len() as f64);
        std::mem::take(&mut vertex.subtasks).iter().for_each(|subtask| write(subtask, &mut numbers));
    }
    numbers[..].into()
}

fn write(subtask: &SubtaskSnapshot, numbers: &mut Vec<f64>) {
    let SubtaskSnapshot {
        state,
        io,
        per_second,
        busy_ms,
        back_pressured_ms,
        idle_ms,
        shares,
        watermark,
        is_idle,
        state_bytes,
        task_manager,
    } = *subtask;
    numbers.push(f64::from(state as u8));
    for Io { records_in, records_out, bytes_in, bytes_out } in [io, per_second] {
        numbers.extend([records_in, records_out, bytes_in, bytes_out]);
    }
    numbers.extend([busy_ms, back_pressured_ms, idle_ms, shares.busy, shares.back_pressured, shares.idle]);
    numbers.extend([u8::from(is_idle).into(), state_bytes, task_manager.into(), watermark.unwrap_or(f64::NAN)]);
}
