import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { examples } from "./examples.mjs";

const PAGES = ["api.md", "metrics.md", "pipelines.md", "findings.md", "../README.md"];
const all = PAGES.flatMap((page) => examples(page, "js").map((example) => ({ page, ...example })));
// The other blocks of this page are fragments.
all.push({ page: "programs.md", ...examples("programs.md", "js")[0] });

test.each(all)("example %#, on $page, prints what the page says", ({ code, output }) => {
  const options = { input: code, encoding: "utf8", env: { NO_COLOR: "1" } };
  expect(execFileSync(process.execPath, ["--input-type=module"], options)).toBe(output);
});
