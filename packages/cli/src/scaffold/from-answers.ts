import { stringify } from "yaml";
import type { Answers } from "./interview.ts";
import type { ScaffoldFile } from "./templates.ts";

const BOUNDS = "max_iterations: 5\nno_progress_window: 2\nmax_wallclock_s: 1800\n";

/** A package that works on the repository it is run in. */
export function filesFor(name: string, answers: Answers): Map<string, ScaffoldFile> {
  const { outcome, kind, command, rubric, scope, sources, trigger, afterApproval } = answers;
  const some = (list: string[]) => (list.length > 0 ? list : undefined);
  const gates = [
    command && { kind: "command", run: command },
    rubric && {
      kind: "rubric",
      artifact: rubric.artifact,
      sources: some([...sources]),
      criteria: rubric.criteria,
      scale: "1-5",
      threshold: 4,
      reviewers: [{ runner: rubric.reviewer }],
    },
  ].filter(Boolean);
  const loop = {
    name,
    description: outcome,
    base: "repository",
    contract: {
      class: kind,
      trigger: trigger || undefined,
      outcome,
      source_of_truth: some(sources),
      scope: some(scope),
      authority: { network: "none" },
      after_approval: afterApproval ? [afterApproval] : undefined,
    },
    gate: gates.length === 1 ? gates[0] : { kind: "composite", gates },
  };
  const files = {
    "loop.yaml": stringify(loop, { version: "1.1", directives: false, lineWidth: 0 }),
    "bounds.yaml": BOUNDS,
    "PROMPT.md": "Achieve that outcome. If a fact or a decision is missing, report a blocker: do not invent it.\n",
  };
  return new Map(Object.entries(files).map(([file, content]) => [file, { content, mode: 0o666 }]));
}
