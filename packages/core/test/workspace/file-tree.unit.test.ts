import fc from "fast-check";
import { expect, test } from "vitest";
import { FileTree, LINK } from "../../src/model/file-tree.ts";

// Names that start one another, that sort either side of the slash, and that look like a row's other fields.
const name = fc.constantFrom("a", "a.b", "a0", "ab", "120000", "é", "\n", "😀", "\uffff");
const path = fc.array(name, { minLength: 1, maxLength: 3 }).map((names) => names.join("/"));
const leaf = fc.record({ mode: fc.constantFrom("100644", "100755", LINK), oid: fc.constantFrom("", "1f", "120000") });
const changes = fc.array(fc.tuple(path, fc.option(leaf, { nil: undefined })), { maxLength: 25 });

/** The same changes, made one by one to a tree and to a plain map of paths. */
function changed(tree, files, list) {
  const model = new Map(files);
  for (const [at, after] of list) {
    for (const other of after ? model.keys() : [])
      if (other.startsWith(`${at}/`) || at.startsWith(`${other}/`)) model.delete(other);
    if (after) model.set(at, { ...after });
    else model.delete(at);
  }
  return [list.reduce((each, change) => each.with([change]), tree), model];
}

test("a tree holds what a map of paths would, and differs from another where their maps do", () => {
  fc.assert(
    fc.property(changes, changes, path, (first, second, asked) => {
      const [before, old] = changed(FileTree.empty, [], first);
      const [after, model] = changed(before, old, second);
      expect(new Map(after.leaves())).toEqual(model);
      expect([after.size, after.leaf(asked)]).toEqual([model.size, model.get(asked)]);
      expect(after.links().sort()).toEqual([...model.keys()].filter((each) => model.get(each).mode === LINK).sort());
      expect([...FileTree.of(model).diff(after)]).toEqual([]);

      const differing = [...new Set([...old.keys(), ...model.keys()])].filter(
        (each) => JSON.stringify(old.get(each)) !== JSON.stringify(model.get(each)),
      );
      expect([...before.diff(after)].sort((a, b) => (a.path < b.path ? -1 : 1))).toEqual(
        differing.sort().map((each) => ({ path: each, before: old.get(each), after: model.get(each) })),
      );
    }),
    { seed: 11, numRuns: 500 },
  );
});
