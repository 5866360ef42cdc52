// Made-up queries whose final rows depend on no order of arrival, and so on no setting that is only about speed.
// Every relation has the columns a INT, b INT and s STRING. A timed one has the rowtime ts too.

const TABLES = ["t", "u"];
const ROWS = 24;

export const DEFINITIONS = TABLES.map(
  (
    name,
  ) => `CREATE TABLE ${name} (a INT, b INT, s STRING, ts TIMESTAMP(3), WATERMARK FOR ts AS ts - INTERVAL '1' SECOND)
    WITH ('connector' = 'filesystem', 'path' = '/${name}', 'format' = 'json');
  SET 'millrace.table.${name}.rate' = '100';`,
).join("\n");

export const FILES = TABLES.map((name, shift) => {
  const row = (_, index) => ({
    a: index % 7 === shift ? null : (index + shift) % 4,
    b: index % 5 === shift ? null : (index * index + shift) % 6,
    s: ["x", "y", null, "a rather long text"][(index + (index >> 2)) % 4],
    ts: `2025-01-01 00:00:${String(2 * index + shift).padStart(2, "0")}`,
  });
  return [`/${name}`, Array.from({ length: ROWS }, (_, index) => JSON.stringify(row(_, index))).join("\n")];
});

const NEUTRAL_SETTINGS = [
  { "parallelism.default": 3 },
  { "pipeline.operator-chaining.enabled": false },
  { "table.optimizer.reuse-sub-plan-enabled": false },
  { "table.optimizer.agg-phase-strategy": "ONE_PHASE" },
  { "table.optimizer.distinct-agg.split.enabled": true },
  {
    "table.exec.mini-batch.enabled": true,
    "table.exec.mini-batch.size": 5,
    "table.exec.mini-batch.allow-latency": "50 ms",
  },
];

/** A line of settings, and a line with a query. */
export function madeUpQuery(dice) {
  const settings = Object.assign({}, ...dice.several(4, () => dice.pick(NEUTRAL_SETTINGS)));
  return `${JSON.stringify(settings)}\n${new Grammar(dice).query(1 + dice.below(3))}`;
}

class Grammar {
  constructor(dice) {
    this.dice = dice;
  }

  /** The text of one of the rules. */
  any(...rules) {
    return this.dice.pick(rules)();
  }

  oneOf(words) {
    return this.dice.pick(words.split("|"));
  }

  column(tables) {
    return `${this.dice.pick(tables)}.${this.oneOf("a|b")}`;
  }

  number(tables) {
    if (!this.dice.oneIn(3)) return this.column(tables);
    return this.any(
      () => String(this.dice.below(4)),
      () => `(${this.number(tables)} ${this.oneOf("+|-|*")} ${this.number(tables)})`,
      () => `COALESCE(${this.number(tables)}, ${this.number(tables)})`,
      () => `CASE WHEN ${this.condition(tables)} THEN ${this.number(tables)} END`,
    );
  }

  text(tables) {
    const column = `${this.dice.pick(tables)}.s`;
    return this.dice.oneIn(4) ? this.oneOf(`UPPER(${column})|COALESCE(${column}, 'x')`) : column;
  }

  condition(tables) {
    return this.any(
      () => `${this.number(tables)} ${this.oneOf("=|<>|<|>=|IS DISTINCT FROM")} ${this.number(tables)}`,
      () => `${this.column(tables)} ${this.oneOf("=|<>|<=|>")} ${this.dice.below(4)}`,
      () => `${this.column(tables)} ${this.oneOf("IS NULL|IS NOT NULL|IN (1, 2)|NOT IN (0, 3)|BETWEEN 1 AND 3")}`,
      () => `${this.text(tables)} ${this.oneOf("= 'x'|<> 'y'|LIKE '%x%'")}`,
      () => `${this.oneOf("|NOT ")}(${this.condition(tables)} ${this.oneOf("AND|OR")} ${this.condition(tables)})`,
    );
  }

  where(tables) {
    return this.dice.oneIn(2) ? "" : ` WHERE ${this.condition(tables)}`;
  }

  outputs(tables) {
    return `${this.number(tables)} AS a, ${this.number(tables)} AS b, ${this.text(tables)} AS s`;
  }

  aggregate() {
    const call = `${this.oneOf("COUNT(|SUM(|MIN(|MAX(|AVG(|COUNT(DISTINCT |SUM(DISTINCT ")}${this.number(["x"])})`;
    return `CAST(${call}${this.dice.oneIn(5) ? ` FILTER (WHERE ${this.condition(["x"])})` : ""} AS INT)`;
  }

  /** With the GROUP BY clause still open. */
  grouped(from, more = "") {
    const [outputs, keys] = this.dice.pick([
      [`x.a, ${this.aggregate()} AS b, MAX(x.s) AS s`, "x.a"],
      [`${this.aggregate()} AS a, ${this.aggregate()} AS b, x.s`, "x.s"],
      [`x.b AS a, ${this.aggregate()} AS b, x.s`, this.oneOf("x.s, x.b|x.b, ROLLUP (x.s)|GROUPING SETS (x.s, x.b)")],
    ]);
    return `SELECT ${outputs}${more} FROM ${from} x${this.where(["x"])} GROUP BY ${keys}`;
  }

  window(depth) {
    const spans = (name, ...seconds) => [name, seconds.map((count) => `INTERVAL '${count}' SECOND`).join(", ")];
    const [name, sizes] = this.dice.pick([spans("TUMBLE", 10), spans("HOP", 5, 15), spans("CUMULATE", 10, 20)]);
    return `TABLE(${name}((${this.timed(depth)}), DESCRIPTOR(ts), ${sizes}))`;
  }

  pattern() {
    return (
      `PARTITION BY a ORDER BY ts, b, s MEASURES ${this.oneOf("SUM|FIRST|LAST")}(y.b) AS b, x.s AS s ` +
      `AFTER MATCH SKIP ${this.oneOf("TO NEXT ROW|PAST LAST ROW|TO z")} ` +
      `PATTERN (x y${this.oneOf("|+|*|?|+?|{1,2}")} z) ${this.oneOf("|WITHIN INTERVAL '20' SECOND")} ` +
      `DEFINE y AS ${this.condition(["x", "y"])}, z AS ${this.condition(["y", "z"])}`
    );
  }

  /** An outer interval join pads rows behind the watermark, so nothing that waits for one may follow it. */
  timed(depth, joins = "") {
    const inner = () => `(${this.timed(depth - 1)})`;
    if (depth <= 0) return `SELECT * FROM ${this.dice.pick(TABLES)}`;
    const frame = this.oneOf("UNBOUNDED|INTERVAL '9' SECOND");
    return this.any(
      () => `SELECT ${this.outputs(["x"])}, x.ts FROM ${inner()} x${this.where(["x"])}`,
      () => `${inner()} UNION ALL ${inner()}`,
      () => `${this.grouped(this.window(depth - 1), ", window_time AS ts")}, window_start, window_end, window_time`,
      () =>
        `SELECT x.a, CAST(${this.oneOf("SUM|MIN|COUNT")}(x.b) OVER (PARTITION BY ${this.column(["x"])} ORDER BY x.ts ` +
        `RANGE ${frame} PRECEDING) AS INT) AS b, x.s, x.ts FROM ${inner()} x`,
      () =>
        `SELECT ${this.outputs(["x", "y"])}, x.ts FROM ${inner()} x ${this.oneOf(joins)} JOIN ${inner()} y ` +
        "ON x.a = y.b AND y.ts BETWEEN x.ts - INTERVAL '4' SECOND AND x.ts + INTERVAL '3' SECOND",
    );
  }

  query(depth) {
    const [inner, both] = [() => `(${this.query(depth - 1)})`, ["x", "y"]];
    if (depth <= 0) return `SELECT a, b, s FROM ${this.dice.pick(TABLES)}`;
    const matches = () => `${this.number(["x"])} = ${this.number(["y"])}`;
    const order = () => `${this.oneOf("a|b")} ${this.oneOf("ASC|DESC")}, s, b, a`;
    return this.any(
      () => `SELECT ${this.oneOf("|DISTINCT")} ${this.outputs(["x"])} FROM ${inner()} x${this.where(["x"])}`,
      () => `SELECT a, b, s FROM (${this.timed(depth, "|LEFT")}) x${this.where(["x"])}`,
      () => `SELECT * FROM (${this.timed(depth - 1)}) MATCH_RECOGNIZE (${this.pattern()})`,
      () => this.grouped(inner()) + this.oneOf("| HAVING COUNT(*) > 1"),
      () =>
        `SELECT ${this.outputs(both)} FROM ${inner()} x ${this.oneOf("|LEFT|RIGHT|FULL")} JOIN ${inner()} y ` +
        `ON ${matches()}${this.dice.oneIn(2) ? "" : ` AND ${this.condition(both)}`}${this.where(both)}`,
      () => `${inner()} ${this.oneOf("UNION|INTERSECT|EXCEPT")} ${this.oneOf("|ALL")} ${inner()}`,
      () =>
        `SELECT * FROM ${inner()} x WHERE ${this.oneOf("|NOT")} ${this.oneOf("EXISTS|x.b IN")} ` +
        `(SELECT y.a FROM ${inner()} y WHERE ${this.any(matches, () => this.condition(["y"]))})`,
      () => `SELECT x.a, (SELECT MAX(y.b) FROM ${inner()} y WHERE y.a = x.b) AS b, x.s FROM ${inner()} x`,
      () =>
        `SELECT a, ${this.oneOf("b|CAST(nth AS INT) AS b")}, s FROM (SELECT *, ROW_NUMBER() OVER ` +
        `(PARTITION BY ${this.oneOf("a|s")} ORDER BY ${order()}) AS nth FROM ${inner()}) WHERE nth <= 2`,
      () => `SELECT * FROM ${inner()} ORDER BY ${order()} LIMIT 4`,
      () => `SELECT y.a, x.b, x.s FROM ${inner()} x, UNNEST(ARRAY[x.a, x.b]) AS y (a)${this.where(["x"])}`,
    );
  }
}
