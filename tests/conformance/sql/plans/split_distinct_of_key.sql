SET 'table.optimizer.distinct-agg.split.enabled' = 'true';

CREATE TABLE orders (
  order_id BIGINT,
  customer_id INT,
  product STRING,
  category STRING,
  quantity INT,
  price DECIMAL(10, 2),
  discount DOUBLE,
  status STRING,
  note STRING,
  order_time TIMESTAMP(3),
  WATERMARK FOR order_time AS order_time - INTERVAL '1' MINUTE
) WITH ('connector' = 'filesystem', 'path' = '/data/orders.csv', 'format' = 'csv', 'csv.null-literal' = '');

CREATE TABLE results (category STRING, n BIGINT, last_status STRING) WITH ('connector' = 'print');

INSERT INTO results
SELECT category, COUNT(DISTINCT category), MAX(status) FROM orders GROUP BY category;
