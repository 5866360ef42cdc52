import type { JobState, SubtaskSnapshot, VertexSnapshot } from "./snapshot.js";

const STATES: JobState[] = ["RUNNING", "RESTARTING", "FINISHED", "FAILED", "CANCELED"];

/** Gives the vertices their subtasks, from the numbers that `src/web/subtasks.rs` has written. */
export function addSubtasks(vertices: VertexSnapshot[], numbers: Float64Array): void {
  let position = 0;
  const next = () => numbers[position++] as number;
  for (const { subtasks } of vertices) {
    for (let count = next(); count > 0; count--) {
      const subtask: SubtaskSnapshot = {
        state: STATES[next()] as JobState,
        recordsIn: next(),
        recordsOut: next(),
        bytesIn: next(),
        bytesOut: next(),
        perSecond: { recordsIn: next(), recordsOut: next(), bytesIn: next(), bytesOut: next() },
        busyMs: next(),
        backPressuredMs: next(),
        idleMs: next(),
        shares: { busy: next(), backPressured: next(), idle: next() },
        isIdle: next() === 1,
        stateBytes: next(),
        taskManager: next(),
      };
      const watermark = next();
      if (!Number.isNaN(watermark)) subtask.watermark = watermark;
      subtasks.push(subtask);
    }
  }
}
