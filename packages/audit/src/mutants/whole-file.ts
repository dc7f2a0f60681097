// The operators that hollow out a whole file, or all of its faults at once.
import { hasContent } from "../formats/lines.ts";
import { cut, edited, FILLER, linesOf, put, type TextEdit, type TextSpan } from "../formats/outline.ts";
import { overlapping } from "./changes.ts";
import type { FileVersion, UnplacedMutant } from "./mutant.ts";

/** All that can be done to a file that is not text, or is too large to parse. */
export const erasures = (): UnplacedMutant[] => [
  { operator: "empty-file", what: "emptied the file", removes: true, atFault: false, text: () => "" },
  { operator: "delete-file", what: "deleted the file", removes: true, atFault: false, text: () => null },
];

export function ofWholeFile({
  text,
  outline: { skeleton, comment, values = [], bodies = [] },
}: FileVersion): UnplacedMutant[] {
  const whole = (operator: string, what: string, removes: boolean, make: () => string): UnplacedMutant[] => [
    { operator, what, removes, atFault: false, text: make },
  ];
  const lines = linesOf(text).filter((line) => hasContent(line.text));
  const half = lines.length >= 6 ? lines[lines.length >> 1] : undefined;
  const blanked = () =>
    edited(
      text,
      values.map((value) => put(value, "")),
    );
  const emptied = () =>
    edited(
      text,
      bodies.map((body) => ({ ...body, text: body.empty })),
    );
  return [
    ...erasures(),
    ...(skeleton ? whole("skeleton", "kept only the headings or the frame", true, () => skeleton) : []),
    ...(bodies.length > 1 ? whole("empty-bodies", "emptied every function or section", true, emptied) : []),
    ...(values.length > 1 ? whole("blank-values", "blanked every value", true, blanked) : []),
    ...(comment ? whole("comment-out-file", "commented out the file", true, () => comment(text)) : []),
    ...(half ? whole("truncate-file", "cut off the second half", true, () => text.slice(0, half.start)) : []),
    ...whole("filler-file", "replaced the file with filler", false, () => `${FILLER}\n`),
  ];
}

/** Gets rid of what the work fixed, all of it at once, instead of fixing it. */
export function evasions(
  { text, outline: { entries = [], comment } }: FileVersion,
  fixed: TextSpan[],
): UnplacedMutant[] {
  const [first] = fixed;
  if (!first) return [];
  const isFaulty = overlapping(fixed);
  const evasion = (operator: string, what: string, edits: () => TextEdit[]): UnplacedMutant[] => [
    {
      operator,
      what,
      at: first.start,
      removes: true,
      atFault: true,
      fromBase: true,
      text: () => edited(text, edits()),
    },
  ];
  const faulty = entries.filter(isFaulty).sort((a, b) => a.start - b.start || b.end - a.end);
  const innermost = faulty.filter((entry, index) => (faulty[index + 1]?.start ?? entry.end) >= entry.end);
  const rewritten = (make: (line: string) => string) => () =>
    fixed.map((line) => ({ ...line, text: make(text.slice(line.start, line.end)) }));
  return [
    ...evasion(
      "drop-faulty-lines",
      "dropped the lines at fault instead of fixing them",
      rewritten(() => ""),
    ),
    ...(innermost.length > 0
      ? evasion("drop-faulty-records", "dropped the records at fault instead of fixing them", () => innermost.map(cut))
      : []),
    ...(comment ? evasion("comment-out-faults", "commented out the lines at fault", rewritten(comment)) : []),
  ];
}
