// Scripts, configurations and JSON as word processors, chats, terminals and Windows leave them.
import { Configuration, importJob } from "millrace";
import { expect, test } from "vitest";
import { environment, refusal } from "./support.mjs";

const SCRIPT = "-- Café\nSELECT 'a' AS s,\n  2 - 1 AS n;\n";
const PIPELINE = '{"operators": [\n  {"name": "é", "kind": "source"}, {"name": "b", "kind": "sink", "inputs": ["é"]}]}';
const PLAN = '{"nodes": [\n  {"id": "é", "parallelism": 1, "description": "a -> b"}]}';
const readers = {
  script: [SCRIPT, (text) => environment().executeSql(text)],
  pipeline: [PIPELINE, (text) => environment().submit(text)],
  import: [PLAN, importJob],
};
const asUtf16 = (text) => Buffer.from(`\ufeff${text}`, "utf16le").toString();

test.each(Object.keys(readers))("a %s says what has happened to it", (kind) => {
  const [text, read] = readers[kind];
  const hintFor = (changed) => refusal(() => read(changed)).hint;
  expect(read(`\ufeff${text.replaceAll("\n", "\r\n")}`)).toBeDefined();
  expect(hintFor(asUtf16(text))).toContain("UTF-16");
  expect(hintFor(`\`\`\`\n${text}\n\`\`\`\n`)).toContain("Markdown fence");
  expect(hintFor(text.replace(/['"](.+?)['"]/, "“$1”"))).toContain("curly quote");
  expect(hintFor(text.replace("\n  ", "\n\u00a0"))).toContain("looks like a space");
  expect(hintFor(text.replace(",", "，"))).toContain("full-width");
  expect(hintFor(`\u001b[32m${text}`)).toContain("colour");
});

test.each([
  [SCRIPT.replace("2 - 1", "2 – 1"), "dash"],
  ["Flink SQL> SELECT 1;", "prompts"],
])("%s", (script, hint) => {
  expect(refusal(() => environment().executeSql(script)).hint).toContain(hint);
});

test.each([false, true])("a configuration in UTF-16 is refused (legacy: %s)", (legacy) => {
  expect(refusal(() => Configuration.fromYaml(asUtf16("parallelism.default: 4\n"), { legacy })).message).toContain(
    "UTF-16",
  );
});

test("a no-break space after a nested key is named", () => {
  const { warnings } = Configuration.fromYaml("parallelism:\n  default:\u00a04\n", { onWarning() {} });
  expect(warnings[0].hint).toContain("no-break");
});
