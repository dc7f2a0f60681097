import { type AnyRun, type GraphRun, isGraph, ledgerFile } from "../../ledger/read.ts";
import { auditOf } from "../../model/graph/audit.ts";
import { fanOutsOf } from "../../model/graph/items.ts";
import { nextGraphCommands } from "../../model/graph/next-commands.ts";
import type { GraphPlan } from "../../model/graph/plan.ts";
import { questionsOf, whyAsked } from "../../model/graph/questions.ts";
import { type GraphState, latestAttempt, type NodeState } from "../../model/graph/state.ts";
import {
  attemptsIn,
  isDemonstration,
  lapsIn,
  resultTreeOf,
  spentIn,
  unjudgedNotice,
  verdictOf,
} from "../../model/graph/status.ts";
import { isDropped, reviewerOf } from "../../model/graph/tasks.ts";
import { showCommand } from "../../system/command-line.ts";
import { projectRootOf } from "../../system/project.ts";
import { digestOfJson } from "../../system/sha256.ts";
import { appliedOf } from "./applied.ts";
import { type RunSummary, statusOf, summarize, testEvidenceOf } from "./summary.ts";

export type NodeSummary = ReturnType<typeof summarizeNode>;
/** A graph's run in brief. This is what `--json` prints. */
export type GraphSummary = ReturnType<typeof summarizeGraph>;

type Policies = Pick<GraphPlan, "fail_mode" | "repair_budget" | "data_class">;

export const policyDigest = ({ fail_mode, repair_budget, data_class }: Policies): string =>
  digestOfJson({ data_class, fail_mode, repair_budget });

export function summarizeGraph(run: GraphRun) {
  const { dir, state, chain } = run;
  const { plan, settings } = state;
  const nodes = Array.from(state.nodes.values(), (node) => summarizeNode(state, node));
  const running = nodes.filter((node) => node.state === "RUNNING").map(({ node_id }) => node_id);
  const current = statusOf(run, running.join(", ") || "starting");
  const attempts = attemptsIn(state);
  const questions = questionsOf(state);
  const { nodes: ofNodes, local_hosts, prices, ...ceilings } = settings;
  return {
    ...current,
    run_state: runStateOf(current),
    laps: lapsIn(attempts),
    run_id: state.id,
    name: plan.name,
    task: plan.title,
    out: dir,
    ledger_path: ledgerFile(dir),
    ledger_head: chain.head,
    started_at: state.startedAt,
    updated_at: state.updatedAt,
    graph_digest: plan.digest,
    plan_digest: digestOfJson(plan),
    policy_digest: policyDigest(plan),
    /** Null if no node edits the repository. */
    base_tree: plan.repository?.base ?? null,
    result_tree: resultTreeOf(state) ?? null,
    spent: {
      seconds: state.clockMs / 1000,
      tokens: spentIn(attempts, "tokens"),
      cost_usd: spentIn(attempts, "cost_usd"),
    },
    bounds: { ...ceilings, repair_budget: plan.repair_budget },
    repairs: state.round,
    applied: appliedOf(run),
    demonstration: isDemonstration(state),
    /** Null unless the run is DONE though no gate judged any of it. */
    notice: unjudgedNotice(state) ?? null,
    nodes,
    audit: auditOf(state.nodes.values()),
    fan_outs: fanOutsOf(state),
    paused: current.status === "PAUSE",
    awaiting_approval: questions.map(({ node }) => node),
    questions,
    next_commands:
      current.status === "BROKEN" ? [] : nextGraphCommands(state, runArgument(run)).map(({ command }) => command),
  };
}

/** What the user types to name a run. One that was put outside the project's runs is found only by its folder. */
export const runArgument = ({ dir, state }: AnyRun): string =>
  dir.endsWith(`/runs/${state.id}`) && projectRootOf(dir) ? state.id : showCommand([dir]);

export const summarizeAny = (run: AnyRun): RunSummary | GraphSummary =>
  isGraph(run) ? summarizeGraph(run) : summarize(run);

/** A status in the words that scripts for the Python package expect. */
function runStateOf({ status, cause }: Pick<RunSummary, "status" | "cause">) {
  if (status === "DONE") return "SUCCEEDED";
  if (status === "KILLED") return "CANCELLED";
  if (status === "HALT") return cause === "node" ? "FAILED" : "HALTED";
  if (status === "INTERRUPTED") return "HALTED";
  return status === "PAUSE" || status === "RUNNING" ? "RUNNING" : "FAILED";
}

function summarizeNode(state: GraphState, each: NodeState) {
  const { settings } = state;
  const { node, status, outcome, held, effect, attempts, item } = each;
  const verdict = verdictOf(each);
  const artifacts = outcome?.artifacts ?? {};
  const loop = latestAttempt(each)?.loop;
  return {
    node_id: node.id,
    item: item && { of: item.of, label: item.label },
    kind: node.kind,
    task: node.loop?.title,
    /** Of a task: the review at which a person decides on it. */
    reviewed_by: reviewerOf(state, node)?.node.id,
    /** Of a task that a person left out of the result. */
    dropped: isDropped(state, node) || undefined,
    state: status,
    cause: outcome?.cause ?? null,
    /** Why it ended, or what keeps it from going on. */
    reason: (outcome ?? held)?.reason ?? effect?.end?.detail ?? whyAsked(each) ?? null,
    /** Attempts started, over all rounds. */
    attempt: attempts.length,
    laps: lapsIn(attempts),
    /** Null if no gate judged it. */
    gate_passed: verdict && verdict.status !== "error" ? verdict.status === "pass" : null,
    gate_reason: verdict?.summary ?? null,
    ...(loop && testEvidenceOf(loop)),
    artifacts,
    artifact_digests: [...new Set(Object.values(artifacts).map(({ digest }) => digest))],
    isolation: node.isolation,
    /** Null if it runs no command. */
    sandbox: (loop?.settings ?? (node.loop ? settings.nodes[node.id] : undefined))?.sandbox ?? null,
    effects: node.effects,
    transport: node.connection?.transport ?? null,
    route: node.connection ?? null,
    spent: { tokens: spentIn(attempts, "tokens"), cost_usd: spentIn(attempts, "cost_usd") },
  };
}

/** The status of a node and of its gate, as two cells of a table. In a run that is not live, no node is running. */
export const statusCells = ({ state, gate_passed, dropped }: NodeSummary, status: GraphSummary["status"]): string[] => [
  dropped ? "DROPPED" : state === "RUNNING" && status !== "RUNNING" ? "UNFINISHED" : state,
  gate_passed === null ? "no verdict" : gate_passed ? "pass" : "fail",
];
