// What the workers and gates print, as `bl logs -f` shows it.
import type { LogEntry } from "@bounded-loops/core/internal/model";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { LogUpdate } from "../../protocol.ts";
import { ErrorMessage } from "../parts/blocks.tsx";
import type { Controls } from "../run/controls.ts";
import { query } from "./client.ts";
import { useSeen } from "./dialog-button.tsx";
import { usePoll } from "./poll.ts";

const EVERY_MS = 500;
const [MOST_ENTRIES, BRIEF_ENTRIES] = [1000, 20];

async function follow(run: string, last: LogUpdate | undefined): Promise<LogUpdate> {
  const update = await query("log", { run, from: last?.next });
  if (last?.next === update.next) return last;
  const entries = [...(update.isCut ? [] : (last?.entries ?? [])), ...update.entries];
  const isCut = update.isCut || Boolean(last?.isCut) || entries.length > MOST_ENTRIES;
  return { next: update.next, entries: entries.slice(-MOST_ENTRIES), isCut };
}

const sourceOf = ({ node, candidate, lap, by }: LogEntry) =>
  [node, candidate && `#${candidate}`, `lap ${lap}`, by].filter(Boolean).join(" · ");

export const Log: Controls["Log"] = ({ argument, isBrief }) => {
  const { run } = useSeen();
  const { value: log, problem } = usePoll<LogUpdate>((last) => follow(run, last), EVERY_MS);
  const box = useRef<HTMLDivElement>(null);
  const isFollowing = useRef(true);
  useLayoutEffect(() => {
    if (isFollowing.current) box.current?.scrollTo(0, box.current.scrollHeight);
  }, [log]);
  const entries = log?.entries.slice(isBrief ? -BRIEF_ENTRIES : 0) ?? [];
  const sources = entries.map(sourceOf);
  return (
    <section class="card" aria-label="Log">
      <div class="card-head">
        <h2>{isBrief ? "Happening now" : "What the workers and gates printed"}</h2>
        {!isBrief && log?.isCut && (
          <span class="muted small end">
            The start is left out: <code>bl logs {argument}</code>
          </span>
        )}
      </div>
      <ErrorMessage text={problem} />
      <div
        ref={box}
        class={isBrief ? "log brief" : "log"}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must be able to reach it
        tabIndex={0}
        onScroll={({ currentTarget: { scrollHeight, scrollTop, clientHeight } }) => {
          isFollowing.current = scrollHeight - scrollTop - clientHeight < 8;
        }}
      >
        {log && entries.length === 0 && <p class="muted">Nothing has been printed yet.</p>}
        {entries.map(({ by, text }, index) => (
          <div key={index}>
            <span class="muted">{sources[index] !== sources[index - 1] && sources[index]}</span>
            <pre class={by === "worker" ? undefined : "muted"}>{text.trimEnd()}</pre>
          </div>
        ))}
      </div>
    </section>
  );
};
