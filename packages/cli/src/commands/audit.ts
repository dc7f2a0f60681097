import {
  type Audit,
  type AuditOptions,
  audit as auditGate,
  DEFAULT_MUTANTS,
  falseAcceptRate,
  falseAccepts,
  falseRejects,
  problemsOf,
  type State,
  showRate,
} from "@bounded-loops/audit";
import type { Trial } from "@bounded-loops/core/internal/engine";
import { plural, someOf } from "@bounded-loops/core/internal/model";
import { EXIT, type ExitCode } from "../exit.ts";
import { facts, indented } from "../terminal/layout.ts";
import { consent } from "../terminal/preview.ts";
import { isTerminal, type Line, oneLine, printResult, styled } from "../terminal/print.ts";
import { type Names, type SubjectFlags, withSubject } from "./audit-subject.ts";

type AuditFlags = SubjectFlags & Partial<Omit<AuditOptions, "work">>;

export function audit(loop: string | undefined, flags: AuditFlags): Promise<ExitCode> {
  return withSubject(loop, flags, async ({ trial, work, names, rules }) => {
    const { mutants = DEFAULT_MUTANTS, repeats = 3 } = flags;
    const { mayRemove = rules?.may_remove ?? "nothing", exactLayout = rules?.exact_layout ?? false } = flags;
    const preview = trial.preview();
    if (trial.workspace.plan.reviewers)
      preview.hints.push("only the exact checks are audited. To score the reviewer, use bl calibrate");
    const most = `with up to ${plural(mutants, "mutant")} and ${plural(repeats, "repeat")}`;
    // No worker runs and nothing is spent, so the gate is shown and nobody is asked.
    await consent(`Auditing the gate of ${preview.name}, ${most}`, preview, { ...flags, yes: true });

    const watched = counting(trial);
    const baseline = await watched.judge(trial.workspace.base);
    const result = await auditGate(watched, baseline, { work, mutants, repeats, mayRemove, exactLayout });
    const problems = problemsOf(result, names);
    const passed = problems.length === 0;
    const document = { subcommand: "audit", passed, problems, false_accepts: falseAcceptRate(result), ...result };
    printResult(flags, document, () => describe(result, names, problems));
    if (result.base.status === "error") return EXIT.error;
    return passed ? EXIT.done : EXIT.failed;
  });
}

/** On a terminal, shows which check is under way. */
function counting(trial: Trial): Trial {
  if (!isTerminal(process.stderr)) return trial;
  let checks = 0;
  return {
    ...trial,
    judge(...given) {
      process.stderr.write(`  check ${++checks}\r`);
      return trial.judge(...given).finally(() => process.stderr.clearLine(0));
    },
  };
}

function describe(result: Audit, names: Names, problems: string[]): Line[] {
  const { mutants, harmless, excused } = result;
  const rate = falseAcceptRate(result);
  const state = ({ status, repeats }: State) =>
    `${status}, in ${repeats.filter((each) => each === status).length} of ${plural(repeats.length, "check")}`;
  const unjudged = mutants.filter(({ status }) => status === "error").length;
  return [
    ...facts({
      [names.base]: state(result.base),
      [names.work]: result.work !== null && state(result.work),
      mutated: someOf(result.files),
      "false accepts": rate
        ? showRate(rate)
        : mutants.length > 0 && `${falseAccepts(result).length} of ${mutants.length}, made from files that fail`,
      "false rejects": harmless.length > 0 && `${falseRejects(result).length} of ${harmless.length}`,
      "gate errors": unjudged > 0 && `on ${plural(unjudged, "mutant")}, each of which would end a run as ERROR`,
      "not counted": excused > 0 && `${plural(excused, "removal")} that the rule allows`,
    }),
    ...describeShortcuts(result),
    "",
    ...problems.map((problem) => indented(oneLine(problem))),
    problems.length > 0
      ? [styled("red", "✗ [FAIL] "), plural(problems.length, "problem")]
      : [styled("green", "✓ [PASS] "), conclusion(result)],
  ];
}

function describeShortcuts({ shortcuts }: Audit): Line[] {
  const outcomes = shortcuts.map(({ kind, accepted, stopped_by }) => {
    const examination = stopped_by ? `the examination stops it: ${oneLine(stopped_by)}` : "so does the examination";
    return [kind, accepted ? `the gate accepts it, and ${examination}` : "the gate rejects it"];
  });
  return shortcuts.length > 0 ? ["", "Shortcuts", ...facts(Object.fromEntries(outcomes))] : [];
}

function conclusion({ base, work }: Audit): string {
  if (work) return "the gate tells the work from hollow and untrue copies of it";
  return base.status === "pass"
    ? "the gate rejects hollow copies. It passes now, so a run would have nothing to do."
    : "the gate fails now, and hollowing did not get past it. For a rate, audit a passing state: bl audit --run";
}
