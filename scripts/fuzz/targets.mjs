// For each parser: texts to start from, how to change one within its grammar, and what a user does with it.
import { deepStrictEqual } from "node:assert";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { searchOptions } from "millrace";
import { readJsonLines, readText } from "../../tests/conformance/checks/files.mjs";
import { root } from "../tools.mjs";
import { setting, splicedExpression, splicedFaker, splicedJson, splicedScript } from "./grammar.mjs";
import { links } from "./links.mjs";
import { DEFINITIONS, FILES, madeUpQuery } from "./queries.mjs";

const conformance = (path) => join(root, "tests/conformance", path);
const textsIn = (folder, suffix) =>
  readdirSync(folder, { recursive: true })
    .filter((name) => name.endsWith(suffix))
    .map((name) => readText(join(folder, name)));
const lessons = (suffix) => textsIn(join(root, "www/playground/lessons"), suffix);
const dataFiles = readdirSync(conformance("data")).map((name) => [name, readText(conformance(`data/${name}`))]);

let knownOptions;
const options = () => (knownOptions ??= searchOptions());

/** Runs jobs for a moment, through a failure and a rescale. */
function runBriefly(env, jobs) {
  const running = () => jobs.filter((job) => job.snapshot().state === "RUNNING");
  // An unlimited source makes millions of rows in a virtual second.
  const advance = () => {
    const deadline = performance.now() + 30;
    for (let ms = 0.01; ms < 5000 && performance.now() < deadline; ms *= 2) env.advance(ms);
  };
  advance();
  for (const job of running()) job.rescale(2);
  advance();
  for (const job of running()) job.fail();
  advance();
  for (const job of jobs) {
    const { error } = job.snapshot();
    if (error?.code === "internal") throw new Error(error.message);
    job.diagnose();
    job.sample();
    job.rows({ last: 10 });
  }
}

function runScript(script, env) {
  for (const [name, text] of dataFiles) if (script.includes(name)) env.writeFile(`/data/${name}`, text);
  runBriefly(env, env.executeSql(script));
}

/** The final rows of a made-up query, in order. If the job takes checkpoints, it fails once on the way. */
function finalRows(query, configuration, { TableEnvironment }) {
  const env = TableEnvironment.create({ configuration });
  try {
    for (const [path, text] of FILES) env.writeFile(path, text);
    const [job] = env.executeSql(DEFINITIONS + query);
    env.advance("130 ms");
    const { vertices, checkpoints } = job.snapshot();
    const vertex = vertices.findIndex(({ subtasks }) => subtasks[0].state === "RUNNING");
    if (vertex >= 0 && checkpoints.completed > 0) job.fail({ vertex, subtask: 0 });
    env.runToEnd();
    deepStrictEqual(job.snapshot().error, undefined, `The job failed: ${job.snapshot().error?.message}`);
    return Array.from(job.rows(), (row) => JSON.stringify(row)).sort();
  } finally {
    env.dispose();
  }
}

/** Each recorded expression, with the table and the rows that it was recorded on. */
function expressionScripts(recording) {
  let [columns, rows] = ["", []];
  return recording.split("\n").flatMap((line) => {
    if (line.startsWith("@table ")) [columns, rows] = [line.slice(7), []];
    if (line.startsWith("@row ")) rows.push(line.slice(5));
    return line.includes(" ==> ") ? [`${line.split(" ==> ")[0]}\n${columns}\n${rows.join("\n")}`] : [];
  });
}

const fakerExpressions = () =>
  [
    ...lessons(".sql"),
    ...textsIn(join(root, "tests/node"), ".mjs"),
    readText(join(root, "docs/connectors.md")),
  ].flatMap((text) => text.match(/#\{.+?\}(?=['"`])/g) ?? []);

export const targets = {
  sql: {
    samples: () => [...textsIn(conformance("sql"), ".sql"), ...lessons(".sql")],
    spliced: (script, _, dice) => splicedScript(script, options(), dice),
    run: runScript,
  },
  queries: {
    madeUp: madeUpQuery,
    run(text, _, millrace) {
      const [settings, query] = text.split("\n");
      const plain = finalRows(query, {}, millrace);
      const tuned = finalRows(
        query,
        { ...JSON.parse(settings), "execution.checkpointing.interval": "40 ms" },
        millrace,
      );
      deepStrictEqual(tuned, plain, `Other rows with ${Object.keys(JSON.parse(settings))[0]}`);
    },
  },
  expressions: {
    samples: () => textsIn(conformance("expressions"), ".txt").flatMap(expressionScripts),
    spliced(text, samples, dice) {
      const table = text.slice(text.indexOf("\n"));
      const others = samples.filter((other) => other.endsWith(table)).map((other) => other.slice(0, -table.length));
      return splicedExpression(text.slice(0, -table.length), others, dice) + table;
    },
    run(text, env) {
      const [expression, columns, ...rows] = text.split("\n");
      env.writeFile("/rows", rows.join("\n"));
      const table = `CREATE TABLE t (${columns}) WITH ('connector' = 'filesystem', 'path' = '/rows', 'format' = 'json')`;
      runScript(`${table}; SELECT ${expression} FROM t`, env);
    },
  },
  faker: {
    samples: fakerExpressions,
    spliced: splicedFaker,
    run(text, env) {
      const type = ["STRING", "STRING", "INT", "TIMESTAMP(3)", "DECIMAL(9, 2)"][text.length % 5];
      const expression = text.replace(/'+/g, "''");
      const options = `'connector' = 'faker', 'number-of-rows' = '50', 'fields.f.expression' = '${expression}'`;
      runScript(`CREATE TABLE t (f ${type}) WITH (${options}); SELECT * FROM t`, env);
    },
  },
  config: {
    samples: () => [
      ...readJsonLines(conformance("config/files.jsonl")).map(({ text }) => text),
      ...readJsonLines(conformance("config/values.jsonl")).map(({ key, text }) => `${key}: ${text}`),
      ...textsIn(conformance("dynamics"), ".pipeline.json").map((text) =>
        JSON.stringify(JSON.parse(text).config ?? {}, null, 1).replace(/[",{}]/g, ""),
      ),
    ],
    spliced: (_, __, dice) => dice.several(5, () => setting(options(), dice).join(": ")).join("\n"),
    run(text, env, { Configuration }) {
      const configuration = Configuration.fromYaml(text, { legacy: text.length % 2 === 0, onWarning() {} });
      configuration.toYaml();
      env.getConfig().addConfiguration(configuration);
      runBriefly(env, [
        env.submit(readText(conformance("dynamics/slow-sink.pipeline.json")).replace(/"config".*/, "")),
      ]);
    },
  },
  pipeline: {
    samples: () => [
      ...textsIn(conformance("dynamics"), ".pipeline.json"),
      ...lessons(".json"),
      ...readJsonLines(conformance("chaining/cases.jsonl")).map(({ pipeline }) => JSON.stringify(pipeline)),
    ],
    spliced: splicedJson,
    run: (text, env) => runBriefly(env, [env.submit(text)]),
  },
  import: {
    samples: () => textsIn(conformance("import"), ".json"),
    spliced: splicedJson,
    run: (text, env, { importJob }) => runBriefly(env, [env.submit(importJob(text))]),
  },
  links: { ...links, spliced: splicedJson },
};
