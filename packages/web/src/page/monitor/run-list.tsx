import { plural, showCount, showDuration, showMoney, showTotal } from "@bounded-loops/core/internal/model";
import { useState } from "preact/hooks";
import type { RunListing } from "../../protocol.ts";
import { matches } from "../../view-model/search.ts";
import { ErrorMessage, Tag } from "../parts/blocks.tsx";
import { Icon, toneOf } from "../parts/icon.tsx";
import { Ago } from "../parts/time.tsx";
import { AppliedTag } from "../review/result.tsx";
import { markOfRun } from "../run/position.ts";
import { query } from "./client.ts";
import { usePoll } from "./poll.ts";
import { Welcome } from "./welcome.tsx";

const EVERY_MS = 1500;
const [FIRST_SHOWN, PAGE] = [15, 100];

export const linkTo = (run: string): string => `#/runs/${encodeURIComponent(run)}`;

/** What people call a status, where that is not its name with another ending. */
const ALSO_CALLED: Record<string, string | undefined> = {
  DONE: "finished passed succeeded",
  HALT: "failed",
  PAUSE: "waiting",
  KILLED: "stopped cancelled",
  INTERRUPTED: "died crashed",
  ERROR: "failed",
};

function wordsOf(row: RunListing): string {
  if (!("brief" in row)) return `${row.name} broken`;
  const { title, status, reason, need, applied } = row.brief;
  return [row.name, title, status, ALSO_CALLED[status], reason, need, applied.length > 0 ? "applied" : ""].join(" ");
}

const GROUPS = ["Needs you", "Ready to apply", "Running", "Other runs"] as const;

function groupOf(row: RunListing): (typeof GROUPS)[number] {
  if (!("brief" in row)) return "Other runs";
  const { status, need, hasResult, applied } = row.brief;
  // Work that was taken as it stood needs nothing more.
  if (status !== "RUNNING" && applied.some(({ node }) => !node)) return "Other runs";
  return need ? "Needs you" : hasResult ? "Ready to apply" : status === "RUNNING" ? "Running" : "Other runs";
}

export function RunList() {
  const { value: runs, problem } = usePoll(() => query("runs", {}), EVERY_MS);
  const [filter, setFilter] = useState("");
  if (!runs) return <ErrorMessage text={problem} />;
  if (runs.length === 0) return <Welcome />;
  const found = runs.filter((row) => matches(wordsOf(row), filter));
  return (
    <>
      <div class="page-head">
        <h1>Runs</h1>
        <input
          type="search"
          aria-label="Filter runs"
          placeholder="Filter by task or status"
          onInput={(input) => setFilter(input.currentTarget.value)}
        />
      </div>
      {found.length === 0 && <p class="card blank">Nothing matches.</p>}
      {GROUPS.map((title) => (
        <Group key={title} title={title} rows={found.filter((row) => groupOf(row) === title)} />
      ))}
    </>
  );
}

function Group({ title, rows }: { title: (typeof GROUPS)[number]; rows: RunListing[] }) {
  const [shown, setShown] = useState(FIRST_SHOWN);
  return rows.length === 0 ? null : (
    <section class="card rows" aria-label={title}>
      <h2 class="card-head">
        {title} <span class="muted">{showCount(rows.length)}</span>
      </h2>
      {rows.slice(0, shown).map((row) => (
        <Row key={row.name} row={row} isWaiting={title === "Needs you"} />
      ))}
      {rows.length > shown && (
        <button type="button" class="more" onClick={() => setShown(shown + PAGE)}>
          Show older runs ({showCount(rows.length - shown)})
        </button>
      )}
    </section>
  );
}

function Row({ row, isWaiting }: { row: RunListing; isWaiting: boolean }) {
  const brief = "brief" in row ? row.brief : undefined;
  const status = brief?.status ?? "BROKEN";
  const mark = brief?.isUnjudged ? "unjudged" : markOfRun(status);
  return (
    <a class="listed" href={linkTo(row.name)}>
      <Icon mark={mark} />
      <div>
        <p>
          <strong>{brief?.title ?? row.name}</strong> <Tag tone={toneOf(mark)}>{status}</Tag>{" "}
          {brief?.nodes !== undefined && <Tag>graph of {plural(brief.nodes, "node")}</Tag>}{" "}
          {brief?.demonstration && <Tag tone="warn">demonstration</Tag>}{" "}
          {brief && <AppliedTag applied={brief.applied} />}
        </p>
        <p class="muted small clip">
          {isWaiting && <b class="need">{brief?.need} · </b>}
          {row.name} · {"brief" in row ? row.brief.reason : row.unreadable}
        </p>
      </div>
      {brief && (
        <div class="muted small figures">
          <Ago at={brief.updated_at} />
          <span>
            {plural(brief.laps, "lap")} · {showDuration(brief.spent.seconds * 1000)} · cost{" "}
            {showTotal(brief.spent.cost_usd, showMoney)}
          </span>
        </div>
      )}
    </a>
  );
}
