// What a graph's receipt says. Each loop in it has the form of a single loop's receipt.

import * as z from "zod";
import type { Ending } from "../../model/events.ts";
import { whyAsked } from "../../model/graph/questions.ts";
import {
  attemptsIn,
  isDemonstration,
  lapsIn,
  recordedVerdictOf,
  resultTreeOf,
  spentIn,
} from "../../model/graph/status.ts";
import { reviewedLoop } from "../../model/graph/tasks.ts";
import { ObjectId } from "../../model/plan.ts";
import type { GraphRun } from "../read.ts";
import { redactorFor, runOf, statementOf } from "./statement.ts";
import { Statement } from "./statement-schema.ts";

const Loop = Statement.shape.predicate;

export const GraphStatement = Statement.extend({
  predicateType: z.literal("https://bounded-loops.dev/graph-receipt/v1"),
  predicate: Loop.pick({ run: true, ledger: true, spent: true, redacted: true }).extend({
    graph: z.object({ digest: z.string(), repairs: z.int() }),
    ceilings: z.object({
      max_tokens: z.number().nullable(),
      max_cost_usd: z.number().nullable(),
      max_wallclock_s: z.number().nullable(),
    }),
    repository: z.object({ base: ObjectId, result: ObjectId }).nullable(),
    nodes: z.array(
      z.object({
        id: z.string(),
        kind: z.string(),
        status: z.string(),
        reason: z.string().nullable(),
        attempts: z.int(),
        gate: z.enum(["pass", "fail", "error"]).nullable(),
        artifacts: z.record(z.string(), z.string()),
        decision: z
          .object({ decision: z.string(), by: z.string(), evidence: z.string(), reason: z.string().optional() })
          .nullable(),
        effect: z.object({ key: z.string(), payload: z.string(), outcome: z.string() }).nullable(),
        /** The loop of its latest attempt, if that has ended. */
        loop: Loop.omit({ ledger: true }).nullable(),
      }),
    ),
  }),
});
export type GraphStatement = z.infer<typeof GraphStatement>;

export function graphStatementOf({ state, chain }: GraphRun, ending: Ending, redacted: boolean): GraphStatement {
  const { plan, settings } = state;
  const redact = redactorFor(redacted);
  const attempts = attemptsIn(state);
  const result = resultTreeOf(state);
  const nodes = Array.from(state.nodes.values(), (each) => {
    const { node, status, outcome, decision, effect } = each;
    const loop = reviewedLoop(state, each);
    const waits = each.held?.reason ?? whyAsked(each);
    const ofLoop = loop?.ending && statementOf({ state: loop, chain }, loop.ending, redacted).predicate;
    return {
      id: node.id,
      kind: node.kind,
      status,
      reason: outcome ? redact(outcome.reason, outcome.cause) : waits ? redact(waits) : null,
      attempts: each.attempts.length,
      gate: recordedVerdictOf(each)?.status ?? null,
      artifacts: Object.fromEntries(Object.entries(outcome?.artifacts ?? {}).map(([port, it]) => [port, it.digest])),
      decision: decision
        ? {
            decision: decision.decision,
            by: redact(decision.by),
            evidence: decision.evidence,
            reason: decision.reason && redact(decision.reason),
          }
        : null,
      effect: effect
        ? { key: effect.intent.key, payload: effect.intent.payload, outcome: effect.end?.outcome ?? "unknown" }
        : null,
      loop: ofLoop ?? null,
    };
  });
  return GraphStatement.parse({
    _type: "https://in-toto.io/Statement/v1",
    subject: [
      { name: "ledger-head", digest: { sha256: chain.head } },
      ...(result ? [{ name: "result", digest: { gitTree: result } }] : []),
    ],
    predicateType: "https://bounded-loops.dev/graph-receipt/v1",
    predicate: {
      run: { ...runOf(state, ending, redact), demonstration: isDemonstration(state) },
      ledger: { head: chain.head, events: chain.lines },
      graph: { digest: plan.digest, repairs: state.round },
      ceilings: settings,
      repository: plan.repository && { base: plan.repository.base, result },
      spent: {
        laps: lapsIn(attempts),
        seconds: state.clockMs / 1000,
        tokens: spentIn(attempts, "tokens"),
        cost_usd: spentIn(attempts, "cost_usd"),
      },
      nodes,
      redacted,
    },
  });
}
