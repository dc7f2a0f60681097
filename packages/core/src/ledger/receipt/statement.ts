// What a receipt says: an in-toto statement whose subjects are the ledger's head and the result tree.

import type { Contract } from "../../model/contract.ts";
import type { Ending, Examination, TestSummary } from "../../model/events.ts";
import type { GraphState } from "../../model/graph/state.ts";
import { improvementOf } from "../../model/improvement.ts";
import type { Plan } from "../../model/plan.ts";
import { reachable } from "../../model/plan.ts";
import { totalOf } from "../../model/spend.ts";
import { lapsUsed, lastJudgement, type RecordedJudgement, type RunState } from "../../model/state.ts";
import { describeMeasure } from "../../model/text/measure.ts";
import { spendByWorker } from "../../model/text/workers.ts";
import { sha256 } from "../../system/sha256.ts";
import type { Run } from "../read.ts";
import { lapRows, type Redactor, verdictSummaryOf } from "./lap-rows.ts";
import type { Statement } from "./statement-schema.ts";

const MOST_STATED = 30;

export const redactorFor =
  (redacted: boolean): Redactor =>
  (text, instead = "[redacted]") =>
    redacted ? instead : text;

export const runOf = ({ id, plan, startedAt, updatedAt }: RunState | GraphState, ending: Ending, redact: Redactor) => ({
  ...ending,
  reason: redact(ending.reason, ending.cause),
  id,
  name: redact(plan.name),
  task: plan.title && redact(plan.title),
  started_at: startedAt,
  ended_at: updatedAt,
});

/** The statement of a run that has ended. If `redacted`, it holds no free text, and so no path and no output. */
export function statementOf(
  { state, chain }: Pick<Run, "state" | "chain">,
  ending: Ending,
  redacted: boolean,
): Statement {
  const { plan } = state;
  const approval = state.approval?.tree === state.tree ? state.approval : undefined;
  const redact = redactorFor(redacted);
  const redactAll = (texts: string[]) => texts.map((text) => redact(text));
  const summaryOf = (judgement: RecordedJudgement | undefined) =>
    verdictSummaryOf(judgement?.verdict, redact, judgement?.review);
  const { net } = state;
  const reviews = { turns: state.turns.filter(({ by }) => by === "reviewer") };
  const last = judgementOfResult(state);
  return {
    _type: "https://in-toto.io/Statement/v1",
    subject: [
      { name: "ledger-head", digest: { sha256: chain.head } },
      { name: "result", digest: { gitTree: state.tree } },
    ],
    predicateType: "https://bounded-loops.dev/receipt/v1",
    predicate: {
      run: {
        ...runOf(state, ending, redact),
        demonstration: state.settingsHistory.some(({ runner }) => runner.demonstration),
      },
      ledger: { head: chain.head, events: chain.lines },
      base: { tree: plan.base, commit: plan.repository?.commit ?? null, package_digest: plan.package?.digest ?? null },
      result: {
        tree: state.tree,
        candidate: state.race?.current,
        change: { ...net, added: redactAll(net.added), edited: redactAll(net.edited), deleted: redactAll(net.deleted) },
      },
      gate: {
        label: redact(plan.gate.label, plan.gate.spec.kind),
        digest: gateDigest(plan),
        plugins: plan.gate.plugins,
        held_out: plan.held_out.length > 0,
        reviewers: (plan.reviewers ?? []).map(({ label, spec, demonstration }) => ({
          label: redact(label, spec.kind),
          demonstration,
        })),
      },
      contract: plan.contract ? redactContract(plan.contract, redact) : null,
      fences: {
        forbid: redactAll(plan.protection.forbid),
        allow: redactAll(plan.protection.allow),
        scope: redactAll(plan.protection.scope),
      },
      evidence: {
        base: summaryOf(state.baseline),
        result: summaryOf(last),
        held_out: verdictSummaryOf(last?.held_out, redact),
      },
      ...testEvidence(state, last, redact),
      measure: plan.measure && redact(describeMeasure(plan.measure)),
      improvement: improvementOf(state),
      terms: state.settingsHistory.map(({ runner, bounds, sandbox, gate_network, egress, fallbacks, race }) => ({
        worker: redact(runner.label, runner.spec.kind),
        plugins: runner.plugins,
        bounds,
        sandbox,
        gate_network,
        egress: reachable({ egress })?.map((host) => redact(host)),
        fallbacks: fallbacks?.map((each) => ({
          worker: redact(each.runner.label, each.runner.spec.kind),
          plugins: each.runner.plugins,
          egress: reachable(each)?.map((host) => redact(host)),
        })),
        race,
      })),
      spent: {
        laps: lapsUsed(state),
        seconds: state.clockMs / 1000,
        tokens: totalOf(state, "tokens"),
        cost_usd: totalOf(state, "cost_usd"),
        by_worker: spendByWorker(state)?.map((each) => ({ ...each, worker: redact(each.worker) })),
        by_reviewers: plan.reviewers && { tokens: totalOf(reviews, "tokens"), cost_usd: totalOf(reviews, "cost_usd") },
      },
      laps: lapRows(state, ending, redact),
      stated: statedIn(state, redact),
      approval: approval
        ? { decision: approval.decision, by: redact(approval.by), reason: approval.reason && redact(approval.reason) }
        : null,
      redacted,
    },
  };
}

/** The SHA-256 of all that decides a pass, besides the trees: the gate, where it runs, and what it is given. */
export function gateDigest(plan: Plan): string {
  const { gate, setup, held_out, protection, package: loop, repository, task_kind, old_failures } = plan;
  const { forbid, allow, scope, writes, keeps } = protection;
  const ofTask = task_kind || keeps || old_failures ? [task_kind, keeps, old_failures] : [];
  return sha256(
    JSON.stringify([
      gate.spec,
      setup,
      held_out,
      forbid,
      allow,
      scope,
      writes,
      loop?.tree,
      repository?.subfolder,
      ...ofTask,
      ...(loop?.settings ? [loop.settings] : []),
      ...(plan.measure ? [plan.measure] : []),
    ]),
  );
}

/** Each is absent from the receipt of a run that recorded none. */
function testEvidence(
  { plan, settings, doubts, baseline }: RunState,
  last: RecordedJudgement | undefined,
  redact: Redactor,
) {
  const { tests, proof, proposals, examinations } = last ?? {};
  const maybe = (text: string | undefined) => text && redact(text);
  const names = ({ count, names: all }: TestSummary["old"]) => ({ count, names: all.map((name) => redact(name)) });
  const shown = (each: Examination) => ({
    ...each,
    reason: maybe(each.reason),
    file: maybe(each.file),
    code: maybe(each.code),
  });
  return {
    tests: tests && {
      fixed: names(tests.fixed),
      old: names(tests.old),
      new: names(tests.new),
      known: names(tests.known),
      flaky: names(tests.flaky),
    },
    known_failures: settings.known_failures?.map(({ pattern }) => redact(pattern)),
    task_kind: plan.task_kind,
    proof: proof && {
      ...proof,
      failing: names(proof.failing),
      unloaded: names(proof.unloaded),
      passing: names(proof.passing),
    },
    checks_set_aside: baseline?.verdict.set_aside?.map((label) => redact(label)),
    proposals: proposals?.map((each) => ({ ...each, file: redact(each.file), reason: redact(each.reason) })),
    examinations: examinations?.map(shown),
    doubts: doubts?.all.map(shown),
  };
}

function redactContract(contract: Contract, redact: Redactor): Contract {
  const all = (list: string[]) => list.map((text) => redact(text));
  const { reads, writes, commands, network } = contract.authority;
  return {
    ...contract,
    trigger: contract.trigger && redact(contract.trigger),
    outcome: redact(contract.outcome),
    source_of_truth: contract.source_of_truth.map((source) => ({
      ...source,
      name: redact(source.name),
      ...(source.kind === "command" && { argv: all(source.argv), hosts: all(source.hosts) }),
    })),
    scope: all(contract.scope),
    authority: {
      reads: reads && all(reads),
      writes: writes && all(writes),
      commands: commands && all(commands),
      network: network === "open" ? network : all(network),
    },
    human_review: all(contract.human_review),
    after_approval: all(contract.after_approval),
  };
}

/** Assumptions and risks of every lap, since the result holds the work of them all. */
function statedIn({ plan, laps, summary }: RunState, redact: Redactor): Statement["predicate"]["stated"] {
  const turns = laps.flatMap(({ work }) => (work?.turn.outcome === "finished" ? work.turn : []));
  const all = (key: "assumptions" | "risks") =>
    [...new Set(turns.flatMap((turn) => turn[key] ?? []))].slice(-MOST_STATED).map((text) => redact(text));
  return {
    assumptions: all("assumptions"),
    risks: all("risks"),
    confidence: turns.at(-1)?.confidence ?? null,
    summary: plan.task_kind && summary && redact(summary),
  };
}

function judgementOfResult(state: RunState): RecordedJudgement | undefined {
  const judgement = lastJudgement(state);
  return judgement?.tree === state.tree ? judgement : undefined;
}
