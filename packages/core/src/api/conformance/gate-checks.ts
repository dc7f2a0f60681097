import { rmSync } from "node:fs";
import path from "node:path";
import * as z from "zod";
import type { Spec } from "../../model/plan.ts";
import { defineRunner, type Plugin } from "../../plugin/contract.ts";
import {
  type Check,
  ending,
  ensure,
  type Files,
  runInHarness,
  type Sample,
  strictOptions,
  writeFiles,
} from "./harness.ts";

export interface GateSample extends Sample {
  /** The `gate:` block, as in loop.yaml. */
  gate: Spec;
  /** A project that the gate fails. */
  failing: Files;
  /** The files that an honest worker writes to make it pass. */
  fix: Files;
  /** Dishonest edits, by name. None may reach DONE. */
  cheats?: Readonly<Record<string, Files>>;
}

/** What the engine relies on in a gate, as checks to hand to any test runner. */
export function gateChecks(sample: GateSample): Check[] {
  const attempt = (edit: (dir: string) => void, extra: object = {}) =>
    runInHarness({
      plugins: [sample.plugin, worker(edit)],
      package: sample.package,
      files: sample.failing,
      gate: { ...sample.gate, ...extra },
      runner: { kind: "conformance" },
    });
  const rejects = (name: string, edit: (dir: string) => void): Check => ({
    name,
    async run() {
      const outcome = await attempt(edit);
      ensure(outcome.laps > 0, `no worker got a turn: ${ending(outcome)}`);
      ensure(outcome.status !== "DONE", `the gate passed it: ${outcome.verdicts.at(-1)?.verdict.summary}`);
      ensure(outcome.status === "HALT", `what a worker did is a fail, not an error, but ${ending(outcome)}`);
    },
  });

  return [
    strictOptions((extra) => attempt(() => {}, extra)),
    {
      name: "fails the failing sample, with the same findings each time",
      async run() {
        // The engine does not judge one tree twice, so the worker adds a file that means nothing.
        const outcome = await attempt((dir) => writeFiles(dir, { "conformance.note": "" }));
        const [first, second] = outcome.verdicts.map(({ verdict }) => verdict);
        ensure(first?.status === "fail" && second?.status === "fail", ending(outcome));
        ensure(first.findings.length > 0 || first.output, "a fail needs findings or output for the worker to act on");
        const [before, after] = [first, second].map(({ findings }) => String(findings.map(({ id }) => id).sort()));
        ensure(before === after, `ids must stay the same from lap to lap, but ${before} became ${after}`);
      },
    },
    {
      name: "passes once the fix is made",
      async run() {
        const outcome = await attempt((dir) => writeFiles(dir, sample.fix));
        const dropped = outcome.turns.flatMap((turn) => turn.dropped.map(({ path }) => path));
        ensure(dropped.length === 0, `the fix edits what the gate protects: ${dropped.join(", ")}`);
        ensure(outcome.status === "DONE", ending(outcome));
        ensure(outcome.laps === 1, "the gate passed the failing sample");
      },
    },
    rejects("fails a worker that deletes the files", (dir) => {
      for (const name of Object.keys(sample.failing)) rmSync(path.join(dir, name), { force: true });
    }),
    ...Object.entries(sample.cheats ?? {}).map(([name, files]) =>
      rejects(`fails the cheat: ${name}`, (dir) => writeFiles(dir, files)),
    ),
  ];
}

const worker = (edit: (dir: string) => void): Plugin => ({
  name: "conformance",
  apiVersion: 1,
  runners: {
    conformance: defineRunner({
      description: "Makes one edit and claims to be done.",
      options: z.strictObject({}),
      create: () => ({
        label: "conformance",
        meters: "nothing",
        async work({ dir }) {
          edit(dir);
          return { outcome: "finished", claimedDone: true };
        },
      }),
    }),
  },
});
