import type { JobHandle } from "../wasm/millrace.js";
import { requireText, type Time, toJson } from "./arguments.js";
import { TableEnvironment } from "./environment.js";
import type { Change, Finding, Fix, SearchOptions, Sizing } from "./findings.js";
import type { Rate } from "./pipeline.js";
import { finish } from "./search.js";
import type { JobSnapshot, MetricsView, SnapshotOptions } from "./snapshot.js";
import { addSubtasks } from "./subtasks.js";

/**
 * A SQL value. Decimals, dates and times are strings, so that they stay exact; a BIGINT is a `bigint` only beyond
 * 2^53; rows and maps are objects.
 */
export type SqlValue = null | boolean | number | bigint | string | Uint8Array | SqlValue[] | Row;

export interface Row {
  [column: string]: SqlValue;
}

/** An insert, the row before and after an update, or a delete. */
export type RowKind = "+I" | "-U" | "+U" | "-D";

export interface RowChange {
  kind: RowKind;
  row: Row;
}

export interface Sample {
  operator: string;
  /** Such as `+I[1, Ada]`, oldest first. */
  rows: string[];
}

export interface ResultColumn {
  name: string;
  /** As SQL spells it, such as `DECIMAL(10, 2) NOT NULL`. */
  type: string;
}

/** A job in an environment. It moves when the environment's clock does. */
export class Job {
  readonly environment: TableEnvironment;
  /** The columns of a bare SELECT. Empty for any other job. */
  readonly columns: readonly ResultColumn[];
  readonly #handle: JobHandle;
  /** Tried for the job as it is: turning a knob forgets them. */
  #fixes: Pick<Required<Finding>, "code" | "subject" | "fix">[] = [];

  /** @internal */
  constructor(environment: TableEnvironment, handle: JobHandle) {
    this.environment = environment;
    this.#handle = environment.own(handle);
    this.columns = handle.columns();
  }

  /** @internal */
  get handle(): JobHandle {
    // The environment's getter throws once it has been disposed.
    return this.environment.handle && this.#handle;
  }

  /** The job as it is now. */
  snapshot(options: SnapshotOptions = {}): JobSnapshot {
    const [snapshot, subtasks] = this.handle.snapshot(toJson(options)) as [JobSnapshot, Float64Array];
    addSubtasks(snapshot.vertices, subtasks);
    if (snapshot.error?.cause) snapshot.error.cause = this.environment.programs.cause(snapshot.error.cause);
    return snapshot;
  }

  /** What is wrong with the job and why, worst first, from what the run has measured. */
  diagnose(options: { metrics?: MetricsView } = {}): Finding[] {
    const findings: Finding[] = this.handle.diagnose(toJson(options));
    return findings.map((finding) => {
      const fix: Fix | undefined = this.#fixes.find(
        ({ code, subject }) => code === finding.code && subject === finding.subject,
      )?.fix;
      return fix ? { ...finding, fix } : finding;
    });
  }

  /**
   * Tries cures for the findings in second simulations, without blocking a frame. Resolves to the findings, each with
   * the most modest `fix` that cleared it, if any did. `diagnose()` includes those from then on.
   */
  async findFixes(options: SearchOptions = {}): Promise<Finding[]> {
    const tried = this.#fixes;
    const fixes = await finish<typeof tried>(this.handle.findFixes(), options);
    if (this.#fixes === tried)
      this.environment.changing(() => {
        this.#fixes = fixes;
      });
    return this.diagnose();
  }

  /** Finds the smallest parallelism of each task that keeps up with this many records a second, over all sources. */
  async size(recordsPerSecond: number, options: SearchOptions = {}): Promise<Sizing> {
    return finish(this.handle.size(toJson(recordsPerSecond)), options);
  }

  /** Starts this job again, changed, in a new paused environment with the same seed and a copy of the files. */
  fork({ config, parallelism }: Change = {}): Job {
    return TableEnvironment.forkedJob(this.handle.fork(toJson({ config, parallelism })));
  }

  /** The print connector's lines, oldest first. The last 100,000 are kept. */
  printed(options: { last?: number } = {}): string[] {
    return this.handle.printed(toJson(options));
  }

  /**
   * A bare SELECT's result as a table, oldest row first. An updated row keeps its place, and a deleted one is gone. The
   * last million are kept.
   */
  rows(options: { last?: number } = {}): Row[] {
    return this.#toRows(this.handle.rows(toJson(options)));
  }

  /** How many rows a bare SELECT's result has, whether or not they are kept. */
  get rowCount(): number {
    return this.handle.rowCount();
  }

  /** The changes that led to a bare SELECT's rows, oldest first. The last million are kept. */
  changelog(options: { last?: number } = {}): RowChange[] {
    const [kinds, columns] = this.handle.changelog(toJson(options));
    return this.#toRows(columns).map((row, index) => ({ kind: kinds[index], row }));
  }

  /** For each operator of a vertex, a few of the last rows that it emitted, as the print connector writes them. */
  sample(options: { vertex?: number } = {}): Sample[] {
    const samples: [string, ...string[]][] = this.handle.sample(toJson(options));
    return samples.map(([operator, ...rows]) => ({ operator, rows }));
  }

  #toRows(columns: SqlValue[][]): Row[] {
    const names = this.columns.map(({ name }) => name);
    // A copy of this has even a column `__proto__` as data.
    const empty: Row = Object.fromEntries(names.map((name) => [name, null]));
    return (columns[0] ?? []).map((_, index) => {
      const row = { ...empty };
      for (let column = 0; column < names.length; column++) {
        row[names[column] as string] = columns[column]?.[index] as SqlValue;
      }
      return row;
    });
  }

  /** Crashes a subtask. Both are indexes into the snapshot, and default to 0. The restart strategy decides what follows. */
  fail(options: { vertex?: number; subtask?: number } = {}): void {
    this.environment.changing(() => this.handle.fail(toJson(options)));
  }

  /** Ends the job now. What its sinks have not committed is lost. */
  cancel(): void {
    this.environment.changing(() => this.handle.cancel());
  }

  /** Changes the records a second that arrive at a source. A schedule counts from now; `null` lifts the limit. */
  setRate(source: string, rate: Rate | null): void {
    this.#turnKnob(() => this.handle.setRate(requireText("source", source), toJson(rate)));
  }

  /** Changes the time for each record of all operators with this name, or of a table's source or sink. */
  setCost(operator: string, cost: Time): void {
    this.#turnKnob(() => this.handle.setCost(requireText("operator", operator), toJson(cost)));
  }

  /**
   * Takes a savepoint and, once that has completed, restarts the job from it at a new parallelism: one number for all
   * tasks, or numbers by vertex index.
   */
  rescale(parallelism: number | Record<number, number>): void {
    this.#turnKnob(() => this.handle.rescale(toJson(parallelism)));
  }

  #turnKnob(turn: () => void): void {
    this.environment.changing(() => {
      turn();
      this.#fixes = [];
    });
  }
}
