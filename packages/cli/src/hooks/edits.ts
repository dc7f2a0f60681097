// The edits that a tool call would make. Some files are protected only in part, so the new text matters.
import * as z from "zod";
import type { ToolCall } from "./hosts.ts";
import { readPatch } from "./patch.ts";

export interface Replacement {
  /** Empty to add at the end. */
  old: string;
  new: string;
  all?: boolean;
}

export interface Edit {
  file: string;
  /** The file that it is moved from. */
  from?: string;
  /** The whole new text, changes to the present one, or null to delete it. */
  change: string | Replacement[] | null;
}

const text = z.string();
const TextEdit = z
  .object({
    old_string: text,
    new_string: text,
    replace_all: z.boolean().optional(),
    allow_multiple: z.boolean().optional(),
  })
  .transform((edit) => ({ old: edit.old_string, new: edit.new_string, all: edit.replace_all ?? edit.allow_multiple }));
const Chunk = z
  .object({ TargetContent: text, ReplacementContent: text, AllowMultiple: z.boolean().optional() })
  .transform((chunk) => ({ old: chunk.TargetContent, new: chunk.ReplacementContent, all: chunk.AllowMultiple }));

/** The edit tools of all the hosts, told apart by their arguments. Of an unknown one, only the file is known. */
const Change = z
  .union([
    z.object({ content: text }).transform(({ content }) => content),
    z.object({ CodeContent: text }).transform(({ CodeContent }) => CodeContent),
    z.object({ edits: z.array(TextEdit) }).transform(({ edits }) => edits),
    z.object({ ReplacementChunks: z.array(Chunk) }).transform(({ ReplacementChunks }) => ReplacementChunks),
    z.union([TextEdit, Chunk]).transform((replacement) => [replacement]),
  ])
  .catch([]);

const WRITES = /edit|write|replace|patch/i;

export function editsOf({ name, input }: Pick<ToolCall, "name" | "input">): Edit[] {
  if (!WRITES.test(name)) return [];
  const patch = text.safeParse(input.patch ?? input.command).data;
  const file = text.safeParse(input.file_path ?? input.notebook_path ?? input.TargetFile ?? input.path).data;
  if (patch && input.mode !== "replace") return readPatch(patch);
  return file ? [{ file, change: Change.parse(input) }] : [];
}

/** What the file would hold; undefined once deleted. Hosts match loosely, so a replacement that is not found may yet apply. */
export function textAfter({ change }: Edit, present: () => string): string | undefined {
  if (change === null) return undefined;
  if (typeof change === "string") return change;
  let after = present();
  let isKnown = change.length > 0;
  for (const replacement of change) {
    if (!after.includes(replacement.old)) after = after.replaceAll("\r\n", "\n");
    isKnown &&= after.includes(replacement.old);
    if (replacement.old === "") after += replacement.new;
    else after = after[replacement.all ? "replaceAll" : "replace"](replacement.old, () => replacement.new);
  }
  // An extra blank line counts as an edit to a file that is protected whole, and as none to a protected part.
  return isKnown ? after : `${after}\n`;
}
