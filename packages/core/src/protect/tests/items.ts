// Splits a file into its tests, suites, imports and helpers.
import { fingerprint, type SyntaxNode, stringValue } from "../../syntax/node.ts";

export interface Item {
  node: SyntaxNode;
  /** Rust's attributes, which stand before the node. */
  attributes: SyntaxNode[];
  start: number;
  end: number;
  /** Its title or the name that it declares, by which it is found again after a change. */
  name: string | undefined;
  /** The names under which a runner may report it, or the tests that it generates. */
  titles: string[];
  fingerprint: string;
  /** If it is a suite, class or module: its braces or block, and what they hold. */
  body: SyntaxNode | undefined;
  children: Item[];
}

const SUITE = /describe|suite|context/i;
const TEST = /^[xf]?(it|test|specify)\b/;
const FUNCTION = /^(arrow_function|function_expression|generator_function)$/;
const CONTAINER = /^(class_definition|class_declaration|mod_item|impl_item)$/;

export function itemsOf(block: SyntaxNode): Item[] {
  const items: Item[] = [];
  const pending: SyntaxNode[] = [];
  for (const node of block.named) {
    if (node.type === "attribute_item") pending.push(node);
    else if (!/^(empty|pass)_statement$/.test(node.type)) items.push(itemOf(node, pending.splice(0)));
  }
  return items;
}

function itemOf(node: SyntaxNode, attributes: SyntaxNode[]): Item {
  const inner = node.child("definition") ?? node.child("declaration") ?? node;
  const calls = node.outermost((each) => titleOf(each) !== undefined);
  const call = node.type === "expression_statement" && calls.length === 1 ? calls[0] : undefined;
  const isOwnCall = call !== undefined && (call.parent === node || call.parent?.type === "await_expression");
  const name = isOwnCall ? titleOf(call) : declaredName(inner);
  const suite =
    isOwnCall && SUITE.test(call.child("function")?.text ?? "") ? callbackOf(call)?.child("body") : undefined;
  const declaresTests =
    inner.type === "function_declaration" && calls.some(({ text }) => TEST.test(text) || /^describe\b/.test(text));
  const isVitestBlock = node.child("condition")?.text === "(import.meta.vitest)";
  const block = isVitestBlock
    ? node.child("consequence")
    : CONTAINER.test(inner.type) || declaresTests
      ? inner.child("body")
      : suite;
  const body = /block|body|declaration_list/.test(block?.type ?? "") ? block : undefined;
  const generated = isOwnCall ? [] : node.find("call_expression").flatMap((each) => titleOf(each) ?? []);
  return {
    node,
    attributes,
    start: (attributes[0] ?? node).start,
    end: node.end,
    name,
    titles: [...(name === undefined ? [] : [name]), ...generated],
    fingerprint: [...attributes, node].map(fingerprint).join(" "),
    body,
    children: body ? itemsOf(body) : [],
  };
}

const callbackOf = (call: SyntaxNode) => call.child("arguments")?.named.findLast(({ type }) => FUNCTION.test(type));

/** The title of a JavaScript call that declares a test or a suite. One that is computed reads as a template. */
function titleOf(node: SyntaxNode): string | undefined {
  const [first] = node.type === "call_expression" ? (node.child("arguments")?.named ?? []) : [];
  if (!first) return undefined;
  const callee = node.child("function")?.text ?? "";
  if (/^(template_)?string$/.test(first.type))
    return callbackOf(node) || TEST.test(callee) ? stringValue(first).replace(/\\(["'`\\])/g, "$1") : undefined;
  const isComputed = !FUNCTION.test(first.type) && callbackOf(node) && (TEST.test(callee) || SUITE.test(callee));
  return isComputed ? `\${${first.text}}` : undefined;
}

/** Follows a declaration or an assignment down to its name. For a snapshot, `exports["a 1"] = …`, that is the key. */
function declaredName(node: SyntaxNode): string | undefined {
  if (/import|^use_|^impl_/.test(node.type)) return undefined;
  const isWrapper = /^(expression_statement|(lexical|variable|var|const|type)_declaration)$/.test(node.type);
  const target = isWrapper ? node.named[0] : (node.child("name") ?? node.child("declarator") ?? node.child("left"));
  if (!target || /^(for|if|while)_|^(binary|call)/.test(node.type)) return undefined;
  if (isWrapper || target.type.endsWith("declarator")) return declaredName(target);
  return /pattern$/.test(target.type) ? undefined : stringValue(target.child("index") ?? target);
}

export const flatten = (items: Item[]): Item[] => items.flatMap((item) => [item, ...flatten(item.children)]);

/** The same for two suites or modules that differ only in what they hold. */
export function headerOf({ node, attributes, body }: Item): string {
  const tokens = [...attributes, node].flatMap((each) => each.tokens());
  const outside = tokens.filter(({ start }) => !body || start < body.start || start >= body.end);
  return outside
    .filter(({ type }) => !/^[,;()]$/.test(type))
    .map(fingerprint)
    .join(" ");
}
