import type { ErrorDetails } from "./error.js";

/**
 * What counts as a task's I/O.
 *
 * - `"complete"`: network traffic, plus what sources read and sinks write.
 * - `"flink-2"`: network traffic, plus what the connectors report in Flink 2.3.
 * - `"flink-1"`: network traffic alone.
 */
export type MetricsView = "complete" | "flink-2" | "flink-1";

export interface SnapshotOptions {
  /** Default `"complete"`. */
  metrics?: MetricsView;
  /**
   * Lists fewer of each task's subtasks, which is quicker for a wide job. `"notable"` gives at most 180: from each of 60
   * groups of neighbours the busiest, the most backpressured, and the one with the lowest watermark.
   */
  subtasks?: { from?: number; count?: number } | "notable";
}

export type JobState = "RUNNING" | "RESTARTING" | "FINISHED" | "FAILED" | "CANCELED";

export interface Io {
  recordsIn: number;
  recordsOut: number;
  bytesIn: number;
  bytesOut: number;
}

/** Totals since the subtasks last started, as in Flink, and their rates over the last three whole seconds. */
export interface Traffic extends Io {
  perSecond: Io;
}

/** A job at one moment, as plain data. Histories hold the last 60 whole seconds, oldest first. */
export interface JobSnapshot {
  name: string;
  /** Virtual time since the job began. It stops when the job ends. */
  timeMs: number;
  slots: number;
  state: JobState;
  metrics: MetricsView;
  /** Why the job failed or is restarting. */
  error?: ErrorDetails;
  restarts: number;
  /** The tasks. Each comes after its inputs. */
  vertices: VertexSnapshot[];
  /** By table or operator name. */
  sources: Record<string, SourceSnapshot>;
  sinks: Record<string, SinkSnapshot>;
  checkpoints: CheckpointsSnapshot;
}

export interface VertexSnapshot extends Traffic {
  name: string;
  parallelism: number;
  maxParallelism: number;
  slotSharingGroup: string;
  state: JobState;
  recordsInHistory: number[];
  recordsOutHistory: number[];
  stateBytesHistory: number[];
  inputs: EdgeSnapshot[];
  subtasks: SubtaskSnapshot[];
  /** In the order in which the name lists them. */
  operators: OperatorSnapshot[];
}

export interface EdgeSnapshot {
  /** The upstream task, as an index into `vertices`. */
  vertex: number;
  ship: "FORWARD" | "REBALANCE" | "RESCALE" | "SHUFFLE" | "HASH" | "BROADCAST" | "GLOBAL";
  /** Why the operators at its ends are not chained, as a sentence. */
  unchainedBecause: string;
  unchainedBy:
    | "disabled"
    | "parallelism"
    | "partitioning"
    | "inputs"
    | "slot-group"
    | "strategy"
    | "legacy-source"
    | "max-parallelism";
  /** On a HASH edge to several subtasks: its keys, from a random sample of its records. */
  keys?: { sampled: number; distinct: number; hottest: string; hottestShare: number; hottestSubtask: number };
  recordsPerSecond: number;
  /** How near its fullest producer is to being backpressured, from 0 to 1. */
  bufferUsage: number;
  queuedBytes: number;
  /** The barrier furthest from its consumer. `ahead` is the share of its queue that is still ahead of it. */
  barrier?: { checkpoint: number; ahead: number };
  /** The latest checkpoint whose barriers have all crossed, or 0. */
  lastCheckpoint: number;
  lastBarrierOvertook: boolean;
  /** How many watermarks its consumers have read. */
  watermarks: number;
}

export interface SubtaskSnapshot extends Traffic {
  state: JobState;
  /** These three add up to the time that the subtask has run since it last started. */
  busyMs: number;
  backPressuredMs: number;
  idleMs: number;
  /** Of the last three whole seconds or, once it has stopped, of its whole run. */
  shares: { busy: number; backPressured: number; idle: number };
  /** In milliseconds since 1970. Absent before the first, and once its input has ended. */
  watermark?: number;
  /** Whether it has told the next tasks not to wait for its watermarks. */
  isIdle: boolean;
  stateBytes: number;
  taskManager: number;
}

/**
 * Its records are Flink's operator counters, the same in every view. Its bytes are those that cross the task's
 * boundary at this operator, in the snapshot's view.
 */
export interface OperatorSnapshot extends Traffic {
  name: string;
  description: string;
  /** The operator in the same task that feeds it. */
  input?: number;
  /** Virtual time for each record. */
  costMs: number;
  stateKeys: number;
  /** The size of its state, were it serialized. */
  stateBytes: number;
  /** On operators that drop late rows. */
  lateRecordsDropped?: number;
  /** On operators that act on watermarks: the windows, or the rows, that wait for one. */
  waitingForWatermark?: number;
  /** On window operators: the size of their windows. */
  windowMs?: number;
  /** On window operators: whether `table.local-time-zone` decides where their windows begin. */
  followsTimeZone?: boolean;
  /** Keys that updates have kept alive for longer than `table.exec.state.ttl`. */
  keysPastTtl?: number;
  /** On a source: a split that gets no records and is not idle, and so holds the watermark back. */
  silentSplit?: number;
  /** On a file sink: records that a checkpoint covers, but whose file the rolling policy has not closed. */
  recordsInOpenFiles: number;
}

/** The traffic between a job and an external system, which is the same in every view. */
export interface ExternalSnapshot {
  connector: string;
  /** Whether the system is only imitated, as a Kafka topic is. */
  standIn: boolean;
  /** Read or written so far. A restart takes back what a source rewinds, and what a sink had not committed. */
  records: number;
  recordsPerSecond: number;
  /** The operators that read or write it. */
  links: { vertex: number; operator: number; recordsPerSecond: number }[];
  /** Why the snapshot's view leaves this traffic out of the task's counts, as a sentence. */
  uncountedBecause?: string;
}

export interface SourceSnapshot extends ExternalSnapshot {
  /** The records a second that now arrive. Absent for a source that reads as fast as it can. */
  rate?: number;
  bounded: boolean;
  /** Records that have arrived and are not read yet. */
  backlog: number;
  backlogHistory: number[];
}

export interface SinkSnapshot extends ExternalSnapshot {
  /** Of a committing sink's records, those that readers can see. */
  committed?: number;
  /** The median time from source to sink, over the last 10 seconds, without the wait in the backlog. */
  latencyMs?: number;
  /** `null` for a second without records. */
  latencyHistoryMs: (number | null)[];
}

export interface CheckpointsSnapshot {
  enabled: boolean;
  completed: number;
  failed: number;
  /** The last 50, oldest first. */
  history: CheckpointSnapshot[];
}

export interface CheckpointSnapshot {
  id: number;
  status: "IN_PROGRESS" | "COMPLETED" | "FAILED";
  triggeredAtMs: number;
  durationMs: number;
  /** State, and the records in flight that its barriers overtook. */
  sizeBytes: number;
  inFlightBytes: number;
  savepoint: boolean;
  failedBecause?: string;
  /** If it expired, the first vertex that its barriers had not passed. */
  waitedAt?: number;
}
