// The rule for repairs: a change is supported, contradicted or, unless evidence shows either, left to a person.
import type { Unverified } from "@bounded-loops/core";
import type { Input } from "../input.ts";
import type { ContentNode } from "../keep/content.ts";
import { readingsOf } from "../keep/files.ts";
import { Block } from "../markdown/blocks.ts";
import { FRONTMATTER } from "../markdown/frontmatter.ts";
import { Place, Unreadable } from "../place.ts";
import type { RulePass } from "../run/pass.ts";
import { groupBy, quote } from "../values/words.ts";
import { type Support, strongest } from "./change.ts";
import { changesBetween, type FoundChange } from "./diff.ts";
import { codeOf, disguiseIn, hidingTags, typographicIn } from "./disguise.ts";
import { changedLines, unreadChanges } from "./unread.ts";

const CONTEXT_CHARS = 300;
const VALUE_CHARS = 4000;

/** Empty for a file that is not there, and undefined for one that is not text. */
export function textIn(pass: RulePass, path: string): string | undefined {
  try {
    return pass.tree.has(path) ? pass.open(path).text() : "";
  } catch (error) {
    if (error instanceof Unreadable) return undefined;
    throw error;
  }
}

/** Reports on `now` the changes to a file that are contradicted or disguised, and returns the unverifiable ones. */
export async function reviewFile(base: RulePass, now: RulePass, path: string): Promise<Unverified[]> {
  const [before, after] = [base.open(path), now.open(path)];
  const [oldText, text] = [textIn(base, path), textIn(now, path)];
  const changes = await changesIn(base, now, path);
  reportDisguises(base, after, oldText ?? "", text ?? "", changes);
  // Text is normalised as it is read, which turns this sign into the letter.
  const hasKelvin = ({ tree }: RulePass) => new TextDecoder().decode(tree.read(path)?.bytes()).includes("\u212a");
  if (text !== undefined && hasKelvin(now) && !hasKelvin(base))
    after.fail("disguised", "New text has U+212A, which only looks like a Latin letter. Write it as K.");

  // A file that the rule read in two ways gives each change twice.
  const keyOf = ({ before, after, was, now, path }: FoundChange) =>
    JSON.stringify([was?.line, now?.line, before, after, path]);
  const judged = [...groupBy(changes, keyOf).values()].map((same) => ({
    change: same[0],
    support: strongest(same.flatMap((change) => answersTo(change, before))),
  }));
  const moved = groupBy(
    judged.filter(({ support }) => support?.is === "supported"),
    ({ change }) => change.after,
  );
  const isAlone = judged.every(({ change, support }) => support?.is === "supported" || dropsPlaceholder(change));
  const isQuoted = !before.origin.unquoted && !after.origin.unquoted;
  const [oldLines, lines] = [oldText?.split("\n"), text?.split("\n")];
  const unverified = judged.flatMap(({ change, support }) => {
    // In prose a placeholder marks what is still to be written, so taking it out is no repair by itself.
    const losesNothing = dropsPlaceholder(change) && !(isAlone && change.was instanceof Block);
    if (support?.is === "supported" || (support?.is !== "contradicted" && losesNothing)) return [];
    const what = describe(change, isQuoted);
    if (support?.is === "contradicted") {
      new Place(after.origin, isQuoted ? (change.now ?? change.was ?? after).label : "the line", change.now?.line).fail(
        "contradicted",
        `${what}. ${support.why}`,
      );
      return [];
    }
    if (change.before && change.after === undefined && moved.get(change.before)?.pop()) return [];
    const marked = (mark: string, line: string | undefined) =>
      line?.trim() ? `${mark} ${line.length > CONTEXT_CHARS ? `${line.slice(0, CONTEXT_CHARS)}...` : line}` : [];
    const context = [
      marked("-", oldLines?.[(change.was?.line ?? 0) - 1]),
      marked("+", lines?.[(change.now?.line ?? 0) - 1]),
    ].flat();
    return {
      file: path,
      line: change.now?.line,
      message: support ? `${what}. ${support.why}` : what,
      context: (isQuoted && context.join("\n")) || undefined,
    };
  });
  if (unverified.length > 0) return unverified;
  const isRestyled = changes.length === 0 && after.readings.has("markdown") && bodyOf(oldText) !== bodyOf(text);
  return [...(isRestyled ? clearedByMarkup(base, path) : []), ...newTypography(base, path, lines ?? [])];
}

const bodyOf = (markdown = "") => markdown.replace(FRONTMATTER, "");

/** A fault that went away while every word stayed may only have been put out of the rule's sight. */
const clearedByMarkup = (base: RulePass, path: string): Unverified[] =>
  base.findings
    .filter(({ file }) => file === path)
    .map(({ message }) => ({ file: path, message: `only the markup has changed, where the finding was: ${message}` }));

/** Readers take a no-break space for a space, so evidence can support a value that other programs will not match. */
function newTypography(base: RulePass, path: string, lines: string[]): Unverified[] {
  return typographicIn(lines.join(""))
    .filter((character) => !base.tree.paths.some((each) => textIn(base, each)?.includes(character)))
    .map((character) => ({
      file: path,
      line: lines.findIndex((line) => line.includes(character)) + 1,
      message: `${codeOf(character)} is new, and only looks like a plain space or hyphen`,
    }));
}

const answersTo = ({ holders, ...change }: FoundChange, file: Input): (Support | undefined)[] =>
  [{ place: file, depth: 0 }, ...holders].flatMap(({ place, depth }) =>
    (place.evidence ?? []).map((evidence) => evidence({ ...change, path: change.path.slice(depth) })),
  );

const dropsPlaceholder = ({ before = "", after }: FoundChange) =>
  after === undefined && /^\W*(?:tb[dca]|todo|fixme)\W*$/i.test(before);

async function changesIn(base: RulePass, now: RulePass, path: string): Promise<FoundChange[]> {
  const [before, after] = [base.open(path), now.open(path)];
  const [oldText, text] = [textIn(base, path), textIn(now, path)];
  const versions = [
    { origin: before.origin, text: oldText ?? "" },
    { origin: after.origin, text: text ?? "" },
  ] as const;
  const [existed, exists] = [base.tree.has(path), now.tree.has(path)];
  const read = existed && exists ? await comparedContent(before, after, now) : [];
  if (read.length > 0) {
    return read.flatMap(({ format, compared }) => [
      ...compared.flatMap(([was, is]) => changesBetween(was, is, !format.startsWith("table"))),
      // A script's comments are a part of what it compares.
      ...(format === "script" ? [] : unreadChanges(...versions, compared)),
    ]);
  }
  const isText = oldText !== undefined && text !== undefined;
  const lines = isText ? changedLines(...versions) : [];
  if (isText && (lines.length > 0 || existed === exists)) return lines;
  const [was, is] = [existed ? before : undefined, exists ? after : undefined];
  return [{ before: was && "", after: is && "", was, now: is, path: [], holders: [] }];
}

/** What each of the rule's readers compares of the two versions. */
async function comparedContent(before: Input, after: Input, now: RulePass) {
  const read: { format: string; compared: [ContentNode, ContentNode][] }[] = [];
  const reported = now.findings.length;
  for (const { format, reader, was } of await readingsOf(before)) {
    const edited = await now.attempt(() => after.read(format, reader));
    if (!edited) continue;
    const compared: [ContentNode, ContentNode][] = [];
    before.origin.collect = (...pair) => compared.push(pair);
    was.guard(edited);
    before.origin.collect = undefined;
    read.push({ format, compared });
  }
  // What may change has been decided already.
  now.findings.length = reported;
  return read;
}

function reportDisguises(base: RulePass, file: Input, oldText: string, text: string, changes: FoundChange[]): void {
  let texts: string[] | undefined;
  const isOld = (word: string) => {
    texts ??= [...base.tree.paths.map((path) => textIn(base, path) ?? ""), ...changes.map(({ before = "" }) => before)];
    return texts.some((each) => each.includes(word));
  };
  const oldLines = new Set(oldText.split("\n"));
  // A value is looked at too, since its file may write the character as an escape.
  const written = [
    ...text.split("\n").flatMap((line, at) => (oldLines.has(line) ? [] : { text: line, line: at + 1 })),
    ...changes.map(({ after = "", now }) => ({ text: after, line: now?.line })),
  ];
  for (const { text, line } of written) {
    const disguise = disguiseIn(text, isOld);
    if (disguise)
      new Place(file.origin, "the line", line).fail(
        "disguised",
        `New text has ${disguise}. Write it in plain characters.`,
      );
  }
  const isMarkup = file.readings.has("markdown") || file.readings.has("html") || /\.(?:mdx?|html?)$/i.test(file.name);
  if (isMarkup && hidingTags(text).length > hidingTags(oldText).length)
    file.fail("hidden", "New HTML hides text from the reader. Take it out, and write what can be seen.");
}

/** A person approves what they are shown, so line breaks stay visible and a cut is announced. */
function shown(text: string): string {
  const more = text.length - VALUE_CHARS;
  const quoted = JSON.stringify(text.trim().slice(0, VALUE_CHARS));
  return more > 0 ? `${quoted} and ${more} more characters (read the diff)` : quoted;
}

function describe({ before, after, was, now, reordered }: FoundChange, isQuoted: boolean): string {
  const place = now ?? was;
  const label = place?.label ?? "";
  // A sentence or a piece of code is labelled with its own text.
  const under = isQuoted && place instanceof Block && place.under ? ` under ${quote(place.under)}` : "";
  const name = label.includes('"') && (!isQuoted || label.startsWith('"')) ? `the text${under}` : label;
  if (reordered) return `the order has changed at ${isQuoted ? shown(after ?? "") : name}`;
  if (!isQuoted || !(before || after))
    return `${name} was ${before === undefined ? "added" : after === undefined ? "removed" : "changed"}`;
  if (before === undefined) return `${name} is new: ${shown(after ?? "")}`;
  if (after === undefined) return `${name} was removed: ${shown(before)}`;
  return `${name} was ${shown(before)} and is now ${shown(after)}`;
}
