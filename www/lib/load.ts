import { type Bindings, replaceBindings, wasm } from "./bindings.js";
import { crashed, guarded, instanceNumber, started } from "./crash.js";
import { type ErrorDetails, MillraceError } from "./error.js";

/** Longer than a tick of the clock, so that a crashed instance's last timers have fired before it is replaced. */
const RESTART_DELAY_MS = 40;

type Source = BufferSource | WebAssembly.Module;
type WholeModule = () => Promise<[Bindings, Source]>;

let loading: Promise<void> | undefined;
let isLoaded = false;
let wholeModule: WholeModule | undefined;

/**
 * Instantiates the module once. After a failure the next call tries again. A docs page starts with a module that
 * lacks rare code, and says how to get the `whole` one.
 */
export function load(source: () => Source | Promise<Source>, whole?: WholeModule): Promise<void> {
  wholeModule ??= whole;
  loading ??= instantiate(async () => [wasm, await source()]).catch((error: unknown) => {
    loading = undefined;
    throw error;
  });
  return loading;
}

async function instantiate(module: WholeModule): Promise<void> {
  try {
    const [bindings, source] = await module();
    await bindings.default({ module_or_path: source });
    replaceBindings(guarded(bindings));
  } catch (cause) {
    const message = `Millrace could not be loaded: ${cause instanceof Error ? cause.message : cause}`;
    throw new MillraceError({ code: "invalid", message }, { cause });
  }
  // New bindings number their instances from 0, which would be taken for those that have crashed.
  for (let skipped = 0; skipped < instanceNumber(); skipped++) wasm.__wbg_reset_state();
  connect();
}

/** Whether the module ended only because a job reached code that it lacks. See `src/whole_module.rs`. */
export const needsWholeModule = ({ code, message }: ErrorDetails): boolean =>
  code === "internal" && message.endsWith("this needs the whole module");

async function restart(): Promise<void> {
  await new Promise((resume) => setTimeout(resume, RESTART_DELAY_MS));
  wasm.__wbg_reset_state();
  connect();
}

function connect(): void {
  wasm.setErrorFactory((details: ErrorDetails) => new MillraceError(details));
  wasm.setPanicHandler(crashed);
  started((error) => {
    isLoaded = false;
    loading = wholeModule && needsWholeModule(error) ? instantiate(wholeModule) : restart();
  });
  isLoaded = true;
}

/** Waits for a running instance, as after a crash, and calls `action` before another can come between. */
export async function onceLoaded(action: () => void): Promise<void> {
  do await loading;
  while (!isLoaded && loading);
  action();
}

export function requireLoaded(): void {
  if (!isLoaded) {
    throw new MillraceError({
      code: "invalid",
      message: "Millrace is not loaded yet",
      hint: "Call `await init()` first.",
    });
  }
}
