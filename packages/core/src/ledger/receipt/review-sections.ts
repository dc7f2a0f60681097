// The parts of a receipt that a colleague decides by: what was and was not checked, and what is still open.

import { describeImprovement, showValue } from "../../model/describe-gain.ts";
import type { Examination } from "../../model/events.ts";
import { describeAt, describeProof, describeTests, doubtsTitle, proposalsTitle } from "../../model/text/describe.ts";
import { bullets, fenced, plain } from "../../model/text/markdown.ts";
import { commandsFor } from "../../model/text/next-commands.ts";
import { plural } from "../../system/format.ts";
import { lapTable, showVerdict } from "./lap-table.ts";
import type { Statement, VerdictSummary } from "./statement-schema.ts";

/** A single loop's receipt, or that of a loop in a graph. */
type Predicate = Omit<Statement["predicate"], "ledger">;

export const opening = ({ run, spent }: Pick<Predicate, "run" | "spent">): string[] => [
  `# Receipt: ${plain(run.name)}`,
  ...(run.task ? [`Task: ${plain(run.task)}`] : []),
  `**${run.status}** after ${plural(spent.laps, "lap")}: ${plain(run.reason)}. Run ${plain(run.id)}, ended ${run.ended_at}.`,
];

export function tests(verdict: VerdictSummary | null): string {
  const sum = (key: "total" | "failed" | "skipped") =>
    (verdict?.counts ?? []).reduce((all, count) => all + count[key], 0);
  if (!verdict?.counts.length) return "no count";
  return `${plural(sum("total"), "test")}, ${sum("failed")} failed, ${sum("skipped")} skipped`;
}

export const workSections = (predicate: Predicate): Record<string, string> => ({
  Measure: measured(predicate),
  Laps: lapTable(predicate.laps, predicate.evidence.base, predicate.measure !== undefined),
  "What changed": whatChanged(predicate),
  Tests: bullets(
    [...describeProof(predicate.proof, predicate.checks_set_aside, 50), ...describeTests(predicate.tests, 50)].map(
      plain,
    ),
  ),
  [proposalsTitle(predicate.task_kind)]: forAPerson(predicate.proposals, predicate),
  [doubtsTitle(predicate.doubts)]: forAPerson(predicate.doubts, predicate),
  "Checks run": checksRun(predicate),
  "Checks not run": checksNotRun(predicate),
  "The worker's summary (unverified)": predicate.stated.summary ? fenced(predicate.stated.summary) : "",
  "The worker's assumptions and risks (unverified)": statedByWorker(predicate),
});

function measured({ measure = "", improvement }: Predicate): string {
  if (!improvement) return "";
  const { best_lap, noise, unit, pairs } = improvement;
  return bullets([
    `To ${plain(measure)}.`,
    `Result${best_lap > 0 ? `, of lap ${best_lap}` : ""}: ${describeImprovement(improvement)}.`,
    pairs !== undefined && `Base and result were measured afresh, in ${plural(pairs, "pair")} of runs.`,
    `Standard deviation at lap 0: ${showValue(noise, unit)}.`,
  ]);
}

function forAPerson(items: readonly Partial<Examination>[] | undefined, { approval }: Predicate): string {
  if (!items) return "";
  const decided = approval
    ? `These were ${approval.decision === "approved" ? "accepted" : "rejected"} by ${plain(approval.by)}.`
    : "Nobody has accepted these.";
  const shown = items.flatMap((item) => [
    bullets([plain(describeAt(item))]),
    ...(item.code ? [fenced(item.code)] : []),
  ]);
  return [...shown, decided].join("\n\n");
}

function whatChanged({ result: { change }, laps }: Predicate): string {
  const changes = Object.entries({ Added: change.added, Edited: change.edited, Deleted: change.deleted });
  const unlisted = change.files - changes.reduce((sum, [, paths]) => sum + paths.length, 0);
  const dropped = laps.reduce((sum, lap) => sum + lap.dropped, 0);
  return bullets([
    change.files === 0 && "Nothing.",
    ...changes.map(([how, paths]) => paths.length > 0 && `${how}: ${plain(paths.join(", "))}`),
    unlisted > 0 && `And ${plural(unlisted, "more file")}.`,
    dropped > 0 &&
      `Dropped, and so not in the result: ${plural(dropped, "edit")} to files that the worker may not change.`,
  ]);
}

function checksRun({
  gate,
  evidence: { result, held_out },
  terms,
  result: { tree },
  approval,
  examinations = [],
}: Predicate): string {
  const { sandbox = "none", gate_network } = terms.at(-1) ?? {};
  const isolation =
    sandbox === "none" ? "with **no sandbox**" : `in ${sandbox}${gate_network ? ", with the network open" : ""}`;
  const where = `in a clean copy of tree \`${tree.slice(0, 8)}\`, ${isolation}`;
  const reviewers = gate.reviewers.map(
    ({ label, demonstration }) => plain(label) + (demonstration ? " (a demonstration)" : ""),
  );
  return bullets([
    !result && "None has judged the result.",
    result &&
      `The exact checks, ${where}: ${result.review ? `pass: ${plain(result.review.exact)}` : showVerdict(result)}`,
    held_out && `The held-out checks, likewise: ${held_out.status} (${tests(held_out)})`,
    result?.review &&
      `The review by ${reviewers.join(" and ")}, in a new tree that held only the work and its sources: ${showVerdict(result)}`,
    ...(result?.status === "pass" ? result.detail.map((reason) => `On ${plain(reason)}`) : []),
    ...examinations.map(
      ({ name, outcome, unverified }) =>
        outcome !== "not run" && !unverified && `Examination of the pass, "${plain(name)}": ${outcome}`,
    ),
    approval &&
      `A person's decision: ${plain(approval.decision)} by ${plain(approval.by)}${approval.reason ? `: ${plain(approval.reason)}` : ""}`,
  ]);
}

function checksNotRun({
  gate,
  evidence: { result, held_out },
  contract,
  approval,
  examinations = [],
}: Predicate): string {
  const skipped = (result?.counts ?? []).reduce((sum, count) => sum + count.skipped, 0);
  return bullets([
    !result && "The gate, on the result.",
    gate.held_out && !held_out && "The held-out checks, which wait for the visible ones to pass.",
    gate.reviewers.length > 0 &&
      !result?.review &&
      "The review, which waits for the exact checks to pass, and for budget.",
    skipped > 0 && `${plural(skipped, "skipped test")}.`,
    ...examinations.map(
      ({ name, outcome, reason = "" }) =>
        outcome === "not run" && `Examination of the pass, "${plain(name)}": ${plain(reason)}.`,
    ),
    ...(contract?.human_review ?? []).map(
      (check) => `Left to human review${approval ? ", and so to whoever decided" : ""}: ${plain(check)}`,
    ),
    "Anything that the gate does not cover. Read the diff.",
  ]);
}

const statedByWorker = ({ stated }: Predicate): string =>
  bullets([
    ...stated.assumptions.map((text) => `Assumption, unverified: ${plain(text)}`),
    ...stated.risks.map((text) => `Risk, unverified: ${plain(text)}`),
    stated.confidence !== null && `Confidence, unverified: ${stated.confidence}`,
  ]) || "The worker stated none.";

const QUESTIONS: Partial<Record<Predicate["run"]["cause"], string>> = {
  approval: "Do you accept this work?",
  blocked: "What is the answer to the worker's question?",
  drift: "Does the work still hold, or should the loop start again from the source as it is now?",
  stall: "What should the worker try instead?",
  rejected: "What should be done differently?",
  limited: "Should it go on once the limit has lifted?",
  stopped: "Should it go on?",
  unmetered: "Should it go on with a runner that reports its spend?",
  needs_flag: "Should the run go on with the flag that it asks for?",
  already_passing: "Which check would fail until the task is done?",
  ...Object.fromEntries(
    ["laps", "time", "tokens", "cost"].map((bound) => [bound, `Is it worth a higher bound on ${bound}?`]),
  ),
};

export const openQuestion = (cause: Predicate["run"]["cause"]): string =>
  QUESTIONS[cause] ?? "What has to be fixed before it can go on?";

export function nextDecision(predicate: Predicate, exported?: string): string {
  const { run, terms, laps, result, evidence, contract } = predicate;
  const commands = terms.slice(-1).flatMap(({ bounds }) =>
    commandsFor({
      ...run,
      id: exported ?? run.id,
      bounds,
      laps: laps.length,
      isChanged: result.change.files > 0,
      hasDropped: laps.some(({ dropped }) => dropped > 0),
      takesNotes: Boolean(
        predicate.task_kind ?? evidence.result?.review ?? contract ?? predicate.doubts ?? predicate.proposals,
      ),
    }),
  );
  const offered = commands.filter(
    ({ command }) => !exported || /^bl (diff|apply|verify) (?!.*--dropped$)/.test(command),
  );
  const steps = bullets([
    ...offered.map(({ command, purpose }) => `\`${command}\` to ${purpose}`),
    ...(contract?.after_approval ?? []).map((effect) => `After approval, and by a person: ${plain(effect)}`),
  ]);
  return `${run.status === "DONE" ? "Do you take the result?" : openQuestion(run.cause)}\n\n${steps}`.trimEnd();
}

const lastVerdict = ({ evidence, laps }: Predicate) =>
  evidence.result ?? laps.findLast(({ verdict }) => verdict)?.verdict ?? evidence.base;

export function lastEvidence(predicate: Predicate): string {
  const last = lastVerdict(predicate);
  const exact = last?.review ? `the exact checks pass (${plain(last.review.exact)}); ` : "";
  return last ? exact + plain(last.summary) : "the gate has judged nothing";
}

/** Only DONE is a PASS. Work that waits for a person is BLOCKED on them. */
export function conclusion(predicate: Predicate): string {
  const { run, approval } = predicate;
  const evidence = lastEvidence(predicate);
  if (run.status === "DONE")
    return `**PASS.** Evidence: ${evidence}${approval ? `; approved by ${plain(approval.by)}` : ""}.`;
  const last = lastVerdict(predicate);
  const detail = bullets(
    (last?.status === "pass" ? [] : (last?.detail ?? [])).map((line) => `Reported: ${plain(line)}`),
  );
  const question = `**BLOCKED.** ${run.status}: ${plain(run.reason)}. Last evidence: ${evidence}. Open question: ${openQuestion(run.cause)}`;
  return [detail, question].filter(Boolean).join("\n\n");
}
