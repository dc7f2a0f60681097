// A large tree is kept between runs, which must hide no change.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { temporaryFolder, writeFiles } from "@bounded-loops/test-support";
import { expect, test } from "vitest";
import { FileTree } from "../../src/model/file-tree.ts";
import { Directory } from "../../src/workspace/directory.ts";
import { Store } from "../../src/workspace/git/store.ts";
import { Checkout } from "../../src/workspace/tree/checkout.ts";
import { ingest, SourceFiles } from "../../src/workspace/tree/source.ts";
import { MANY_FILES, TICK_MS } from "../../src/workspace/tree/stat-cache.ts";

const sh = (cwd: string, script: string) => execFileSync("sh", ["-c", script], { cwd, stdio: "ignore" });

function largeTree() {
  const store = new Store(temporaryFolder(), "sha1").create();
  const leafOf = (text: string) => ({ mode: "100644", oid: store.put("blob", Buffer.from(text)) });
  const old = leafOf("old");
  const names = ["a/a", "a/b/a", "b/a", "c", ...Array.from({ length: MANY_FILES }, (_, index) => `bulk/${index}`)];
  return { store, leafOf, tree: FileTree.empty.with(names.map((name) => [name, old])) };
}

test("the next run keeps the files that are still right, and no others", async () => {
  const { store, leafOf, tree } = largeTree();
  const dir = temporaryFolder();
  const open = () => new Directory(dir, store, { mountedAt: undefined, overlays: false });
  const first = open();
  await first.reset(tree);
  sh(first.checkout.dir, "cp -p c .was; printf new > c; touch -r .was c; mv a/b a/moved; rm bulk/1");
  first.release();
  const born = () => fs.statSync(path.join(dir, "tree/bulk/0")).ctimeMs;
  const before = born();

  const wanted = tree.with([
    ["bulk/2", leafOf("two")],
    ["bulk/3", undefined],
    ["bulk/4", { ...leafOf("old"), mode: "100755" }],
  ]);
  const second = open();
  await second.reset(wanted);
  const fresh = new Checkout(second.checkout.dir, store);
  const found = fresh.scan(() => "take");
  expect(found.extra).toEqual([]);
  expect([...fresh.take(found).diff(wanted)]).toEqual([]);
  expect(born()).toBe(before);
});

test("a kept file takes the checkout's new time when the same content has been saved again", async () => {
  const { store, tree } = largeTree();
  const [dir, origin] = [temporaryFolder(), writeFiles(temporaryFolder(), { c: "old" })];
  const open = () =>
    new Directory(dir, store, { mountedAt: undefined, overlays: false, origin: { dir: origin, base: tree } });
  const times = [];
  for (const seconds of [1e9, 1.5e9]) {
    fs.utimesSync(path.join(origin, "c"), seconds, seconds);
    const directory = open();
    await directory.reset(tree);
    times.push(fs.statSync(path.join(dir, "tree/c")).mtimeMs);
    directory.release();
  }
  expect(times).toEqual([1e12, 1.5e12]);
});

test("a tracked file is read again only if it has been written, and a damaged record is no record", async () => {
  const { store, leafOf } = largeTree();
  const names = Array.from({ length: MANY_FILES }, (_, index) => String(index));
  const dir = writeFiles(temporaryFolder(), Object.fromEntries(names.map((name) => [name, "old"])));
  const old = leafOf("old");
  const tracked = FileTree.of(names.map((name) => [name, old]));
  const record = path.join(temporaryFolder(), "stamps");
  await sleep(2 * TICK_MS);
  ingest(new SourceFiles(dir, tracked), store, record);

  sh(dir, "cp -p 1 was; printf new > 1; touch -r was 1");
  // Git now holds something else for this one, and the file is as it was.
  const files = new SourceFiles(dir, tracked.with([["2", leafOf("staged")]]));
  const read = [];
  const putFile = store.putFile.bind(store);
  store.putFile = (file, ...rest) => read.push(path.basename(file)) && putFile(file, ...rest);
  const tree = ingest(files, store, record);
  expect(read).toEqual(["1", "2"]);
  expect([tree.leaf("1"), tree.leaf("2")]).toEqual([leafOf("new"), leafOf("old")]);

  fs.truncateSync(record, 1000);
  expect([...ingest(files, store, record).diff(tree)]).toEqual([]);
});
