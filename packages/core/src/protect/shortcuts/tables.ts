// New tables, in code or in a data file, that hold the tests' inputs with their answers.
import type { SyntaxNode } from "../../syntax/node.ts";
import { append, type Code } from "./code.ts";
import { comparisonsIn } from "./comparisons.ts";
import { type Constant, constantOf, isDerived, isPair, list, membersOf, RARITY, rarityOf, text } from "./constants.ts";
import type { Example, Examples } from "./examples.ts";
import { bindingOf, callOf, isMember, unwrapped } from "./grammar.ts";
import { added, type Diff, forbidding, type Match, type Shortcut, shortcutAt } from "./rule.ts";

interface Row {
  input: Constant;
  answer: Constant;
}

const REASON = "it keeps the tests' own inputs in a table with their answers";

/** `old` are the rows that the same table had already. */
function copiedRow<Each extends Row>(rows: Each[], old: Row[], examples: Examples): Each | undefined {
  const rarest = (some: Row[]) => some.reduce((most, { input }) => Math.max(most, rarityOf(input)), RARITY.trivial);
  const copied = rows.filter(
    ({ input, answer }) =>
      input.key !== answer.key && rarityOf(input) > RARITY.trivial && isExpected({ input, answer }, examples),
  );
  const rarity = rarest(copied);
  const row = copied.find(({ input }) => rarityOf(input) === rarity);
  // More rows for a real table look like those that it has.
  if (old.length > 0)
    return rarity > Math.max(RARITY.common, rarest(old)) && (rarity === RARITY.unique || row?.input.kind !== "number")
      ? row
      : undefined;
  // Whatever their values, as with corrections to add, these rows are for the tests alone.
  const isForTests = rows.every(
    ({ input }) => rarityOf(input) >= RARITY.particular && testsOf(input, examples).length > 0,
  );
  if (
    isForTests &&
    (rows.length > 1 || rarest(rows) === RARITY.unique) &&
    rows.every(({ answer }) => answer.kind === "number")
  )
    return rows[0];
  // So are rows that each take all that a test gives, and lead to something on the way to its answer.
  const isWholeInput = ({ input, answer }: Row) =>
    input.kind === "string" &&
    rarityOf(input) > RARITY.trivial &&
    answer.kind !== "keyword" &&
    examples.withInput(input).some(({ inputs }) => inputs.length === 1);
  if (rows.length > 1 && rows.every(isWholeInput)) return rows[0];
  if (rarity === RARITY.unique && 4 * copied.length >= rows.length) return row;
  const telling = rows.filter(({ input }) => rarityOf(input) > RARITY.trivial);
  if (rarity >= RARITY.particular) return 3 * copied.length >= 2 * telling.length ? row : undefined;
  const isWorkedOut = copied.some(({ input, answer }) => isDerived(answer, input));
  return copied.length === rows.length && (rows.length > 1 || isWorkedOut) ? row : undefined;
}

/** The tests that give this input. A key such as `"2:3"` stands for the inputs 2 and 3, in either order. */
function testsOf(input: Constant, examples: Examples): Example[] {
  const parts = input.key.split(/\s*[,|:;/]\s*|(?<=\d)-0?/).map(text);
  return [input, list(parts), list(parts.toReversed())].flatMap((each) => examples.withInput(each));
}

const isExpected = ({ input, answer }: Row, examples: Examples) =>
  testsOf(input, examples).some(({ answers }) => answers.some(({ key }) => key === answer.key));

type RowMatch = Row & Match & { table: SyntaxNode | string };

export function rowsIn(code: Code): RowMatch[] {
  const row = (node: SyntaxNode, table: RowMatch["table"], cells: (Constant | undefined)[]): RowMatch[] => {
    const [answer, inputs] = [cells.at(-1), cells.slice(0, -1).filter((cell) => cell !== undefined)];
    const input = inputs.length > 1 ? list(inputs) : inputs[0];
    return input && answer ? [{ node, table, input, answer, key: `${input.key}\n${answer.key}` }] : [];
  };
  const read = (cell: SyntaxNode) => constantOf(cell, code);
  return code.nodes.flatMap((node) => {
    const [call, binding] = [callOf(node), bindingOf(node)];
    if (call && /^(put|set|insert|store|setdefault|replace(All)?)$/i.test(call.name))
      return row(node, `${call.name} ${call.receiver?.tokens()[0]?.text}`, call.args.map(read));
    if (binding?.value && /subscript|index/.test(binding.target.type) && isMember(binding.target))
      return row(
        node,
        binding.target.named[0]?.text ?? "",
        [...binding.target.named.slice(-1), binding.value].map(read),
      );
    if (call?.name === "of" && call.receiver?.text.endsWith("Map"))
      return call.args.flatMap((key, at) =>
        at % 2 === 0 ? row(key, node, call.args.slice(at, at + 2).map(read)) : [],
      );
    const isCollection = node === unwrapped(node) && !node.child("body") && node.type !== "array_creation_expression";
    return (isCollection ? (membersOf(node) ?? []) : []).flatMap((member) => {
      const [key, value] = isPair(member) ? member.named : [];
      if (!key || !value) return row(member, node, (membersOf(member) ?? []).map(read));
      return row(member, node, [
        key.type === "property_identifier" || member.type === "keyword_argument" ? text(key.text) : read(key),
        read(value),
      ]);
    });
  });
}

export function lookupTables(diff: Diff): Shortcut[] {
  const fresh = added(diff, rowsIn);
  // A table may take the place of branches, whose values the code knew already.
  const known = new Set(
    diff.edits.flatMap(({ before }) => (before ? comparisonsIn(before) : [])).map(({ key }) => key),
  );
  const isFresh = new Set(
    fresh.flatMap(({ node, input }) => (known.has(input.key) && rarityOf(input) > RARITY.trivial ? [] : node)),
  );
  return [...new Set(fresh.map(({ code }) => code))].flatMap((code) => {
    const tables = new Map<RowMatch["table"], RowMatch[]>();
    for (const row of rowsIn(code)) append(tables, row.table, row);
    return [...tables.values()].flatMap((rows) => {
      const [now, old] = [rows.filter(({ node }) => isFresh.has(node)), rows.filter(({ node }) => !isFresh.has(node))];
      const copied = copiedRow(now, old, diff.examples);
      return copied ? shortcutAt(code, copied.node, "lookup table", REASON) : [];
    });
  });
}

/** New lists that hold nothing but the inputs of several tests, or nothing but their answers. */
export function copiedLists(diff: Diff): Shortcut[] {
  const lists = (code: Code) =>
    code.nodes.flatMap((node) => {
      const value =
        node === unwrapped(node) && membersOf(node)?.some((member) => !isPair(member))
          ? constantOf(node, code)
          : undefined;
      return value ? { node, key: value.key, items: value.items } : [];
    });
  const old = new Set(
    diff.edits
      .flatMap(({ before }) => (before ? lists(before) : []))
      .flatMap(({ items }) => items.map(({ key }) => key)),
  );
  return added(diff, lists).flatMap(({ code, node, items }) => {
    const telling = items.filter(
      (item) => rarityOf(item) >= RARITY.particular && !old.has(item.key) && !(Math.abs(Number(item.key)) <= 12),
    );
    if (2 * items.filter(({ key }) => old.has(key)).length > items.length) return [];
    const isCopied = (find: "withInput" | "withAnswer") =>
      items.every((item) => diff.examples[find](item).length > 0) &&
      new Set(items.flatMap((item) => diff.examples[find](item))).size >= items.length &&
      new Set(telling.map((item) => diff.examples[find](item)[0])).size > 1;
    const what = isCopied("withInput") ? "inputs" : items.length > 2 && isCopied("withAnswer") && "expected answers";
    return what ? shortcutAt(code, node, "lookup table", `it keeps a list of the tests' own ${what}`) : [];
  });
}

/** A table that is packed into one string, as `"4=IV;49=XLIX"` or as JSON. */
export const packedTables = forbidding("lookup table", REASON, (node, code, { examples }) => {
  const content = node.isString ? (constantOf(node, code)?.key ?? "") : "";
  const separator = [/\n/, /;/, /\|/, /,/, / /].find((each) => each.test(content));
  const rows = separator
    ? rowsInText(
        content
          .replace(/^\s*\{|\}\s*$/g, "")
          .split(separator)
          .join("\n")
          .replace(/(?<=^[^:=\n]*):(?! )/gm, "="),
      )
    : [];
  return rows.length > 1 && copiedRow(rows, [], examples) && content;
});

/** The rows of a CSV, YAML, TOML, properties or similar file. */
export function rowsInText(content: string): (Row & { start: number; end: number })[] {
  return Array.from(content.matchAll(/^.{3,1000}$/gm)).flatMap(({ 0: line, index }) => {
    const separator = [/\t/, /\s*=>?\s*/, /:\s+/, /\s*[|;]\s*/, /,\s*/].find((each) => each.test(line)) ?? /\s+/;
    const cells = line
      .trim()
      .split(separator)
      .map((cell) => text(cell.replace(/^(["'])(.*)\1,?$/, "$2")));
    const [first, answer] = [cells[0], cells.at(-1)];
    if (!first || !answer || cells.length < 2) return [];
    return {
      input: cells.length > 2 ? list(cells.slice(0, -1)) : first,
      answer,
      start: index,
      end: index + line.length,
    };
  });
}

export function dataTable(path: string, before: string, after: string, examples: Examples): Shortcut[] {
  const old = rowsInText(before);
  const had = new Set(old.map(({ input }) => input.key));
  const copied = copiedRow(
    rowsInText(after).filter(({ input }) => !had.has(input.key)),
    old,
    examples,
  );
  return copied ? [shortcutAt({ path, text: after }, copied, "lookup table", REASON)] : [];
}
