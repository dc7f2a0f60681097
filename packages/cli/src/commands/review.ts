// The one step from a waiting run to the checkout: evidence, diff, and a decision.
import { Refusal, showCommand } from "@bounded-loops/core";
import { type AnyRun, isGraph, refuseIfBroken } from "@bounded-loops/core/internal/ledger";
import { mattersIn } from "@bounded-loops/core/internal/model";
import { runArgument, summarizeAny } from "@bounded-loops/core/internal/runs";
import { EXIT, type ExitCode } from "../exit.ts";
import { type CommonOptions, locateRun } from "../locate.ts";
import { type Action, askAbout, askWhereTo } from "../review/ask.ts";
import { show } from "../review/show.ts";
import { print } from "../terminal/print.ts";
import { describeNext, EXIT_OF, resultLine } from "../terminal/result.ts";
import { apply } from "./apply.ts";
import { decide } from "./control.ts";
import type { ResumeFlags } from "./graph/run.ts";
import { resume } from "./resume.ts";

export async function review(given: string | undefined, options: CommonOptions): Promise<ExitCode> {
  let located = locateRun(given, options);
  const { dir } = refuseIfBroken(located.run);
  for (;;) {
    const { run } = located;
    const summary = summarizeAny(run);
    const [matter, ...others] = mattersIn(run.state);
    print(resultLine(summary));
    if (!matter || !process.stdin.isTTY) {
      for (const each of matter ? [matter, ...others] : []) await show(run, each);
      print(...describeNext(run, "bl review"));
      return summary.status === "RUNNING" ? EXIT.done : EXIT_OF[summary.status];
    }

    const action = await askAbout(run, matter);
    if (action.do === "leave") return EXIT_OF[summary.status];
    const code = await perform(located, action, options);
    located = locateRun(dir, options);
    if (summarizeAny(located.run).status === "DONE" && action.do !== "resume")
      return deliver(located.run, action, options);
    if (located.run.state.ending?.status !== "PAUSE" && code !== EXIT.done) return code;
    print("");
  }
}

function perform(
  located: ReturnType<typeof locateRun>,
  action: Exclude<Action, { do: "leave" }>,
  options: CommonOptions,
) {
  if (action.do === "deliver") return EXIT.done;
  return action.do === "decide"
    ? decide(located, { ...options, ...action.flags })
    : resumeKeepingNote(located.run, { ...options, ...action.flags });
}

/** A note that was typed at a prompt is in no shell's history, so a refusal gives it back. */
async function resumeKeepingNote(run: AnyRun, flags: ResumeFlags): Promise<ExitCode> {
  const { node, answer } = flags;
  try {
    return await resume(run.dir, flags);
  } catch (error) {
    if (!(error instanceof Refusal) || answer === undefined) throw error;
    const words = showCommand([...(node ? ["--node", node] : []), "--answer", answer]);
    throw new Refusal(`${error.message}\nYour note was not sent. To send it: bl resume ${runArgument(run)} ${words}`);
  }
}

async function deliver(
  run: AnyRun,
  action: Extract<Action, { do: "decide" | "deliver" }>,
  options: CommonOptions,
): Promise<ExitCode> {
  const { result_tree, base_tree } = summarizeAny(run);
  if (result_tree === base_tree && !isGraph(run)) return EXIT.done;
  const to = action.to ?? (await askWhereTo());
  return to === "nowhere" ? EXIT.done : apply(run.dir, { ...options, ...to });
}
