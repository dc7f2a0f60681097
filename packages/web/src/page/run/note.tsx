import type { AnyEvent } from "../../protocol.ts";
import { Icon } from "../parts/icon.tsx";
import { Clock } from "../parts/time.tsx";
import { describeEvent } from "./describe-event.ts";

export function Note({ event }: { event: AnyEvent }) {
  const { mark, title, text } = describeEvent(event);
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
