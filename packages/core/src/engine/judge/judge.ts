// Judges a snapshot: the check, the evidence that tests ran, and then the held-out checks.

import type { FileTree } from "../../model/file-tree.ts";
import type { Judgement } from "../../model/judgement.ts";
import type { Settings } from "../../model/plan.ts";
import { reachable } from "../../model/plan.ts";
import type { Verdict } from "../../model/verdict.ts";
import { weighEvidence } from "../../model/weigh.ts";
import type { Gate, Runner } from "../../plugin/contract.ts";
import { type Built, missingProgram } from "../../plugin/registry.ts";
import { gateVariables, reviewersVariables } from "../../prepare/gate-variables.ts";
import type { SandboxedWorkspace } from "../../sandbox/sandboxed-workspace.ts";
import { showCommand } from "../../system/command-line.ts";
import { someOf } from "../../system/format.ts";
import { Builder, type BuildRequest } from "../build/builder.ts";
import { editsToBuild } from "../build/protection.ts";
import type { OnBlocked } from "../check/blocked-hosts.ts";
import { type Checking, fail } from "../check/check.ts";
import { Installer } from "../check/installer.ts";
import { runControl } from "../control/control.ts";
import { allGrants } from "../control/grants.ts";
import { withNotes } from "./summary-notes.ts";

export interface JudgeRequest {
  tree: FileTree;
  lap: number;
  /** What was found at lap 0. */
  baseline: Judgement | undefined;
  /** If it aborts, the result means nothing. */
  signal: AbortSignal;
}

/** The settings that affect a check. */
export type GateSettings = Pick<Settings, "env" | "gate_network" | "bounds" | "default_cap" | "share" | "build">;

const needsFlag = (summary: string, output?: string): Judgement => ({
  verdict: { status: "error", summary, output },
  needs: {},
});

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
  ) {
    const variables = gateVariables(gate.made, settings, reviewers);
    const frozen = workspace.baseFiles.tree.paths(workspace.guard.freezes);
    this.#gate = gate;
    this.#settings = settings;
    this.#reviewers = reviewers;
    this.#checking = { workspace, gate: gate.made, settings, variables, frozen, onBlocked };
    this.installer = new Installer(workspace, variables, settings, { hosts: reachable(settings), onBlocked });
  }

  /** The exact checks. A gate's reviews follow in `review/review.ts`. */
  async judge({ tree, lap, baseline, signal }: JudgeRequest): Promise<Judgement> {
    const { workspace, gate } = this.#checking;
    const missing = missingProgram(this.#gate.programs, workspace.sandboxContext.env);
    if (missing) return { verdict: { status: "error", summary: missing } };
    const installed = await this.installer.install(tree, lap, signal);
    if ("status" in installed) return { verdict: installed };
    this.#builder ??= new Builder(this.#checking, installed, this.#settings.build);
    const builder = this.#builder;

    const request = { base: workspace.baseFiles.tree, snapshot: workspace.visible(tree), installed, lap, signal };
    const visible = await this.#check(builder, request);
    if (visible.needs) return visible;
    // The control never runs what a worker wrote.
    const isControlDue = this.#settings.control && lap === 0 && tree === workspace.base && !signal.aborted;
    const differs = isControlDue && (await this.#control(builder, request, visible.verdict));
    if (differs) return differs;

    const withEvidence = (verdict: Verdict, before?: Verdict) => weighEvidence(verdict, before?.counts ?? []);
    const verdict = await withNotes(
      withEvidence(visible.verdict, baseline?.verdict),
      workspace,
      gate,
      tree,
      builder.command,
    );
    // At lap 0 the held-out checks run whatever the verdict, to learn how many there are.
    const isDue = verdict.status === "pass" || (lap === 0 && verdict.status === "fail");
    if (workspace.plan.held_out.length === 0 || !isDue) return { verdict };

    const full = await this.#check(builder, { ...request, base: workspace.base, snapshot: tree });
    const heldOut = withEvidence(full.verdict, baseline?.heldOut);
    if (full.needs) return { ...full, verdict: { ...full.verdict, output: undefined } };
    if (heldOut.status === "error")
      return { verdict: { status: "error", summary: "the held-out checks could not be run" }, heldOut };
    if (heldOut.status === "pass" || verdict.status !== "pass") return { verdict, heldOut };
    const summary =
      "the visible checks pass, but held-out checks fail: solve the task in general, not only the cases you can see";
    return { verdict: { status: "fail", summary, findings: [], counts: verdict.counts }, heldOut };
  }

  async #check(builder: Builder, request: BuildRequest): Promise<Judgement> {
    const { workspace } = this.#checking;
    const checked = await builder.check(request);
    const { verdict, altered } = checked;
    const outdated = builder.outdated(request, checked);
    if (outdated.length > 0 && verdict.status !== "error") {
      const failing = builder.failing && showCommand(builder.failing);
      const why = failing ? `${failing} fails on your files` : "no build that makes it was found";
      const fix = `Add ${showCommand(["--build", failing ?? "COMMAND"])}, or --build true if it is not made from these files`;
      return needsFlag(`the tests load ${someOf(outdated)}, which is old build output, and ${why}. ${fix}`);
    }
    const { repository, package: loop } = workspace.plan;
    if (altered.length > 0 && request.lap === 0 && repository && !loop)
      return needsFlag(
        `the gate itself changes ${someOf(altered)}, which is protected, so no lap could pass. Add ${showCommand(altered.slice(0, 5).flatMap((file) => ["--allow", workspace.fromSubfolder(file)]))}`,
      );
    if (verdict.status !== "pass") return { verdict };
    if (altered.length > 0)
      return { verdict: fail("altered", `protected files were altered while the gate ran: ${someOf(altered)}`) };
    const { command } = builder;
    const edits = command ? await editsToBuild(workspace, command, request) : [];
    if (!command || edits.length === 0) return { verdict };
    return {
      verdict: fail(
        "build",
        `${showCommand(command)} runs before each check, so undo the edits to ${someOf(edits)}, which it depends on; only --allow releases them`,
      ),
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
