// Workloads whose `orders` are made up by each engine.
const SAMPLE_ROWS = 500_000;

export function onDatagen({ rows, columns, fields, query }) {
  const options = Object.entries(fields).map(([key, value]) => `, 'fields.${key}' = '${value}'`);
  const tablesOf = (count) => () => [
    `CREATE TABLE orders (${columns})
     WITH ('connector' = 'datagen', 'number-of-rows' = '${count}', 'rows-per-second' = '1000000000' ${options.join("")})`,
  ];
  return { rows, files: () => ({}), tables: tablesOf(rows), sample: tablesOf(SAMPLE_ROWS), query };
}
