// The limits of docs/limits.md that input can reach before a job runs: at each one, and just past it.
import { Configuration, importJob } from "millrace";
import { describe, expect, test } from "vitest";
import { environment, refusal } from "./support.mjs";

const range = (count, item) => Array.from({ length: count }, (_, index) => item(index));
const times = (count, item, between = ", ") => range(count, item).join(between);
const DATAGEN = "WITH ('connector' = 'datagen', 'number-of-rows' = '1')";
const T = `CREATE TABLE t (n INT) ${DATAGEN};`;
const wide = (count) => `CREATE TABLE w (${times(count, (i) => `c${i} INT`)}) ${DATAGEN};`;
const nested = (count, open, inner, close) => open.repeat(count) + inner + close.repeat(count);
const doubled = (count, first, query) =>
  `WITH v0 AS (${first}), ${times(count, (i) => `v${i + 1} AS (${query(`v${i}`)})`)} TABLE v${count}`;

/** Checks that input of the largest size runs, and that the next is refused. */
function expectLimit(largest, start, message) {
  const env = environment();
  const jobs = start(largest, env);
  env.runToEnd();
  expect(new Set(jobs.map((job) => job.snapshot().state))).toEqual(new Set(["FINISHED"]));
  expect(refusal(() => start(largest + 1, environment()))).toMatchObject({
    code: "limit",
    message: expect.stringMatching(message),
  });
}

describe("SQL", () => {
  test.each([
    ["bytes", 4 << 20, (n) => "SELECT 1".padEnd(n), /4 MiB/],
    ["jobs", 1000, (n) => "SELECT 1;".repeat(n), /1000 jobs/],
    ["parentheses", 98, (n) => `SELECT ${nested(n, "(", "1", ")")}`, /100 deep/],
    ["subqueries", 99, (n) => T + nested(n, "SELECT * FROM (", "TABLE t", ")"), /100 deep/],
    ["levels of a type", 97, (n) => `SELECT CAST(NULL AS ${nested(n, "ARRAY<", "INT", ">")})`, /100 deep/],
    ["terms", 200, (n) => `${T} SELECT ${times(n, () => "n", " + ")} FROM t`, /200 operators deep/],
    ["parts", 199_999, (n) => `${T} SELECT COALESCE(${times(n, () => "n")}) FROM t`, /200000 parts/],
    ["columns", 5000, (n) => `${wide(n)} TABLE w`, /5000 fields/],
    ["aggregates", 5000, (n) => `${T} SELECT ${times(n, (i) => `MAX(n + ${i})`)} FROM t`, /5000 fields/],
    ["sort keys", 5000, (n) => `${T} TABLE t ORDER BY ${times(n, () => "n")} LIMIT 1`, /5000 fields/],
    ["joins", 195, (n) => `${T} SELECT * FROM t ${times(n, (i) => `JOIN t t${i} ON t.n = t${i}.n`, " ")}`, /in a row/],
    ["branches", 6665, (n) => T + times(n, () => "TABLE t", " UNION ALL "), /20000 operators/],
    ["keys of a CUBE", 10, (n) => `${wide(n)} SELECT 1 FROM w GROUP BY CUBE (${times(n, (i) => `c${i}`)})`, /1024/],
  ])("%s: %i", (_, largest, script, message) => {
    expectLimit(largest, (size, env) => env.executeSql(script(size)), message);
  });

  const matches = (rows, pattern, condition) => `
    CREATE TABLE t (n INT, p AS PROCTIME()) WITH ('connector' = 'datagen', 'number-of-rows' = '${rows}');
    SELECT * FROM t MATCH_RECOGNIZE (ORDER BY p MEASURES COUNT(*) AS n PATTERN (${pattern}) DEFINE v0 AS ${condition})`;

  test("a pattern's variables: 100", () => {
    const script = (size) =>
      matches(
        200,
        times(size, (i) => `v${i}`, " "),
        "TRUE",
      );
    expectLimit(100, (size, env) => env.executeSql(script(size)), /100 variables/);
  });

  test("matches under way: 2,000", () => {
    const jobs = [2000, 2001].flatMap((rows) => environment().executeSql(matches(rows, "any_row+? v0", "FALSE")));
    for (const job of jobs) job.environment.runToEnd();
    expect(jobs.map((job) => job.snapshot().error?.code)).toEqual([undefined, "limit"]);
  });

  const LONG = "x".repeat(1_000_000);
  const twice = (view) => `TABLE ${view} UNION ALL TABLE ${view}`;

  test.each([
    ["large constants", `SELECT ${times(300, (i) => `REPEAT('x', 16000000 - ${i})`)}`],
    ["copies of a literal", doubled(12, `SELECT '${LONG}' AS s`, (view) => `SELECT *, * FROM ${view}`)],
    ["copies of an IN list", T + doubled(11, `SELECT n FROM t WHERE n IN (${times(50_000, (i) => i)})`, twice)],
    ["copies of VALUES", doubled(12, `VALUES ${times(20_000, (i) => i)}`, twice)],
    ["copies of a setting", `SET 'k' = '${LONG}'; ${"SELECT 1;".repeat(900)}`],
    [
      "wide grouping sets",
      `${wide(4000)} SELECT ${times(4000, (i) => `SUM(c${i})`)} FROM w GROUP BY CUBE (${times(10, (i) => `c${i}`)})`,
    ],
    ["listings", `${wide(1000)} ${"DESCRIBE w;".repeat(5000)}`],
    [
      "named windows",
      `${T} SELECT MAX(n) OVER w50000 FROM t WINDOW w0 AS (), ${times(50_000, (i) => `w${i + 1} AS (w${i})`)}`,
    ],
  ])("a short script cannot unfold into too much: %s", (_, script) => {
    expect(refusal(() => environment().executeSql(script))).toMatchObject({
      code: "limit",
      message: expect.stringContaining("too large"),
    });
  });
});

describe("pipelines and imports", () => {
  const SOURCE = { name: "o0", kind: "source", records: 1 };
  const chain = (n) => range(n - 1, (i) => ({ name: `o${i + 1}`, kind: "transform", inputs: [`o${i}`] }));
  const reader = (n) => [{ name: "out", kind: "sink", inputs: range(n, () => "o0") }];

  test.each([
    ["operators", 10_000, chain],
    ["inputs", 50_000, reader],
  ])("%s: %i", (_, largest, operators) => {
    expectLimit(largest, (size, env) => [env.submit({ operators: [SOURCE, ...operators(size)] })], /at most/);
  });

  test("bytes", () => {
    const text = JSON.stringify({ operators: [SOURCE, ...reader(1)] });
    expectLimit(8 << 20, (size, env) => [env.submit(text.padEnd(size))], /8 M/);
  });

  test("an import counts the operators in a task's name", () => {
    const plan = (n) => ({ nodes: [{ id: "a", parallelism: 1, description: times(n, (i) => `m${i}`, " -> ") }] });
    expect(importJob(plan(10_000)).operators).toHaveLength(10_000);
    expect(refusal(() => importJob(plan(10_001))).code).toBe("limit");
  });

  test("a very long name gets no suggestion", () => {
    const name = "x".repeat(200_000);
    const operators = [
      { ...SOURCE, name },
      { name: "out", kind: "sink", inputs: [`${name}y`] },
    ];
    expect(refusal(() => environment().submit({ operators })).hint ?? "").not.toContain("Did you mean");
  });
});

test.each([
  ["bytes", 256 << 10, (n) => "a: 1".padEnd(n)],
  ["bytes of a key", 512, (n) => `${"k".repeat(n)}: 1`],
  ["levels", 31, (n) => `a: ${nested(n, "[", "1", "]")}`],
])("a configuration file's %s: %i", (_, largest, text) => {
  const read = (size) => Configuration.fromYaml(text(size), { onWarning() {} }).toMap();
  expect(Object.keys(read(largest))).toHaveLength(1);
  expect(refusal(() => read(largest + 1)).code).toBe("limit");
});
