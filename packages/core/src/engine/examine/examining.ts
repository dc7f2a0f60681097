import type { Examination } from "../../model/events.ts";
import type { AddedValue } from "../../mutate/added.ts";
import type { AlteredRuns } from "./altered-runs.ts";
import type { Pass } from "./pass.ts";
import type { Subject } from "./subjects.ts";

/** What the examinations that alter tests share. */
export interface Examining {
  pass: Pass;
  runs: AlteredRuns;
  subjects: Subject[];
  added: (AddedValue & { path: string })[];
}

export type Finding = Omit<Examination, "name">;

export const PASSED: Finding = { outcome: "passed" };
export const notRun = (reason: string): Finding => ({ outcome: "not run", reason });
