// The gate alone, with no worker and no record: for `bl check`, for audits, and for running a recorded gate again.

import type { Bounds } from "../../model/bounds.ts";
import { declaredBounds, resolveCaps } from "../../model/default-cap.ts";
import type { FileTree } from "../../model/file-tree.ts";
import type { Judgement } from "../../model/judgement.ts";
import type { Plan } from "../../model/plan.ts";
import { noReviews } from "../../model/review.ts";
import { type Accounts, type Total, totalOf } from "../../model/spend.ts";
import { buildOf, sharesOf } from "../../prepare/access.ts";
import { type Engine, withPlugins } from "../../prepare/config/engine.ts";
import { draftPlan, storePlan } from "../../prepare/draft.ts";
import { hostsOf } from "../../prepare/egress.ts";
import { defaultBounds, withDefaults } from "../../prepare/job/defaults.ts";
import type { Job, SettingsRequest } from "../../prepare/job/job.ts";
import { knownFailuresOf } from "../../prepare/known-failures.ts";
import { buildGate, buildReviewers } from "../../prepare/parts.ts";
import { type Preview, preview } from "../../prepare/preview.ts";
import { hasShippedGate, isolationOf, requireSandbox } from "../../prepare/require-sandbox.ts";
import { checkBounds } from "../../prepare/settings.ts";
import { chooseSandbox, type Sandbox } from "../../sandbox/sandbox.ts";
import { SandboxedWorkspace } from "../../sandbox/sandboxed-workspace.ts";
import { cleaner } from "../../system/redact.ts";
import { Refusal } from "../../system/refusal.ts";
import { BaseWriter } from "../../workspace/base-writer.ts";
import type { Store } from "../../workspace/git/store.ts";
import { withScratch } from "../../workspace/scratch.ts";
import { unpackPackage } from "../../workspace/tree/recorded.ts";
import { snapshotOf } from "../../workspace/tree/snapshot.ts";
import { type GateSettings, Judge } from "../judge/judge.ts";
import { cleanDetails, cleanReview, cleanVerdict } from "../judge/record-judgement.ts";
import type { JudgeRequest } from "../judge/request.ts";
import type { Measuring } from "../judge/sampler.ts";
import { failedIn } from "../judge/test-edits.ts";
import { reviewed } from "../review/review.ts";
import { trialAccounting } from "./trial-accounting.ts";

export interface Trial {
  workspace: SandboxedWorkspace;
  /** Judges a tree as a lap would be judged, given what was found at lap 0; without that, as lap 0. */
  judge(
    tree: FileTree,
    baseline?: Judgement,
    how?: Pick<JudgeRequest, "examines" | "previous" | "acceptsNarrowed">,
  ): Promise<Judgement>;
  /** What would be kept if a worker found `previous`, by default the base, and left this tree. Without `baseline`, old test files cannot change at all. */
  snapshot(left: FileTree, previous?: FileTree, baseline?: Judgement): ReturnType<typeof snapshotOf>;
  /** Set if the plan has a measure. It gives what `body` finds with that, with no secrets in it. */
  measuring?(body: (measuring: Measuring) => Promise<Judgement>): Promise<Judgement>;
  preview(): Preview;
  /** The hosts that the gate declares. */
  hosts: readonly string[];
  /** What its reviewers have spent so far. */
  spent(): { tokens: Total; cost_usd: Total };
}

export interface TrialOptions {
  plan: Plan;
  store: Store;
  settings: GateSettings;
  sandbox: Sandbox;
  signal?: AbortSignal;
  /** For a gate with reviewers: `false` leaves them out, and a function throws unless the user agrees to pay them. */
  review?: false | ((preview: Preview) => Promise<void>);
  /** Throws unless the user agrees to the setup command, which has the network. Absent if they have agreed already. */
  confirmSetup?(preview: Preview): Promise<void>;
  /** Trials that are given the same list share their caps, and what they spend is added to it. */
  turns?: Accounts["turns"];
}

export async function withTrial<Result>(
  engine: Engine,
  options: TrialOptions,
  body: (trial: Trial) => Promise<Result>,
): Promise<Result> {
  const { plan, store, settings, sandbox, signal = new AbortController().signal } = options;
  const workspace = new SandboxedWorkspace({ ...engine, owner: { dir: store.gitDir }, plan, store, sandbox });
  try {
    const packageDir = await unpackPackage(store, plan, workspace.packageDir);
    const gate = await buildGate(engine, plan, packageDir);
    const declared = await buildReviewers(engine, plan, packageDir);
    const reviewers = options.review === false ? [] : declared;
    const accounting = await trialAccounting(engine, options, reviewers);
    const judge = new Judge(workspace, gate, { ...settings, control: false }, undefined, declared);
    const shown = () => preview(engine, { plan, gate: gate.made, reviewers, baseFiles: workspace.baseFiles }, options);
    const paid = reviewers.find(({ made }) => !made.demonstration);
    if (paid && !options.review)
      throw new Refusal(`this gate asks the reviewer ${paid.made.label}, and nobody can agree to that here`);
    // Either question shows the whole preview, so one is enough.
    if (paid && options.review) await options.review(shown());
    else await options.confirmSetup?.(shown());
    const clean = cleaner(engine.env);
    const { measure } = plan;
    return await body({
      workspace,
      measuring:
        measure &&
        (async (take) => {
          const judgement = await take({ judge, workspace, measure, lap: 1, signal });
          signal.throwIfAborted();
          return { ...cleanDetails(judgement, clean), verdict: cleanVerdict(judgement.verdict, clean) };
        }),
      hosts: hostsOf(gate.made),
      preview: shown,
      spent: () => ({ tokens: totalOf(accounting.state, "tokens"), cost_usd: totalOf(accounting.state, "cost_usd") }),
      snapshot(left, previous = workspace.base, baseline = undefined) {
        const withheld = (file: string) => workspace.isHeldOut(file) || plan.quarantined.includes(file);
        return snapshotOf(
          { base: workspace.base, previous, left },
          { store, guard: workspace.guard, withheld, failed: baseline && failedIn(workspace, baseline) },
        );
      },
      async judge(tree, baseline, how) {
        const given = { ...how, tree, lap: baseline ? 1 : 0, baseline, signal };
        const exact = await judge.judge(given);
        // Each judgement of a trial asks the reviewers again, since the trial may be measuring whether they agree.
        accounting.state.reviews = noReviews();
        const judgement =
          options.review === false ? exact : await reviewed({ workspace, gate, reviewers, accounting }, exact, given);
        signal.throwIfAborted();
        if ("deferred" in judgement) {
          const barredBy = accounting.state.reviews.limit ? "limit" : "cap";
          return { verdict: { status: "error", summary: `no review: ${clean(judgement.deferred)}` }, barredBy };
        }
        const { verdict, heldOut, review } = judgement;
        return {
          ...cleanDetails(judgement, clean),
          verdict: cleanVerdict(verdict, clean),
          heldOut: heldOut && cleanVerdict(heldOut, clean),
          review: cleanReview(review, clean),
        };
      },
    });
  } finally {
    workspace.close(false);
  }
}

export type TrialRequest = Pick<
  SettingsRequest,
  "bounds" | "isolation" | "gateNetwork" | "env" | "share" | "build" | "knownFailures" | "optionalFailures"
> &
  Pick<TrialOptions, "signal" | "review" | "confirmSetup" | "turns"> & {
    /** Set if no tree will be judged but those that the package itself holds. */
    isPackageOnly?: boolean;
    /** Is told how the user's files were read. */
    onNote?(note: string): void;
  };

/** A trial of a job's gate, on its base or on any tree made from that. */
export async function tryJob<Result>(
  base: Engine,
  job: Job,
  request: TrialRequest,
  body: (trial: Trial) => Promise<Result>,
): Promise<Result> {
  const engine = await withPlugins(base, job.plugins);
  const draft = await draftPlan(engine, job);
  for (const note of draft.inputNotes) request.onNote?.(note);
  const isShipped = request.isPackageOnly && hasShippedGate(job, request);
  const options = await trialOptions(engine, job.bounds, withDefaults(engine, job, request), isShipped);
  // A setup command that the user typed needs no question.
  const confirmSetup = job.package && job.setup ? (request.confirmSetup ?? refuseSetup) : undefined;
  return withScratch(engine.project, (dir) =>
    withTrial(engine, { ...storePlan(engine, draft, new BaseWriter(dir, job.source)), ...options, confirmSetup }, body),
  );
}

const refuseSetup = ({ setup }: Preview) =>
  Promise.reject(new Refusal(`this loop runs ${setup} with the network, and nobody can agree to that here`));

export async function trialOptions(
  engine: Engine,
  bounds: Partial<Bounds>,
  request: TrialRequest,
  isShipped = false,
): Promise<Omit<TrialOptions, "plan" | "store">> {
  const settings = {
    ...resolveCaps(defaultBounds(engine, {}), declaredBounds(bounds), checkBounds(request.bounds)),
    env: [...(request.env ?? [])],
    // Nobody is asked here, so a package cannot open the network by itself.
    gate_network: request.gateNetwork ?? false,
    share: sharesOf(engine, request),
    build: buildOf(request),
    known_failures: knownFailuresOf(request),
  };
  const isolation = isolationOf(engine, request.isolation);
  const sandbox = chooseSandbox(isolation, engine.project.cacheDir, engine.env);
  if (!isShipped) await requireSandbox(engine, isolation, sandbox);
  return { settings, sandbox, signal: request.signal, review: request.review, turns: request.turns };
}

/** Runs only the gate, on the base. */
export const checkJob = (engine: Engine, job: Job, request: TrialRequest = {}): Promise<Judgement> =>
  tryJob(engine, job, request, ({ workspace, judge }) => judge(workspace.base));
