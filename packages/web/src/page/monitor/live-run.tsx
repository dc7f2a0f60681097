import { useMemo } from "preact/hooks";
import type { Update } from "../../protocol.ts";
import { Notice } from "../parts/blocks.tsx";
import { RunView } from "../run/run-view.tsx";
import { type RunDataSource, SourceContext } from "../run/source.tsx";
import { query, useConnection } from "./client.ts";
import { CONTROLS } from "./controls.tsx";
import { RunDialogs } from "./dialog-button.tsx";
import { usePoll } from "./poll.ts";

const EVERY_MS = 500;

async function follow(run: string, last: Update | undefined): Promise<Update> {
  const cursor = last && { lines: last.chain.lines, head: last.chain.head };
  const update = await query("events", { run, cursor });
  if (!last || update.from === 0) return update;
  if (update.events.length > 0) return { ...update, events: [...last.events, ...update.events] };
  const isSame =
    JSON.stringify(update.brief) === JSON.stringify(last.brief) && update.chain.problem === last.chain.problem;
  return isSame ? last : { ...update, events: last.events };
}

export function LiveRun({ name: run }: { name: string }) {
  const { value: record, problem } = usePoll<Update>((last) => follow(run, last), EVERY_MS);
  const isOpen = useConnection().line === "open";
  const source = useMemo<RunDataSource>(
    () => ({
      blob: (blob) => query("blob", { run, blob }),
      diff: (pair) => query("diff", { run, ...pair }),
      checks: () => query("verify", { run }),
    }),
    [run, isOpen],
  );
  return (
    <SourceContext.Provider value={source}>
      <RunDialogs seen={{ run, head: record?.chain.head ?? "", status: record?.brief.status ?? "BROKEN" }}>
        {problem && (
          <>
            <h1>{run}</h1>
            <Notice mark="error" title="This run cannot be read">
              <p class="prose">{problem}</p>
            </Notice>
          </>
        )}
        {record && <RunView record={record} ticks={isOpen} controls={CONTROLS} />}
      </RunDialogs>
    </SourceContext.Provider>
  );
}
