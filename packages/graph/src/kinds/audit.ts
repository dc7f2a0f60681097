// A model other than the producer reviews an artifact. It can fail the node, but never counts as a gate's pass.

import {
  type AuditCell,
  ancestorsOf,
  type GraphNode,
  type GraphSettings,
  isBlocking,
  latestAttempt,
  parentsOf,
  plural,
  reach,
  type Settings,
  showFinding,
  workersOf,
} from "@bounded-loops/core/internal/model";
import type { Outlined } from "../compile/outline.ts";
import { bind } from "../connections/bind.ts";
import { refuse } from "../manifest/problem.ts";
import { callModel, onStructure } from "../model-call/call.ts";
import { defineCall } from "../model-call/definition.ts";
import { readReview, reviewForm } from "../model-call/review.ts";
import { type AttemptContext, type CompileContext, failed, type NodeKind } from "./kind.ts";

export const audit: NodeKind<"audit"> = {
  define(node, compiling) {
    const { id, declared, place, inputs } = node;
    const profile = declared.audit_profile ?? null;
    const isAlone = Object.keys(inputs).length === 0 && !compiling.baseFiles.isAfterEdits(id);
    const hasPrompt = declared.prompt ?? compiling.request.prompts?.[id] ?? compiling.request.isPlanOnly;
    if (isAlone && !hasPrompt) refuse("audit", place, "has nothing to review", "Give it from: { work: NODE.PORT }.");

    const cells = cellsFor(node, compiling);
    const defaultPrompt = `Review the work below, which another worker made${profile ? `, as an audit of the kind "${profile}"` : ""}.`;
    const definition = defineCall(node, compiling, {
      gate: { kind: "graph-review", cells },
      defaultPrompt,
      form: reviewForm(cells),
    });
    const plan = cells.length > 0 ? compiling.request.auditPlan?.value : undefined;
    const details = { profile, cells, artifact: plan?.artifact_digest ?? null, rubric: plan?.rubric_digest ?? null };
    return { ...definition, details };
  },

  async perform(work) {
    const { node, inputs, nodeState } = work;
    const lost = node.needs.find(({ input }) => input && !inputs[input]);
    if (lost && Object.keys(inputs).length === 0 && work.tree === undefined)
      return failed("artifact_unverified", `nothing reached its input ${lost.input}`);
    const digests = Object.values(inputs).map(({ digest }) => digest);
    if (node.artifact && !digests.includes(node.artifact))
      return failed(
        "artifact_unverified",
        `the audit plan is for another artifact. Leave out its artifact_digest, or make it ${digests.join(" or ") || "an input's"}`,
      );
    const conflict = reviewerClashSoFar(work);
    if (conflict) {
      const reason = `${node.id} ${conflict}. Resume with --node ${node.id} and another --model or --runner`;
      return { held: { status: "ERROR", cause: "runner", reason } };
    }

    return callModel(work, (reply, passed) => {
      const read = readReview(reply, node.cells);
      if (!read) return onStructure(passed, "the review is prose, so no findings were read");
      const review = { reviewer: latestAttempt(nodeState)?.loop?.settings.runner.label ?? "", ...read };
      const open = review.findings.filter(isBlocking);
      const lesser = review.findings.length > 0 ? `, and ${plural(review.findings.length, "lesser finding")}` : "";
      const ending =
        open.length > 0
          ? ({ status: "FAILED", cause: "finding", reason: open.slice(0, 10).map(showFinding).join("; ") } as const)
          : ({ cause: "structural", reason: `a model's opinion, not a gate's: no S0 or S1${lesser}` } as const);
      return { ended: { ...passed, ...ending, review }, facts: review };
    });
  },
};

/** The cells of the audit plan that fall to this node: an assignment names its model, or the node itself. */
function cellsFor(node: Outlined, compiling: CompileContext): AuditCell[] {
  const { auditPlan, model, runner } = compiling.request;
  if (!auditPlan) return [];
  const { mandatory_cells, assignments } = auditPlan.value;
  const { id, declared } = node;
  const bound = bind(node, compiling)?.connection;
  const isOwn = declared.runner ?? declared.agent_cmd;
  const names = bound
    ? [bound.model_target, `${bound.provider_id}/${bound.model_target}`]
    : [declared.model ?? declared.runner?.model ?? (isOwn ? declared.runner?.kind : (model ?? runner))];
  const known = [id, ...names].map((name) => String(name).toLowerCase());
  const given = assignments?.filter(({ model_id }) => known.includes(model_id.toLowerCase()));
  return mandatory_cells.filter(({ name }) => given?.some(({ cell }) => cell === name) ?? true);
}

/** Whose work an audit may be reviewing. Another audit or a router makes none. */
const produces = ({ kind, spends }: GraphNode) => spends && kind !== "audit" && kind !== "router";

function sameModelAmong(reviewer: Settings | undefined, producers: { id: string; settings: Settings | undefined }[]) {
  const same = producers.find(
    ({ settings }) =>
      settings && reviewer && workersOf(settings).some(({ runner }) => maybeSameModel(runner, reviewer.runner)),
  );
  return same && `would review the work of ${same.id} with the model that made it (${reviewer?.runner.label})`;
}

/** Why an audit of this plan would not be independent under these settings, if it would not. */
export function reviewerClash(
  node: GraphNode,
  nodes: ReadonlyMap<string, GraphNode>,
  settings: GraphSettings["nodes"],
) {
  if (node.kind !== "audit") return undefined;
  const before = [...reach(node.id, (id) => parentsOf(nodes.get(id) ?? node))].flatMap((id) => nodes.get(id) ?? []);
  return sameModelAmong(
    settings[node.id],
    before.filter(produces).map(({ id }) => ({ id, settings: settings[id] })),
  );
}

/** A resume can change any worker, so this checks every worker that contributed. */
function reviewerClashSoFar({ node, ledger: { state } }: AttemptContext) {
  const producers = ancestorsOf(state, node.id)
    .filter((each) => produces(each.node))
    .flatMap((each) =>
      (latestAttempt(each)?.loop?.settingsHistory ?? []).map((settings) => ({ id: each.node.id, settings })),
    );
  return sameModelAmong(state.settings.nodes[node.id], producers);
}

// Whether two workers are different models, as far as their names show.

type Worker = Pick<Settings["runner"], "spec" | "label">;

/** Without its provider or a date. An agent's label names the model that its own settings choose. */
function modelOf({ spec, label }: Worker): string | undefined {
  const named = typeof spec.model === "string" ? spec.model : /^[\w-]+ \((\S+)\)$/.exec(label)?.[1];
  return named
    ?.toLowerCase()
    .replace(/^.*\//, "")
    .replace(/[-:@](latest|\d{8}|\d{4}-\d\d-\d\d)$/, "");
}

/** An alias such as `sonnet` may be any model that has it in its name. */
const isAliasOf = (alias: string, model: string) => /^[a-z]+$/.test(alias) && model.split("-").includes(alias);

/** One agent counts as one model unless both workers name theirs. */
export function maybeSameModel(one: Worker, other: Worker): boolean {
  const [a, b] = [modelOf(one), modelOf(other)];
  if (a && b) return a === b || isAliasOf(a, b) || isAliasOf(b, a);
  return programOf(one) === programOf(other);
}

const programOf = ({ spec: { kind, agent_cmd, command, model, ...options } }: Worker) =>
  JSON.stringify([kind, agent_cmd ?? command ?? options]);
