// A panic or a trap leaves the module's memory in an unknown state. All that lives in it is then given up for lost.
import { MillraceError } from "./error.js";

type Method = (this: object, ...args: unknown[]) => unknown;

/** What ended each instance of the module so far. The bindings number the instances in the same way. */
const crashes: MillraceError[] = [];
let instance = 0;
let onEnd: (error: MillraceError) => void;
const listeners = new Set<(error: MillraceError) => void>();

/**
 * Calls `listener` with the `internal` error when a bug has ended all environments, as can happen while one plays.
 * After `await init()` you can make new ones. Returns how to stop listening.
 */
export function onCrash(listener: (error: MillraceError) => void): () => void {
  listeners.add(listener);
  return () => void listeners.delete(listener);
}

/** The number of the next instance to start. */
export const instanceNumber = (): number => crashes.length;

/** Notes that an instance has started, and what to do when it crashes. */
export function started(whenItEnds: typeof onEnd): void {
  [instance, onEnd] = [crashes.length, whenItEnds];
}

/** The crash in which a wasm object was lost, if it was. */
export function crashOf(object: object): MillraceError | undefined {
  return "__wbg_inst" in object ? crashes[Number(object.__wbg_inst)] : undefined;
}

/** Records the end of the running instance, and returns the error to throw. */
export function crashed(cause: unknown): MillraceError {
  const known = crashes[instance];
  if (known) return known;
  const hint = "All environments were lost. After `await init()` you can start again.";
  const error = new MillraceError({ code: "internal", message: `Millrace has a bug: ${cause}`, hint }, { cause });
  crashes[instance] = error;
  onEnd(error);
  // The module is still on the stack.
  for (const listener of listeners) queueMicrotask(() => listener(error));
  return error;
}

/** Running out of stack is a RangeError, and in Firefox an InternalError. */
const isTrap = (error: unknown): boolean =>
  error instanceof Error && ["RuntimeError", "RangeError", "InternalError"].includes(error.name);

function reportingTraps<Result>(call: () => Result): Result {
  try {
    return call();
  } catch (error) {
    throw isTrap(error) ? crashed(error) : error;
  }
}

/** Has the methods of a class, or of its objects, report traps as crashes, and refuse objects that were lost in one. */
function guardMethods(holder: object): void {
  for (const [name, { value }] of Object.entries(Object.getOwnPropertyDescriptors(holder))) {
    if (typeof value !== "function" || name === "constructor" || name.startsWith("__")) continue;
    const method: Method = function (...args) {
      const crash = crashOf(this);
      if (crash && name === "free") return undefined;
      if (crash) throw crash;
      return reportingTraps(() => (value as Method).apply(this, args));
    };
    Object.assign(holder, { [name]: method });
  }
}

/** The bindings, with each way into the module reporting a trap as a crash: functions, constructors and methods. */
export function guarded<Bindings extends object>(bindings: Bindings): Bindings {
  const calls: ProxyHandler<Method> = {
    apply: (...call) => reportingTraps(() => Reflect.apply(...call)),
    construct: (target, args) => reportingTraps(() => Reflect.construct(target, args)),
  };
  const entries = Object.entries(bindings).map(([name, exported]) => {
    if (exported.prototype?.free) [exported, exported.prototype].forEach(guardMethods);
    return [name, new Proxy(exported, calls)];
  });
  return Object.fromEntries(entries);
}
