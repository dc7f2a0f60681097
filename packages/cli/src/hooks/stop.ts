import { Refusal } from "@bounded-loops/core";
import { judgeInPlace } from "@bounded-loops/core/internal/engine";
import { describeDropped, describeVerdict, inline, plural, sections, someOf } from "@bounded-loops/core/internal/model";
import { interruption } from "../interruption.ts";
import { engineFor } from "../plugins.ts";
import { type Armed, disarm, saveArmed } from "./armed.ts";
import type { Reply } from "./hosts.ts";

type Check = Awaited<ReturnType<typeof judgeInPlace>>;

/** Runs the armed gate. Whatever lets the agent stop also disarms it, so that later turns are not gated. */
export async function beforeStop(folder: string, armed: Armed): Promise<Reply | undefined> {
  const engine = await engineFor({ workspace: armed.root, cwd: armed.cwd });
  const signal = interruption();
  const check = await judgeInPlace(engine, armed, folder, { ...armed.request, signal }).catch((error) => {
    if (!signal.aborted) throw error;
  });
  // A host that has ended the hook shows no reply, so the gate stays armed for the next stop.
  if (!check) return undefined;
  const { status, summary } = check.verdict;
  if (status === "error") throw new Refusal(`the gate could not judge: ${summary}`);
  if (status === "fail" && armed.blocks < armed.maxBlocks) {
    const counted = { ...armed, blocks: armed.blocks + 1 };
    saveArmed(folder, counted);
    return { block: feedback(counted, check) };
  }
  disarm(folder);
  return { toPerson: ending(armed, check) };
}

function feedback({ plan, blocks, maxBlocks }: Armed, { verdict, dropped }: Check): string {
  const next =
    blocks < maxBlocks
      ? "Fix the cause, and do not weaken, skip or work around the checks."
      : "Fix the cause or, if you cannot, say plainly that the gate still fails.";
  const howToAsk = 'If you need a fact or a decision from the person, run bl hook disarm "your question", and ask it.';
  return [
    `bounded-loops: not done, since ${inline(plan.gate.label)} fails (block ${blocks} of ${maxBlocks}). ${next} ${howToAsk}`,
    sections({
      "What the gate says": describeVerdict(verdict),
      "Edits that the gate was not shown": describeDropped(dropped),
    }),
  ].join("\n\n");
}

function ending({ blocks }: Armed, { verdict, dropped }: Check): string {
  const outcome = verdict.status === "pass" ? "PASSED" : `NOT PASSED after ${plural(blocks, "block")}`;
  const unseen = someOf(dropped.map(({ path }) => path));
  const caveat = unseen && ` It judged without the edits to these protected files, which you still have: ${unseen}.`;
  return `bounded-loops: ${outcome}: ${inline(verdict.summary)}.${caveat}`;
}
