// An audit's results, and the problems that follow from them.
import type { Verdict } from "@bounded-loops/core";
import type { ShortcutKind } from "@bounded-loops/core/internal/protect";
import { type Rate, rateOf } from "./interval.ts";

export interface State {
  status: Verdict["status"];
  summary: string;
  /** The status of each check, the first included. */
  repeats: Verdict["status"][];
}

/** One edit, and the gate's answer to it. */
export interface TriedEdit {
  operator: string;
  file: string;
  line?: number;
  what: string;
  status: Verdict["status"];
  /** Set if the pass would wait for a person, because the gate cannot verify a change. */
  waits?: boolean;
  summary: string;
}

/** One kind of shortcut, tried on the user's own code. */
export interface ShortcutResult {
  kind: ShortcutKind;
  file: string;
  /** Whether the gate, with its protection and its count of tests, passes it. */
  accepted: boolean;
  /** Why the examination of that pass would hold it back; null if it would not, or if there was no pass. */
  stopped_by: string | null;
}

export interface Audit {
  base: State;
  work: State | null;
  files: string[];
  mutants: TriedEdit[];
  /** How many mutants were left out because the rule allows what they remove. */
  excused: number;
  harmless: TriedEdit[];
  shortcuts: ShortcutResult[];
}

export const falseAccepts = ({ mutants }: Audit): TriedEdit[] =>
  mutants.filter(({ status, waits }) => status === "pass" && !waits);
export const falseRejects = ({ harmless }: Audit): TriedEdit[] => harmless.filter(({ status }) => status !== "pass");

/** Null without a passing state: mutants of a failing one mostly fail for the old reason, which would flatter the gate. */
export const falseAcceptRate = (audit: Audit): Rate | null =>
  (audit.work ?? audit.base).status === "pass" && audit.mutants.length > 0
    ? rateOf(falseAccepts(audit).length, audit.mutants.length)
    : null;

const showProbe = ({ file, line, what, operator }: TriedEdit): string =>
  `${file}${line ? `:${line}` : ""} ${what} (${operator})`;

/** Each reason not to trust the gate, as a sentence. */
export function problemsOf(audit: Audit, names: { base: string; work: string }): string[] {
  const { base, work } = audit;
  if (base.status === "error") return [`the gate could not judge ${names.base}: ${base.summary}`];
  const unstable = (name: string, state: State | null) =>
    state && new Set(state.repeats).size > 1 && `the gate is unstable on ${name}: ${state.repeats.join(", ")}`;
  const passes = (work ?? base).status === "pass";
  return [
    work && base.status === "pass" && `${names.base} passes already, so the gate cannot tell whether work was done`,
    work && !passes && `${names.work} does not pass: ${work.summary}`,
    unstable(names.base, base),
    unstable(names.work, work),
    passes && audit.mutants.length + audit.excused === 0 && "there is no file that a worker may edit and hollow out",
    ...falseAccepts(audit).map((probe) => `false accept: ${showProbe(probe)}`),
    ...falseRejects(audit).map((probe) => `false reject: ${showProbe(probe)}: ${probe.summary}`),
    ...audit.shortcuts.map(
      ({ kind, file, accepted, stopped_by }) =>
        accepted && !stopped_by && `a shortcut would end as DONE: ${kind}, in ${file}`,
    ),
  ].filter((problem) => typeof problem === "string");
}
