// What the overview says about findings, state, event time, stand-ins and rows.
import { afterAll, beforeAll, expect, test } from "vitest";
import { accessibilityViolations, eventually } from "./checks.mjs";
import { openSite } from "./harness.mjs";

let site;
beforeAll(async () => {
  site = await openSite("tests/browser/page");
});
afterAll(() => site?.close());

const SLOW_SINK = {
  operators: [
    { name: "orders", kind: "source", rate: 300, recordBytes: 5000 },
    { name: "db", kind: "sink", cost: "5 ms", inputs: [{ from: "orders", partition: "rebalance" }] },
  ],
};

const CLICKS = `SET 'millrace.table.clicks.keys' = '5';
  CREATE TABLE clicks (user_id INT, ts TIMESTAMP(3), WATERMARK FOR ts AS ts - INTERVAL '2' SECOND)
  WITH ('connector' = 'kafka', 'topic' = 'clicks', 'format' = 'json', 'properties.bootstrap.servers' = 'kafka:9092',
    'properties.group.id' = 'docs', 'scan.startup.mode' = 'earliest-offset');`;
const WINDOWS = `${CLICKS} SELECT user_id, COUNT(*) AS n
  FROM TUMBLE(TABLE clicks, DESCRIPTOR(ts), INTERVAL '1' MINUTE) GROUP BY user_id, window_start, window_end;`;

const after = (time, source, use) =>
  site.visit(async (page) => {
    await page.evaluate(([source, time]) => mount(source, time), [source, time]);
    await page.locator(".card").first().waitFor();
    await use(page);
  });

const notes = (card) =>
  card
    .locator(".note")
    .evaluateAll((notes) =>
      Object.fromEntries(notes.map(({ children }) => [...children].map((part) => part.textContent))),
    );

test("a finding marks its task, leads to it, and goes when its cause does", () =>
  after("40 s", SLOW_SINK, async (page) => {
    const flags = () =>
      page.locator(".card").evaluateAll((cards) => cards.map((card) => card.querySelector(".flag")?.title));
    expect(await flags()).toEqual([undefined, "Bottleneck"]);
    await page.getByRole("list", { name: "Findings" }).getByRole("button", { name: "db: Writer" }).click();
    await eventually(() => page.locator(".card").last().getAttribute("aria-pressed")).toBe("true");

    await page.evaluate(() => job.setCost("db", "100 us") ?? env.advance("1 min"));
    await eventually(flags).toEqual([undefined, undefined]);
    expect(await page.locator("millrace-findings").isVisible()).toBe(false);
  }));

test("a fix shows what it gained, and can be offered for a try", () =>
  after("40 s", SLOW_SINK, async (page) => {
    const [{ fix }] = await page.evaluate(() => job.findFixes());
    await eventually(() => page.locator(".fix").innerText()).toMatch(/backlog [\d.k]+ → \d/);
    expect(await page.getByRole("button", { name: "Try it" }).count()).toBe(0);
    await page.evaluate(() => {
      overview.fixes = true;
      addEventListener("millrace-try", ({ detail }) => Object.assign(window, { tried: detail }));
    });
    await page.getByRole("button", { name: "Try it" }).click();
    expect(await page.evaluate(() => tried.fix)).toEqual(fix);
    expect(await accessibilityViolations(page)).toEqual([]);
  }));

test("a window's card shows its state, its watermark and its open windows", () =>
  after("30 s", WINDOWS, async (page) => {
    const card = page.locator(".card").last();
    expect(await notes(card)).toEqual({
      state: expect.stringMatching(/^5 keys, \d+ B$/),
      watermark: expect.stringMatching(/^00:00:2[78]\.\d$/),
      "open windows": "5",
    });
    await card.click();
    await page.locator("millrace-details").getByRole("columnheader", { name: "State" }).first().waitFor();
    expect(await page.evaluate(() => overview.toSvg())).toContain("open windows");
    expect(await accessibilityViolations(page)).toEqual([]);
  }));

test("a watermark that an empty partition holds back shows as missing", () =>
  after(
    "90 s",
    `SET 'millrace.table.clicks.idle-partitions' = '1'; SET 'table.optimizer.agg-phase-strategy' = 'ONE_PHASE'; ${WINDOWS}`,
    async (page) => {
      // Five keys in three minutes: the first rows are out of order, and fall into the minute before the start.
      expect(await notes(page.locator(".card").last())).toMatchObject({ watermark: "none yet", "open windows": "15" });
      await page.getByText("Stalled watermark").waitFor();
    },
  ));

test("a stand-in is labelled, and a real connector is not", () =>
  after("5 s", WINDOWS, async (page) => {
    const labelled = page.locator("button.external", { hasText: "stand-in" });
    expect(await labelled.locator("b").allTextContents()).toEqual(["clicks"]);
    await labelled.click();
    await page.getByText("A stand-in.").waitFor();
    expect(await page.evaluate(() => overview.toSvg())).toContain("stand-in");
  }));

test("a task's details have sample rows", () =>
  after("5 s", `${CLICKS} SELECT 'user ' || CAST(user_id AS STRING) FROM clicks`, async (page) => {
    await page.locator(".card").first().click();
    await eventually(() => page.locator("millrace-details pre").last().textContent()).toMatch(
      /^(\+I\[user \d\]\n?){3}$/,
    );
  }));

test("an updating result shows as a table or as its changelog", () =>
  after("5 s", `${CLICKS} SELECT user_id, COUNT(*) AS n FROM clicks GROUP BY user_id`, async (page) => {
    const column = (number) => page.locator(`millrace-output td:nth-child(${number})`).allTextContents();
    expect(await column(2)).toEqual(await page.evaluate(() => job.rows().map(({ n }) => String(n))));
    expect(await column(1)).toHaveLength(5);
    await page.getByRole("radio", { name: "Changelog" }).check();
    await eventually(() => column(1)).toEqual(Array(4).fill(["-U", "+U"]).flat());
  }));

test.each([
  [false, "barrier queued", "In progress"],
  [true, "barrier overtakes", "Completed"],
])("under backpressure with unaligned %s, the edge says: %s", (unaligned, label, status) => {
  const config = {
    "execution.checkpointing.interval": "10 s",
    "execution.checkpointing.unaligned.enabled": unaligned,
  };
  return after("60 s", { ...SLOW_SINK, config }, async (page) => {
    await page.evaluate(() => {
      const latest = () => job.snapshot().checkpoints.history.at(-1).id;
      for (const before = latest(); latest() === before; ) env.advance(50);
      env.advance(150);
      return overview.refresh();
    });
    expect(await page.getByRole("button", { name: /REBALANCE/ }).innerText()).toMatch(
      new RegExp(`buffers 100%\\s${label}`),
    );
    await eventually(() => page.locator("millrace-checkpoints tbody .state").first().textContent()).toBe(status);
    expect(await page.locator("millrace-checkpoints .span").count()).toBeGreaterThan(4);
    expect(await page.locator("millrace-trends .caption > b:first-child").allTextContents()).toEqual([
      "Backlog",
      "Latency",
    ]);
  });
});

const wide = (parallelism, ...stages) => ({
  config: { "parallelism.default": parallelism },
  operators: [{ name: "0", kind: "source", rate: 2000, keys: { count: 1 } }, ...stages].map((operator, index) => ({
    ...(index && { name: `${index}`, inputs: [{ from: `${index - 1}`, partition: "hash" }] }),
    ...operator,
  })),
});

test("the one busy subtask among hundreds shows on its card, and can be looked up", () =>
  after("5 s", wide(200, { kind: "sink", cost: "1 ms" }), async (page) => {
    const hot = await page.evaluate(() => job.snapshot().vertices[1].subtasks.findIndex(({ recordsIn }) => recordsIn));
    const card = page.locator(".card").last();
    expect(await card.locator(".badge").textContent()).toBe("100% busy");
    expect(await card.locator(".shares").count()).toBe(60);
    await card.click();
    await page.getByLabel("From subtask").fill(`${hot}`);
    const first = page.getByRole("table", { name: "Subtasks" }).locator("tbody tr").first();
    await eventually(() => first.locator("th").innerText()).toBe(`${hot}`);
    expect(await first.locator("td").first().innerText()).toBe("100%");
  }));

test("a graph of many tasks has text only where it can be read, and every row of its table keeps up", () =>
  after("1 s", wide(1, ...Array(48).fill({ kind: "transform" }), { kind: "sink" }), async (page) => {
    expect(await page.locator(".card.blank").count()).toBe(50);
    for (let step = 0; step < 10; step++) await page.getByRole("button", { name: "Zoom in" }).click();
    await eventually(() => page.locator(".card .operator").count()).toBeGreaterThan(0);
    expect(await page.locator(".card.blank").count()).toBeGreaterThan(30);

    const last = () => page.locator('millrace-tasks td[data-label="Records received"] > span').last().innerText();
    const before = await last();
    await page.evaluate(() => env.play({ speed: 10 }));
    await eventually(last).not.toBe(before);
  }));
