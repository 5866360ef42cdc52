import { describe, expect, test, vi } from "vitest";
import { environment, refusal, sink, source } from "./support.mjs";

const UNLIMITED = { operators: [source(), sink()] };
const RANDOM_ROWS = "CREATE TABLE t (n INT) WITH ('connector' = 'datagen', 'number-of-rows' = '5'); SELECT n FROM t";

function select(script, options) {
  const env = environment(options);
  const [job] = env.executeSql(script);
  env.runToEnd();
  return job;
}

test("a bare SELECT's rows are plain values", () => {
  const job = select(`SELECT 1 AS n, 9007199254740993 AS big, 1.50 AS price, CAST(0.1 AS FLOAT) AS part, 'é' AS text,
    DATE '2025-03-30' AS d, TIMESTAMP '2025-03-30 01:02:03.400' AS ts, ARRAY[1, NULL] AS list,
    MAP['__proto__', TRUE] AS props, CAST(ROW(1) AS ROW<x INT>) AS point, x'0AFF' AS bin`);
  expect(job.rows()).toEqual([
    {
      n: 1,
      big: 9007199254740993n,
      price: "1.50",
      part: 0.1,
      text: "é",
      d: "2025-03-30",
      ts: "2025-03-30T01:02:03.400",
      list: [1, null],
      props: JSON.parse('{"__proto__":true}'),
      point: { x: 1 },
      bin: new Uint8Array([10, 255]),
    },
  ]);
  expect(job.columns[2]).toEqual({ name: "price", type: "DECIMAL(3, 2) NOT NULL" });
  expect(Object.keys(job.snapshot().sinks)).toEqual(["result"]);
});

test("the seed decides what is random, and the start time what time it is", () => {
  expect(select(RANDOM_ROWS, { seed: 1 }).rows()).toEqual(select(RANDOM_ROWS, { seed: 1 }).rows());
  expect(select(RANDOM_ROWS, { seed: 1 }).rows()).not.toEqual(select(RANDOM_ROWS, { seed: 2 }).rows());
  expect(select("SELECT CURRENT_DATE AS d", { startTime: "2030-06-01T12:00Z" }).rows()).toEqual([{ d: "2030-06-01" }]);
});

test("a script with a mistake changes nothing", () => {
  const env = environment();
  const error = refusal(() => env.executeSql(`SET 'parallelism.default' = '3'; ${RANDOM_ROWS};\nSELECT m FROM t`));
  expect(error).toMatchObject({ code: "invalid", line: 2, column: 8, hint: expect.stringContaining("`n`") });
  expect(env.executeSql(RANDOM_ROWS)[0].snapshot().slots).toBe(1);
});

test.each([
  ["time", (env) => env.advance("soon")],
  ["time", (env) => env.advance(-1)],
  ["time", (env) => env.advance(Number.NaN)],
  ["speed", (env) => env.play({ speed: 0 })],
  ["metrics", (env) => env.submit(UNLIMITED).snapshot({ metrics: "flink2" })],
  ["content", (env) => env.writeFile("/a", 5)],
  ["script", (env) => env.executeSql(undefined)],
])("a wrong argument is named: %s", (name, call) => {
  expect(refusal(() => call(environment())).message).toMatch(new RegExp(`^${name}: `));
});

test("a disposed environment and its jobs say so", () => {
  const env = environment();
  const job = env.submit(UNLIMITED);
  env.dispose();
  for (const call of [() => env.advance(1), () => job.snapshot()]) expect(refusal(call).message).toContain("disposed");
});

describe("the real-time clock", () => {
  test("a job too heavy for it slows the virtual clock, and says so", async () => {
    const env = environment();
    env.submit(UNLIMITED);
    env.play({ speed: 1000 });
    await vi.waitUntil(() => env.clock.reachedSpeed < 1000, { timeout: 60_000 });
    expect(env.clock.timeMs).toBeGreaterThan(0);
  });

  test("a listener may call back, and pause it", async () => {
    const env = environment();
    const job = env.submit({ operators: [source({ rate: 1000 }), sink()] });
    env.subscribe(() => env.clock.playing && job.snapshot().sinks.out.records > 0 && env.pause());
    env.play();
    await vi.waitUntil(() => !env.clock.playing, { timeout: 60_000 });
    expect(job.snapshot().sinks.out.records).toBeGreaterThan(0);
  });

  test("advanceAsync ends where advance does, and can be stopped", async () => {
    const [sliced, whole] = [environment().submit(UNLIMITED), environment().submit(UNLIMITED)];
    await sliced.environment.advanceAsync("1 s");
    whole.environment.advance("1 s");
    expect(sliced.snapshot()).toEqual(whole.snapshot());

    const stop = new AbortController();
    const day = sliced.environment.advanceAsync("1 d", { signal: stop.signal, onProgress: () => stop.abort() });
    await expect(day).rejects.toMatchObject({ name: "AbortError" });
  });
});

test("`readFiles` can give only the first lines of each file", () => {
  const env = environment();
  env.writeFile("/in/long", "1\n2\n3\n");
  env.writeFile("/in/short", "1");
  expect(env.readFiles("/in", { lines: 2 })).toEqual({ "/in/long": "1\n2\n", "/in/short": "1" });
});
