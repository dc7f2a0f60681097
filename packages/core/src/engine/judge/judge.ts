// Judges a snapshot: the check, the evidence that tests ran, and then the held-out checks.

import type { RunLog } from "../../ledger/log/run-log.ts";
import { assess } from "../../model/assess.ts";
import type { Judgement } from "../../model/judgement.ts";
import { type NamedTest, testsIn, union } from "../../model/outcomes.ts";
import type { Settings } from "../../model/plan.ts";
import { reachable } from "../../model/plan.ts";
import type { Verdict } from "../../model/verdict.ts";
import type { Gate, Runner } from "../../plugin/contract.ts";
import { type Built, missingProgram } from "../../plugin/registry.ts";
import { gateVariables, reviewersVariables } from "../../prepare/gate-variables.ts";
import { knownAmong, unmatchedAmong } from "../../prepare/known-failures.ts";
import type { SandboxedWorkspace } from "../../sandbox/sandboxed-workspace.ts";
import { Builder, type BuildRequest } from "../build/builder.ts";
import type { OnBlocked } from "../check/blocked-hosts.ts";
import type { Checking } from "../check/check.ts";
import { gateRuns } from "../check/gate-runs.ts";
import { Installer } from "../check/installer.ts";
import { runControl } from "../control/control.ts";
import { allGrants } from "../control/grants.ts";
import { guardedCheck, needsFlag } from "./guarded-check.ts";
import { checkLaterSteps } from "./later-steps.ts";
import { judgeNewTests } from "./new-tests.ts";
import type { JudgeRequest } from "./request.ts";
import { judgeSnapshot } from "./snapshot.ts";
import { withNotes } from "./summary-notes.ts";
import { byItsTests, testEditsOf } from "./test-edits.ts";
import { withUnverified } from "./unverified.ts";

/** The settings that affect a check. */
export type GateSettings = Pick<
  Settings,
  "env" | "gate_network" | "bounds" | "default_cap" | "share" | "build" | "known_failures"
>;

export class Judge {
  readonly installer: Installer;
  readonly #checking: Checking;
  readonly #gate: Built<Gate>;
  readonly #settings: GateSettings & Pick<Settings, "control">;
  readonly #reviewers: readonly Built<Runner>[];
  #builder: Builder | undefined;

  constructor(
    workspace: SandboxedWorkspace,
    gate: Built<Gate>,
    settings: GateSettings & Pick<Settings, "egress" | "control">,
    onBlocked: OnBlocked = () => {},
    reviewers: readonly Built<Runner>[] = [],
    log?: RunLog,
  ) {
    const variables = gateVariables(gate.made, settings, reviewers);
    const frozen = workspace.baseFiles.tree.paths(workspace.guard.freezes);
    this.#gate = gate;
    this.#settings = settings;
    this.#reviewers = reviewers;
    this.#checking = { workspace, gate: gate.made, settings, variables, frozen, onBlocked, log };
    this.installer = new Installer(workspace, variables, settings, { hosts: reachable(settings), onBlocked }, log);
  }

  /** The first word of each of the gate's commands. */
  get gatePrograms(): string[] {
    return (this.#gate.made.commands ?? []).flatMap((argv) => argv.slice(0, 1));
  }

  /** The exact checks. A gate's reviews follow in `review/review.ts`. */
  async judge(given: JudgeRequest): Promise<Judgement> {
    return withUnverified(await this.#judge(given), this.#checking.workspace, given.tree);
  }

  /** One check by another gate than the run's own, under the same build, sandbox and protection. */
  async runGate(request: Omit<BuildRequest, "base" | "installed">): Promise<Judgement> {
    const { workspace } = this.#checking;
    const installed = await this.installer.install(request.snapshot, request.lap, request.signal);
    if ("status" in installed) return { verdict: installed };
    this.#builder ??= new Builder(this.#checking, installed, this.#settings.build);
    const isWhole = workspace.plan.held_out.length > 0 && request.snapshot.find(workspace.isHeldOut) !== undefined;
    const base = isWhole ? workspace.base : workspace.baseFiles.tree;
    return guardedCheck(workspace, this.#builder, { ...request, base, installed });
  }

  async #judge(given: JudgeRequest): Promise<Judgement> {
    const { tree, lap, baseline, signal } = given;
    const { workspace, gate } = this.#checking;
    const missing = missingProgram(this.#gate.programs, workspace.sandboxContext.env);
    if (missing) return { verdict: { status: "error", summary: missing } };
    const installed = await this.installer.install(tree, lap, signal);
    if ("status" in installed) return { verdict: installed };
    this.#builder ??= new Builder(this.#checking, installed, this.#settings.build);
    const builder = this.#builder;

    const { task_kind, old_failures = [] } = workspace.plan;
    const trees = { base: workspace.baseFiles.tree, snapshot: workspace.visible(tree) };
    const request = { ...trees, installed, lap, signal, setAside: baseline?.verdict.set_aside };
    const check = async (changes: Partial<BuildRequest> = {}): Promise<Judgement> => {
      // The fix may be a new version of a dependency, so the base runs again with its own.
      const own =
        changes.snapshot === request.base ? await this.installer.install(workspace.base, lap, signal) : installed;
      // Any other tree holds the held-out files, or is one that the engine made to test the tests.
      const isLogged = !changes.base && (changes.snapshot ?? request.snapshot) === request.snapshot;
      return "status" in own
        ? { verdict: own }
        : guardedCheck(workspace, builder, { ...request, installed: own, ...changes, isLogged });
    };
    // A task sets aside all that failed before it began.
    const known = (failing: NamedTest[] = []) =>
      task_kind && task_kind !== "implement"
        ? failing
        : union(knownAmong(failing, this.#settings.known_failures), old_failures);

    async function judgeBase(control: (verdict: Verdict) => Promise<Judgement | undefined>): Promise<Judgement> {
      const { verdict, needs } = await check();
      if (needs) return { verdict, needs };
      const differs = await control(verdict);
      if (differs) return differs;
      const judgement = assess(undefined, { verdict, known: known(testsIn(verdict, "failed")) });
      if (judgement.verdict.status !== "pass" || task_kind) return judgement;
      const later = await checkLaterSteps({ ...request, workspace, gate, runs: gateRuns(gate, check) }, verdict);
      if (later.failure) return { ...judgement, verdict: { ...later.failure, counts: judgement.verdict.counts } };
      return { ...judgement, examinations: later.doubt && [later.doubt] };
    }
    // The control never runs what a worker wrote.
    const isControlDue = this.#settings.control && lap === 0 && tree === workspace.base;
    const visible = baseline
      ? await (task_kind === "tests" ? judgeNewTests : judgeSnapshot)({
          ...given,
          baseline,
          workspace,
          gate,
          known: known(baseline.failing),
          snapshot: request.snapshot,
          runs: gateRuns(gate, check),
        })
      : await judgeBase(async (verdict) =>
          isControlDue && !signal.aborted ? this.#control(builder, request, verdict) : undefined,
        );
    if (visible.needs) return visible;
    const unmatched =
      !baseline &&
      visible.verdict.status !== "error" &&
      unmatchedAmong(visible.failing ?? [], this.#settings.known_failures);
    if (unmatched) return needsFlag(unmatched);

    const judgement = { ...visible, verdict: await withNotes(visible.verdict, workspace, gate, tree, builder.command) };
    const { status, counts, set_aside } = judgement.verdict;
    // At lap 0 the held-out checks run whatever the verdict, to learn how many there are.
    const isDue = status === "pass" || (lap === 0 && status === "fail");
    if (workspace.plan.held_out.length === 0 || !isDue || task_kind === "tests") return judgement;

    // An addition to the tests must not reach the held-out ones either. With proposals, a person looks first.
    const edits = baseline && !visible.proposals ? await testEditsOf(workspace, request.snapshot, baseline) : undefined;
    const oldForm = edits?.oldForm && workspace.whole(edits.oldForm);
    const old = oldForm && (await check({ base: workspace.base, snapshot: oldForm }));
    // Where the old form fails, but not in a test, the delivered form decides.
    const isOpen =
      !old || (old.verdict.status === "fail" && byItsTests(old.verdict, baseline ?? visible).status === "pass");
    const full = isOpen ? await check({ base: workspace.base, snapshot: tree }) : old;
    if (full.needs) return { ...full, verdict: { ...full.verdict, output: undefined } };
    const before = baseline?.heldOut && { verdict: baseline.heldOut };
    const leniency = visible.proposals ? "changes" : oldForm && isOpen ? "additions" : undefined;
    const { verdict: heldOut } = assess(before, {
      verdict: full.verdict,
      known: known((baseline ?? visible).failing),
      leniency,
    });
    if (heldOut.status === "error")
      return { verdict: { status: "error", summary: "the held-out checks could not be run" }, heldOut };
    if (status !== "pass") return { ...judgement, heldOut };
    const runs = gateRuns(gate, (changes) => check({ ...changes, base: workspace.base }));
    const later =
      heldOut.status === "pass" && (await checkLaterSteps({ workspace, gate, runs, snapshot: tree }, full.verdict));
    if (later && !later.failure) {
      const examinations = later.doubt ? [later.doubt, ...(judgement.examinations ?? [])] : judgement.examinations;
      return { ...judgement, heldOut, examinations };
    }
    const summary =
      "the visible checks pass, but held-out checks fail: solve the task in general, not only the cases you can see";
    return {
      ...judgement,
      verdict: { status: "fail", summary, findings: [], counts, set_aside },
      proof: undefined,
      heldOut,
    };
  }

  #control(builder: Builder, request: BuildRequest, sandboxed: Verdict): Promise<Judgement | undefined> {
    const checking = this.#checking;
    return runControl(
      {
        checking,
        settings: this.#settings,
        grants: () => allGrants(checking, request.installed, reviewersVariables(this.#reviewers)),
        check: async (extraAccess) => (await builder.check({ ...request, extraAccess })).verdict,
        signal: request.signal,
      },
      sandboxed,
    );
  }
}
