// What the agent is told when a stop is blocked, and what the person is told when one is let through.
import type { judgeInPlace } from "@bounded-loops/core/internal/engine";
import {
  DOUBTED,
  describeAt,
  describeDropped,
  describeTests,
  describeVerdict,
  type Examination,
  inline,
  plural,
  sections,
  someOf,
} from "@bounded-loops/core/internal/model";
import type { Armed } from "./armed.ts";

type Check = Awaited<ReturnType<typeof judgeInPlace>>;

const MOST_SHOWN = 10;

export function feedback({ plan, blocks, maxBlocks }: Armed, { verdict, tests, dropped }: Check): string {
  const count = `block ${blocks} of ${maxBlocks}`;
  if (verdict.status === "pass") return `bounded-loops: not done yet (${count}). ${DOUBTED}`;
  const next =
    blocks < maxBlocks
      ? "Fix the cause, and do not weaken, skip or work around the checks."
      : "Fix the cause or, if you cannot, say plainly that the gate still fails.";
  const howToAsk = 'If you need a fact or a decision from the person, run bl hook disarm "your question", and ask it.';
  const aside = [...(tests?.known.names ?? []), ...(tests?.flaky.names ?? [])];
  return [
    `bounded-loops: not done, since ${inline(plan.gate.label)} fails (${count}). ${next} ${howToAsk}`,
    sections({
      "What the gate says": describeVerdict(verdict),
      "Tests that are known to fail or are flaky, through no change of yours": someOf(aside, 20),
      "Edits that the gate was not shown": describeDropped(dropped),
    }),
  ].join("\n\n");
}

/** `isDoubtNew` is false if the doubts are about an earlier pass. */
export function ending({ blocks, doubts = [] }: Armed, check: Check, isDoubtNew: boolean): string {
  const { verdict, tests, proposals = [], dropped } = check;
  const passed = doubts.length + proposals.length > 0 ? "NOT A PLAIN PASS, so review it yourself" : "PASSED";
  const outcome = verdict.status === "pass" ? passed : `NOT PASSED after ${plural(blocks, "block")}`;
  const unseen = someOf(dropped.map(({ path }) => path));
  const caveat = unseen && ` It judged without the edits to these protected files, which you still have: ${unseen}.`;
  return [
    `bounded-loops: ${outcome}: ${inline(verdict.summary)}.${caveat}`,
    ...describeTests(tests),
    ...listed("Changes to old tests:", proposals),
    ...listed(`Doubts about ${isDoubtNew ? "the" : "an earlier"} pass:`, doubts),
  ].join("\n");
}

function listed(title: string, items: readonly Partial<Examination>[]): string[] {
  const shown = items
    .slice(0, MOST_SHOWN)
    .flatMap((item) => [
      `- ${describeAt(item)}`,
      ...(item.code?.split("\n") ?? []).map((line) => `  | ${inline(line)}`),
    ]);
  const more = items.length > MOST_SHOWN ? [`- and ${items.length - MOST_SHOWN} more`] : [];
  return items.length > 0 ? [title, ...shown, ...more] : [];
}
