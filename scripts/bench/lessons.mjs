// A virtual day of each lesson: how it ends, how long it takes, and its memory.
import { join } from "node:path";
import { root } from "../tools.mjs";
import { cpuSeconds, inFreshModule, megabytes } from "./support/fresh-module.mjs";

export function runDay({ millrace, memory }, { text, language, files = {}, config, seed }) {
  const env = millrace.TableEnvironment.create({ seed, configuration: config });
  for (const [path, content] of Object.entries(files)) env.writeFile(path, content);

  function startPrograms() {
    new Function("env", ...Object.keys(millrace), text)(env, ...Object.values(millrace));
    const applications = env.namespaces().flatMap(({ applications }) => applications);
    return applications.flatMap(({ programs }) => programs.flatMap(({ runs }) => runs));
  }
  const jobs = language ? startPrograms() : text.startsWith("{") ? [env.submit(text)] : env.executeSql(text);

  const start = cpuSeconds();
  const sizes = ["1 h", "11 h", "12 h"].map((span) => {
    env.advance(span);
    return memory.buffer.byteLength;
  });
  const snapshots = jobs.map((job) => job.snapshot());
  const subtasks = snapshots.flatMap(({ vertices }) => vertices.flatMap(({ subtasks }) => subtasks));
  return {
    ending: snapshots.map(({ state, error }) => (error ? `${state}: ${error.message}` : state)).join(", "),
    seconds: cpuSeconds() - start,
    sizes,
    stateBytes: subtasks.reduce((sum, { stateBytes }) => sum + stateBytes, 0),
  };
}

export default async function measure(_millrace, { only }) {
  const { runnerImport } = await import("vite");
  const { module } = await runnerImport(join(root, "www/playground/lessons/index.ts"));
  console.log("| Lesson | After a day | CPU seconds | Wasm memory in MB after 1, 12 and 24 hours | State in MB |");
  console.log("|---|---|---|---|---|");
  for (const lesson of module.LESSONS.filter(({ id }) => id.includes(only))) {
    const { ending, seconds, sizes, stateBytes } = await inFreshModule(import.meta.url, "runDay", lesson);
    const cells = [lesson.id, ending, seconds.toFixed(1), sizes.map(megabytes).join(", "), megabytes(stateBytes)];
    console.log(`| ${cells.join(" | ")} |`);
  }
}
