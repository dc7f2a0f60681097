// The agent can put a run's question to the person, and can do nothing else about it.
import type { InputRequiredResult } from "@modelcontextprotocol/server";
import * as z from "zod";
import { watch } from "./confirm.ts";
import { Failure } from "./failure.ts";
import { withLaunch } from "./launch/launcher.ts";
import { DecisionValue, type RequestOf } from "./launch/protocol.ts";
import { RunStatus, WAIT_S, waitArgument } from "./status.ts";
import type { Call } from "./tool.ts";

export const ASKING = {
  confirm: z.boolean().default(false).describe("False only returns the question. True asks the person"),
  wait_s: waitArgument(WAIT_S),
};

export const Decided = RunStatus.partial().extend({
  status: z.string().describe("not_confirmed, not_decided, or the run's status after the decision"),
  question: z.string().optional(),
  decision: DecisionValue.optional().describe("What the person chose"),
});

export interface Question {
  text: string;
  /** Tells this run, as it stands now, from any other that would have the same text. */
  subject: string;
  /** What the person can type instead. */
  command: string;
  /** The request that records their decision. */
  launch(decision: DecisionValue, by: string): RequestOf<"decide" | "graph-decide">;
}

export async function askPerson(
  call: Call,
  { text, subject, command, launch }: Question,
  { confirm, wait_s }: z.infer<z.ZodObject<typeof ASKING>>,
): Promise<z.infer<typeof Decided> | InputRequiredResult> {
  const undecided = (status: string, next: string) => ({ status, question: text, next });
  if (!confirm) return undecided("not_confirmed", "Nobody has been asked. To ask, call again with confirm true.");

  const by = await call.person.name();
  if (by === undefined) {
    const why = "this client cannot put a question to a person who may decide";
    throw new Failure("RequiresInteractiveApproval", `${why}. Ask the person to type: ${command}`);
  }
  const digest = JSON.stringify([subject, by, text]);
  const answer = call.person.answer();
  if (!answer) return call.person.ask(text, digest);
  const { decision } = answer;
  if (!decision) return undecided("not_decided", `Nothing was decided. The person can type: ${command}`);
  answer.verify(digest);

  const status = await withLaunch(call.bl, launch(decision, by), async ({ go }) => watch(call, await go(), wait_s));
  return { ...status, decision };
}
