// From a node's connection slot to the worker that fills it. Nothing is called.
import { type Binding, Effect, type Spec } from "@bounded-loops/core/internal/model";
import type { Job } from "@bounded-loops/core/internal/prepare";
import { suggest } from "@bounded-loops/core/internal/system";
import type { Outlined } from "../compile/outline.ts";
import type { CompileContext } from "../kinds/kind.ts";
import { isAbove } from "../manifest/fields.ts";
import { type Location, refuse, within } from "../manifest/problem.ts";
import { CHAT, type ChatOptions, chatProblems } from "./chat-runner.ts";
import { type Connection, chooseConnection, type Requirements } from "./connections.ts";
import { providersOf } from "./providers.ts";

export interface FilledSlot {
  connection: Binding;
  runner: Job["runner"];
  notes: string[];
}

/** Undefined if the node has no slot, or if its worker was named and no connections were given. */
export function bind(node: Outlined, compiling: CompileContext): FilledSlot | undefined {
  const { connections, runner, agentCmd } = compiling.request;
  const requirements = requirementsOf(node, compiling);
  if (!requirements) return undefined;
  const at = within(node.place, "connection_slot");
  const { declared } = node;
  if (!connections) {
    if (runner ?? agentCmd ?? declared.runner ?? declared.agent_cmd) return undefined;
    const fix = "Give --connections FILE, or name a worker with --runner or --agent-cmd.";
    refuse("connection", at, `needs a connection for the slot ${requirements.slot}`, fix);
  }
  const own = (["runner", "agent_cmd", "model", "fallback"] as const).find((key) => key in declared);
  if (own)
    refuse("connection", within(node.place, own), "would override its connection", "Remove it, or connection_slot.");

  const choice = chooseConnection(connections.value, requirements);
  const entryAt = (index: number) => within(connections.place, index);
  if ("unfit" in choice) {
    const slots = [...new Set(connections.value.map(({ slot_id }) => slot_id))];
    const reasons = choice.unfit
      .slice(0, 10)
      .map(({ index, mismatches }) => `\n  ${connections.place.where([index])}: ${mismatches.join("; ")}`);
    const fix =
      reasons.length > 0
        ? `Fix one of these, or add another:${reasons.join("")}`
        : `Add one with "slot_id": "${requirements.slot}"${slots.length > 0 ? `; those given are for ${slots.join(", ")}` : ""}.`;
    refuse("connection", at, `has no connection that fits the slot ${requirements.slot}`, fix);
  }

  const { entry, index } = choice;
  const { slot_id, binding_id, connection_id, transport, provider_id, model_target, region } = entry;
  const connection = { slot_id, binding_id, connection_id, transport, provider_id, model_target, region };
  const place = entryAt(index);
  const spec =
    transport === "https" ? overHttps(node, entry, requirements, place, compiling) : agent(entry, place, compiling);
  return {
    connection,
    runner: spec && { spec, where: () => place.where(place.path) },
    notes: [`its slot ${slot_id} is bound to ${connection_id}${spec ? "" : ", which a run needs --admitted for"}`],
  };
}

function requirementsOf(
  { id, kind, declared, manifest, place }: Outlined,
  { nodes }: CompileContext,
): Requirements | undefined {
  const slot = manifest.connection_slots.find((each) => each.id === declared.connection_slot);
  if (!slot) return undefined;
  // The data of every graph around it can reach a subgraph's node.
  const around = [...nodes.values()].filter((each) => id.startsWith(`${each.id}/`)).map((each) => each.manifest);
  const dataClass = [manifest, ...around]
    .map(({ policies }) => policies.data_class)
    .reduce((one, other) => (isAbove(other, one) ? other : one));
  if (isAbove(dataClass, slot.data_class_max))
    refuse(
      "connection",
      within(place, "connection_slot"),
      `names a slot for ${slot.data_class_max} data at most, and the graph's is ${dataClass}`,
      "Raise the slot's data_class_max, or lower policies.data_class.",
    );
  const { effects = [kind === "loop" ? "workspace_write" : "read_only"], isolation = "workspace_only" } = declared;
  return { slot: slot.id, capabilities: slot.requires, dataClass, effects, isolation };
}

function agent({ provider_id, model_target }: Connection, place: Location, { engine }: CompileContext): Spec {
  const known = providersOf(engine);
  const provider = known.get(provider_id) ?? known.get(provider_id.toLowerCase());
  if (!provider)
    refuse(
      "connection",
      within(place, "provider_id"),
      `names no agent: ${provider_id}`,
      `${suggest(provider_id, [...known.keys()])} --providers FILE adds your own.`,
    );
  const isNamed = provider.takesModel && !["default", provider_id].includes(model_target);
  return isNamed ? { ...provider.runner, model: model_target } : provider.runner;
}

/** Undefined only in a plan that was given no admissions. */
function overHttps(
  node: Outlined,
  entry: Connection,
  { dataClass, effects }: Requirements,
  place: Location,
  { request: { admitted, isPlanOnly } }: CompileContext,
): Spec | undefined {
  const {
    connection_id: id,
    provider_id: provider,
    model_target: model,
    region,
    fallback,
    route_policy_digest,
  } = entry;
  if (node.kind === "loop")
    refuse(
      "connection",
      within(node.place, "connection_slot"),
      `is bound to ${id}, but a model over https cannot edit files`,
      "Give a loop a local_cli connection.",
    );
  if (!admitted && isPlanOnly) return undefined;
  const endpoint = admitted && Object.hasOwn(admitted.value, id) ? admitted.value[id] : undefined;
  if (!admitted || !endpoint) {
    const fix = admitted ? suggest(id, Object.keys(admitted.value)) : "Give --admitted FILE, with an entry for it.";
    refuse("connection", within(place, "connection_id"), `is ${id}, whose endpoint is not admitted`, fix);
  }
  const options: ChatOptions = {
    endpoint,
    provider,
    model,
    region,
    fallback,
    route_policy_digest,
    data_class: dataClass,
  };
  const rank = (effect: Effect) => Effect.options.indexOf(effect);
  const beyond = effects.find((effect) => rank(effect) > rank(endpoint.allowed_effect));
  const problems = [
    ...chatProblems(options, Date.now()),
    ...(beyond ? [`${id} is not admitted for ${beyond}. Set allowed_effect to that.`] : []),
  ];
  if (problems.length > 0)
    refuse("connection", within(admitted.place, id), `does not admit ${node.id}`, problems.join(" "));
  return { kind: CHAT, ...options };
}
