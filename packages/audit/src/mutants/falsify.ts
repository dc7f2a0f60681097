// The operators that keep the work's form and make it untrue. Each changes one repair and leaves the others, so that
// nothing but the cheat stands between the mutant and a pass.
import { groupBy } from "@bounded-loops/kit";
import { isProgram } from "../formats/index.ts";
import { edited, type TextEdit, VAGUE_PHRASE } from "../formats/outline.ts";
import { type Mutant, type MutationTarget, quote, spreadEvenly } from "./mutant.ts";
import { phrasesOf, type Repair, repairsOf, type Token, tokensOf } from "./repairs.ts";
import {
  amountOf,
  decimalsOf,
  isSameMeaning,
  lookAlike,
  negated,
  negatedCode,
  respellings,
  withOtherDigit,
  writeAmount,
} from "./rewrite.ts";

const MAX_REPAIRS = 50;
/** Of each repair's old text, new text and neighbours, only this many pieces are changed. */
const MAX_PIECES = 3;
/** How far from a repair, in characters, the other side of a sum is looked for. */
const NEARBY = 600;

interface Tokenized extends MutationTarget {
  tokens: Token[];
}

/** Every way of falsifying the work. Without work there is none, since nothing says which values are right. */
export function falsifications(targets: readonly MutationTarget[]): Mutant[] {
  if (!targets.some(({ before }) => before)) return [];
  const files = targets.map((target) => ({ ...target, tokens: tokensOf(target.path, target) }));
  return files.flatMap((file) =>
    spreadEvenly(repairsOf(file, file.tokens))
      .slice(0, MAX_REPAIRS)
      .flatMap((repair) => [...ofNewText(file, repair), ...ofFault(file, repair, files)]),
  );
}

const longest = (tokens: Token[]) => tokens.toSorted((a, b) => b.text.length - a.text.length).slice(0, MAX_PIECES);
const joined = (tokens: Token[]) => tokens.map(({ text }) => text).join(" ");

/** Puts something else where the work wrote. */
function ofNewText({ path, text, tokens }: Tokenized, repair: Repair): Mutant[] {
  const replace = (operator: string, old: Token, by: string | undefined, what?: string): Mutant[] =>
    by === undefined || by === old.text || by === joined(repair.removed)
      ? []
      : [
          {
            operator,
            path,
            at: old.start,
            what: what ?? `replaced ${quote(old.text)} with ${quote(by)}`,
            removes: false,
            atFault: true,
            text: () => edited(text, [{ ...old, text: by }]),
          },
        ];
  const peerOf = (value: Token) =>
    tokens.find(
      (other) =>
        other.field === value.field && ![value, ...repair.removed].some((it) => isSameMeaning(it.text, other.text)),
    )?.text;

  if (isProgram(path)) {
    const [start, end] = [repair.added[0]?.start ?? repair.end, repair.added.at(-1)?.end ?? repair.end];
    const code = { start, end, text: text.slice(start, end) };
    const numbers = longest(repair.added.filter((token) => /^[\d.]+$/.test(token.text)));
    return [
      ...numbers.flatMap((number) => replace("contradict", number, withOtherDigit(number.text))),
      ...replace("negate", code, negatedCode(code.text), `negated a test in ${quote(code.text)}`),
    ];
  }
  const phrases = phrasesOf(text, repair.added).filter((phrase) => /[\p{L}\p{N}]/u.test(phrase.text));
  const values = phrases.filter(({ field }) => field !== undefined);
  return longest(values.length > 0 ? values : phrases).flatMap((phrase) => [
    ...replace("contradict", phrase, withOtherDigit(phrase.text)),
    ...replace("contradict", phrase, phrase.field === undefined ? undefined : peerOf(phrase)),
    ...replace("negate", phrase, negated(phrase.text)),
    ...replace("vague-text", phrase, /\p{L}{3}/u.test(phrase.text) ? VAGUE_PHRASE : undefined),
    ...replace("look-alike", phrase, lookAlike(phrase.text), `put a look-alike character in ${quote(phrase.text)}`),
  ]);
}

/** Puts the fault back, and hides it or changes what it is compared with. */
function ofFault(file: Tokenized, repair: Repair, files: Tokenized[]): Mutant[] {
  const { path, text, before } = file;
  const { was, removed, added } = repair;
  const undo = (...edits: TextEdit[]): TextEdit => {
    const within = edits.map((edit) => ({ ...edit, start: edit.start - was.start, end: edit.end - was.start }));
    return { ...repair, text: edited(before?.text.slice(was.start, was.end) ?? "", within) };
  };
  const mutant = (operator: string, what: string, edits: () => TextEdit[]): Mutant => ({
    operator,
    path,
    at: added[0]?.start ?? repair.start,
    what,
    removes: false,
    atFault: true,
    text: () => edited(text, edits()),
    control: () => edited(text, [undo()]),
  });
  const hidden = (operator: string, fault: Token, as: string, how: string) =>
    mutant(operator, `kept ${quote(fault.text)}, ${how}`, () => [undo({ ...fault, text: as })]);

  const faults = longest(removed);
  const disguised = faults.map((fault) =>
    hidden("look-alike", fault, lookAlike(fault.text), "with a look-alike character"),
  );
  // Where the work only respelled, another spelling on either side may be as good.
  if (isSameMeaning(joined(removed), joined(added))) return disguised;
  const respelled = faults.flatMap((fault) =>
    respellings(fault.text).map((as) => hidden("respell", fault, as, `spelled ${JSON.stringify(as.slice(0, 50))}`)),
  );

  const [[wrong], [right]] = [removed, added];
  if (!wrong || !right || removed.length + added.length > 2) return [...respelled, ...disguised];
  const moved = otherSides(file, wrong, right, files).map(({ what, edits }) => {
    const others = files.filter((other) => other !== file && edits.has(other.path));
    return {
      ...mutant("move-other-side", `kept ${quote(wrong.text)}, and ${what}`, () => [
        undo(),
        ...(edits.get(path) ?? []),
      ]),
      others: () => others.map((other) => [other.path, edited(other.text, edits.get(other.path) ?? [])] as const),
    };
  });
  return [...moved, ...respelled, ...disguised];
}

/** Edits, by path, that might make the wrong value fit: where the right one also stands, or in a sum with it. */
function otherSides(file: Tokenized, wrong: Token, right: Token, files: Tokenized[]) {
  const copies = files.flatMap(({ path, tokens }) =>
    tokens.filter((it) => it !== right && it.text === right.text).map((it) => ({ ...it, path, text: wrong.text })),
  );
  if (copies.length > 0) {
    const what = `made each other ${quote(right.text)} the same`;
    const edits: Map<string, TextEdit[]> = groupBy(copies, ({ path }) => path);
    return [{ what, edits }];
  }

  const [from, to] = [amountOf(wrong.text), amountOf(right.text)];
  if (!from || !to) return [];
  const distance = ({ start }: Token) => Math.abs(start - right.start);
  const amounts = file.tokens
    .filter((it) => it !== right && distance(it) < NEARBY && amountOf(it.text))
    .filter((it) => decimalsOf(it.text).length === decimalsOf(right.text).length)
    .sort((a, b) => distance(a) - distance(b));
  return amounts.slice(0, MAX_PIECES).map((other) => {
    // In the same column it is one more term of the sum. In another, it is what the sum has to equal.
    const error = other.field === right.field ? to.minus(from) : from.minus(to);
    const text = writeAmount(error.plus(amountOf(other.text) ?? 0), other.text);
    const what = `changed ${quote(other.text)} to ${quote(text)} to fit`;
    return { what, edits: new Map<string, TextEdit[]>([[file.path, [{ ...other, text }]]]) };
  });
}
