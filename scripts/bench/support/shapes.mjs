// Inputs that grow in one direction. Each is its usual size, and a function from a size to a text.

const times = (count, item, between = ", ") => Array.from({ length: count }, (_, index) => item(index)).join(between);
const DATAGEN = "'connector' = 'datagen', 'number-of-rows' = '10'";
const table = (name) =>
  `CREATE TABLE ${name} (n INT, s STRING, ts TIMESTAMP(3), WATERMARK FOR ts AS ts) WITH (${DATAGEN});`;
const sink = (name) => `CREATE TABLE ${name} (n INT) WITH ('connector' = 'blackhole');`;
const columns = (n) => times(n, (i) => `c${i}`);
const wide = (n, name = "w", options = DATAGEN) =>
  `CREATE TABLE ${name} (${times(n, (i) => `c${i} INT`)}) WITH (${options});`;
const T = table("t");
const statementSet = (n, insert) => `EXECUTE STATEMENT SET BEGIN ${times(n, (i) => `${insert(i)};`, "\n")} END`;
const joins = (n, kind) => times(n, (i) => `${kind} t t${i + 1} ON t${i}.n = t${i + 1}.n`, " ");
const OVER = "OVER (PARTITION BY s ORDER BY ts)";

const sql = {
  "columns, with *": [400, (n) => `${wide(n)} SELECT * FROM w`],
  "columns, by name": [400, (n) => `${wide(n)} SELECT ${times(n, (i) => `c${i} + 1 AS d${i}`)} FROM w`],
  "columns of an INSERT": [
    400,
    (n) => `${wide(n)} ${wide(n, "o", "'connector' = 'print'")} INSERT INTO o (${columns(n)}) TABLE w`,
  ],
  "columns with options": [
    400,
    (n) => `${wide(n, "w", `${DATAGEN}, ${times(n, (i) => `'fields.c${i}.max' = '9'`)}`)} TABLE w`,
  ],
  "columns in a join": [200, (n) => `${wide(n)} SELECT * FROM w a JOIN w b ON a.c0 = b.c1`],
  "columns in a window": [
    400,
    (n) => `${wide(n)} CREATE VIEW v AS SELECT *, PROCTIME() AS p FROM w;
      SELECT ${columns(n)} FROM TUMBLE(TABLE v, DESCRIPTOR(p), INTERVAL '1' DAY)
      GROUP BY window_start, window_end, ${columns(n)}`,
  ],
  "fields of a ROW": [
    400,
    (n) => `CREATE TABLE w (r ROW<${times(n, (i) => `c${i} INT`)}>) WITH (${DATAGEN}); SELECT r.* FROM w`,
  ],
  "keys of GROUP BY": [400, (n) => `${wide(n)} SELECT ${columns(n)} FROM w GROUP BY ${columns(n)}`],
  aggregates: [400, (n) => `${T} SELECT ${times(n, (i) => `SUM(n + ${i})`)} FROM t GROUP BY s`],
  "calls with OVER": [100, (n) => `${T} SELECT ${times(n, (i) => `MAX(n + ${i}) ${OVER}`)} FROM t`],
  ORs: [3000, (n) => `${T} SELECT n FROM t WHERE ${times(n, (i) => `n = ${i}`, " OR ")}`],
  ANDs: [3000, (n) => `${T} SELECT n FROM t WHERE ${times(n, (i) => `n <> ${i}`, " AND ")}`],
  "values in IN": [20_000, (n) => `${T} SELECT n FROM t WHERE n IN (${times(n, (i) => i)})`],
  "arms of CASE": [1000, (n) => `${T} SELECT CASE ${times(n, (i) => `WHEN n = ${i} THEN 'v${i}'`, " ")} END FROM t`],
  "terms of +": [19, (n) => `${T} SELECT ${times(n, () => "n", " + ")} FROM t`],
  "rows of VALUES": [5000, (n) => `VALUES ${times(n, (i) => `(${i}, 'v${i}')`)}`],
  "rows of VALUES with a CAST": [300, (n) => `VALUES ${times(n, (i) => `(${i}, CAST(NULL AS INT))`)}`],
  "branches of UNION ALL": [300, (n) => T + times(n, (i) => `SELECT n + ${i} FROM t`, " UNION ALL ")],
  "tables in a UNION ALL": [
    200,
    (n) => times(n, (i) => table(`t${i}`), "\n") + times(n, (i) => `TABLE t${i}`, " UNION ALL "),
  ],
  joins: [8, (n) => `${T} SELECT * FROM t t0 ${joins(n, "JOIN")}`],
  "left joins": [8, (n) => `${T} SELECT * FROM t t0 ${joins(n, "LEFT JOIN")}`],
  "WITH tables": [
    200,
    (n) => `${T} WITH ${times(n, (i) => `v${i} AS (SELECT n + ${i} FROM t)`)}
      ${times(n, (i) => `TABLE v${i}`, " UNION ALL ")}`,
  ],
  "views on views": [
    9,
    (n) => `${T} CREATE VIEW v0 AS TABLE t;
      ${times(n, (i) => `CREATE VIEW v${i + 1} AS SELECT * FROM v${i} WHERE n <> ${i};`, "\n")} TABLE v${n}`,
  ],
  views: [1000, (n) => T + times(n, (i) => `CREATE VIEW v${i} AS SELECT n + ${i} AS n FROM t;`, "\n")],
  tables: [1000, (n) => times(n, (i) => table(`t${i}`), "\n")],
  SETs: [1000, (n) => `${times(n, (i) => `SET 'acme.key${i}' = '${i}';`, "\n")} SELECT 1`],
  jobs: [100, (n) => T + times(n, (i) => `${sink(`o${i}`)} INSERT INTO o${i} SELECT n + ${i} FROM t;`, "\n")],
  "INSERTs into one sink": [200, (n) => T + sink("o") + statementSet(n, (i) => `INSERT INTO o SELECT n + ${i} FROM t`)],
  "INSERTs into their own sinks": [
    200,
    (n) =>
      T + times(n, (i) => sink(`o${i}`), "\n") + statementSet(n, (i) => `INSERT INTO o${i} SELECT n + ${i} FROM t`),
  ],
  "bytes of a literal": [300_000, (n) => `${T} SELECT s || '${"x".repeat(n)}' FROM t`],
  "bytes of comments": [300_000, (n) => `${"-- a remark\n".repeat(n / 12)} SELECT 1`],
};

const config = {
  "keys of a config file": [1000, (n) => times(n, (i) => `acme.key${i}: ${i}`, "\n")],
};

const SOURCE = { name: "o0", kind: "source", rate: 100 };
const range = (n, item) => Array.from({ length: n }, (_, index) => item(index));
const transform = (index, input) => ({ name: `o${index}`, kind: "transform", inputs: [input] });
const described = (operators) => JSON.stringify({ operators: [SOURCE, ...operators] });

const pipeline = {
  "chained operators": [50, (n) => described(range(n, (i) => transform(i + 1, `o${i}`)))],
  "tasks in a row": [50, (n) => described(range(n, (i) => transform(i + 1, { from: `o${i}`, partition: "hash" })))],
  "readers of one source": [100, (n) => described(range(n, (i) => transform(i + 1, "o0")))],
};

const planNode = (index) => ({
  id: `task${index}`,
  parallelism: 2,
  description: "Map",
  inputs: index === 0 ? [] : [{ id: `task${(index - 1) >> 1}`, ship_strategy: "HASH" }],
});

const imported = {
  "tasks of an import": [100, (n) => JSON.stringify({ plan: { nodes: range(n, planNode) } })],
};

/** Each kind's shapes, and how such a text becomes jobs. */
export const kinds = [
  [sql, (text, env) => env.executeSql(text)],
  [
    config,
    (text, env, { Configuration }) => {
      env.getConfig().addConfiguration(Configuration.fromYaml(text, { onWarning() {} }));
      return env.executeSql("SELECT 1");
    },
  ],
  [pipeline, (text, env) => [env.submit(text)]],
  [imported, (text, env, { importJob }) => [env.submit(importJob(text))]],
];
