import { mkdtemp } from "node:fs/promises";
import path from "node:path";
import type { Exit, GateContext, TestResult } from "@bounded-loops/core";
import { Excerpt } from "./excerpt.ts";
import { outputReader, type Reading } from "./reader.ts";
import { TEST_RUNNERS } from "./runners/index.ts";
import { Tally } from "./tally.ts";
import type { Lines, Request, TestRunner } from "./test-runner.ts";
import { variablesFor } from "./variables.ts";

export interface Counted extends Exit {
  readings: Reading[];
}

export type Wanted = readonly (TestResult & { source: string })[];

/** One gate's way to run a command and learn what became of its tests. */
export interface Counter {
  all(argv: string[], context: GateContext): Promise<Counted>;
  /** Undefined, and nothing is run, unless every runner with a wanted test can narrow its run. `wrap` starts the command. */
  only(argv: string[], context: GateContext, wanted: Wanted, wrap?: string[]): Promise<Counted | undefined>;
}

export function counter(): Counter {
  // The tree is searched once: doing so on every lap would make a lap's cost follow the size of the repository.
  let likely: TestRunner[] | undefined;

  async function ask(argv: string[], context: GateContext, wanted?: Wanted) {
    likely ??= TEST_RUNNERS.filter(
      ({ reporter }) => reporter && context.files.some((file) => reporter.sign.test(file)),
    );
    const requests = new Map<string, Request>();
    if (likely.length === 0) return requests;
    const folder = await mkdtemp(path.join(context.scratch, "tests-"));
    for (const { source, reporter } of likely) {
      const only = wanted?.filter((test) => test.source === source);
      const request = await reporter?.ask({ argv, folder, only }, context);
      if (request) requests.set(source, request);
    }
    return requests;
  }

  return {
    all: async (argv, context) => runAndCount(argv, await ask(argv, context), context),
    async only(argv, context, wanted, wrap) {
      const requests = (await ask(argv, context, wanted)).set("", { wrap });
      const narrows = wanted.length > 0 && wanted.every(({ source }) => requests.get(source)?.narrows);
      return narrows ? runAndCount(argv, requests, context) : undefined;
    },
  };
}

async function runAndCount(command: string[], bySource: Map<string, Request>, context: GateContext): Promise<Counted> {
  const requests = [...bySource.values()];
  // The engine's own excerpt would fill up with the names that were asked for, and lose the failures among them.
  const excerpt = new Excerpt(128 * 1024);
  const everything: Lines = { add: (line) => excerpt.add(line), end() {} };
  const quiet = [...new Set(requests.flatMap(({ quieten }) => quieten ?? []))].reduce(
    (next, each) => each(next),
    everything,
  );
  const quietened = quiet !== everything;

  const reader = outputReader(command);
  const argv = [...requests.flatMap(({ wrap = [] }) => wrap), ...(requests.find(({ argv }) => argv)?.argv ?? command)];
  const exit = await context.exec(argv, {
    env: variablesFor(requests, context),
    log: true,
    onLine(line) {
      reader.line(line);
      if (quietened) quiet.add(line);
    },
  });
  quiet.end();

  const { printed, replayed } = await reader.end(context);
  const readings: Reading[] = [];
  for (const { source, skipMarker } of TEST_RUNNERS) {
    const live = (await bySource.get(source)?.report?.(exit, printed.get(source))) ?? printed.get(source);
    const tally = (live ?? new Tally()).absorb(replayed.get(source) ?? new Tally());
    if (tally.runs > 0) readings.push({ source, skipMarker, tally });
  }
  return { code: exit.code, output: quietened && readings.length > 0 ? String(excerpt) : exit.output, readings };
}
