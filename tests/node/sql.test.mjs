// What a script does, apart from the plans and rows that the recordings of Flink pin.
import { describe, expect, test } from "vitest";
import { environment, refusal } from "./support.mjs";

const TABLES = `
  CREATE TABLE numbers (n INT) WITH ('connector' = 'datagen', 'fields.n.kind' = 'sequence',
    'fields.n.start' = '1', 'fields.n.end' = '5');
  CREATE TABLE console (n INT) WITH ('connector' = 'print');
  CREATE TABLE hole (n INT) WITH ('connector' = 'blackhole');`;

function withTables() {
  const env = environment();
  env.executeSql(TABLES);
  return env;
}

function rowsOf(script, env = withTables()) {
  const [job] = env.executeSql(script);
  env.runToEnd();
  expect(job.snapshot().error).toBeUndefined();
  return job.rows();
}

const errorOf = (script) => refusal(() => withTables().executeSql(script));
const times = (count, make, separator) => Array.from({ length: count }, (_, index) => make(index)).join(separator);

describe("scripts", () => {
  test("a bare SELECT gives rows under Flink's column names", () => {
    expect(rowsOf("SELECT n, n, n + 1 FROM numbers WHERE n = 2")).toEqual([{ n: 2, n0: 2, EXPR$2: 3 }]);
  });

  test("a byte order mark and CRLF change nothing, not even the place of an error", () => {
    const asSaved = (script) => `\ufeff${script.replaceAll("\n", "\r\n")}`;
    expect(rowsOf(asSaved("-- two\nSELECT n\nFROM numbers -- only\nWHERE n = 2;\n"))).toEqual([{ n: 2 }]);
    expect(errorOf(asSaved("SELECT n\nFROM numbers WHERE m = 2"))).toMatchObject({ line: 2, column: 20 });
  });

  test("each job has Flink's name and the settings as they were at its statement", () => {
    const jobs = withTables().executeSql(`
      INSERT INTO console SELECT n FROM numbers;
      SET parallelism.default=3;
      BEGIN STATEMENT SET; INSERT INTO console SELECT n FROM numbers; INSERT INTO hole SELECT n FROM numbers; END;
      SET 'pipeline.name' = 'mine'; RESET 'parallelism.default';
      SELECT n FROM numbers`);
    const table = (name) => `default_catalog.default_database.${name}`;
    expect(jobs.map((job) => job.snapshot()).map(({ name, vertices }) => [name, vertices[0].parallelism])).toEqual([
      [`insert-into_${table("console")}`, 1],
      [`insert-into_${table("console")},${table("hole")}`, 3],
      ["mine", 1],
    ]);
  });

  test("a script with an error changes nothing", () => {
    const env = withTables();
    refusal(() => env.executeSql("SET 'parallelism.default' = '7'; DROP TABLE numbers; SELECT nothing"));
    expect(env.getConfig().get("parallelism.default")).toBe(1);
    expect(rowsOf("TABLE numbers", env)).toHaveLength(5);
  });

  test("EXPLAIN shows the plan and the tasks, and SET shows its verdict", () => {
    const env = withTables();
    const jobs = env.executeSql(`SET 'paralelism.default' = '2';
      EXPLAIN INSERT INTO hole SELECT n * 2 AS twice FROM numbers WHERE n > 1 UNION ALL SELECT n FROM numbers`);
    expect(jobs).toEqual([]);
    const [set, explain] = env.results();
    expect(set).toMatchObject({ kind: "set", line: 1, verdict: "unknown", suggestion: "parallelism.default" });
    expect(explain).toMatchObject({ kind: "explain", line: 2 });
    expect(explain.text).toMatchInlineSnapshot(`
      "== Optimized Execution Plan ==
      Sink(table=[hole], fields=[twice])
      +- Union(all=[true], union=[twice])
         :- Calc(select=[(n * 2) AS twice], where=[(n > 1)])
         :  +- TableSourceScan(table=[numbers], fields=[n])(reuse_id=[1])
         +- Reused(reference_id=[1])

      == Tasks ==
      1. Source: numbers -> Calc (parallelism 1)
      2. hole: Writer (parallelism 1)
         FORWARD from 1. hole: Writer has more than one input.
         FORWARD from 1. hole: Writer has more than one input.
      "
    `);
  });

  test("explainSql starts and changes nothing", () => {
    const env = withTables();
    expect(env.explainSql("CREATE VIEW v AS TABLE numbers; INSERT INTO console TABLE v")).toContain(
      "1. Source: numbers -> Sink: console (parallelism 1)",
    );
    expect(refusal(() => env.executeSql("TABLE v")).code).toBe("invalid");
  });

  test("a fault in an earlier script's definition is shown where it is used", () => {
    const env = withTables();
    env.executeSql("\n\nCREATE TABLE bad (n INT) WITH ('connector' = 'datagn'); CREATE VIEW v AS TABLE numbers");
    expect(refusal(() => env.executeSql("TABLE bad"))).toMatchObject({ line: 1, column: 7 });
    const error = refusal(() => env.executeSql("DROP TABLE numbers;\nTABLE v"));
    expect(error).toMatchObject({ line: 2, column: 7, message: expect.stringMatching(/view `v`.*`numbers`/) });
  });
});

describe("mistakes", () => {
  // `^` marks where the error starts.
  test.each([
    ["SELECT n FROM numbers WHERE n ^!= 1", "syntax", "Use `<>`"],
    ["SELECT n FROM numbers WHERE n =^= 1", "syntax", "single `=`"],
    ['SELECT ^"n" FROM numbers', "syntax", "single quotes"],
    ["SELECT ^‘a’", "syntax", "curly quote"],
    ["SELECT^\u00a0n FROM numbers", "syntax", "looks like a space"],
    ["SELECT n AS ^value FROM numbers", "syntax", "backticks: `value`"],
    ["SELECT ^timestamp FROM numbers", "syntax", "backticks: `timestamp`"],
    ["CREATE TABLE t (^user STRING)", "syntax", "backticks: `user`"],
    ["SELECT n, ^FROM numbers", "syntax", "Remove the comma"],
    ["CREATE TABLE t (n INT,^)", "syntax", "Remove the comma"],
    ["^SELCT 1", "syntax", "`SELECT`"],
    ["SELECT n FORM ^numbers", "syntax", "`FROM`"],
    ["SELECT n FROM numbers WHER ^n > 1", "syntax", "`WHERE`"],
    ["CREATE TABLE t (n INT) ^CREATE TABLE u (n INT)", "syntax", "with `;`"],
    ["CREATE TABLE t (s ^STRNG)", "syntax", "`STRING`"],
    ["CREATE TABLE t (s ^DATETIME)", "syntax", "`TIMESTAMP(3)`"],
    ["SELECT ^'open", "syntax", "End it"],
    ["SELECT n^::STRING FROM numbers", "syntax", "CAST"],
    ["SELECT ^N FROM numbers", "invalid", "`n`"],
    ["SELECT n FROM ^number", "invalid", "`numbers`"],
    ["SELECT ^UPER('a')", "invalid", "UPPER"],
    ["SELECT ^NULL", "invalid", "CAST(NULL"],
    ["INSERT INTO console ^SELECT 'a'", "invalid", "by position"],
    ["CREATE TABLE t (n INT ^PRIMARY KEY)", "invalid", "NOT ENFORCED"],
    ["CREATE TABLE t (at_ TIMESTAMP, WATERMARK FOR ^at_ AS at_)", "invalid", "precision of 3"],
  ])("%s", (marked, code, hint) => {
    const error = errorOf(marked.replace("^", ""));
    expect(error).toMatchObject({ code, line: 1, column: marked.indexOf("^") + 1 });
    expect(error.hint).toContain(hint);
  });

  test.each([
    ["^SELECT ROW_NUMBER() OVER (ORDER BY n) FROM numbers", "not ordered by a time attribute"],
    ["SELECT n FROM numbers WHERE ^n = ALL (SELECT 1)", "ALL"],
    ["SELECT (SELECT ^a.n FROM numbers) FROM numbers a", "outer query"],
    ["SELECT * FROM numbers, LATERAL TABLE(^split(n))", "SPLIT"],
    ["SELECT * FROM numbers ^TABLESAMPLE BERNOULLI(10)", "TABLESAMPLE"],
    ["SHOW ^JOBS", "JOBS"],
  ])("valid in Flink: %s", (marked, construct) => {
    const error = errorOf(marked.replace("^", ""));
    expect(error).toMatchObject({ code: "unsupported", column: marked.indexOf("^") + 1 });
    expect(error.message).toContain(construct);
  });

  test("no cut or dropped word breaks the parser", () => {
    const env = withTables();
    const words = `CREATE TEMPORARY TABLE t ( a ROW < b INT ARRAY > , c AS a . b [ 1 ] , ts TIMESTAMP ( 3 ) ,
      WATERMARK FOR ts AS ts - INTERVAL '1' DAY ) LIKE numbers ( INCLUDING OPTIONS ) ; INSERT INTO console ( n )
      WITH v ( m ) AS ( VALUES ( 1 ) , ( - 2 ) ) SELECT CASE m WHEN 1 THEN x END FROM v LEFT JOIN
      UNNEST ( ARRAY [ m ] ) AS u ( x ) ON TRUE WHERE TRIM ( 'a' FROM 'b' ) NOT LIKE 'é' ;
      SELECT DISTINCT n , SUM ( n ) FILTER ( WHERE n > 1 ) FROM TABLE ( HOP ( TABLE t , DESCRIPTOR ( ts ) ,
      INTERVAL '1' DAY , INTERVAL '2' DAY ) ) w LEFT JOIN numbers USING ( n ) WHERE n IN ( SELECT n FROM numbers x
      WHERE x . n > w . c ) GROUP BY ROLLUP ( n ) , window_end HAVING COUNT ( * ) > ( SELECT 1 )
      ORDER BY 2 DESC LIMIT 3 ; SELECT LAG ( n ) OVER v FROM t WINDOW v AS ( PARTITION BY n ORDER BY ts ROWS
      BETWEEN 1 PRECEDING AND CURRENT ROW ) EXCEPT ALL TABLE numbers`.split(/\s+/);
    expect(env.explainSql(words.join(" "))).toContain("Correlate");
    const codes = words.flatMap((_, at) =>
      [words.slice(0, at), words.toSpliced(at, 1)].map((damaged) => {
        try {
          return env.explainSql(damaged.join(" ")) && "";
        } catch (error) {
          return error.code;
        }
      }),
    );
    expect(["", "syntax", "invalid", "unsupported"]).toEqual(expect.arrayContaining([...new Set(codes)]));
  });
});

describe("size", () => {
  test.each([
    ["3,000 ORs", `SELECT n FROM numbers WHERE ${times(3000, (i) => `n = ${i + 4}`, " OR ")}`, 2],
    ["3,000 ANDs", `SELECT n FROM numbers WHERE ${times(3000, (i) => `n <> ${i + 4}`, " AND ")}`, 3],
    ["20,000 values in IN", `SELECT n FROM numbers WHERE n IN (${times(20_000, (i) => i + 3, ", ")})`, 3],
    ["1,000 columns", `SELECT * FROM (SELECT ${times(1000, (i) => `n + ${i} AS c${i}`, ", ")} FROM numbers)`, 5],
    ["1,000 branches", times(1000, (i) => `SELECT n + ${i} FROM numbers`, " UNION ALL "), 5000],
    [
      "20,000 rows of VALUES",
      `SELECT * FROM (VALUES ${times(20_000, (i) => `(${i}, 'v${i}')`, ", ")}) t (n, s) WHERE n < 7`,
      7,
    ],
    ["190 terms", `SELECT ${times(190, () => "n", " + ")} FROM numbers`, 5],
    ["95 subqueries", `${"SELECT n + 1 AS n FROM (".repeat(95)}TABLE numbers${")".repeat(95)}`, 5],
    [
      "3,000 ORs in a join",
      `SELECT * FROM numbers a JOIN numbers b ON a.n = b.n AND (${times(3000, (i) => `a.n + b.n = ${i + 8}`, " OR ")})`,
      2,
    ],
    [
      "20,000 values in HAVING",
      `SELECT n + 1 FROM numbers GROUP BY n + 1 HAVING n + 1 IN (${times(20_000, (i) => i + 4, ", ")})`,
      3,
    ],
    ["1,000 aggregates", `SELECT ${times(1000, (i) => `SUM(n + ${i})`, ", ")} FROM numbers GROUP BY n`, 5],
    ["1,000 keys", `SELECT DISTINCT ${times(1000, (i) => `n + ${i}`, ", ")} FROM numbers`, 5],
    ["1,000 UNIONs", times(1000, (i) => `SELECT n + ${i} FROM numbers`, " UNION "), 1004],
    [
      "60 joins",
      `SELECT t0.n FROM numbers t0 ${times(60, (i) => `JOIN numbers t${i + 1} ON t${i}.n = t${i + 1}.n`, " ")} WHERE t0.n > 1`,
      4,
    ],
    ["30 nested INs", `${"SELECT n FROM numbers WHERE n IN (".repeat(30)}TABLE numbers${")".repeat(30)}`, 5],
    [
      "60 nested aggregates",
      `${"SELECT MOD(n, 9) AS n FROM (".repeat(60)}TABLE numbers${") GROUP BY n".repeat(60)}`,
      5,
    ],
    ["95 calls", `SELECT ${"ABS(".repeat(95)}n${")".repeat(95)} FROM numbers`, 5],
  ])("%s are ordinary", (_, script, count) => {
    expect(rowsOf(script)).toHaveLength(count);
  });

  const views = (count, query) =>
    `CREATE VIEW v0 AS TABLE numbers; ${times(count, (i) => `CREATE VIEW v${i + 1} AS ${query(`v${i}`)};`, "")} TABLE v${count}`;
  const commonTables = (count, query) =>
    `WITH v0 AS (TABLE numbers), ${times(count, (i) => `v${i + 1} AS (${query(`v${i}`)})`, ", ")} TABLE v${count}`;

  test.each([
    ["parentheses", `SELECT ${"(".repeat(50_000)}1`],
    ["subqueries", "SELECT * FROM (".repeat(50_000)],
    ["NOTs", `SELECT ${"NOT ".repeat(50_000)}TRUE`],
    ["signs", `SELECT ${"- ".repeat(50_000)}n`],
    ["intervals", `SELECT ${"INTERVAL ".repeat(50_000)}1 DAY`],
    ["a chain of +", `SELECT ${times(50_000, () => "1", " + ")}`],
    ["a chain of fields", `SELECT ${times(50_000, () => "n", ".")}`],
    ["nested types", `CREATE TABLE t (a ${"ARRAY<".repeat(50_000)}`],
    ["type suffixes", `CREATE TABLE t (a INT${" ARRAY".repeat(50_000)})`],
    ["UNNESTs", `SELECT n FROM numbers${", UNNEST(ARRAY[n])".repeat(5000)}`],
    ["joins", `SELECT 1 FROM numbers ${times(5000, (i) => `, numbers t${i}`, "")}`],
    ["joins in parentheses", `SELECT 1 FROM ${"(numbers a JOIN ".repeat(50_000)}`],
    ["windows of windows", "SELECT * FROM TUMBLE((".repeat(50_000)],
    ["subqueries in expressions", "SELECT (".repeat(50_000)],
    ["chains in subqueries", `${"SELECT (".repeat(45)}SELECT 1${`)${" + 1".repeat(190)}`.repeat(45)}`],
    ["EXISTS beside EXISTS", `SELECT n FROM numbers WHERE ${times(5000, () => "EXISTS (SELECT 1)", " AND ")}`],
    ["INTERSECTs", times(5000, () => "TABLE numbers", " INTERSECT ")],
    ["grouping sets", `SELECT 1 FROM numbers GROUP BY CUBE (${times(40, (i) => `n + ${i}`, ", ")})`],
    ["views that double a join", views(60, (view) => `SELECT a.n FROM ${view} a JOIN ${view} b ON a.n = b.n`)],
    ["views on views", views(500, (view) => `TABLE ${view}`)],
    ["WITH tables on WITH tables", commonTables(5000, (view) => `TABLE ${view}`)],
    ["views that double an expression", views(60, (view) => `SELECT n + n AS n FROM ${view}`)],
    ["views that double a type", views(60, (view) => `SELECT ROW(n, n) AS n FROM ${view}`)],
    ["views that double a union", views(60, (view) => `TABLE ${view} UNION ALL TABLE ${view}`)],
    ["WITH tables that double a union", commonTables(60, (view) => `TABLE ${view} UNION ALL TABLE ${view}`)],
    ["views that double the columns", views(60, (view) => `SELECT ${"*, ".repeat(6000)}* FROM ${view}`)],
    [
      "CASEs that repeat their subject",
      `SELECT ${"CASE ".repeat(40)}n${" WHEN 1, 2, 3 THEN 1 END".repeat(40)} FROM numbers`,
    ],
    ["5 MB", " ".repeat(5_000_000)],
  ])("too much: %s", (_, script) => {
    const env = withTables();
    expect(refusal(() => env.executeSql(script)).code).toBe("limit");
    expect(rowsOf("SELECT 1 AS n", env)).toEqual([{ n: 1 }]);
  });
});
