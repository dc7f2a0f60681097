// From an outline to the nodes of a plan, each with the job that does its work. Nothing is written or run.

import { Refusal } from "@bounded-loops/core";
import {
  GraphNode,
  inside,
  parentsOf,
  RESULT_JOIN,
  reach,
  resolveBounds,
  someOf,
} from "@bounded-loops/core/internal/model";
import type { Engine, Job, SettingsRequest } from "@bounded-loops/core/internal/prepare";
import { suggest } from "@bounded-loops/core/internal/system";
import { refuseUnusedPrompt, type SideFiles } from "../connections/side-files.ts";
import { kindNamed } from "../kinds/index.ts";
import type { CompileContext, NodeDefinition } from "../kinds/kind.ts";
import { refuseReserved, withGraphKinds } from "../kinds/plugin.ts";
import type { Declared } from "../manifest/node.ts";
import { type Location, located, refuse, within } from "../manifest/problem.ts";
import type { Manifest } from "../manifest/read.ts";
import { BaseFiles } from "./base-files.ts";
import { type FanOutPlan, fanOutOf } from "./for-each.ts";
import { checkIsolation, queueOf, type Sandboxes, sandboxesOf } from "./isolation.ts";
import { type Outlined, outlineGraph } from "./outline.ts";
import { type Lookup, packagesFor } from "./packages.ts";
import { reviewersOf, withReviewedTasks } from "./tasks.ts";
import { costCapOf } from "./worst-case.ts";

export interface CompileRequest
  extends Lookup,
    SideFiles,
    Pick<SettingsRequest, "isolation" | "runner" | "agentCmd" | "model"> {
  /** From `NODE.PORT` to the user's own file for that input of a loop package. */
  files?: Readonly<Record<string, string>>;
  /** Globs of ignored or untracked files to leave out of the repository's trees. */
  unlent?: readonly string[];
  /** Set when nothing will run, so that prompts and admissions may be left for later. */
  isPlanOnly?: boolean;
}

export interface Compiled extends Pick<NodeDefinition<GraphNode["kind"]>, "job" | "store">, Pick<FanOutPlan, "list"> {
  /** Its `loop` is null until the run's files are stored. */
  node: GraphNode;
  declared: Partial<Declared>;
  place: Location;
  notes: string[];
  /** Of a subgraph: the manifest that it runs. */
  inner?: Manifest;
}

export interface CompiledGraph {
  /** It has the gates and runners that nodes are made of. */
  engine: Engine;
  manifest: Manifest;
  nodes: Compiled[];
  baseFiles: BaseFiles;
  sandboxes: Sandboxes;
  /** The node whose tree is the result, if any edits the repository. */
  result: string | undefined;
}

export function compile(base: Engine, manifest: Manifest, request: CompileRequest): CompiledGraph {
  const engine = withGraphKinds(base);
  const written = outlineGraph(manifest, packagesFor(engine, request)).nodes;
  const reviewers = reviewersOf(written);
  const outlined = withReviewedTasks(written, reviewers);
  refuseUnknownNames(request, outlined);
  const baseFiles = new BaseFiles(engine, outlined, request.unlent);
  const sandboxes = sandboxesOf(engine, request.isolation);
  const hasRouter = outlined.some(({ kind }) => kind === "router");
  const compiling = {
    engine,
    request,
    baseFiles,
    hasRouter,
    reviewers,
    nodes: new Map(outlined.map((node) => [node.id, node])),
  };
  const nodes = outlined.map((each) => compileNode(each, compiling, sandboxes));
  checkAudits(manifest, nodes, request.auditPlan);
  for (const { id, inner } of outlined) if (inner) checkAudits(inner.manifest, inside(id, nodes), undefined);

  const { result, added } = resultNodeOf(
    nodes.map(({ node }) => node),
    (id) => baseFiles.isAfterEdits(id),
  );
  if (added) nodes.push({ node: added, declared: {}, place: manifest.place, notes: [] });
  return { engine, manifest, nodes, baseFiles, sandboxes, result };
}

function refuseUnknownNames({ files = {}, prompts = {} }: CompileRequest, nodes: Outlined[]): void {
  const ports = nodes.flatMap(({ id, package: found, declared: { for_each } }) =>
    Object.keys({ ...found?.loop.inputs, ...(for_each && { [for_each.as]: null }) }).map((port) => `${id}.${port}`),
  );
  const port = Object.keys(files).find((name) => !ports.includes(name));
  if (port !== undefined)
    throw new Refusal(`--input takes NODE.PORT=FILE, and there is no ${port}. ${suggest(port, ports)}`);
  const ids = nodes.map(({ id }) => id);
  const id = Object.keys(prompts).find((name) => !ids.includes(name));
  if (id !== undefined) throw new Refusal(`--inputs has a prompt for ${id}, which is not a node. ${suggest(id, ids)}`);
}

function compileNode(outlined: Outlined, compiling: CompileContext, sandboxes: Sandboxes): Compiled {
  const { id, kind, declared, place, prefix, needs } = outlined;
  let definition: NodeDefinition<typeof kind>;
  try {
    definition = kindNamed(kind).define(outlined, compiling);
    refuseReserved([declared.runner, declared.gate, declared.verify]);
    if (kind === "loop") refuseReserved(definition.job?.gate.spec);
    if (kind === "loop" || definition.connection?.transport === "local_cli")
      refuseReserved(definition.job?.runner?.spec);
  } catch (error) {
    throw located(error, "node", place);
  }
  if (Object.hasOwn(compiling.request.prompts ?? {}, id)) refuseUnusedPrompt(id, kind, definition.job);
  const { details, paths, store, notes = [], edits = false, spends = false, fires = null, connection } = definition;
  const { for_each, list, note } = fanOutOf(outlined, compiling) ?? {};
  const job = definition.job && bounded(definition.job, declared);
  const isolation = declared.isolation ?? (fires !== null && job ? "container_restricted" : "workspace_only");
  const queue = queueOf(isolation, outlined, compiling.engine);
  checkIsolation(isolation, job, within(place, "isolation"), sandboxes);
  const withPaths = (ports: object, known: Record<string, string> = {}) =>
    Object.fromEntries(
      Object.keys(ports).map((port) => [port, Object.hasOwn(known, port) ? (known[port] ?? null) : null]),
    );
  const common = {
    id,
    needs,
    max_attempts: job ? declared.budget.max_attempts : 1,
    max_wallclock_s: job?.bounds.max_wallclock_s ?? declared.budget.max_wallclock_s ?? CALL_S,
    effects: declared.effects ?? [
      fires === null ? (job && !job.reply ? "workspace_write" : "read_only") : "external_write",
    ],
    isolation,
    queue,
    repair: typeof declared.on_failure === "object" && declared.on_failure ? prefix + declared.on_failure.target : null,
    inputs: withPaths(outlined.inputs, paths?.inputs),
    outputs: withPaths(outlined.outputs, paths?.outputs),
    loop: null,
    edits,
    spends,
    fires,
    connection,
    for_each,
  };
  const node = GraphNode.parse({ ...common, ...details, kind });
  const inner = outlined.inner?.manifest;
  return { node, job, store, list, declared, place, inner, notes: note ? [note, ...notes] : notes };
}

/** A node's budget replaces a default, but can only tighten what a loop package allows. */
function bounded(job: Job, { budget, loop, loop_package }: Declared): Job {
  const { max_iterations, max_wallclock_s, max_tokens } = budget;
  const max_cost_usd = costCapOf(budget);
  const asked = {
    max_iterations: job.mustFinish ? undefined : max_iterations,
    max_wallclock_s,
    max_tokens,
    max_cost_usd,
  };
  const own = resolveBounds(job.bounds);
  const tightened = Object.entries(asked).flatMap(([key, value]) => {
    const limit = loop || loop_package ? own[key as keyof typeof asked] : null;
    return typeof value === "number" ? [[key, Math.min(value, limit ?? value)]] : [];
  });
  return { ...job, bounds: resolveBounds(job.bounds, Object.fromEntries(tightened)) };
}

/** The reviews that a graph must have before any of its effects: those of its audit plan, and of its own policy. */
function checkAudits({ policies, place }: Manifest, compiled: Compiled[], plan: SideFiles["auditPlan"]): void {
  const profile = policies.required_audit_profile;
  if (!profile && !plan) return;
  const audits = compiled.flatMap(({ node }) => (node.kind === "audit" ? node : []));
  const required = audits.filter((node) => node.profile === profile).map(({ id }) => id);
  if (profile && required.length === 0)
    refuse(
      "audit",
      within(place, "policies", "required_audit_profile"),
      "is the profile of no node",
      `Add one with kind: audit and audit_profile: ${profile}.`,
    );

  const assigned = audits.filter(({ cells }) => cells.length > 0);
  for (const [index, { name, mandatory }] of plan?.value.mandatory_cells.entries() ?? []) {
    if (!plan || !mandatory || assigned.some(({ cells }) => cells.some((cell) => cell.name === name))) continue;
    const fix =
      audits.length > 0
        ? `Add an assignment whose model_id is the model or the id of an audit node: ${someOf(audits.map(({ id }) => id))}.`
        : "Add a node with kind: audit.";
    refuse("audit", within(plan.place, "mandatory_cells", index), `is missing coverage: no node reviews ${name}`, fix);
  }

  const nodes = new Map<string, GraphNode>(compiled.map(({ node }) => [node.id, node]));
  for (const { node, place: at } of compiled) {
    if (node.fires === null || node.kind === "audit") continue;
    const before = reach(node.id, (id) => parentsOf(nodes.get(id) ?? node));
    const isRequiredMet = !profile || required.some((id) => before.has(id));
    const late = assigned.find(({ id }) => !before.has(id))?.id ?? (isRequiredMet ? undefined : required[0]);
    if (late) refuse("audit", at, `could fire before ${late} has reviewed the work`, `Add ${late} to its needs.`);
  }
}

// Which node's tree is the result of a graph that edits the repository.

/** For a node that has no loop, and so no time bound of its own. */
const CALL_S = 600;

/** `added` is the node that gives the result, if the manifest has none that can. */
function resultNodeOf(
  nodes: GraphNode[],
  isAfterEdits: (id: string) => boolean,
): { result?: string; added?: GraphNode } {
  const onRepository = nodes.filter(({ id }) => isAfterEdits(id));
  if (onRepository.length === 0) return {};
  const result = finalNode(nodes, isAfterEdits);
  return result ? { result } : { result: RESULT_JOIN, added: resultJoin(onRepository) };
}

/** A node that is sure to run after every edit, and whose tree has passed every gate, if the manifest has one. */
function finalNode(nodes: GraphNode[], isAfterEdits: (id: string) => boolean): string | undefined {
  const editors = nodes.filter(({ edits }) => edits);
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const last = nodes.findLast(({ id }) => isAfterEdits(id));
  const before = last && !last.edits && reach(last.id, (id) => parentsOf(byId.get(id) ?? { needs: [] }));
  const final = before && editors.every(({ id }) => before.has(id)) ? last : undefined;
  // A review runs however its tasks ended.
  if (final?.kind === "review" && !nodes.some(({ kind }) => kind === "router")) return final.id;
  if (editors.length === 1) return editors[0]?.id;
  const isCertain = ({ kind, needs }: GraphNode) =>
    kind !== "router" && needs.every(({ when }) => when === null || when === "succeeded");
  return nodes.every(isCertain) ? final?.id : undefined;
}

/** The join that merges and gates the branches which the manifest leaves apart. */
const resultJoin = (nodes: GraphNode[]): GraphNode => ({
  id: RESULT_JOIN,
  kind: "join",
  mode: "any_successful",
  needs: nodes.map(({ id }) => ({ from: id, when: "terminal" })),
  max_attempts: 1,
  max_wallclock_s: CALL_S,
  effects: ["read_only"],
  isolation: "workspace_only",
  repair: null,
  inputs: {},
  outputs: {},
  loop: null,
  edits: false,
  spends: false,
  fires: null,
});
