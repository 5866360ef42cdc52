// Each family of functions, beside real Flink. A job makes many calls for each row, so that they outweigh reading it.
import { csvLine, onOrders } from "./support/orders.mjs";
import { sideBySide } from "./support/side-by-side.mjs";

/** Each column's type, and its value for an order. */
const COLUMNS = {
  id: ["BIGINT", (order) => order.order_id],
  n: ["INT", (order) => order.quantity],
  price: ["DECIMAL(10, 2)", (order) => order.price],
  x: ["DOUBLE", (order) => order.price / 7],
  at_time: ["TIMESTAMP(3)", (order) => order.order_time],
  at_text: ["STRING", (order) => order.order_time.slice(0, 19)],
  digits: ["STRING", (order) => order.customer_id],
  product: ["STRING", (order) => order.product],
  url: ["STRING", (it) => `https://shop.example/${it.category}/${it.customer_id}?status=${it.status}&n=${it.quantity}`],
  doc: [
    "STRING",
    (it) => JSON.stringify({ user: { id: it.customer_id, status: it.status }, tags: [it.category, it.product] }),
  ],
};

const LIST = "ARRAY[n, 3, MOD(n * 7, 5), 3, 9 - n]";

const FAMILIES = {
  "arithmetic and conditions": [
    "id * n + 7, id / n, MOD(id, 13), ABS(n - 5), x * n - x / 3, FLOOR(x), GREATEST(n, 4, MOD(id, 7))",
    "CASE WHEN n > 6 THEN 'many' WHEN n > 2 THEN 'some' ELSE product END, COALESCE(NULLIF(n, 3), 0)",
    "n BETWEEN 2 AND 5 OR product IN ('Kettle', 'Desk lamp'), IF(x > 30, id, 0)",
  ],
  decimals: ["price * n, price / n, price + 0.125, price * price, ROUND(price / 3, 1), MOD(price, 7), FLOOR(price)"],
  // Cast, since the last digit of a DOUBLE may differ.
  math: ["SQRT(x)", "LN(x)", "EXP(x / 9)", "POWER(x, 1.5)", "SIN(x)", "ATAN(x)", "LOG10(x)", "ROUND(x, 2)"].map(
    (call) => `CAST(${call} * 1000.1 AS BIGINT)`,
  ),
  casts: [
    "CAST(id AS STRING), CAST(price AS STRING), CAST(x AS STRING), CAST(at_time AS STRING), CAST(digits AS INT)",
    "CAST(digits AS DOUBLE), CAST(at_text AS TIMESTAMP(3)), CAST(x AS DECIMAL(10, 2)), CAST(price AS DOUBLE)",
  ],
  strings: [
    "UPPER(url), LOWER(product), product || '-' || digits, CONCAT_WS('/', product, digits), SUBSTRING(url, 9, 12)",
    "CHAR_LENGTH(url), TRIM(product), LPAD(digits, 8, '0'), REPLACE(url, 'shop', 'store'), REVERSE(product)",
  ],
  searching: [
    "POSITION('?' IN url), SPLIT_INDEX(url, '/', 3), STARTSWITH(url, 'https'), url LIKE '%office%'",
    "product LIKE 'T_nt%', STR_TO_MAP(url, '&', '=')['n'], CARDINALITY(SPLIT(url, '/'))",
  ],
  "regular expressions": [
    "REGEXP(url, 'status=(PAID|SHIPPED)'), REGEXP_EXTRACT(url, '/([a-z]+)/([0-9]+)', 2)",
    "REGEXP_REPLACE(url, '[0-9]+', '#'), product SIMILAR TO '%(lamp|press)'",
  ],
  hashes: ["MD5(url), SHA1(url), SHA256(url), HASH_CODE(url)"],
  encodings: ["TO_BASE64(url), HEX(product), BIN(id), URL_ENCODE(url), PARSE_URL(url, 'QUERY', 'status')"],
  "parts of times": [
    "YEAR(at_time), MONTH(at_time), DAYOFWEEK(at_time), WEEK(at_time), HOUR(at_time), FLOOR(at_time TO HOUR)",
    "at_time + INTERVAL '1' MONTH, TIMESTAMPADD(DAY, n, at_time), CAST(at_time AS DATE)",
    "TIMESTAMPDIFF(MINUTE, TIMESTAMP '2025-01-01 00:00:00', at_time)",
  ],
  "times and text": [
    "DATE_FORMAT(at_time, 'dd MMM yyyy HH:mm'), TO_TIMESTAMP(at_text), UNIX_TIMESTAMP(at_text), FROM_UNIXTIME(id)",
    "CONVERT_TZ(at_text, 'UTC', 'Europe/Oslo')",
  ],
  "arrays and maps": [
    `ARRAY_CONTAINS(${LIST}, 4), ARRAY_DISTINCT(${LIST}), ARRAY_SORT(${LIST}), ARRAY_MAX(${LIST})`,
    `ARRAY_SLICE(${LIST}, 2, 3), ARRAY_JOIN(ARRAY[product, digits], '+'), MAP['a', digits, 'b', product]['b']`,
  ],
  "JSON paths": [
    "JSON_VALUE(doc, '$.user.status'), JSON_QUERY(doc, '$.tags'), JSON_EXISTS(doc, '$.user.name'), doc IS JSON",
  ],
  "JSON building": [
    "JSON_OBJECT('id' VALUE id, 'product' VALUE product), JSON_ARRAY(n, price, url), JSON_STRING(ARRAY[digits])",
  ],
};

/** Its file has only the columns that the calls use. */
function calling(calls) {
  const words = calls.join().replace(/'.*?'/g, "").split(/\W+/);
  const used = Object.entries(COLUMNS).filter(([name]) => words.includes(name));
  return onOrders({
    rows: 1_000_000,
    columns: used.map(([name, [type]]) => `${name} ${type}`).join(),
    toLine: (order) => csvLine(used.map(([, [, value]]) => value(order))),
    query: `SELECT ${calls.join()} FROM orders`,
  });
}

export const workloads = Object.fromEntries(Object.entries(FAMILIES).map(([name, calls]) => [name, calling(calls)]));

export default (millrace, { only }) => sideBySide(millrace, workloads, only);
