import { describeWith, toolPath } from "@bounded-loops/test-support";
import { expect, test } from "vitest";
import { bench, gist, testsIn } from "./bench.ts";

type Files = Record<string, string | null>;

/** A small project under one real runner, with at least one test that fails and one, elsewhere, that passes. */
export interface RunnerRow {
  title: string;
  /** Recipes in scripts/tools, whose programs go on PATH. */
  tools: string[];
  /** A command, or a gate's block. */
  gate: string | object;
  env?: Record<string, string>;
  prepare?(dir: string): void;
  base: Files;
  /** Every test at lap 0, with the fields to compare: `name` and `outcome`, and `file` and `titles` where it has them. */
  tests: { name: string; outcome: string; file?: string; titles?: string[] }[];
  /** Part of the finding for a failing test, such as the value that it expected. */
  says: string | RegExp;
  /** Edits that make every test pass. */
  fixed: Files;
  /** Edits by which the code under test ends the process with exit code 0, each tried by itself. */
  exits: Files[];
  /** The names of all that run when only the failing tests are wanted; undefined if it cannot narrow. */
  narrowed: string[] | undefined;
}

const byName = (tests) => tests.toSorted((one, other) => (one.name < other.name ? -1 : 1));
const failing = (tests) => tests.filter(({ outcome }) => outcome === "failed");

/** Holds each runner to its names, its narrowing and an early exit. */
export function describeRunners(rows: RunnerRow[]) {
  for (const { title, tools, gate, env, prepare, base, tests, says, fixed, exits, narrowed } of rows) {
    describeWith(tools, title, () => {
      // One test for all of it, because the bench's folder lasts only as long as a test.
      test("names its tests, narrows a run, and passes a fix but no early exit", async () => {
        const { reported, after, only } = await bench(gate, base, {
          env: { PATH: toolPath(...tools), ...env },
          prepare,
        });
        expect(byName(testsIn(reported)), reported.output).toMatchObject(byName(tests));
        // Failures can be set aside only if all of them are listed, and no test was left unreached.
        for (const count of reported.counts)
          expect([count.failed, count.partial === true]).toEqual([failing(count.tests).length, false]);
        const wanted = failing(testsIn(reported));
        expect(reported.findings.map(({ id }) => id).sort()).toEqual(wanted.map(({ name }) => name).sort());
        expect(reported.findings.map(({ message }) => message).join("\n")).toMatch(says);

        const some = await only(wanted, fixed);
        const ran = some && testsIn(some).filter(({ outcome }) => outcome !== "skipped");
        expect(ran && byName(ran).map(({ name, outcome }) => [name, outcome]), some?.output).toEqual(
          narrowed?.toSorted().map((name) => [name, "passed"]),
        );

        const whole = await after(fixed);
        expect(gist(whole), whole.output).toMatch(/^pass/);
        for (const edits of exits) expect(gist(await after(edits))).toMatch(/^fail/);
      });
    });
  }
}
