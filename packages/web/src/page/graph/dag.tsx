import type { GraphState } from "@bounded-loops/core/internal/model";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { Icon } from "../parts/icon.tsx";
import { BOX, draw } from "./layout.ts";
import { statusOfNode } from "./node-status.ts";

/** A graph is shrunk to fit only while its words stay readable. Past that, it scrolls. */
const READABLE = 0.78;
const [SMALLEST, LARGEST, STEP] = [0.05, 1.5, 1.25];

interface Props {
  state: GraphState;
  isLive: boolean;
  chosen: string;
  choose(id: string): void;
}

export function Dag({ state, isLive, chosen, choose }: Props) {
  const { width, height, boxes, edges } = useMemo(() => draw(state.nodes), [state.plan, state.nodes.size, state.round]);
  const frame = useRef<HTMLDivElement>(null);
  const [scale, setScale] = useState<number>();
  const zoom = (to: number) => setScale(Math.min(LARGEST, Math.max(SMALLEST, to)));
  const fitting = () => Math.min(1, (frame.current?.clientWidth ?? width) / width);
  useLayoutEffect(() => zoom(Math.max(READABLE, fitting())), [width]);
  const by = scale ?? 1;

  useLayoutEffect(() => {
    const [box, view] = [boxes.get(chosen), frame.current];
    if (!box || !view) return;
    const [x, y] = [(box.x + BOX.width / 2) * by, (box.y + BOX.height / 2) * by];
    const isOff = (at: number, start: number, size: number, margin: number) =>
      at - margin < start || at + margin > start + size;
    if (isOff(x, view.scrollLeft, view.clientWidth, (BOX.width * by) / 2)) view.scrollLeft = x - view.clientWidth / 2;
    if (isOff(y, view.scrollTop, view.clientHeight, (BOX.height * by) / 2)) view.scrollTop = y - view.clientHeight / 2;
  }, [chosen, by]);

  /** The graph is one stop for the Tab key. Arrows move to a parent, a child, or the next box in the column. */
  function move(event: KeyboardEvent) {
    const here = boxes.get(chosen) ?? { x: 0, y: 0 };
    const column = [...boxes].filter(([, { x }]) => x === here.x).sort(([, a], [, b]) => a.y - b.y);
    const row = column.findIndex(([id]) => id === chosen);
    const to = {
      ArrowLeft: edges.find((edge) => edge.to === chosen)?.from,
      ArrowRight: edges.find((edge) => edge.from === chosen)?.to,
      ArrowUp: column[row - 1]?.[0],
      ArrowDown: column[row + 1]?.[0],
    }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    choose(to);
    frame.current?.querySelectorAll("button")[[...boxes.keys()].indexOf(to)]?.focus();
  }

  /** Edges that look alike are one path, so that a large graph is still a small drawing. */
  const lines = (isNear: boolean, isConditional: boolean) => (
    <path
      class={`${isNear ? "near" : ""} ${isConditional ? "conditional" : ""}`}
      d={edges
        .filter(
          (edge) => (edge.from === chosen || edge.to === chosen) === isNear && edge.isConditional === isConditional,
        )
        .map(({ path }) => path)
        .join("")}
    />
  );
  return (
    <section class="card dag" aria-label="The graph">
      <div class="frame" ref={frame}>
        <div class="extent" style={{ width: `${width * by}px`, height: `${height * by}px` }}>
          <div class="canvas" style={{ width: `${width}px`, height: `${height}px`, transform: `scale(${by})` }}>
            <svg class="edges" width={width} height={height} aria-hidden="true">
              {lines(false, false)}
              {lines(false, true)}
              {lines(true, false)}
              {lines(true, true)}
            </svg>
            {Array.from(state.nodes, ([id, node]) => {
              const { mark, status, verdict } = statusOfNode(node, isLive);
              const { x, y } = boxes.get(id) ?? { x: 0, y: 0 };
              return (
                <button
                  key={id}
                  type="button"
                  class={`box ${status}`}
                  style={{ left: `${x}px`, top: `${y}px`, width: `${BOX.width}px`, height: `${BOX.height}px` }}
                  title={`${id}: ${node.item?.label ?? node.node.kind}`}
                  aria-current={id === chosen}
                  tabIndex={id === chosen ? 0 : -1}
                  onClick={() => choose(id)}
                  onKeyDown={move}
                >
                  <Icon mark={mark} />
                  <strong class="clip">{id}</strong>
                  <span class="muted clip">
                    {status} · {verdict}
                  </span>
                </button>
              );
            })}
          </div>
        </div>
      </div>
      <div class="zoom">
        <span class="muted small legend">
          A solid tick is a gate's pass.{" "}
          {edges.some(({ isConditional }) => isConditional) && "A dashed edge is taken on a failure or a skip."}
        </span>
        <button type="button" class="small" onClick={() => zoom(fitting())}>
          Fit
        </button>
        <button type="button" class="small" aria-label="Zoom out" onClick={() => zoom(by / STEP)}>
          −
        </button>
        <button type="button" class="small" aria-label="Zoom in" onClick={() => zoom(by * STEP)}>
          +
        </button>
      </div>
    </section>
  );
}
