import { restoreJudgement } from "@bounded-loops/core/internal/engine";
import { keepText, readText } from "@bounded-loops/core/internal/ledger";
import { globOf, latestAttempt, type NodeOf, nodeIn, shorten } from "@bounded-loops/core/internal/model";
import {
  checksFor,
  improveJob,
  type Job,
  type LoopPackage,
  packageJob,
  taskJob,
  untilJob,
} from "@bounded-loops/core/internal/prepare";
import { filesToHoldOut } from "@bounded-loops/core/internal/protect";
import { ownFile } from "../compile/base-files.ts";
import type { Outlined } from "../compile/outline.ts";
import { taskKindOf } from "../compile/tasks.ts";
import { bind } from "../connections/bind.ts";
import { artifactText } from "../run/artifacts.ts";
import { driveLoop, resultOfLoop, type Start } from "../run/node-loop.ts";
import { type AttemptContext, type CompileContext, failed, type NodeKind } from "./kind.ts";

/** Tells a package's worker and gate which attempt they are in. */
const NODE_FILE = ".bounded-loops-node.json";
const QUOTED_CHARS = 50_000;

export const loop: NodeKind<"loop"> = {
  define(node, compiling) {
    const { package: found, declared } = node;
    const { runner, ...bound } = bind(node, compiling) ?? {};
    const job = found ? fromPackage(node, found, compiling) : fromGates(node, compiling);
    const own = { ...job, runner: runner ?? job.runner };
    const details = {
      // New tests are meant to fail until a later node has done its work.
      recheck: declared.recheck ?? !declared.tests_only,
      reviewed_by: compiling.reviewers.get(node.id),
      implements: declared.implements && node.prefix + declared.implements,
    };
    if (own.repository)
      return { ...bound, details, job: compiling.baseFiles.onRepository(own), edits: true, spends: true };

    const pathsOf = (ports: Record<string, { path: string }> = {}) =>
      Object.fromEntries(Object.entries(ports).map(([port, { path }]) => [port, path]));
    const inputs = pathsOf(found?.loop.inputs);
    const paths = { inputs, outputs: { ...inputs, ...pathsOf(found?.loop.outputs) } };
    const pathRules = { ...own.pathRules, forbid: [...own.pathRules.forbid, NODE_FILE] };
    return { ...bound, details, job: { ...own, pathRules }, paths, spends: true };
  },

  async perform(work) {
    const { node, inputs, ledger, nodeState } = work;
    // The package's sample must not be used in place of a missing artifact.
    const { needs } = nodeState.item ? nodeIn(ledger.state, nodeState.item.of).node : node;
    const missing = needs.find(({ input }) => input && node.inputs[input] && !inputs[input]);
    if (missing) return failed("artifact_unverified", `nothing reached its input ${missing.input}`);
    const about = {
      node_id: node.id,
      run_id: ledger.state.id,
      attempt: nodeState.attempts.length,
      repair_round: ledger.state.round,
    };
    const start = node.edits
      ? { task: taskWithInputs(work), plan: node.implements ? withNewTests(work, node.implements) : undefined }
      : { files: { [NODE_FILE]: `${JSON.stringify(about)}\n` } };
    const state = await driveLoop(work, start);
    const facts = { status: state.ending?.status, package_digest: state.plan.package?.digest ?? null };
    return { ...resultOfLoop(work, state), facts };
  },
};

function fromPackage(
  { id, declared, needs, manifest }: Outlined,
  found: LoopPackage,
  { engine, request }: CompileContext,
): Job {
  const files = Object.entries(declared.files ?? {}).map(([port, file]) => [port, ownFile(file, manifest, engine)]);
  const typed = Object.entries(request.files ?? {}).flatMap(([name, file]) =>
    name.startsWith(`${id}.`) && name !== `${id}.${declared.for_each?.as}` ? [[name.slice(id.length + 1), file]] : [],
  );
  const ports = Object.entries(found.loop.inputs).map(([port, it]) => {
    const isWired = port === declared.for_each?.as || needs.some(({ input }) => input === port);
    return [port, { ...it, required: it.required && !isWired }] as const;
  });
  const wired = { ...found, loop: { ...found.loop, inputs: Object.fromEntries(ports) } };
  const job = packageJob(engine, wired, { inputs: Object.fromEntries([...files, ...typed]), set: declared.set });
  // A recorded fix is for the seed, and would put the sample in place of each item.
  return declared.for_each && job.runner?.spec.kind === "stub" ? { ...job, runner: undefined } : job;
}

function fromGates({ declared, id }: Outlined, { engine, request }: CompileContext): Job {
  const { until = [], scope, forbid, allow, held_out, setup, must_fail_first } = declared;
  const task = request.prompts?.[id] ?? declared.task;
  if (declared.do !== undefined) {
    const own = { task: task ?? declared.do, kind: taskKindOf(declared), checks: checksFor(engine, declared.check) };
    return { ...taskJob(engine, { ...own, scope, forbid, allow, heldOut: held_out, setup }), name: id };
  }
  if (declared.improve !== undefined) {
    const { improve: command, better, metric, goal } = declared;
    const own = { command, better, metric, goal, task, checks: checksFor(engine, declared.check) };
    return { ...improveJob(engine, { ...own, scope, forbid, allow, heldOut: held_out, setup }), name: id };
  }
  const job = untilJob(engine, { gates: until, task, scope, forbid, allow, heldOut: held_out, setup });
  return { ...job, name: id, mustFailFirst: must_fail_first ?? job.mustFailFirst };
}

/** Part of the tests that an earlier node wrote is held out, and what failed before those may go on failing. */
function withNewTests({ node, ledger, store }: AttemptContext, writer: string): Start["plan"] {
  const loop = latestAttempt(nodeIn(ledger.state, writer))?.loop;
  if (!loop?.baseline) return undefined;
  const changes = store.readTree(loop.plan.base).diff(store.readTree(loop.tree));
  const hidden = filesToHoldOut(
    [...changes].flatMap(({ path, before, after }) => (after ? { path, isNew: !before } : [])),
  );
  return {
    held_out: [...(node.loop?.held_out ?? []), ...hidden.map(globOf)],
    old_failures: restoreJudgement(ledger.dir, loop.baseline).failing,
  };
}

/** The repository has no place for inputs, so their text follows the task. */
function taskWithInputs({ node, inputs, ledger: { dir } }: AttemptContext<NodeOf<"loop">>) {
  const quoted = Object.entries(inputs).map(
    ([port, artifact]) =>
      `### Input: ${port}\n\n${shorten(artifactText(dir, artifact), QUOTED_CHARS).replace(/^/gm, "> ")}`,
  );
  return node.loop && quoted.length > 0
    ? keepText(dir, [readText(dir, node.loop.task), ...quoted].join("\n\n"))
    : undefined;
}
