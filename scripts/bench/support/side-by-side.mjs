// Times workloads on both engines, checks that their results agree, and prints the table.
import { onFlink } from "./on-flink.mjs";
import { inChromium, inNode } from "./on-millrace.mjs";

/** Random rows cannot be equal: their number and the sum of their first column must be within 1%. */
function agree(ours, flinks, isRandom) {
  if (isRandom) return ["lines", "sum"].every((figure) => Math.abs(ours[figure] / flinks[figure] - 1) < 0.01);
  return ours.lines > 0 && ours.lines === flinks.lines && ours.hash === flinks.hash;
}

const geometricMean = (values) => Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);

export async function sideBySide(millrace, workloads, only, turns = 2) {
  console.log("| Million rows a second | Flink | Node | Chromium | Ratio, Node | Ratio, Chromium |");
  console.log("|---|---|---|---|---|---|");
  const ratios = [[], []];
  for (const [name, workload] of Object.entries(workloads).filter(([name]) => name.includes(only))) {
    const files = workload.files();
    const flink = onFlink(workload, files, turns);
    const ours = [inNode(millrace, workload, files), await inChromium(workload, files)];
    for (const [host, { millis }] of ours.entries()) ratios[host].push(flink.millis / millis);

    const speeds = [flink, ...ours].map(({ millis }) => (workload.rows / millis / 1000).toPrecision(2));
    console.log(`| ${[name, ...speeds, ...ratios.map((list) => list.at(-1).toFixed(1))].join(" | ")} |`);
    if (!ours.every(({ summary }) => agree(summary, flink.summary, workload.sample))) {
      console.error(`The results of "${name}" differ:`, ...[flink, ...ours].map(({ summary }) => summary));
      process.exitCode = 1;
    }
  }
  console.log(`| Geometric mean | | | | ${ratios.map((list) => geometricMean(list).toFixed(1)).join(" | ")} |`);
}
