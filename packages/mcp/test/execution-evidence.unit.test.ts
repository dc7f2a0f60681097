import { expect, test } from "vitest";
import { executionEvidenceOf } from "../src/graph/evidence.ts";

const digest = `sha256:${"a".repeat(64)}`;
const run = (run_state: string, verdicts: (boolean | null)[], demonstration = false) => ({
  ...{ contract: "bounded-loops.dev/slm-bridge/v1", workspace_id: digest, run_ref: "one", run_id: "one" },
  ...{ organization_id: "local-org", project_id: "local-project", terminal_at: "2026-01-01T00:00:00Z" },
  ...{ run_state, outcome: run_state === "HALTED" ? "FAILED" : run_state, demonstration, eligible_for_learning: false },
  ...{ graph_digest: digest, plan_digest: digest, policy_digest: digest },
  receipt: { sequence: 9, head_digest: digest, trust: "local_hash_chain_only" },
  nodes: verdicts.map((gate_passed) => ({
    node_id: "a",
    state: "SUCCEEDED",
    gate_passed,
    attempts: 2,
    artifact_digests: [],
  })),
});

test.each([
  ["SUCCEEDED", [true, true], false, true],
  ["FAILED", [true, false, null], false, true],
  ["SUCCEEDED", [true, true], true, false],
  ["SUCCEEDED", [true, null], false, false],
  ["FAILED", [true, null], false, false],
  ["HALTED", [false], false, false],
  ["CANCELLED", [false], false, false],
])(
  "a run that is %s with the verdicts %j, a demonstration: %s, is eligible: %s",
  (state, verdicts, demonstration, eligible) =>
    expect(executionEvidenceOf(run(state, verdicts, demonstration)) !== undefined).toBe(eligible),
);

test("version 2 has exactly the keys that its readers know", () => {
  const { organization_id, project_id, ...kept } = run("SUCCEEDED", [true, true]);
  expect(executionEvidenceOf({ organization_id, project_id, ...kept })).toEqual({
    ...kept,
    contract: "bounded-loops.dev/slm-bridge/v2",
    eligible_for_learning: true,
    learning_authority: {
      scope: "execution_reliability_only",
      reason_code: "verified_terminal_receipt",
      verification_state: "reconciled",
      gate_authority: "deterministic_gate",
      trust_class: "local_hash_chain_only",
    },
    route: {},
    usage: { attempts: 4 },
  });
});
