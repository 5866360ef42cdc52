// Rows that are large, or that one operator makes many of, run in small steps. Only what cannot fit is refused.

import { expect, test } from "vitest";
import { environment, refusal } from "./support.mjs";

const listOf = (count, make) => Array.from({ length: count }, (_, index) => make(index)).join();

function run(rows, query) {
  const env = environment();
  const [job] = env.executeSql(`
    CREATE TABLE t (id INT, s STRING, a ARRAY<INT>, ts AS PROCTIME()) WITH ('connector' = 'datagen',
      'number-of-rows' = '${rows}', 'rows-per-second' = '10000000', 'fields.s.length' = '${rows > 9 ? 1 : 200_000}',
      'fields.a.length' = '${rows > 9 ? 1 : 30_000}');
    CREATE TABLE output WITH ('connector' = 'blackhole') AS ${query}`);
  env.runToEnd();
  const { error, sinks } = job.snapshot();
  return error?.code ?? sinks.output.records;
}

test("rows that are too large for a full batch all run", () => {
  expect(run(400, "SELECT REPEAT(s, 2000000) FROM t")).toBe(400);
});

test.each([
  ["UNNEST of a long text", "SELECT s, x FROM t CROSS JOIN UNNEST(a) AS u (x)"],
  [
    "UNNEST of nested arrays",
    "SELECT b[1][x], x FROM (SELECT ARRAY[a, a] AS b, a FROM t) CROSS JOIN UNNEST(a) AS u (x)",
  ],
  ["HOP of an array", "SELECT a FROM TABLE(HOP(TABLE t, DESCRIPTOR(ts), INTERVAL '1' SECOND, INTERVAL '1' DAY))"],
  ["many long columns", `SELECT ${listOf(500, (n) => `REPEAT(s, ${70 + (n % 9)} + 0 * ${n} * id)`)} FROM t`],
])("%s fails its job with a limit", (_, query) => {
  expect(run(1, query)).toBe("limit");
});

test.each([
  ["nested too deeply", `${"(".repeat(300)}a${")".repeat(300)}`],
  ["too large once compiled", "((a{99}){99}){99}"],
])("a regular expression that is %s is refused", (_, pattern) => {
  expect(refusal(() => run(1, `SELECT REGEXP(s, '${pattern}') FROM t`)).code).toBe("limit");
});
