// Each status has a shape as well as a colour. A solid green tick is reserved for a gate's pass.

const CHECK = "M5 8.3l2 2 4-4.4";
const CROSS = "M5.7 5.7l4.6 4.6M10.3 5.7l-4.6 4.6";
const BANG = "M8 4.7v3.8M8 11.2v.1";

const MARKS = {
  pass: { tone: "good", disc: "solid", path: CHECK },
  unjudged: { tone: "good", disc: "ring", path: CHECK },
  fail: { tone: "bad", disc: "solid", path: CROSS },
  error: { tone: "bad", disc: "solid", path: BANG },
  warning: { tone: "warn", disc: "ring", path: BANG },
  waiting: { tone: "warn", disc: "solid", path: "M6.4 5.6v4.8M9.6 5.6v4.8" },
  running: { tone: "live", disc: "spin", path: "" },
  stopped: { tone: "plain", disc: "solid", path: "M6.3 6.3h3.4v3.4H6.3zM7 8h2" },
  skipped: { tone: "plain", disc: "ring", path: "M5.5 10.5l5-5" },
  pending: { tone: "plain", disc: "dashed", path: "" },
  note: { tone: "plain", disc: "ring", path: "M8 7.6v3.5M8 5v.1" },
} as const;

export type IconName = keyof typeof MARKS;
export type Tone = (typeof MARKS)[IconName]["tone"];

export const toneOf = (mark: IconName): Tone => MARKS[mark].tone;

/** It always has a text label, so it is hidden from screen readers. */
export function Icon({ mark }: { mark: IconName }) {
  const { tone, disc, path } = MARKS[mark];
  return (
    <svg class={`icon ${tone} ${disc}`} viewBox="0 0 16 16" aria-hidden="true">
      <circle cx="8" cy="8" r="7" />
      {disc === "spin" && <circle class="core" cx="8" cy="8" r="3" />}
      <path d={disc === "spin" ? "M8 1a7 7 0 0 1 7 7" : path} />
    </svg>
  );
}
