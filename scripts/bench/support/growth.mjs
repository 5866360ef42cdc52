// Times cases at a usual size and at ten times it.
//
// A case is `[usual size, unit, prepare]`. `prepare(millrace, size)` is not timed, and returns the work that is.
import { cpuSeconds, inFreshModule, megabytes } from "./fresh-module.mjs";

/** Quick work is done again for this long, and its best time counts. */
const SECONDS_OF_ROUNDS = 0.4;
const MOST_ROUNDS = 8;

export async function timeCase({ millrace, memory }, { url, name }) {
  const [usual, , prepare] = (await import(url)).CASES[name];
  const environments = [];
  const environment = (options) => environments[environments.push(millrace.TableEnvironment.create(options)) - 1];
  const results = [];
  for (const size of [usual, 10 * usual]) {
    let best = Infinity;
    for (let [round, until] = [0, cpuSeconds() + SECONDS_OF_ROUNDS]; round < MOST_ROUNDS; round++) {
      const work = await prepare({ ...millrace, environment }, size);
      const start = cpuSeconds();
      await work();
      best = Math.min(best, cpuSeconds() - start);
      for (const env of environments.splice(0)) env.dispose();
      // The very first round also warms the engine up.
      if (cpuSeconds() > until && (round > 0 || size > usual)) break;
    }
    results.push({ seconds: best, bytes: memory.buffer.byteLength });
  }
  return results;
}

/** Prints a table of the `CASES` that the file at `url` exports. */
export async function printGrowth(url, only) {
  console.log("| Case | Usual size | CPU ms | At ten times | Growth | Wasm memory in MB |");
  console.log("|---|---|---|---|---|---|");
  for (const [name, [usual, unit]] of Object.entries((await import(url)).CASES)) {
    if (!name.includes(only)) continue;
    const [small, large] = await inFreshModule(import.meta.url, "timeCase", { url, name });
    const times = [small, large].map(({ seconds }) => Number((seconds * 1000).toPrecision(3)));
    const memory = [small, large].map(({ bytes }) => megabytes(bytes)).join(", ");
    const growth = `${(large.seconds / small.seconds).toFixed(1)}x`;
    console.log(`| ${[name, `${usual.toLocaleString("en")} ${unit}`, ...times, growth, memory].join(" | ")} |`);
  }
}

export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

/** Runs to the end, which must be a good one. */
export function finish(job) {
  job.environment.runToEnd();
  const { state, error } = job.snapshot();
  if (state !== "FINISHED") throw new Error(error.message);
}

/** A benchmark that has not done its work must not give a figure. */
export function expectEqual(found, expected) {
  if (found !== expected) throw new Error(`Expected ${expected}, and found ${found}`);
}
