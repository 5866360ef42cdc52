// The operators that `queries` leaves out, beside real Flink.
import { onOrders } from "./support/orders.mjs";
import { sideBySide } from "./support/side-by-side.mjs";

const rows = 500_000;
const appending = (query) => onOrders({ rows, query });
const updating = (query, settings) => onOrders({ rows, query, settings, isUpdating: true });
const onEventTime = (query, more) => onOrders({ rows, query, hasEventTime: true, ...more });

const MINI_BATCH = {
  "table.exec.mini-batch.enabled": "true",
  "table.exec.mini-batch.allow-latency": "1 s",
  "table.exec.mini-batch.size": "5000",
};
const TOTALS = "(SELECT customer_id, SUM(quantity - 5) AS balance FROM orders GROUP BY customer_id)";
/** A thousand keys, so that each has many rows in a window or a frame. */
const SHOPS = "(SELECT *, MOD(customer_id, 1000) AS shop FROM orders)";

const windows = (kind, sizes, table = "TABLE orders") => `TABLE(${kind}(${table}, DESCRIPTOR(order_time), ${sizes}))`;
const MINUTES = windows("TUMBLE", "INTERVAL '1' MINUTE");
const perWindow = (key, from) =>
  onEventTime(`SELECT window_start, window_end, ${key}, COUNT(*), SUM(price) FROM ${from}
               GROUP BY window_start, window_end, ${key}`);
const ranked = (columns, from, over, most) =>
  `SELECT ${columns} FROM (SELECT *, ROW_NUMBER() OVER (${over}) AS place FROM ${from}) WHERE place ${most}`;
const overShop = (calls, frame = "") =>
  onEventTime(`SELECT order_id, ${calls} FROM ${SHOPS} WINDOW w AS (PARTITION BY shop ORDER BY order_time ${frame})`);

export const workloads = {
  UNNEST: appending("SELECT order_id, n FROM orders CROSS JOIN UNNEST(ARRAY[quantity, customer_id, 0]) AS t (n)"),
  "UNION ALL": appending("SELECT order_id, price FROM orders UNION ALL SELECT customer_id, price * 2 FROM orders"),
  ROLLUP: updating(`SELECT COALESCE(category, 'all'), COALESCE(status, 'all'), COUNT(*), SUM(quantity)
                    FROM orders GROUP BY ROLLUP (category, status)`),
  "GROUP BY, few keys": updating("SELECT category, COUNT(*), SUM(quantity) FROM orders GROUP BY category"),
  "COUNT DISTINCT": updating("SELECT category, COUNT(DISTINCT customer_id) FROM orders GROUP BY category"),
  "mini-batch": updating(
    "SELECT MOD(customer_id, 1000), SUM(quantity) FROM orders GROUP BY MOD(customer_id, 1000)",
    MINI_BATCH,
  ),
  "split DISTINCT": updating("SELECT category, COUNT(DISTINCT customer_id) FROM orders GROUP BY category", {
    ...MINI_BATCH,
    "table.optimizer.distinct-agg.split.enabled": "true",
  }),
  "retracting MIN and MAX": updating(
    `SELECT MOD(customer_id, 100), MIN(balance), MAX(balance) FROM ${TOTALS} GROUP BY MOD(customer_id, 100)`,
  ),
  HOP: perWindow("category", windows("HOP", "INTERVAL '1' MINUTE, INTERVAL '10' MINUTE")),
  CUMULATE: perWindow("category", windows("CUMULATE", "INTERVAL '1' MINUTE, INTERVAL '1' HOUR")),
  SESSION: perWindow(
    "customer_id",
    windows("SESSION", "INTERVAL '30' MINUTE", "TABLE orders PARTITION BY customer_id"),
  ),
  "window Top-N": onEventTime(
    ranked(
      "order_id, place",
      MINUTES,
      "PARTITION BY window_start, window_end, category ORDER BY price DESC, order_id",
      "<= 3",
    ),
  ),
  "window join": onEventTime(`SELECT a.order_id, b.order_id AS other FROM ${MINUTES} a JOIN ${MINUTES} b
    ON a.customer_id = b.customer_id AND a.window_start = b.window_start AND a.window_end = b.window_end`),
  "interval join": onEventTime(`SELECT a.order_id, b.order_id AS other FROM orders a JOIN orders b
    ON a.customer_id = b.customer_id AND b.order_time BETWEEN a.order_time AND a.order_time + INTERVAL '10' MINUTE`),
  "temporal join": onEventTime(
    `SELECT order_id, country FROM orders o
     JOIN customers FOR SYSTEM_TIME AS OF o.order_time c ON o.customer_id = c.customer_id`,
    { hasVersions: true },
  ),
  "outer join with a condition": updating(`SELECT MOD(order_id, 100), COUNT(*), COUNT(country) FROM orders o
    LEFT JOIN customers c ON o.customer_id = c.customer_id AND o.quantity > CHAR_LENGTH(c.name) - 10
    GROUP BY MOD(order_id, 100)`),
  "IN subquery": appending(
    "SELECT order_id FROM orders WHERE customer_id IN (SELECT customer_id FROM customers WHERE country = 'NO')",
  ),
  "last row": onEventTime(
    ranked("customer_id, order_id", "orders", "PARTITION BY customer_id ORDER BY order_time DESC", "= 1"),
    { isUpdating: true },
  ),
  "retracting Top-N": updating(
    ranked(
      "customer_id, balance",
      `(SELECT *, MOD(customer_id, 1000) AS shop FROM ${TOTALS})`,
      "PARTITION BY shop ORDER BY balance DESC, customer_id",
      "<= 3",
    ),
  ),
  "ORDER BY with LIMIT": updating("SELECT order_id FROM orders ORDER BY price DESC, order_id LIMIT 100"),
  "ORDER BY time": onEventTime("SELECT order_id, order_time FROM orders ORDER BY order_time"),
  MATCH_RECOGNIZE: onEventTime(
    `SELECT * FROM ${SHOPS} MATCH_RECOGNIZE (
    PARTITION BY shop ORDER BY order_time MEASURES HIGH.order_id AS first_id, MIN(LOW.price) AS bottom
    AFTER MATCH SKIP PAST LAST ROW PATTERN (HIGH LOW+ BACK)
    DEFINE HIGH AS HIGH.price > 400, LOW AS LOW.price < HIGH.price / 2)`,
    { rows: 200_000 },
  ),
  "OVER, unbounded": overShop("SUM(price) OVER w, LAG(quantity) OVER w"),
  "OVER ROWS": overShop("SUM(price) OVER w, MAX(quantity) OVER w", "ROWS BETWEEN 9 PRECEDING AND CURRENT ROW"),
  "OVER RANGE": overShop(
    "SUM(price) OVER w, COUNT(*) OVER w",
    "RANGE BETWEEN INTERVAL '10' MINUTE PRECEDING AND CURRENT ROW",
  ),
};

export default (millrace, { only }) => sideBySide(millrace, workloads, only);
