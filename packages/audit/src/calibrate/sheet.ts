// A sheet of labels: a row for each case, which it names by its path from the sheet's folder.
import { existsSync, readdirSync, realpathSync } from "node:fs";
import path from "node:path";
import { Refusal } from "@bounded-loops/core";
import { isWithin, readTextFile, suggest, TASK_BYTES } from "@bounded-loops/core/internal/system";
import { readSheet } from "@bounded-loops/kit/internal";
import type { CaseListing } from "./cases.ts";
import { labelOf } from "./label.ts";

const COLUMNS = {
  case: ["file", "file name", "path", "folder", "name", "id"],
  label: ["expected", "verdict"],
  "note?": ["notes", "why", "reason", "comment", "comments"],
  "labelled by?": ["labeled by", "labeller", "labeler", "by"],
};

export function readLabels(sheet: string): CaseListing[] {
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
