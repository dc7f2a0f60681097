import { plural } from "../../system/format.ts";
import { lapsUsed, lastJudgement, latestTests, type RunState } from "../state.ts";
import { describeDropped, describeLaps, describeTests, describeVerdict } from "./describe.ts";
import { bullets, plain, sections } from "./markdown.ts";
import { nextCommands } from "./next-commands.ts";
import { describeUse } from "./use.ts";

/** HANDOFF.md: the state of an unfinished run, for whoever picks it up. No model is asked. */
export function handoff(state: RunState, task: string): string {
  const { ending, laps } = state;
  const verdict = (lastJudgement(state) ?? laps.at(-2)?.judgement ?? state.baseline)?.verdict;
  const body = sections({
    Task: task.trim(),
    "What the gate last said": verdict ? describeVerdict(verdict) : "It has not judged anything yet.",
    Tests: bullets(describeTests(latestTests(state), 50)),
    "Edits that were dropped": describeDropped(laps.flatMap(({ work }) => work?.dropped ?? [])),
    "Hosts that were blocked": state.blocked
      .map(({ by, host }) => `- \`${host}\`, asked for by the ${by}. \`--allow-host\` lets the worker reach it`)
      .join("\n"),
    Laps: describeLaps(laps),
    Used: Object.entries(describeUse(state))
      .map(([bound, use]) => `- ${bound}: ${use}`)
      .join("\n"),
    Next: nextCommands(state)
      .map(({ command, purpose }) => `- \`${command}\` to ${purpose}`)
      .join("\n"),
  });
  return `# Handoff: ${state.id}\n\n${ending?.status} after ${plural(lapsUsed(state), "lap")}: ${plain(ending?.reason ?? "")}\n\n${body}`;
}
