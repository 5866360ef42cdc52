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

CREATE TABLE results (category STRING, mean DECIMAL(38, 6), total DECIMAL(38, 2), n BIGINT, most INT, names STRING) WITH ('connector' = 'print');

INSERT INTO results
SELECT * FROM orders MATCH_RECOGNIZE (
  PARTITION BY category ORDER BY order_time, order_id
  MEASURES AVG(A.price) AS mean, SUM(A.price * A.quantity) AS total, COUNT(*) AS n, MAX(quantity) AS most, LISTAGG(A.status) AS names
  AFTER MATCH SKIP PAST LAST ROW
  PATTERN (A+ B)
  DEFINE A AS SUM(A.quantity) < 9
);
