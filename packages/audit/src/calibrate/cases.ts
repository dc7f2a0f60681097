// Labelled cases: what is in a folder's good/ and bad/, and what a sheet of labels names.

import { createHash } from "node:crypto";
import { existsSync, lstatSync, readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import path from "node:path";
import { Refusal } from "@bounded-loops/core";
import { showCount, someOf } from "@bounded-loops/core/internal/model";
import { packageEntries } from "@bounded-loops/core/internal/prepare";
import { isWithin, readTextFile, suggest, TASK_BYTES } from "@bounded-loops/core/internal/system";
import { hasSecretName, holdsPackages } from "@bounded-loops/core/internal/workspace";
import { readSheet } from "@bounded-loops/kit/internal";
import { type Label, labelOf } from "./score.ts";

const MAX_CASES = 10_000;
const MAX_MEGABYTES = 64;

/** What file managers and editors leave in a folder. */
const JUNK_FILES = /^\.|^~\$|~$|^(thumbs\.db|desktop\.ini|__macosx)$/i;

interface CaseListing {
  /** Its path from the folder of cases. */
  name: string;
  file: string;
  label: Label | undefined;
  note?: string;
  labelled_by?: string;
}

export interface Case extends CaseListing {
  label: Label;
  /** For a folder, its files on disk by their paths within it. */
  files?: Map<string, string>;
}

export interface CaseSet {
  cases: Case[];
  /** All that is on disk of the set, labels included, which no gate should come across. */
  paths: string[];
  /** What was left out, and why. */
  notes: string[];
}

/** `given` is a folder with good/ and bad/ or labels.csv in it, or a sheet by any name. */
export function readCases(given: string): CaseSet {
  const stats = statSync(given, { throwIfNoEntry: false });
  if (!stats)
    throw new Refusal(`${given} does not exist. Give a folder with good/ and bad/ in it, or a sheet of labels.`);
  const sheets = stats.isDirectory() ? sheetsIn(given) : [given];
  const listed = [...(stats.isDirectory() ? sorted(realpathSync(given)) : []), ...sheets.flatMap(readLabels)];
  if (listed.length > MAX_CASES) throw new Refusal(`${given} lists over ${showCount(MAX_CASES)} cases. Split it.`);

  const cases = new Map<string, Case>();
  const copies = new Set<string>();
  for (const { label, ...listing } of listed) {
    if (!label) continue;
    const now = withFiles({ ...listing, label });
    const content = contentOf(now);
    const first = cases.get(content) ?? now;
    if (first.label !== label) {
      const what = first.name === now.name ? now.name : `the content of ${first.name} and ${now.name}`;
      throw new Refusal(`${what} is labelled both good and bad. Keep one label.`);
    }
    if (first.name !== now.name) copies.add(now.name);
    cases.set(content, { ...first, note: first.note ?? now.note, labelled_by: first.labelled_by ?? now.labelled_by });
  }
  if (cases.size === 0) {
    throw new Refusal(`${given} has no labelled case. Put files in good/ and bad/, or list them in labels.csv.`);
  }
  const labelled = new Set(listed.filter(({ label }) => label).map(({ name }) => name));
  const unlabelled = listed.map(({ name }) => name).filter((name) => !labelled.has(name));
  return {
    cases: [...cases.values()].sort((a, b) => a.name.localeCompare(b.name, "en", { numeric: true })),
    paths: [...sheets.map((sheet) => realpathSync(sheet)), ...listed.map(({ file }) => file)],
    notes: [
      ...(unlabelled.length > 0 ? [`left out, having no label: ${someOf(unlabelled)}`] : []),
      ...(copies.size > 0 ? [`left out, being a copy of another case: ${someOf([...copies])}`] : []),
    ],
  };
}

const namesIn = (folder: string) => readdirSync(folder).filter((name) => !JUNK_FILES.test(name));

const sheetsIn = (folder: string) =>
  namesIn(folder).flatMap((name) => (/^labels\.(csv|tsv|txt)$/i.test(name) ? path.join(folder, name) : []));

/** The cases that are labelled by the folder that they are in. */
const sorted = (root: string): CaseListing[] =>
  namesIn(root).flatMap((folder) => {
    // A sheet's cases may well be folders named 0 and 1, so only whole words count here.
    const label = folder.length > 1 ? labelOf(folder) : undefined;
    if (!label || !lstatSync(path.join(root, folder)).isDirectory()) return [];
    const names = namesIn(path.join(root, folder));
    return names.map((name) => ({ name: `${folder}/${name}`, file: path.join(root, folder, name), label }));
  });

function withFiles(found: Case): Case {
  const stats = lstatSync(found.file);
  if (hasSecretName(found.name)) throw new Refusal(`${found.name} is named like a secret. If it is a case, rename it.`);
  if (stats.isFile()) return found;
  if (!stats.isDirectory())
    throw new Refusal(`${found.name} is a link or a special file. Put a plain copy in its place.`);
  const entries = [...packageEntries(found.file, holdsPackages)];
  const files = entries.filter(({ relative, stats }) => stats.isFile() && !hasSecretName(relative));
  return { ...found, files: new Map(files.map(({ relative, file }) => [relative, file])) };
}

/** Two cases with the same content are one piece of evidence, and counting both would narrow the intervals falsely. */
function contentOf({ name, file, files }: Case): string {
  const hash = createHash("sha256");
  let total = 0;
  for (const [relative, each] of files ?? [[path.extname(file), file]]) {
    const { size } = statSync(each);
    total += size;
    if (total > MAX_MEGABYTES * 2 ** 20) throw new Refusal(`${name} is over ${MAX_MEGABYTES} MB. Cut it down.`);
    hash.update(`${relative}\0${size}\0`).update(readFileSync(each));
  }
  return hash.digest("hex");
}

const COLUMNS = {
  case: ["file", "file name", "path", "folder", "name", "id"],
  label: ["expected", "verdict"],
  "note?": ["notes", "why", "reason", "comment", "comments"],
  "labelled by?": ["labeled by", "labeller", "labeler", "by"],
};

/** A sheet of labels: a row for each case, which it names by its path from the sheet's folder. */
function readLabels(sheet: string): CaseListing[] {
  if (/\.(xlsx?|ods|numbers)$/i.test(sheet)) throw new Refusal(`${sheet} is a workbook. Save it as "CSV UTF-8".`);
  const root = realpathSync(path.dirname(sheet));
  return readSheet(sheet, readTextFile(sheet, TASK_BYTES), COLUMNS).map((row) => {
    const refuse = (why: string) => new Refusal(`${sheet}:${row.row.line} ${why}`);
    if (!row.case.text) throw refuse("names no case. Give the path of a file or folder, or delete the row.");
    const label = labelOf(row.label.text);
    if (row.label.text && !label) throw refuse(`has the label ${JSON.stringify(row.label.text)}. Write good or bad.`);

    const typed = path.resolve(root, row.case.text.replaceAll("\\", "/"));
    if (!existsSync(typed))
      throw refuse(`names ${row.case.text}, which is not beside the sheet. ${nearest(typed, root)}`);
    // A sheet may come from someone else, and its cases may be sent to a model.
    const file = realpathSync(typed);
    if (file === root || !isWithin(root, file)) {
      throw refuse(`names ${row.case.text}, which is not inside the sheet's folder. Copy it in.`);
    }
    const [note, labelled_by] = [row.note.text || undefined, row["labelled by"].text || undefined];
    return { name: path.relative(root, file), file, label, note, labelled_by };
  });
}

function nearest(missing: string, root: string): string {
  const folder = path.dirname(missing);
  const isThere = isWithin(root, folder) && existsSync(`${folder}/`);
  return isThere ? suggest(path.basename(missing), readdirSync(folder)) : "Give its path from the sheet's folder.";
}
