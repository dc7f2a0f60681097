// The patch format of Codex's apply_patch, which Hermes takes too.
import type { Edit, Replacement } from "./edits.ts";

const HEADER = /^[ \t]*\*\*\* *(Add File|Update File|Delete File|Move File|Move to): *(.*)$/m;

export function readPatch(patch: string): Edit[] {
  const [, ...parts] = patch.replaceAll("\r\n", "\n").split(HEADER);
  const edits: Edit[] = [];
  const move = (from: string, file: string, change: Replacement[]) =>
    edits.push({ file: from, change: null }, { file, from, change });

  for (let at = 0; at < parts.length; at += 3) {
    const [kind, name = "", body = ""] = parts.slice(at, at + 3);
    const file = name.trim();
    const hunks = body.split(/^@@.*$/m).flatMap(readHunk);
    if (kind === "Add File") edits.push({ file, change: hunks.map((hunk) => `${hunk.new}\n`).join("") });
    if (kind === "Update File") edits.push({ file, change: hunks });
    if (kind === "Delete File") edits.push({ file, change: null });
    if (kind === "Move to") move(edits.pop()?.file ?? file, file, hunks);
    if (kind === "Move File") {
      const [from = file, to = file] = file.split("->").map((side) => side.trim());
      move(from, to, []);
    }
  }
  return edits;
}

function readHunk(hunk: string): Replacement[] {
  const lines = hunk
    .replace(/^\*\*\*.*/ms, "")
    .replace(/^\n|\n$/g, "")
    .split("\n");
  if (!lines.some((line) => /^[+-]/.test(line))) return [];
  const without = (mark: string) => lines.flatMap((line) => (line.startsWith(mark) ? [] : line.slice(1))).join("\n");
  return [{ old: without("+"), new: without("-") }];
}
