// Jobs of many subtasks that are offered a million records a second: described pipelines, and SQL scripts.

export const UNCHAINED = { "pipeline.operator-chaining.enabled": false };
const CHECKPOINTS = { "execution.checkpointing.interval": "5 s" };

/** A source, and one more operator behind each of the edges. All of them together take 90 µs for a record. */
export function line(parallelism, edges, config = {}, source = {}, sink = {}) {
  const stages = edges.map((partition, index) => ({
    name: `stage ${index + 1}`,
    kind: "transform",
    cost: 0.09 / edges.length,
    inputs: [{ from: `stage ${index}`, partition }],
  }));
  return {
    config: { "parallelism.default": parallelism, ...config },
    operators: [
      { name: "stage 0", kind: "source", rate: 1_000_000, keys: { count: 1_000_000 }, ...source },
      ...stages.slice(0, -1),
      { ...stages.at(-1), kind: "sink", ...sink },
    ],
  };
}

/** Five operators with one hash shuffle in the middle. */
export function oneShuffle(parallelism, config, source, sink) {
  const job = line(parallelism, ["forward", "hash", "forward", "forward"], config, source);
  ["20 us", "40 us", "10 us", "20 us"].forEach((cost, index) => {
    job.operators[index + 1].cost = cost;
  });
  Object.assign(job.operators.at(-1), sink);
  return job;
}

const sql = (query) => `
  SET 'parallelism.default' = '64';
  CREATE TABLE clicks (
    visitor INT, page STRING, at_time AS LOCALTIMESTAMP, WATERMARK FOR at_time AS at_time - INTERVAL '1' SECOND
  ) WITH (
    'connector' = 'datagen', 'rows-per-second' = '1000000',
    'fields.visitor.min' = '1', 'fields.visitor.max' = '10000', 'fields.page.length' = '12'
  );
  CREATE TABLE totals (visitor INT, page STRING, clicks BIGINT) WITH ('connector' = 'blackhole');
  INSERT INTO totals ${query};`;

export const WIDE_JOBS = {
  "5 x 200, one hash shuffle, chained": oneShuffle(200),
  "5 x 200, one hash shuffle": oneShuffle(200, UNCHAINED),
  "The same with checkpoints": oneShuffle(200, { ...UNCHAINED, ...CHECKPOINTS }),
  "The same with watermarks": oneShuffle(200, UNCHAINED, { watermarks: {} }),
  "The same with a hot key": oneShuffle(200, UNCHAINED, { keys: { count: 1_000_000, skew: 0.6 } }),
  "The same backpressured by its sink": oneShuffle(200, UNCHAINED, {}, { cost: "300 us" }),
  "5 x 200, four rebalances": line(200, Array(4).fill("rebalance")),
  "5 x 200, four shuffles": line(200, Array(4).fill("shuffle")),
  "10 x 100, three hash shuffles": line(100, Array(3).fill(["forward", "hash", "forward"]).flat(), UNCHAINED),
  "2 x 500, one hash shuffle": line(500, ["hash"]),
  "SQL at parallelism 64, GROUP BY": sql("SELECT visitor, MAX(page), COUNT(*) FROM clicks GROUP BY visitor"),
  "SQL at parallelism 64, a window": sql(`SELECT visitor, MAX(page), COUNT(*)
    FROM TUMBLE(TABLE clicks, DESCRIPTOR(at_time), INTERVAL '5' SECOND) GROUP BY visitor, window_start, window_end`),
};
