import { expect, test } from "vitest";
import { environment } from "./support.mjs";

const EVENTS = `CREATE TABLE events (k INT, v INT) WITH ('connector' = 'datagen', 'rows-per-second' = '500',
  'fields.k.min' = '0', 'fields.k.max' = '11', 'fields.v.min' = '0', 'fields.v.max' = '999');`;

const sorted = (rows) => rows.map((row) => JSON.stringify(row)).sort();

function addedUp(changelog) {
  const rows = [];
  for (const { kind, row } of changelog) {
    const text = JSON.stringify(row);
    if (kind.startsWith("+")) rows.push(text);
    else rows.splice(rows.indexOf(text), 1);
  }
  return rows.sort();
}

test("an updated row keeps its place", () => {
  const env = environment();
  const [job] = env.executeSql("SELECT k, COUNT(*) AS n FROM (VALUES ('a'), ('b'), ('a'), ('c')) AS t(k) GROUP BY k");
  env.runToEnd();
  expect(job.changelog().map(({ kind }) => kind)).toEqual(["+I", "+I", "-U", "+U", "+I"]);
  expect(job.rows().map(({ k, n }) => `${k}${n}`)).toEqual(["a2", "b1", "c1"]);
  expect(job.rows({ last: 1 })).toEqual([{ k: "c", n: 1 }]);
  expect(job.rowCount).toBe(3);
});

test.each([
  ["updates", "SELECT k, SUM(v) AS total FROM events GROUP BY k"],
  ["equal rows", "SELECT MOD(COUNT(*), 3) AS rest FROM events GROUP BY k"],
  ["deletes", "SELECT k, COUNT(*) AS n FROM events GROUP BY k HAVING MOD(COUNT(*), 2) = 0"],
  [
    "nested values and NULLs",
    "SELECT ARRAY[k, NULLIF(MOD(SUM(v), 2), 0)] AS pair, (k, 'x') AS r FROM events GROUP BY k",
  ],
  ["inserts only", "SELECT k FROM events WHERE v < 50"],
])("with %s, the table is what the changelog adds up to, through a restart too", (_, query) => {
  const configuration = { "parallelism.default": 3, "execution.checkpointing.interval": "4 s" };
  const env = environment({ configuration });
  const [job] = env.executeSql(EVENTS + query);
  for (let step = 0; step < 12; step++) {
    env.advance("1.7 s");
    if (step === 5) job.fail();
    expect(sorted(job.rows())).toEqual(addedUp(job.changelog()));
    expect(job.rowCount).toBe(job.rows().length);
  }
  expect(job.snapshot().restarts).toBe(1);
});

test("a restart that takes back more changes than are kept gives the table of its checkpoint", () => {
  const env = environment({ configuration: { "execution.checkpointing.interval": "20 s" } });
  const [job] = env.executeSql(`${EVENTS} SELECT k, COUNT(*) AS n FROM events GROUP BY k`);
  env.advance("19 s");
  job.setRate("events", 0);
  env.advance("2 s");
  const atCheckpoint = sorted(job.rows());
  expect(atCheckpoint).toHaveLength(12);

  for (const restarts of [1, 2]) {
    job.setRate("events", 100_000);
    env.advance("8 s");
    expect(job.changelog({ last: 1_000_000 })).toHaveLength(1_000_000);
    job.fail();
    expect(job.snapshot()).toMatchObject({ restarts, checkpoints: { completed: 1 } });
    expect([sorted(job.rows()), job.rowCount]).toEqual([atCheckpoint, 12]);
  }
});

test("text with any characters, and a column of any name, arrive as they are", () => {
  const env = environment();
  const [job] =
    env.executeSql(`SELECT * FROM (VALUES (CAST('' AS STRING)), ('a' || CHR(0) || 'b'), (CAST(NULL AS STRING)),
    ('\uFEFF😀')) AS t(\`__proto__\`)`);
  env.runToEnd();
  const entries = ["", "a\0b", null, "\uFEFF😀"].map((text) => [["__proto__", text]]);
  expect(sorted(job.rows().map(Object.entries))).toEqual(sorted(entries));
});
