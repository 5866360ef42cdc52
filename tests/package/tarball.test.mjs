// The packed package in each host that users have, with no set-up for it.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import * as esbuild from "esbuild";
import * as vite from "vite";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import webpack from "webpack";
import { root } from "../../scripts/tools.mjs";
import { eventually } from "../browser/checks.mjs";
import { docsPage } from "../browser/docs-site.mjs";
import { openBrowser, STRICT_POLICY } from "../browser/harness.mjs";
import { serve } from "../browser/static-server.mjs";
import { createApp, run } from "./app.mjs";

const { devDependencies } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
const tool = (name, ...args) => run(root, ["npm", "exec", "--no", "--", name, ...args]);

let app;
let tarball;
let browser;
beforeAll(async () => {
  app = createApp();
  const packed = await run(root, ["npm", "pack", "--ignore-scripts", "--silent", "--pack-destination", app.folder]);
  tarball = join(app.folder, packed);
  await app.install([tarball, ...["react", "react-dom"].map((name) => `${name}@${devDependencies[name]}`)]);
  app.write("main.js", 'import { shout } from "./job.js"; shout().then((word) => document.body.append(word));');
  app.write(
    "element.js",
    `import "millrace/element";
     const job = "SELECT UPPER('millrace') AS word";
     document.body.append(Object.assign(document.createElement("millrace-job"), { job, panels: "output" }));`,
  );
  browser = await openBrowser();
}, 300_000);
afterAll(async () => {
  await browser?.close();
  app?.remove();
});

const expectWord = (url) => browser.visit(url, (page) => page.getByText(/MILLRACE/).waitFor());

/** Serves a bundler's output under the strict policy, with a page for its entry script. */
async function host(folder, script) {
  const server = await serve(folder, { headers: { "Content-Security-Policy": STRICT_POLICY } });
  onTestFinished(server.close);
  if (script) server.pages.set("/index.html", docsPage("", script));
  return server.url;
}

describe("the tarball", () => {
  test("passes publint", () => expect(tool("publint", "--strict", tarball)).resolves.toContain("All good"));

  test("has types that resolve", async () => {
    // The package is ES modules only, which its Node versions can `require` too.
    const flags = [
      "--ignore-rules",
      "cjs-resolves-to-esm",
      "--exclude-entrypoints",
      "millrace.wasm",
      "pipeline.schema.json",
    ];
    expect(await tool("attw", tarball, ...flags)).toContain("No problems found");
  });

  test("has types that compile on their own, with no `any`", async () => {
    app.write(
      "typed.ts",
      `import { type JobSnapshot, TableEnvironment } from "millrace";
       import { init } from "millrace/slim";
       import { upgradeCodeBlocks } from "millrace/element";
       import "millrace/overview";
       await init(new URL("millrace.wasm", import.meta.url));
       export const snapshots: JobSnapshot[] = TableEnvironment.create().executeSql("").map((job) => job.snapshot());
       upgradeCodeBlocks("sql", { knobs: [{ key: "parallelism.default", max: 4 }] });
       const element = document.createElement("millrace-job");
       element.speed = 2;
       // @ts-expect-error
       element.metrics = "flink-3";
       document.addEventListener("millrace-ready", ({ detail }) => detail.jobs[0]?.cancel());`,
    );
    const compilerOptions = { strict: true, noEmit: true, module: "nodenext", target: "es2022", types: [] };
    app.write("tsconfig.json", JSON.stringify({ compilerOptions, files: ["typed.ts"] }));
    const files = (await tool("tsc", "--project", app.folder, "--listFiles")).split(/\r?\n/);
    const ours = files.filter((file) => file.includes("node_modules/millrace/"));
    expect(ours.length).toBeGreaterThan(20);
    const withoutComments = (file) => readFileSync(file, "utf8").replace(/\/\*.*?\*\//gs, "");
    expect(ours.filter((file) => /\bany\b/.test(withoutComments(file)))).toEqual([]);
  });

  test("has the files of a docs page, and not the playground", () => {
    const dist = join(app.folder, "node_modules/millrace/dist");
    expect(readdirSync(join(dist, "embed"))).toEqual([
      "common.wasm.xz",
      "player.js",
      "unpack.js",
      "whole.js",
      "whole.wasm.xz",
    ]);
    expect(readdirSync(dist)).toContain("embed.js");
    expect(readdirSync(dist)).not.toContain("playground");
  });
});

describe("in Node", () => {
  test("a job runs", async () => {
    expect(await app.node('console.log(await (await import("./job.js")).shout())')).toBe("MILLRACE");
  });

  test.each(["bytes", "new WebAssembly.Module(bytes)"])("the slim entry takes %s", async (source) => {
    const code = `
      import { readFileSync } from "node:fs";
      import { init, TableEnvironment } from "millrace/slim";
      const bytes = readFileSync(new URL(import.meta.resolve("millrace/millrace.wasm")));
      await init().catch(({ message }) => console.log(message));
      await init(${source});
      console.log(TableEnvironment.create().executeSql("SELECT 1").length);`;
    expect(await app.node(code)).toMatch(/needs the module.*\n1$/);
  });

  test("the elements can be imported, as in server-side rendering", async () => {
    const code = `
      import { upgradeCodeBlocks } from "millrace/element";
      import "millrace/overview";
      console.log(upgradeCodeBlocks("sql").length);`;
    expect(await app.node(code)).toBe("0");
  });

  test("a playing environment keeps the process alive, and a paused one does not", async () => {
    const code = `
      import { init, TableEnvironment } from "millrace";
      await init();
      const env = TableEnvironment.create();
      env.subscribe(() => env.clock.playing && env.clock.timeMs > 200 && env.pause());
      env.play();
      process.on("exit", () => console.log(env.clock.timeMs > 200));`;
    expect(await app.node(code)).toBe("true");
  });

  test.each([
    ["disposed", "env.dispose()"],
    ["left to the garbage collector", ""],
  ])("10,000 environments that are %s leave memory flat", async (_, ending) => {
    const code = `
      import { init, TableEnvironment } from "millrace";
      await init();
      const operators = [{ name: "in", kind: "source", rate: 10 }, { name: "out", kind: "sink", inputs: ["in"] }];
      async function memoryAfter(environments) {
        for (let made = 1; made <= environments; made++) {
          const env = TableEnvironment.create();
          env.writeFile("/data.csv", "x".repeat(2000));
          env.submit({ operators });
          env.play();
          env.pause();
          env.advance("1 s");
          ${ending};
          if (made % 200 === 0) await new Promise((resume) => setTimeout(resume, 5, gc()));
        }
        const { heapUsed, external } = process.memoryUsage();
        return heapUsed + external;
      }
      const before = await memoryAfter(2000);
      console.log((await memoryAfter(10000)) - before);`;
    // `external` has the wasm memory. Were each environment's file alone to stay, it would grow by 20 MB.
    expect(Number(await app.node(code, "--expose-gc"))).toBeLessThan(4_000_000);
  });
});

describe("in Vite", () => {
  const config = (entry) => {
    app.write(
      "index.html",
      docsPage("", `/${entry}`).replace("<title>", '<link rel="icon" href="/favicon.ico"><title>'),
    );
    app.write("favicon.ico", "");
    return { root: app.folder, configFile: false, logLevel: "error" };
  };

  async function built(entry) {
    await vite.build(config(entry));
    return host(join(app.folder, "dist"));
  }

  const ENTRIES = ["main.js", "slim.js", "worker-page.js", "element.js"];

  test.each(ENTRIES)("%s runs once built", async (entry) => expectWord(await built(entry)));

  test.each(ENTRIES)("%s runs on the dev server", async (entry) => {
    const server = await vite.createServer({ ...config(entry), server: { host: "127.0.0.1", port: 0 } });
    onTestFinished(() => server.close());
    await server.listen();
    await expectWord(server.resolvedUrls.local[0]);
  });

  test("React in strict mode starts the job once, however often it renders", async () => {
    app.write(
      "react.jsx",
      `import { StrictMode, useState } from "react";
       import { createRoot } from "react-dom/client";
       import { Lesson } from "./lesson.jsx";
       function App() {
         const [[starts, renders], setCounts] = useState([0, 0]);
         return <>
           <button onClick={() => setCounts([starts, renders + 1])}>{starts} started, {renders} clicked</button>
           <Lesson key={renders > 1} onReady={() => setCounts([starts + 1, renders])} />
         </>;
       }
       createRoot(document.querySelector("main")).render(<StrictMode><App /></StrictMode>);`,
    );
    // Strict mode mounts twice only in development.
    const server = await vite.createServer({ ...config("react.jsx"), server: { host: "127.0.0.1", port: 0 } });
    onTestFinished(() => server.close());
    await server.listen();
    await browser.visit(server.resolvedUrls.local[0], async (page) => {
      await page.getByText("1 started, 0 clicked").waitFor();
      const job = await page.evaluateHandle(() => document.querySelector("millrace-job").jobs[0]);
      await page.getByText("1 started, 0 clicked").click();
      await eventually(() => job.evaluate((job) => job.rowCount)).toBeGreaterThan(20);
      expect(await job.evaluate((job) => job === document.querySelector("millrace-job").jobs[0])).toBe(true);

      await page.getByText("1 started, 1 clicked").click();
      await page.getByText("2 started, 2 clicked").waitFor();
      expect(await job.evaluate((job) => job.environment.clock.playing)).toBe(false);
    });
  });
});

test.each(["main.js", "worker-page.js", "element.js"])("in webpack, %s runs", async (entry) => {
  const path = join(app.folder, `webpack-${entry}`);
  const stats = await promisify(webpack)({
    mode: "production",
    context: app.folder,
    entry: `./${entry}`,
    output: { path, publicPath: "/" },
    performance: false,
  });
  expect(stats.toString("errors-warnings")).toBe("webpack compiled successfully");
  await expectWord(await host(path, "/main.js"));
});

test.each(["main.js", "element.js"])("in esbuild, %s runs", async (entry) => {
  const outdir = join(app.folder, "esbuild");
  const { warnings } = await esbuild.build({ entryPoints: [join(app.folder, entry)], bundle: true, outdir });
  expect(warnings).toEqual([]);
  await expectWord(await host(outdir, `/${entry}`));
});
