// The data that both engines read: orders of 100,000 customers, one every 37 ms.
const CUSTOMERS = 100_000;
const COUNTRIES = ["GB", "NO", "FR", "DE", "US", "JP", "IN"];
const PRODUCTS = ["Trail shoes", "USB-C cable", 'Monitor 27"', "Kettle", "Desk lamp", "Café press", "Tent, 2 people"];
const CATEGORIES = ["outdoor", "electronics", "office", "kitchen"];
const STATUSES = ["PAID", "PAID", "SHIPPED", "RETURNED", "CANCELLED"];

/** The same orders in each run, from a Lehmer generator. */
function* orders() {
  let state = 1;
  const below = (bound) => {
    state = (state * 48271) % 2147483647;
    return state % bound;
  };
  for (let id = 1; ; id++) {
    yield {
      order_id: id,
      customer_id: below(CUSTOMERS),
      product: PRODUCTS[below(PRODUCTS.length)],
      category: CATEGORIES[below(CATEGORIES.length)],
      quantity: 1 + below(9),
      price: (100 + below(50_000)) / 100,
      discount: below(8) / 20,
      status: STATUSES[below(STATUSES.length)],
      order_time: new Date(Date.UTC(2025, 2, 30) + id * 37).toISOString().replace("T", " ").slice(0, -1),
    };
  }
}

const csvField = (value) => (/[",]/.test(value) ? `"${value.replaceAll('"', '""')}"` : value);

export const csvLine = (order) => Object.values(order).map(csvField).join(",");

export const ORDER_COLUMNS = `order_id BIGINT, customer_id INT, product STRING, category STRING, quantity INT,
  price DECIMAL(10, 2), discount DOUBLE, status STRING, order_time TIMESTAMP(3)`;

export const fileOptions = (path, format) => `'connector' = 'filesystem', 'path' = '${path}', 'format' = '${format}'`;

const fileOf = (count, line) => Buffer.from(Array.from({ length: count }, (_, index) => `${line(index)}\n`).join(""));

/**
 * A workload whose query reads `orders` and `customers`. The orders are in four files, so that Flink can read them in
 * parallel. On event time they are in one, since Flink takes several in any order, which makes rows late.
 */
export function onOrders({ rows, format = "csv", toLine = csvLine, columns = ORDER_COLUMNS, hasEventTime, ...job }) {
  const parts = hasEventTime ? 1 : 4;
  const watermark = hasEventTime ? ", WATERMARK FOR order_time AS order_time - INTERVAL '5' SECOND" : "";
  function files() {
    const source = orders();
    const part = (_, index) => [`orders/${index}`, fileOf(rows / parts, () => toLine(source.next().value))];
    const customer = (id) => `${id},customer-${id},${COUNTRIES[id % COUNTRIES.length]},2025-01-01 00:00:00`;
    return { ...Object.fromEntries(Array.from({ length: parts }, part)), customers: fileOf(CUSTOMERS, customer) };
  }
  const tables = (folder) => [
    `CREATE TABLE orders (${columns}${watermark}) WITH (${fileOptions(`${folder}/orders`, format)})`,
    `CREATE TABLE customers (customer_id INT, name STRING, country STRING, since TIMESTAMP(3)
       ${job.hasVersions ? ", WATERMARK FOR since AS since, PRIMARY KEY (customer_id) NOT ENFORCED" : ""})
     WITH (${fileOptions(`${folder}/customers`, "csv")})`,
  ];
  return { rows, files, tables, ...job };
}
