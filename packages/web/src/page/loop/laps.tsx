// A loop's timeline, with the plot of its failures. It serves a lone loop and a graph's node alike.
import { type Event, type RunState, showCount } from "@bounded-loops/core/internal/model";
import { useMemo, useState } from "preact/hooks";
import { type LapEntry, lapsOf, timeline } from "../../view-model/timeline.ts";
import { Note } from "../run/note.tsx";
import { Lap } from "./lap.tsx";
import { Plot } from "./plot.tsx";

const PAGE = 50;

interface Props {
  state: RunState;
  events: Event[];
  isLive: boolean;
}

export function Laps({ state, events, isLive }: Props) {
  const entries = useMemo(() => timeline(events), [events]);
  const laps = lapsOf(entries);
  const latest = laps.at(-1);
  // Until a person opens or closes a lap, the one that is open is a race's result, or the latest with something to show.
  const [chosen, setChosen] = useState<ReadonlySet<number>>();
  const ofResult =
    state.race &&
    state.ending &&
    laps.findLast(({ after, candidate }) => after === state.tree && candidate === state.race?.current);
  const open = chosen ?? new Set([(ofResult ?? laps.findLast(({ work, judgement }) => work ?? judgement))?.index ?? 0]);
  const [asked, setAsked] = useState(Number.POSITIVE_INFINITY);
  const first = Math.max(0, Math.min(asked, entries.length - PAGE));

  function toggle({ index }: LapEntry) {
    setChosen(new Set(open.has(index) ? [...open].filter((each) => each !== index) : [...open, index]));
  }
  function reveal(lap: LapEntry) {
    setChosen(new Set([lap.index]));
    setAsked(Math.min(asked, entries.indexOf(lap)));
    requestAnimationFrame(() => document.getElementById(`lap-${lap.index}`)?.focus());
  }
  return (
    <>
      <Plot state={state} laps={laps.filter(({ judgement }) => judgement)} reveal={reveal} />
      <div class="card rows">
        {first > 0 && (
          <button type="button" class="more" onClick={() => setAsked(first - PAGE)}>
            Show earlier ({showCount(first)})
          </button>
        )}
        {entries
          .slice(first)
          .map((entry) =>
            entry.kind === "note" ? (
              <Note key={entry.index} event={entry.event} />
            ) : (
              <Lap
                key={entry.index}
                lap={entry}
                state={state}
                isLive={isLive && (entry === latest || (entry.candidate !== undefined && !entry.work))}
                isOpen={open.has(entry.index)}
                toggle={() => toggle(entry)}
              />
            ),
          )}
      </div>
    </>
  );
}
