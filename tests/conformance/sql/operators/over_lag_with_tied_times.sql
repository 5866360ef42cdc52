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
  slot AS CAST(FLOOR(order_time TO MINUTE) AS TIMESTAMP(3)),
  WATERMARK FOR slot AS slot - INTERVAL '2' MINUTE
) WITH (
  'connector' = 'filesystem',
  'path' = '/data/orders.csv',
  'format' = 'csv',
  'csv.null-literal' = ''
);

CREATE TABLE results (
  order_id BIGINT,
  previous_id BIGINT
) WITH (
  'connector' = 'print'
);

INSERT INTO results SELECT order_id, LAG(order_id) OVER (ORDER BY slot) FROM orders;
