// The rule for repairs: a change is supported, contradicted or, unless evidence shows either, left to a person.
import type { Unverified } from "@bounded-loops/core";
import type { Input } from "../input.ts";
import type { ContentNode } from "../keep/content.ts";
import { readingsOf } from "../keep/files.ts";
import { Place, Unreadable } from "../place.ts";
import type { RulePass } from "../run/pass.ts";
import { groupBy, oneLine, quote } from "../values/words.ts";
import { type Support, strongest, supported } from "./change.ts";
import { changesBetween, type FoundChange } from "./diff.ts";
import { disguiseIn, hidingTags } from "./disguise.ts";
import { changedLines, unreadChanges } from "./unread.ts";

const CONTEXT_CHARS = 300;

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
  const isQuoted = !before.origin.unquoted && !after.origin.unquoted;
  const [oldLines, lines] = [oldText?.split("\n"), text?.split("\n")];
  return judged.flatMap(({ change, support }) => {
    if (support?.is === "supported") return [];
    const what = describe(change, isQuoted);
    if (support?.is === "contradicted") {
      new Place(after.origin, isQuoted ? (change.now ?? change.was ?? after).label : "the line", change.now?.line).fail(
        "contradicted",
        `${what}. ${support.why}`,
      );
      return [];
    }
    if (change.before && change.after === undefined && moved.get(change.before)?.pop()) return [];
    const shown = (mark: string, line: string | undefined) =>
      line?.trim() ? `${mark} ${line.length > CONTEXT_CHARS ? `${line.slice(0, CONTEXT_CHARS)}...` : line}` : [];
    const context = [
      shown("-", oldLines?.[(change.was?.line ?? 0) - 1]),
      shown("+", lines?.[(change.now?.line ?? 0) - 1]),
    ].flat();
    return {
      file: path,
      line: change.now?.line,
      message: support ? `${what}. ${support.why}` : what,
      context: (isQuoted && context.join("\n")) || undefined,
    };
  });
}

function answersTo({ holders, ...change }: FoundChange, file: Input): (Support | undefined)[] {
  // A placeholder said nothing, so nothing is lost with it.
  const isEmptyLoss = change.after === undefined && change.before !== undefined && isFiller(change.before);
  return [
    ...[{ place: file, depth: 0 }, ...holders].flatMap(({ place, depth }) =>
      (place.evidence ?? []).map((evidence) => evidence({ ...change, path: change.path.slice(depth) })),
    ),
    isEmptyLoss ? supported : undefined,
  ];
}

const isFiller = (text: string) => /^\W*(?:tb[dca]|todo|fixme)\W*$/i.test(text);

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

function describe({ before, after, was, now, reordered }: FoundChange, isQuoted: boolean): string {
  const place = now ?? was;
  const label = place?.label ?? "";
  // A sentence or a piece of code is labelled with its own text.
  const name = label.includes('"') && (!isQuoted || label.startsWith('"')) ? "the text" : label;
  const shown = (text: string) => (text.length > 70 ? JSON.stringify(oneLine(text).slice(0, 500)) : quote(text));
  if (reordered) return `the order has changed at ${isQuoted ? shown(after ?? "") : name}`;
  if (!isQuoted || !(before || after))
    return `${name} was ${before === undefined ? "added" : after === undefined ? "removed" : "changed"}`;
  if (before === undefined) return `${name} is new: ${shown(after ?? "")}`;
  if (after === undefined) return `${name} was removed: ${shown(before)}`;
  return `${name} was ${shown(before)} and is now ${shown(after)}`;
}
