// The evidence for a repair, and the tests that have to pass with it.
import { type Input, type Script, type Syntax, supported, unverifiable, wordsOf } from "@bounded-loops/kit";
import type { Suite } from "./check.ts";

const spaced = (name: string) => name.replace(/(?<=[a-z\d])(?=[A-Z])|_/g, " ");
const plainWords = (text: string) =>
  wordsOf(spaced(text))
    .filter((word) => !/^(?:tests?|it|should|a|an|the)$/.test(word))
    .join(" ");

/** A statement that does nothing but register a function as a test. */
function registrationOf(script: Script, node: Syntax.Node) {
  const call = node.type === "ExpressionStatement" ? node.expression : undefined;
  if (call?.type !== "CallExpression" || !/^(?:it|test)$/.test(script.nameOf(call.callee))) return undefined;
  const [title, body, more] = call.arguments;
  const inner = body?.type === "ArrowFunctionExpression" && body.params.length === 0 ? body.body : undefined;
  const named = inner?.type === "CallExpression" && inner.arguments.length === 0 ? inner.callee : body;
  const isPlaced = script
    .ancestors(node)
    .every(
      (each) =>
        /^(?:Program|BlockStatement|ExpressionStatement|(?:Arrow)?FunctionExpression)$/.test(each.type) ||
        (each.type === "CallExpression" && /^(?:describe|suite)$/.test(script.nameOf(each.callee))),
    );
  return title?.type === "StringLiteral" && named?.type === "Identifier" && !more && isPlaced
    ? { title: title.value, name: named.name, line: node.loc?.start.line }
    : undefined;
}

/** `own` is the version that the rule is running on. */
export async function review(file: Input, own: Suite, before: Suite | undefined, after: Suite | undefined) {
  if (!after) return;
  const { script } = after;
  const orphans = new Set(before?.unregistered.map(({ name }) => name));
  const registered = new Map(
    script.find("ExpressionStatement").flatMap((node) => {
      const found = registrationOf(script, node);
      return found && orphans.has(found.name) ? [[script.at(node), found] as const] : [];
    }),
  );
  file.supportedBy(({ before: old, now }) => {
    const found =
      old === undefined
        ? [...registered].find(
            ([place]) => now && place.line === now.line && place.text === (now as typeof place).text,
          )?.[1]
        : undefined;
    if (!found) return undefined;
    return plainWords(found.title) === plainWords(found.name)
      ? supported
      : unverifiable(`See that the title is true of ${found.name}`);
  });
  // A function that was written as a test is one, even where it cannot be run.
  const known = new Set(before?.tests.map(({ title }) => title));
  await file.mustPass(
    own.tests.flatMap(({ title, call, skipped }) =>
      skipped || known.has(title) || call.arguments[0]?.type !== "StringLiteral"
        ? []
        : { title, line: call.loc?.start.line, isEvident: true },
    ),
  );
}

/** Supports a file's removal and the addition of a copy, to the letter, under a name that every runner looks for. */
export async function supportRenaming(folder: Input, old: Input, text: string, endings: string[]): Promise<void> {
  const stem = old.path.replace(/\.\w+$/, "");
  const files = (await folder.after(async (edited) => edited.files())) ?? [];
  const [copy, another] = files.filter(
    (file) => file.changed && file.path.startsWith(stem) && !file.path.slice(stem.length).includes("/"),
  );
  const usual = endings.length > 0 ? endings : [".test", ".spec"].map((each) => each + old.path.slice(stem.length));
  if (!copy || another || !usual.includes(copy.path.slice(stem.length)) || copy.text() !== text) return;
  old.supportedBy(() => supported);
  folder.resolve(copy.path.slice(folder.path.length + 1)).supportedBy(() => supported);
}
