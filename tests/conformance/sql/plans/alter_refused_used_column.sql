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

CREATE TABLE results (id BIGINT, amount INT) WITH ('connector' = 'print', 'print-identifier' = 'old');
ALTER TABLE orders DROP order_time;
INSERT INTO results SELECT order_id, quantity FROM orders WHERE order_id < 1004;
