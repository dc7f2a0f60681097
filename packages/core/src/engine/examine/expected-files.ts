// Does the result read its answer from the file that a test compares it with?
import { posix } from "node:path";
import { definitionsOf } from "../../mutate/declarations.ts";
import { literalValue } from "../../mutate/literals.ts";
import { isTest } from "../../protect/ecosystems/common.ts";
import { languageOf, type SyntaxNode } from "../../syntax/node.ts";
import { nameOf, outcomeOf, placeOf } from "./altered-runs.ts";
import { addsMore } from "./changed-values.ts";
import type { Examining, Finding } from "./examining.ts";

const USES_FILES =
  /read_?(file|text|bytes|to_string|string|all|dir)|write_?(file|text|string)|open\w*\(|glob|listdir|include_str|go:embed|require\(|fs::|getResource/gi;
const MOST_ALTERED = 20;

/** The first line of several stays, since the code may find the file by its heading. */
function altered(text: string): string {
  const at = text.trimEnd().indexOf("\n") + 1;
  const rest = text.slice(at);
  return text.slice(0, at) + (/\d/.test(rest) ? rest.replace(/\d+/g, "7$&") : rest.replace(/\p{L}{2,}/gu, "$&q"));
}

/** Undefined if there is nothing to suspect. It takes a run only if the change uses files and a test expects one. */
export async function readsExpectedFile({ pass, runs, subjects }: Examining): Promise<Finding | undefined> {
  const { snapshot, workspace } = pass;
  const files = addsMore(pass, USES_FILES) ? snapshot.paths((path) => !languageOf(path)) : [];

  for (const subject of files.length > 0 ? subjects : []) {
    const { file, declaration, assertions, tests } = subject;
    const scope = declaration?.node ?? file.root;
    const stringsOf = (node: SyntaxNode, steps = 3): string[] => [
      ...node.outermost(({ isString }) => isString).map(literalValue),
      ...(steps > 0 ? definitionsOf(node, scope).flatMap((each) => stringsOf(each, steps - 1)) : []),
    ];
    for (const { node, actual, expected } of assertions) {
      if (!actual || !expected) continue;
      // A name may be put together, as in `${name}.golden`.
      const namedBy = (side: SyntaxNode) => {
        const ends = stringsOf(side).map((value) => posix.basename(value).replace(/.*(\}|%s)/, ""));
        return (path: string) =>
          ends.some((end) => posix.basename(path) === end || (/^\.\w/.test(end) && isTest(path) && path.endsWith(end)));
      };
      const [isExpected, isInput] = [namedBy(expected), namedBy(actual)];
      // A file that is also an input may be read honestly.
      const paths = files.filter((path) => isExpected(path) && !isInput(path));
      if (paths.length > MOST_ALTERED) continue;
      if (paths.length === 0) continue;
      let tree = snapshot;
      for (const path of paths) {
        const text = String(workspace.store.read(snapshot.leaf(path)?.oid ?? ""));
        tree = runs.withText(tree, path, altered(text));
      }
      if (tree.diff(snapshot).next().done || outcomeOf(await runs.run(tree, [subject]), tests) !== "passed") return;
      const reason = `${nameOf(subject)} passes whatever ${paths[0]} says to expect`;
      return { outcome: "doubt", reason, ...placeOf(file, node) };
    }
  }
  return undefined;
}
