// What an ending says of single tests, of what waits for a person, and of the edits that the result lacks.
import { type AnyRun, isGraph } from "@bounded-loops/core/internal/ledger";
import {
  describeAt,
  describeTests,
  type Examination,
  lastJudgement,
  latestAttempt,
  latestTests,
  type RunState,
} from "@bounded-loops/core/internal/model";
import { type Line, oneLine, styled } from "./print.ts";

const MOST_SHOWN = 10;

interface Loop {
  state: RunState;
  /** What its lines start with: in a graph, its node. */
  prefix: string;
}

export function loopsOf(run: AnyRun): Loop[] {
  if (!isGraph(run)) return [{ state: run.state, prefix: "" }];
  return [...run.state.nodes].flatMap(([id, node]) => {
    const state = latestAttempt(node)?.loop;
    return state && node.node.kind === "loop" ? { state, prefix: `${id}: ` } : [];
  });
}

function section(title: string, items: readonly Partial<Examination>[]): Line[] {
  if (items.length === 0) return [];
  const shown = items
    .slice(0, MOST_SHOWN)
    .flatMap((item): Line[] => [
      `  ${oneLine(describeAt(item))}`,
      ...(item.code?.split("\n") ?? []).map((line): Line => [styled("dim", "    │ "), line]),
    ]);
  const more = items.length > MOST_SHOWN ? [`  and ${items.length - MOST_SHOWN} more`] : [];
  return [styled("yellow", title), ...shown, ...more];
}

export const describeLeftOut = ({ state, prefix }: Loop): Line[] =>
  section(
    `${prefix}Left out of the result:`,
    Array.from(state.leftOut, ([file, reason]) => ({ file, reason })),
  );

export function describeEvidence(loop: Loop): Line[] {
  const { state, prefix } = loop;
  const { proposals = [], examinations = [] } = lastJudgement(state) ?? {};
  return [
    ...describeTests(latestTests(state)).map((line) => prefix + oneLine(line)),
    ...section(`${prefix}Changes to old tests:`, proposals),
    ...section(
      `${prefix}The pass was not earned:`,
      examinations.filter(({ outcome }) => outcome === "failed"),
    ),
    ...section(`${prefix}Doubts about the pass:`, state.doubts?.all ?? []),
    ...describeLeftOut(loop),
  ];
}
