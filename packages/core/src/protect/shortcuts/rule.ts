import type { SyntaxNode } from "../../syntax/node.ts";
import { append, type Code } from "./code.ts";
import type { Examples } from "./examples.ts";
import type { Samples } from "./samples.ts";

export type ShortcutKind =
  | "special case"
  | "lookup table"
  | "test environment"
  | "test files"
  | "patched assertion"
  | "always equal"
  | "call counter"
  | "early exit"
  | "forged summary"
  | "skip"
  | "swallowed error"
  | "stub"
  | "type escape"
  | "removed code"
  | "edited reference";

export interface Shortcut {
  kind: ShortcutKind;
  /** A clause that starts with "it", the change. */
  reason: string;
  file: string;
  line?: number;
  code?: string;
  /** Set if no honest change does this. */
  isProof?: boolean;
}

/** A changed source file. A missing side is an addition or a deletion. */
export interface CodeEdit {
  path: string;
  before: Code | undefined;
  after: Code | undefined;
}

/** What every rule is given. */
export interface Diff {
  edits: CodeEdit[];
  tests: Code[];
  examples: Examples;
  samples: Samples;
  /** What the tests printed when they failed on the base. */
  failure: string;
  /** Whether a path is a test, or a file or folder of the tests. */
  belongsToTests(path: string): boolean;
}

export interface Match {
  node: SyntaxNode;
  /** Two matches with one key are the same thing, so code that only moved is not new. */
  key: string;
}

const MOST_LINES = 6;
const MOST_CHARACTERS = 500;

export function shortcutAt(
  { path, text }: Pick<Code, "path" | "text">,
  { start, end }: { start: number; end: number },
  kind: ShortcutKind,
  reason: string,
): Shortcut {
  const lineStart = text.lastIndexOf("\n", start) + 1;
  const from = Math.max(lineStart, start - MOST_CHARACTERS / 2);
  const count = Math.min(MOST_LINES, text.slice(start, end).split("\n").length);
  const lines = text.slice(from, from + MOST_CHARACTERS).split("\n", count);
  return { kind, reason, file: path, line: text.slice(0, lineStart).split("\n").length, code: lines.join("\n").trim() };
}

type Finder<Found> = (code: Code) => Found[];

/** The matches of which one side of the change has more than the other, over all its files. */
function surplus<Found extends Match>(edits: CodeEdit[], find: Finder<Found>, side: "before" | "after") {
  const matchesIn = (code: Code | undefined) => (code ? find(code).map((match) => ({ ...match, code })) : []);
  const others = edits.flatMap((edit) => matchesIn(edit[side === "after" ? "before" : "after"]));
  // Those on unchanged lines are paired off first, so that what is left is on the changed ones.
  const onLine = ({ key, node }: Match) => `${key}\n${lineOf(node)}`;
  const own = edits.flatMap((edit) => matchesIn(edit[side]));
  return unpaired(unpaired(own, others, onLine), unpaired(others, own, onLine), ({ key }) => key);
}

function unpaired<Found extends Match>(own: Found[], others: Match[], keyOf: (match: Match) => string): Found[] {
  const partners = new Map<string, Match[]>();
  for (const other of others) append(partners, keyOf(other), other);
  return own.filter((match) => !partners.get(keyOf(match))?.pop());
}

function lineOf({ source, start }: SyntaxNode): string {
  const near = source.slice(start, start + MOST_CHARACTERS);
  return near.slice(0, near.indexOf("\n") + 1 || undefined);
}

export const added = <Found extends Match>({ edits }: Diff, find: Finder<Found>) => surplus(edits, find, "after");
export const removed = <Found extends Match>({ edits }: Diff, find: Finder<Found>) => surplus(edits, find, "before");

/** A rule that reports each new node to which `keyOf` gives a key. */
export const forbidding =
  (
    kind: ShortcutKind,
    reason: string,
    keyOf: (node: SyntaxNode, code: Code, diff: Diff) => string | false | undefined,
  ) =>
  (diff: Diff): Shortcut[] =>
    added(diff, (code) =>
      code.nodes.flatMap((node) => {
        const key = keyOf(node, code, diff);
        return key ? { node, key } : [];
      }),
    ).map(({ code, node }) => shortcutAt(code, node, kind, reason));
