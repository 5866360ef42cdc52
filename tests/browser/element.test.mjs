import { inflateSync } from "node:zlib";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { examples } from "../docs/examples.mjs";
import { accessibilityViolations, eventually } from "./checks.mjs";
import { block, dist, escaped, openDocsSite, whenReady } from "./docs-site.mjs";
import { serve } from "./static-server.mjs";

let site;
beforeAll(async () => {
  site = await openDocsSite();
});
afterAll(() => site?.close());

const SCRIPT = `-- Orders that matter
CREATE TABLE orders (id INT) WITH ('connector' = 'datagen', 'rows-per-second' = '20');
SELECT id FROM orders WHERE id > 0;`;

const PIPELINE = {
  name: "slow-sink",
  operators: [
    { name: "orders", kind: "source", rate: 1000, recordBytes: 500 },
    { name: "db", kind: "sink", cost: "5 ms", inputs: [{ from: "orders", partition: "rebalance" }] },
  ],
};

const FAR = "<br>".repeat(300);

const button = (page, name) => page.getByRole("button", { name, exact: true });
const onJob = (page, read) => page.evaluate(`(${read})(document.querySelector("millrace-job").jobs[0])`);
const snapshot = (page) => onJob(page, (job) => job.snapshot());
const clock = (page) => onJob(page, (job) => job.environment.clock);
const timeMs = async (page) => (await clock(page)).timeMs;
const isPlaying = async (page) => (await clock(page)).playing;

/** As `site.show`, once the job is on screen. */
const running = (body, use, options) => site.show(body, (page) => whenReady(page).then(() => use(page)), options);

describe("what it runs", () => {
  test("a code block, live, with only its own files", () =>
    running(block(SCRIPT), async (page) => {
      expect(await page.locator(".card").count()).toBe(1);
      expect(await page.locator("code").first().isVisible()).toBe(true);
      await eventually(() => page.locator("millrace-output tbody tr").count()).toBe(8);
      const files = ["/embed.js", "/embed/common.wasm.xz", "/embed/player.js", "/embed/unpack.js", "/index.html"];
      expect(site.server.requests.toSorted()).toEqual(files);
    }));

  test("everyday SQL and pipelines without the whole module", () => {
    const script = `SET 'parallelism.default' = '2';
      CREATE TABLE clicks (id INT, page STRING, ts TIMESTAMP(3), WATERMARK FOR ts AS ts) WITH (
        'connector' = 'kafka', 'topic' = 'clicks', 'properties.bootstrap.servers' = 'kafka:9092', 'format' = 'json',
        'scan.startup.mode' = 'earliest-offset');
      CREATE TABLE people (id INT, name STRING) WITH ('connector' = 'faker', 'rows-per-second' = '5',
        'fields.id.expression' = '#{number.numberBetween ''1'',''9''}', 'fields.name.expression' = '#{regexify ''[a-z]{4}''}');
      SELECT DATE_FORMAT(window_end, 'HH:mm:ss'), ROUND(AVG(id * 1.5), 1), COUNT(DISTINCT page)
      FROM TUMBLE(TABLE clicks, DESCRIPTOR(ts), INTERVAL '1' SECOND) GROUP BY window_start, window_end;
      SELECT * FROM (SELECT UPPER(name), page, ROW_NUMBER() OVER (PARTITION BY name ORDER BY page) AS place
        FROM clicks JOIN people USING (id) WHERE page NOT LIKE 'x%') WHERE place < 3;`;
    const attributes = 'start="5 s" panels="findings" playground="/"';
    return site.show(block(script, attributes) + block(PIPELINE, attributes), async (page) => {
      await whenReady(page, 2);
      expect(site.server.requests).not.toContain("/embed/whole.js");
    });
  });

  test.each([
    ["as it is planned", "SELECT MD5('a') AS answer", "0cc175b9c0f1b6a831c399e269772661"],
    [
      "at its first row",
      `${SCRIPT.split("SELECT")[0]} SELECT 'a' || CAST(id AS STRING) LIKE '_%' AS answer FROM orders`,
      "true",
    ],
    [
      "for a setting",
      "SET 'table.local-time-zone' = 'Asia/Tokyo'; SELECT FROM_UNIXTIME(0) AS answer",
      "1970-01-01 09:00:00",
    ],
  ])("a job that needs the whole module %s, and its neighbour too", (_, script, answer) =>
    site.show(block(SCRIPT, 'panels="output"') + block(script, 'panels="output"'), async (page) => {
      await page.getByRole("cell", { name: answer }).first().waitFor();
      await eventually(() => onJob(page, (job) => job?.rowCount)).toBeGreaterThan(0);
      expect(await page.evaluate(() => events.map(({ type }) => type))).toEqual(["millrace-ready", "millrace-ready"]);
      expect(site.server.requests.filter((path) => path === "/embed/whole.wasm.xz")).toHaveLength(1);
    }),
  );

  test("nothing without JavaScript, where the code block is still there", () =>
    site.show(block(SCRIPT), async (page) => expect(await page.locator("code").innerText()).toBe(SCRIPT), {
      javaScriptEnabled: false,
    }));

  const lines = SCRIPT.split("\n").map(escaped);
  const each = (line) => lines.map(line).join("");
  test.each([
    ["lines that end in <br>", `<pre><code>${each((line) => `<span>${line}<br></span>`)}</code></pre>`],
    ["a block for each line", `<pre><code>${each((line) => `<div><div>${line}</div></div>`)}</code></pre>`],
    ["numbered lines", `<pre>${each((line, index) => `<span class="ln">${index}</span>${line}\n`)}</pre>`],
    ["a column of numbers", `<table><tr><td><pre>1\n2\n3</pre><td><pre>${lines.join("\n")}</pre></table>`],
    ["a title and a button", `<div><b>orders.sql</b><pre>${lines.join("\n")}<button>Copy</button></pre></div>`],
    ["several blocks", each((line) => `<pre>${line}</pre><p>Then:</p>`)],
    ["bare text", lines.join("\n")],
  ])("highlighted code with %s", (_, code) =>
    running(`<millrace-job editable>${code}</millrace-job>`, async (page) => {
      await button(page, "Edit").click();
      expect((await page.getByRole("textbox").inputValue()).trim()).toBe(SCRIPT);
    }),
  );

  test("a file named by `src`, as Windows saves it", () => {
    site.server.pages.set("/job.json", `\ufeff${JSON.stringify(PIPELINE, null, 2).replaceAll("\n", "\r\n")}`);
    return running('<millrace-job src="job.json"></millrace-job>', async (page) => {
      expect((await snapshot(page)).name).toBe("slow-sink");
      expect(await page.getByRole("textbox").inputValue()).toContain('"name": "slow-sink"');
    });
  });

  test("a `job` property that was set before the element was defined, and then another", () =>
    site.show(
      "<millrace-job></millrace-job>",
      async (page) => {
        await page.locator("millrace-job").evaluate((element, job) => Object.assign(element, { job }), PIPELINE);
        await page.addScriptTag({ type: "module", url: "/embed.js" });
        await whenReady(page);
        expect((await snapshot(page)).name).toBe("slow-sink");
        await page.locator("millrace-job").evaluate((element, job) => Object.assign(element, { job }), SCRIPT);
        await whenReady(page, 2);
        expect((await snapshot(page)).name).toBe("collect");
      },
      { script: "" },
    ));

  test("a code block that changes, but not one that is only highlighted", () =>
    running(block(SCRIPT), async (page) => {
      const job = await page.evaluateHandle(() => document.querySelector("millrace-job").jobs[0]);
      const code = page.locator("millrace-job > pre > code");
      await code.evaluate((code, html) => Object.assign(code, { innerHTML: html }), `<b>${escaped(SCRIPT)}</b>`);
      expect(await job.evaluate((job) => job === document.querySelector("millrace-job").jobs[0])).toBe(true);
      await code.evaluate((code) => code.replaceChildren("SELECT 'other' AS word"));
      await page.getByRole("cell", { name: "other" }).waitFor();
      await eventually(() => isPlaying(page)).toBe(false);
    }));

  test("each job of a script, and its plans", () =>
    running(block(`${SCRIPT} SELECT 1; EXPLAIN SELECT id FROM orders;`), async (page) => {
      expect(await page.locator("millrace-overview").count()).toBe(2);
      expect(await page.locator("millrace-player pre").first().textContent()).toContain("TableSourceScan");
    }));

  test("one of many jobs at a time", () =>
    running(block("SELECT 1; SELECT 2; SELECT 3; SELECT 4;", 'panels="output"'), async (page) => {
      await eventually(() => page.getByRole("cell").allTextContents()).toEqual(["1"]);
      await page.getByRole("combobox", { name: "Job" }).selectOption("Job 4 of 4");
      await eventually(() => page.getByRole("cell").allTextContents()).toEqual(["4"]);
    }));

  test("the fenced blocks of one language, each once", () =>
    site.show(
      `<pre><code class="language-flink">SELECT 1</code></pre>
       <div class="language-flink"><button>Copy</button><pre><code class="language-flink">SELECT 2</code></pre></div>
       <pre data-language="flink">SELECT 3</pre>
       <pre><code class="language-sql">SELECT 4</code></pre><code class="language-flink">inline</code>`,
      async (page) => {
        const upgrade = `import("/embed.js").then((embed) => embed.upgradeCodeBlocks("flink", { panels: "output" }).length)`;
        expect([await page.evaluate(upgrade), await page.evaluate(upgrade)]).toEqual([3, 0]);
        await eventually(() => page.getByRole("cell").allTextContents()).toEqual(["1", "2", "3"]);
      },
    ));

  test.each(examples("element.md", "html"))("example %# of its docs page", async ({ code }) => {
    const script = code.includes("<script") ? "" : undefined;
    const check = async (page) => {
      await eventually(async () => Object.values((await snapshot(page)).sinks)[0].records).toBeGreaterThan(0);
      expect(await page.evaluate(() => events.map(({ type }) => type))).toEqual(["millrace-ready"]);
    };
    await running(code.replace("/millrace/", "/"), check, { script });
  });
});

describe("the author's options", () => {
  test("choose the panels, the view, the start and the speed", () => {
    const options = `panels="header graph" metrics="flink-1" autoplay="false" start="90 s" speed="5"
      config='{"pipeline.name": "mine"}'`;
    return running(block(SCRIPT, options), async (page) => {
      expect(await page.getByRole("timer").textContent()).toBe("01:30.0");
      expect(await page.locator(".counter b").allTextContents()).toEqual(["0", "0"]);
      expect(await page.locator("code:visible, millrace-tasks, textarea").count()).toBe(0);
      expect(await button(page, "Edit").count()).toBe(0);
      expect((await snapshot(page)).name).toBe("mine");
      expect(await isPlaying(page)).toBe(false);
      await button(page, "Play").click();
      expect(await clock(page)).toMatchObject({ playing: true, speed: 5 });
    });
  });

  test("knobs start at the script's settings, and override them", () => {
    const knobs = `autoplay="false" start="5 s" knobs="parallelism.default: 1..4 (Parallelism);
      pipeline.operator-chaining.enabled; execution.checkpointing.interval: 1 s, 10 s (Interval)"`;
    return running(block(`SET 'parallelism.default' = '2';\n${SCRIPT}`, knobs), async (page) => {
      const shape = async () => (await snapshot(page)).vertices.map(({ parallelism }) => parallelism);
      expect(await shape()).toEqual([2, 1]);
      await page.getByRole("slider", { name: "Parallelism" }).press("ArrowRight");
      await eventually(shape).toEqual([3, 1]);
      await page.getByRole("switch", { name: "pipeline.operator-chaining.enabled" }).uncheck();
      await eventually(shape).toEqual([3, 3, 1]);

      const interval = page.getByRole("slider", { name: "Interval" });
      expect(await interval.getAttribute("aria-valuetext")).toBe("not set");
      await interval.press("ArrowRight");
      await eventually(async () => (await snapshot(page)).checkpoints.completed).toBeGreaterThan(2);
      await interval.press("ArrowLeft");
      await eventually(async () => (await snapshot(page)).checkpoints.enabled).toBe(false);

      await button(page, "Reset").click();
      await eventually(shape).toEqual([2, 1]);
      expect(await page.getByRole("switch").isChecked()).toBe(true);
    });
  });

  test("knobs for a rate and a cost change the running job, and outlast a restart", () => {
    const knobs = 'autoplay="false" knobs="millrace.table.orders.rate; millrace.table.db.cost: 1..8 ms"';
    return running(block(PIPELINE, knobs), async (page) => {
      const figures = async () => {
        const { timeMs, sources, vertices } = await snapshot(page);
        return [timeMs, sources.orders.rate, vertices[1].operators[0].costMs];
      };
      await button(page, "Step").click();
      for (const slider of await page.getByRole("slider").all()) await slider.press("ArrowLeft");
      await eventually(figures).toEqual([1000, 700, 4]);
      await button(page, "Restart").click();
      await eventually(figures).toEqual([0, 700, 4]);
    });
  });

  test("readers can edit, and a mistake leaves the last good job running", () =>
    running(block(SCRIPT, "editable"), async (page) => {
      await button(page, "Edit").click();
      expect(await page.locator("millrace-job > pre").isVisible()).toBe(false);
      const box = page.getByRole("textbox");
      await box.fill(SCRIPT.replace("SELECT id", "SELECT idd"));
      await page.getByText("Line 3, column 8.").waitFor();
      await button(page, "Show me").click();
      expect(await box.evaluate((box) => box.value.slice(box.selectionStart, box.selectionEnd))).toBe("idd");
      const before = await timeMs(page);
      await eventually(() => timeMs(page)).toBeGreaterThan(before);

      await box.fill("SELECT '<img src=x onerror=alert(1)>' AS markup");
      await page.getByRole("cell", { name: "<img src=x" }).waitFor();
      expect(await page.locator("img, .problem").count()).toBe(0);
      await button(page, "Reset").click();
      await page.locator("millrace-job > pre").waitFor();
    }));

  test("the playground's link has the reader's settings, and no password", () => {
    const options = `playground="/play/#old" start="2 s" knobs="parallelism.default"
      config='{"s3.secret-key": "hunter2"}'`;
    return running(block(`SET 'my.password' = 'hunter2';\n${SCRIPT}`, options), async (page) => {
      const linked = async () => {
        const { pathname, hash } = new URL(await page.getByRole("link").getAttribute("href"));
        return { pathname, ...JSON.parse(inflateSync(Buffer.from(hash.replace("#v1=", ""), "base64url"))) };
      };
      await page.getByRole("slider").press("ArrowRight");
      await eventually(linked).toMatchObject({
        pathname: "/play/",
        timeMs: 2000,
        config: { "parallelism.default": "2" },
      });
      expect((await linked()).text).toContain(SCRIPT);
      expect(JSON.stringify(await linked())).not.toContain("hunter2");
    });
  });
});

describe("as a guest on a page", () => {
  test("it loads when it is scrolled near, once for all elements", () =>
    site.show(`${FAR}${block(SCRIPT, 'panels="header"').repeat(2)}`, async (page) => {
      await page.getByText("Loading the job").first().waitFor();
      await page.waitForTimeout(300);
      expect(site.server.requests).toEqual(["/index.html", "/embed.js"]);
      await page.locator("millrace-job").last().scrollIntoViewIfNeeded();
      await whenReady(page, 2);
      expect(site.server.requests).toHaveLength(5);
    }));

  test("off screen or in a hidden tab it sets no timer and asks for no frame", () =>
    running(block(SCRIPT) + FAR, async (page) => {
      const expectRest = async () => {
        await eventually(() => isPlaying(page)).toBe(false);
        await page.waitForTimeout(200);
        await page.evaluate(() => Object.assign(window, { wakes: 0 }));
        await page.waitForTimeout(300);
        expect(await page.evaluate(() => wakes)).toBe(0);
      };
      const setHidden = (value) =>
        page.evaluate((value) => {
          Object.defineProperty(document, "hidden", { value, configurable: true });
          document.dispatchEvent(new Event("visibilitychange"));
        }, value);
      await page.evaluate(() => {
        window.wakes = 0;
        for (const name of ["setTimeout", "setInterval", "requestAnimationFrame"]) {
          const original = window[name];
          window[name] = (...args) => ++window.wakes && original(...args);
        }
      });
      await eventually(() => page.evaluate(() => wakes)).toBeGreaterThan(0);

      await page.evaluate(() => scrollTo(0, 4000));
      await expectRest();
      await page.evaluate(() => scrollTo(0, 0));
      await eventually(() => isPlaying(page)).toBe(true);
      await setHidden(true);
      await expectRest();
      await setHidden(false);
      await eventually(() => isPlaying(page)).toBe(true);

      await button(page, "Pause").click();
      await setHidden(true);
      await setHidden(false);
      await expectRest();
    }));

  test("it survives being moved, cloned, and defined twice", () =>
    running(block(SCRIPT, 'panels="header graph"'), async (page) => {
      await eventually(() => timeMs(page)).toBeGreaterThan(300);
      const job = await page.evaluateHandle(() => document.querySelector("millrace-job").jobs[0]);
      const element = await page.locator("millrace-job").elementHandle();
      await element.evaluate((element) => element.remove());
      expect(await job.evaluate((job) => job.environment.clock.playing)).toBe(false);
      await page.addScriptTag({ type: "module", url: "/embed.js?again" });
      await element.evaluate((element) => document.body.prepend(element, element.cloneNode(true)));
      await whenReady(page, 2);
      await eventually(() => job.evaluate((job) => job.environment.clock.playing)).toBe(true);
      await eventually(() => page.locator(".card").count()).toBe(2);
    }));

  test("it works from another origin that gives the wasm a wrong type", async () => {
    const cdn = await serve(dist, { types: { ".js": "text/javascript" } });
    const other = await openDocsSite(
      `default-src 'none'; script-src ${cdn.url} 'wasm-unsafe-eval'; connect-src ${cdn.url}`,
    );
    onTestFinished(() => Promise.all([cdn.close(), other.close()]));
    await other.show(block(SCRIPT), whenReady, { script: `${cdn.url}/embed.js` });
    expect(other.server.requests).toEqual(["/index.html"]);
  });

  test("it follows the page into dark, takes its variables, and ignores its other styles", () => {
    site.server.pages.set(
      "/site.css",
      `button, b { display: none; } .dark { color: #eee; } ${examples("element.md", "css")[0].code}`,
    );
    return running(`<link rel="stylesheet" href="site.css">${block(SCRIPT)}`, async (page) => {
      const styles = (selector, name) =>
        page.locator(selector).evaluateAll((all, name) => all.map((one) => getComputedStyle(one)[name]), name);
      expect(await button(page, "Pause").isVisible()).toBe(true);
      expect(await button(page, "Restart").isVisible()).toBe(false);
      expect(await styles("millrace-header .state", "color")).toEqual(["rgb(102, 51, 153)"]);
      for (const background of ["rgb(22, 27, 34)", "rgb(255, 255, 255)"]) {
        await page.evaluate(() => document.body.classList.toggle("dark"));
        await eventually(() => styles(".frame", "backgroundColor")).toEqual([background, background]);
      }
    });
  });

  test.each([
    ["light", 1000],
    ["dark", 360],
  ])("axe finds nothing in %s at %i px, and nothing overflows", (colorScheme, width) => {
    const knobs = 'knobs="parallelism.default; pipeline.operator-chaining.enabled"';
    const body = `<meta name="color-scheme" content="light dark">
      ${block(PIPELINE, `panels="header graph findings tasks" start="30 s" autoplay="false" playground="/" ${knobs}`)}
      ${block(SCRIPT, 'editable start="5 s" panels="output" autoplay="false"')}`;
    const check = async (page) => {
      await whenReady(page, 2);
      await page.locator("millrace-findings .task").first().click();
      await button(page, "Edit").click();
      await page.getByRole("textbox").fill("SELECT");
      await button(page, "Show me").waitFor();
      expect(await accessibilityViolations(page)).toEqual([]);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
    };
    return site.show(body, check, { colorScheme, viewport: { width, height: 3000 } });
  });
});

describe("whatever fails is said in the element", () => {
  const said = (body, words, options, on = site) =>
    on.show(
      body,
      async (page) => {
        await page.getByText(words).waitFor();
        expect(await page.evaluate(() => events.map(({ type }) => type))).toEqual(["millrace-error"]);
      },
      options,
    );

  test.each([
    [block("SELECT 1 != 2"), "Line 1, column 10."],
    [block(""), "There is no job to run"],
    [block("CREATE TABLE t (id INT) WITH ('connector' = 'datagen');"), "There is no job to run"],
    [block({ operators: [{ name: "in", kind: "sauce" }] }), /operators\[0\]\.kind/],
    [block(SCRIPT, 'panels="graf"'), "panels cannot be graf"],
    [block(SCRIPT, 'metrics="flink"'), "Choose from complete, flink-2, flink-1."],
    [block(SCRIPT, 'speed="fast"'), "speed needs a positive number"],
    [block(SCRIPT, 'start="soon"'), /start.*soon/],
    [block(SCRIPT, 'config="a: 1"'), "config is not a JSON object"],
    [block(SCRIPT, 'knobs="table.exec.state.ttl"'), "needs values"],
    [block(SCRIPT, 'knobs="parallelism.default: few, many"'), /few/],
    [block(SCRIPT, 'playground="javascript:alert(1)"'), "playground needs a web address"],
    ['<millrace-job src="gone.sql"></millrace-job>', "gone.sql gave status 404"],
    ['<millrace-job src="index.html"></millrace-job>', "index.html is a web page"],
  ])("mistake %#", (body, words) => said(body, words, { expected: /404/ }));

  test("a missing wasm file", () =>
    said(block(SCRIPT), "common.wasm.xz gave status 404", {
      before: (page) => page.route("**/*.wasm.xz", (route) => route.fulfill({ status: 404 })),
      expected: /404/,
    }));

  test("a policy that forbids wasm", async () => {
    const other = await openDocsSite("default-src 'self'");
    onTestFinished(other.close);
    await said(block(SCRIPT), /could not be loaded.*Content Security/i, { expected: /Content Security/i }, other);
  });

  test.each(["latin1", "utf16le"])("a script that was saved as %s", (encoding) => {
    site.server.pages.set("/saved.sql", Buffer.from("SELECT 'café'", encoding));
    const body = '<millrace-job src="/saved.sql"></millrace-job>';
    return site.show(body, (page) => page.getByText("Save the file as UTF-8").waitFor());
  });

  test("a crash, after which the reader starts again with the edits kept", () =>
    running(block(SCRIPT, "editable"), async (page) => {
      await button(page, "Edit").click();
      await page.getByRole("textbox").fill(SCRIPT.replace("SELECT id", "SELECT id AS mine"));
      await page.getByRole("columnheader", { name: "mine" }).waitFor();
      // No input is known to panic, so the clock's own view of the page throws a trap.
      await page.evaluate(() => {
        const now = performance.now;
        performance.now = () => {
          if (!new Error().stack.includes("wasm-function")) return now.call(performance);
          performance.now = now;
          throw new WebAssembly.RuntimeError("unreachable");
        };
      });
      await page.getByText("Millrace has a bug").waitFor();
      await button(page, "Start again").click();
      await page.getByRole("columnheader", { name: "mine" }).waitFor();
      await eventually(() => onJob(page, (job) => job.rowCount)).toBeGreaterThan(0);
    }));
});
