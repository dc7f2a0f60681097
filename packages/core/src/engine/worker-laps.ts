// The worker's half of a lap: its tree is made ready, it takes a turn, and the snapshot is recorded.

import { keepText, readText } from "../ledger/blobs.ts";
import type { TurnOrder } from "../model/lap-rule.ts";
import { forked, viewOf } from "../model/race.ts";
import { isBudgetSpent } from "../model/race-budget.ts";
import { briefing } from "../model/text/briefing.ts";
import { mayRead } from "../prepare/authority.ts";
import { describeProtection } from "../protect/describe.ts";
import { withDeadline } from "../system/process/deadline.ts";
import type { Directory } from "../workspace/directory.ts";
import { failedInRun } from "./judge/test-edits.ts";
import type { Session } from "./session.ts";
import { layOutWorkTree, takeSnapshot } from "./turn/work-tree.ts";
import { runnerOf, takeTurn } from "./worker-turn.ts";

export const OUT_OF_TIME = "the time bound was reached";
const INSTRUCTIONS = ["AGENTS.md", "CLAUDE.md"];
const POLL_MS = 100;

/** A work tree, the snapshot that it holds, and the worker whose home folder it has. */
interface WorkTree {
  directory: Directory;
  setup: Directory | undefined;
  tree: string;
  worker: number;
}

export class WorkerLaps {
  readonly #session: Session;
  /** By candidate. */
  readonly #trees = new Map<number | undefined, WorkTree>();
  #texts: { task: string; memory: string; protectedFiles: string[] } | undefined;

  constructor(session: Session) {
    this.#session = session;
  }

  /** Takes one turn, or only makes its tree ready. That takes time, so the lap rule is asked again before a turn starts. */
  work(order: TurnOrder, withinMs: number): Promise<void> {
    return withDeadline(this.#session.signal, withinMs, OUT_OF_TIME, (signal) => {
      const workTree = this.#readyFor(order);
      return workTree ? this.#takeLap(order, workTree, withinMs, signal) : this.#layOut(order, signal);
    });
  }

  /** The same for the turns of a race, which all start together and go on in the background. */
  async race(orders: (TurnOrder & { candidate: number })[], withinMs: number): Promise<void> {
    const { ledger, running, every, signal: stopped } = this.#session;
    const ready = orders.flatMap((order) => {
      const workTree = this.#readyFor(order);
      return workTree ? { order, workTree } : [];
    });
    const unready = orders.find((order) => !this.#readyFor(order));
    if (unready) return withDeadline(stopped, withinMs, OUT_OF_TIME, (signal) => this.#layOut(unready, signal));

    for (const { order, workTree } of ready) {
      running.start(order.candidate, async (cancelled) => {
        const spent = new AbortController();
        const stopPolling = every(POLL_MS, () => isBudgetSpent(ledger.state) && spent.abort("the budget was reached"));
        await withDeadline(AbortSignal.any([stopped, cancelled, spent.signal]), withinMs, OUT_OF_TIME, (signal) =>
          this.#takeLap(order, workTree, withinMs, signal),
        ).finally(stopPolling);
      });
    }
  }

  #stateFor({ candidate }: TurnOrder) {
    return viewOf(forked(this.#session.ledger.state), candidate);
  }

  /** Another worker gets a new home folder, since the last one may have left its login there. */
  #readyFor(order: TurnOrder): WorkTree | undefined {
    const workTree = this.#trees.get(order.candidate);
    return workTree?.worker === order.worker && workTree.tree === this.#stateFor(order).tree ? workTree : undefined;
  }

  async #layOut(order: TurnOrder, signal: AbortSignal): Promise<void> {
    const { workspace, judge } = this.#session;
    const { candidate, lap, worker } = order;
    const installed = await judge.installer.install(workspace.base, lap, signal);
    if (signal.aborted) return;
    if ("status" in installed) throw new Error(installed.summary);
    const { tree } = this.#stateFor(order);
    const directory = await layOutWorkTree(workspace, candidate, tree, installed);
    this.#trees.set(candidate, { directory, setup: installed.setup, tree, worker });
  }

  async #takeLap(order: TurnOrder, workTree: WorkTree, withinMs: number, signal: AbortSignal): Promise<void> {
    const session = this.#session;
    const { ledger, log, workspace } = session;
    const { plan, baseFiles } = workspace;
    const { lap, candidate, worker, share } = order;
    const before = this.#stateFor(order);
    this.#texts ??= {
      task: readText(ledger.dir, plan.task),
      memory: readText(ledger.dir, plan.memory),
      protectedFiles: describeProtection(plan.protection, baseFiles, plan.repository?.subfolder),
    };
    const instructions = runnerOf(session, worker).made.customizations
      ? []
      : INSTRUCTIONS.filter((name) => baseFiles.version(name) && mayRead(plan)(name));
    const brief = briefing(before, { ...this.#texts, instructions, lap, withinMs, share });
    const prompt = `## Task\n\n${this.#texts.task.trimEnd()}\n\n${brief}`;
    if (candidate !== undefined || worker !== before.worker) session.conversation.forget();
    ledger.append({
      type: "lap.started",
      ...order,
      worker: worker || undefined,
      from: candidate === undefined ? undefined : workTree.tree,
      briefing: keepText(ledger.dir, brief),
      prompt_bytes: Buffer.byteLength(prompt),
    });
    const { turn, spend, output, summary } = await takeTurn(session, { ...workTree, ...order, prompt, signal });
    const problem = turn.outcome === "finished" ? turn.warning : `${turn.outcome}: ${turn.reason}`;
    if (problem) log.note(lap, problem, candidate);
    try {
      const snapshot = await takeSnapshot(workspace, workTree.directory, workTree.tree, failedInRun(ledger, workspace));
      workTree.tree = snapshot.tree;
      ledger.append({
        type: "lap.worked",
        lap,
        candidate,
        turn,
        spend,
        output: output ? keepText(ledger.dir, output) : undefined,
        summary,
        ...snapshot,
      });
    } catch (error) {
      // The edits stay in the work tree for a resume, but the spend would be lost unless it is recorded now.
      ledger.append({ type: "lap.spent", lap, candidate, spend });
      throw error;
    }
  }
}
