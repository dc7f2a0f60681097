// What the run has used of each bound, and who works and judges.
import {
  attemptsIn,
  type GraphState,
  lapsIn,
  lapsUsed,
  plural,
  showCount,
  showDuration,
  showMoney,
  showTotal,
  showWorkerSpend,
  spendByWorker,
  spentIn,
  type Total,
  totalOf,
} from "@bounded-loops/core/internal/model";
import type { ComponentChildren } from "preact";
import { statusOfNode } from "../graph/node-status.ts";
import { type FactRows, Facts, Tag } from "../parts/blocks.tsx";
import { showMoment, useSince } from "../parts/time.tsx";
import type { Folded, ShownStatus } from "./position.ts";
import { Sandbox } from "./settings-tab.tsx";

interface Use {
  label: string;
  used: Total;
  ceiling: number | null;
  /** Whether each node of a graph has a ceiling of its own. */
  isPerNode?: boolean;
  show(amount: number): string;
}

const exactly = (amount: number): Total => ({ amount, complete: true });

interface Props {
  run: Folded;
  shownStatus: ShownStatus;
  ticks: boolean;
  children: ComponentChildren;
}

export function Overview({ run, shownStatus, ticks, children }: Props) {
  const { state } = run;
  const sinceMs = useSince(ticks ? state.updatedAt : undefined);
  const bounds = run.kind === "loop" ? run.state.settings.bounds : ceilingsOf(run.state);
  const spent = (measure: "tokens" | "cost_usd") =>
    run.kind === "loop" ? totalOf(run.state, measure) : spentIn(attemptsIn(run.state), measure);
  // A process that died went on for some time after its last event.
  const time = { amount: state.clockMs + sinceMs, complete: shownStatus.status !== "INTERRUPTED" };
  const byWorker = run.kind === "loop" && spendByWorker(run.state)?.map(showWorkerSpend);
  const ofNodes = run.kind === "graph" ? Object.values(run.state.settings.nodes) : [];
  const isPerNode = (bound: keyof ReturnType<typeof ceilingsOf>) =>
    ofNodes.length > 0 && ofNodes.every((each) => each.bounds[bound] !== null);
  return (
    <section class="card rows" aria-label="Bounds and use">
      <div class="meters">
        <Meter {...progressOf(run)} show={showCount} />
        <Meter
          label="Time"
          used={time}
          ceiling={bounds.max_wallclock_s && bounds.max_wallclock_s * 1000}
          isPerNode={isPerNode("max_wallclock_s")}
          show={showDuration}
        />
        <Meter
          label="Tokens"
          used={spent("tokens")}
          ceiling={bounds.max_tokens}
          isPerNode={isPerNode("max_tokens")}
          show={showCount}
        />
        <Meter
          label="Cost"
          used={spent("cost_usd")}
          ceiling={bounds.max_cost_usd}
          isPerNode={isPerNode("max_cost_usd")}
          show={showMoney}
        />
      </div>
      <Facts across rows={[...factsOf(run), ["Started", showMoment(state.startedAt)]]} />
      {byWorker && <Facts across rows={[["Spent by", byWorker.map((line) => <div key={line}>{line}</div>)]]} />}
      {children}
    </section>
  );
}

/** The nodes of a graph that was made for a task share their caps on spend, so those hold for the whole run. */
function ceilingsOf({ plan, settings }: GraphState) {
  const shared = plan.title === undefined ? undefined : Object.values(settings.nodes)[0]?.bounds;
  return {
    max_wallclock_s: settings.max_wallclock_s,
    max_tokens: settings.max_tokens ?? shared?.max_tokens ?? null,
    max_cost_usd: settings.max_cost_usd ?? shared?.max_cost_usd ?? null,
  };
}

function progressOf({ kind, state }: Folded): Omit<Use, "show"> {
  if (kind === "loop")
    return { label: "Laps", used: exactly(lapsUsed(state)), ceiling: state.settings.bounds.max_iterations };
  const ended = [...state.nodes.values()].filter(({ outcome }) => outcome);
  return { label: "Nodes ended", used: exactly(ended.length), ceiling: state.nodes.size };
}

function factsOf({ kind, state }: Folded): FactRows {
  if (kind === "graph") {
    const passed = [...state.nodes.values()].filter((node) => statusOfNode(node, false).mark === "pass");
    return [
      ["Passed by a gate", `${showCount(passed.length)} of ${plural(state.nodes.size, "node")}`],
      ["Laps", showCount(lapsIn(attemptsIn(state)))],
      ["Repairs", state.plan.repair_budget > 0 && `${state.round} of ${state.plan.repair_budget}`],
      ["Nodes at once", state.settings.jobs > 1 && `up to ${state.settings.jobs}`],
    ];
  }
  return [
    ["Gate", <code>{state.plan.gate.label}</code>],
    ["Worker", <code>{state.settings.runner.label}</code>],
    [
      "Race",
      state.race && `${state.settings.race ?? 1} at once; the change shown is candidate ${state.race.current}'s`,
    ],
    ["Isolation", <Sandbox name={state.settings.sandbox} />],
  ];
}

function Meter({ label, used, ceiling, isPerNode, show }: Use) {
  const share = ceiling === null ? 0 : Math.min(1, used.amount / ceiling);
  const isSpent = share === 1 && label !== "Nodes ended";
  return (
    <div class="meter" data-meter={label}>
      <p class="muted">
        {label} {!used.complete && used.amount > 0 && <Tag tone="warn">lower bound</Tag>}
      </p>
      <p>
        <b>{showTotal(used, show)}</b>{" "}
        <span class="muted">
          {ceiling === null ? `ceiling: ${isPerNode ? "per node" : "none"}` : `of ${show(ceiling)}`}
        </span>
      </p>
      <div class={ceiling === null ? "track open" : "track"}>
        {share > 0 && <div class={isSpent ? "fill spent" : "fill live"} style={{ width: `${share * 100}%` }} />}
      </div>
    </div>
  );
}
