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
ALTER TABLE orders ADD (doubled AS quantity * 2, tag AS UPPER(status));
ALTER TABLE orders DROP tag;
ALTER TABLE orders RENAME order_id TO id;
ALTER TABLE results ADD status STRING AFTER id;
ALTER TABLE results MODIFY amount BIGINT FIRST;
INSERT INTO results SELECT doubled, id, status FROM orders WHERE id < 1004;
