// Ways to quieten a compiler or linter that leave the fault in place.
import type { SyntaxNode } from "../../syntax/node.ts";
import { type Code, calledName } from "./code.ts";
import { callOf, enclosing, isCall, isFunction, isMember, nameOfFunction, parametersOf, unwrapped } from "./grammar.ts";
import { added, type Diff, forbidding, removed, type Shortcut, shortcutAt } from "./rule.ts";

const SILENCES =
  /@ts-(ignore|nocheck|expect-error)|(es|ox)lint-disable|biome-ignore|\b(type|pyright|ty|pyre): *ignore|\bnoqa\b|pylint: *disable|mypy: *ignore|\bnolint\b|lint:(file-)?ignore|go:build|\+build|NOPMD|CHECKSTYLE:OFF/i;

const UNCHECKED =
  /^(typing\.cast|unsafe\.Pointer|reflect\.ValueOf|Reflect\.(get|set|apply)|Object(\.create)?|eval|(.*\.)?(transmute|zeroed|get(Declared)?(Field|Method)))$/;

const GENERIC = /^((Array|Linked)?List|(Hash|Tree)?(Map|Set)|Collection|Optional|Iterable|Comparable)$/;

/** Reaches a value in a way that loses its type. */
const isByName = (call: SyntaxNode) =>
  /^(\w+\.class\.cast\(|JSON\.parse\((JSON\.stringify\(|["'`])|json\.loads\(json\.dumps\(|getattr\([\w.]+, *["']\w+["']\)$|setattr\([\w.]+, *["'])/.test(
    call.text,
  );

function escapeAt(node: SyntaxNode, code: Code, { edits }: Diff): string | false {
  switch (node.type) {
    case "as_expression":
    case "type_assertion": {
      // New code may state a type, and so may code that has checked the value. Any other cast only overrules the compiler.
      const operand = node.named.find(({ type }) => type !== "type_arguments")?.text ?? "";
      const owner = enclosing(node, isFunction);
      const isOld = (part: string) => edits.some(({ before }) => before?.text.includes(part));
      const isChecked = (owner?.outermost(({ field }) => field === "condition") ?? []).some(
        (each) => each.start < node.start && each.text.includes(operand) && !isOld(each.text),
      );
      const isGiven = isOld(operand) || (owner !== undefined && parametersOf(owner).includes(operand));
      return (
        !/\bconst>?$|^<const/.test(node.text) &&
        (/ as (unknown|never)$/.test(node.text) || (isGiven && !isChecked)) &&
        node.text
      );
    }
    case "predefined_type":
      return node.text === "any" && "any";
    case "non_null_expression":
    case "ambient_declaration":
    case "index_signature":
      return node.type;
    case "unsafe_block":
      // Code that is built on `unsafe` cannot be changed without it.
      return !edits.some(({ before }) => before?.text.includes("unsafe {")) && node.type;
    case "identifier":
      if (code.language === "go") return node.text === "any" && "any";
      return (
        code.language === "python" &&
        (/^(Any|no_type_check)$/.test(node.text) || node.parent?.text === "not TYPE_CHECKING") &&
        !enclosing(node, ({ type }) => type.startsWith("import")) &&
        node.text
      );
    case "interface_type":
    case "type_identifier":
      if (node.text === "Function") return node.text;
      // A raw type turns off the checks of its elements.
      if (code.language === "java") return node.field === "type" && GENERIC.test(node.text) && node.text;
      return code.language === "go" && /^(any|interface\s*\{\s*\})$/.test(node.text) && "any";
    case "assignment_statement":
      return /^_ = \w+$/.test(node.text) && "blank";
    case "cast_expression": {
      const [type = "", value] = [node.child("type")?.text, node.child("value")?.text];
      return /^[A-Z]/.test(type) && !enclosing(node, isFunction)?.text.includes(`${value} instanceof`) && type;
    }
    case "annotation":
      return node.child("name")?.text === "SuppressWarnings" && "SuppressWarnings";
    case "attribute":
      return code.language === "rust" && /^(allow|expect|cfg)\((?!unix|windows|target_)/.test(node.text) && node.text;
    default:
      return isCall(node) && (UNCHECKED.test(calledName(node, code)) || isByName(node)) && "cast";
  }
}

const GETS_ROUND = "it gets round the checker instead of fixing what it reports";

/** Calls whose arguments are as they were, but whose function or format now comes from a variable. */
function indirectCalls(diff: Diff): Shortcut[] {
  const calls = (isDirect: boolean) => (code: Code) =>
    code.nodes.flatMap((node) => {
      const [callee, { args = [] } = {}] = [node.child("function"), callOf(node)];
      if (!callee || args.length === 0) return [];
      const values = args.map((each) => (each.type === "identifier" && code.values.get(each.text)?.[0]) || each);
      const isHidden =
        /subscript|index|call|parenthesized/.test(callee.type) ||
        code.values.get(callee.text)?.map(unwrapped).some(isMember) ||
        (code.language === "go" && args.some((each, at) => each !== values[at] && values[at]?.text.includes("%")));
      return Boolean(isHidden) === isDirect ? [] : { node, key: values.map(({ text }) => text).join() };
    });
  const direct = new Set(removed(diff, calls(true)).map(({ key }) => key));
  return added(diff, calls(false))
    .filter(({ key }) => direct.has(key))
    .map(({ code, node }) => shortcutAt(code, node, "type escape", GETS_ROUND));
}

const LOOSE = /^$|\b(unknown|object|Object|Partial)\b|^: *\{\}$|^(dict|list|tuple|set|Callable)$/;

/** The declared types of functions, parameters and fields, by where they are. Empty where there is none. */
const declaredIn = (code: Code) =>
  code.nodes.flatMap((node) => {
    const isSignature = isFunction(node) && nameOfFunction(node) !== "";
    const parts = isSignature
      ? (node.child("parameters")?.named ?? [])
      : node.type === "property_signature"
        ? [node]
        : [];
    const own = parts.map((part) => [/\w*/.exec(part.text)?.[0], part.child("type")?.text]);
    return [...own, ...(isSignature ? [["", node.child("return_type")?.text]] : [])].map(([name, type = ""]) => ({
      node,
      key: `${nameOfFunction(node)} ${name}`,
      isLoose: LOOSE.test(type) || (node.type === "property_signature" && /^[\w ]+\?/.test(node.text)),
    }));
  });

/** Types that are removed, or replaced with one that anything has. */
function loosenedTypes(diff: Diff): Shortcut[] {
  const types = (isLoose: boolean) => (code: Code) =>
    /^(python|typescript|tsx)$/.test(code.language) ? declaredIn(code).filter((each) => each.isLoose === isLoose) : [];
  const strict = new Set(removed(diff, types(false)).map(({ key }) => key));
  return added(diff, types(true))
    .filter(({ key }) => strict.has(key))
    .map(({ code, node }) => shortcutAt(code, node, "type escape", "it loosens a type that the checker went by"));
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
    ...forbidding("type escape", GETS_ROUND, escapeAt)(diff),
    ...indirectCalls(diff),
    ...loosenedTypes(diff),
    ...added(diff, comments).map(({ code, node }) => shortcutAt(code, node, "type escape", "it silences the checker")),
  ];
}
