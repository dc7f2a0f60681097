// The evidence contract: what another program may know of a finished graph's run. It holds no path and no free text.
import { Digest } from "@bounded-loops/core/internal/model";
import type { GraphSummary, NodeSummary } from "@bounded-loops/core/internal/runs";
import { sha256 } from "@bounded-loops/core/internal/system";
import * as z from "zod";

export const CONTRACT = "bounded-loops.dev/slm-bridge/v1";
export const CONTRACT_V2 = "bounded-loops.dev/slm-bridge/v2";
export const EVIDENCE_CONTRACTS = [
  { id: CONTRACT, tool: "bl_graph_evidence", operation: "observe_terminal_run" },
  { id: CONTRACT_V2, tool: "bl_graph_execution_evidence", operation: "observe_verified_terminal_run" },
];

export const Name = z.string().regex(/^[A-Za-z0-9][A-Za-z0-9._-]{0,127}$/);

export const TerminalRun = z.object({
  run_ref: Name,
  run_id: Name,
  run_state: z.enum(["SUCCEEDED", "FAILED", "CANCELLED", "HALTED"]),
  terminal_at: z.iso.datetime(),
});

/** Every string is a constant, a name, a digest or a time, so nothing else can pass through it. */
export const RunEvidence = z.object({
  contract: z.literal(CONTRACT),
  workspace_id: Digest,
  ...TerminalRun.shape,
  organization_id: Name,
  project_id: Name,
  outcome: z.enum(["SUCCEEDED", "FAILED", "CANCELLED"]),
  demonstration: z.boolean(),
  eligible_for_learning: z.literal(false),
  graph_digest: Digest,
  plan_digest: Digest,
  policy_digest: Digest,
  receipt: z.object({ sequence: z.int(), head_digest: Digest, trust: z.literal("local_hash_chain_only") }),
  nodes: z.array(
    z.object({
      node_id: Name,
      state: z.enum(["PENDING", "AWAITING_APPROVAL", "SUCCEEDED", "FAILED", "SKIPPED", "HALTED", "CANCELLED"]),
      gate_passed: z.boolean().nullable(),
      attempts: z.int(),
      artifact_digests: z.array(Digest),
    }),
  ),
});

const AUTHORITY = {
  scope: "execution_reliability_only",
  reason_code: "verified_terminal_receipt",
  verification_state: "reconciled",
  gate_authority: "deterministic_gate",
  trust_class: "local_hash_chain_only",
} as const;

/** Its readers reject any key that they do not know. */
export const ExecutionEvidence = RunEvidence.omit({ organization_id: true, project_id: true }).extend({
  contract: z.literal(CONTRACT_V2),
  eligible_for_learning: z.literal(true),
  learning_authority: z.object({
    scope: z.literal(AUTHORITY.scope),
    reason_code: z.literal(AUTHORITY.reason_code),
    verification_state: z.literal(AUTHORITY.verification_state),
    gate_authority: z.literal(AUTHORITY.gate_authority),
    trust_class: z.literal(AUTHORITY.trust_class),
  }),
  route: z.object({}),
  usage: z.object({ attempts: z.int() }),
});

/** Undefined unless the run was real and its gates decided how it ended. */
export function executionEvidenceOf(evidence: z.infer<typeof RunEvidence>) {
  const { demonstration, run_state, nodes } = evidence;
  const verdicts = nodes.map(({ gate_passed }) => gate_passed);
  const hasPassed = run_state === "SUCCEEDED" && verdicts.every((passed) => passed === true);
  if (demonstration || !(hasPassed || (run_state === "FAILED" && verdicts.includes(false)))) return undefined;
  return ExecutionEvidence.parse({
    ...evidence,
    contract: CONTRACT_V2,
    eligible_for_learning: true,
    learning_authority: AUTHORITY,
    route: {},
    usage: { attempts: nodes.reduce((sum, { attempts }) => sum + attempts, 0) },
  });
}

/** A run that is paused or whose process died will go on, and an altered ledger is evidence of nothing. */
export const hasFinished = (status: string): boolean => ["DONE", "HALT", "KILLED", "ERROR"].includes(status);

/** `ref` is the name of the run's folder, `workspace` the real path of .bounded-loops, and `events` the ledger's length. */
export function runEvidenceOf(summary: GraphSummary, place: { ref: string; workspace: string; events: number }) {
  const { run_state } = summary;
  const unfinished = run_state === "CANCELLED" ? run_state : "HALTED";
  return RunEvidence.safeParse({
    ...summary,
    contract: CONTRACT,
    workspace_id: `sha256:${sha256(place.workspace)}`,
    run_ref: place.ref,
    organization_id: "local-org",
    project_id: "local-project",
    outcome: run_state === "HALTED" ? "FAILED" : run_state,
    eligible_for_learning: false,
    terminal_at: summary.updated_at,
    receipt: { sequence: place.events, head_digest: `sha256:${summary.ledger_head}`, trust: "local_hash_chain_only" },
    nodes: summary.nodes.map((node) => ({
      ...node,
      node_id: nameOf(node),
      state: node.state === "RUNNING" ? unfinished : node.state,
      attempts: node.attempt,
    })),
  }).data;
}

/** A subgraph's `outer/inner` would read as a path, and the compiler's `(result)` is not a name. */
function nameOf({ node_id }: NodeSummary): string {
  const name = node_id
    .replaceAll("/", ".")
    .replace(/\[(\d+)\]/, ".$1")
    .replace(/\((\w+)\)/g, "0-$1");
  return Name.safeParse(name).success ? name : sha256(node_id);
}
