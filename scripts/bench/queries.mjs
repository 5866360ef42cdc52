// The seven usual kinds of query, beside real Flink.
import { onDatagen } from "./support/datagen.mjs";
import { onOrders } from "./support/orders.mjs";
import { sideBySide } from "./support/side-by-side.mjs";

const ETL = {
  rows: 2_000_000,
  query: `SELECT order_id, customer_id, product, UPPER(category), price * quantity, discount > 0.1, order_time
          FROM orders WHERE status IN ('PAID', 'SHIPPED') AND quantity > 2`,
};
const rows = 3_000_000;

export const workloads = {
  CSV: onOrders(ETL),
  JSON: onOrders({ ...ETL, format: "json", toLine: JSON.stringify }),
  // It has no strings, which Flink is slow to make up.
  datagen: onDatagen({
    rows: 20_000_000,
    columns: "order_id BIGINT, customer_id INT, quantity INT, price DOUBLE, order_time TIMESTAMP(3)",
    fields: {
      "customer_id.min": 1,
      "customer_id.max": 100_000,
      "quantity.min": 1,
      "quantity.max": 9,
      "price.min": 1,
      "price.max": 500,
    },
    query: `SELECT price * quantity, order_id, MOD(customer_id, 16), order_time
            FROM orders WHERE quantity > 2 AND price < 400`,
  }),
  group: onOrders({
    rows,
    isUpdating: true,
    query: `SELECT customer_id, COUNT(*), SUM(quantity), CAST(SUM(price) * 100 AS BIGINT), MAX(order_id)
            FROM orders GROUP BY customer_id`,
  }),
  window: onOrders({
    rows,
    hasEventTime: true,
    query: `SELECT window_start, category, COUNT(*), SUM(price), MAX(quantity)
            FROM TABLE(TUMBLE(TABLE orders, DESCRIPTOR(order_time), INTERVAL '1' MINUTE))
            GROUP BY window_start, window_end, category`,
  }),
  join: onOrders({
    rows,
    query: "SELECT order_id, name, country, price FROM orders o JOIN customers c ON o.customer_id = c.customer_id",
  }),
  "Top-N": onOrders({
    rows,
    isUpdating: true,
    query: `SELECT customer_id, row_num, order_id FROM (
              SELECT *, ROW_NUMBER() OVER (PARTITION BY customer_id ORDER BY price DESC, order_id) AS row_num FROM orders
            ) WHERE row_num <= 3`,
  }),
};

export default (millrace, { only }) => sideBySide(millrace, workloads, only, 3);
