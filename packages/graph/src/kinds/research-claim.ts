// A model's claim, which passes only if what it quotes is in its sources.

import { inline, plural, shorten, someOf } from "@bounded-loops/core/internal/model";
import * as z from "zod";
import type { Outlined } from "../compile/outline.ts";
import { OUTCOME, passesThrough } from "../compile/wiring.ts";
import { callModel, onStructure } from "../model-call/call.ts";
import { defineCall } from "../model-call/definition.ts";
import { folded, isIn, isSubstantial, MIN_WORDS, quotationsIn } from "../model-call/quotations.ts";
import { gateOnReply, rejected } from "../model-call/reply-gate.ts";
import { type CompileContext, failed, type NodeKind } from "./kind.ts";
import { isDocument } from "./research-source.ts";

const MAX_QUOTATIONS = 200;

const formFor = (sources: string[]) =>
  `Support what you say with quotations from the inputs ${sources.join(", ")}. Put each in double quotation marks, and use those marks for nothing else. Each is looked up in those inputs, so copy it word for word, with nothing left out of it.`;

export const researchClaim: NodeKind<"research_claim"> = {
  define(node, compiling) {
    const origins = Object.keys(node.inputs).map((port) => ({ port, from: originsOf(node, port, compiling) }));
    const portsFrom = (test: (origin: Outlined) => boolean) =>
      origins.filter(({ from }) => from.length > 0 && from.every(test)).map(({ port }) => port);
    const documents = portsFrom(isDocument);
    // If there is a real document, a model's text does not count as a source.
    const sources = documents.length > 0 ? documents : portsFrom(({ kind }) => kind === "research_source");
    const gate = { kind: "graph-quotations", sources, needs_one: documents.length > 0 };
    const definition = defineCall(node, compiling, {
      gate,
      form: sources.length > 0 ? formFor(sources) : undefined,
    });
    const note = "no file or url is among its sources, so its reply is accepted on structure alone";
    return {
      ...definition,
      details: { sources: documents },
      notes: [...(definition.notes ?? []), ...(documents.length > 0 ? [] : [note])],
    };
  },

  async perform(work) {
    const { sources } = work.node;
    if (sources.length > 0 && !sources.some((port) => work.inputs[port]))
      return failed("artifact_unverified", `none of its sources reached it: ${someOf(sources)}`);
    const digests = Object.fromEntries(sources.map((port) => [port, work.inputs[port]?.digest]));
    return callModel(work, (reply, passed) =>
      sources.length > 0
        ? { ended: passed, facts: { quotations: quotationsIn(reply), sources: digests } }
        : onStructure(passed, "no file or url is among its sources"),
    );
  },
};

/** The nodes that can have made what reaches a port, looking through those that only pass it on. */
function originsOf(start: Outlined, port: string, { nodes }: CompileContext): Outlined[] {
  const origins: Outlined[] = [];
  const ahead = new Map([[`${start.id} ${port}`, { node: start, input: port }]]);
  for (const { node, input } of ahead.values()) {
    for (const { from, forwards, ...edge } of node.needs) {
      const parent = nodes.get(from);
      const output = forwards ? input : edge.input === input ? edge.output : undefined;
      if (!parent || output === undefined) continue;
      const isInput = output in parent.inputs || (parent.forwarded.length > 0 && output !== OUTCOME);
      if (isInput && (passesThrough(parent.kind) || parent.kind === "subgraph"))
        ahead.set(`${from} ${output}`, { node: parent, input: output });
      else if (output in parent.outputs) origins.push(parent);
      else if (!forwards) origins.push(output === OUTCOME ? start : parent);
    }
  }
  return origins;
}

export const quotationsGate = gateOnReply({
  description: "Passes a claim whose quotations are all in its sources.",
  options: z.object({ sources: z.array(z.string()), needs_one: z.boolean() }),
  label: ({ sources }) => (sources.length > 0 ? `every quotation is in ${someOf(sources)}` : "the reply is not empty"),
  async judge(reply, { sources, needs_one }, { read }) {
    const quotations = sources.length > 0 ? quotationsIn(reply) : [];
    if (quotations.length > MAX_QUOTATIONS) return rejected(`it has over ${MAX_QUOTATIONS} quotations`);
    const texts = await Promise.all(
      sources.map(async (port) => folded(String((await read(`inputs/${port}`, "base")) ?? ""))),
    );
    const invented = quotations.filter((quotation) => !texts.some((text) => isIn(text, quotation)));
    const shown = invented.map((quotation) => `"${inline(shorten(quotation, 200))}"`);
    if (shown.length > 0)
      return rejected(
        `no source has ${someOf(shown)}`,
        shown.map((each) => `no source has ${each}`),
      );
    if (needs_one && !quotations.some(isSubstantial))
      return rejected(`it quotes no passage of ${MIN_WORDS} words or more, in double quotation marks`);
    return { status: "pass", summary: `${plural(quotations.length, "quotation")} found in its sources` };
  },
});
