// What a loop has promised, as the plan records it, and the rules that follow from that alone.
import * as z from "zod";
import type { TurnRecord } from "./events.ts";

const texts = z.array(z.string());

/** Something outside the run that its work depends on. */
export const SourceOfTruth = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("file"), name: z.string() }),
  z.object({ kind: z.literal("revision"), name: z.string() }),
  z.object({ kind: z.literal("command"), name: z.string(), argv: texts, hosts: texts }),
]);
export type SourceOfTruth = z.infer<typeof SourceOfTruth>;

export const LoopClass = z.enum(["deterministic", "non-deterministic", "hybrid"]);
export type LoopClass = z.infer<typeof LoopClass>;

/** What the worker may do. A list that is absent sets no limit. */
export const Authority = z.object({
  reads: texts.optional(),
  writes: texts.optional(),
  commands: texts.optional(),
  /** The hosts that it may reach beside its runner's own. */
  network: z.union([z.literal("open"), texts]),
});
export type Authority = z.infer<typeof Authority>;

export const Contract = z.object({
  class: LoopClass,
  trigger: z.string().optional(),
  outcome: z.string(),
  source_of_truth: z.array(SourceOfTruth),
  scope: texts,
  authority: Authority,
  /** Checks that only a person makes. */
  human_review: texts,
  /** What a person does with the result, since no loop may. */
  after_approval: texts,
  confidence_floor: z.number().optional(),
});
export type Contract = z.infer<typeof Contract>;

export const NO_EXTERNAL_EFFECTS = "A loop must never publish, deploy, spend, delete or send messages";

/** A worker's own confidence is unverified, so it can only pause a run for a person. */
export function lowConfidence(contract: Contract | undefined, turn: TurnRecord | undefined): string | undefined {
  const confidence = turn?.outcome === "finished" ? turn.confidence : undefined;
  const floor = contract?.confidence_floor;
  if (confidence === undefined || floor === undefined || confidence >= floor) return undefined;
  return `the worker's confidence is ${confidence}, under the floor of ${floor}`;
}

export function showSource(source: SourceOfTruth): string {
  if (source.kind !== "command") return source.kind === "file" ? source.name : `revision ${source.name}`;
  return `the output of ${source.name}${source.hosts.length > 0 ? ` (reaching ${source.hosts.join(", ")})` : ""}`;
}

export function describeAuthority({ reads, writes, commands, network }: Authority): string[] {
  const only = (list: string[] | undefined, instead: string) => list && (list.join(", ") || instead);
  const hosts = network === "open" ? "open" : network.length > 0 ? network.join(", ") : "none but its own model";
  return Object.entries({
    reads: only(reads, "only what it may change"),
    writes: only(writes, "nothing"),
    commands: only(commands, "only the shell and its basic tools"),
    network: hosts,
  }).flatMap(([right, limit]) => (limit ? `${right}: ${limit}` : []));
}
