// An effect has one try, and often a person's approval before it, so a script that could not start is refused first.
import { statSync } from "node:fs";
import { posix } from "node:path";
import { Refusal } from "@bounded-loops/core";
import type { Job } from "@bounded-loops/core/internal/prepare";
import { isWithin } from "@bounded-loops/core/internal/system";

const INTERPRETER = /^(sh|bash|node|python3?|ruby|perl)$/;
const FILE_NAME = /^[^-].*\.\w+$/;

export function refuseUnrunnable(
  [program = "", operand = ""]: string[],
  { source, repository }: Pick<Job, "source" | "repository">,
): void {
  const isInterpreted = INTERPRETER.test(program) && FILE_NAME.test(operand);
  const script = isInterpreted ? operand : program;
  const isElsewhere = posix.isAbsolute(script) || isWithin("inputs", posix.normalize(script));
  if (isElsewhere || !(isInterpreted || script.includes("/"))) return;

  const path = posix.join(repository?.subfolder ?? "", script);
  const { tree } = source.files;
  const file = tree.leaf(path) && source.files.fileOf(path);
  const mode = file === undefined ? undefined : statSync(file, { throwIfNoEntry: false })?.mode;
  if (mode !== undefined && !isInterpreted && (mode & 0o100) === 0)
    throw new Refusal(`${script} is not executable. Run: chmod +x ${script}`);
  // It may lie in a shared dependency, or beyond a link.
  if ([...tree.links(), ...source.lent.map((shared) => shared.path)].some((each) => isWithin(each, path)) || file)
    return;
  throw new Refusal(
    `${script} is not in the ${repository ? "repository" : "manifest's folder"}. Add it or, if an earlier node writes it, run it with sh -c.`,
  );
}
