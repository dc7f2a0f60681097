// connections.json: the models that the operator offers to a graph's slots, and which of them fits a node.

import { Digest, Effect, someOf, Tier } from "@bounded-loops/core/internal/model";
import * as z from "zod";
import { isAtLeast } from "../compile/rules.ts";
import { anyCase, DataClass, isAbove, listOf, words } from "../manifest/fields.ts";

const Connection = z
  .strictObject({
    slot_id: words,
    connection_id: words,
    binding_id: words.optional(),
    transport: anyCase(z.enum(["local_cli", "https"])),
    provider_id: words,
    model_target: words,
    admitted: z.boolean(),
    capabilities: listOf(words),
    data_class_max: anyCase(DataClass),
    allowed_effects: listOf(anyCase(Effect)).default(["read_only"]),
    isolation: anyCase(Tier).default("container_restricted"),
    region: words.default("unstated"),
    fallback: z.boolean().default(false),
    route_policy_digest: Digest.optional(),
    admission_digest: Digest.optional(),
    connector_id: words.optional(),
    connector_version: words.optional(),
  })
  .transform((entry) => ({ ...entry, binding_id: entry.binding_id ?? entry.connection_id }));
export type Connection = z.output<typeof Connection>;

export const Connections = z.array(Connection).max(1000);
export type Connections = z.output<typeof Connections>;

/** What a node requires of its connection. */
export interface Requirements {
  slot: string;
  capabilities: string[];
  dataClass: DataClass;
  effects: Effect[];
  isolation: Tier;
}

/** Each requirement that a connection on the right slot does not meet. */
function mismatchesOf(entry: Connection, { capabilities, dataClass, effects, isolation }: Requirements): string[] {
  const offered = entry.capabilities.map((each) => each.toLowerCase());
  const lacking = capabilities.filter((each) => !offered.includes(each.toLowerCase()));
  const barred = effects.filter((each) => !entry.allowed_effects.includes(each));
  return [
    !entry.admitted && "admitted is false",
    lacking.length > 0 && `capabilities lacks ${someOf(lacking)}`,
    isAbove(dataClass, entry.data_class_max) && `data_class_max is ${entry.data_class_max}, below ${dataClass}`,
    barred.length > 0 && `allowed_effects lacks ${someOf(barred)}`,
    !isAtLeast(entry.isolation, isolation) && `isolation is ${entry.isolation}, below ${isolation}`,
  ].filter((each) => typeof each === "string");
}

export type Choice = { entry: Connection; index: number } | { unfit: { index: number; mismatches: string[] }[] };

/** The lowest `binding_id`, then `connection_id`, that fits. So the order of the file does not matter. */
export function chooseConnection(connections: Connections, requirements: Requirements): Choice {
  const compare = (a: string, b: string) => Buffer.compare(Buffer.from(a), Buffer.from(b));
  const offered = connections
    .flatMap((entry, index) =>
      entry.slot_id === requirements.slot ? { entry, index, mismatches: mismatchesOf(entry, requirements) } : [],
    )
    .sort(
      ({ entry: a }, { entry: b }) => compare(a.binding_id, b.binding_id) || compare(a.connection_id, b.connection_id),
    );
  return offered.find(({ mismatches }) => mismatches.length === 0) ?? { unfit: offered };
}
