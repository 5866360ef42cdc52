// From a text to its jobs' first snapshots, at the text's usual size and at ten times that.
import { printGrowth } from "./support/growth.mjs";
import { kinds } from "./support/shapes.mjs";

const caseOf = ([usual, textOf], start) => [
  usual,
  "",
  (millrace, size) => {
    const [text, env] = [textOf(size), millrace.environment()];
    return () => start(text, env, millrace).map((job) => job.snapshot());
  },
];

export const CASES = Object.fromEntries(
  kinds.flatMap(([shapes, start]) => Object.entries(shapes).map(([name, shape]) => [name, caseOf(shape, start)])),
);

export default (_, { only }) => printGrowth(import.meta.url, only);
