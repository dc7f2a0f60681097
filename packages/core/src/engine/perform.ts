// Carries out the steps that the lap rule decides on. Each records what happened, and decides nothing.

import { setTimeout as sleep } from "node:timers/promises";
import { keepText, readText } from "../ledger/blobs.ts";
import { briefing } from "../model/briefing.ts";
import type { Step } from "../model/lap-rule.ts";
import { describeProtection } from "../protect/describe.ts";
import type { Site } from "../workspace/site.ts";
import { reviewed } from "./panel.ts";
import { withDeadline } from "./patience.ts";
import { recordRuling } from "./record-ruling.ts";
import type { Sitting } from "./sitting.ts";
import { readSources } from "./sources.ts";
import { takeTurn } from "./turn.ts";
import { unlessUninstalled } from "./uninstalled.ts";
import { layOutWorkTree, mayRead, salvageLap, takeSnapshot } from "./work-tree.ts";

export type Action = Exclude<Step, { do: "end" }>;

/** What every turn of a sitting starts from. */
interface Workplace {
  site: Site;
  setup: Site | undefined;
  task: string;
  memory: string;
  protectedFiles: string[];
  instructions: string[];
}

const INSTRUCTIONS = ["AGENTS.md", "CLAUDE.md"];
const OUT_OF_TIME = "the time bound was reached";

export function performer(sitting: Sitting): (step: Action) => Promise<void> {
  const { ledger, workspace, judge, panel, clean, signal: stopped } = sitting;
  const { state, dir } = ledger;
  let workplace: Workplace | undefined;

  async function judgeLap(lap: number, signal: AbortSignal) {
    const { tree, baseline } = state;
    const beganMs = ledger.now().clockMs;
    const before = baseline && { verdict: baseline.verdict, heldOut: baseline.held_out };
    const given = { tree: workspace.tree(tree), lap, baseline: before, signal };
    const checking = { workspace, gate: panel.gate.made, terms: state.terms };
    const exact = await unlessUninstalled(await judge.judge(given), checking, given.tree);
    const ruling = await reviewed(panel, exact, given);
    // A gate that was cut short has judged nothing, and runs again when the lap rule next allows it.
    if (signal.aborted || "deferred" in ruling) return;
    const duration_ms = ledger.now().clockMs - beganMs;
    ledger.append({ type: "lap.judged", lap, tree, ...recordRuling(dir, ruling, clean), duration_ms });
  }

  async function readTruth(signal: AbortSignal) {
    const readings = await readSources(sitting, signal);
    if (!signal.aborted) ledger.append({ type: "sources.read", readings });
  }

  async function prepare(lap: number, signal: AbortSignal) {
    const { plan, base, baseFiles } = workspace;
    const supply = await judge.supplier.supply(base, lap, signal);
    if (signal.aborted) return;
    if ("status" in supply) throw new Error(supply.summary);
    workplace = {
      site: await layOutWorkTree(workspace, state.tree, supply),
      setup: supply.setup,
      task: readText(dir, plan.task),
      memory: readText(dir, plan.memory),
      protectedFiles: describeProtection(plan.protection, baseFiles, plan.repository?.subfolder),
      instructions: INSTRUCTIONS.filter((name) => baseFiles.version(name) && mayRead(plan)(name)),
    };
  }

  async function workLap(lap: number, withinMs: number, signal: AbortSignal) {
    // Laying out the tree takes time, so the lap rule is asked again before a turn starts.
    if (!workplace) return prepare(lap, signal);
    const brief = briefing(state, { ...workplace, lap, withinMs });
    const prompt = `## Task\n\n${workplace.task.trimEnd()}\n\n${brief}`;
    ledger.append({
      type: "lap.started",
      lap,
      briefing: keepText(dir, brief),
      prompt_bytes: Buffer.byteLength(prompt),
    });
    const { turn, spend, output } = await takeTurn(sitting, { ...workplace, lap, prompt, signal });
    try {
      const snapshot = await takeSnapshot(workspace, workplace.site, state.tree);
      ledger.append({
        type: "lap.worked",
        lap,
        turn,
        spend,
        output: output ? keepText(dir, output) : undefined,
        ...snapshot,
      });
    } catch (error) {
      // The edits wait in the work tree for a resume. The spend has nowhere else to wait.
      ledger.append({ type: "lap.spent", lap, spend });
      throw error;
    }
  }

  return (step) => {
    switch (step.do) {
      case "judge":
        return withDeadline(stopped, step.withinMs, OUT_OF_TIME, (signal) => judgeLap(step.lap, signal));
      case "work":
        return withDeadline(stopped, step.withinMs, OUT_OF_TIME, (signal) => workLap(step.lap, step.withinMs, signal));
      case "read":
        return withDeadline(stopped, step.withinMs, OUT_OF_TIME, readTruth);
      case "salvage":
        return salvageLap(ledger, workspace, step.lap);
      case "wait":
        // In short stretches, because a timer does not count the time that a laptop sleeps.
        return sleep(Math.min(step.forMs, 10_000), undefined, { signal: stopped }).catch(() => {});
    }
  };
}
