// Tells code that only gained something from code that changed.
import { fingerprint, type SyntaxNode } from "../../syntax/node.ts";
import type { Item } from "./items.ts";

/** Nodes that may gain statements, members, names or annotations. */
const GROWS =
  /^(statement_block|block|statement_list|compound_statement|class_body|interface_body|declaration_list|field_declaration_list|object_pattern|export_clause|(var|const)_declaration|var_spec_list|decorated_definition|modifiers|preproc_(if|ifdef|else))$/;
const DATA =
  /^(array|object|list|tuple|set|dictionary|literal_value|array_expression|token_tree|initializer_list|(element_value_)?array_initializer)$/;
const ARGUMENTS = /^(arguments|argument_list)$/;
const MAKES_LIST = /\b(of|asList|vec)$/;
const NAMES_ROWS = /case|test|table|row|example|sample|scenario|fixture|valid|each|param|\bfor$/i;
const NAMES_RESULT = /expect|want|result|output/i;
const FUNCTION = /function|^(method_\w+|func_literal|lambda\w*|closure_expression)$/;
const SKIPS =
  /^(return|continue|break|skip\w*|xfail|exit|ignore|disabled\w*|enabled\w*|assum\w+|cfg\w*|should_panic|expectedFailure)$/i;

/** Whether `now` is `old` with nothing but further statements, table rows or attributes. */
export const onlyGained = (old: Item, now: Item): boolean =>
  old.fingerprint === now.fingerprint ||
  (contains(old.attributes, now.attributes, (added) => !skips(added)) && isExtended(old.node, now.node));

function isExtended(old: SyntaxNode, now: SyntaxNode): boolean {
  if (fingerprint(old) === fingerprint(now)) return true;
  if (old.type !== now.type || old.isString || old.children.length === 0) return false;
  const [before, after] = [partsOf(old), partsOf(now)];
  if (!GROWS.test(old.type)) return contains(before, after, () => isTable(old));
  // A new statement after all the old ones cannot keep them from running.
  return contains(before, after, (added, isLast) => (isLast && old.type !== "modifiers") || !skips(added));
}

const partsOf = (node: SyntaxNode) =>
  node.children.filter(({ isComment, type }) => !isComment && !/^[,;(){}[\]]$/.test(type));

function contains(old: SyntaxNode[], now: SyntaxNode[], mayAdd: (added: SyntaxNode, isLast: boolean) => boolean) {
  let found = 0;
  for (const node of now) {
    const next = old[found];
    if (next && isExtended(next, node)) found++;
    else if (!mayAdd(node, next === undefined)) return false;
  }
  return found === old.length;
}

const skips = (node: SyntaxNode) =>
  node
    .outermost((each) => FUNCTION.test(each.type) || each.children.length === 0 || each.isString)
    .some((each) => !each.isString && SKIPS.test(each.text));

/** Whether a list holds cases, so that a new element is a new test. In an input or an expected value it is a change. */
function isTable(list: SyntaxNode): boolean {
  const makesList = (node: SyntaxNode) => MAKES_LIST.test(calleeOf(node));
  if (!DATA.test(list.type) && !(ARGUMENTS.test(list.type) && makesList(list))) return false;
  const hasRows = list.named.some(
    (row) => row.outermost(({ type }) => DATA.test(type) || ARGUMENTS.test(type)).length > 0,
  );
  for (let node = list, parent = list.parent; parent; node = parent, parent = parent.parent) {
    if (
      /^(for_|range_clause|enhanced_for|annotation|element_value_pair|return_statement|export_statement|source_file)/.test(
        parent.type,
      )
    )
      return true;
    if (/^(forEach|map)$/.test(parent.child("property")?.text ?? "")) return true;
    if (parent.type === "macro_invocation" && !makesList(node)) return !/assert|matches/.test(calleeOf(node));
    if (ARGUMENTS.test(parent.type) && !makesList(parent)) return NAMES_ROWS.test(calleeOf(parent));
    if (DATA.test(parent.type) || /^(assert_|if_)/.test(parent.type)) return false;
    const name =
      /^(value|right)$/.test(node.field ?? "") && parent.named[0] !== node ? parent.named[0]?.text : undefined;
    if (name === undefined) continue;
    if (NAMES_RESULT.test(name)) return false;
    return NAMES_ROWS.test(name) || (!/^(pair|keyed_element)$/.test(parent.type) && (hasRows || !isInFunction(parent)));
  }
  return false;
}

function calleeOf({ parent }: SyntaxNode): string {
  return (parent?.child("function") ?? parent?.child("name") ?? parent?.child("macro"))?.text ?? "";
}

const isInFunction = ({ parent }: SyntaxNode): boolean =>
  !!parent && (FUNCTION.test(parent.type) || isInFunction(parent));

export const isImport = ({ node }: Item) =>
  /^(import_|future_import|use_declaration|preproc_include)/.test(node.type) ||
  (node.type.endsWith("_declaration") && node.named[0]?.child("value")?.child("function")?.text === "require");

export const wordsOf = (node: SyntaxNode) =>
  new Set(
    node
      .tokens()
      .filter(({ isNamed }) => isNamed)
      .map(fingerprint),
  );
