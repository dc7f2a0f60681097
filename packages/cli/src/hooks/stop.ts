import { Refusal } from "@bounded-loops/core";
import { judgeInPlace } from "@bounded-loops/core/internal/engine";
import { interruption } from "../interruption.ts";
import { engineFor } from "../plugins.ts";
import { type Armed, disarm, saveArmed } from "./armed.ts";
import type { Reply } from "./hosts.ts";
import { MAX_GATE_S } from "./request.ts";
import { ending, feedback } from "./stop-messages.ts";

/** A judgement can run the gate several times. This leaves time to reply before the host ends the hook in silence. */
const MAX_JUDGEMENT_MS = (MAX_GATE_S + 30) * 1000;

/** Runs the armed gate. Whatever lets the agent stop also disarms it, so that later turns are not gated. */
export async function beforeStop(folder: string, armed: Armed): Promise<Reply | undefined> {
  const engine = await engineFor({ workspace: armed.root, cwd: armed.cwd });
  const [interrupted, timedOut] = [interruption(), AbortSignal.timeout(MAX_JUDGEMENT_MS)];
  const signal = AbortSignal.any([interrupted, timedOut]);
  const isLast = armed.blocks >= armed.maxBlocks;
  const request = { ...armed.request, previous: armed.previous, isLast, signal };
  const check = await judgeInPlace(engine, armed, folder, request).catch((error) => {
    if (timedOut.aborted) throw new Refusal("the checks took more than a hook's 10 minutes. Use bl until.");
    if (!interrupted.aborted) throw error;
  });
  // A host that has ended the hook shows no reply, so the gate stays armed for the next stop.
  if (!check) return undefined;
  const { verdict, failing, tests, narrowed, examinations = [] } = check;
  if (verdict.status === "error") throw new Refusal(`the gate could not judge: ${verdict.summary}`);

  const found = verdict.status === "pass" ? examinations.filter(({ outcome }) => outcome === "doubt") : [];
  const doubts = found.length > 0 ? found : armed.doubts;
  const isFirstDoubt = found.some(({ unverified }) => !unverified) && !armed.doubts;
  if (!isLast && (verdict.status === "fail" || isFirstDoubt)) {
    const counted = { ...armed, blocks: armed.blocks + 1, previous: { verdict, failing, tests, narrowed }, doubts };
    saveArmed(folder, counted);
    return { block: feedback(counted, check) };
  }
  disarm(folder);
  return { toPerson: ending({ ...armed, doubts }, check, found.length > 0) };
}
