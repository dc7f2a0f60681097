// A command that fails for an excused test never reaches its later steps, as in "jest && tsc".
import { posix } from "node:path";
import type { Examination } from "../../model/events.ts";
import { showsAll, testsIn } from "../../model/outcomes.ts";
import type { Verdict } from "../../model/verdict.ts";
import { packageJsonIn } from "../../system/input/package-json.ts";
import type { SnapshotRequest } from "./request.ts";

const RUNS_STEPS = /^(make|gmake|just|task|tox|nox|rake|turbo|nx|sh|bash)$|\.sh$/;

/** Runs the command on tests that pass, so that it goes to its end. `narrowed` is such a run, if there has been one. */
export async function checkLaterSteps(
  request: Pick<SnapshotRequest, "runs" | "snapshot" | "gate" | "workspace">,
  whole: Verdict,
  narrowed?: Verdict,
): Promise<{ failure?: Verdict; doubt?: Examination }> {
  if (whole.status === "pass" || narrowed?.status === "pass") return {};
  // Some runners narrow only to files, so a test from a file with no failure is the surest to run apart.
  const [failed, passed] = [testsIn(whole, "failed"), testsIn(whole, "passed")];
  const files = new Set(failed.map(({ file }) => file));
  const sample = [passed.find(({ file }) => !files.has(file)) ?? passed[0]].filter((test) => test !== undefined);
  const verdict = await request.runs.only(request.snapshot, sample);
  if (verdict?.status === "pass") return {};
  if (verdict?.status === "fail" && showsAll(verdict, sample) && testsIn(verdict, "failed").length === 0)
    return { failure: { ...verdict, summary: `a step after the tests fails: ${verdict.summary}` } };
  const reason = "a test that was set aside makes the command fail, so any later step of it has not run";
  return mayHaveLaterSteps(request) ? { doubt: { name: "the whole command ran", outcome: "doubt", reason } } : {};
}

function mayHaveLaterSteps({
  gate,
  workspace: { checkout = "", subfolder },
}: Pick<SnapshotRequest, "gate" | "workspace">): boolean {
  const { scripts } = packageJsonIn(posix.join(checkout, subfolder));
  return (gate.commands ?? []).some((argv) => {
    const named = argv.filter((word) => Object.hasOwn(scripts, word));
    const isChain = named.some(
      (name) => `post${name}` in scripts || /&&|;|\b(run-s|npm-run-all)\b/.test(scripts[name] ?? ""),
    );
    return isChain || RUNS_STEPS.test(posix.basename(argv[0] ?? ""));
  });
}
