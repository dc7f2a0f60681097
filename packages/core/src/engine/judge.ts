// Judges a snapshot: the check, the evidence that tests ran, and then the held-out checks.

import type { OnBlocked } from "../egress/record.ts";
import { reachable } from "../egress/terms.ts";
import { weighEvidence } from "../evidence/weigh.ts";
import { isModelKey } from "../exec/environment.ts";
import type { EventOf } from "../model/events.ts";
import type { Terms } from "../model/plan.ts";
import type { Verdict } from "../model/verdict.ts";
import { someOf } from "../model/words.ts";
import { showCommand } from "../plugin/command-line.ts";
import type { Gate, Runner } from "../plugin/contract.ts";
import { type Built, missingProgram } from "../plugin/registry.ts";
import type { FileTree } from "../workspace/file-tree.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { Builder, type Request } from "./build/builder.ts";
import { editsToBuild } from "./build/protection.ts";
import { withCaveats } from "./caveats.ts";
import { type Checking, fail } from "./check.ts";
import { runControl } from "./control/control.ts";
import { allGrants } from "./control/grants.ts";
import { Supplier } from "./setup.ts";

export interface Ruling {
  verdict: Verdict;
  /** The gate's own verdict with the held-out files in place, if it got that far. */
  heldOut?: Verdict;
  /** Set if the verdict is the reviewers'. A pass of theirs is never DONE by itself. */
  review?: EventOf<"lap.judged">["review"];
  /** With an error: it is the person's to mend, with a flag that the summary names. */
  needs?: EventOf<"lap.judged">["needs"];
  /** In a trial: why the verdict is an error, if it is only that a reviewer could not be asked. */
  barredBy?: "cap" | "limit";
}

export interface Case {
  tree: FileTree;
  lap: number;
  /** What was found at lap 0. */
  baseline: Ruling | undefined;
  /** If it aborts, the result means nothing. */
  signal: AbortSignal;
}

/** The terms that bear on a check. */
export type GateTerms = Pick<Terms, "env" | "gate_network" | "bounds" | "default_cap" | "share" | "build">;

const reviewersVariables = (reviewers: readonly Built<Runner>[]) =>
  reviewers.flatMap(({ made }) => made.needs?.env ?? []);

/** A gate runs the worker's code, so it gets no model's key, and nothing that a reviewer pays or logs in with. */
export function gateVariables(
  gate: Pick<Gate, "needs">,
  terms: Pick<Terms, "env">,
  reviewers: readonly Built<Runner>[] = [],
): string[] {
  const withheld = reviewersVariables(reviewers);
  const wanted = new Set([...terms.env, ...(gate.needs?.env ?? [])]);
  return [...wanted].filter((name) => !isModelKey(name) && !withheld.includes(name));
}

const needsFlag = (summary: string, output?: string): Ruling => ({
  verdict: { status: "error", summary, output },
  needs: {},
});

export class Judge {
  readonly supplier: Supplier;
  readonly #checking: Checking;
  readonly #gate: Built<Gate>;
  readonly #terms: GateTerms & Pick<Terms, "control">;
  readonly #reviewers: readonly Built<Runner>[];
  #builder: Builder | undefined;

  constructor(
    workspace: Workspace,
    gate: Built<Gate>,
    terms: GateTerms & Pick<Terms, "egress" | "control">,
    onBlocked: OnBlocked = () => {},
    reviewers: readonly Built<Runner>[] = [],
  ) {
    const variables = gateVariables(gate.made, terms, reviewers);
    const frozen = workspace.baseFiles.tree.paths(workspace.guard.freezes);
    this.#gate = gate;
    this.#terms = terms;
    this.#reviewers = reviewers;
    this.#checking = { workspace, gate: gate.made, terms, variables, frozen, onBlocked };
    this.supplier = new Supplier(workspace, variables, terms, { hosts: reachable(terms), onBlocked });
  }

  /** The exact checks. A gate's reviews follow in `panel.ts`. */
  async judge({ tree, lap, baseline, signal }: Case): Promise<Ruling> {
    const { workspace, gate } = this.#checking;
    const missing = missingProgram(this.#gate.programs, workspace.confinement.env);
    if (missing) return { verdict: { status: "error", summary: missing } };
    const supply = await this.supplier.supply(tree, lap, signal);
    if ("status" in supply) return { verdict: supply };
    this.#builder ??= new Builder(this.#checking, supply, this.#terms.build);
    const builder = this.#builder;

    const request = { base: workspace.baseFiles.tree, snapshot: workspace.visible(tree), supply, lap, signal };
    const visible = await this.#check(builder, request);
    if (visible.needs) return visible;
    // The control never runs what a worker wrote.
    const isControlDue = this.#terms.control && lap === 0 && tree === workspace.base && !signal.aborted;
    const differs = isControlDue && (await this.#control(builder, request, visible.verdict));
    if (differs) return differs;

    const weighed = (verdict: Verdict, before?: Verdict) => weighEvidence(verdict, before?.counts ?? []);
    const verdict = withCaveats(weighed(visible.verdict, baseline?.verdict), workspace, gate, tree, builder.command);
    // At lap 0 the held-out checks run whatever the verdict, to learn how many there are.
    const isDue = verdict.status === "pass" || (lap === 0 && verdict.status === "fail");
    if (workspace.plan.held_out.length === 0 || !isDue) return { verdict };

    const whole = await this.#check(builder, { ...request, base: workspace.base, snapshot: tree });
    const heldOut = weighed(whole.verdict, baseline?.heldOut);
    if (whole.needs) return { ...whole, verdict: { ...whole.verdict, output: undefined } };
    if (heldOut.status === "error")
      return { verdict: { status: "error", summary: "the held-out checks could not be run" }, heldOut };
    if (heldOut.status === "pass" || verdict.status !== "pass") return { verdict, heldOut };
    const summary =
      "the visible checks pass, but held-out checks fail: solve the task in general, not only the cases you can see";
    return { verdict: { status: "fail", summary, findings: [], counts: verdict.counts }, heldOut };
  }

  async #check(builder: Builder, request: Request): Promise<Ruling> {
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

  #control(builder: Builder, request: Request, sandboxed: Verdict): Promise<Ruling | undefined> {
    const checking = this.#checking;
    return runControl(
      {
        checking,
        terms: this.#terms,
        grants: () => allGrants(checking, request.supply, reviewersVariables(this.#reviewers)),
        check: async (reach) => (await builder.check({ ...request, reach })).verdict,
        signal: request.signal,
      },
      sandboxed,
    );
  }
}
