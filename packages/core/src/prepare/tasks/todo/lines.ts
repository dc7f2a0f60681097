// Tells what each line of a list is, and drops what a reader would not see: front matter and comments.
import { Refusal } from "../../../system/refusal.ts";

export interface Line {
  /** Counts from 1. */
  number: number;
  /** `aside` is a quotation, a table's row or an HTML tag. */
  kind: "blank" | "heading" | "bullet" | "text" | "code" | "aside";
  /** As it was written. */
  raw: string;
  /** Without its indent, marker and box. */
  text: string;
  /** In columns. */
  indent: number;
  /** Of a heading. */
  level: number;
  hasBox: boolean;
  isDone: boolean;
}

const FRONT_MATTER = /^\s*(---|\+\+\+)[ \t]*\n(?=(#.*\n)?[\w"'-]+ ?[:=])[\s\S]*?\n(\1|\.\.\.)[ \t]*(?=\n|$)/;
const FENCE = /^(`{3,})[^`]*$|^(~{3,})/;
const RULE = /^([-*_=])(?: ?\1){2,}$/;
const HEADING = /^(#{1,6})(?:\s+|$)|^(#{2,6})(?=[^#])|^(#)(?=\p{Lu})/u;
/** A marker may lack its space where that cannot be a flag, a decimal number or emphasis. */
const MARKER =
  /^(?:(?:[-*+–—]|\d{1,4}[.):]|\(\d{1,4}\)|\d+(?:\.\d+)+\.|\d{1,4} -|[a-z][.)])(?:\s+|$)|[•◦▪‣●○·]\s*|(?:-|\d{1,4}[.)])(?=\p{Lu}|\[)|[*+](?=\[.?\]))/u;
const BOX = /^(?:\[\s{0,3}([xX×✓✔√~/?!>-]?)\ufe0f?\s{0,3}\](?![(:])|([☐□⬜☑☒✅✓✔])\ufe0f?)\s*/u;
const TICKED = /[xX×✓✔√☑☒✅-]/u;
const SAID_DONE =
  /^(?:DONE\b|[Dd]one:|[[(](?:done|Done|DONE)[\])])|(?:[[(](?:done|Done|DONE)[\])]|\s[-–—] (?:done|Done|DONE)|[✅✓✔]\ufe0f?)$/u;
/** Struck through whole, but for a remark that is set apart. */
const STRUCK = /^[*_]*(?:~~(?:(?!~~).)+(?:~~|$)|~[^~]+~|<(s|del|strike)>.*<\/\1>)[*_.]*(?:$|\s*(?:[(:–—]|- |done\b))/i;

const TAB = 4;

export function linesOf(file: string, name: string): Line[] {
  const text = file
    .replace(/^\ufeff/, "")
    .replace(/\r\n?/g, "\n")
    .replace(FRONT_MATTER, (matter) => matter.replace(/[^\n]/g, ""));
  const raws = text.split("\n");
  const lastCommentEnd = raws.findLastIndex((raw) => raw.includes("-->"));
  const lines: Line[] = [];
  let fence: { marks: string; number: number } | undefined;
  let isInComment = false;

  for (const [index, written] of raws.entries()) {
    const number = index + 1;
    if (fence) {
      const marks = written.trim();
      if (marks.startsWith(fence.marks) && /^(`+|~+)$/.test(marks)) fence = undefined;
      lines.push({ ...plainLine(fence ? written : written.trimEnd(), number), kind: "code" });
      continue;
    }
    const { shown, isOpen } = withoutComments(written, isInComment, index < lastCommentEnd);
    isInComment = isOpen;
    if (shown !== written && shown.trim() === "") continue;
    const line = classify(plainLine(shown.trimEnd(), number));
    const [, ticks, tildes] = FENCE.exec(line.text) ?? [];
    const marks = ticks ?? tildes;
    if (marks) fence = { marks, number };
    const above = lines.at(-1);
    if (above?.kind === "text" && isUnderline(line) && (lines.at(-2)?.kind ?? "blank") === "blank")
      lines.splice(-1, 1, { ...above, kind: "heading", level: line.raw.includes("=") ? 1 : 2 });
    else lines.push(marks ? { ...line, kind: "code" } : line);
  }
  if (fence)
    throw new Refusal(
      `line ${fence.number} of ${name} opens a code block that is never closed, which would hide the items after it. Close it with ${fence.marks}`,
    );
  return lines;
}

const isUnderline = ({ raw }: Line) => /^(={2,}|-{3,})$/.test(raw);

function plainLine(raw: string, number: number): Line {
  const text = raw.trim();
  let indent = 0;
  for (const space of raw.slice(0, raw.length - raw.trimStart().length))
    indent += space === "\t" ? TAB - (indent % TAB) : 1;
  return { number, kind: "text", raw, text, indent, level: 0, hasBox: false, isDone: false };
}

function classify(line: Line): Line {
  if (line.text === "" || RULE.test(line.text)) return { ...line, kind: "blank" };
  if (/^(>|\||<\/?(details|summary|div|p|br|hr|img|a)\b.*>$|\[[^\]]+\]: \S|\[?!\[)/.test(line.text))
    return { ...line, kind: "aside" };
  const [hashes = ""] = line.indent < TAB ? (HEADING.exec(line.text) ?? []) : [];
  const rest = hashes
    ? line.text
        .slice(hashes.length)
        .replace(/(?<=\s)#+$/, "")
        .trim()
    : line.text;
  const [marker = ""] = MARKER.exec(rest) ?? [];
  const [box = "", typed, drawn] = BOX.exec(rest.slice(marker.length)) ?? [];
  const text = rest.slice(marker.length + box.length).replace(/^TODO:\s+(?=\S)/, "");
  return {
    ...line,
    kind: hashes ? "heading" : marker || box ? "bullet" : "text",
    text,
    level: hashes.trim().length,
    hasBox: box !== "",
    isDone: TICKED.test(typed ?? drawn ?? "") || (box === "" && SAID_DONE.test(text)) || STRUCK.test(text),
  };
}

/** `endsLater` says whether a comment that this line leaves open is ever closed. If not, it is text. */
function withoutComments(raw: string, isInComment: boolean, endsLater: boolean): { shown: string; isOpen: boolean } {
  const end = raw.indexOf("-->");
  if (isInComment && end === -1) return { shown: "", isOpen: true };
  const rest = isInComment ? raw.slice(end + 3) : raw;
  let isOpen = false;
  const shown = rest.replace(/`[^`]*`|<!--.*?(?:-->|$)/g, (found) => {
    if (found.startsWith("`")) return found;
    if (found.endsWith("-->")) return "";
    isOpen = endsLater;
    return endsLater ? "" : found;
  });
  return { shown: rest.startsWith("<!--") ? shown.trimStart() : shown, isOpen };
}
