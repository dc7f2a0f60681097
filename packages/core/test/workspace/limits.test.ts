import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import path from "node:path";
import { temporaryFolder, writeFiles } from "@bounded-loops/test-support";
import { expect, test } from "vitest";
import { fetchPackage } from "../../src/prepare/package/install.ts";

test.each(["sha1", "sha256"])("a loop is fetched from a %s repository, by a ref or by an id", (format) => {
  const cwd = temporaryFolder();
  const git = (...args) => execFileSync("git", args, { cwd, encoding: "utf8" }).trim();
  writeFiles(cwd, { "loop.yaml": "name: fetched\n" });
  git("init", "--quiet", "--initial-branch=main", `--object-format=${format}`);
  git("add", "--all");
  git("-c", "user.name=T", "-c", "user.email=t@example.invalid", "commit", "--quiet", "--message=Start");
  for (const ref of [undefined, git("rev-parse", "HEAD")]) {
    expect(existsSync(path.join(fetchPackage(`file://${cwd}`, { ref }, temporaryFolder()), "loop.yaml"))).toBe(true);
  }
});
