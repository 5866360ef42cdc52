// Runs a workload on real Flink, in a JVM of its own. It needs a JDK (17+) and pip.
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { root } from "../../tools.mjs";
import { summarize } from "./time-job.mjs";
import { checkedStatements, timedStatements } from "./workload.mjs";

/** The two parallelisms take `turns`, so that each has runs on a warm JVM. */
export function onFlink(workload, files, turns) {
  const folder = mkdtempSync(join(tmpdir(), "millrace-bench-"));
  const [input, output, jobsFile] = ["in", "out", "jobs.json"].map((name) => join(folder, name));
  try {
    for (const [name, bytes] of Object.entries(files)) {
      mkdirSync(dirname(join(input, name)), { recursive: true });
      writeFileSync(join(input, name), bytes);
    }
    const checked = {
      settings: { ...workload.settings, "execution.runtime-mode": workload.isUpdating ? "BATCH" : "STREAMING" },
      statements: checkedStatements(workload, input, output),
    };
    const timed = Array(turns)
      .fill([1, 2])
      .flat()
      .map((parallelism) => ({
        settings: { ...workload.settings, "parallelism.default": parallelism },
        statements: timedStatements(workload, input, join(folder, "unread")),
      }));
    writeFileSync(jobsFile, JSON.stringify([checked, ...timed]));

    const runner = ["tests/conformance/recorder/run", "scripts/bench/support/TimeJobs.java", jobsFile];
    const [, ...times] = JSON.parse(execFileSync("bash", runner, { cwd: root, encoding: "utf8", stdio: "pipe" }));
    const summary = summarize(readdirSync(output).map((name) => readFileSync(join(output, name), "utf8")));
    return { summary, millis: Math.min(...times) };
  } finally {
    rmSync(folder, { recursive: true });
  }
}
