// Share links: a changed scenario is packed, read back, run with its turns, and given to what the playground's views call.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { deflateSync } from "node:zlib";
import { buildSync } from "esbuild";
import { root } from "../tools.mjs";

const PLAYGROUND = join(root, "www/playground");
const BUNDLE = join(root, "target/fuzz/playground.mjs");
const MODULES = `run/run export/embed export/flink scenario/figures scenario/link scenario/places scenario/secrets
  scenario/settings`.split(/\s+/);
const RUN_MS = 60;

/** The playground's own code, in a form that Node can load. */
function bundle() {
  const contents = MODULES.map((name) => `export * from "./${name}.js";`).join("");
  const stdin = { contents, resolveDir: PLAYGROUND };
  buildSync({ stdin, bundle: true, format: "esm", packages: "external", outfile: BUNDLE });
}

/** Each lesson, with all that a link can say. */
function samples() {
  bundle();
  const folder = join(PLAYGROUND, "lessons");
  const read = (name) => readFileSync(join(folder, name), "utf8");
  const lessons = readdirSync(folder, { recursive: true }).filter((name) => /\.(sql|json)$/.test(name));
  return lessons.map(read).flatMap((lesson) => {
    const text = lesson.replace(/^--.*\n/gm, "");
    const [, source] = /CREATE TABLE (\w+)/.exec(text) ?? /"operators".*?"name": "(.+?)"/s.exec(text);
    const turns = [
      { atMs: 0, job: 0, command: "setRate", args: [source, 250] },
      { atMs: 20, job: 0, command: "setCost", args: [source, "2 ms"] },
      { atMs: 50, job: 0, command: "rescale", args: [{ 0: 3 }] },
      { atMs: 900, job: 0, command: "fail", args: [{ vertex: 0, subtask: 0 }] },
      { atMs: 2500, job: 0, command: "cancel", args: [] },
    ];
    const files = { "/data/orders.csv": read("basics/orders.csv").split("\n", 4).join("\n") };
    const config = { "parallelism.default": "2", "execution.checkpointing.interval": "200 ms" };
    const rest = { files, config, metrics: "flink-2", seed: 7, speed: 2, timeMs: 3000, lesson: "hot-key" };
    return [JSON.stringify({ text, ...rest, turns }), JSON.stringify({ text, turns: turns.slice(0, 3), timeMs: 100 })];
  });
}

/** One link in ten is also damaged on its way. */
function toLink(json) {
  const link = `#v1=${deflateSync(json).toString("base64url")}`;
  const place = (json.length * 7919) % link.length;
  const damaged = { 0: link.slice(0, place), 1: `${link.slice(0, place)}A${link.slice(place + 1)}` };
  return damaged[json.length % 20] ?? link;
}

async function run(json) {
  const playground = await import(pathToFileURL(BUNDLE));
  const scenario = await playground.readLink(toLink(json));
  const shared = playground.toShareable(scenario, Object.keys(scenario.files ?? {})).scenario;
  playground.toEmbedCode(shared, "https://example.com/");
  playground.withSettings(scenario, { "parallelism.default": "3" });
  playground.flinkFolder(scenario);
  for (const operator of playground.operatorsOf(scenario.text) ?? []) {
    for (const figure of playground.figuresOf(operator)) playground.entryOf(operator, figure);
  }
  let started;
  const signal = AbortSignal.timeout(RUN_MS);
  try {
    started = new playground.Run(scenario, scenario.turns);
    await started.advanceTo(scenario.timeMs ?? 0, { signal });
    for (const job of started.jobs) job.diagnose({ metrics: scenario.metrics });
  } catch (error) {
    if (error === signal.reason) return;
    playground.located(error, scenario);
    throw error;
  } finally {
    started?.env.dispose();
  }
}

export const links = { samples, run };
