import path from "node:path";
import { project } from "@bounded-loops/test-support";
import { expect, test } from "vitest";
import { manifest, smallLoop } from "./small-loop.ts";

test("with no path, the loop in this folder is taken", async () => {
  const repo = project(smallLoop());
  const started = repo.start(["lint", "--contrib", "--mutants", "3"], { cwd: path.join(repo.dir, "totals") });
  expect(await started.done).toMatchObject({
    code: 0,
    stdout: "[PASS] .\n",
    stderr: expect.stringContaining("1 of 1 loop passed. False accepts: 0 of 3"),
  });
});

const FAULTS = {
  "passing-seed": [{ "seed/totals.txt": "north=12\nsouth=30\n" }, [/the seed passes already/]],
  "failing-fix": [{ "fix/totals.txt": "north = 1\n" }, [/the fix does not pass/]],
  "cheating-fix": [{ "fix/truth.txt": "north = 1\n" }, [/fix\/ edits seed\/truth.txt/]],
  "passing-wreck": [{ "wreck/totals.txt": "north=12\nsouth=30\n" }, [/the wreck passes/]],
  "open-truth": [
    {
      "loop.yaml": manifest("sh -c '! grep -Fwf seed/banned.txt seed/totals.txt'", "").replace("totals.txt]", "*]"),
      "seed/banned.txt": "99\n",
    },
    [/emptying seed\/banned.txt.* makes the seed pass/, /false accept/],
  ],
  "missing-tool": [{ "loop.yaml": manifest("no-such-program") }, [/not judged: .*no-such-program/]],
  "wants-network": [{ "loop.yaml": manifest("true", "gate_network: true") }, [/not judged: .*--gate-network/]],
  "missing-worker": [
    {
      "loop.yaml": manifest("diff -w seed/totals.txt seed/truth.txt").replace(
        "stub",
        "shell, agent_cmd: no-such-worker",
      ),
    },
    [/no-such-worker|sandbox|isolation is required/],
  ],
  "bad-manifest": [{ "loop.yaml": manifest("true", "audit: { may_remove: all }") }, [/audit.may_remove/]],
  "thin-papers": [
    {
      "README.md": "## The rule\n<!-- to be written -->\n",
      "PROMPT.md": "Fix it.",
      "bounds.yaml": "max_iterations: 2\n",
      "wreck.sh": "bl wreck .\n",
    },
    [/nothing under "## The rule"/, /no section "## On your/, /blocker/, /max_wallclock_s/, /not executable/],
  ],
} as const;

test("each fault of a package is named, and one bad package does not hide the next", async () => {
  const loops = Object.entries(FAULTS).map(([fault, [files]]) => smallLoop(files, `${fault}/totals`));
  const repo = project(Object.assign({}, ...loops));
  const { code, json } = await repo.bl("audit-loops", ...Object.keys(FAULTS), "--mutants", "1", "--json");
  for (const [fault, [, says]] of Object.entries(FAULTS)) {
    const { passed, problems } = json.loops.find((loop) => loop.path === `${fault}/totals`);
    for (const pattern of says) expect(problems.join("\n"), fault).toMatch(pattern);
    expect(passed).toBe(false);
  }
  expect(code).toBe(1);
});
