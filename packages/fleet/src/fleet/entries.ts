// What a list of repositories names, however it was typed or saved: as lines, or as a column of a sheet.
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";
import { Refusal } from "@bounded-loops/core";
import { readTextFile } from "@bounded-loops/core/internal/system";
import { readSheet } from "@bounded-loops/kit/internal";

const LIST_BYTES = 1024 * 1024;
const URL_LIKE = /^([a-z][a-z0-9+.-]*:\/\/|[\w.-]+@[\w.-]+:)/i;
/** A sheet with a URL beside a repository's name means the URL, so that comes first. */
const HEADINGS = ["url", "urls", "path", "paths", "folder", "folders", "repository", "repositories", "repo", "repos"];

export interface ListEntry {
  text: string;
  /** Its file and line. */
  at: string;
  /** Where it leads, unless it is a URL. */
  folder?: string;
}

export function readEntries(file: string): ListEntry[] {
  function entryOf(text: string, line: number | undefined): ListEntry {
    const at = `${file}:${line}`;
    if (URL_LIKE.test(text)) return { text, at };
    const typed = path.resolve(path.dirname(file), text.replace(/^~(?=\/|$)/, homedir()));
    return { text, at, folder: [typed, typed.normalize("NFC"), typed.normalize("NFD")].find(existsSync) ?? typed };
  }
  const isReal = ({ folder }: ListEntry) => folder === undefined || existsSync(folder);

  const whole = readTextFile(file, LIST_BYTES).replace(/^```\w*/gm, "");
  const entries = whole.split(/\r\n?|\n/).flatMap((line, index) => {
    const text = tidy(line.replace(/(^|\s)#.*/s, ""));
    // In the name of a folder, a # starts no comment.
    const uncut = entryOf(tidy(line), index + 1);
    return text ? [uncut.folder && isReal(uncut) ? uncut : entryOf(text, index + 1)] : [];
  });
  // Text above a heading is a title, so a heading counts only above the first repository.
  const first = entries.findIndex((each) => isReal(each) || cellsOf(each).some(isHeading));
  const heading = entries[first];
  if (!heading || isReal(heading)) return entries;
  if (cellsOf(heading).length === 1) return entries.slice(first + 1);

  return readSheet(file, whole, { url: HEADINGS, "branch?": [] }).map(({ url, branch, row }) => {
    const entry = entryOf(url.text, row.line);
    if (!url.text) throw new Refusal(`${entry.at} names no repository. Fill it in, or delete the row.`);
    if (!branch.text) return entry;
    if (entry.folder)
      throw new Refusal(`${entry.at} gives a folder a branch. Check that out, and leave the cell empty.`);
    return { ...entry, text: `${url.text}#${branch.text}` };
  });
}

const cellsOf = ({ text }: ListEntry) => text.split(/[,;\t]/);

const isHeading = (cell: string) => HEADINGS.includes(cell.replace(/[\s":]/g, "").toLowerCase());

/** Without a bullet, or the quotes and empty cells that a spreadsheet adds. */
function tidy(line: string): string {
  const last = [...line].findLastIndex((character) => !/[\s,;]/.test(character));
  return [...line]
    .slice(0, last + 1)
    .join("")
    .trim()
    .replace(/^[-*]\s+/, "")
    .replace(/^(["'])(.*)\1$/s, "$2")
    .trim();
}
