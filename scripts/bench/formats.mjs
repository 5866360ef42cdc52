// The readers and writers that `queries` leaves out, beside real Flink.
import { onDatagen } from "./support/datagen.mjs";
import { onOrders } from "./support/orders.mjs";
import { sideBySide } from "./support/side-by-side.mjs";

const rows = 500_000;

const nested = ({ order_id, product, category, status, quantity, discount }) =>
  JSON.stringify({ order_id, item: { product, quantity }, tags: [category, status], rates: { discount } });

/** Each fourth order replaces the one before it. */
function change({ order_id, customer_id }) {
  const row = (id) => ({ order_id: id, quantity: id % 9 });
  const before = order_id % 4 ? null : row(order_id - 1);
  return JSON.stringify({ before, after: row(order_id), op: before ? "u" : "c", ts_ms: customer_id });
}

export const workloads = {
  "CSV, written": onOrders({ rows, writes: "csv", query: "SELECT * FROM orders" }),
  "JSON, written": onOrders({ rows, writes: "json", query: "SELECT * FROM orders" }),
  "nested JSON": onOrders({
    rows,
    format: "json",
    toLine: nested,
    columns: "order_id BIGINT, item ROW<product STRING, quantity INT>, tags ARRAY<STRING>, rates MAP<STRING, DOUBLE>",
    query: "SELECT order_id, item.product, item.quantity, tags[2], rates['discount'] FROM orders",
  }),
  "Debezium JSON, read and written": onOrders({
    rows,
    format: "debezium-json",
    toLine: change,
    columns: "order_id BIGINT, quantity INT",
    writes: "debezium-json",
    query: "SELECT * FROM orders",
  }),
  "datagen with strings": onDatagen({
    rows,
    columns: "quantity INT, code STRING, price DECIMAL(10, 2), tags ARRAY<STRING>",
    fields: { "quantity.min": 1, "quantity.max": 9, "code.length": 16, "tags.element.length": 4 },
    query: "SELECT * FROM orders",
  }),
};

export default (millrace, { only }) => sideBySide(millrace, workloads, only);
