// A loop's contract on one page, for a person to read or to paste into an agent's brief.

import { inline, plural } from "../../system/format.ts";
import { type Bounds, showLimits } from "../bounds.ts";
import { type Contract, describeAuthority, NO_EXTERNAL_EFFECTS, showSource } from "../contract.ts";
import { bullets, sections } from "./markdown.ts";

export interface LoopSpec {
  name: string;
  /** False if the loop has no `contract:` block, and this one was worked out from its other keys. */
  declared: boolean;
  contract: Contract;
  gate: string;
  criteria: string[];
  reviewers: string[];
  forbid: string[];
  bounds: Bounds;
  needs_approval: boolean;
}

/** The rules of a contract that a worker has to know, for its prompt and for the page. */
export function contractRules({ source_of_truth, authority, after_approval, confidence_floor }: Contract): string {
  return bullets([
    source_of_truth.length > 0 &&
      `The source of truth is ${source_of_truth.map(showSource).join("; ")}. If anything else moves it, the run pauses.`,
    ...describeAuthority(authority).map((line) => `Authority, ${line}`),
    `${NO_EXTERNAL_EFFECTS}.${after_approval.length > 0 ? ` After approval, a person will: ${after_approval.join("; ")}` : ""}`,
    confidence_floor !== undefined && `Confidence under ${confidence_floor} goes to a person.`,
  ]);
}

export function specPage(spec: LoopSpec): string {
  const { contract, bounds, criteria, reviewers, forbid } = spec;
  const body = sections({
    Outcome: bullets([
      contract.outcome,
      contract.trigger && `Trigger: ${contract.trigger}`,
      `Class: ${contract.class}`,
    ]),
    Scope: bullets([
      contract.scope.length > 0 ? `Change only ${contract.scope.join(", ")}` : "Change any file that is not protected",
      `Leave alone ${forbid.length > 0 ? `${forbid.join(", ")}, and ` : ""}whatever the gate depends on`,
    ]),
    Rules: contractRules(contract),
    "Exit rule": bullets([
      `The gate passes: ${spec.gate}`,
      reviewers.length > 0 && `Once the exact checks pass, the work is scored by ${reviewers.join("; and by ")}`,
      ...criteria.map((line) => `Criterion, ${line}`),
      spec.needs_approval && "Then a person approves. Until they do, it is not done.",
      "This rule is frozen before the first lap. Nothing that the worker says ends the loop.",
    ]),
    "Left to human review": bullets(contract.human_review),
    Bounds: bullets([
      `At most ${showLimits(bounds)}`,
      `Stop after ${plural(bounds.no_progress_window, "lap")} in a row without progress`,
    ]),
    "Each lap": bullets([
      "Read the state, form one hypothesis, make one change, and let the gate judge it.",
      "Report the hypothesis, your assumptions and the risks. If a fact or a decision is missing, ask: do not invent it.",
      "End PASS with the evidence, or BLOCKED with the last evidence and the open question.",
    ]),
  });
  const note = spec.declared ? "" : "This loop has no `contract:` block, so the page follows from its other keys.\n\n";
  return `# Loop contract: ${inline(spec.name)}\n\n${note}${body}`;
}
