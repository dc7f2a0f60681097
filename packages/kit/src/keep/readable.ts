import { MAX_FILE_MB } from "../limits.ts";
import type { Unreadable } from "../place.ts";
import type { RulePass } from "../run/pass.ts";
import { groupBy } from "../values/words.ts";

const FENCE = /^\s*(?:```|~~~).*\n([\s\S]*?)(?:```|~~~)?\s*$/;
/** Words, numbers with their sign, and every mark that is more than syntax, such as one that starts a comment. */
const CONTENT = /-?\d+(?:\.\d+)*|[\p{L}\p{M}]+|[^\s"'`‘’“”,:;()[\]{}\\-]/gu;
const MARKUP = /<\/[\w:.-]+\s*>|&(?:amp|lt|gt|quot|apos);|\/?>|[<&=]/g;

/**
 * The base's version of a file that could not be read, with only those of the worker's edits that lose nothing.
 * The rule runs on that to learn what was at fault, so every other edit is guarded as usual.
 */
export async function madeReadable(
  base: RulePass,
  now: RulePass,
  { origin, lacking }: Unreadable,
): Promise<string | undefined> {
  const [before, after] = [base.open(origin.path), now.open(origin.path)];
  const edited = await now.attempt(async () => after.text());
  if (edited === undefined) return undefined;
  if (before.permission?.go || (before.permission?.change && !before.permission.only?.(after))) return edited;
  const file = base.tree.read(origin.path);
  if (!file) return edited;
  if (file.size > MAX_FILE_MB * 2 ** 20) return undefined;

  const decoded = new TextDecoder().decode(file.bytes()).replaceAll("\0", "").replace(/\r\n?/g, "\n").normalize();
  const text = decoded.includes("\ufffd") ? respelled(decoded, edited) : decoded;
  const contentOf = (some: string) =>
    (after.readings.has("xml") ? some.replace(MARKUP, " ") : some).toLowerCase().match(CONTENT) ?? [];
  if (lacking) return isInOrder(contentOf(text), contentOf(edited)) ? edited : undefined;

  const original = after.readings.has("markdown") ? text : text.replace(FENCE, "$1");
  for (const { reading } of after.readings.values()) {
    const read = await reading.catch(() => undefined);
    if (read?.fix) return read.fix(original, edited);
  }
  const same = (one: string, other: string) => contentOf(one).join(" ") === contentOf(other).join(" ");
  if (same(original, edited)) return edited;
  const lines = edited.split("\n");
  return original
    .split("\n")
    .map((line, at) => (same(line, lines[at] ?? line) ? (lines[at] ?? line) : line))
    .join("\n");
}

/** Takes the worker's spelling of each line that differs only in characters that were not UTF-8. */
function respelled(text: string, edited: string): string {
  const outline = (line: string) => line.replace(/\P{ASCII}+/gu, "\ufffd");
  const spellings = groupBy(edited.split("\n").reverse(), outline);
  return text
    .split("\n")
    .map((line) => (line.includes("\ufffd") && spellings.get(outline(line))?.pop()) || line)
    .join("\n");
}

function isInOrder(wanted: string[], among: string[]): boolean {
  return among.reduce((found, each) => found + Number(each === wanted[found]), 0) === wanted.length;
}
