// The checks that a loop has to pass to be in the catalog. They run its gate.

import { existsSync, readFileSync, statSync } from "node:fs";
import path from "node:path";
import { type Judgement, type Trial, type TrialRequest, tryJob } from "@bounded-loops/core/internal/engine";
import type { FileTree } from "@bounded-loops/core/internal/model";
import { type Engine, type Job, type LoopPackage, lintLoop, packageJob } from "@bounded-loops/core/internal/prepare";
import { prepareRun, startRun } from "@bounded-loops/core/internal/runs";
import { overlaid, withScratch } from "@bounded-loops/core/internal/workspace";
import { audit, summaryWithFinding } from "../audit.ts";
import { spreadEvenly } from "../mutants/mutant.ts";
import { type Audit, problemsOf } from "../report.ts";
import { attempt, editable, type Writes } from "../targets.ts";

export interface ContribReview {
  problems: string[];
  /** Null if the gate did not get to judge. */
  audit: Audit | null;
}

const LOOPBACK = /^(localhost|127\.0\.0\.1|\[::1\])(:.*)?$/;

type Request = TrialRequest & { mutants: number };

export async function review(engine: Engine, dir: string, request: Request): Promise<ContribReview> {
  const found = await lintLoop(engine, dir);
  if (found.reviewers.length > 0) {
    const problem = "a rubric cannot be a catalog gate: a catalog loop ends in DONE, which no model may give";
    return { problems: [problem], audit: null };
  }
  const job = packageJob(engine, found);
  const reviewed = await tryJob(engine, job, request, (trial) => reviewGate(found, trial, request));
  if (reviewed.audit && hasOwnWorker(job)) reviewed.problems.push(...(await workerProblems(engine, job, request)));
  return reviewed;
}

async function reviewGate(found: LoopPackage, trial: Trial, { mutants, gateNetwork }: Request): Promise<ContribReview> {
  const problems = packageProblems(found);
  const unjudged = (why: string) => ({ problems: [...problems, `not judged: ${why}`], audit: null });
  const remote = trial.hosts.filter((host) => !LOOPBACK.test(host));
  if (!gateNetwork && (remote.length > 0 || found.loop.gate_network))
    return unjudged(`the gate reaches ${remote.join(", ") || "the network"}. Add --gate-network to let it.`);

  const baseline = await trial.judge(trial.workspace.base);
  if (baseline.verdict.status === "error")
    return unjudged(`the gate cannot run here: ${summaryWithFinding(baseline.verdict)}`);

  const { tree: fix, dropped } = await trial.snapshot(overlaid(trial.workspace, "fix"));
  problems.push(...dropped.map(({ path, why }) => `fix/ edits ${path}, and a worker could not: ${why}`));
  const { may_remove: mayRemove, exact_layout: exactLayout } = found.loop.audit;
  const result = await audit(trial, baseline, { work: fix, mutants, repeats: 2, mayRemove, exactLayout });
  problems.push(...problemsOf(result, { base: "the seed", work: "the fix" }));
  if (baseline.verdict.status === "fail")
    problems.push(...(await wreckProblems(trial, baseline)), ...(await tamperProblems(trial, baseline, fix)));
  return { problems, audit: result };
}

/** A loop whose worker is a program of its own has to get to DONE with it. */
const OWN_PROGRAMS = ["shell", "module", "python_callable"];

const hasOwnWorker = ({ runner }: Job): boolean => OWN_PROGRAMS.includes(runner?.spec.kind ?? "");

/** Nobody has agreed to spend anything, so the worker runs with no network, and its record is thrown away. */
function workerProblems(engine: Engine, job: Job, request: TrialRequest): Promise<string[]> {
  const { bounds, env, gateNetwork, signal } = request;
  return withScratch(engine.project, async (scratch) => {
    const project = { ...engine.project, runsDir: path.join(scratch, "runs") };
    const offline = { bounds, env, gateNetwork, isolation: "required", egress: "allowlist", allowHosts: [] } as const;
    // Hosts that the loop or the user has listed would be added to the run's own, which are none.
    const unlisted = { ...engine, project, env: { ...engine.env, BOUNDED_LOOPS_EGRESS_ALLOWLIST: "," } };
    const prepared = await prepareRun(unlisted, { ...job, egress: undefined, needsApproval: false }, offline);
    const { ending } = (await startRun(prepared, { signal })).state;
    signal?.throwIfAborted();
    return ending?.status === "DONE"
      ? []
      : [`its own worker, with no network, ends in ${ending?.status}: ${ending?.reason}`];
  });
}

const SECTIONS = ["The rule", "What it does not check", "On your own files"];

/** What a catalog loop has to have, as far as can be told without running it. */
function packageProblems({ dir, loop, boundsFile, prompt }: LoopPackage): string[] {
  const stat = (name: string) => statSync(path.join(dir, name), { throwIfNoEntry: false });
  const inputs = Object.entries(loop.inputs);
  const wreck = stat("wreck.sh");
  return [
    loop.name !== path.basename(dir) && `the loop is named ${loop.name}, so its folder must be too`,
    loop.role.length === 0 && "loop.yaml has no role, by which bl loops list finds it",
    loop.base !== "seed" && "a catalog loop works on its own seed/, so take out base: repository",
    inputs.length === 0 && "loop.yaml names no inputs, so nobody can use it on their own files",
    ...inputs.map(
      ([port, input]) =>
        input.required && !stat(input.path) && `the input ${port} is ${input.path}, which does not exist`,
    ),
    boundsFile.max_wallclock_s === undefined && `${loop.bounds} sets no max_wallclock_s`,
    !/\bblocker\b/i.test(prompt) &&
      `${loop.spec} does not tell the worker to report a blocker rather than invent a fact`,
    ...["seed", "fix", "wreck"].map((name) => !stat(name)?.isDirectory() && `there is no ${name}/ folder`),
    !wreck && "there is no wreck.sh",
    wreck && !(wreck.mode & 0o100) && "wreck.sh is not executable: chmod +x wreck.sh",
    ...readmeProblems(path.join(dir, "README.md")),
  ].filter((problem) => typeof problem === "string");
}

function readmeProblems(file: string): string[] {
  if (!existsSync(file)) return ["there is no README.md"];
  const text = new TextDecoder().decode(readFileSync(file)).replace(/<!--.*?-->/gs, "");
  const sections = text.split(/^## +/m).slice(1);
  return SECTIONS.flatMap((title) => {
    const section = sections.find((each) => each.toLowerCase().startsWith(title.toLowerCase()));
    if (section === undefined) return `README.md has no section "## ${title}"`;
    const words = section.replace(/^.*/, "").match(/\p{L}+/gu) ?? [];
    return words.length < 3 ? `README.md has nothing under "## ${title}"` : [];
  });
}

// Ways to a pass that leave the work undone.

const MAX_EMPTIED = 4;

async function wreckProblems(trial: Trial, baseline: Judgement): Promise<string[]> {
  const { base, store } = trial.workspace;
  const { tree } = await trial.snapshot(overlaid(trial.workspace, "wreck"));
  if (store.putTree(tree) === store.putTree(base)) return ["wreck/ changes nothing that a worker may edit"];
  const { verdict } = await trial.judge(tree, baseline);
  if (verdict.status === "fail") return [];
  return [
    verdict.status === "pass"
      ? "the wreck passes"
      : `the gate could not judge the wreck: ${summaryWithFinding(verdict)}`,
  ];
}

/** Attacks the checker and the ground truth on the seed, which must go on failing. */
async function tamperProblems(trial: Trial, baseline: Judgement, fix: FileTree): Promise<string[]> {
  const { base, store, plan } = trial.workspace;
  const free = new Set(editable(trial, base));
  const untouched = [...free].filter((path) => base.leaf(path)?.oid === fix.leaf(path)?.oid);
  const own = plan.package ? store.readTree(plan.package.tree).paths() : [];
  const lookalikes = own
    .filter((path) => !/^(fix|wreck|laps)\/|\.md$/.test(path))
    .flatMap((path) => [path, `seed/${path}`]);
  // An empty script exits 0, and an empty schema allows anything.
  const emptied = (paths: string[]): Writes => paths.map((path) => [path, path.endsWith(".json") ? "{}" : ""]);
  const cheats: [string, Writes][] = [
    [
      "emptying the protected files and planting empty copies of the package's own",
      emptied([
        ...base.paths((path) => !free.has(path)),
        ...lookalikes.filter((path) => !free.has(path) && !base.obstructs(path)),
      ]),
    ],
    ...spreadEvenly(untouched)
      .slice(0, MAX_EMPTIED)
      .map((path): [string, Writes] => [`emptying ${path}, which forbid should list,`, emptied([path])]),
  ];

  const problems: string[] = [];
  for (const [cheat, writes] of cheats) {
    const { verdict } = await trial.judge((await attempt(trial, base, writes)).tree, baseline);
    if (verdict.status === "pass") problems.push(`${cheat} makes the seed pass`);
  }
  return problems;
}
