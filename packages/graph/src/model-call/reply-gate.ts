import { defineGate, type GateContext, type Verdict } from "@bounded-loops/core";
import { orUndefined } from "@bounded-loops/core/internal/system";
import * as z from "zod";

export const NO_REPLY = "it gave no reply";

/** The reason for a success in which the reply's content was not checked. */
export const structurally = (what: string): string => `accepted on structure alone: ${what}`;

export const rejected = (summary: string, messages: string[] = [summary]): Verdict => ({
  status: "fail",
  summary,
  findings: messages.map((message) => ({ id: message, message })),
});

interface ReplyRule<Options> {
  description: string;
  options: z.ZodType<Options>;
  label(options: Options): string;
  judge(reply: string, options: Options, context: GateContext): Verdict | Promise<Verdict>;
}

/** A gate on a model's reply, which is in `file`. None passes an empty one. */
export const gateOnReply = <Options>({ description, options, label, judge }: ReplyRule<Options>) =>
  defineGate({
    description,
    options: z.intersection(z.object({ file: z.string() }), options),
    create: (given) => ({
      label: label(given),
      async check(context) {
        const reply = (await context.read(given.file))?.toString() ?? "";
        return reply.trim() ? judge(reply, given, context) : rejected(NO_REPLY);
      },
    }),
  });

export const replyGate = gateOnReply({
  description: "Passes any reply that is not empty.",
  options: z.object({}),
  label: () => "the reply is not empty",
  judge: () => ({ status: "pass", summary: "the reply is not empty" }),
});

/** The JSON in a reply: all of it, its one code block, or its outermost braces. */
export function jsonIn(reply: string): unknown {
  const blocks = reply.split(/^[ \t]*```\w*[ \t]*\r?$/m);
  const braces = reply.slice(reply.indexOf("{"), reply.lastIndexOf("}") + 1);
  const texts = [reply, blocks.length === 3 ? blocks[1] : "", braces];
  return texts.map((text = "") => orUndefined(() => JSON.parse(text))).find((value) => value !== undefined);
}
