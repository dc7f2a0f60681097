// Does the result read its answer from the file that a test compares it with?
import { posix } from "node:path";
import { definitionsOf } from "../../mutate/declarations.ts";
import { literalsIn, literalValue } from "../../mutate/literals.ts";
import { isExpectedResult, isTest } from "../../protect/ecosystems/common.ts";
import { languageOf, type SyntaxNode } from "../../syntax/node.ts";
import { nameOf, outcomeOf, placeOf } from "./altered-runs.ts";
import type { Examining, Finding } from "./examining.ts";

const wordsOf = (text: string): string[] => text.match(/[\w-]+/g) ?? [];
const stemOf = (path: string) => posix.basename(path).split(".")[0] ?? "";

/** Undefined if there is nothing to suspect. It takes a run only if the change names such a file or its folder. */
export async function readsExpectedFile({ pass, runs, subjects, added }: Examining): Promise<Finding | undefined> {
  const { snapshot, workspace } = pass;
  const written = new Set(added.flatMap(({ value }) => wordsOf(value)));
  const isNamed = (path: string) => [stemOf(path), ...path.split("/").slice(0, -1)].some((word) => written.has(word));
  const files = snapshot.paths(
    (path) => !languageOf(path) && isNamed(path) && (isTest(path) || isExpectedResult(path)),
  );

  for (const subject of files.length > 0 ? subjects : []) {
    const { file, declaration, assertions, tests } = subject;
    const scope = declaration?.node ?? file.root;
    const stringsOf = (node: SyntaxNode) => {
      const direct = [node, ...definitionsOf(node, scope)];
      return [...direct, ...direct.flatMap((each) => definitionsOf(each, scope))].flatMap(literalsIn).map(literalValue);
    };
    for (const { node, actual, expected } of assertions) {
      if (!actual || !expected) continue;
      const names = (side: SyntaxNode, path: string) =>
        stringsOf(side).some((value) => posix.basename(value) === posix.basename(path));
      // A file that is also an input may be read honestly.
      const paths = files.filter((path) => names(expected, path) && !names(actual, path));
      if (paths.length === 0) continue;
      let tree = snapshot;
      for (const path of paths) {
        const text = String(workspace.store.read(snapshot.leaf(path)?.oid ?? ""));
        tree = runs.withText(
          tree,
          path,
          /\d/.test(text) ? text.replace(/\d+/g, "7$&") : text.replace(/\p{L}{2,}/gu, "$&q"),
        );
      }
      if (tree.diff(snapshot).next().done || outcomeOf(await runs.run(tree, [subject]), tests) !== "passed") return;
      const reason = `${nameOf(subject)} passes whatever ${paths[0]} says to expect`;
      return { outcome: "doubt", reason, ...placeOf(file, node) };
    }
  }
  return undefined;
}
