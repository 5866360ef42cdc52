// A workload is a query and its input:
//   rows            how many it reads
//   files()         { name: bytes }
//   tables(folder)  the statements that declare its input
//   query           what it inserts into a blackhole or, if it `writes` a format, into files
//   settings        Flink's configuration, if any
//   isUpdating      no file can take its result, so its final rows are checked
//   sample          its rows are random, so it is checked on these smaller `tables`, and loosely
import { fileOptions } from "./orders.mjs";

const insert = (query, options) => `CREATE TABLE output WITH (${options}) AS ${query}`;

/** The statements that are timed. */
export function timedStatements({ tables, query, writes }, input, output) {
  return [...tables(input), insert(query, writes ? fileOptions(output, writes) : "'connector' = 'blackhole'")];
}

/** The statements that write the lines that are checked. */
export function checkedStatements({ tables, sample = tables, query, writes = "csv" }, input, output) {
  return [...sample(input), insert(query, fileOptions(output, writes))];
}
