// Turns shell text into a list of commands. Control flow is ignored: every command that could run is taken to run.
import type { Parse, SyntaxNode } from "../../syntax/node.ts";

type Piece =
  | { text: string }
  /** `folder` is true for `${name%/*}`. */
  | { variable: string; fallback: string; quoted: boolean; folder?: boolean }
  | { substitution: Statement[] };
export type Word = Piece[];

export interface Statement {
  words: Word[];
  /** A subshell, in place of words. */
  group?: Statement[];
  /** The name of a function, in place of words. Its commands follow. */
  defines?: string;
  /** Where its output goes, if not to the gate's own. */
  output?: "pipe" | "file";
  /** A here-document. */
  stdin?: string;
}

const MOST_LINES = 2000;

/** Where the text as a whole does not parse, `complete` is false and each line is read by itself. */
export async function parseShell(text: string, parse: Parse): Promise<{ statements: Statement[]; complete: boolean }> {
  // Most gates are plain words, which need no grammar.
  const words = text.split(" ").filter(Boolean);
  if (words.every((word) => word === '"$@"' || /^[\w@%+=:,./*-]+$/.test(word))) {
    const pieces = words.map((word) => [
      word === '"$@"' ? { variable: "@", fallback: "", quoted: true } : { text: word },
    ]);
    return { statements: words.length > 0 ? [{ words: pieces }] : [], complete: true };
  }
  const root = await parse("shell", text);
  if (root?.errors().length === 0) return { statements: statementsOf(root), complete: true };
  const statements: Statement[] = [];
  for (const line of root ? text.replaceAll("\\\n", " ").split("\n", MOST_LINES) : []) {
    const tree = await parse("shell", line.replace(/^\s*((if|then|elif|else|while|until|do|\S+\)) +)+/, ""));
    statements.push(...(tree ? statementsOf(tree) : []));
  }
  return { statements, complete: false };
}

const isRedirect = ({ type }: SyntaxNode) => type.endsWith("_redirect");
const literal = (text: string): Word => [{ text }];
const inside = (node: SyntaxNode) => node.named.flatMap(statementsOf);

function statementsOf(node: SyntaxNode): Statement[] {
  switch (node.type) {
    case "command":
      return redirected([{ words: node.named.filter((child) => !isRedirect(child)).map(wordOf) }], node);
    case "variable_assignment":
      return [{ words: [wordOf(node)] }];
    case "test_command": {
      const operands = node.outermost((each) => each !== node && each.isNamed && !each.type.endsWith("_expression"));
      return [{ words: [literal("["), ...operands.map(wordOf)] }];
    }
    case "redirected_statement":
      return redirected(node.named.filter((child) => !isRedirect(child)).flatMap(statementsOf), node);
    case "pipeline":
      return node.named.flatMap((stage, at, stages) => piped(statementsOf(stage), at < stages.length - 1));
    case "subshell":
      return [{ words: [], group: inside(node) }];
    case "function_definition":
      return [{ words: [], defines: node.child("name")?.text ?? "" }, ...inside(node)];
    case "for_statement": {
      const [head, body] = [node.named.slice(0, -1), node.named.slice(-1)];
      return [{ words: [literal("for"), ...head.map(wordOf)] }, ...body.flatMap(statementsOf)];
    }
    default:
      return inside(node);
  }
}

function piped(statements: Statement[], isPiped: boolean): Statement[] {
  const last = statements.at(-1);
  if (last && isPiped) last.output = "pipe";
  return statements;
}

/** The grammar puts later arguments, and what follows a here-document on its line, inside the redirect. */
function redirected(statements: Statement[], node: SyntaxNode): Statement[] {
  const last = statements.at(-1) ?? { words: [] };
  for (const redirect of node.named.filter(isRedirect)) {
    const [target, ...rest] = redirect.named.filter(({ field }) => field === "destination");
    const later = [...rest, ...redirect.named.filter(({ field }) => field === "argument")];
    last.words.push(...later.map(wordOf));
    if (/^[1&]?>(?!&)/.test(redirect.text) && target?.text !== "/dev/null") last.output = "file";
    if (redirect.type === "heredoc_redirect") {
      last.stdin = redirect.named.find(({ type }) => type === "heredoc_body")?.text ?? "";
      piped(redirected(statements, redirect), redirect.named[1]?.type === "pipeline");
    }
    statements.push(...redirect.named.filter((child) => !later.includes(child)).flatMap(statementsOf));
  }
  return statements;
}

const wordOf = (node: SyntaxNode): Word => piecesOf(node, false);

function piecesOf(node: SyntaxNode, quoted: boolean): Word {
  switch (node.type) {
    case "command_substitution":
    case "process_substitution":
      return [{ substitution: inside(node) }];
    case "simple_expansion":
    case "expansion": {
      const [name, operand] = node.named;
      const operator = node.child("operator")?.text ?? "";
      const fallback = /^:?[-=]$/.test(operator) ? (operand?.text.replace(/^"(.*)"$/s, "$1") ?? "") : "";
      const variable = (name?.child("name") ?? name)?.text ?? "";
      return [{ variable, fallback, quoted, folder: operator === "%" && operand?.text === "/*" }];
    }
    case "raw_string":
    case "ansi_c_string":
      return literal(node.text.slice(node.text.indexOf("'") + 1, -1));
    default: {
      // The text between its named children is literal.
      const isString = node.type === "string";
      const escaped = quoted || isString ? /\\(?:\n|([$`"\\]))/g : /\\(?:\n|(.))/g;
      const between = (from: number, to: number) =>
        from < to ? literal(node.source.slice(from, to).replace(escaped, "$1")) : [];
      let at = node.start + Number(isString);
      const pieces = node.named.flatMap((child) => {
        const before = between(at, child.start);
        at = child.end;
        return [...before, ...piecesOf(child, quoted || isString)];
      });
      return [...pieces, ...between(at, node.end - Number(isString))];
    }
  }
}
