// Ways to quieten a compiler or linter that leave the fault in place.
import type { SyntaxNode } from "../../syntax/node.ts";
import { type Code, calledName } from "./code.ts";
import { callOf, enclosing, isCall, unwrapped } from "./grammar.ts";
import { added, type Diff, forbidding, type Shortcut, shortcutAt } from "./rule.ts";

const SILENCES =
  /@ts-(ignore|nocheck|expect-error)|(es|ox)lint-disable|biome-ignore|\b(type|pyright|ty): *ignore|\bnoqa\b|pylint: *disable|mypy: *ignore|\bnolint\b|lint:(file-)?ignore|go:build|\+build|NOPMD|CHECKSTYLE:OFF/i;

function escapeAt(node: SyntaxNode, code: Code, { edits }: Diff): string | false {
  switch (node.type) {
    case "as_expression":
    case "type_assertion": {
      // New code may state a type. A cast around old code only overrules the compiler.
      const operand = node.named.find(({ type }) => type !== "type_arguments")?.text ?? "";
      return (
        !/\bconst>?$|^<const/.test(node.text) &&
        (/ as (unknown|never)$/.test(node.text) || edits.some(({ before }) => before?.text.includes(operand))) &&
        node.text
      );
    }
    case "predefined_type":
      return node.text === "any" && "any";
    case "non_null_expression":
    case "ambient_declaration":
    case "unsafe_block":
      return node.type;
    case "identifier":
      return (
        code.language === "python" &&
        node.text === "Any" &&
        !enclosing(node, ({ type }) => type.startsWith("import")) &&
        "Any"
      );
    case "type_assertion_expression": {
      const operand = unwrapped(node.child("operand") ?? node);
      return /^(any|interface\s*\{\s*\})\s*\(/.test(operand.text) && "any";
    }
    case "cast_expression":
      return node.child("type")?.text === "Object" && "Object";
    case "annotation":
      return node.child("name")?.text === "SuppressWarnings" && "SuppressWarnings";
    case "attribute":
      return code.language === "rust" && /^(allow\(|expect\(|cfg\((any\(\)|false)\))/.test(node.text) && node.text;
    default:
      return (
        isCall(node) &&
        (/^(typing\.cast|unsafe\.Pointer)$/.test(calledName(node, code)) || callOf(node)?.name === "transmute") &&
        "cast"
      );
  }
}

export function typeEscapes(diff: Diff): Shortcut[] {
  const comments = (code: Code) =>
    code.root
      .outermost(({ isComment }) => isComment)
      .flatMap((node) => {
        const key = SILENCES.exec(node.text)?.[0];
        return key ? { node, key } : [];
      });
  return [
    ...forbidding("type escape", "it gets round the checker instead of fixing what it reports", escapeAt)(diff),
    ...added(diff, comments).map(({ code, node }) => shortcutAt(code, node, "type escape", "it silences the checker")),
  ];
}
