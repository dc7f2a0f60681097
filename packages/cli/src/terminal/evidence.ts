// What an ending says of single tests, of what waits for a person, and of the edits that the result lacks.

import { type AnyRun, isGraph } from "@bounded-loops/core/internal/ledger";
import {
  describeAt,
  describeProof,
  describeTests,
  doubtsTitle,
  type Examination,
  isUnproven,
  lastJudgement,
  latestAttempt,
  latestTests,
  proposalsTitle,
  type RunState,
  someOf,
} from "@bounded-loops/core/internal/model";
import { fitted, quoted } from "./layout.ts";
import { plotLaps } from "./plot.ts";
import { type Line, oneLine, styled } from "./print.ts";

const MOST_SHOWN = 10;
const [SUMMARY_LINES, NODE_SUMMARY_LINES] = [30, 5];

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
  // A person has to read each unverified change before they accept it.
  const most = items.some(({ unverified }) => unverified) ? items.length : MOST_SHOWN;
  const shown = items
    .slice(0, most)
    .flatMap((item): Line[] => [
      `  ${oneLine(describeAt(item))}`,
      ...(item.code?.split("\n") ?? []).map((line): Line => [styled("dim", "    │ "), line]),
    ]);
  const more = items.length > most ? [`  and ${items.length - most} more`] : [];
  return [styled("yellow", title), ...shown, ...more];
}

export const describeLeftOut = ({ state, prefix }: Loop): Line[] =>
  section(
    `${prefix}Left out of the result:`,
    Array.from(state.leftOut, ([file, reason]) => ({ file, reason })),
  );

export function describeEvidence(loop: Loop): Line[] {
  const { state, prefix } = loop;
  const judgement = lastJudgement(state);
  const { proof, proposals = [], examinations = [] } = judgement ?? {};
  const { task_kind, held_out } = state.plan;
  const tests = [
    ...describeProof(proof, state.baseline?.verdict.set_aside),
    ...(task_kind === "implement"
      ? [
          `Hidden from the worker: ${someOf(held_out.map((glob) => glob.replace(/^\//, ""))) || "no test, since only a second new test file is held out"}`,
        ]
      : []),
    ...describeTests(latestTests(state)),
  ];
  const summary = quoted(state.summary, task_kind || !prefix ? SUMMARY_LINES : NODE_SUMMARY_LINES);
  const resultLap = state.laps.at(-1)?.revertedTo;
  return [
    ...plotLaps(state, prefix),
    ...(resultLap && !state.plan.measure
      ? [`${prefix}The result is that of lap ${resultLap}, the nearest to a pass.`]
      : []),
    ...section(`${prefix}${proposalsTitle(task_kind)}:`, proposals),
    ...tests.map((line) => prefix + oneLine(line)),
    ...(judgement && isUnproven(state.plan, judgement)
      ? [styled("yellow", `${prefix}Unproven: no test fails without the change`)]
      : []),
    ...section(
      `${prefix}The pass was not earned:`,
      examinations.filter(({ outcome }) => outcome === "failed"),
    ),
    ...section(`${prefix}${doubtsTitle(state.doubts?.all)}:`, state.doubts?.all ?? []),
    ...describeLeftOut(loop),
    ...(summary.length > 0 ? [`${prefix}The worker's summary (unverified):`, ...summary] : []),
  ].map((line) => fitted(line));
}
