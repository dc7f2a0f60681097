// Changes that leave a file's meaning alone, and that a gate should therefore accept.
import type { MutationTarget } from "./mutant.ts";

/** A carriage return is part of the command in these. */
const isShell = ({ path, text }: MutationTarget) => text.startsWith("#!") || /(\.(sh|bash|mk)|makefile)$/i.test(path);

function layoutsOf(target: MutationTarget): Record<string, string> {
  const { text, outline } = target;
  const otherEnds = text.includes("\r\n") ? text.replaceAll("\r\n", "\n") : text.replaceAll("\n", "\r\n");
  const ended = isShell(target) ? text : otherEnds;
  return { "line-ends": ended.endsWith("\n") ? ended.replace(/\r?\n$/, "") : `${ended}\n`, ...outline.layouts };
}

/** By operator, the new text of each file that it changes. One check covers all the files. */
export function harmlessChanges(targets: readonly MutationTarget[]): Map<string, Map<string, string>> {
  const changes = new Map<string, Map<string, string>>();
  for (const target of targets) {
    for (const [operator, text] of Object.entries(layoutsOf(target))) {
      if (text !== target.text) changes.set(operator, (changes.get(operator) ?? new Map()).set(target.path, text));
    }
  }
  return changes;
}
