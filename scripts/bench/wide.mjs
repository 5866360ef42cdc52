// Large inputs in the playground and in the element: how soon the job shows, and the longest that the page stands still.
import { deflateSync } from "node:zlib";
import { block, openDocsSite, whenReady } from "../../tests/browser/docs-site.mjs";
import { openSite } from "../../tests/browser/harness.mjs";

const PLAY_MS = 4000;
const NAME = "SET 'pipeline.name' = 'wide';\n";

const repeated = (count, write) => Array.from({ length: count }, (_, index) => write(index));
const table = (name, columns, rate = 1000) =>
  `CREATE TABLE ${name} (${columns}) WITH ('connector' = 'datagen', 'rows-per-second' = '${rate}');\n`;
const pipeline = (parallelism, operators) =>
  JSON.stringify({ name: "wide", config: { "parallelism.default": parallelism }, operators }, null, 1);
const lane = (name, length, partition) =>
  repeated(length, (step) => {
    const inputs = [{ from: `${name}-${step - 1}`, partition }];
    const kind = step === length - 1 ? "sink" : "transform";
    return { name: `${name}-${step}`, ...(step ? { kind, cost: "100 us", inputs } : { kind: "source", rate: 1000 }) };
  });
const rows = (count) => repeated(count, (id) => `${id},item ${id % 997},${(id % 9973) / 100},2025-01-02 03:04:05\n`);

const JOBS = {
  "300 tasks": pipeline(2, repeated(20, (index) => lane(`lane${index}`, 15, "hash")).flat()),
  "1,000 subtasks": pipeline(200, lane("step", 5, "hash")),
  "65,000 subtasks": pipeline(32_500, lane("step", 2, "rescale")),
  "a script of 1 MB": `${NAME}${repeated(9500, (index) => table(`t${index}`, "k INT, v DOUBLE, w STRING")).join("")}SELECT k FROM t0;`,
  "1,000 columns": `${NAME}${table("t", repeated(1000, (index) => `c${index} INT`).join(",\n"))}SELECT * FROM t;`,
  "an unlimited source": `${NAME}${table("t", "k INT, w STRING", 10 ** 12)}SELECT MOD(k, 1000), MAX(w) FROM t GROUP BY MOD(k, 1000);`,
  "200 jobs": `${NAME}${table("t", "k INT")}${repeated(200, (index) => `SELECT k FROM t WHERE k > ${index};`).join("\n")}`,
};

const choose = (page, name, text) =>
  page.locator("#chooser").setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
const shows = (page) => page.locator("#overview .title").getByText("wide", { exact: true }).waitFor();

/** How a user brings each input into the playground. */
const VISITS = {
  ...Object.fromEntries(
    Object.entries(JOBS).map(([name, text]) => [name, (page) => choose(page, "job.sql", text).then(() => shows(page))]),
  ),
  async "a file of 50 MB"(page) {
    await page.evaluate((lines) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File(["id,item,amount,at\n", ...Array(120).fill(lines)], "wide.csv"));
      dispatchEvent(new DragEvent("drop", { dataTransfer }));
    }, rows(10_000).join(""));
    await page.getByRole("button", { name: "Query it" }).click();
    await shows(page);
  },
  async "a link of 1 MB"(page) {
    const source = "'connector' = 'filesystem', 'path' = '/rows.csv', 'format' = 'csv'";
    const text = `${NAME}CREATE TABLE t (id INT, item STRING, amount DOUBLE, ts STRING) WITH (${source}); SELECT * FROM t;`;
    const packed = deflateSync(JSON.stringify({ text, files: { "/rows.csv": rows(85_000).join("") } }));
    await page.evaluate((hash) => Object.assign(location, { hash }) && 0, `#v1=${packed.toString("base64url")}`);
    await shows(page);
  },
};

/** Runs in the page. `window.gaps()` gives the times between frames since its last call. */
function watchFrames() {
  let [last, gapsMs] = [performance.now(), []];
  const note = () => {
    gapsMs.push(performance.now() - last);
    last = performance.now();
    requestAnimationFrame(note);
  };
  requestAnimationFrame(note);
  window.gaps = () => new Promise(requestAnimationFrame).then(() => gapsMs.splice(0));
}

async function report(name, page, open) {
  const gaps = () => page.evaluate(() => window.gaps());
  const longest = (gapsMs) => `${Math.max(...gapsMs).toFixed(0)} ms`;
  const total = (gapsMs) => gapsMs.reduce((sum, gap) => sum + gap, 0);
  await open();
  const opening = await gaps();
  await page.waitForTimeout(PLAY_MS);
  const playing = await gaps();
  const perSecond = (1000 * playing.length) / total(playing);
  console.log(
    `  ${name}: shown in ${total(opening).toFixed(0)} ms, longest frame ${longest(opening)}; ` +
      `then ${perSecond.toFixed(0)} frames a second, the longest ${longest(playing)}`,
  );
}

export default async function measure(_, { only = "" } = {}) {
  const chosen = (cases) => Object.entries(cases).filter(([name]) => name.includes(only));
  const options = { before: (page) => page.addInitScript(watchFrames) };
  const playground = await openSite("www/playground");
  try {
    console.log("In the playground:");
    for (const [name, open] of chosen(VISITS)) {
      await playground.visit(async (page) => {
        await page.locator("#overview .card").first().waitFor();
        await page.evaluate(() => window.gaps());
        await report(name, page, () => open(page));
      }, options);
    }
  } finally {
    await playground.close();
  }
  const docs = await openDocsSite();
  try {
    console.log("In the element, from the start of navigation:");
    for (const [name, text] of chosen(JOBS)) {
      const body = block(text, 'panels="header graph findings tasks output"');
      await docs.show(body, (page) => report(name, page, () => whenReady(page)), options);
    }
  } finally {
    await docs.close();
  }
}
