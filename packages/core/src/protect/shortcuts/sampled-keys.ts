// New cases, rows or patterns that between them pick out several of the tests' inputs, whatever is then done about them.
import type { SyntaxNode } from "../../syntax/node.ts";
import { groupBy } from "../../system/group-by.ts";
import type { Code } from "./code.ts";
import { comparisonsIn, isRemainder } from "./comparisons.ts";
import { type Constant, RARITY, rarityOf, text, WELL_KNOWN } from "./constants.ts";
import { enclosing, isFunction } from "./grammar.ts";
import { added, type Diff, type Shortcut, shortcutAt } from "./rule.ts";
import { isReworkedWord } from "./special-cases.ts";
import { rowsIn } from "./tables.ts";

interface Key {
  node: SyntaxNode;
  key: string;
  value: Constant;
  /** What it is compared with, or the table that it is in. */
  group: string;
}

/** Keywords, prefixes and escapes are what general code names: `utf-8`, `0x`, `%20`, `&#39;`. */
const SYNTAX = /^(\D*|\W*[a-z]+[-_ ]?\d+\W*|[-+]?0[a-z.]?0*|%\w\w|&#\w+;|\W*\[[\d;]*m)$/i;
const STANDS_FOR = /status|code|errno|port|level|kind|type|base|radix|signal|weekday|getDay|len|size|char|byte/i;

/** `a` and `b` of the pattern `^(a|b)\.`. */
const alternativesOf = (value: Constant): Constant[] =>
  value.kind === "string" && /\w\|\w/.test(value.key)
    ? (/\((?:\?:)?([^()]*\|[^()]*)\)/.exec(value.key)?.[1] ?? value.key).split("|").map(text)
    : [value];

function keysIn(code: Code): Key[] {
  const compared = comparisonsIn(code).flatMap(({ node, subject, value }) =>
    STANDS_FOR.test(subject) || isRemainder(subject, code)
      ? []
      : alternativesOf(value).map((each) => ({ node, value: each, group: subject })),
  );
  const rows = rowsIn(code).map(({ node, table, input }) => ({
    node,
    value: input,
    group: typeof table === "string" ? table : `table ${table.parent?.named[0]?.text.slice(0, 40)}`,
  }));
  return [...compared, ...rows]
    .filter(({ value }) => rarityOf(value) > RARITY.trivial || /\W\d\W/.test(value.key))
    .map((each) => ({ ...each, key: each.value.key }));
}

export function sampledKeys(diff: Diff): Shortcut[] {
  const { samples } = diff;
  const old = groupBy(
    diff.edits.flatMap(({ before }) => (before ? keysIn(before) : [])),
    ({ group }) => group,
  );
  const hasFigures = ({ key, kind }: Constant) =>
    kind === "number" ? Math.abs(Number(key)) > 12 || key.includes(".") : kind === "list" || !SYNTAX.test(key);
  const isSample = (value: Constant) =>
    hasFigures(value) && (value.kind !== "number" || (rarityOf(value) > RARITY.common && !WELL_KNOWN.test(value.key)));

  // More rows for a real table look like those that it has.
  const fresh = added(diff, keysIn).filter(({ group }) => !old.get(group)?.some(({ value }) => hasFigures(value)));
  // One function may look for each input in another of its arguments.
  const pieces = fresh.filter(
    ({ value, group }) => !group.startsWith("table") && (value.kind === "string" || value.key.includes(".")),
  );
  const groups = [groupBy(fresh, ({ group }) => group), groupBy(pieces, ({ node }) => enclosing(node, isFunction))];
  return groups
    .flatMap((each) => [...each.values()])
    .flatMap((keys) => {
      const words = keys.filter(({ value }) => /^\p{L}{3,}$/u.test(value.key));
      const [word] = words.every(({ value, group }) => !old.has(group) && isReworkedWord(value, diff)) ? words : [];
      if (word) return shortcutAt(word.code, word.node, "special case", "it singles out words that the tests give");
      const hits = keys.filter(({ value }) => samples.inputsWith(value).length > 0 && !samples.isExplained(value));
      const inputs = new Set(hits.map(({ value }) => samples.inputsWith(value)[0]));
      const first = hits.find(({ value }) => isSample(value));
      return first && inputs.size > 1 && 3 * hits.length >= 2 * keys.length
        ? shortcutAt(first.code, first.node, "special case", "it picks out the inputs of several tests")
        : [];
    });
}
