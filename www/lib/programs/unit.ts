// Answers the module's calls into users' code. `src/storage/namespace/code.rs` makes them.
import { MillraceError } from "../error.js";
import type { Blueprint } from "./blueprint.js";
import { Instance, type InstanceDetails } from "./instance.js";
import type { Namespace } from "./namespace.js";
import { readTape, type Tape, TapeWriter } from "./tape.js";

export interface Status {
  instance?: number;
  done?: number;
  sleepMs?: number;
  hasEnded?: boolean;
  answer?: boolean;
  log: string[];
  errors: { code: number; message: string; record: unknown }[];
  thrown?: { text: string; cause: number };
}

type Call =
  "open" | "close" | "resume" | "process" | "transform" | "write" | "map" | "reduce" | "handle" | "decide" | "eval";
type Request = [instance: number, call: Call, details: string, tape: Tape];
type Reply = [status: string, numbers: Float64Array, text: Uint8Array];

/** @internal The code of one application, or of one registered plugin. */
export class Unit {
  readonly output = new TapeWriter();
  #status?: Status;
  readonly #blueprints: Blueprint[] = [];
  readonly #instances = new Map<number, Instance>();
  #opened = 0;

  constructor(readonly namespace: Namespace) {}

  /** Returns the number by which the module knows it. */
  add(blueprint: Blueprint): number {
    return this.#blueprints.push(blueprint) - 1;
  }

  /** The module must not keep the unit alive, or the garbage collector could never free the environment. */
  dispatcher(): (...request: Request) => Reply {
    return weakDispatcher(new WeakRef(this));
  }

  /** Of the call that is going on. */
  get status(): Status {
    if (this.#status) return this.#status;
    const hint = "Programs run on the virtual clock: use `yield context.sleep()`, not timers or promises.";
    throw new MillraceError({
      code: "invalid",
      message: "The context was used while its program was not running",
      hint,
    });
  }

  answer(...[number, call, details, tape]: Request): Reply | undefined {
    const { runtime } = this.namespace;
    if (!runtime.environment.isAlive) return undefined;
    const status: Status = { log: [], errors: [] };
    [this.#status, runtime.isCalling] = [status, true];
    try {
      this.#perform(number, call, JSON.parse(details) as never, readTape(tape));
    } catch (thrown) {
      status.thrown = { text: describe(thrown), cause: runtime.keepCause(thrown) };
    } finally {
      [this.#status, runtime.isCalling] = [undefined, false];
    }
    const hasText = status.thrown || status.log.length > 0 || status.errors.length > 0;
    return [JSON.stringify(status, hasText ? wellFormed : undefined), ...this.output.take()];
  }

  #perform(number: number, call: Call, details: never, records: never[]): void {
    const instance = this.#instances.get(number);
    if (call === "open" || call === "close") this.#instances.delete(number);
    if (call === "open") this.#open(details);
    else instance?.[call](details, records);
  }

  #open({ component, context }: { component: number; context: InstanceDetails }): void {
    const opened = new Instance(this, this.#blueprints[component] as Blueprint, context);
    this.status.instance = ++this.#opened;
    this.#instances.set(this.#opened, opened);
    opened.open();
  }
}

function weakDispatcher(unit: WeakRef<Unit>): (...request: Request) => Reply {
  return (...request) => unit.deref()?.answer(...request) ?? ["", new Float64Array(), new Uint8Array()];
}

/** Rust's JSON holds neither big integers nor halves of characters. */
function wellFormed(_: string, value: unknown): unknown {
  if (typeof value === "bigint") return String(value);
  return typeof value === "string" ? value.replace(/\p{Surrogate}/gu, "\ufffd") : value;
}

export function describe(thrown: unknown): string {
  try {
    return typeof thrown === "object" && !(thrown instanceof Error) ? JSON.stringify(thrown) : String(thrown);
  } catch {
    return "an object";
  }
}
