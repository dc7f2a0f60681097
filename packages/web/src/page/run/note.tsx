import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { AnyEvent } from "../../protocol.ts";
import { Icon } from "../parts/icon.tsx";
import { Clock } from "../parts/time.tsx";
import { describeEvent } from "./describe-event.ts";

/** In a graph: all that people have steered it with. Any other guidance that a node gets is the engine's own. */
export const SteeringContext = createContext<readonly string[] | undefined>(undefined);

export function Note({ event }: { event: AnyEvent }) {
  const { mark, title, text } = describeEvent(event, useContext(SteeringContext));
  return (
    <div class="note">
      <Icon mark={mark} />
      <p>
        <strong>{title}</strong> <span class="prose">{text}</span>
      </p>
      <Clock at={event.ts} />
    </div>
  );
}
