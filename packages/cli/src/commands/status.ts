import { isGraph } from "@bounded-loops/core/internal/ledger";
import { summarize, summarizeGraph } from "@bounded-loops/core/internal/runs";
import { type CommonOptions, locateRun } from "../locate.ts";
import { describeGraph } from "../terminal/graph.ts";
import { facts, fitted } from "../terminal/layout.ts";
import { oneLine, printResult, styled } from "../terminal/print.ts";
import { describeEvent } from "../terminal/progress.ts";
import { describeResult } from "../terminal/result.ts";

const LAPS_SHOWN = 10;

/** Exits 0 whatever the run's status. */
export function status(given: string | undefined, options: CommonOptions): void {
  const { run } = locateRun(given, options);
  if (isGraph(run)) {
    const summary = summarizeGraph(run);
    printResult(options, { subcommand: "status", ...summary }, () => [
      styled(
        "bold",
        oneLine(`Run ${summary.run_id}${summary.task ? `: ${summary.task}` : ` of the graph ${summary.name}`}`),
      ),
      ...describeGraph(summary),
      ...describeResult(run),
    ]);
    return;
  }
  const { state } = run;
  printResult(options, { subcommand: "status", ...summarize(run) }, () => {
    const events = [
      state.baseline,
      ...state.laps.slice(-LAPS_SHOWN).flatMap(({ work, judgement }) => [work, judgement]),
    ];
    return [
      styled("bold", `Run ${state.id}`),
      ...facts({
        task: state.plan.title,
        gate: state.plan.gate.label,
        worker: state.settings.runner.label,
        fallback: state.settings.fallbacks?.map(({ runner }) => runner.label),
        isolation: state.settings.sandbox,
        started: state.startedAt,
      }),
      "",
      ...events.flatMap((event) => (event ? describeEvent(event, state) : [])).map((line) => fitted(line)),
      ...describeResult(run),
    ];
  });
}
