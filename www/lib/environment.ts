import type { EnvironmentHandle } from "../wasm/millrace.js";
import { requireText, type Time, toJson, toMillis } from "./arguments.js";
import { wasm } from "./bindings.js";
import type { Configuration } from "./config/configuration.js";
import { EnvironmentConfig, type TableConfig } from "./config/table-config.js";
import type { KeyExplanation } from "./config/verdicts.js";
import { crashOf } from "./crash.js";
import { MillraceError } from "./error.js";
import { Job } from "./job.js";
import { requireLoaded } from "./load.js";
import type { Pipeline } from "./pipeline.js";
import type * as programs from "./programs/index.js";
import { ProgramRuntime } from "./programs/runtime.js";

export interface EnvironmentOptions {
  /** Decides all that is random. The same seed and input give the same run. Default 0. */
  seed?: number;
  /** The date at which the virtual clock starts. A number is milliseconds since 1970. Default 2025-01-01T00:00Z. */
  startTime?: Date | string | number;
  /** The settings that lie under those of `getConfig()`, as a cluster's `config.yaml` does. */
  configuration?: Configuration | Record<string, string | number | boolean>;
}

export interface Clock {
  /** Virtual time since the environment was created. */
  timeMs: number;
  playing: boolean;
  /** The virtual seconds for each real one that were asked for. */
  speed: number;
  /** Less than `speed` while the jobs are too heavy to keep up, and 0 while paused. */
  reachedSpeed: number;
}

export interface SeekOptions {
  /** Stops the run where it has got to, and rejects the promise. */
  signal?: AbortSignal;
  /** Called now and then with the share of the time that has been run, from 0 to 1. */
  onProgress?: (share: number) => void;
}

export type StatementResult = ExplainResult | SetResult;

interface ExplainResult {
  kind: "explain";
  line: number;
  text: string;
}

interface SetResult extends KeyExplanation {
  kind: "set";
  line: number;
  key: string;
}

/** Holds a configuration, tables, files and jobs, and the virtual clock that they share. */
export class TableEnvironment {
  #handle: EnvironmentHandle | undefined;
  /** The wasm objects that go when it is disposed. */
  readonly #owned: { free(): void }[] = [];
  readonly #listeners = new Set<() => void>();
  readonly #config: TableConfig;
  #programs?: ProgramRuntime;

  private constructor(handle: EnvironmentHandle) {
    this.#handle = this.own(handle);
    const config = this.own(handle.config());
    // The getter throws once the environment has been disposed.
    this.#config = new EnvironmentConfig(() => this.requireAlive() && config);
  }

  /** Call `await init()` first. */
  static create(options: EnvironmentOptions = {}): TableEnvironment {
    requireLoaded();
    const { startTime, configuration } = options;
    if (options instanceof EnvironmentConfig || configuration instanceof EnvironmentConfig) {
      throw new MillraceError({
        code: "invalid",
        message: "An environment cannot be created with a TableConfig",
        hint: "Pass `{ configuration: Configuration.fromMap(config.toMap()) }`.",
      });
    }
    return new TableEnvironment(
      new wasm.EnvironmentHandle(
        toJson({
          ...options,
          startTime: startTime === undefined ? undefined : new Date(startTime).getTime(),
          configuration: typeof configuration?.toMap === "function" ? configuration.toMap() : configuration,
        }),
      ),
    );
  }

  /** @internal */
  static forkedJob(handle: EnvironmentHandle): Job {
    return new Job(new TableEnvironment(handle), handle.forkedJob());
  }

  /** @internal */
  get handle(): EnvironmentHandle {
    this.requireIdle();
    return this.requireAlive();
  }

  /** @internal */
  get isAlive(): boolean {
    return this.#handle !== undefined;
  }

  /** @internal The module cannot be entered again while it waits for a user's code. */
  requireIdle(): void {
    if (!this.#programs?.isCalling) return;
    const hint = "A program can use its context, the configuration, getStream() and getDataset().";
    throw new MillraceError({ code: "invalid", message: "A running program cannot do this to its environment", hint });
  }

  /** @internal */
  get programs(): ProgramRuntime {
    this.#programs ??= new ProgramRuntime(this);
    return this.#programs;
  }

  /** @internal */
  requireAlive(): EnvironmentHandle {
    if (!this.#handle) throw new MillraceError({ code: "invalid", message: "The environment has been disposed" });
    const crash = crashOf(this.#handle);
    if (crash) throw crash;
    return this.#handle;
  }

  /** @internal */
  own<T extends { free(): void }>(object: T): T {
    this.#owned.push(object);
    return object;
  }

  /** The environment's own configuration. A job takes its values when it is submitted. */
  getConfig(): TableConfig {
    return this.#config;
  }

  /** Puts a file where the filesystem connector can read it, replacing any that is there. */
  writeFile(path: string, content: string | Uint8Array | ArrayBuffer): void {
    const isBytes = ArrayBuffer.isView(content) || content instanceof ArrayBuffer;
    const bytes = isBytes ? new Uint8Array(content) : new TextEncoder().encode(requireText("content", content));
    this.handle.writeFile(requireText("path", path), bytes);
  }

  /**
   * The text of a file, or of the files in a folder, by path, or only their first `lines`. A sink's files show once it
   * has committed them.
   */
  readFiles(path: string, options: { lines?: number } = {}): Record<string, string> {
    return this.handle.readFiles(requireText("path", path), toJson(options));
  }

  /** Runs a script, and starts a job for each INSERT, statement set or bare SELECT. One with an error changes nothing. */
  executeSql(script: string): Job[] {
    return this.handle.executeSql(requireText("script", script)).map((handle) => new Job(this, handle));
  }

  /** What the EXPLAIN and SET statements of the last script that ran have to say. */
  results(): StatementResult[] {
    const results: (ExplainResult | Omit<SetResult, keyof KeyExplanation>)[] = this.handle.results();
    // Finding the nearest key to an unknown one is slow, and long scripts repeat their SETs.
    const keys = [...new Set(results.flatMap((result) => (result.kind === "set" ? result.key : [])))];
    const explanations: KeyExplanation[] = wasm.explainKeys(keys);
    const explained = new Map(keys.map((key, index) => [key, explanations[index]]));
    return results.map((result) =>
      result.kind === "set" ? { ...result, ...(explained.get(result.key) as KeyExplanation) } : result,
    );
  }

  /** The plans and tasks of a script's jobs, as EXPLAIN shows them. It starts and changes nothing. */
  explainSql(script: string): string {
    return this.handle.explainSql(requireText("script", script));
  }

  /** Starts a described pipeline, given as an object or as JSON. */
  submit(pipeline: Pipeline | string): Job {
    return new Job(this, this.handle.submit(typeof pipeline === "string" ? pipeline : toJson(pipeline)));
  }

  /** Configures an application, and creates what it declares in the default namespace. One with an error changes nothing. */
  deploy(application: programs.Given<programs.AbstractApplication>): programs.DeployedApplication {
    return this.namespace().deploy(application);
  }

  /** Of the default namespace. */
  getStream(name: string): programs.EventStream | undefined {
    return this.namespace().getStream(name);
  }

  /** Of the default namespace. */
  getDataset<T extends programs.AbstractDataset = programs.KeyValueTable>(name: string): T | undefined {
    return this.namespace().getDataset<T>(name);
  }

  /** Every name stands for a namespace, at first an empty one. */
  namespace(name = "default"): programs.Namespace {
    return this.programs.namespace(name);
  }

  /** Those that have been used. */
  namespaces(): programs.Namespace[] {
    return this.programs.namespaces;
  }

  /** Makes a plugin known to `usePlugin()` and to SQL. `properties` are those that a function has in SQL. */
  registerPlugin(name: string, plugin: programs.PluginClass, properties: Record<string, unknown> = {}): void {
    this.programs.register(name, plugin, properties);
  }

  /** Runs all jobs for a span of virtual time, and returns when that is done. */
  advance(time: Time): void {
    this.changing(() => this.handle.advance(toJson(time)));
  }

  /** As `advance`, with the same results, but in slices that leave a page free to paint. */
  async advanceAsync(time: Time, { signal, onProgress }: SeekOptions = {}): Promise<void> {
    const [start, span] = [this.clock.timeMs, toMillis("time", time)];
    signal?.throwIfAborted();
    while (!this.changing(() => this.handle.advanceTowards(toJson(start + span)))) {
      onProgress?.((this.clock.timeMs - start) / (span || 1));
      await new Promise((resume) => setTimeout(resume));
      signal?.throwIfAborted();
    }
  }

  /** Runs until every job has ended. Throws if one never can, as with an unbounded source. */
  runToEnd(): void {
    this.changing(() => this.handle.runToEnd());
  }

  /** Has virtual time follow the wall clock, `speed` times as fast. Without a speed it keeps the last, at first 1. */
  play(options: { speed?: number } = {}): void {
    this.changing(() => this.handle.play(toJson(options), () => this.changing(() => this.handle.tick())));
  }

  pause(): void {
    this.changing(() => this.handle.pause());
  }

  get clock(): Clock {
    return this.handle.clock();
  }

  /** Calls `listener` after time has moved, on play and pause, and after a command to a job. Returns how to stop. */
  subscribe(listener: () => void): () => void {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  /** Stops the clock and frees the environment's memory now. Otherwise the garbage collector does, once it is paused. */
  dispose(): void {
    this.requireIdle();
    this.#handle = undefined;
    this.#listeners.clear();
    for (const object of this.#owned.splice(0)) object.free();
  }

  /** @internal */
  changing<T>(change: () => T): T {
    this.requireIdle();
    try {
      return change();
    } finally {
      this.#notify();
    }
  }

  #notify(): void {
    for (const listener of this.#listeners) {
      try {
        listener();
      } catch (error) {
        // As with DOM events, a listener's error is reported and stops nothing.
        queueMicrotask(() => {
          throw error;
        });
      }
    }
  }
}
