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

CREATE TABLE results (window_end TIMESTAMP(3), n BIGINT) WITH ('connector' = 'print');

INSERT INTO results
WITH rises AS (SELECT * FROM orders MATCH_RECOGNIZE (
  PARTITION BY category ORDER BY order_time, order_id
  MEASURES MATCH_ROWTIME() AS seen
  AFTER MATCH SKIP PAST LAST ROW
  PATTERN (A B)
  DEFINE B AS B.price > A.price
))
SELECT window_end, COUNT(*) FROM TUMBLE(TABLE rises, DESCRIPTOR(seen), INTERVAL '30' MINUTE) GROUP BY window_start, window_end;
