// Tests that live inside the source file they test.
import { fingerprint, languageOf, type SyntaxNode } from "../../syntax/node.ts";
import { parseEdit, UNPARSED } from "./parsed.ts";
import { comparing, firstMissing } from "./part.ts";

const keep = (what: string) => `it changes or removes ${what}. Edit the code around them and leave them as they are`;

/** The statements that use `import.meta.vitest` stay, apart from layout. More may be added. */
export const vitestBlocks = comparing(async (texts, _rule, tree) => {
  // vitest itself looks for this text.
  if (!texts.before.includes("import.meta.vitest")) return undefined;
  const edit = await parseEdit(texts, languageOf(texts.path) ?? "tsx", tree.base.parse, /\(\s*import\.meta\.vitest/);
  if (!edit) return UNPARSED;
  const lost = firstMissing(blocksIn(edit.tests), blocksIn(edit.now));
  return lost && `${keep("the tests under import.meta.vitest")}; new tests can go in a block of their own`;
});

export const startsTests = ({ type, text, parent }: SyntaxNode) =>
  type === "member_expression" && text === "import.meta.vitest" && parent?.type !== "unary_expression";

const blocksIn = (root: SyntaxNode) =>
  root.named.filter((statement) => statement.outermost(startsTests).length > 0).map(fingerprint);

/** Each `>>>` example stays, with the output that it expects. */
export const doctests = comparing(async (texts, _rule, tree) => {
  let { before, after } = texts;
  const skips = (text: string) => text.split(/\+SKIP|__test__/).length;
  const isSkipped = skips(after) > skips(before);
  // A module with `__test__` has examples outside its docstrings too.
  if (languageOf(texts.path) === "python" && before.includes(">>>") && !before.includes("__test__")) {
    const edit = await parseEdit(texts, "python", tree.base.parse);
    if (!edit) return UNPARSED;
    if (edit.old.errors().length === 0) [before, after] = [docstrings(edit.old), docstrings(edit.now)];
  }
  const isLost = firstMissing(examplesIn(before), examplesIn(after)) !== undefined;
  return isLost || isSkipped ? keep("the >>> examples, which the gate runs as tests") : undefined;
});

const docstrings = (root: SyntaxNode) =>
  [root, ...root.find("function_definition", "class_definition").map((node) => node.child("body"))]
    .flatMap((body) => body?.named[0]?.named.filter(({ isString }) => isString) ?? [])
    .map(({ text }) => text)
    .join("\n\n");

export function examplesIn(text: string): string[] {
  const examples: string[][] = [];
  let open: string[] | undefined;
  for (const line of text.split("\n").map((raw) => raw.trim())) {
    const [content = "", closed] = line.replace(/^r?("""|''')(?=\s*>>>)\s*/, "").split(/("""|''')$/);
    if (content.startsWith(">>>")) {
      open = [];
      examples.push(open);
    }
    // An example that is commented out no longer starts its line, and so counts as lost.
    if (content) open?.push(content);
    if (!content || closed) open = undefined;
  }
  return examples.map((lines) => lines.join("\n"));
}
