// Each type of program, streams, datasets and JavaScript in SQL, at a usual size and at ten times it.
import { expectEqual, finish, printGrowth, times } from "./support/growth.mjs";

const scattered = (index, count) => `user:${(index * 7919) % count}`;
const order = (id) => ({ id, name: `customer ${id % 1000}`, amount: (id % 977) / 4 });
const csvOrder = (id) => Object.values(order(id)).join();
const jsonOrder = (id) => JSON.stringify(order(id));
const SCHEMA = {
  fields: Object.entries({ id: "long", name: "string", amount: "double" }).map(([name, type]) => ({ name, type })),
};

/** An object of a class that extends `Base` with these methods. */
function make(Base, name, { configure, ...methods }) {
  class Made extends Base {
    configure() {
      this.setName(name);
      configure?.call(this);
    }
  }
  Object.assign(Made.prototype, methods);
  return new Made();
}

/** An application with a stream `in`, a stream `out`, a KeyValueTable `values` and a Table `rows`. */
function deploy(millrace, configure) {
  const env = millrace.environment();
  const application = make(millrace.AbstractApplication, "App", {
    configure() {
      for (const stream of ["in", "out"]) this.addStream(stream);
      this.createDataset("values", millrace.KeyValueTable);
      this.createDataset("rows", millrace.Table);
      configure?.call(this);
    },
  });
  const app = env.deploy(application);
  return { env, app, stream: env.getStream("in"), values: env.getDataset("values"), rows: env.getDataset("rows") };
}

function fill(stream, count, body) {
  for (let index = 0; index < count; index++) stream.send(body(index));
}

/** Lines of four words pass `relays` flowlets, and are counted by word. */
function flow(millrace, { relays = 0, instances = 3 }) {
  const flowlet = (name, process) => make(millrace.AbstractFlowlet, name, { process });
  const flowlets = [
    flowlet("split", ({ body }, context) => {
      for (const word of body.split(" ")) context.emit({ word });
    }),
    ...times(relays, (index) => flowlet(`relay${index}`, (event, context) => context.emit(event))),
  ];
  function configure() {
    const names = flowlets.map((each) => this.addFlowlet(each));
    const count = flowlet("count", ({ word }, context) => context.getDataset("values").increment(word));
    this.connectStream("in", "split");
    for (const [index, name] of names.slice(1).entries()) this.connect(names[index], name);
    this.connect(names.at(-1), this.addFlowlet(count, instances), { by: "word" });
  }
  const { env, app, stream, values } = deploy(millrace, function () {
    this.addFlow(make(millrace.AbstractFlow, "Words", { configure }));
  });
  const line = (index) => `the w${index % 5000} of w${index % 31}`;
  const count = (lines) => {
    env.advance("5 min");
    expectEqual(values.read("the"), lines);
  };
  return { env, app, stream, line, count };
}

function flowOverBacklog(millrace, lines, shape) {
  const { app, stream, line, count } = flow(millrace, shape);
  fill(stream, lines, line);
  return () => app.start("Words") && count(lines);
}

function worker(millrace, instances, run) {
  const configure = function () {
    this.setInstances(instances);
  };
  const { app } = deploy(millrace, function () {
    this.addWorker(make(millrace.AbstractWorker, "Work", { configure, run }));
  });
  return app;
}

function ticking(millrace, instances, ticks) {
  const app = worker(millrace, instances, function* (context) {
    for (let tick = 0; tick < ticks; tick++) {
      context.execute(() => context.write("out", `tick ${context.getDataset("values").increment("ticks")}`));
      yield context.sleep("70 ms");
    }
  });
  return () => finish(app.start("Work"));
}

function mapReduce(millrace, events, keys) {
  const totals = make(millrace.AbstractMapReduce, "Totals", {
    configure() {
      this.setInput({ stream: "in" });
      this.setOutput({ dataset: "values" });
    },
    map: (_, { body }, context) => context.emit(body, 1),
    reduce: (key, ones, context) => context.emit(key, ones.length),
  });
  const { app, stream, values } = deploy(millrace, function () {
    this.addMapReduce(totals);
  });
  fill(stream, events, (index) => scattered(index, keys));
  return () => {
    finish(app.start("Totals"));
    expectEqual(values.size, keys);
  };
}

function workflow(millrace, actions) {
  const run = (context) => context.getDataset("values").increment("runs");
  function configure() {
    times(actions, (index) => this.addAction(make(millrace.AbstractWorkflowAction, `step${index}`, { run })));
  }
  return deploy(millrace, function () {
    this.addWorkflow(make(millrace.AbstractWorkflow, "Steps", { configure }));
  }).app;
}

function service(millrace, routes, requests) {
  const handler = make(millrace.AbstractHttpServiceHandler, "Handler", {
    configure() {
      const answer = ({ params }, context) => context.getDataset("values").increment(params.key);
      times(routes, (index) => this.route("GET", `/route${index}/:key`, answer));
    },
  });
  function configure() {
    this.addHandler(handler);
  }
  const { app } = deploy(millrace, function () {
    this.addService(make(millrace.AbstractService, "Site", { configure }));
  });
  app.start("Site");
  const ask = (index) => app.getProgram("Site").request("GET", `/route${index % routes}/key${index}`);
  return () => times(requests, (index) => expectEqual(ask(index).status, 200));
}

/** A CDAP pipeline whose source is a file of these lines. Each stage is `[plugin, properties]`. */
function etl(millrace, lines, source, ...stages) {
  const { env } = deploy(millrace);
  env.writeFile("/in/orders", lines.join("\n"));
  const [sink, ...transforms] = stages.map(([name, properties]) => ({ name, properties })).reverse();
  const pipeline = { source: { name: "File", properties: { path: "/in", ...source } }, sinks: [sink] };
  return () => {
    const application = new millrace.ETLBatch({ ...pipeline, transforms: transforms.toReversed() }, SCRIPTS);
    const [program] = env.deploy(application).programs;
    finish(program.start());
    expectEqual(program.stages().at(-1).recordsIn, lines.length);
  };
}
const SCRIPTS = { allowScripts: true };
const NOWHERE = ["StandIn", {}];
const TAX = "function transform({ id, name, amount }, emitter) { emitter.emit({ id, name, gross: amount * 1.2 }) }";

function plugins(millrace, records, transforms) {
  class Orders extends millrace.SourcePlugin {
    *read() {
      const names = times(1000, (index) => `customer ${index}`);
      for (let id = 0; id < records; id++) yield { id, name: names[id % 1000], amount: id % 977 };
    }
  }
  class Tax extends millrace.TransformPlugin {
    transform({ id, name, amount }, emitter) {
      emitter.emit({ id, name, amount: amount * 1.2 });
    }
  }
  function configure() {
    const taxes = times(transforms, (index) => this.usePlugin("transform", Tax, `tax${index}`));
    this.connectPlugins(this.usePlugin("source", Orders, "from"), ...taxes, this.usePlugin("sink", "StandIn", "to"));
  }
  const { app } = deploy(millrace, function () {
    this.addMapReduce(make(millrace.AbstractMapReduce, "Pipeline", { configure }));
  });
  return () => finish(app.start("Pipeline"));
}

const ORDER_COLUMNS = "id BIGINT, name STRING, amount DOUBLE";

/** `prepare` fills the namespace. `orders` has made-up rows, and `nowhere` takes them. */
function sql(millrace, rows, script, prepare) {
  const deployed = deploy(millrace);
  prepare?.(deployed);
  deployed.env.executeSql(`
    CREATE TABLE orders (${ORDER_COLUMNS}) WITH ('connector' = 'datagen', 'number-of-rows' = '${rows}',
      'rows-per-second' = '1000000000', 'fields.id.kind' = 'sequence', 'fields.id.start' = '1',
      'fields.id.end' = '${rows}', 'fields.name.length' = '12');
    CREATE TABLE nowhere (${ORDER_COLUMNS}) WITH ('connector' = 'blackhole')`);
  return () => finish(deployed.env.executeSql(script)[0]);
}
const table = (options) => `CREATE TABLE t (${ORDER_COLUMNS}) WITH (${options});`;
const streamTable = (format) =>
  table(`'connector' = 'stream', 'name' = 'in', 'format' = '${format}', 'scan.bounded.mode' = 'latest-offset'`);
const ROWS_TABLE = table("'connector' = 'dataset', 'name' = 'rows'");
const [READ, WRITE] = ["INSERT INTO nowhere SELECT * FROM t", "INSERT INTO t SELECT * FROM orders"];

function scalarFunction(millrace, rows, type, body, selected) {
  class Call extends millrace.ScalarFunction {
    static parameters = [type];
    static returns = type;
  }
  Call.prototype.eval = body;
  return sql(millrace, rows, `INSERT INTO nowhere SELECT ${selected} FROM orders`, ({ env }) =>
    env.registerPlugin("js", Call),
  );
}

/** `operate` is timed on each key of a table that has them all. */
const onEachKey = (operate) => [
  50_000,
  "keys",
  (millrace, count) => {
    const [stores, keys] = [deploy(millrace), times(count, (index) => scattered(index, count))];
    for (const key of keys) stores.values.write(key, 0);
    return () => {
      for (const key of keys) operate(stores, key);
    };
  },
];

export const CASES = {
  "Flow: a backlog": [20_000, "lines", (millrace, lines) => flowOverBacklog(millrace, lines, {})],
  "Flow: flowlets": [10, "flowlets", (millrace, relays) => flowOverBacklog(millrace, 1000, { relays })],
  "Flow: instances": [20, "instances", (millrace, instances) => flowOverBacklog(millrace, 10_000, { instances })],
  "Flow: a line at a time": [
    1000,
    "lines",
    (millrace, lines) => {
      const { env, app, stream, line, count } = flow(millrace, {});
      app.start("Words");
      return () => times(lines, (index) => [stream.send(line(index)), env.advance(150)]) && count(lines);
    },
  ],
  "Worker: wake-ups": [10_000, "wake-ups", (millrace, ticks) => ticking(millrace, 1, ticks)],
  "Worker: instances": [50, "instances", (millrace, instances) => ticking(millrace, instances, 100)],
  "MapReduce: 100 keys": [50_000, "events", (millrace, events) => mapReduce(millrace, events, 100)],
  "MapReduce: a key each": [50_000, "events", (millrace, events) => mapReduce(millrace, events, events)],
  "Workflow: actions": [30, "actions", (millrace, actions) => () => finish(workflow(millrace, actions).start("Steps"))],
  "Workflow: runs": [
    200,
    "runs",
    (millrace, runs) => {
      const app = workflow(millrace, 3);
      return () => times(runs, () => finish(app.start("Steps")));
    },
  ],
  "Service: requests": [1000, "requests", (millrace, requests) => service(millrace, 3, requests)],
  "Service: routes": [50, "routes", (millrace, routes) => service(millrace, routes, 1000)],
  "Plugins: a source": [100_000, "records", (millrace, records) => plugins(millrace, records, 0)],
  "Plugins: a source and a transform": [100_000, "records", (millrace, records) => plugins(millrace, records, 1)],
  "Plugins: transforms": [10, "transforms", (millrace, transforms) => plugins(millrace, 5000, transforms)],
  "ETL: CSV file, Projection, CSV file": [
    50_000,
    "lines",
    (millrace, lines) =>
      etl(
        millrace,
        times(lines, csvOrder),
        { format: "csv", schema: SCHEMA },
        ["Projection", { rename: "name:customer", convert: "id:string" }],
        ["File", { path: "/out", format: "csv" }],
      ),
  ],
  "ETL: JSON file, JavaScript, JSON file": [
    50_000,
    "lines",
    (millrace, lines) =>
      etl(
        millrace,
        times(lines, jsonOrder),
        { format: "json", schema: SCHEMA },
        ["JavaScript", { script: TAX }],
        ["File", { path: "/out" }],
      ),
  ],
  "ETL: CSVParser, Table": [
    50_000,
    "lines",
    (millrace, lines) =>
      etl(
        millrace,
        times(lines, csvOrder),
        {},
        ["CSVParser", { field: "body", schema: SCHEMA }],
        ["Table", { name: "rows", "schema.row.field": "id" }],
      ),
  ],
  "ETL: JSONParser": [
    50_000,
    "lines",
    (millrace, lines) =>
      etl(millrace, times(lines, jsonOrder), {}, ["JSONParser", { field: "body", schema: SCHEMA }], NOWHERE),
  ],
  "ETL: columns": [
    50,
    "columns",
    (millrace, columns) => {
      const names = times(columns, (index) => `column${index}`);
      const schema = { fields: names.map((name) => ({ name, type: "int" })) };
      return etl(
        millrace,
        times(1000, (line) => times(columns, (index) => line + index).join()),
        {},
        ["CSVParser", { field: "body", schema }],
        ["Projection", { keep: names.slice(1).join() }],
        ["JavaScript", { script: "function transform(row, emitter) { emitter.emit({ ...row, column0: 0 }) }", schema }],
        ["File", { path: "/out", format: "csv" }],
      );
    },
  ],
  "Stream: send": [50_000, "events", (millrace, events) => () => fill(deploy(millrace).stream, events, csvOrder)],
  "Stream: read": [
    50_000,
    "events",
    (millrace, events) => {
      const { stream } = deploy(millrace);
      fill(stream, events, csvOrder);
      return () => expectEqual(stream.read("reader").length, events);
    },
  ],
  "KeyValueTable: write": onEachKey(({ values }, key) => values.write(key, "some value")),
  "KeyValueTable: read": onEachKey(({ values }, key) => values.read(key)),
  "KeyValueTable: increment": onEachKey(({ values }, key) => values.increment(key)),
  "KeyValueTable: compareAndSwap": onEachKey(({ values }, key) => values.compareAndSwap(key, 0, 1)),
  "KeyValueTable: scan of 3": onEachKey(({ values }, key) => values.scan(key, null, 3)),
  "Table: put and get": onEachKey(({ rows }, key) => [rows.put(key, { name: key, amount: 2.5 }), rows.get(key)]),
  "SQL: from a CSV stream": [
    50_000,
    "rows",
    (millrace, rows) => sql(millrace, rows, streamTable("csv") + READ, ({ stream }) => fill(stream, rows, csvOrder)),
  ],
  "SQL: from a JSON stream": [
    50_000,
    "rows",
    (millrace, rows) => sql(millrace, rows, streamTable("json") + READ, ({ stream }) => fill(stream, rows, jsonOrder)),
  ],
  "SQL: into a stream": [50_000, "rows", (millrace, rows) => sql(millrace, rows, streamTable("json") + WRITE)],
  "SQL: from a dataset": [
    50_000,
    "rows",
    (millrace, count) =>
      sql(millrace, count, ROWS_TABLE + READ, ({ rows }) => times(count, (id) => rows.put(id, order(id)))),
  ],
  "SQL: into a dataset": [50_000, "rows", (millrace, rows) => sql(millrace, rows, ROWS_TABLE + WRITE)],
  "SQL: a function of numbers": [
    100_000,
    "rows",
    (millrace, rows) => scalarFunction(millrace, rows, "DOUBLE", (amount) => amount * 1.2, "id, name, js(amount)"),
  ],
  "SQL: a function of text": [
    100_000,
    "rows",
    (millrace, rows) => scalarFunction(millrace, rows, "STRING", (name) => name.slice(2), "id, js(name), amount"),
  ],
  "SQL: a source plugin": [
    100_000,
    "rows",
    (millrace, rows) => {
      class Orders extends millrace.SourcePlugin {
        *read() {
          for (let id = 0; id < rows; id++) yield order(id);
        }
      }
      return sql(millrace, rows, table("'connector' = 'js'") + READ, ({ env }) => env.registerPlugin("js", Orders));
    },
  ],
  "SQL: a sink plugin": [
    100_000,
    "rows",
    (millrace, rows) => {
      class Sink extends millrace.SinkPlugin {
        write() {}
      }
      return sql(millrace, rows, table("'connector' = 'js'") + WRITE, ({ env }) => env.registerPlugin("js", Sink));
    },
  ],
};

export default (_millrace, { only }) => printGrowth(import.meta.url, only);
