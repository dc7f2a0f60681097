import * as z from "zod";
import type { Spec } from "../../model/plan.ts";
import { defineGate, defineRunner, type Plugin, type Runner, type WorkContext } from "../../plugin/contract.ts";
import { checkedRunner } from "../../plugin/shape.ts";
import { type Check, ending, ensure, type Files, runInHarness, type Sample, strictOptions } from "./harness.ts";

export interface RunnerSample extends Sample {
  /** The kind of runner, with its options. Point it at a scripted agent or model: it really runs. */
  runner: Spec;
  files: Files;
  task: string;
  /** Text that each of these files holds after one turn on the task. */
  wanted: Files;
}

type Around = (runner: Runner, context: WorkContext) => ReturnType<Runner["work"]>;

/** What the engine relies on in a runner, as checks to hand to any test runner. */
export function runnerChecks(sample: RunnerSample): Check[] {
  const attempt = ({ extra = {}, around, signal }: { extra?: object; around?: Around; signal?: AbortSignal }) =>
    runInHarness({
      ...sample,
      plugins: [around ? wrapped(sample, around) : sample.plugin, judge(sample.wanted)],
      package: sample.package,
      gate: { kind: "conformance" },
      runner: { ...sample.runner, ...extra },
      signal,
    });

  return [
    strictOptions((extra) => attempt({ extra })),
    {
      name: "does the task in one turn, and reports the spend that it says it meters",
      async run() {
        let meters = "";
        const outcome = await attempt({
          around(runner, context) {
            meters = runner.meters;
            return runner.work(context);
          },
        });
        ensure(outcome.status === "DONE", ending(outcome));
        const spend = outcome.turns.at(-1)?.spend;
        ensure(spend, "the sample's files already hold what is wanted, so no turn was taken");
        const complaint = (what: string) => `meters is "${meters}", but the turn reported no ${what}`;
        ensure(spend.tokens || !["tokens", "cost"].includes(meters), complaint("tokens"));
        ensure(spend.cost_usd !== null || meters !== "cost", complaint("cost"));
      },
    },
    {
      name: "returns promptly when the run is stopped",
      async run() {
        const stop = new AbortController();
        let hasReturned = false;
        const outcome = await attempt({
          signal: stop.signal,
          around(runner, context) {
            const turn = Promise.resolve(runner.work(context));
            stop.abort();
            return turn.finally(() => (hasReturned = true));
          },
        });
        ensure(stop.signal.aborted, `no turn was taken: ${ending(outcome)}`);
        ensure(hasReturned, "work() went on after context.signal aborted, so it would spend past a bound");
      },
    },
  ];
}

/** The plugin, with each turn of the sample's runner passing through `around`. */
function wrapped({ plugin, runner: { kind: name } }: RunnerSample, around: Around): Plugin {
  const kind = plugin.runners?.[name];
  ensure(kind, `${plugin.name} has no runner named ${name}`);
  const { description, options, programs } = kind;
  const wrappedKind = defineRunner({
    description,
    options,
    programs,
    async create(given, host) {
      const runner = checkedRunner(await kind.create(given, host), `runner ${name}`);
      return { ...runner, work: (context) => around(runner, context) };
    },
  });
  return { name: plugin.name, apiVersion: plugin.apiVersion, runners: { [name]: wrappedKind } };
}

const judge = (wanted: Files): Plugin => ({
  name: "conformance",
  apiVersion: 1,
  gates: {
    conformance: defineGate({
      description: "Files must hold what the sample wants.",
      options: z.strictObject({}),
      create: () => ({
        label: "conformance",
        async check({ read }) {
          for (const [file, text] of Object.entries(wanted)) {
            if ((await read(file))?.includes(text)) continue;
            return { status: "fail", summary: `${file} does not hold ${JSON.stringify(text)}`, findings: [] };
          }
          return { status: "pass", summary: "every file holds what is wanted" };
        },
      }),
    }),
  },
});
