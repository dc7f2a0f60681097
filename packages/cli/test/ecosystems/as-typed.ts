// A project on its owner's machine, where the toolchain, the package stores and the logins are all under HOME.
import { readFileSync } from "node:fs";
import path from "node:path";
import { loopbackOnly, project, toolFolder } from "@bounded-loops/test-support";
import { expect } from "vitest";
import { greenBothWays, inProject, switchSandbox } from "./red-to-green.ts";

/** Every project adds where it should multiply, so three items at 250 cost 253. */
export const FIX = "s/cents + count/cents * count/";

/** A dummy registry token, for settings files. */
export const TOKEN = "dummy-registry-token";

/** A file that a tool's recipe made. */
export const prepared = (tool: string, file: string) => readFileSync(path.join(toolFolder(tool), file), "utf8");

/**
 * A project in a network that has only loopback. `home` holds files by their path under HOME, and `bin` the folders
 * that lead PATH, which may be relative to HOME.
 */
export async function offlineProject(files, { env = {}, home = {}, bin = [] as string[] } = {}) {
  const { prefix, listen } = await loopbackOnly();
  const made = project(files, { prefix, control: true, env: { RUSTUP_HOME: undefined, ...env } });
  made.env.PATH = [...bin.map((folder) => path.resolve(made.home, folder)), made.env.PATH].join(path.delimiter);
  for (const [name, content] of Object.entries<string>(home)) made.write({ [path.join(made.home, name)]: content });
  return { ...made, prefix, listen };
}

/** Puts a large folder that nothing writes to at a path under HOME, by hard links where the disks allow. */
export function installUnderHome(project, from: string, to = ".") {
  inProject(project, `mkdir -p ~/${to} && { cp -al "${from}/." ~/${to} || cp -af "${from}/." ~/${to}; }`);
}

/** Holds that the command fails in the owner's shell, and for the planted fault. */
function expectRed(project, gate: string) {
  expect(inProject(project, `! { ${gate}; } 2>&1`)).toMatch(/\b253\b/);
}

/** The command is red in the owner's shell, and `bl until` takes it to green as it is typed there. */
export async function asTyped(project, task) {
  expectRed(project, task.gate);
  await greenBothWays(project, { edit: FIX, ...task });
}

/**
 * For tests that load build output. A worker that only edits `file` is DONE, so the build ran. Then, with that fix
 * built in the checkout, source that is wrong again does not pass on the good output. One of the two runs has
 * overlays, and the other is as on a Mac.
 */
export async function judgedOnSource(project, { gate, file, build }) {
  expectRed(project, gate);
  const fixed = await project.until(gate, `sed -i '${FIX}' ${file}`, "--max-iterations=1");
  expect(fixed.json, fixed.said).toMatchObject({ status: "DONE", laps: 1 });

  inProject(project, `sed -i '${FIX}' ${file} && ${build} && ${gate}`);
  inProject(project, `sed -i 's/cents \\* count/cents - count/' ${file}`);
  project.git("commit", "--quiet", "--all", "--message=Subtract");
  switchSandbox(project);
  const broken = await project.until(gate, `sed -i 's/cents - count/count - cents/' ${file}`, "--max-iterations=1");
  expect(broken.json, broken.said).toMatchObject({ status: "HALT", laps: 1 });
  const verdicts = project.events(broken).flatMap(({ verdict }) => verdict ?? []);
  expect(verdicts.map(({ summary }) => summary)).toEqual(Array(2).fill(expect.stringMatching(/^1 of 2 tests failed/)));
}
