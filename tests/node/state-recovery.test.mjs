// Each recorded job with state goes through a checkpoint, a crash and two rescales, and must end with Flink's rows.
import { readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { describe, expect, test } from "vitest";
import { readJson, readText, stems } from "../conformance/checks/files.mjs";
import { applyChangelog } from "../conformance/checks/sql.mjs";
import { environment } from "./support.mjs";

const conformance = fileURLToPath(new URL("../conformance", import.meta.url));
const RUN_SECONDS = 20;

/** In Flink too, a checkpoint or a restart changes these jobs' rows. */
const SENSITIVE = {
  current_watermark: "a watermark starts again from nothing",
  mini_batch_distinct_two_phase: "a checkpoint ends a mini-batch, and so regroups a sum of doubles",
  tumble_half_hour_zone: "a checkpoint saves buffered rows from being lost",
  tumble_half_hour_zone_one_phase: "a checkpoint saves buffered rows from being lost",
  window_top_n_of_hop_with_ties: "ties are broken by the order of timers",
};

function start(script, settings = {}) {
  const env = environment();
  for (const file of readdirSync(`${conformance}/data`)) {
    env.writeFile(`/data/${file}`, readFileSync(`${conformance}/data/${file}`));
  }
  for (const [key, value] of Object.entries(settings)) env.getConfig().set(key, value);
  return env.executeSql(script)[0];
}

/** Slow enough that each row has passed before the next one comes, so that their order holds at any parallelism. */
function paced(sources) {
  const rate = ([name, { records }]) => [`millrace.table.${name}.rate`, String(records / RUN_SECONDS)];
  return {
    ...Object.fromEntries(Object.entries(sources).map(rate)),
    // No row arrives just then, so all that has been printed when it completes is part of it.
    "execution.checkpointing.interval": "4993 ms",
    "execution.buffer-timeout.interval": "0 ms",
    "restart-strategy.type": "fixed-delay",
  };
}

/** Returns what the job printed, without the lines that the crash made it print again. */
function disturb(job) {
  const env = job.environment;
  env.advance("4990 ms");
  while (job.snapshot().checkpoints.completed === 0) env.advance(1);
  const checkpointed = job.printed().length;
  env.advance("1 s");
  job.fail({ vertex: job.snapshot().vertices.length - 1 });
  const crashed = job.printed().length;
  for (const parallelism of [5, 2]) {
    env.advance("1500 ms");
    job.rescale(parallelism);
  }
  env.runToEnd();
  return job.printed().toSpliced(checkpointed, crashed - checkpointed);
}

/** Each recorded sink with a primary key has it in its first column. */
function applyUpserts(printed) {
  const rows = new Map();
  for (const line of printed) {
    const [, sign, row, key] = line.match(/([+-])[IUD]((\[[^,]*).*)$/);
    if (sign === "+") rows.set(key, row);
    else rows.delete(key);
  }
  return [...rows.values()];
}

const stateBytes = (snapshot) =>
  snapshot.vertices.flatMap((task) => task.operators).reduce((sum, operator) => sum + operator.stateBytes, 0);

describe.each(["stateful", "operators"])("%s", (suite) => {
  const folder = `${conformance}/sql/${suite}`;
  const cases = stems(folder, ".sql").map((name) => [name, readJson(`${folder}/${name}.json`)]);

  test.each(cases.filter(([name, want]) => !want.phase && !SENSITIVE[name]))("%s", (name, want) => {
    const script = readText(`${folder}/${name}.sql`);
    const calm = start(script);
    calm.environment.runToEnd();

    const job = start(script, paced(calm.snapshot().sources));
    const printed = disturb(job);
    expect(job.snapshot()).toMatchObject({ state: "FINISHED", restarts: 1 });
    const isUpserted = /PRIMARY KEY[^;]*'print'/.test(script);
    expect((isUpserted ? applyUpserts : applyChangelog)(printed).sort()).toEqual(want.final.toSorted());
    for (const [path, lines] of Object.entries(want.files)) {
      const written = Object.values(job.environment.readFiles(path)).flatMap((text) => text.split("\n"));
      expect(written.filter(Boolean).sort()).toEqual(lines.toSorted());
    }
    // A blackhole shows nothing, but the state behind it does.
    if (script.includes("'blackhole'")) expect(stateBytes(job.snapshot())).toBe(stateBytes(calm.snapshot()));
  });
});

test("watermarks go on after a restart although some of a source's subtasks had finished", () => {
  const script = readText(`${conformance}/sql/plans/window_split_distinct.sql`);
  const { final } = readJson(`${conformance}/sql/plans/window_split_distinct.json`);
  const calm = start(script);
  calm.environment.runToEnd();
  // One file is one split, so two of the three readers have nothing to do.
  const job = start(script, { ...paced(calm.snapshot().sources), "parallelism.default": 3 });
  job.environment.advance("6 s");
  const checkpointed = new Set(job.printed());
  job.fail();
  job.environment.runToEnd();
  expect(checkpointed.size).toBeLessThan(final.length);
  expect(applyChangelog([...new Set(job.printed())]).sort()).toEqual(final.toSorted());
});
