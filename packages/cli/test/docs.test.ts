import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { ROOT, readPage } from "./manual.ts";

const listing = execFileSync("git", ["ls-files", "--", ":(glob)*.md", "docs", "catalog/README.md", "graphs/*.md"], {
  cwd: ROOT,
  encoding: "utf8",
});
const prose = (file) => readFileSync(file, "utf8").replace(/^```[\s\S]*?^```/gm, "");
const anchorsOf = (file) =>
  [...prose(file).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );

test("every link in the docs leads to a file, and to a heading in it", () => {
  const pages = listing.split("\n").filter((page) => page.endsWith(".md"));
  const links = pages.flatMap((page) =>
    [
      ...prose(path.join(ROOT, page))
        .replace(/`.*?`/g, "")
        .matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]+))?\)/g),
    ].map(([, to, anchor]) => ({ page, to, anchor })),
  );
  const broken = links.filter(({ page, to, anchor }) => {
    const file = to ? path.join(ROOT, page, "..", to) : path.join(ROOT, page);
    return !existsSync(file) || (anchor && !anchorsOf(file).includes(anchor));
  });
  expect(links.length).toBeGreaterThan(50);
  expect(broken).toEqual([]);
});

test("every message on the troubleshooting page is in the source", () => {
  const parts = [...readPage("docs/troubleshooting.md").matchAll(/\*\*`(.*?)`\*\*/g)].flatMap(([, message]) =>
    message.split(" … "),
  );
  const patterns = parts.flatMap((part) => ["-e", part]);
  const found = execFileSync("git", ["grep", "-Fh", ...patterns, "--", "packages/*/src/*"], {
    cwd: ROOT,
    encoding: "utf8",
  });
  expect(parts.length).toBeGreaterThan(30);
  expect(parts.filter((part) => !found.includes(part))).toEqual([]);
});
