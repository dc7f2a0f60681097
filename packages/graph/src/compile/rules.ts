// The rules for a graph's structure, whatever machine it runs on.
import { type Effect, parentsOf, reach, Tier } from "@bounded-loops/core/internal/model";
import { suggest } from "@bounded-loops/core/internal/system";
import { REPOSITORY_KEYS } from "../manifest/node.ts";
import { refuse, within } from "../manifest/problem.ts";
import type { Manifest } from "../manifest/read.ts";
import type { Outlined } from "./outline.ts";
import { checkTask } from "./tasks.ts";

const MODEL_KEYS = ["prompt", "runner", "agent_cmd", "model", "connection_slot"] as const;

export const isExternal = (effect: Effect): boolean => !["read_only", "workspace_write"].includes(effect);

export const isAtLeast = (tier: Tier, least: Tier): boolean =>
  Tier.options.indexOf(tier) >= Tier.options.indexOf(least);

export function checkRules(manifest: Manifest, nodes: ReadonlyMap<string, Outlined>): void {
  const slots = manifest.connection_slots.map(({ id }) => id);
  const twice = slots.findIndex((id, index) => slots.indexOf(id) !== index);
  if (twice >= 0)
    refuse(
      "duplicate",
      within(manifest.place, "connection_slots", twice),
      "has an id that is used twice",
      "Rename it.",
    );
  for (const node of nodes.values()) {
    const slot = node.declared.connection_slot;
    if (slot && !slots.includes(slot))
      refuse("connection", within(node.place, "connection_slot"), `names no slot: ${slot}`, suggest(slot, slots));
    checkWork(node);
    checkTask(node, nodes);
    checkEffects(node);
    checkFailure(node, nodes);
  }
}

function checkWork({ kind, declared, place, needs, inputs }: Outlined): void {
  const missing = (what: string, fix: string) => refuse("invalid_value", place, what, fix);
  const isPackage = declared.loop !== undefined || declared.loop_package !== undefined;
  if (kind === "loop" && [isPackage, declared.until, declared.do, declared.improve].filter(Boolean).length !== 1)
    missing(
      "must have one of a package, a gate and a task",
      'Give it one of loop: NAME, until: "npm test", do: TASK and improve: COMMAND.',
    );
  if (declared.until?.length === 0) missing("has no gate", 'Give it until: "npm test".');
  const stray = (isPackage ? REPOSITORY_KEYS : (["files", "set"] as const)).find((key) => key in declared);
  if (stray)
    refuse(
      "unknown_key",
      within(place, stray),
      `goes with ${isPackage ? "until" : "loop"}`,
      "Remove it. A package says this in its own loop.yaml.",
    );
  if (kind === "subgraph" && !declared.graph && !declared.graph_package)
    missing("names no graph", "Give it graph: PATH.");
  if (kind === "router" && Object.keys(declared.routes ?? {}).length === 0)
    missing("has no routes", "Map each value to the nodes that it leads to.");
  if ((kind === "join" || (kind === "router" && !declared.prompt && !declared.connection_slot)) && needs.length === 0)
    missing("has no edge into it", "Give it needs: [A, B].");
  if (kind === "verifier" && !declared.verify?.length) missing("has no gate", "Give it verify: COMMAND.");
  const seen = Object.keys(inputs).length;
  if (kind === "verifier" && seen !== 1)
    refuse("port_mismatch", place, `would see ${seen} artifacts`, "Give it one, as in from: { merged: NODE.PORT }.");
  const ofModel = kind === "tool" && declared.run && MODEL_KEYS.find((key) => declared[key]);
  if (ofModel)
    refuse(
      "unknown_key",
      within(place, ofModel),
      "is for a model, and this tool runs a command",
      "Remove it, or remove run.",
    );
  if (declared.run && declared.https)
    missing("has both a command and an HTTPS call", "Make each a publish of its own.");
}

function checkEffects({ kind, declared, place }: Outlined): void {
  const { effects = [], budget, isolation } = declared;
  const unsafe = (key: string, what: string, fix: string) => refuse("unsafe_effect", within(place, key), what, fix);
  if (new Set(effects).size < effects.length)
    refuse("duplicate", within(place, "effects"), "lists one twice", "List each once.");
  const isEffect = effects.some(isExternal);
  if ((isEffect || kind === "publish") && budget.max_attempts > 1)
    unsafe("budget", "allows an effect more than one attempt", "Set max_attempts to 1.");
  if (isEffect && (kind === "loop" || kind === "verifier"))
    unsafe(
      "effects",
      `would let a ${kind} act on the world in every lap`,
      "Put that in a publish node, behind an approval.",
    );
  if ((isEffect || kind === "publish") && declared.run && isolation && !isAtLeast(isolation, "container_restricted"))
    unsafe(
      "isolation",
      "is too weak for a command with an effect",
      "Set it to container_restricted, and list its hosts.",
    );
}

function checkFailure(node: Outlined, nodes: ReadonlyMap<string, Outlined>): void {
  const { declared, place, manifest, needs } = node;
  const { fail_mode, repair_budget } = manifest.policies;
  const continueHint = "Set policies.fail_mode to continue_declared.";
  const conditional = needs.find(({ when }) => when !== null && when !== "succeeded");
  if (conditional && fail_mode === "fail_closed")
    refuse(
      "unreachable",
      place,
      `waits for ${conditional.from} to be ${conditional.when}, but the first failure ends this graph`,
      continueHint,
    );

  const policy = declared.on_failure;
  const at = within(place, "on_failure");
  if (!policy || policy === "fail_graph") return;
  if (typeof policy === "string")
    refuse(
      "invalid_value",
      at,
      `cannot be ${policy}`,
      "Lead an edge with when: failed to a fallback node or an approval.",
    );
  const ancestors = reach(node.id, (id) => parentsOf(nodes.get(id) ?? node));
  if (!ancestors.has(policy.target))
    refuse(
      "unreachable",
      at,
      `repairs ${policy.target}, which does not come before it`,
      suggest(policy.target, [...ancestors]),
    );
  if (fail_mode === "fail_closed")
    refuse("unreachable", at, "asks for a repair, but the first failure ends this graph", continueHint);
  if (repair_budget === 0)
    refuse("unreachable", at, "asks for a repair, but none is allowed", "Set policies.repair_budget to 1 or more.");
}
