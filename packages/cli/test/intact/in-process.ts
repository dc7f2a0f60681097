// What bl apply does to a checkout, called in the test's own process. Starting bl for each of a hundred writes is slow.
import path from "node:path";
import { Refusal } from "@bounded-loops/core";
import { readAnyRun } from "@bounded-loops/core/internal/ledger";
import { applyToFiles, Conflict, interruptedApply, recoverApply, resultOfRun } from "@bounded-loops/core/internal/runs";
import { findProject } from "@bounded-loops/core/internal/system";
import { beforeEachWrite } from "./at-write.cjs";

const QUIETLY = { onRecovered() {} };

const outcomeOf = (error) => (error instanceof Conflict ? "conflict" : error instanceof Refusal ? "refused" : "error");

/** For the run called r. */
export function inProcess(repo) {
  const project = findProject(repo.dir, repo.env);
  const run = readAnyRun(path.join(project.runsDir, "r"));
  const result = resultOfRun(project, run);
  const apply = (signal?: AbortSignal) => applyToFiles(project, result, { ...QUIETLY, readOnly: [], signal });

  /** Applies once for each of its writes, after `reset`, and calls `act` just before that write. */
  async function* atEachWrite(reset: () => void, act: (interruption: AbortController) => void) {
    for (let write = 1; ; write++) {
      reset();
      const interruption = new AbortController();
      let isReached = false;
      const stop = beforeEachWrite((count) => {
        if (count !== write) return;
        isReached = true;
        act(interruption);
      });
      const outcome = await apply(interruption.signal)
        .then(() => "applied", outcomeOf)
        .finally(stop);
      if (!isReached) return;
      yield { write, outcome };
    }
  }
  return {
    apply,
    atEachWrite,
    recover: () => recoverApply(project, QUIETLY),
    warning: () => interruptedApply(project),
    lockDir: path.join(project.recordsDir, "apply/lock"),
  };
}
