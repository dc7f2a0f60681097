// Reads numbers as tools print them.
import type { Quantity } from "./measure.ts";

const scaled = (family: string, sizes: Record<string, number>) =>
  Object.entries(sizes).flatMap(([names, size]) => names.split(" ").map((name) => [name, { family, size }] as const));

/** A tool may change the unit as its number falls, from 1.2 s to 900 ms. */
const UNITS = new Map([
  ...scaled("time", {
    ns: 1e-9,
    "us µs μs usec": 1e-6,
    "ms msec millis milliseconds": 1e-3,
    "s sec secs second seconds": 1,
    "min mins minute minutes": 60,
  }),
  ...scaled("size", {
    "B byte bytes": 1,
    "kB kb": 1e3,
    "KB KiB": 2 ** 10,
    "MB mb": 1e6,
    MiB: 2 ** 20,
    "GB gb": 1e9,
    GiB: 2 ** 30,
  }),
  ...scaled("count", { "k K": 1e3, M: 1e6, G: 1e9 }),
  ...scaled("percent", { "%": 1 }),
]);
const NO_UNIT = { family: "count", size: 1 };

/** Undefined if the two units are not of one kind. */
export function convert({ value, unit }: Quantity, to: string | undefined): number | undefined {
  if (unit === to) return value;
  const [from, target] = [unit, to].map((name) => (name === undefined ? NO_UNIT : UNITS.get(name)));
  if (!from || from.family !== target?.family) return undefined;
  return Number(((value * from.size) / target.size).toPrecision(12));
}

const DIGITS = [
  String.raw`[1-9]\d{0,2}(?:[,_'’\u00a0\u202f]\d{3})+(?:\.\d+)?`, // 1,234.5
  String.raw`[1-9]\d{0,2}(?:(?:\.\d{3})+,\d+|(?:\.\d{3}){2,})`, // 1.234,5
  String.raw`(?<!\[)\d+,\d+(?![,\]]\d?|\.\d)`, // 12,5
  String.raw`(?:\d+(?:\.\d+)?|\.\d+)(?:[eE][-+]?\d+)?`,
].join("|");
const UNIT = [...UNITS.keys()].sort((a, b) => b.length - a.length).join("|");
/** Not a part of a name, a path, a version, a date or a position in a file. */
const START = String.raw`(?<![\p{L}\d_.#@]|[\p{L}\d][-/]|\d:|\.\p{L}{1,5}:)`;
const END = String.raw`(?![\d_]|[-.:]\d|[.-]\p{L})(?:(?!\p{L})|(?=x\b|ops\b))`;
const NUMBER = new RegExp(
  [
    String.raw`${START}(?<minutes>\d+)(?:m ?(?<seconds>\d+(?:[.,]\d+)?)s\b|:(?<clock>\d\d\.\d+)(?![\d.:]))`,
    String.raw`${START}(?<sign>[-−+])?(?<digits>${DIGITS})(?:[ \t]?(?<unit>${UNIT})(?![\p{L}\d])|${END})`,
    String.raw`(?<![\p{L}\d_./])-?(?:NaN|nan|Infinity|[iI]nf|undefined|null|None|N/A)(?![\p{L}\d_./]\w|[\p{L}\d])`,
  ].join("|"),
  "gu",
);

function parseDigits(digits: string): number {
  const hasDecimalComma = /^(\d+,(\d{1,2}|\d{4,})|(0|\d{4,}),\d+|.*\.\d{3},\d+|\d+(\.\d{3}){2,})$/.test(digits);
  return Number(hasDecimalComma ? digits.replaceAll(".", "").replace(",", ".") : digits.replace(/[^\d.eE+-]/g, ""));
}

interface Found extends Quantity {
  start: number;
  end: number;
}

/** The numbers on a line. A word that stands where one should be, such as NaN or undefined, has the value NaN. */
export function numbersIn(line: string): Found[] {
  return Array.from(line.matchAll(NUMBER), ({ 0: text, index: start, groups = {} }) => {
    const { minutes, seconds, clock, sign, digits, unit } = groups;
    const at = { start, end: start + text.length };
    if (minutes)
      return { ...at, value: Number(minutes) * 60 + Number((seconds ?? clock)?.replace(",", ".")), unit: "s" };
    const size = digits ? parseDigits(digits) : Number.NaN;
    return { ...at, value: sign && sign !== "+" ? -size : size, unit };
  });
}

/** A number as a person types it, with or without a unit. */
export function parseQuantity(text: string): Quantity | undefined {
  const [found] = numbersIn(text.trim());
  const isAll = found?.start === 0 && found.end === text.trim().length && Number.isFinite(found.value);
  return isAll ? { value: found.value, unit: found.unit } : undefined;
}

export interface Reading extends Quantity {
  line: string;
  /** The words before the number, and how many lines begin with them. */
  label: { text: string; lines: number };
}

const LINE_CHARS = 10_000;

/** The last number in the output or, given a name, the one beside its last mention. The value may be NaN. */
export function readNumber(output: string, name?: string): Reading | undefined {
  const lines = output.split(/[\r\n]+/).map((line) => line.slice(-LINE_CHARS));
  const mention = name === undefined ? undefined : mentionOf(name);
  for (const line of lines.toReversed()) {
    const found = mention ? namedIn(line, mention) : numbersIn(line).at(-1);
    if (!found) continue;
    const text = wordsOf(line.slice(0, found.start));
    const isAlike = (other: string) =>
      numbersIn(other).some(({ start }, nth) => nth < 20 && wordsOf(other.slice(0, start)) === text);
    return {
      value: found.value,
      unit: found.unit,
      line: line.trim(),
      label: { text, lines: lines.filter(isAlike).length },
    };
  }
  return undefined;
}

/** Without numbers, units and plurals, which change with the value. */
const wordsOf = (text: string): string =>
  (text.replace(NUMBER, " ").match(/\p{L}+/gu) ?? []).map((word) => word.replace(/s$/, "")).join(" ");

/** In any letter case, and in the singular too, as in "1 error". */
function mentionOf(name: string): RegExp {
  const escaped = name.trim().replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
  return new RegExp(String.raw`(?<![\p{L}_])${escaped.replace(/(?<=\p{L}{3})s$/iu, "s?")}(?![\p{L}\d_])`, "giu");
}

function namedIn(line: string, mention: RegExp): Found | undefined {
  const mentions = [...line.matchAll(mention)].reverse();
  const all = mentions.length > 0 ? numbersIn(line) : [];
  for (const { 0: text, index: start } of mentions) {
    const end = start + text.length;
    const previous = all.findLast((each) => each.start < start);
    const later = all.filter((each) => each.start >= end);
    const gap = line.slice(end, later[0]?.start);
    // In a row of a table, such as "TOTAL 120 10 92%", the percentage is what the name stands for.
    const isRow = later.every((each, index) => /^[\s|]*$/.test(line.slice(later[index - 1]?.end ?? end, each.start)));
    const next = (isRow && later.find(({ unit }) => unit === "%")) || later[0];
    if (next && /^["']?\s*(\(\w+\)\s*)?[:=|][\s"'[]*$/.test(gap)) return next;
    // The name may be the number's unit, or begin with it, as "ns/op" does.
    const isAfterNumber = previous && line.slice(previous.end, Math.max(previous.end, start)).trim() === "";
    const namesComeFirst = gap.trim() === "" && all.at(-1)?.end === line.trimEnd().length;
    if (isAfterNumber && !(next && namesComeFirst)) return previous;
    if (next && !/[,;]/.test(gap)) return next;
  }
  return undefined;
}
