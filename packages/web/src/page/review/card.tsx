import type { ComponentChildren } from "preact";
import { Icon, type IconName, toneOf } from "../parts/icon.tsx";

interface Props {
  mark: IconName;
  title: string;
  buttons?: ComponentChildren;
  children?: ComponentChildren;
}

/** What a person is to decide on. Its buttons stay in view while they read. */
export const ReviewCard = ({ mark, title, buttons, children }: Props) => (
  <section class={`card rows review ${toneOf(mark)}`} aria-label={title}>
    <div class="card-head">
      <Icon mark={mark} />
      <h2>{title}</h2>
      {buttons}
    </div>
    {children}
  </section>
);
