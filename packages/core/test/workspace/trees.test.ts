import { execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { project, temporaryFolder, writeFiles } from "@bounded-loops/test-support";
import fc from "fast-check";
import { expect, test } from "vitest";
import { FileTree } from "../../src/model/file-tree.ts";
import { Store } from "../../src/workspace/git/store.ts";
import { findRepository, repositorySource } from "../../src/workspace/repository.ts";
import { Checkout } from "../../src/workspace/tree/checkout.ts";
import { ingest } from "../../src/workspace/tree/source.ts";

const everything = () => "take" as const;

test.each(["sha1", "sha256"])("a stored tree is the one git would write, with %s", async (format) => {
  const dir = temporaryFolder();
  const git = (...args) =>
    execFileSync("git", ["-c", "user.name=T", "-c", "user.email=t@example.invalid", ...args], { cwd: dir })
      .toString()
      .trim();
  const large = randomBytes(3_000_000);
  writeFiles(dir, {
    "a/x": "1",
    "a.b": "",
    "a-c/é 😀": "2",
    "a-c/\uff5e": "3",
    run: "#!/bin/sh\n",
    large,
    zeros: Buffer.alloc(3_000_000),
  });
  fs.symlinkSync("a/x", path.join(dir, "link"));
  git("init", "-q", `--object-format=${format}`);
  git("add", "a.b", "large");

  const source = repositorySource(findRepository(dir), () => false);
  const store = new Store(temporaryFolder(), source.format).create(source.objects);
  const tree = ingest(source.files, store);
  const copy = new Checkout(temporaryFolder(), store);
  await copy.restore(store.readTree(store.putTree(tree)));

  git("add", "--all");
  expect(store.putTree(tree)).toBe(git("write-tree"));
  expect(fs.readFileSync(path.join(copy.dir, "large")).equals(large)).toBe(true);
  expect(fs.statSync(path.join(copy.dir, "zeros")).size).toBe(3_000_000);
  expect(fs.readlinkSync(path.join(copy.dir, "link"))).toBe("a/x");
});

test("restoring any tree over any other leaves exactly that tree on disk", async () => {
  const store = new Store(temporaryFolder(), "sha1").create();
  const file = fc.tuple(
    fc.array(fc.constantFrom("a", "b", "c"), { minLength: 1, maxLength: 3 }),
    fc.constantFrom("a", "b"),
    fc.constantFrom("100644", "100755", "120000"),
  );
  const tree = fc.array(file, { maxLength: 8 }).map((files) =>
    files.reduce((all, [names, text, mode]) => {
      const name = names.join("/");
      return all.obstructs(name) ? all : all.with([[name, { mode, oid: store.put("blob", Buffer.from(text)) }]]);
    }, FileTree.empty),
  );
  const checkout = new Checkout(temporaryFolder(), store);
  await fc.assert(
    fc.asyncProperty(tree, async (wanted) => {
      await checkout.restore(wanted);
      const fresh = new Checkout(checkout.dir, store);
      const scan = fresh.scan(everything);
      expect(scan.extra).toEqual([]);
      expect(store.putTree(fresh.take(scan))).toBe(store.putTree(wanted));
    }),
    { seed: 3, numRuns: 150 },
  );
});

test("a scan sees an edit of the same size with its mtime put back, and never opens a pipe", async () => {
  const store = new Store(temporaryFolder(), "sha1").create();
  const checkout = new Checkout(temporaryFolder(), store);
  await checkout.restore(FileTree.empty.with([["a", { mode: "100644", oid: store.put("blob", Buffer.from("old")) }]]));
  execFileSync("sh", ["-c", "cp -p a .was; printf new > a; touch -r .was a; rm .was; mkfifo pipe"], {
    cwd: checkout.dir,
  });
  const scan = checkout.scan(everything);
  expect(scan.extra).toEqual(["pipe"]);
  expect(String(store.read(checkout.take(scan).leaf("a").oid))).toBe("new");
});

test.runIf(process.platform === "linux")("a scan sees a deletion beside two names that read alike", async () => {
  const store = new Store(temporaryFolder(), "sha1").create();
  const checkout = new Checkout(temporaryFolder(), store);
  const leaf = { mode: "100644", oid: store.put("blob", Buffer.from("old")) };
  await checkout.restore(FileTree.of(["caf\ufffd", "old"].map((name) => [name, leaf])));
  execFileSync("sh", ["-c", "touch \"$(printf 'caf\\351')\"; rm old"], { cwd: checkout.dir });
  expect(checkout.scan(everything).gone).toEqual(["old"]);
});

test("a checkout is sorted into what is snapshotted, what is lent and what is kept out", () => {
  const repo = project({ ".gitignore": "node_modules/\nbuild/\n*.log\n.env\n", ".npmrc": "", "test/key.pem": "" });
  repo.write({
    ...{ "new.js": "", ".env": "A=1", "deploy.pem": "key", "logs/a.log": "", "src/__pycache__/a.pyc": "" },
    ...{ "node_modules/x/cacert.pem": "", "build/out.js": "", "build/conf/.env.local": "B=1" },
    ...{ ".venv/pyvenv.cfg": "", ".venv/.gitignore": "*\n", ".venv/lib/cacert.pem": "", "nested/a.js": "" },
  });
  repo.git("init", "-q", "nested");
  const { files, lent, quarantined } = repositorySource(findRepository(repo.dir), () => false);
  expect(files.tree.paths().sort()).toEqual([".gitignore", ".npmrc", "new.js", "test/key.pem"]);
  expect(quarantined.sort()).toEqual([".env", "deploy.pem"]);
  expect(Object.fromEntries(lent.map((loan) => [loan.path, loan.without]))).toEqual({
    ...{ ".venv": [], node_modules: [], "logs/a.log": [] },
    ...{ build: ["conf/.env.local"], nested: [".git"] },
  });
});
