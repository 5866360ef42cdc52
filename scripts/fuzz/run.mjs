// Feeds the built package changed copies of real inputs: `npm run fuzz -- [--seconds N] [--seed N] [TARGET...]`.
// A crash, an error that is no MillraceError, or a freeze is a fault. One input for each kind goes to target/fuzz/.
// The seconds are of CPU time, for each target. Ctrl+C ends it early.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { isMainThread, parentPort, Worker } from "node:worker_threads";
import * as millrace from "millrace";
import { root } from "../tools.mjs";
import { Dice } from "./dice.mjs";
import { targets } from "./targets.mjs";
import { withOtherTokens } from "./tokens.mjs";

const FROZEN_AFTER_SECONDS = 3;

/** Of the whole process. Unlike the wall clock, it means the same on a busy machine. */
function cpuSeconds() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

async function serve() {
  parentPort.on("message", async ({ name, text }) => {
    await millrace.init();
    try {
      const env = millrace.TableEnvironment.create();
      try {
        await targets[name].run(text, env, millrace);
      } finally {
        env.dispose();
      }
      parentPort.postMessage({ ran: true });
    } catch (error) {
      const isRefusal = error instanceof millrace.MillraceError && error.code !== "internal";
      parentPort.postMessage(isRefusal ? {} : { fault: String(error) });
    }
  });
}

/** A worker, so that a freeze can be ended. */
let worker;

function attempt(name, text) {
  worker ??= new Worker(new URL(import.meta.url));
  const deadline = cpuSeconds() + FROZEN_AFTER_SECONDS;
  return new Promise((resolve) => {
    const watch = setInterval(() => {
      if (cpuSeconds() < deadline) return;
      clearInterval(watch);
      worker.removeAllListeners().terminate();
      worker = undefined;
      resolve({ fault: `frozen on ${text.length} characters` });
    }, 500);
    worker.once("message", (outcome) => {
      clearInterval(watch);
      resolve(outcome);
    });
    worker.postMessage({ name, text });
  });
}

/** Three in four keep to the grammar. */
function inputFor(target, samples, dice) {
  if (target.madeUp) return target.madeUp(dice);
  return (dice.oneIn(4) ? withOtherTokens : target.spliced)(dice.pick(samples), samples, dice);
}

let isInterrupted = false;

async function fuzz(name, seconds, seed) {
  const [samples, dice, faults, start] = [targets[name].samples?.(), new Dice(seed), new Set(), cpuSeconds()];
  let [tried, ran] = [0, 0];
  for (; cpuSeconds() < start + seconds && !isInterrupted; tried++) {
    const text = inputFor(targets[name], samples, dice);
    const outcome = await attempt(name, text);
    if (outcome.ran) ran++;
    const kind = outcome.fault?.split("\n")[0];
    if (!kind || faults.has(kind)) continue;
    const file = `target/fuzz/${name}-${seed}-${faults.add(kind).size}.txt`;
    writeFileSync(join(root, file), text);
    console.log(`${file}: ${outcome.fault.slice(0, 300)}`);
    process.exitCode = 1;
  }
  const spent = Math.round(cpuSeconds() - start);
  console.log(`${name}: ${tried} inputs in ${spent} s, of which ${ran} ran; ${faults.size} kinds of fault`);
}

if (isMainThread) {
  const { values, positionals } = parseArgs({
    options: { seconds: { type: "string", default: "600" }, seed: { type: "string", default: "1" } },
    allowPositionals: true,
  });
  process.on("SIGINT", () => {
    isInterrupted = true;
  });
  await millrace.init();
  mkdirSync(join(root, "target/fuzz"), { recursive: true });
  for (const name of positionals.length > 0 ? positionals : Object.keys(targets)) {
    await fuzz(name, Number(values.seconds), Number(values.seed));
  }
  await worker?.terminate();
} else {
  await serve();
}
