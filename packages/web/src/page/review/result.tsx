// A run that is DONE, before and after its result is taken.
import { resultTreeOf } from "@bounded-loops/core/internal/model";
import type { RunBrief } from "../../protocol.ts";
import { pairOf } from "../../view-model/pairs.ts";
import { lapsOf, timeline } from "../../view-model/timeline.ts";
import { Diff } from "../loop/diff.tsx";
import { Plot } from "../loop/plot.tsx";
import { Tag } from "../parts/blocks.tsx";
import { showMoment } from "../parts/time.tsx";
import type { Controls } from "../run/controls.ts";
import type { Folded } from "../run/position.ts";
import { ReviewCard } from "./card.tsx";
import { Work } from "./work.tsx";

export const AppliedTag = ({ applied }: Pick<RunBrief, "applied">) =>
  applied.length > 0 ? <Tag tone="live">{applied.every(({ node }) => node) ? "partly applied" : "applied"}</Tag> : null;

function describe({ to, ts, node, branch }: RunBrief["applied"][number]): string {
  const where = branch
    ? `committed to the branch ${branch}`
    : to === "files"
      ? "applied to your files"
      : "written to a folder";
  return `${node ? `The work of ${node}` : "It"} was ${where} on ${showMoment(ts)}`;
}

export function Result({ run, brief, controls }: { run: Folded; brief: RunBrief; controls: Controls }) {
  const last = brief.applied.at(-1);
  if (last)
    return (
      <ReviewCard
        mark="note"
        title={describe(last)}
        buttons={brief.hasResult && <controls.Apply label="Apply again" />}
      />
    );
  if (!brief.hasResult) return null;
  const base = run.kind === "graph" && run.state.plan.repository?.base;
  const pair = base && pairOf(base, resultTreeOf(run.state));
  return (
    <ReviewCard mark="note" title="The result is ready to apply" buttons={<controls.Apply label="Apply" isPrimary />}>
      {/* The laps have the plot too, but the whole diff lies between. */}
      {run.kind === "loop" && run.state.plan.measure && (
        <div class="padded">
          <Plot state={run.state} laps={lapsOf(timeline(run.events)).filter(({ judgement }) => judgement)} />
        </div>
      )}
      {run.kind === "loop" && <Work loop={run.state} />}
      {pair && (
        <div class="lap-body">
          <Diff pair={pair} />
        </div>
      )}
    </ReviewCard>
  );
}
