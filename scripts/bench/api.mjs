// Each call of the package, at a usual size and at ten times it.
import { expectEqual, finish, printGrowth, times } from "./support/growth.mjs";

const COLUMNS = "id BIGINT, customer INT, item STRING, price DECIMAL(8, 2), weight DOUBLE, placed TIMESTAMP(3)";
const orders = (rows) => `
  CREATE TABLE orders (${COLUMNS}) WITH ('connector' = 'datagen', 'number-of-rows' = '${rows}',
    'rows-per-second' = '100000', 'fields.item.length' = '12', 'fields.id.min' = '0', 'fields.id.max' = '999999999',
    'fields.customer.min' = '0', 'fields.customer.max' = '${rows}');`;
const into = (options) => `CREATE TABLE copy (${COLUMNS}) WITH (${options}); INSERT INTO copy SELECT * FROM orders`;
const ALL = "SELECT * FROM orders";
const TOTALS = "SELECT customer, COUNT(*) AS n, MAX(item) AS item FROM orders GROUP BY customer";
const csv = (rows) => times(rows, (id) => `${id},${id % 97},café ${id},4.50,0.25,2025-01-01 10:00:00\n`).join("");

function started({ environment }, script) {
  return environment().executeSql(script)[0];
}

/** `read` is timed on a job that has ended. */
const afterRun = (rows, query, read) => [
  rows,
  "rows",
  (millrace, count) => {
    const job = started(millrace, orders(count) + query);
    finish(job);
    return () => read(job, count);
  },
];

/** A line of tasks, of which the second is too slow. */
function line(tasks, parallelism) {
  const stage = (index) => ({
    name: `stage${index}`,
    kind: index === tasks - 2 ? "sink" : "transform",
    cost: index === 0 ? `${1.5 * parallelism} ms` : "100 us",
    inputs: [{ from: index ? `stage${index - 1}` : "events", partition: index % 3 === 1 ? "hash" : "forward" }],
  });
  return {
    config: { "parallelism.default": parallelism, "pipeline.operator-chaining.enabled": false },
    operators: [
      { name: "events", kind: "source", rate: 1000, recordBytes: 500 * parallelism },
      ...times(tasks - 1, stage),
    ],
  };
}

/** Two cases, in which `use` is timed on a running job of more and more tasks, and of wider and wider ones. */
function byTasksAndParallelism(name, use) {
  const prepare = ({ environment }, pipeline) => {
    const job = environment().submit(pipeline);
    job.environment.advance("12 s");
    return () => use(job);
  };
  return {
    [`${name}: tasks`]: [10, "tasks", (millrace, tasks) => prepare(millrace, line(tasks, 4))],
    [`${name}: parallelism`]: [10, "subtasks a task", (millrace, width) => prepare(millrace, line(4, width))],
  };
}

const report = (index) => `
  CREATE VIEW report${index} AS SELECT o.customer, SUM(o.price * ${index}) AS total
  FROM orders o JOIN orders p ON o.id = p.id WHERE o.item LIKE 'a%' GROUP BY o.customer;
  SELECT * FROM report${index} WHERE total > ${index};`;
const reports = (count) => orders(1000) + times(count, report).join("");

/** What `GET /jobs/:id` says of a line of tasks. */
function clusterJob(tasks) {
  const metrics = { "read-records": 9e5, "write-records": 9e5, "read-bytes": 9e7, "write-bytes": 9e7 };
  const name = (index) => (index ? `parse${index} -> enrich${index}` : "Source: events");
  const inputs = (index) => (index ? [{ id: `v${index - 1}`, ship_strategy: "HASH" }] : []);
  return JSON.stringify({
    vertices: times(tasks, (index) => ({ id: `v${index}`, name: name(index), duration: 60_000, metrics })),
    plan: { nodes: times(tasks, (index) => ({ id: `v${index}`, parallelism: 4, inputs: inputs(index) })) },
  });
}

/** `use` is timed on an environment and an input that `make` has made. */
const withInput = (size, unit, make, use) => [
  size,
  unit,
  (millrace, count) => {
    const [env, input] = [millrace.environment(), make(count)];
    return () => use(env, input, millrace);
  },
];

const ticker = (index) => ({
  operators: [
    { name: "ticks", kind: "source", rate: 10 + (index % 7) },
    { name: "log", kind: "sink", cost: "1 ms", inputs: ["ticks"] },
  ],
});

export const CASES = {
  "create and dispose": [
    200,
    "environments",
    ({ TableEnvironment }, count) =>
      () =>
        times(count, () => TableEnvironment.create().dispose()),
  ],
  "writeFile: one file": withInput(100_000, "lines", csv, (env, text) => env.writeFile("/orders.csv", text)),
  "writeFile: many files": withInput(
    2000,
    "files",
    (count) => times(count, (index) => `/orders/day=${index % 30}/part-${(index * 7919) % count}.csv`),
    (env, paths) => paths.map((path) => env.writeFile(path, "1,2,3\n")),
  ),
  "readFiles: a sink's": afterRun(
    50_000,
    into("'connector' = 'filesystem', 'path' = '/out', 'format' = 'csv'"),
    (job) => job.environment.readFiles("/out"),
  ),
  "readFiles: one by one": [
    2000,
    "files",
    ({ environment }, count) => {
      const [env, paths] = [environment(), times(count, (index) => `/orders/part-${index}.csv`)];
      for (const path of paths) env.writeFile(path, "1,2,3\n");
      return () => paths.map((path) => env.readFiles(path));
    },
  ],
  "executeSql: one script": withInput(30, "queries", reports, (env, script) => env.executeSql(script)),
  "executeSql: a call for each table": withInput(
    200,
    "tables",
    (count) => times(count, (index) => orders(10).replace("orders", `orders${index}`)),
    (env, scripts) => scripts.map((script) => env.executeSql(script)),
  ),
  explainSql: withInput(30, "queries", reports, (env, script) => env.explainSql(script)),
  results: withInput(
    100,
    "settings",
    (count) => times(count, (index) => `SET 'table.exec.option-${index}' = '1';`).join(""),
    (env, script) => [env.executeSql(script), env.results()],
  ),
  submit: withInput(
    100,
    "tasks",
    (tasks) => line(tasks, 4),
    (env, pipeline) => env.submit(pipeline),
  ),
  importJob: withInput(50, "tasks", clusterJob, (_, json, { importJob }) => importJob(json)),
  withoutSecrets: withInput(100, "queries", reports, (_, script, { withoutSecrets }) => withoutSecrets(script)),
  "advance: jobs side by side": withInput(
    30,
    "jobs",
    (count) => times(count, ticker),
    (env, pipelines) => [pipelines.map((pipeline) => env.submit(pipeline)), env.advance("20 s")],
  ),
  "advance: short steps": withInput(10_000, "calls", Number, (env, calls) => {
    env.submit(ticker(0));
    times(calls, () => env.advance(16));
  }),
  "runToEnd: one job after another": withInput(200, "jobs", Number, (env, jobs) =>
    times(jobs, (index) => finish(env.executeSql(`SELECT ${index}`)[0])),
  ),
  "runToEnd: an updating result": withInput(
    50_000,
    "rows",
    (rows) => orders(rows) + TOTALS,
    (env, script) => finish(env.executeSql(script)[0]),
  ),
  "rows: inserted": afterRun(50_000, ALL, (job, count) => expectEqual(job.rows().length, count)),
  "rows: updated": afterRun(50_000, TOTALS, (job) => expectEqual(job.rows().length, job.rowCount)),
  "rows: nested": afterRun(20_000, "SELECT ARRAY[id, 1] AS a, MAP[item, weight] AS m FROM orders", (job) => job.rows()),
  "rows: the last 100, 100 times": afterRun(50_000, TOTALS, (job) => times(100, () => job.rows({ last: 100 }))),
  changelog: afterRun(50_000, TOTALS, (job) => job.changelog()),
  printed: afterRun(10_000, into("'connector' = 'print'"), (job, count) => expectEqual(job.printed().length, count)),
  ...byTasksAndParallelism("snapshot", (job) => job.snapshot()),
  ...byTasksAndParallelism("diagnose", (job) => job.diagnose()),
  ...byTasksAndParallelism("sample", (job) => job.sample({ vertex: 1 })),
  ...byTasksAndParallelism("setRate and setCost", (job) => [job.setRate("events", 9), job.setCost("stage1", 1)]),
  ...byTasksAndParallelism("fork", (job) => job.fork().environment.dispose()),
  ...byTasksAndParallelism("findFixes", async (job) => expectEqual("fix" in (await job.findFixes())[0], true)),
  ...byTasksAndParallelism("size", (job) => job.size(2000)),
};

export default (_millrace, { only }) => printGrowth(import.meta.url, only);
