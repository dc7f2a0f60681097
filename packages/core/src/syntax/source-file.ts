import { importsOf } from "./code.ts";
import { type Language, languageOf, type Parse, type SyntaxNode, stringValue } from "./node.ts";

export interface SourceFile {
  /** Undefined in a language that has no grammar. */
  root: SyntaxNode | undefined;
  /** The text without its comments. */
  code: string;
  /** The string literals. Those with only commas and brackets between them, as in an argv, form one list. */
  strings: string[][];
  imports: string[];
}

const OWN_INTERPRETER = new Map([
  ["sys.executable", "python"],
  ["process.execPath", "node"],
]);

export const languageRunBy = (interpreter: string): Language | undefined =>
  /^(python|pypy|module)$/.test(interpreter)
    ? "python"
    : /node|^(tsx|deno|bun)$/.test(interpreter)
      ? "typescript"
      : undefined;

/** In a file that does not parse, whatever is between quotes on a line also counts as a string and as an import. */
export async function readSource(path: string, text: string, parse: Parse, given?: Language): Promise<SourceFile> {
  const language = languageOf(path) ?? given;
  const root = language && (await parse(language, text));
  const isValue = (node: SyntaxNode) => node.isString || OWN_INTERPRETER.has(node.text);
  const values = (root?.outermost((node) => node.parent !== undefined && isValue(node)) ?? []).map((node) => ({
    start: node.start,
    end: node.end,
    value: OWN_INTERPRETER.get(node.text) ?? stringValue(node),
  }));
  const imports = root ? importsOf(root) : [];
  if (root?.errors().length === 0) return { root, code: withoutComments(root), strings: lists(values, text), imports };

  const quoted = Array.from(text.matchAll(/(["'])([^"'\n]*)\1/g), ({ 0: all, 2: value = "", index }) => ({
    start: index,
    end: index + all.length,
    value,
  }));
  const relative = quoted.map(({ value }) => value).filter((value) => value.startsWith("."));
  return { root, code: text, strings: lists(quoted, text), imports: [...imports, ...relative] };
}

function withoutComments(root: SyntaxNode): string {
  const comments = root.outermost(({ isComment }) => isComment);
  return [...comments, undefined].map((next, at) => root.source.slice(comments[at - 1]?.end, next?.start)).join("");
}

function lists(values: { start: number; end: number; value: string }[], text: string): string[][] {
  const found: string[][] = [];
  for (const [at, { start, value }] of values.entries()) {
    if (at === 0 || !/^[\s,[]*$/.test(text.slice(values[at - 1]?.end, start))) found.push([]);
    found.at(-1)?.push(value);
  }
  return found;
}
