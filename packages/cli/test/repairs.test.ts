import { project } from "@bounded-loops/test-support";
import { expect, test } from "vitest";

test("a change that the gate cannot verify waits for a person at once, and approval ends the run", async () => {
  const app = project({ "own.md": "# Queue\n\n## Summary\n\nThe queue stalls.\n\n## Rollback\n\nTBD\n" });
  const worker = `sh -c 'sed "s/TBD/Run mailctl purge./" seed/runbook.md > new && mv new seed/runbook.md'`;
  const own = ["--input", "runbook=own.md", "--set", "sections=Summary,Rollback"];
  const run = await app.bl("run", "runbook-completeness", ...own, "--agent-cmd", worker, "--yes");
  expect(run.code, run.stderr).toBe(3);
  expect(run.stdout + run.stderr).toMatch(/Changes that the gate cannot verify:\n.*Run mailctl purge/);
  expect(run.stdout + run.stderr).not.toContain("lap 2");
  expect((await app.bl("approve")).code).toBe(0);
});

test("settings are listed and checked", async () => {
  const app = project({});
  expect((await app.bl("show", "journal-entries-balance")).stdout).toContain("--set date_order=VALUE");
  const refused = await app.bl("check", "journal-entries-balance", "--set", "date-order=year");
  expect([refused.code, refused.stderr]).toEqual([2, expect.stringContaining("must be one of day, month")]);
});
