// How fast the runtime moves virtual time, how much memory it takes to, and how both grow with a job.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../tools.mjs";
import { cpuSeconds, inFreshModule, megabytes } from "./support/fresh-module.mjs";
import { expectEqual, finish, printGrowth, times } from "./support/growth.mjs";
import { line, oneShuffle, UNCHAINED, WIDE_JOBS } from "./support/wide-jobs.mjs";

const dynamics = join(root, "tests/conformance/dynamics");
const WIDE_SECONDS = 30;

const STATELESS_JOB = `
  CREATE TABLE clicks (id INT, page STRING) WITH ('connector' = 'datagen', 'rows-per-second' = '200');
  CREATE TABLE console (id INT, page STRING) WITH ('connector' = 'print', 'sink.parallelism' = '2');
  INSERT INTO console SELECT id, UPPER(page) FROM clicks WHERE id % 2 = 0;`;

function secondsToRun(millrace, job, time) {
  const env = millrace.TableEnvironment.create();
  const start = cpuSeconds();
  const running = typeof job === "string" ? env.executeSql(job)[0] : env.submit(job);
  env.advance(time);
  const seconds = cpuSeconds() - start;
  expectEqual(running.snapshot().error?.code === "limit", false);
  env.dispose();
  return seconds;
}

export function runDay({ millrace, memory }) {
  const env = millrace.TableEnvironment.create();
  env.executeSql(STATELESS_JOB);
  return ["1 h", "23 h"].map((time) => {
    env.advance(time);
    return megabytes(memory.buffer.byteLength);
  });
}

export function runWideJob({ millrace, memory }, name) {
  // The engine optimizes the module during this run.
  secondsToRun(millrace, WIDE_JOBS[name], "3 s");
  const speed = WIDE_SECONDS / secondsToRun(millrace, WIDE_JOBS[name], `${WIDE_SECONDS} s`);
  return [speed.toFixed(1), megabytes(memory.buffer.byteLength)];
}

function measureHours(millrace) {
  const files = readdirSync(dynamics).filter((file) => file.endsWith(".pipeline.json"));
  const hour = (file) => secondsToRun(millrace, JSON.parse(readFileSync(join(dynamics, file), "utf8")), "1 h");
  const hours = files.map((file) => [hour(file), file.split(".")[0]]).sort(([a], [b]) => a - b);
  const [[median], [slowest, name]] = [hours[hours.length >> 1], hours.at(-1)];
  console.log(`An hour of a recorded case: median ${median.toFixed(2)} s, slowest ${slowest.toFixed(2)} s (${name})`);
}

const RESTARTS = { "execution.checkpointing.interval": "1 s", "jobmanager.execution.failover-strategy": "full" };

/** Jobs of some size, each subtask of whose source reads 10 records a second. */
const SHAPES = {
  "side by side": [
    6_500,
    "subtasks",
    (subtasks, source) =>
      line(subtasks / 2, ["forward"], { ...UNCHAINED, ...RESTARTS }, { rate: 5 * subtasks, ...source }),
  ],
  "a shuffle": [
    100_000,
    "channels",
    (channels, source) => {
      const parallelism = Math.round(Math.sqrt(channels));
      return line(parallelism, ["hash"], RESTARTS, { rate: 10 * parallelism, ...source });
    },
  ],
  "in a row": [
    900,
    "tasks",
    (tasks, source) => line(1, Array(tasks).fill("forward"), { ...UNCHAINED, ...RESTARTS }, { rate: 10, ...source }),
  ],
  "one chain": [
    900,
    "operators",
    (operators, source) => line(1, Array(operators).fill("forward"), RESTARTS, { rate: 10, ...source }),
  ],
};

/** A case for each shape, in which `call` is timed on a job that has run for a while. */
function onRunningJobs(name, call) {
  const prepare = (shape) => (millrace, size) => {
    const job = millrace.environment().submit(shape(size));
    job.environment.advance("1500 ms");
    return () => call(job, job.environment);
  };
  return forEachShape(name, prepare);
}

const forEachShape = (name, prepare) =>
  Object.fromEntries(
    Object.entries(SHAPES).map(([label, [size, unit, shape]]) => [`${name}: ${label}`, [size, unit, prepare(shape)]]),
  );

const running = (job, time) => (millrace, size) => {
  const env = millrace.environment();
  env.submit(job(size));
  return () => env.advance(time(size));
};

function refused(env, pipeline) {
  try {
    env.submit(pipeline);
  } catch (error) {
    return expectEqual(error.code, "limit");
  }
  throw new Error("The job was not refused");
}

export const CASES = {
  ...forEachShape("submit", (shape) => (millrace, size) => () => millrace.environment().submit(shape(size))),
  ...onRunningJobs("snapshot", (job) => job.snapshot()),
  ...onRunningJobs("a second in slices of 16 ms", (_, env) => times(63, () => env.advance(16))),
  ...onRunningJobs("fail and restart", (job, env) => [job.fail(), env.advance("1200 ms")]),
  ...onRunningJobs("rescale", (job, env) => [job.rescale(2), env.advance("500 ms")]),
  ...forEachShape("submit and run to the end", (shape) => (millrace, size) => () => {
    finish(millrace.environment().submit(shape(size, { records: 10 })));
  }),
  "rescale: keyed state": [
    300_000,
    "keys",
    (millrace, count) => {
      const pipeline = oneShuffle(200, {}, { keys: { count }, records: 1e9 });
      pipeline.operators[2].stateBytes = 100;
      const job = millrace.environment().submit(pipeline);
      job.environment.advance(count / 1000);
      return () => [job.rescale(250), job.environment.advance(100), expectEqual(job.snapshot().slots, 250)];
    },
  ],
  "run length": [
    60,
    "seconds",
    running(
      () => oneShuffle(20, { ...UNCHAINED, ...RESTARTS }, { rate: 100_000 }),
      (seconds) => `${seconds} s`,
    ),
  ],
  checkpoints: [
    2_000,
    "checkpoints",
    running(
      () => oneShuffle(4, { "execution.checkpointing.interval": "20 ms" }, { rate: 100 }, { committer: true }),
      (checkpoints) => 20 * checkpoints,
    ),
  ],
  "refusal: too many subtasks or channels": [
    900,
    "operators",
    (millrace, count) => () => {
      const env = millrace.environment();
      refused(env, line(32_768, Array(count).fill("hash")));
      const union = line(32_768, ["hash"]);
      union.operators[1].inputs = Array(count).fill({ from: "stage 0", partition: "hash" });
      refused(env, union);
    },
  ],
};

export default async function measure(millrace, { only }) {
  if ("a day".includes(only)) {
    const [hour, day] = await inFreshModule(import.meta.url, "runDay");
    console.log(`Memory of a stateless SQL job: ${hour} MB after an hour, ${day} MB after a day`);
  }
  if ("an hour".includes(only)) measureHours(millrace);
  console.log("\n| A million records a second | Times real time | Wasm memory in MB |\n|---|---|---|");
  for (const name of Object.keys(WIDE_JOBS).filter((name) => name.includes(only))) {
    console.log(`| ${[name, ...(await inFreshModule(import.meta.url, "runWideJob", name))].join(" | ")} |`);
  }
  console.log();
  await printGrowth(import.meta.url, only);
}
