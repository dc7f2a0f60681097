import { stripVTControlCharacters } from "node:util";
import type { GateContext } from "@bounded-loops/core";
import { TEST_RUNNERS } from "./runners/index.ts";
import { streamSplitter } from "./streams.ts";
import { Tally } from "./tally.ts";
import type { Rule } from "./test-runner.ts";

/** No runner's own lines are longer, and the limit keeps the cost of matching one in bounds. */
const MAX_LINE = 1000;
const MAX_STREAMS = 2000;

export interface Reading {
  source: string;
  skipMarker: RegExp;
  tally: Tally;
}

/** Reads the output of `argv` line by line, for every runner that is known. */
export function outputReader(argv: readonly string[]) {
  const open = () =>
    TEST_RUNNERS.map((runner) => {
      const tally = new Tally();
      const rules: Rule[] = [];
      const end = runner.read?.((...rule) => rules.push(rule), tally, argv);
      return { runner, tally, rules, end };
    });
  const plain = open();
  const streams = new Map([["", plain]]);
  const split = streamSplitter();
  const cached = new Set<string>();
  // Nearly every line of a long output means nothing to any runner, and is turned away by this one test.
  const anyRule = new RegExp(
    `^(?:${plain.flatMap(({ rules }) => rules.map(([pattern]) => pattern.source.slice(1))).join("|")})`,
  );
  // The commonest flood is an endless loop that prints one line.
  let lastTurnedAway: string | undefined;

  return {
    line(printed: string): void {
      if (printed === lastTurnedAway) return;
      const cut = printed.slice(0, MAX_LINE);
      const [label, line] = split((cut.includes("\x1b") ? stripVTControlCharacters(cut) : cut).trimEnd());
      if (label && line.startsWith("cache hit")) cached.add(label);
      lastTurnedAway = anyRule.test(line) ? undefined : printed;
      if (lastTurnedAway !== undefined) return;
      if (!streams.has(label) && streams.size < MAX_STREAMS) streams.set(label, open());
      for (const { rules } of streams.get(label) ?? plain) {
        for (const [pattern, act] of rules) {
          const [matched, first = "", second = "", third = "", fourth = ""] = pattern.exec(line) ?? [];
          if (matched === undefined) continue;
          act(first, second, third, fourth);
          break;
        }
      }
    },

    /** The tally of each runner that gave a summary, by its source. Turbo replays a cached task's text, but no report. */
    async end(context: GateContext): Promise<Record<"printed" | "replayed", Map<string, Tally>>> {
      const [printed, replayed] = [new Map<string, Tally>(), new Map<string, Tally>()];
      for (const [label, stream] of streams) {
        const tallies = cached.has(label) ? replayed : printed;
        for (const { runner, tally, end } of stream) {
          await end?.(context);
          if (tally.runs > 0) tallies.set(runner.source, tallies.get(runner.source)?.absorb(tally) ?? tally);
        }
      }
      return { printed, replayed };
    },
  };
}
