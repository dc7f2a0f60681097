import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { temporaryFolder } from "@bounded-loops/test-support";
import { expect, test } from "vitest";
import { FileTree } from "../../src/model/file-tree.ts";
import { storeGitEnv } from "../../src/system/git.ts";
import { Directory } from "../../src/workspace/directory.ts";
import { History } from "../../src/workspace/git/history.ts";
import { Store } from "../../src/workspace/git/store.ts";

async function opened(format = "sha1") {
  const store = new Store(temporaryFolder(), format).create();
  const leaf = (text: string, mode = "100644") => ({ mode, oid: store.put("blob", Buffer.from(text)) });
  // Names that sort around the slash, and lengths that need each amount of padding.
  const names = ["a-b", "a.b", "a/b", "a/c/d", "a0", "é/ü", "z", ...[1, 2, 3, 4, 5, 6, 7, 8].map((n) => "n".repeat(n))];
  const base = FileTree.empty.with(names.map((name) => [name, leaf(name)]));
  const history = new History(temporaryFolder(), {
    store,
    base,
    visible: base,
    oid: store.putTree(base),
    checkout: undefined,
  });
  await history.pack();
  const directory = new Directory(temporaryFolder(), store, { mountedAt: undefined, overlays: false });
  const cwd = directory.checkout.dir;
  const sh = (script: string) =>
    execFileSync("sh", ["-ec", script], { cwd, env: storeGitEnv(`${cwd}/.git`), encoding: "utf8" }).trimEnd();
  async function layOut(tree: FileTree) {
    await directory.reset(tree, { gitDirs: history.gitDirs });
    history.writeTo(cwd, [], tree);
  }
  return { store, leaf, base, cwd, sh, layOut };
}

test.each(["sha1", "sha256"])("git finds the snapshot staged over the base, with %s", async (format) => {
  const { store, leaf, base, sh, layOut } = await opened(format);
  await layOut(base);
  expect(sh("git status --porcelain")).toBe("");
  const tree = base.with([
    ["a/b", undefined],
    ["a/c/new", leaf("z", "120000")],
    ["z", leaf("edited", "100755")],
  ]);
  await layOut(tree);
  expect(
    sh(
      "git diff --exit-code; git fsck --no-dangling --no-progress; git status --porcelain --no-renames; git write-tree",
    ),
  ).toBe(`D  a/b\nA  a/c/new\nM  z\n${store.putTree(tree)}`);
  expect([...new Store(path.dirname(store.gitDir), format).readTree(store.putTree(tree)).diff(tree)]).toEqual([]);
});

test("nothing that a check leaves in the tree or its .git meets the next one", async () => {
  const { base, cwd, sh, layOut } = await opened();
  const listing = () => sh("find . -type f -exec cksum {} + | sort; find . | sort");
  await layOut(base);
  const before = listing();
  const outside = temporaryFolder();
  sh(`echo new > z; git commit -qam changed; touch .git/hooks/pre-commit
    sed s/false/FALSE/ .git/config > edited; cat edited > .git/config
    rm -r .git/info; ln -s ${outside} .git/info; chmod 0 .git/refs/heads`);
  if (process.platform === "linux") sh(`for at in . a .git/objects; do mkdir "$at/$(printf '\\377')"; done`);
  await layOut(base);
  expect(listing()).toBe(before);
  expect(fs.readdirSync(outside)).toEqual([]);
  expect(fs.readdirSync(cwd)).not.toContain("edited");
});
