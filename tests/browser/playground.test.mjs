import { describe, expect, test } from "vitest";
import { accessibilityViolations, eventually } from "./checks.mjs";
import { findBrowser } from "./harness.mjs";
import {
  button,
  clusterJob,
  drop,
  editor,
  notices,
  numbers,
  openLesson,
  playgroundSite,
  script,
  showsJob,
  snapshot,
  tab,
  write,
} from "./playground-support.mjs";

const visit = playgroundSite();

const cell = (page, label) => page.locator(`millrace-tasks td[data-label="${label}"] > span`).first();
const counter = async (page, label) => Number((await cell(page, label).textContent()).replaceAll(",", ""));
const mistake = (page) => page.locator("#mistake").textContent();

async function rises(read) {
  const before = await read();
  await eventually(read).toBeGreaterThan(before);
}

describe("the playground", () => {
  test("opens on a job whose counters rise, and are zeros in the Flink 1 view", () =>
    visit(async (page) => {
      await page.getByRole("heading", { name: "Why does my job show 0 records?" }).waitFor();
      await rises(() => counter(page, "Records received"));
      await rises(() => counter(page, "Records sent"));
      const counted = await counter(page, "Records received");

      await page.getByRole("radio", { name: "Flink 1" }).check();
      await eventually(() => page.locator("millrace-tasks .counter > span").allTextContents()).toEqual([
        "0 B",
        "0",
        "0 B",
        "0",
      ]);
      await eventually(() => page.getByRole("list", { name: "Findings" }).textContent()).toContain(
        "Zeros on a working job",
      );

      await page.getByRole("radio", { name: "Complete" }).check();
      await eventually(() => counter(page, "Records received")).toBeGreaterThanOrEqual(counted);
    }));

  test("leads from each lesson to the next, and each one starts", { timeout: 300_000 }, () =>
    visit(async (page) => {
      await button(page, "Lessons").click();
      const questions = await page.locator(".tile:has(.number) b").allTextContents();
      await page.keyboard.press("Escape");
      expect(questions.length).toBeGreaterThan(6);
      for (const [index, question] of questions.entries()) {
        if (index) await page.getByRole("link", { name: "Next lesson" }).click();
        await page.getByRole("heading", { name: question }).waitFor();
        expect([await mistake(page), await page.locator(".blank").count()], question).toEqual(["", 0]);
      }
    }),
  );

  test("shows printed lines and committed files, and stops the clock when the job has finished", () =>
    visit(async (page) => {
      await openLesson(page, "When do my files appear?");
      await page.getByLabel("Speed").selectOption("60");
      await button(page, "Play").waitFor();
      expect((await snapshot(page)).state).toBe("FINISHED");
      await eventually(() => page.getByRole("group", { name: "Printed" }).textContent()).toContain("+I[");
      await eventually(() => page.getByRole("group", { name: "Committed files" }).textContent()).toContain(
        "/out/paid/part-",
      );
    }));

  test("shows rows for a bare SELECT, a plan for EXPLAIN, and each of several jobs", () =>
    visit(async (page) => {
      await write(page, numbers("first"));
      await eventually(() => page.locator("millrace-output tbody tr").count()).toBeGreaterThan(1);
      await write(
        page,
        `${numbers("first")} EXPLAIN SELECT word FROM numbers; SET 'pipeline.name' = 'second'; SELECT 1;`,
      );
      await showsJob(page, "second");
      expect(await page.locator(".explained").textContent()).toContain("numbers");
      await page.getByLabel("The script starts 2 jobs").selectOption({ index: 0 });
      await showsJob(page, "first");
    }));

  test("says what happened after a crash, and starts again with the draft kept", () =>
    visit(
      async (page) => {
        await write(page, numbers("kept"));
        await showsJob(page, "kept");
        const restart = () => button(page, "Restart").click();
        const provocations = {
          environmenthandle_new: restart,
          environmenthandle_executeSql: restart,
          environmenthandle_millis: restart,
          overviewhandle_new: restart,
          overviewhandle_paint: () => {},
          jobhandle_snapshot: () => {},
          searchOptions: () => tab(page, "Config"),
          importJob: () => drop(page, { "job.json": '{"nodes": []}' }),
        };
        for (const [trapped, provoke] of Object.entries(provocations)) {
          await page.evaluate((name) => Object.assign(window, { trapped: name }) && 0, trapped);
          await provoke();
          await eventually(() => notices(page)).toContain("An internal error stopped the job");
          expect(await script(page)).toBe(numbers("kept"));
          await button(page, "Start again").click();
          await rises(() => counter(page, "Records received"));
        }
      },
      {
        expected: /Millrace has a bug/,
        // No input is known to crash the module, so one call into it is made to trap.
        before: (page) =>
          page.addInitScript(() => {
            const { get } = Object.getOwnPropertyDescriptor(WebAssembly.Instance.prototype, "exports");
            const trappable = ([name, call]) => [
              name,
              typeof call !== "function"
                ? call
                : (...args) => {
                    if (window.trapped !== name) return call(...args);
                    window.trapped = undefined;
                    throw new WebAssembly.RuntimeError("unreachable");
                  },
            ];
            Object.defineProperty(WebAssembly.Instance.prototype, "exports", {
              get() {
                return Object.fromEntries(Object.entries(get.call(this)).map(trappable));
              },
            });
          }),
      },
    ));

  test.each([
    ["light", 1440],
    ["dark", 1440],
    ["light", 360],
  ])(
    "is accessible in every view, and no wider than its window, in %s at %i px",
    { timeout: 300_000 },
    (colorScheme, width) =>
      visit(
        async (page) => {
          const check = async (view) => {
            expect(await accessibilityViolations(page), view).toEqual([]);
            expect(await page.evaluate(() => document.documentElement.scrollWidth), view).toBe(width);
          };
          await button(page, "Pause").click();
          await check("a lesson");
          await write(page, `SET 'checkpointing.interval' = '1 s';\n${numbers("a")} SELECT nope FROM numbers;`);
          await drop(page, { "a.csv": "a;b\n1;2,5\n" });
          await button(page, "Query it").waitFor();
          await check("a file, its table and a mistake");
          await tab(page, "Config");
          await check("the configuration");
          for (const dialog of ["Lessons", "Import a job", "Export", "Share"]) {
            await button(page, dialog).click();
            await check(dialog);
            await button(page, "Close").click();
          }
          await drop(page, { "job.json": clusterJob("slow-sink.job") });
          await button(page, "Try it").first().waitFor({ timeout: 60_000 });
          await button(page, "Pause").click();
          await check("an imported job");
          await tab(page, "Sizing");
          await button(page, "Find the size").click();
          await button(page, "Apply here").waitFor({ timeout: 60_000 });
          await check("sizing");
          await button(page, "Try it").first().click();
          await button(page, "Pause").click();
          await check("a trial");
        },
        { colorScheme, viewport: { width, height: 900 } },
      ),
  );
});

describe("the editor", () => {
  test("shows a mistake in place while the last good job keeps running", () =>
    visit(async (page) => {
      const original = await script(page);
      await write(page, original.replace("> 30000", "!= 30000"));
      await eventually(() => mistake(page)).toContain("<>");
      expect(await page.locator(".cm-lintRange-error").textContent()).toContain("!=");
      await rises(() => counter(page, "Records received"));

      await write(page, original.replace("big-orders", "mended"));
      await showsJob(page, "mended");
      expect(await mistake(page)).toBe("");
    }));

  test("places a pipeline's mistakes, in its JSON and in its fields", () =>
    visit(async (page) => {
      await write(page, '{\n  "name": "x"\n  "operators": []\n}');
      await eventually(() => mistake(page)).toContain("Line 3");
      await write(page, '{ "operators": [\n{ "name": "a", "kind": "source",\n"rte": 5 }] }');
      await eventually(() =>
        page
          .locator(".cm-lintRange-error")
          .allTextContents()
          .then((parts) => parts.join("")),
      ).toBe('"rte": 5');
      expect(await mistake(page)).toContain("rate");
    }));

  test("marks a key that Flink would ignore", () =>
    visit(async (page) => {
      await write(page, `SET 'checkpointing.interval' = '1 s';\n${numbers("a")}`);
      await page.locator(".cm-lintRange-warning").first().hover();
      await eventually(() => page.locator(".cm-diagnostic").textContent()).toContain(
        "execution.checkpointing.interval",
      );
    }));

  test("completes tables, columns, functions, keys and their values", () =>
    visit(async (page) => {
      const table = "CREATE TABLE orders (quantity INT, `value` INT) WITH ('connector' = 'datagen');\n";
      for (const [before, typed, completed] of [
        [`${table}SELECT 1 FROM `, "ord", "orders"],
        [`${table}SELECT `, "quan", "quantity"],
        [`${table}SELECT 1 FROM orders o WHERE o`, ".va", ".`value`"],
        ["SELECT ", "char_len", "CHAR_LENGTH"],
        ["SET '", "parallelism.d", "parallelism.default"],
        [`${table}SET '`, "millrace.table.orders.ra", "millrace.table.orders.rate"],
        ["SET 'execution.checkpointing.mode' = '", "at_", "AT_LEAST_ONCE"],
        ['{ "config": { "', "parallelism.d", "parallelism.default"],
        ['{ "operators": [{ "kind": "', "tra", "transform"],
      ]) {
        await write(page, before);
        await editor(page).pressSequentially(typed);
        const first = page.getByRole("listbox").getByRole("option").first();
        await eventually(() => first.textContent()).toContain(completed.replace(/^\.|`/g, ""));
        await first.click();
        expect(await script(page)).toBe(before + completed);
      }
    }));
});

describe("the Config tab", () => {
  const row = (page, key) =>
    page.locator(".option").filter({ has: page.locator(".key").getByText(key, { exact: true }) });
  const control = (page, key) => page.getByLabel(key, { exact: true });
  const vertices = async (page) => (await snapshot(page)).vertices;

  test("changes the job through typed controls, and the script where that sets the key", () =>
    visit(async (page) => {
      await tab(page, "Config");
      await page.getByRole("switch", { name: "pipeline.operator-chaining.enabled" }).uncheck();
      await eventually(async () => (await vertices(page)).length).toBe(3);
      await page.getByRole("spinbutton", { name: "parallelism.default", exact: true }).fill("5");
      await page.keyboard.press("Enter");
      await eventually(async () => (await vertices(page))[0].parallelism).toBe(5);

      await page.getByRole("searchbox").fill("checkpointing interval");
      await control(page, "execution.checkpointing.interval").fill("1.5");
      await page.keyboard.press("Enter");
      await eventually(() => row(page, "execution.checkpointing.interval").getByRole("alert").textContent()).toContain(
        "1500 ms",
      );
      await control(page, "Unit of execution.checkpointing.interval").selectOption("min");
      await control(page, "execution.checkpointing.interval").fill("2");
      await page.keyboard.press("Enter");
      await eventually(async () => (await snapshot(page)).checkpoints.enabled).toBe(true);
      await button(page, "Reset execution.checkpointing.interval").click();
      await eventually(async () => (await snapshot(page)).checkpoints.enabled).toBe(false);

      await tab(page, "Script");
      expect(await script(page)).toContain("SET 'parallelism.default' = '5';");
    }));

  test("gives each key of a dropped file and of the script its verdict", () =>
    visit(async (page) => {
      await write(page, `SET 'checkpointing.interval' = '1 s';\n${numbers("a")}`);
      await drop(page, { "config.yaml": "rest:\n  port: 8081\nstate.backend.async: true\nparallelism.default: 3\n" });
      await eventually(async () => (await vertices(page))[0].parallelism).toBe(3);
      const verdicts = ["parallelism.default", "rest.port", "state.backend.async", "checkpointing.interval"].map(
        (key) => row(page, key).locator(".badge").textContent(),
      );
      expect(await Promise.all(verdicts)).toEqual(["simulated", "no effect here", "removed in Flink 2", "unknown"]);
      expect(await row(page, "checkpointing.interval").textContent()).toContain("set in line 1");

      await row(page, "checkpointing.interval").getByRole("button", { name: "Use that key" }).click();
      await eventually(async () => (await snapshot(page)).checkpoints.enabled).toBe(true);
    }));

  test("takes nothing from a file with a bad value, and names the lines that Flink would misread", () =>
    visit(async (page) => {
      await drop(page, { "config.yaml": "pipeline.name: a\nparallelism.default: many\n" });
      await eventually(() => notices(page)).toMatch(/config.yaml was not opened.*many/s);
      expect(page.url()).not.toContain("#/draft");
      await drop(page, { "flink-conf.yaml": "rest.port: 1\npipeline.name: a#b\n" });
      await eventually(() => notices(page)).toContain("Line 2");
    }));
});

test("the harness says how to get a browser", () => {
  expect(() => findBrowser({ CHROME_BIN: "no-such-browser" })).toThrow("playwright-core install chromium");
});
