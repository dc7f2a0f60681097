// One run, loop or graph. The monitor and the report differ only in what they pass to it.

import { isDemonstration } from "@bounded-loops/core/internal/model";
import { useEffect, useState } from "preact/hooks";
import type { Update } from "../../protocol.ts";
import { Graph } from "../graph/graph.tsx";
import { Laps } from "../loop/laps.tsx";
import { Tabs, Tag } from "../parts/blocks.tsx";
import { Icon, toneOf } from "../parts/icon.tsx";
import { AppliedTag } from "../review/result.tsx";
import { ChangesTab } from "./changes-tab.tsx";
import { type Controls, ControlsContext } from "./controls.ts";
import { LedgerTab } from "./ledger-tab.tsx";
import { Next } from "./next.tsx";
import { Notices } from "./notices.tsx";
import { Overview } from "./overview.tsx";
import { markOfRun, type ShownStatus, useFold } from "./position.ts";
import { Replay } from "./replay.tsx";
import { SettingsTab } from "./settings-tab.tsx";

interface Props {
  record: Omit<Update, "from">;
  /** Whether the record is being kept up to date, so that a live run's clock can be shown running. */
  ticks: boolean;
  controls?: Controls;
}

const TABS = ["Run", "Changes", "Log", "Settings", "Ledger"] as const;

export function RunView({ record, ticks, controls: given }: Props) {
  const { events, brief, chain } = record;
  const [replayed, setReplayed] = useState<number>();
  const [tab, setTab] = useState<(typeof TABS)[number]>("Run");
  const count = Math.min(replayed ?? events.length, events.length);
  const isLatest = count === events.length;
  const run = useFold(events, count);
  const { state } = run;
  const shownStatus: ShownStatus = isLatest ? brief : (state.ending ?? { status: "RUNNING", reason: "", cause: null });
  const isLive = shownStatus.status === "RUNNING";
  const controls = isLatest && brief.status !== "BROKEN" ? given : undefined;
  const mark = isLatest && brief.isUnjudged ? "unjudged" : markOfRun(shownStatus.status);
  const argument = record.argument ?? state.id;
  const isDemo = run.kind === "graph" ? isDemonstration(run.state) : brief.demonstration;

  useEffect(() => {
    document.title = `${brief.status} · ${brief.title} · bounded-loops`;
  }, [brief.status, brief.title]);

  return (
    <div class="stack">
      <div class="run-head">
        <Icon mark={mark} />
        <div>
          <h1>
            {brief.title} {state.id !== brief.title && <span class="muted">{state.id}</span>}
          </h1>
          <p class="status-line" role="status">
            <Tag tone={toneOf(mark)}>{shownStatus.status}</Tag> {isDemo && <Tag tone="warn">demonstration</Tag>}{" "}
            {isLatest && <AppliedTag applied={brief.applied} />} {!isLatest && <Tag tone="live">replay</Tag>}{" "}
            <span>{shownStatus.reason}</span>
          </p>
        </div>
        {controls && <controls.Header run={run} />}
      </div>
      {/* The monitor has the slider too, once there is nothing more to wait for. */}
      {(!given || brief.status !== "RUNNING" || !isLatest) && (
        <Replay events={events} count={count} move={(to) => setReplayed(to < events.length ? to : undefined)} />
      )}
      <Notices {...{ run, shownStatus, brief, chain, isDemo, controls }} />
      <Overview run={run} shownStatus={shownStatus} ticks={ticks && isLive && isLatest}>
        {controls && !isLive && <Next run={run} argument={argument} />}
      </Overview>
      {controls && isLive && tab !== "Log" && <controls.Log argument={argument} isBrief />}
      <Tabs
        label="Views of the run"
        names={TABS.filter((name) => given || name !== "Log")}
        chosen={tab}
        choose={setTab}
      />
      {tab === "Run" &&
        (run.kind === "loop" ? (
          <Laps state={run.state} events={run.events} isLive={isLive} />
        ) : (
          <ControlsContext.Provider value={controls}>
            <Graph state={run.state} events={run.events} isLive={isLive} />
          </ControlsContext.Provider>
        ))}
      {tab === "Changes" && <ChangesTab run={run} status={shownStatus.status} controls={controls} />}
      {tab === "Log" && given && <given.Log argument={argument} />}
      {tab === "Settings" && <SettingsTab run={run} />}
      {tab === "Ledger" && <LedgerTab events={run.events} chain={chain} isLive={brief.status === "RUNNING"} />}
    </div>
  );
}
