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

CREATE TABLE results (category STRING, top DECIMAL(10, 2), bottom DECIMAL(10, 2), again TIMESTAMP(3)) WITH ('connector' = 'print');

INSERT INTO results
SELECT * FROM orders MATCH_RECOGNIZE (
  PARTITION BY category ORDER BY order_time
  MEASURES HIGH.price AS top, LAST(DOWN.price) AS bottom, UP.order_time AS again
  ONE ROW PER MATCH
  AFTER MATCH SKIP TO LAST UP
  PATTERN (HIGH DOWN+ UP)
  DEFINE DOWN AS (LAST(DOWN.price, 1) IS NULL AND DOWN.price < HIGH.price) OR DOWN.price < LAST(DOWN.price, 1),
    UP AS UP.price > LAST(DOWN.price)
) AS dips;
