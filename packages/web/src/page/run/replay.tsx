import { showCount } from "@bounded-loops/core/internal/model";
import { useEffect, useState } from "preact/hooks";
import type { AnyEvent } from "../../protocol.ts";
import { eventName } from "./describe-event.ts";

const FRAME_MS = 250;
/** A long run plays in this many frames, taking several events at a time. */
const MAX_FRAMES = 120;

interface Props {
  events: readonly AnyEvent[];
  count: number;
  move(to: number): void;
}

export function Replay({ events, count, move }: Props) {
  const [isPlaying, setPlaying] = useState(false);
  const { length } = events;
  useEffect(() => {
    if (count === length) setPlaying(false);
    const step = () => move(count + Math.ceil(length / MAX_FRAMES));
    const timer = isPlaying && count < length ? setTimeout(step, FRAME_MS) : undefined;
    return () => clearTimeout(timer);
  }, [isPlaying, count, length]);

  function toggle() {
    if (count === length) move(1);
    setPlaying(!isPlaying);
  }
  const event = events[count - 1];
  const place = `${showCount(count)} of ${showCount(length)}: ${event ? eventName(event) : ""}`;
  return (
    <div class="replay">
      <button type="button" class="small" onClick={toggle}>
        {isPlaying ? "Pause" : "Replay"}
      </button>
      <input
        type="range"
        aria-label="Events replayed"
        aria-valuetext={place}
        min={1}
        max={length}
        value={count}
        onInput={(input) => {
          setPlaying(false);
          move(input.currentTarget.valueAsNumber);
        }}
      />
      <span class="muted clip">{place}</span>
    </div>
  );
}
