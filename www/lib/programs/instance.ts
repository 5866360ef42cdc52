// One living object of the user's. Each public method is a call that the module can make.
import { toJson } from "../arguments.js";
import { MillraceError } from "../error.js";
import type { Blueprint, Method } from "./blueprint.js";
import { FlowletContext, HandlerContext, MapReduceContext, ProgramContext, Sleep, synchronous } from "./context.js";
import { type HttpRequest, Responded } from "./http.js";
import type { Emitter, Properties } from "./plugins.js";
import type { StreamEvent } from "./stream.js";
import type { Unit } from "./unit.js";

/** A bare `yield`, or a sleep of 0, takes this long, so that no loop can hold the clock still. */
const SHORTEST_SLEEP_MS = 1;

export interface InstanceDetails {
  run?: number;
  name?: string;
  instanceId?: number;
  instanceCount?: number;
  runtimeArguments?: Record<string, unknown> | null;
  config?: Record<string, string>;
  properties?: Properties;
  /** The records that a source had emitted before a restart. */
  skip?: number;
}

type Hook = "initialize" | "stop" | "destroy" | "run" | "read";
type Work = "process" | "transform" | "write" | "map" | "reduce" | "eval";
type UserObject = Partial<Record<Hook, Method>> & Record<Work, Method>;
type Pair = { key: unknown; value: unknown };

/** @internal */
export class Instance {
  state: ProgramContext["state"] = "RUNNING";
  readonly object: UserObject;
  /** The plugins that it has made, which are destroyed with it. */
  readonly children: Instance[] = [];
  readonly #context: ProgramContext;
  #generator?: Iterator<unknown>;
  #toSkip: number;

  constructor(
    readonly unit: Unit,
    readonly blueprint: Blueprint,
    readonly details: InstanceDetails,
  ) {
    const { kind, properties } = blueprint;
    this.object = blueprint.make(details.properties ?? properties, details.instanceId ?? 0) as UserObject;
    const Context = { flowlet: FlowletContext, mapreduce: MapReduceContext, handler: HandlerContext }[kind];
    this.#context = new (Context ?? ProgramContext)(this);
    this.#toSkip = details.skip ?? 0;
  }

  open(): void {
    synchronous(this.object.initialize?.(this.#context), "initialize()");
  }

  openPlugin(blueprint: Blueprint): object {
    const child = new Instance(this.unit, blueprint, { ...this.details, name: undefined, properties: undefined });
    this.children.push(child);
    child.open();
    return child.object;
  }

  close(state: Instance["state"]): void {
    this.state = state;
    try {
      if (state === "KILLED") this.object.stop?.(this.#context);
      this.#generator?.return?.();
    } finally {
      synchronous(this.object.destroy?.(this.#context), "destroy()");
      for (const child of this.children) child.close(state);
    }
  }

  /** A source and a flowlet emit what they yield. */
  resume(maxRecords: number): void {
    const { status, output } = this.unit;
    const emits = ["plugin", "flowlet"].includes(this.blueprint.kind);
    this.#generator ??= this.#start(emits);
    while (output.count < maxRecords) {
      const { done, value } = this.#generator.next();
      if (done) {
        status.hasEnded = true;
        return;
      }
      if (value === undefined || value instanceof Sleep) {
        // What was emitted before a restart is passed at once.
        status.sleepMs = (this.#toSkip === 0 && value?.millis) || SHORTEST_SLEEP_MS;
        return;
      }
      if (!emits) {
        const hint = 'Write `yield context.sleep("1 s")`.';
        throw new MillraceError({ code: "invalid", message: "run() yielded something other than a sleep", hint });
      }
      if (this.#toSkip > 0) this.#toSkip--;
      else output.add(value);
    }
  }

  #start(emits: boolean): Iterator<unknown> {
    const name = this.blueprint.kind === "plugin" ? "read" : "run";
    const result = (this.object[name] as Method).call(this.object, this.#context);
    if (typeof result?.next === "function" && Symbol.iterator in result) return result;
    synchronous(result, `${name}()`);
    return ((emits && result) || [])[Symbol.iterator]();
  }

  /** Stops at the first event that throws, and says how many came before it. */
  process(_: null, events: unknown[]): void {
    const [{ status }, context] = [this.unit, this.#context];
    status.done = 0;
    for (const event of events) {
      context.execute(() => synchronous(this.object.process(event, context), "process()"));
      status.done++;
    }
  }

  transform(_: null, records: unknown[]): void {
    const { status, output } = this.unit;
    let current: unknown;
    const emitter: Emitter = {
      emit: (record) => output.add(record),
      emitError: ({ errorCode, errorMsg, invalidRecord = current }) => {
        const [code, record] = [Number(errorCode) | 0, JSON.parse(toJson(invalidRecord))];
        status.errors.push({ code, message: String(errorMsg ?? ""), record });
      },
    };
    for (current of records) synchronous(this.object.transform(current, emitter, this.#context), "transform()");
  }

  write(_: null, records: unknown[]): void {
    synchronous(this.object.write(records, this.#context), "write()");
  }

  /** An event's key is its time. */
  map(_: null, records: (Pair | StreamEvent)[]): void {
    for (const record of records) {
      const [key, value] = "key" in record ? [record.key, record.value] : [record.timestamp, record];
      synchronous(this.object.map(key, value, this.#context), "map()");
    }
  }

  reduce(groupSizes: number[], pairs: Pair[]): void {
    let start = 0;
    for (const size of groupSizes) {
      const values = pairs.slice(start, start + size).map(({ value }) => value);
      synchronous(this.object.reduce(pairs[start]?.key, values, this.#context), "reduce()");
      start += size;
    }
  }

  handle({ route, params }: { route: number; params: Record<string, string> }, [request]: HttpRequest[]): void {
    const result = this.blueprint.functions[route]?.call(this.object, { ...request, params }, this.#context);
    synchronous(result, "A route");
    this.unit.output.add(
      result instanceof Responded ? result : new Responded(result === undefined ? 204 : 200, result),
    );
  }

  decide(condition: number): void {
    const answer = this.blueprint.functions[condition]?.call(this.object, this.#context);
    this.unit.status.answer = Boolean(synchronous(answer, "A condition"));
  }

  /** `values` are the arguments of all calls, one after another. */
  eval(calls: number, values: unknown[]): void {
    const each = values.length / calls;
    for (let call = 0; call < calls; call++) {
      this.unit.output.add(this.object.eval(...values.slice(call * each, (call + 1) * each)));
    }
  }
}
