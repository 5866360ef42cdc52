import { existsSync, readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";

const docs = new URL("../../docs/", import.meta.url);
const PAGES = ["../README.md", ...readdirSync(docs).filter((file) => file.endsWith(".md"))];

const prose = (url) => readFileSync(url, "utf8").replace(/^```.*?^```$/gms, "");

/** As GitHub makes them of headings. */
const anchors = (url) =>
  Array.from(prose(url).matchAll(/^#+ (.*)/gm), ([, heading]) =>
    `#${heading.replace(/[^\w -]/g, "").replaceAll(" ", "-")}`.toLowerCase(),
  );

test.each(PAGES)("each link of %s leads to a file, and to a heading in it", (page) => {
  const url = new URL(page, docs);
  const links = prose(url)
    .replace(/`[^`]*`/g, "")
    .matchAll(/\]\(([^):]+)\)/g);
  const isBroken = (link) => {
    const target = new URL(link, url);
    return !existsSync(target) || (target.hash !== "" && !anchors(target).includes(target.hash));
  };
  expect(Array.from(links, ([, link]) => link).filter(isBroken)).toEqual([]);
});

test("the README lists every page", () => {
  const readme = prose(new URL(PAGES[0], docs));
  expect(PAGES.slice(1).filter((page) => !readme.includes(`(docs/${page})`))).toEqual([]);
});
