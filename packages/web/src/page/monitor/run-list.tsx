import { plural, showCount, showDuration, showMoney, showTotal } from "@bounded-loops/core/internal/model";
import { useState } from "preact/hooks";
import type { RunListing } from "../../protocol.ts";
import { ErrorMessage, Tag } from "../parts/blocks.tsx";
import { Icon, toneOf } from "../parts/icon.tsx";
import { Ago } from "../parts/time.tsx";
import { markOfRun } from "../run/position.ts";
import { query } from "./client.ts";
import { usePoll } from "./poll.ts";
import { Welcome } from "./welcome.tsx";

const EVERY_MS = 1500;
const PAGE = 100;

export const linkTo = (run: string): string => `#/runs/${encodeURIComponent(run)}`;

const wordsOf = (row: RunListing) =>
  "brief" in row ? `${row.name} ${row.brief.title} ${row.brief.status} ${row.brief.reason}` : `${row.name} broken`;

export function RunList() {
  const { value: runs, problem } = usePoll(() => query("runs", {}), EVERY_MS);
  const [filter, setFilter] = useState("");
  const [shown, setShown] = useState(PAGE);
  if (!runs) return <ErrorMessage text={problem} />;
  if (runs.length === 0) return <Welcome />;
  const found = runs.filter((row) => wordsOf(row).toLowerCase().includes(filter.trim().toLowerCase()));
  const count = (status: string) => runs.filter((row) => "brief" in row && row.brief.status === status).length;
  return (
    <>
      <div class="page-head">
        <h1>Runs</h1>
        <input
          type="search"
          aria-label="Filter runs"
          placeholder="Filter by name or status"
          onInput={(input) => setFilter(input.currentTarget.value)}
        />
      </div>
      <div class="card rows">
        <p class="card-head">
          <strong>{plural(found.length, "run")}</strong>
          <span class="muted end">
            {count("RUNNING")} running · {count("PAUSE")} paused
          </span>
        </p>
        {found.slice(0, shown).map((row) => (
          <Row key={row.name} row={row} />
        ))}
        {found.length > shown && (
          <button type="button" class="more" onClick={() => setShown(shown + PAGE)}>
            Show older runs ({showCount(found.length - shown)})
          </button>
        )}
      </div>
    </>
  );
}

function Row({ row }: { row: RunListing }) {
  const brief = "brief" in row ? row.brief : undefined;
  const status = brief?.status ?? "BROKEN";
  const mark = markOfRun(status);
  return (
    <a class="listed" href={linkTo(row.name)}>
      <Icon mark={mark} />
      <div>
        <p>
          <strong>{brief?.title ?? row.name}</strong> <Tag tone={toneOf(mark)}>{status}</Tag>{" "}
          {brief?.nodes !== undefined && <Tag>graph of {plural(brief.nodes, "node")}</Tag>}{" "}
          {brief?.demonstration && <Tag tone="warn">demonstration</Tag>}
        </p>
        <p class="muted small clip">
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
