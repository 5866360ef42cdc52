// Builds the package into dist/. `--dev` skips the optimizers; `--skip-wasm` keeps the last modules.
import { cpSync, existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import {
  changedAt,
  installPackages,
  installWasmBindgen,
  installWasmTarget,
  root,
  run,
  runPackage,
  WASM_TARGET,
} from "./tools.mjs";

const { values: options } = parseArgs({ options: { dev: { type: "boolean" }, "skip-wasm": { type: "boolean" } } });
const bindings = join(root, "www/wasm");
const embedBindings = join(bindings, "embed");
const dist = join(root, "dist");
const MODULE = "millrace_bg.wasm";
/** The passes of wasm-opt after which a module packs smaller. Most others make it pack larger. */
const PACKING_PASSES = `rse remove-unused-brs remove-unused-names merge-blocks vacuum reorder-locals memory-packing
  duplicate-function-elimination reorder-functions-by-name`
  .split(/\s+/)
  .map((pass) => `--${pass}`);

/** Compiles a module, and puts it in `folder` with its bindings. */
function buildWasm(folder, profile, { cargoFlags = [], optimizerFlags } = {}) {
  // With the rlib that the tests need beside it, cargo would skip link-time optimization.
  run(
    "cargo",
    "rustc",
    "--lib",
    "--crate-type",
    "cdylib",
    "--target",
    WASM_TARGET,
    "--profile",
    profile,
    ...cargoFlags,
  );
  const target = resolve(root, process.env.CARGO_TARGET_DIR ?? "target");
  const compiled = join(target, WASM_TARGET, profile === "dev" ? "debug" : profile, "millrace.wasm");

  // The optimizer takes long, so a module that has not changed is kept.
  const stampFile = join(folder, ".built-from");
  const stamp = [profile, ...[compiled, "scripts/build.mjs", "package-lock.json"].map(changedAt)].join();
  if (existsSync(stampFile) && readFileSync(stampFile, "utf8") === stamp) return;
  rmSync(stampFile, { force: true });

  const flags = ["--target", "web", "--omit-default-module-path", "--experimental-reset-state-function"];
  run(installWasmBindgen(), compiled, ...flags, "--out-dir", folder);
  const module = join(folder, MODULE);
  if (optimizerFlags)
    runPackage("wasm-opt", module, ...optimizerFlags, "--strip-debug", "--strip-producers", "-o", module);
  writeFileSync(stampFile, stamp);
}

/** The default entry carries the module as text, which no bundler can lose. */
function inlineWasm() {
  const base64 = readFileSync(join(bindings, MODULE)).toString("base64");
  writeFileSync(join(bindings, "inline.js"), `export default "${base64}";\n`);
  writeFileSync(join(bindings, "inline.d.ts"), "declare const base64: string;\nexport default base64;\n");
}

/** The minifier leaves the views' HTML and CSS alone. */
function unindentTemplates(source, path) {
  return path.includes("/www/elements/") ? source.replace(/^ *\/\* .*\*\/$|^ +/gm, "") : undefined;
}

/** Empties the modules that are imported, but that nothing on a docs page calls. */
function leaveOut(path) {
  if (path.includes("/www/lib/programs/")) return "export const ProgramRuntime = null;";
  return path.endsWith("/www/elements/graph/svg.ts") ? "export const toSvg = null;" : null;
}

/** The path of an xz copy of the folder's module. */
function packed(folder) {
  const [module, copy] = [join(folder, MODULE), join(folder, `${MODULE}.xz`)];
  if (changedAt(copy) < changedAt(module)) {
    run("cargo", "run", "--quiet", "--release", "--package", "millrace-xz", module, copy, options.dev ? "0" : "6");
  }
  return copy;
}

/** Bundles a script of a docs page into dist/, and those that it loads on demand into dist/embed/. */
async function bundle(source, entryFileNames, folder) {
  const { build } = await import("vite");
  await build({
    configFile: false,
    logLevel: "warn",
    root,
    resolve: { alias: [{ find: /^.*\/wasm\/millrace\.js$/, replacement: join(folder, "millrace.js") }] },
    plugins: [
      { name: "unindent", enforce: "pre", transform: unindentTemplates },
      { name: "leave-out", enforce: "pre", load: leaveOut },
    ],
    build: {
      outDir: dist,
      emptyOutDir: false,
      modulePreload: false,
      rolldownOptions: {
        input: join(root, source),
        preserveEntrySignatures: "allow-extension",
        output: { entryFileNames, chunkFileNames: "embed/[name].js" },
      },
    },
  });
}

/** dist/embed.js, and in dist/embed/ the scripts and the modules that it loads. */
async function bundleEmbed() {
  const folder = existsSync(embedBindings) ? embedBindings : bindings;
  await bundle("www/embed.ts", "embed.js", folder);
  // Bundled with the player, the two would share a third file of helpers, and wait for it.
  await bundle("www/elements/job/unpack.ts", "embed/unpack.js", folder);
  cpSync(packed(folder), join(dist, "embed/common.wasm.xz"));
  cpSync(packed(bindings), join(dist, "embed/whole.wasm.xz"));
  cpSync(join(bindings, "millrace.js"), join(dist, "embed/whole.js"));
}

installPackages();
if (!options["skip-wasm"]) {
  installWasmTarget();
  if (options.dev) {
    buildWasm(bindings, "dev");
    rmSync(embedBindings, { recursive: true, force: true });
  } else {
    buildWasm(bindings, "release", { optimizerFlags: ["-O2"] });
    buildWasm(embedBindings, "embed", {
      cargoFlags: ["--no-default-features"],
      optimizerFlags: PACKING_PASSES,
    });
  }
  inlineWasm();
}
rmSync(dist, { recursive: true, force: true });
runPackage("tsc", "--project", "www");
for (const file of ["millrace.js", "millrace.d.ts", MODULE, "inline.js", "inline.d.ts"]) {
  cpSync(join(bindings, file), join(dist, "wasm", file));
}
cpSync(join(root, "www/lib/pipeline.schema.json"), join(dist, "pipeline.schema.json"));
await bundleEmbed();
