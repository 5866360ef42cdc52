// Runs the benchmarks: `npm run bench -- [--skip-build] [--only TEXT] [SECTION...]`.
// Each other .mjs file in this folder is a section, whose default export measures and prints.
// A section of many cases runs only those whose name holds TEXT.
import { readdirSync } from "node:fs";
import { availableParallelism, cpus } from "node:os";
import { basename, join } from "node:path";
import { parseArgs } from "node:util";
import { root, run } from "../tools.mjs";

const { values: options, positionals: chosen } = parseArgs({
  options: { "skip-build": { type: "boolean" }, only: { type: "string", default: "" } },
  allowPositionals: true,
});
const sections = readdirSync(join(root, "scripts/bench"))
  .filter((file) => file.endsWith(".mjs") && file !== "run.mjs")
  .map((file) => basename(file, ".mjs"));

const unknown = chosen.find((name) => !sections.includes(name));
if (unknown) {
  console.error(`There is no benchmark named "${unknown}". There are: ${sections.join(", ")}.`);
  process.exit(2);
}

if (!options["skip-build"]) run("node", "scripts/build.mjs");
const millrace = await import("millrace");
await millrace.init();

console.log(`Node ${process.versions.node} on ${availableParallelism()} cores of ${cpus()[0]?.model}`);
for (const name of chosen.length > 0 ? chosen : sections) {
  console.log(`\n## ${name}\n`);
  const { default: measure } = await import(`./${name}.mjs`);
  await measure(millrace, { only: options.only });
}
