import { readFileSync } from "node:fs";
import path from "node:path";
import { expect } from "vitest";

/** Each file in promised/ lists what the docs show, one fact to a line. A line is only removed by hand, with a changeset. */
export async function holdTo(name, lines) {
  const file = path.join(import.meta.dirname, "promised", `${name}.txt`);
  const offered = new Set(lines);
  const gone = readFileSync(file, "utf8")
    .split("\n")
    .filter((line) => line && !offered.has(line));
  // This comes first, so that updating the snapshot cannot drop a line.
  expect(gone, "these were promised; see docs/compatibility.md").toEqual([]);
  await expect(`${[...offered].sort().join("\n")}\n`).toMatchFileSnapshot(file, "npm run surface adds what is new");
}
