import { defineGate, type Gate, type Verdict } from "@bounded-loops/core";
import * as z from "zod";
import type { Wanted } from "./counts/run.ts";

export const composite = defineGate({
  description: "Several gates, all of which must pass.",
  options: z
    .strictObject({
      mode: z.literal("all").optional(),
      gates: z
        .array(z.looseObject({ kind: z.string().refine((kind) => kind !== "composite", "cannot be nested") }))
        .min(1),
      optional: z
        .array(z.int().min(1))
        .optional()
        .describe("The positions, from 1, of gates that are left out of a run if they fail at its lap 0"),
    })
    .refine(
      ({ gates, optional = [] }) => gates.some((_, index) => !optional.includes(index + 1)),
      "must have a gate that is not optional",
    ),
  async create({ gates: specs, optional = [] }, host) {
    const gates: Gate[] = [];
    for (const spec of specs) gates.push(await host.gate(spec));
    const all = <T>(pick: (gate: Gate) => T[] | undefined) => gates.flatMap((gate) => pick(gate) ?? []);
    const withTests = new Set<Gate>();
    function answerOf(index: number, gate: Gate, verdict: Verdict): Answer {
      if (verdict.counts?.length) withTests.add(gate);
      return { index, label: gate.label, verdict };
    }
    return {
      label: gates.map((gate) => gate.label).join(", then "),
      commands: all((gate) => gate.commands),
      protects: all((gate) => gate.protects),
      settings: Object.fromEntries(all((gate) => Object.entries(gate.settings ?? {}))),
      needs: {
        env: all((gate) => gate.needs?.env),
        hosts: all((gate) => gate.needs?.hosts),
        reads: all((gate) => gate.needs?.reads),
      },
      async check(context) {
        // Every gate runs even after one has failed, so that the worker hears of all that is wrong in one lap.
        const answers: Answer[] = [];
        const setAside: string[] = [];
        for (const [index, gate] of gates.entries()) {
          const isOptional = optional.includes(index + 1);
          const verdict = isOptional && context.setAside?.includes(gate.label) ? undefined : await gate.check(context);
          if (!verdict || (isOptional && context.lap === 0 && verdict.status !== "pass")) setAside.push(gate.label);
          else answers.push(answerOf(index, gate, verdict));
        }
        return { ...combine(answers), ...(setAside.length > 0 && { set_aside: setAside }) };
      },
      async checkOnly(context, tests) {
        const wanted = gates.map((_, index) => testsOfGate(index, tests));
        const last = wanted.findLastIndex((own) => own.length > 0);
        const answers: Answer[] = [];
        for (const [index, gate] of gates.slice(0, last + 1).entries()) {
          const own = wanted[index] ?? [];
          // An earlier gate that has no tests may build what the later ones load, so it runs whole.
          if (own.length === 0 && withTests.has(gate)) continue;
          const verdict = await (own.length > 0 ? gate.checkOnly?.(context, own) : gate.check(context));
          if (!verdict) return undefined;
          answers.push(answerOf(index, gate, verdict));
        }
        return answers.length > 0 ? combine(answers) : undefined;
      },
    };
  },
});

/** What tells the counts of one gate from those of another that has the same runner. */
const suffixOf = (index: number) => ` (gate ${index + 1})`;

const testsOfGate = (index: number, tests: Wanted): Wanted =>
  tests
    .filter(({ source }) => source.endsWith(suffixOf(index)))
    .map((test) => ({ ...test, source: test.source.slice(0, -suffixOf(index).length) }));

interface Answer {
  index: number;
  label: string;
  verdict: Verdict;
}

function combine(answers: Answer[]): Verdict {
  const having = (status: Verdict["status"]) => answers.filter(({ verdict }) => verdict.status === status);
  const status = having("error").length > 0 ? "error" : having("pass").length === answers.length ? "pass" : "fail";
  const decisive = having(status);
  const unverified = answers.flatMap(({ verdict }) => verdict.unverified ?? []);
  const shared = {
    summary: decisive.flatMap(({ verdict }) => verdict.summary || []).join("; "),
    ...(unverified.length > 0 && { unverified }),
    output: decisive
      .flatMap(({ label, verdict }) => (verdict.output ? `$ ${label}\n${verdict.output}` : []))
      .join("\n"),
    counts: answers.flatMap(({ verdict, index }) =>
      (verdict.counts ?? []).map((count) => ({ ...count, source: count.source + suffixOf(index) })),
    ),
  };
  if (status === "error") return { status, ...shared };
  if (status === "pass") {
    const checked = answers.flatMap(({ verdict }) => (verdict.status === "pass" ? (verdict.checked ?? []) : []));
    return { status, ...shared, ...(checked.length > 0 && { checked: checked.reduce((sum, count) => sum + count) }) };
  }
  const own = decisive.map(({ verdict }) => (verdict.status === "fail" ? verdict.findings : []));
  // Beside another's findings, a gate that failed without any would look as if it had passed.
  const unexplained = decisive.filter((_, index) => own.flat().length > 0 && own[index]?.length === 0);
  const findings = [
    ...own.flat(),
    ...unexplained.map(({ label, verdict }) => ({ id: label, message: verdict.summary })),
  ];
  // While another gate fails too, one number does not say how near a pass is.
  const measure = decisive.length === 1 ? decisive[0]?.verdict.measure : undefined;
  return { status, ...shared, findings, ...(measure && { measure }) };
}
