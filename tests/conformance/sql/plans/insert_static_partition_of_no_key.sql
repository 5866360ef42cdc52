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

CREATE TABLE results (id BIGINT, `day` DATE, total DECIMAL(10, 2), status STRING) PARTITIONED BY (`day`, status)
WITH ('connector' = 'filesystem', 'path' = '/out/results', 'format' = 'csv');

INSERT INTO results PARTITION (id = 1)
SELECT CAST(order_time AS DATE), price, status FROM orders;
