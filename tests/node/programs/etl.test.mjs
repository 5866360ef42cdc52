import { ETLBatch, ETLRealtime, etlApplication } from "millrace";
import { describe, expect, test } from "vitest";
import { bodies, entries, environment, refusal } from "./support.mjs";

const schema = (fields) =>
  JSON.stringify({ type: "record", name: "r", fields: Object.entries(fields).map(([name, type]) => ({ name, type })) });
const TRADE = schema({ ticker: "string", price: "double" });

/** The 3.4 form of stages in a line, each given as its name, type, plugin and properties. */
const line = (...stages) => ({
  stages: stages.map(([name, type, plugin, properties, more]) => ({
    name,
    plugin: { name: plugin, type, properties },
    ...more,
  })),
  connections: stages.slice(1).map(([to], index) => ({ from: stages[index][0], to })),
});

const counts = (program) =>
  Object.fromEntries(program.stages().map((it) => [it.name, [it.recordsIn, it.recordsOut, it.recordsError]]));

function runBatch(env, pipeline, options) {
  const [program] = env.deploy(new ETLBatch(pipeline, options)).programs;
  const job = program.start();
  env.runToEnd();
  expect(job.snapshot().error).toBeUndefined();
  return program;
}

describe("the three forms of one pipeline", () => {
  const source = { name: "Stream", properties: { name: "trades" } };
  const parser = { name: "CSVParser", properties: { field: "body", format: "DEFAULT", schema: TRADE } };
  const sink = { name: "Table", properties: { name: "prices", "schema.row.field": "ticker" } };
  const nested = (plugin, type) => ({ name: plugin.name, plugin: { ...plugin, type } });
  const errors = { errorDatasetName: "rejects" };
  const connections = [
    { from: "Stream", to: "CSVParser" },
    { from: "CSVParser", to: "Table" },
  ];
  const forms = {
    3.2: { source, transforms: [{ ...parser, ...errors }], sinks: [sink] },
    3.3: { source: nested(source), transforms: [{ ...nested(parser), ...errors }], sinks: [nested(sink)], connections },
    3.4: {
      stages: [nested(sink, "batchsink"), { ...nested(parser, "transform"), ...errors }, nested(source, "batchsource")],
      connections,
    },
  };

  describe.each([
    [ETLRealtime, "worker", "RUNNING"],
    [ETLBatch, "mapreduce", "FINISHED"],
  ])("%o", (Application, kind, state) => {
    test.each(Object.keys(forms))("runs %s, and counts each stage", (form) => {
      const env = environment();
      const app = env.deploy(new Application(JSON.stringify({ name: "My trades", config: forms[form] })));
      expect([app.name, app.programs[0].kind]).toEqual(["My_trades", kind]);
      expect(app.report.created.map(({ name }) => name)).toEqual(["prices", "rejects", "trades"]);
      for (const body of ['"A,B",1.5', "C,dear", "D,4"]) env.getStream("trades").send(body);
      const job = app.programs[0].start();
      env.advance("1 s");
      expect(entries(env, "prices")).toEqual({ "A,B": { price: 1.5 }, D: { price: 4 } });
      expect(Object.values(entries(env, "rejects"))).toMatchObject([
        { stage: "CSVParser", errMsg: '`price` must be a number, but is "dear"', invalidRecord: { body: "C,dear" } },
      ]);
      expect(counts(app.programs[0])).toEqual({ Stream: [3, 3, 0], CSVParser: [3, 2, 1], Table: [2, 2, 0] });
      expect(job.snapshot().state).toBe(state);
    });
  });
});

test("a realtime pipeline loses and repeats nothing when it is stopped", () => {
  const env = environment();
  const stream = (name) => ({ name: "Stream", properties: { name } });
  const [worker] = env.deploy(
    etlApplication({ instances: "2", source: stream("in"), sinks: [stream("out")] }),
  ).programs;
  for (let round = 0; round < 5; round++) {
    env.getStream("in").send(round, { h: "1" });
    worker.start();
    env.advance(round === 4 ? 1000 : 40 * round);
    worker.stop();
  }
  expect(bodies(env, "out").sort()).toEqual(["0", "1", "2", "3", "4"]);
  expect(env.getStream("out").events()[0].headers).toEqual({ h: "1" });
});

test("a batch reads the span of a stream that it is told to, in a format", () => {
  const env = environment();
  const properties = {
    name: "in",
    duration: "1m",
    delay: "10s",
    format: "csv",
    "format.setting.delimiter": "|",
    schema: TRADE,
  };
  const sink = ["out", "batchsink", "KVTable", { name: "out", "key.field": "ticker", "value.field": "price" }];
  const pipeline = line(["in", "batchsource", "Stream", properties], sink);
  env.deploy(new ETLBatch(pipeline));
  for (const [body, wait] of Object.entries({ "old|1": "1 min", "due|2": "30 s", "new|3": "1 s" })) {
    env.getStream("in").send(body);
    env.advance(wait);
  }
  runBatch(env, pipeline);
  expect(entries(env, "out")).toEqual({ due: 2 });
});

test.each([
  ["clean", "ticker,price\nA,1\nB,2\n"],
  ["as a spreadsheet saves it", '\ufeffticker,price\r\n"A", 1\r\n\r\nB,2'],
  ["ended by CRs", "ticker,price\rA,1\rB,2\r"],
  ["padded with empty rows", ",\nTicker,Price\nA,1\n,\nB,2\n , \n"],
])("a File that is %s goes through a Projection to a File", (_, text) => {
  const env = environment();
  env.writeFile("/in/day1.csv", text);
  const source = { path: ["$", "{folder}"].join(""), format: "csv", skipHeader: true, schema: TRADE };
  const pipeline = line(
    ["in", "batchsource", "File", source],
    ["shape", "transform", "Projection", { rename: "ticker:name", convert: "price:string" }],
    ["out", "batchsink", "File", { path: "/out", format: "json" }],
  );
  runBatch(env, pipeline, { arguments: { folder: "/in" } });
  expect(env.readFiles("/out")).toEqual({
    "/out/part-r-00000": '{"name":"A","price":"1"}\n{"name":"B","price":"2"}\n',
  });
});

function readingCsv(text, properties, plugin = "File") {
  const env = environment();
  env.writeFile("/in.csv", text);
  const source = ["in", "batchsource", plugin, { path: "/in.csv", format: "csv", schema: TRADE, ...properties }];
  return [env, line(source, ["out", "batchsink", "File", { path: "/out" }])];
}

test.each([
  ["A;1\n", /line 1: the schema has 2 fields, but the row has 1 between ','\. .* set `delimiter` to ';'$/],
  ["ticker,price\nA,1\n", /line 1: `price` must be a number, but is "price"\. This looks like a header/],
  ['A,1\n"two\nlines",2\n', /line 2: .* A quote is not closed\. With `enableMultilineSupport`/],
  ["A,inf\n", /line 1: `price` must be a number, but is "inf"$/],
])("the File %j says why a record is rejected", (text, cause) => {
  expect(runBatch(...readingCsv(text)).runs[0].printed()[0]).toMatch(cause);
});

test("a value of several lines is read on request, and the lines after it keep their numbers", () => {
  const [env, pipeline] = readingCsv('"two\r\nlines",2\r\nB,x', { enableMultilineSupport: true });
  expect(runBatch(env, pipeline).runs[0].printed()).toEqual([expect.stringContaining("line 3: `price`")]);
  expect(Object.values(env.readFiles("/out"))).toEqual(['{"ticker":"two\\r\\nlines","price":2}\n']);
});

test("a header in another order than the schema's fails the run", () => {
  const [env, pipeline] = readingCsv("price,ticker\n1,2\n", { skipHeader: true });
  const job = env.deploy(new ETLBatch(pipeline)).programs[0].start();
  env.runToEnd();
  expect(job.snapshot().error.message).toBe("/in.csv: the header has `price` where the schema has `ticker`");
});

test("a built-in plugin in another letter case does not load as a stand-in", () => {
  const [env, pipeline] = readingCsv("A,1\n", {}, "FILE");
  expect(refusal(() => env.deploy(new ETLBatch(pipeline))).hint).toBe("Did you mean `File`?");
});

test("tables are sources, JSON is parsed, and an ErrorCollector gets what is rejected", () => {
  const env = environment();
  const pipeline = line(
    ["in", "batchsource", "KVTable", { name: "in" }],
    [
      "parse",
      "transform",
      "JSONParser",
      { field: "value", mapping: "n:$.a[1]", schema: schema({ key: "string", n: "int" }) },
    ],
    ["out", "batchsink", "Table", { name: "rows", "schema.row.field": "key" }],
  );
  const errors = line(
    ["errors", "errortransform", "ErrorCollector", { stageField: "stage" }],
    ["bad", "batchsink", "KVTable", { name: "bad", "value.field": "stage" }],
  );
  pipeline.stages.push(...errors.stages);
  pipeline.connections.push({ from: "parse", to: "errors" }, ...errors.connections);
  env.deploy(new ETLBatch(pipeline));
  env.getDataset("in").write("good", '{"a":[1,2]}');
  env.getDataset("in").write("broken", "{");
  expect(counts(runBatch(env, pipeline))).toMatchObject({ parse: [2, 1, 1], out: [1, 1, 0], errors: [1, 1, 0] });
  expect(entries(env, "bad")).toEqual({ broken: "parse" });

  const source = ["in", "batchsource", "Table", { name: "rows", "schema.row.field": "id" }];
  runBatch(env, line(source, ["out", "batchsink", "File", { path: "/out", format: "csv", writeHeader: "true" }]));
  expect(Object.values(env.readFiles("/out"))).toEqual(["id,n\ngood,2\n"]);
});

describe("scripts", () => {
  const scripted = (...scripts) =>
    line(
      ["in", "batchsource", "File", { path: "/in" }],
      ...scripts.map(([plugin, script, more]) => [plugin, "transform", plugin, { script, ...more }]),
      ["out", "batchsink", "File", { path: "/out", format: "csv" }],
    );

  test("transform, filter and reject records", () => {
    const env = environment();
    env.writeFile("/in", "1\n2\nx\n3\n");
    const twice = `function transform(input, emitter, context) {
      if (isNaN(input.body)) return emitter.emitError({ errorCode: 31, errorMsg: "no number", invalidRecord: input });
      input.n = input.body; emitter.emit(input);
      input.n = input.body * 10; emitter.emit(input);
    }`;
    const pipeline = scripted(
      ["JavaScript", twice, { schema: schema({ n: "long" }) }],
      ["ScriptFilter", "function shouldFilter(input) { return input.n === 2; } // drops"],
      ["Script", "function transform(input) { return { n: input.n + 1 }; }"],
    );
    const program = runBatch(env, pipeline, { allowScripts: true });
    expect(Object.values(env.readFiles("/out"))).toEqual(["2\n11\n21\n4\n31\n"]);
    expect(counts(program)).toMatchObject({ JavaScript: [4, 6, 1], ScriptFilter: [6, 5, 0] });
  });

  test("do not run unasked", () => {
    const env = environment();
    const pipeline = scripted(["Script", "globalThis.hasRun = true; function transform() {}"]);
    expect(refusal(() => env.deploy(new ETLBatch(pipeline))).hint).toMatch(/allowScripts/);
    expect(globalThis.hasRun).toBeUndefined();
  });
});

test("an export with plugins that Millrace lacks opens, with labelled stand-ins", () => {
  const env = environment();
  const config = line(
    ["Prepare", "action", "BigQueryExecute", { sql: "SELECT 1" }],
    ["Read", "batchsource", "File", { path: "gs://bucket/in.csv", schema: schema({ offset: "long", body: "string" }) }],
    ["Clean", "transform", "Wrangler", { directives: "parse-as-csv :body", schema: TRADE }],
    [
      "Load",
      "batchsink",
      "BigQueryTable",
      { table: "t" },
      { outputSchema: [{ name: "etlSchemaBody", schema: TRADE }] },
    ],
  );
  const exported = {
    name: "load",
    artifact: { name: "cdap-data-pipeline" },
    config: { ...config, postActions: [] },
    __ui__: {},
  };
  const [program] = env.deploy(etlApplication(exported)).programs;
  const job = program.start();
  env.runToEnd();
  expect(program.stages().map(({ plugin, standIn, recordsOut }) => [plugin, standIn, recordsOut])).toEqual([
    ["BigQueryExecute", true, 0],
    ["File", true, 100],
    ["Wrangler", true, 100],
    ["BigQueryTable", true, 100],
  ]);
  const { vertices, sinks } = job.snapshot();
  expect(vertices.flatMap(({ operators }) => operators.map(({ name }) => name))).toContain("Clean (stand-in)");
  expect(sinks.Load).toMatchObject({ connector: "BigQueryTable", standIn: true });
});

test.each([
  ["{", /not JSON/],
  [{ config: {} }, /neither `stages` nor a `source`/],
  [
    { ...line(["a", "batchsource", "X", {}]), connections: [{ from: "a", to: "b" }] },
    /connections\[0\].to: there is no stage `b`/,
  ],
  [line(["a", "batchsource", "Stream", {}]), /plugin a: the property `name` is required/],
  [
    line(["a", "batchsource", "X"], ["b", "transform", "CSVParser", { field: "f", schema: "{" }]),
    /stage b: the `schema` is not JSON/,
  ],
])("a broken pipeline is refused: %#", (pipeline, message) => {
  expect(refusal(() => environment().deploy(new ETLBatch(pipeline))).message).toMatch(message);
});
