// The evidence contract: what another program may know of a finished graph's run. It holds no path and no free text.
import { Digest } from "@bounded-loops/core/internal/model";
import type { GraphSummary, NodeSummary } from "@bounded-loops/core/internal/runs";
import { sha256 } from "@bounded-loops/core/internal/system";
import * as z from "zod";

export const CONTRACT = "bounded-loops.dev/slm-bridge/v1";
export const EVIDENCE_CONTRACTS = [{ id: CONTRACT, tool: "bl_graph_evidence", operation: "observe_terminal_run" }];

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
