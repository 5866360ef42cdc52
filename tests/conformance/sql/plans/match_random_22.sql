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

CREATE TABLE results (category STRING, first_id BIGINT, last_id BIGINT, n BIGINT) WITH ('connector' = 'print');

INSERT INTO results
SELECT * FROM orders MATCH_RECOGNIZE (
  PARTITION BY category ORDER BY order_time, order_id
  MEASURES FIRST(order_id) AS first_id, LAST(order_id) AS last_id, COUNT(B.order_id) AS n
  AFTER MATCH SKIP TO NEXT ROW
  PATTERN (A+? B C{2,}? D*?)
  DEFINE A AS A.quantity <> FIRST(quantity) OR COUNT(*) = 1, B AS SUM(B.quantity) < 7, C AS C.quantity <> FIRST(quantity) OR COUNT(*) = 1, D AS SUM(D.quantity) < 7
);
