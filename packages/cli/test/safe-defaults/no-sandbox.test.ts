import { type Files, project, writeFiles } from "@bounded-loops/test-support";
import { describe, expect, test } from "vitest";
import { ANSWER, answerLoop, GOOD } from "../samples.ts";
import { onTerminal, terminalTest } from "./terminal.ts";

/** A project on a machine that forbids user namespaces. */
function unsandboxed(files: Files = ANSWER) {
  const repo = project(files, { env: { BOUNDED_LOOPS_ISOLATION: undefined } });
  writeFiles(repo.root, {
    "bin/bwrap": "#!/bin/sh\necho 'bwrap: setting up uid map: Permission denied' >&2; exit 1\n",
  });
  repo.env.PATH = `${repo.root}/bin:${repo.env.PATH}`;
  return repo;
}
const REFUSED = { code: 2, stderr: expect.stringMatching(/Permission denied.*--isolation none/s) };
const MARK = `sh -c 'touch "$HOME/ran"'`;
const SHIPPED = "bug-fix-red-green";

describe.runIf(process.platform === "linux")("where no sandbox works", () => {
  test.each([
    ["a loop", ["until", MARK, "--agent-cmd", MARK, "--yes"]],
    ["a package", ["run", "loop", "--yes"]],
    ["a check", ["check", "loop"]],
    ["an audit", ["audit", "--until", MARK]],
    ["a graph", ["graph", "run", "graph.json", "--execute"]],
    ["a fleet", ["fleet", "repos.txt", "--yes", "--", "until", MARK, "--agent-cmd", MARK]],
    ["a shipped loop with an agent", ["run", SHIPPED, "--agent-cmd", MARK, "--yes"]],
    ["a shipped loop with another gate", ["run", SHIPPED, "--gate-override", MARK, "--yes"]],
    ["a shipped loop with a build", ["check", SHIPPED, "--build", MARK]],
  ])("%s is refused with the way to fix it, and records nothing", async (_, args) => {
    const graph = JSON.stringify({ nodes: { one: { run: "true" } } });
    const repo = unsandboxed({ ...answerLoop(), "graph.json": graph, "repos.txt": ".\n" });
    expect(await repo.bl(...args)).toMatchObject(REFUSED);
    expect([".bounded-loops", "../home/ran"].filter(repo.has)).toEqual([]);
  });

  test("the flag lets a run go on, and a rerun of its gate needs the variable", async () => {
    const repo = unsandboxed();
    expect((await repo.until("sh check.sh", GOOD, "--isolation", "none")).code).toBe(0);
    expect(await repo.bl("verify", "--rerun", "--yes")).toMatchObject(REFUSED);
    repo.env.BOUNDED_LOOPS_ISOLATION = "none";
    expect((await repo.bl("verify", "--rerun", "--yes")).code).toBe(0);
  });

  test("a shipped loop is checked and replayed, until a file of it is edited", async () => {
    const repo = unsandboxed({});
    expect((await repo.bl("check", SHIPPED)).code).toBe(1);
    await repo.bl("loops", "install", SHIPPED);
    expect((await repo.bl("run", SHIPPED, "--yes")).code).toBe(0);
    repo.write({ [`.bounded-loops/loops/${SHIPPED}/seed/more.js`]: "" });
    expect(await repo.bl("run", SHIPPED, "--yes")).toMatchObject(REFUSED);
    expect(await repo.bl("check", SHIPPED)).toMatchObject(REFUSED);
  });

  terminalTest("a person can agree on a terminal, but not with --yes, and is asked again on a resume", async () => {
    const repo = unsandboxed();
    const args = ["until", "sh check.sh", ...repo.worker(MARK), "--max-iterations=1"];
    expect((await onTerminal(repo, args, ["n"])).code).toBe(2);
    expect((await onTerminal(repo, [...args, "--yes"], ["y"])).code).toBe(2);
    expect(repo.has("../home/ran")).toBe(false);
    expect(await onTerminal(repo, args, ["y", "y"])).toMatchObject({
      code: 1,
      said: expect.stringContaining("There is no sandbox"),
    });
    expect(repo.has("../home/ran")).toBe(true);
    expect(await repo.bl("resume", "--max-iterations=2", "--yes")).toMatchObject(REFUSED);
  });

  test("doctor says that the machine is not ready", async () => {
    expect(await unsandboxed().bl("doctor", "--json")).toMatchObject({ code: 1, json: { ready: false } });
  });
});
