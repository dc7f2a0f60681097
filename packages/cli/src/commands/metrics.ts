import path from "node:path";
import { answerTo, type Bar, type JudgedCase, labelOf, mistakeIn, type Score, score } from "@bounded-loops/audit";
import { Refusal } from "@bounded-loops/core";
import { readAnyRun } from "@bounded-loops/core/internal/ledger";
import { shorten } from "@bounded-loops/core/internal/model";
import {
  findJudgedWork,
  findRunDir,
  hasLabels,
  labelledWorkOf,
  runDirs,
  saveLabel,
  type WorkChoice,
} from "@bounded-loops/core/internal/runs";
import { EXIT, type ExitCode } from "../exit.ts";
import { identity } from "../identity.ts";
import { type CommonOptions, locateRun, projectFor } from "../locate.ts";
import { table } from "../terminal/layout.ts";
import { type Line, oneLine, printResult } from "../terminal/print.ts";
import { barFrom, conclusion, describeScore, exitFor } from "../terminal/score.ts";

type RunSample = JudgedCase & { run_id: string; node: string; attempt: number; lap: number; gate: string };

export function metrics(flags: CommonOptions & Bar & { run?: string; node?: string }): ExitCode {
  const project = projectFor(flags);
  const dirs =
    flags.run === undefined ? runDirs(project).filter(hasLabels).reverse() : [findRunDir(project, flags.run)];
  const notes: string[] = [];
  const samples = dirs
    .flatMap((dir) => {
      try {
        return samplesIn(dir);
      } catch (error) {
        // Skipping a broken run could hide a miss of the bar.
        if (!(error instanceof Refusal) || flags.run !== undefined || barFrom(flags)) throw error;
        notes.push(`left out run ${path.basename(dir)}: ${error.message}`);
        return [];
      }
    })
    .filter(({ node }) => node === (flags.node ?? node));

  const bar = barFrom(flags);
  const result = score(samples, bar ?? {});
  const nodes = byNode(samples);
  const scores = { ...result, cleared: bar ? result.cleared : null, nodes, disagreements: samples.filter(mistakeIn) };
  printResult(flags, { subcommand: "graph metrics", ...scores, cases: samples, notes }, () =>
    samples.length === 0
      ? [...notes, "No labels were found. Add one with: bl graph label good --node NODE --run RUN"]
      : [
          ...describeScore(samples, result, notes),
          ...(nodes.length > 1 ? ["", ...describeNodes(nodes)] : []),
          ...(bar ? ["", conclusion(result)] : []),
        ],
  );
  return bar ? exitFor(result) : EXIT.done;
}

function samplesIn(dir: string): RunSample[] {
  const run = readAnyRun(dir);
  return labelledWorkOf(run).map(({ gate, judgement, label: { node, attempt, lap, label, note, by } }) => ({
    name: `${node}, attempt ${attempt}, lap ${lap} of run ${run.state.id}`,
    ...{ run_id: run.state.id, node, attempt, lap, gate, label, note, labelled_by: by },
    ...answerTo(judgement),
  }));
}

type NodeScore = Pick<RunSample, "node" | "gate"> & Pick<Score, "agreement" | "false_accepts" | "false_rejects">;

/** A rate over several gates can hide a poor one, so each is also scored alone. */
function byNode(samples: RunSample[]): NodeScore[] {
  const groups = new Map<string, { node: string; gate: string; own: RunSample[] }>();
  for (const sample of samples) {
    const { node, gate } = sample;
    const group = groups.get(`${node}\n${gate}`) ?? { node, gate, own: [] };
    group.own.push(sample);
    groups.set(`${node}\n${gate}`, group);
  }
  return Array.from(groups.values(), ({ node, gate, own }) => {
    const { agreement, false_accepts, false_rejects } = score(own, {});
    return { node, gate, agreement, false_accepts, false_rejects };
  });
}

const describeNodes = (nodes: NodeScore[]): Line[] =>
  table(
    ["node", "gate", "agreement", "false accepts", "false rejects"],
    nodes.map(({ node, gate, agreement, false_accepts, false_rejects }) => [
      node,
      shorten(gate, 40),
      ...[agreement, false_accepts, false_rejects].map(({ count, of }) => `${count} of ${of}`),
    ]),
  ).map((line) => ["  ", line].flat());

export function label(typed: string, flags: CommonOptions & WorkChoice & { run?: string; note?: string }): void {
  const word = labelOf(typed);
  if (!word) throw new Refusal(`a label is good or bad, got ${JSON.stringify(typed)}. A node goes after --node.`);
  const { run } = locateRun(flags.run, flags);
  const work = findJudgedWork(run, flags);
  const saved = saveLabel(run, work, { label: word, note: flags.note, by: identity() });
  const judged = answerTo(work.judgement);
  const mistake = mistakeIn({ ...judged, label: word });
  printResult(flags, { subcommand: "graph label", run_id: run.state.id, ...saved, ...judged }, () => [
    oneLine(`Labelled ${word}: ${saved.node}, attempt ${saved.attempt}, lap ${saved.lap} of run ${run.state.id}`),
    oneLine(`The gate's answer was ${judged.answer}${mistake ? `, so that is a ${mistake}` : ""}: ${judged.summary}`),
  ]);
}
