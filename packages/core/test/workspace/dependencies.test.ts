import { temporaryFolder } from "@bounded-loops/test-support";
import { expect, test } from "vitest";
import { FILE, FileTree } from "../../src/model/file-tree.ts";
import { changedDependencies } from "../../src/workspace/deps/manifests.ts";
import { Store } from "../../src/workspace/git/store.ts";

async function isChanged(path: string, ...sides: (string | object | undefined)[]) {
  const store = new Store(temporaryFolder(), "sha1").create();
  const [base, tree] = sides.map((side) => {
    if (side === undefined) return FileTree.empty;
    const oid = store.put("blob", Buffer.from(typeof side === "string" ? side : JSON.stringify(side)));
    return FileTree.of([[path, { mode: FILE, oid }]]);
  });
  return (await changedDependencies(store, base, tree)).length > 0;
}

const lock = (own: string, pad: string) => ({
  version: own,
  packages: { "": { version: own }, "node_modules/pad": { version: pad } },
});
const project = (lines: string) => `[project]\nname = "a"\n${lines}\n`;

test.each([
  ["package.json", { dependencies: { pad: "1" } }, { dependencies: { pad: "2" } }],
  ["package.json", { dependencies: { pad: "1" } }, {}],
  ["apps/web/package.json", undefined, { devDependencies: { pad: "1" } }],
  ["package-lock.json", lock("1", "1"), lock("1", "2")],
  ["yarn.lock", 'pad@1:\n  version "1.0.0"\n', 'pad@1:\n  version "1.0.1"\n'],
  ["pyproject.toml", project('dependencies = ["a"]'), project('dependencies = ["a>=2"]')],
  ["pyproject.toml", "[tool.poetry.group.dev.dependencies]\na = '1'", "[tool.poetry.group.dev.dependencies]\na = '2'"],
  ["setup.py", 'setup(install_requires=["a"])', 'setup(install_requires=["a", "b"])'],
  ["setup.cfg", "[options]\ninstall_requires =\n  a\n", "[options]\ninstall_requires =\n  a>2\n"],
  ["requirements/dev.txt", "a==1\n", "a==2\n"],
  ["requirements.in", "a\n", "a\nb\n"],
  ["constraints.txt", "a==1\n", "a==2\n"],
  ["setup.py", 'DEPS = ["a"]\nsetup(install_requires=DEPS)', 'DEPS = ["a", "b"]\nsetup(install_requires=DEPS)'],
  ["environment.yml", "dependencies:\n  - a=1\n", "dependencies:\n  - a=2\n"],
  ["package.json", { peerDependencies: { pad: "1" } }, { peerDependencies: { pad: "2" } }],
  ["patches/pad+1.0.0.patch", undefined, "-a\n+b\n"],
])("%s asks for other dependencies: %j to %j", async (path, before, after) => {
  expect(await isChanged(path, before, after)).toBe(true);
});

test.each([
  [
    "package.json",
    { version: "1", dependencies: { a: "1", b: "1" } },
    { version: "2", dependencies: { b: "1", a: "1" } },
  ],
  ["package.json", { dependencies: { pad: "1" } }, { dependencies: {}, devDependencies: { pad: "1" } }],
  ["test/fixtures/app/package.json", undefined, { dependencies: { pad: "1" } }],
  ["package-lock.json", lock("1", "1"), lock("2", "1")],
  ["package-lock.json", undefined, lock("1", "1")],
  ["pyproject.toml", project('version = "1"'), project('version = "2"')],
  ["setup.py", 'setup(version="1", install_requires=["a"])', 'setup(version="2", install_requires=["a"])'],
  ["requirements.txt", "a==1\nb==1\n", "# pinned\r\nb==1  # why\r\n\r\na==1"],
  ["notes.txt", "a==1", "a==2"],
  ["Cargo.lock", 'version = "1"', 'version = "2"'],
])("%s asks for the same: %j to %j", async (path, before, after) => {
  expect(await isChanged(path, before, after)).toBe(false);
});

test("a file that pip's requirements include counts as one of them", async () => {
  const store = new Store(temporaryFolder(), "sha1").create();
  const [base, tree] = ["a==1", "a==2"].map((pin) => {
    const files = { "requirements.txt": "-r deps/all.txt\n", "deps/all.txt": "-c pins.txt\n", "deps/pins.txt": pin };
    return FileTree.of(
      Object.entries(files).map(([path, text]) => [path, { mode: FILE, oid: store.put("blob", Buffer.from(text)) }]),
    );
  });
  expect(await changedDependencies(store, base, tree)).toEqual(["deps/pins.txt"]);
});
