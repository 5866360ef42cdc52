// Runs a workload on Millrace, in Node or in Chromium.
import { openBrowser } from "../../../tests/browser/harness.mjs";
import { serve } from "../../../tests/browser/static-server.mjs";
import { root } from "../../tools.mjs";
import { timeJob } from "./time-job.mjs";
import { checkedStatements, timedStatements } from "./workload.mjs";

function jobOf(workload, files) {
  const { tables, query, settings, isUpdating } = workload;
  return {
    files: Object.fromEntries(Object.entries(files).map(([name, bytes]) => [`/in/${name}`, bytes])),
    timed: timedStatements(workload, "/in", "/out").join(";\n"),
    checked: (isUpdating ? [...tables("/in"), query] : checkedStatements(workload, "/in", "/out")).join(";\n"),
    settings,
    isUpdating,
  };
}

export const inNode = (millrace, workload, files) => timeJob(millrace, jobOf(workload, files));

async function timeInPage({ paths, ...job }) {
  const [millrace, { timeJob }] = await Promise.all(
    ["/dist/lib/index.js", "/scripts/bench/support/time-job.mjs"].map((url) => import(url)),
  );
  await millrace.init();
  const files = await Promise.all(paths.map(async (path) => [path, await (await fetch(path)).bytes()]));
  return timeJob(millrace, { ...job, files: Object.fromEntries(files) });
}

export async function inChromium(workload, workloadFiles) {
  const { files, ...job } = jobOf(workload, workloadFiles);
  const [server, browser] = await Promise.all([serve(root), openBrowser()]);
  try {
    for (const [path, body] of Object.entries({ ...files, "/index.html": "" })) server.pages.set(path, body);
    let result;
    await browser.visit(server.url, async (page) => {
      result = await page.evaluate(timeInPage, { ...job, paths: Object.keys(files) });
    });
    return result;
  } finally {
    await browser.close();
    server.close();
  }
}
