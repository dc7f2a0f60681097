import { temporaryFolder, writeFiles } from "@bounded-loops/test-support";
import { expect, test } from "vitest";
import { newRunLocation } from "../../src/runs/create.ts";
import { runDirs } from "../../src/runs/records/find.ts";
import { findProject } from "../../src/system/project.ts";

test("a folder whose process died before the first event is no run, but an emptied ledger is still one", () => {
  const project = findProject(temporaryFolder(), {});
  const { runsDir } = project;
  writeFiles(runsDir, { "killed/ledger.jsonl": "", "emptied/ledger.jsonl": "", "emptied/HANDOFF.md": "" });

  expect(runDirs(project)).toEqual([`${runsDir}/emptied`]);
  expect(newRunLocation(project, "killed").id).toBe("killed");
  expect(() => newRunLocation(project, "emptied")).toThrow("exists already");
});
