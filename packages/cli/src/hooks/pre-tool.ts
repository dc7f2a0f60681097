import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";
import { describeDropped } from "@bounded-loops/core/internal/model";
import { isWithin } from "@bounded-loops/core/internal/system";
import { editChecker } from "@bounded-loops/core/internal/workspace";
import type { Armed } from "./armed.ts";
import { type Edit, editsOf, textAfter } from "./edits.ts";
import type { Reply, ToolCall } from "./hosts.ts";

/** Denies an edit that the armed gate would not be shown, so that the agent learns of it at once. */
export async function beforeTool(
  folder: string,
  { root, plan, baseline, failing }: Armed,
  call: ToolCall,
): Promise<Reply | undefined> {
  const inside = editsOf(call)
    .map((edit) => ({
      ...edit,
      file: resolveFile(call.cwd, edit.file),
      from: edit.from && resolveFile(call.cwd, edit.from),
    }))
    .filter(({ file }) => isWithin(root, file));
  if (inside.length === 0) return undefined;

  const checkEdit = editChecker(folder, plan, { verdict: baseline, failing });
  const denied = [];
  for (const edit of inside) {
    const relative = path.relative(root, edit.file);
    const why = await checkEdit(
      relative,
      textAfter(edit, () => textOf(edit)),
    );
    if (why) denied.push({ path: relative, why });
  }
  if (denied.length === 0) return undefined;
  return {
    block: `bounded-loops: protected while the gate is armed, so nothing was written.\n${describeDropped(denied)}`,
  };
}

const resolveFile = (cwd: string, file: string) => followLinks(path.resolve(cwd, file.replace(/^~(?=\/)/, homedir())));

/** Where a write would land, even if the file or its folder is yet to be made. */
const followLinks = (file: string): string =>
  existsSync(file) ? realpathSync.native(file) : path.join(followLinks(path.dirname(file)), path.basename(file));

const textOf = ({ file, from = file }: Edit): string =>
  statSync(from, { throwIfNoEntry: false })?.isFile() ? new TextDecoder().decode(readFileSync(from)) : "";
