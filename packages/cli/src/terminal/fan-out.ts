// How much each of a fan-out's workers read and returned.
import { type FanOut, shorten, showCount } from "@bounded-loops/core/internal/model";
import { table } from "./layout.ts";
import type { Line } from "./print.ts";

const MAX_ROWS = 20;

export function describeFanOut({ node_id, items, material_bytes, parent_context_bytes, ratio }: FanOut): Line[] {
  const rows = items.map(({ node_id: id, held_bytes, returned_bytes, summary }) => [
    id,
    showCount(held_bytes),
    showCount(returned_bytes),
    shorten(summary, 80),
  ]);
  // Rounded down, so that a ratio is never shown as better than it is.
  const shown =
    ratio === null ? "" : `, ${ratio < 10 ? Math.floor(ratio * 100) / 100 : showCount(Math.floor(ratio))} to 1`;
  return [
    "",
    ...(rows.length <= MAX_ROWS ? table(["ITEM", "BYTES HELD", "RETURNED", "SUMMARY (UNVERIFIED)"], rows) : []),
    `${node_id}: ${showCount(material_bytes)} bytes of material, ${showCount(parent_context_bytes)} of parent context${shown}`,
    "",
  ];
}
