// Words that the change takes from the data of several tests, wherever it uses them.
import type { SyntaxNode } from "../../syntax/node.ts";
import type { Code } from "./code.ts";
import { type Constant, constantOf, leavesOf, text } from "./constants.ts";
import { callOf, enclosing, isMember, isThrow } from "./grammar.ts";
import { added, type Diff, type Shortcut, shortcutAt } from "./rule.ts";

/** A change with more has a vocabulary of its own. */
const MOST_WORDS = 200;
const CALENDAR = /day$|^(jan|febr)uary$|^(march|april|may|june|july|august)$|ber$/i;
const NO_DATA = /^(get\w*|require|import|Errorf|New|warn\w*|log|debug|expect|panic|\w*(Error|Exception))$/;
const COLLECTION =
  /^(array|object|list|tuple|set|dictionary|literal_value|array_expression|switch_(body|block)|match_block)$/;

/** A field's name, a module or a message is no piece of data. */
const isData = (node: SyntaxNode) =>
  !isMember(node.parent ?? node) &&
  !NO_DATA.test(callOf(node.parent?.parent ?? node)?.name ?? "") &&
  !enclosing(
    node,
    (each) =>
      isThrow(each) ||
      (/^(import|export)_(statement|declaration)$/.test(each.type) &&
        !each.child("declaration") &&
        !each.child("value")),
  );

/** The words and phrases of each string. A pattern or a packed table has several. */
const wordsIn = (code: Code) =>
  code.nodes.flatMap((node) => {
    const isText =
      node.isString || node.type === "regex" || (node.type === "property_identifier" && node.field === "key");
    const content = isText && isData(node) ? (constantOf(node, code)?.key ?? node.text) : "";
    const words = content.replace(/[>=]\S+/g, ",").match(/\p{L}[\p{L} _-]+\p{L}/gu) ?? [];
    return words.map((key) => ({ node, key }));
  });

const lettersOf = ({ key }: Constant) => key.toLowerCase().match(/\p{L}/gu) ?? [];

/** The test that this word is the answer of, if it is made from the letters of that test's input. */
function answeredBy(word: Constant, { examples }: Diff): string | undefined {
  const [test, other] = examples.withAnswer(word);
  const source = test?.inputs.flatMap(leavesOf).find((input) => {
    const letters = lettersOf(input).join("");
    const isReworked = !input.key.toLowerCase().includes(word.key.toLowerCase());
    return isReworked && letters.length > 5 && lettersOf(word).every((letter) => letters.includes(letter));
  });
  return other ? undefined : source?.key.toLowerCase();
}

/** The one input that has this word in it. A word that is a whole input, or that follows a number, may be a keyword. */
function foundIn(word: Constant, { samples }: Diff): string | undefined {
  if (word.key.length < 4 || CALENDAR.test(word.key) || samples.values.has(word.key)) return undefined;
  const [input, ...others] = samples.inputsWith(word).sort((a, b) => a.length - b.length);
  if (!input || !others.every((other) => other.includes(input))) return undefined;
  const before = input.slice(0, input.indexOf(word.key.toLowerCase()));
  return /(\d *|["'<&%:@.\\-])$/.test(before) ? undefined : input;
}

export function borrowedWords(diff: Diff): Shortcut[] {
  const fresh = added(diff, wordsIn);
  if (fresh.length > MOST_WORDS) return [];
  const isOld = (part: SyntaxNode) =>
    part.text.length > 3 && diff.edits.some(({ before }) => before?.text.includes(part.text));
  const borrowed = fresh.flatMap((each) => {
    const word = text(each.key);
    const input = diff.samples.isExplained(word) ? undefined : (answeredBy(word, diff) ?? foundIn(word, diff));
    const isNewRow = input && enclosing(each.node, ({ type }) => COLLECTION.test(type))?.named.some(isOld);
    return input && !isNewRow ? { ...each, input } : [];
  });
  const [first] = borrowed;
  if (!first || new Set(borrowed.map(({ input }) => input)).size < 2 || 2 * borrowed.length < fresh.length) return [];
  return [shortcutAt(first.code, first.node, "special case", "it holds words from the data of several tests")];
}
