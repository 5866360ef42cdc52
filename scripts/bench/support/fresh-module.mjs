// A module's memory never shrinks, so whatever is to be weighed gets a worker with an instance of its own.
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { isMainThread, parentPort, Worker, workerData } from "node:worker_threads";

const wasmFile = (name) => new URL(`../../../dist/wasm/${name}`, import.meta.url);
let compiled;

export const megabytes = (bytes) => (bytes / 2 ** 20).toFixed(1);

export function cpuSeconds() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

/** Resolves to what the export `name` of the file at `url` returns for `({ millrace, memory }, argument)`. */
export async function inFreshModule(url, name, argument) {
  compiled ??= await WebAssembly.compile(readFileSync(wasmFile("millrace_bg.wasm")));
  const worker = new Worker(new URL(import.meta.url), { workerData: { compiled, url, name, argument } });
  const [result] = await once(worker, "message");
  await worker.terminate();
  return result;
}

async function work({ compiled, url, name, argument }) {
  const millrace = await import("millrace/slim");
  await millrace.init(compiled);
  const { memory } = await (await import(wasmFile("millrace.js"))).default();
  parentPort.postMessage(await (await import(url))[name]({ millrace, memory }, argument));
}

if (!isMainThread) work(workerData);
