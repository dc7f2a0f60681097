// `npm run catalog` rewrites the catalog's index and README, the pins of the graphs beside it, and the count of loops
// in the main README. With --check it only says whether they are out of date.
import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { archiveOf } from "../packages/core/dist/api/internal/prepare.js";
import { pinnedGraphs } from "./catalog/graphs.mjs";
import { indexOf, indexText } from "./catalog/pins.mjs";
import { readmeText, withCount } from "./catalog/readme.mjs";

const { values, positionals } = parseArgs({ options: { check: { type: "boolean" } }, allowPositionals: true });
const [root = fileURLToPath(new URL("../catalog", import.meta.url))] = positionals;
const loops = path.join(root, "loops");
const index = indexOf(loops);

const problems = [...index.flatMap(({ error }) => error ?? []), ...missingFromClones()];
const texts = new Map([
  [path.join(root, "index.json"), indexText(index)],
  [path.join(root, "README.md"), readmeText(index)],
  ...pinnedGraphs(path.join(root, "../graphs"), index),
]);
const mainReadme = path.join(root, "../README.md");
if (existsSync(mainReadme)) texts.set(mainReadme, withCount(readFileSync(mainReadme, "utf8"), index));
for (const [file, text] of texts) {
  const name = path.relative(path.dirname(root), file);
  const old = existsSync(file) ? readFileSync(file, "utf8") : "";
  if (old === text) continue;
  const stale = index.filter(({ digest }) => text.includes(digest) && !old.includes(digest)).map((loop) => loop.name);
  if (values.check) problems.push(`${[name, ...stale].join(", ")}: out of date. Run: npm run catalog`);
  else if (problems.length === 0) writeFileSync(file, text);
}
for (const problem of problems) console.error(`error: ${problem}`);
if (problems.length > 0) process.exit(1);
console.log(`${index.length} loops are pinned.`);

/** What counts toward a digest here but would be missing from a clone, whose digest would then differ. */
function missingFromClones() {
  const entries = index.flatMap(({ name }) =>
    archiveOf(path.join(loops, name)).map((entry) => ({ ...entry, path: `${name}/${entry.path}` })),
  );
  const input = entries.map((entry) => entry.path).join("\0");
  const { stdout } = spawnSync("git", ["check-ignore", "-z", "--stdin"], { cwd: loops, input, encoding: "utf8" });
  const empty = entries.filter(
    (entry) => entry.base64 === undefined && readdirSync(path.join(loops, entry.path)).length === 0,
  );
  return [
    ...stdout
      .split("\0")
      .flatMap((file) => (file ? `git ignores loops/${file}. Delete it, or git add --force it.` : [])),
    ...empty.map((entry) => `git keeps no empty folder. Delete loops/${entry.path}, or put a file in it.`),
  ];
}
