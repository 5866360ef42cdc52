// Operators with state, at a usual size and at ten times it. The keys grow with the rows, or there is only one.
import { finish, printGrowth, times } from "./support/growth.mjs";

const events = (rows) => `
  CREATE TABLE events (
    id BIGINT, k INT, amount INT, ts AS TO_TIMESTAMP_LTZ(id, 3), WATERMARK FOR ts AS ts - INTERVAL '1' SECOND
  ) WITH ('connector' = 'datagen', 'rows-per-second' = '100000', 'fields.id.kind' = 'sequence', 'fields.id.start' = '1',
    'fields.id.end' = '${rows}', 'fields.k.min' = '0', 'fields.k.max' = '${rows / 2}',
    'fields.amount.min' = '0', 'fields.amount.max' = '999999999');`;

const running = (script) => (millrace, size) => () => finish(millrace.environment().executeSql(script(size))[0]);
const discarded = (query) => `CREATE TABLE output WITH ('connector' = 'blackhole') AS ${query}`;
const overRows = (query, settings = "") => [
  200_000,
  "rows",
  running((rows) => settings + events(rows) + discarded(query)),
];

const TOTALS = "(SELECT k, SUM(amount) AS total FROM events GROUP BY k)";
const windows = (kind, sizes, table = "events") => `TABLE(${kind}(TABLE ${table}, DESCRIPTOR(ts), ${sizes}))`;
const perWindow = (from) =>
  overRows(`SELECT k, window_end, COUNT(*) FROM ${from} GROUP BY k, window_start, window_end`);
const ranked = (from, over, most) =>
  overRows(`SELECT * FROM (SELECT *, ROW_NUMBER() OVER (${over}) AS place FROM ${from}) WHERE place ${most}`);
const overAll = (frame) =>
  overRows(`SELECT SUM(amount) OVER w, MAX(amount) OVER w FROM events WINDOW w AS (ORDER BY ts ${frame})`);

export const CASES = {
  "GROUP BY": overRows(`SELECT * FROM ${TOTALS}`),
  "GROUP BY, with checkpoints and a TTL": overRows(
    `SELECT * FROM ${TOTALS}`,
    "SET 'execution.checkpointing.interval' = '1 s'; SET 'table.exec.state.ttl' = '1 h';",
  ),
  "COUNT DISTINCT, one key": overRows("SELECT COUNT(DISTINCT amount) FROM events"),
  "retracting MIN, one key": overRows(`SELECT MIN(total) FROM ${TOTALS}`),
  "retracting Top-N, one key": ranked(TOTALS, "ORDER BY total", "<= 10"),
  "last row": ranked("events", "PARTITION BY k ORDER BY ts DESC", "= 1"),
  TUMBLE: perWindow(windows("TUMBLE", "INTERVAL '1' DAY")),
  HOP: perWindow(windows("HOP", "INTERVAL '1' MINUTE, INTERVAL '3' MINUTE")),
  SESSION: perWindow(windows("SESSION", "INTERVAL '1' MINUTE", "events PARTITION BY k")),
  "OVER RANGE, one key": overAll("RANGE BETWEEN INTERVAL '1' DAY PRECEDING AND CURRENT ROW"),
  "OVER ROWS, one key": overAll("ROWS BETWEEN 100000 PRECEDING AND CURRENT ROW"),
  join: overRows("SELECT a.id, b.amount FROM events a LEFT JOIN events b ON a.k = b.id AND a.amount < b.amount"),
  "join of updates, one key": overRows(`SELECT * FROM ${TOTALS} a JOIN (VALUES (1)) b (n) ON SIGN(a.k + 1) = n`),
  "interval join": overRows(`SELECT a.id, b.amount FROM events a JOIN events b
    ON a.k = b.k AND b.ts BETWEEN a.ts AND a.ts + INTERVAL '1' HOUR`),
  "aggregate calls": [
    100,
    "calls",
    running(
      (calls) =>
        events(10_000) +
        discarded(`SELECT ${times(calls, (n) => `SUM(amount + ${n})`)} FROM events GROUP BY MOD(k, 100)`),
    ),
  ],
  "columns in state": [
    100,
    "columns",
    running((count) => {
      const wide = `(SELECT ts, ${times(count, (n) => `amount + ${n} AS c${n}`)} FROM events)`;
      const sums = times(count, (n) => `SUM(c${n}) OVER w`);
      return events(5000) + discarded(`SELECT ${sums} FROM ${wide} WINDOW w AS (ORDER BY ts ROWS 3 PRECEDING)`);
    }),
  ],
};

export default (_, { only }) => printGrowth(import.meta.url, only);
