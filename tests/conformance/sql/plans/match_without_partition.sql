SET 'pipeline.operator-chaining.enabled' = 'false';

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

CREATE TABLE results (first_note STRING, second_id BIGINT, gap INT) WITH ('connector' = 'print');

INSERT INTO results
SELECT first_note, second_id, gap FROM (SELECT * FROM orders WHERE quantity < 5) MATCH_RECOGNIZE (
  ORDER BY order_time, order_id
  MEASURES FIRST(A.note) AS first_note, FIRST(A.order_id, 1) AS second_id, TIMESTAMPDIFF(SECOND, FIRST(A.order_time), B.order_time) AS gap
  AFTER MATCH SKIP PAST LAST ROW
  PATTERN (A+ B)
  DEFINE A AS status = 'PAID', B AS quantity > 0
) m WHERE m.gap > 1;
