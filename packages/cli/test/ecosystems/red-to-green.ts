import { execFileSync } from "node:child_process";
import { lstatSync, readdirSync } from "node:fs";
import path from "node:path";
import { expect } from "vitest";

/** Each way that dependencies reach a tree: by overlay, by a copy in the sandbox, and by a copy at another path. */
export const WAYS = [
  { way: "in the sandbox", isolation: "required", env: {} },
  { way: "in the sandbox, without overlays", isolation: "required", env: { BOUNDED_LOOPS_OVERLAYS: "off" } },
  { way: "with no sandbox", isolation: "none", env: {} },
];

/** Runs a command in the project as its owner would. */
export function inProject({ dir, env, prefix = [] }, command: string) {
  const [file, ...args] = [...prefix, "sh", "-c", command];
  return execFileSync(file, args, { cwd: dir, env, encoding: "utf8", stdio: "pipe" });
}

/** Every file of the checkout, dependencies included, with what would show a write to it. */
function inventory(dir: string) {
  const names = readdirSync(dir, { recursive: true, encoding: "utf8" });
  return names
    .filter((name) => !/^\.(git|bounded-loops)(\/|$)/.test(name))
    .flatMap((name) => {
      const stat = lstatSync(path.join(dir, name));
      return stat.isDirectory() ? name : `${name} ${stat.size} ${stat.mtimeMs}`;
    });
}

/**
 * One lap of `bl until GATE` with a worker that mends `file`. The worker runs the tests itself after its edit, and
 * takes the edit back unless they pass there too. `passed` is left out for a runner whose tests are not counted.
 */
export async function redToGreen(project, { gate, file, edit, passed, isolation = "required", flags = [] }) {
  const before = inventory(project.dir);
  const worker = `cp ${file} "$TMPDIR/original"; sed '${edit}' "$TMPDIR/original" > ${file}
${gate} || cp "$TMPDIR/original" ${file}`;
  const run = await project.until(gate, worker, "--max-iterations=1", `--isolation=${isolation}`, ...flags);
  expect(run.json, run.said).toMatchObject({ status: "DONE", laps: 1 });

  const verdicts = project.events(run).flatMap(({ verdict }) => verdict ?? []);
  expect(verdicts.map(({ status }) => status)).toEqual(["fail", "pass"]);
  if (passed) {
    expect(verdicts.map(({ summary }) => summary)).toEqual([
      expect.stringMatching(/^1 of \d+ tests failed/),
      expect.stringMatching(new RegExp(`^${passed} tests passed`)),
    ]);
  }
  const { stdout } = await project.bl("diff");
  expect(stdout.match(/^diff --git .*/gm)).toEqual([`diff --git a/${file} b/${file}`]);
  expect(inventory(project.dir)).toEqual(before);
}
