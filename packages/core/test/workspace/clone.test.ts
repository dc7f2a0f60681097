import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, readlinkSync, statSync, symlinkSync } from "node:fs";
import { onMacOs, temporaryFolder, writeFiles } from "@bounded-loops/test-support";
import { expect, test } from "vitest";
import { updateCopies } from "../../src/workspace/tree/copies.ts";
import { mirror } from "../../src/workspace/tree/mirror.ts";

test("a folder that cp has cloned keeps its files, but for secrets, cut files and paths to the checkout", () => {
  const root = temporaryFolder();
  const [original, copy] = [`${root}/checkout/.venv`, `${root}/copy`];
  const files = {
    "lib/a.py": "a",
    "lib/cut.py": "whole",
    "lib/.env": "secret",
    "bin/tool": `#!${original}/bin/python`,
  };
  symlinkSync(`${original}/lib`, `${writeFiles(original, files)}/lib64`);
  execFileSync("cp", ["-RPp", original, copy]);
  writeFiles(copy, { "lib/cut.py": "wh" });
  const { ino, ctimeMs } = statSync(`${copy}/lib/a.py`);

  const move = { from: `${root}/checkout`, to: "/tree" };
  mirror(original, copy, { clonedAtMs: Date.now() + 1000, move, without: new Set([`${original}/lib/.env`]) });
  expect(statSync(`${copy}/lib/a.py`)).toMatchObject({ ino, ctimeMs });
  expect(readdirSync(`${copy}/lib`)).toEqual(["a.py", "cut.py"]);
  expect(["lib/cut.py", "bin/tool"].map((name) => readFileSync(`${copy}/${name}`, "utf8"))).toEqual([
    "whole",
    "#!/tree/.venv/bin/python",
  ]);
  expect(readlinkSync(`${copy}/lib64`)).toBe("/tree/.venv/lib");
});

test("on macOS a copy is whole and has no secret, whether or not cp can clone", async () => {
  const root = writeFiles(temporaryFolder(), { "deps/a.js": "a", "deps/.env": "secret", "tree/index.js": "" });
  const copy = { original: `${root}/deps`, path: "deps", without: new Set([`${root}/deps/.env`]) };
  onMacOs();
  await updateCopies(`${root}/tree`, [copy], `${root}/record`);
  expect(readdirSync(`${root}/tree/deps`)).toEqual(["a.js"]);
});
