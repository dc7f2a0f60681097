import type { EventOf, Examination, Proof, Proposal, TestSummary } from "./events.ts";
import type { Comparison, Noise } from "./measure.ts";
import type { NamedTest } from "./outcomes.ts";
import type { Verdict } from "./verdict.ts";

/** What the judge found on one tree, before it is recorded. */
export interface Judgement {
  verdict: Verdict;
  /** The gate's own verdict with the held-out files in place, if it got that far. */
  heldOut?: Verdict;
  /** True if only the tests that had been failing ran. */
  narrowed?: boolean;
  /** The tests that fail. Absent if the visible checks pass, or the record does not say. */
  failing?: NamedTest[];
  tests?: TestSummary;
  proof?: Proof;
  proposals?: Proposal[];
  examinations?: Examination[];
  noise?: Noise;
  comparison?: Comparison;
  /** Set if the verdict is the reviewers'. A pass of theirs is never DONE by itself. */
  review?: EventOf<"lap.judged">["review"];
  /** Set on an error that the user can fix with a flag, which the summary names. */
  needs?: EventOf<"lap.judged">["needs"];
  /** In a trial: why the verdict is an error, if it is only that a reviewer could not be asked. */
  barredBy?: "cap" | "limit";
}
