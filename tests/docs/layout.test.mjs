// Holds the tree to the tables in docs/architecture.md.
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { expect, test } from "vitest";

const root = join(import.meta.dirname, "../..");
const read = (path) => readFileSync(join(root, path), "utf8");

const filesIn = (folder, ending) =>
  readdirSync(join(root, folder), { recursive: true }).filter((path) => path.endsWith(ending));

/** The folder, or the file without its ending, that a path begins with. */
const partOf = (path) => path.match(/^\w*/)[0];

/** The number of each part's row in the table of a folder, from the top. */
function rowsOf(folder) {
  const table = read("docs/architecture.md").split(`| \`${folder}/\` |`)[1].split("\n\n")[0];
  const names = (row) => Array.from(row.split("|")[1].matchAll(/`(\w+)/g), ([, name]) => name);
  const rows = table.split("\n").slice(2);
  return new Map(rows.flatMap((row, index) => names(row).map((name) => [name, index])));
}

/** Each import is `[file, part]`. Those that go up, or that close a circle within a row, are wrong. */
function wrongWay(rows, imports) {
  const edges = imports.map(([file, to]) => ({ file, from: partOf(file), to })).filter(({ from, to }) => from !== to);
  const reaches = (start, goal) => {
    const reached = new Set([start]);
    for (const part of reached) for (const { from, to } of edges) if (from === part) reached.add(to);
    return reached.has(goal);
  };
  const runsDown = ({ from, to }) =>
    rows.get(from) < rows.get(to) || (rows.get(from) === rows.get(to) && !reaches(to, from));
  return edges.filter((edge) => !runsDown(edge)).map(({ file, to }) => `${file} imports ${to}`);
}

const rustFiles = filesIn("src", ".rs").filter((file) => file !== "lib.rs");

test("the table has a row for each part of src/", () => {
  expect([...rowsOf("src").keys()].sort()).toEqual([...new Set(rustFiles.map(partOf))].sort());
});

test("imports in src/ run one way", () => {
  const imports = rustFiles.flatMap((file) => {
    const paths = Array.from(read(`src/${file}`).matchAll(/\bcrate::(\w+|\{[^}]*\})/g), ([, path]) => path);
    return paths.flatMap((path) => path.match(/(?<=^|[{,]\s*)\w+/g)).map((part) => [file, part]);
  });
  expect(imports.length).toBeGreaterThan(rustFiles.length);
  expect(wrongWay(rowsOf("src"), imports)).toEqual([]);
});

test("only src/web/ knows of the browser", () => {
  const knowing = rustFiles.filter((file) => /wasm_bindgen|js_sys|web_sys|gloo_timers/.test(read(`src/${file}`)));
  expect(new Set(knowing.map(partOf))).toEqual(new Set(["web"]));
});

test("imports in www/ run one way", () => {
  const rows = rowsOf("www");
  const files = filesIn("www", ".ts").filter((file) => rows.has(partOf(file)));
  const imports = files.flatMap((file) => {
    const paths = Array.from(read(`www/${file}`).matchAll(/(?:from |import\(?\s*)"(\.[^"]*)"/g), ([, path]) => path);
    return paths.map((path) => [file, partOf(relative(".", join(dirname(file), path)))]);
  });
  const betweenRows = imports.filter(([, part]) => rows.has(part));
  expect(betweenRows.length).toBeGreaterThan(files.length);
  expect(wrongWay(rows, betweenRows)).toEqual([]);
});
