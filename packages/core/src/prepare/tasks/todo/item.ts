// An item's title and details, from its lines.
import MarkdownIt from "markdown-it";
import { shorten } from "../../../system/format.ts";
import type { Line } from "./lines.ts";
import { type Entry, WRAPS_AT } from "./outline.ts";
import { isListName } from "./words.ts";

export interface TodoItem {
  /** One line of plain text, fit for a commit's subject. */
  title: string;
  /** The heading that it stands under, its whole text if the title lacks some, and what is written beneath it. */
  details: string;
  /** Counts from 1. */
  line: number;
}

const LONGEST_TITLE = 100;
/** How much of an item's text is read for its title. */
const MOST_READ = 1000;

const parser = /* @__PURE__ */ new MarkdownIt();

export function itemOf({ first, beneath, under }: Entry): TodoItem {
  const wrapped = first.kind === "heading" ? [] : wrappedLines(first, beneath);
  const rest = withoutDone(beneath.slice(wrapped.length));
  const written = [first, ...wrapped]
    .map(({ text }) => text)
    .join(" ")
    .trim();
  const plain = plainText(written || (rest.find(({ text }) => text !== "")?.text ?? ""));
  const title = fitted(plain) || `The item on line ${first.number}`;
  const headings = under.filter((line) => !isListName(line)).map(({ text }) => plainText(text));
  const details = [
    headings.length > 0 ? `Listed under: ${headings.join(" > ")}` : "",
    title !== plain || written.length > MOST_READ || /\]\(|~~/.test(written) ? written : "",
    unindented(rest),
  ];
  return { title, details: details.filter(Boolean).join("\n\n"), line: first.number };
}

/** The lines that go on with the sentence of an item's first line. */
function wrappedLines(first: Line, beneath: Line[]): Line[] {
  const end = beneath.findIndex(({ kind, text }, at) => {
    const above = beneath[at - 1] ?? first;
    if (kind !== "text" || /[.:!?]$/.test(above.text)) return true;
    return above.text !== "" && above.raw.length < WRAPS_AT && !/^\p{Ll}+(?![\w:/])/u.test(text);
  });
  return end === -1 ? beneath : beneath.slice(0, end);
}

/** Leaves out each ticked sub-item, with all that is beneath it. */
function withoutDone(lines: Line[]): Line[] {
  let doneAt = Number.POSITIVE_INFINITY;
  return lines.filter(({ kind, indent, isDone, text }) => {
    if (text !== "" && indent <= doneAt) doneAt = kind === "bullet" && isDone ? indent : Number.POSITIVE_INFINITY;
    return doneAt === Number.POSITIVE_INFINITY;
  });
}

function unindented(lines: Line[]): string {
  const kept = lines.slice(0, lines.findLastIndex(({ kind }) => kind !== "blank") + 1);
  const least = kept.reduce(
    (sofar, { kind, text, indent }) => (kind !== "blank" && text ? Math.min(sofar, indent) : sofar),
    Number.POSITIVE_INFINITY,
  );
  const margin = /^\s*/.exec(kept.find(({ text, indent }) => text !== "" && indent === least)?.raw ?? "")?.[0] ?? "";
  return kept
    .map(({ raw, indent }) =>
      raw.startsWith(margin) ? raw.slice(margin.length) : " ".repeat(Math.max(0, indent - least)) + raw.trimStart(),
    )
    .join("\n")
    .replace(/^\n+/, "");
}

/** Without HTML, since `List<T>` is likelier in a task than a tag is. */
function plainText(markdown: string): string {
  // `__init__` is a name, and `src/**/*.ts` a pattern.
  const escaped = markdown
    .slice(0, MOST_READ)
    .replace(/`[^`]*`|(?<!\w)__\w+__|(?<=[/\w])\*+(?=[/.\w])|\*+(?=\.\w|\/)/g, (found) =>
      found.startsWith("`") ? found : found.replace(/[_*]/g, "\\$&"),
    );
  const tokens = parser.parseInline(escaped, {}).flatMap(({ children }) => children ?? []);
  let struck = 0;
  const shown = tokens.map(({ tag, nesting, content }) => {
    if (tag === "s") struck += nesting;
    return struck > 0 ? "" : content;
  });
  return shown
    .join("")
    .replace(/[\s\p{Cc}\u202a-\u202e\u2066-\u2069]+/gu, " ")
    .replace(/:\s*$/, "")
    .trim();
}

/** A long text's first sentence, or else as many of its words as fit. */
function fitted(text: string): string {
  if (text.length <= LONGEST_TITLE) return text;
  const [sentence] = /^.{15,}?(?<!\b(?:e\.g|i\.e|vs|etc))(?=[.!?] )/.exec(text.slice(0, LONGEST_TITLE)) ?? [];
  return sentence ?? shorten(text, LONGEST_TITLE).replace(/(?<=.{50}) \S*…$/, "…");
}
