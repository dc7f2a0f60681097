// What a catalog loop has to have, as far as can be told without running it.
import { existsSync, readFileSync, statSync } from "node:fs";
import path from "node:path";
import type { LoopPackage } from "@bounded-loops/core/internal/prepare";

const SECTIONS = ["The rule", "What it does not check", "On your own files"];

export function packageProblems({ dir, loop, boundsFile, prompt }: LoopPackage): string[] {
  const stat = (name: string) => statSync(path.join(dir, name), { throwIfNoEntry: false });
  const inputs = Object.entries(loop.inputs);
  const wreck = stat("wreck.sh");
  return [
    loop.name !== path.basename(dir) && `the loop is named ${loop.name}, so its folder must be too`,
    loop.role.length === 0 && "loop.yaml has no role, by which bl loops list finds it",
    loop.base !== "seed" && "a catalog loop works on its own seed/, so take out base: repository",
    inputs.length === 0 && "loop.yaml names no inputs, so nobody can use it on their own files",
    ...inputs.map(
      ([port, input]) =>
        input.required && !stat(input.path) && `the input ${port} is ${input.path}, which does not exist`,
    ),
    boundsFile.max_wallclock_s === undefined && `${loop.bounds} sets no max_wallclock_s`,
    !/\bblocker\b/i.test(prompt) &&
      `${loop.spec} does not tell the worker to report a blocker rather than invent a fact`,
    ...["seed", "fix", "wreck"].map((name) => !stat(name)?.isDirectory() && `there is no ${name}/ folder`),
    !wreck && "there is no wreck.sh",
    wreck && !(wreck.mode & 0o100) && "wreck.sh is not executable: chmod +x wreck.sh",
    ...readmeProblems(path.join(dir, "README.md")),
  ].filter((problem) => typeof problem === "string");
}

function readmeProblems(file: string): string[] {
  if (!existsSync(file)) return ["there is no README.md"];
  const text = new TextDecoder().decode(readFileSync(file)).replace(/<!--.*?-->/gs, "");
  const sections = text.split(/^## +/m).slice(1);
  return SECTIONS.flatMap((title) => {
    const section = sections.find((each) => each.toLowerCase().startsWith(title.toLowerCase()));
    if (section === undefined) return `README.md has no section "## ${title}"`;
    const words = section.replace(/^.*/, "").match(/\p{L}+/gu) ?? [];
    return words.length < 3 ? `README.md has nothing under "## ${title}"` : [];
  });
}
