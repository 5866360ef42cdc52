// How the time and the memory of planning grow from an input's usual size to ten times that.
import { once } from "node:events";
import { isMainThread, parentPort, Worker, workerData } from "node:worker_threads";
import { kinds } from "./support/shapes.mjs";

const ROUNDS = 3;
const shapes = kinds.flatMap(([ofKind, start]) =>
  Object.entries(ofKind).map(([name, [usual, textOf]]) => ({ name, usual, textOf, start })),
);

/** The best time from the text to the jobs' first snapshots. */
function millisToStart(millrace, { textOf, start }, size) {
  const text = textOf(size);
  const round = () => {
    const [env, began] = [millrace.TableEnvironment.create(), performance.now()];
    for (const job of start(text, env, millrace)) job.snapshot();
    const millis = performance.now() - began;
    env.dispose();
    return millis;
  };
  return Math.min(...Array.from({ length: ROUNDS }, round));
}

/** Wasm memory never shrinks, so each shape has a worker, and with it a module, of its own. */
async function measureShape(shape) {
  const { instantiate } = WebAssembly;
  let memory;
  WebAssembly.instantiate = async (...args) => {
    const result = await instantiate(...args);
    ({ memory } = (result.instance ?? result).exports);
    return result;
  };
  const millrace = await import("millrace");
  await millrace.init();
  const idle = memory.buffer.byteLength;
  const at = (size) => [millisToStart(millrace, shape, size), (memory.buffer.byteLength - idle) / 2 ** 20];
  const [[ms, megabytes], [tenfoldMs, tenfoldMegabytes]] = [at(shape.usual), at(10 * shape.usual)];
  const figures = { ms, "ms at 10n": tenfoldMs, growth: tenfoldMs / ms, MB: megabytes, "MB at 10n": tenfoldMegabytes };
  const rounded = Object.entries(figures).map(([name, figure]) => [name, Number(figure.toFixed(1))]);
  return { n: shape.usual, ...Object.fromEntries(rounded) };
}

export default async function measure() {
  const table = {};
  for (const [index, { name }] of shapes.entries()) {
    [table[name]] = await once(new Worker(new URL(import.meta.url), { workerData: index }), "message");
  }
  console.table(table);
}

if (!isMainThread) parentPort.postMessage(await measureShape(shapes[workerData]));
