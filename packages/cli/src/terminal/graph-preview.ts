import { plural, showDuration } from "@bounded-loops/core/internal/model";
import type { GraphPreview, WorstCase } from "@bounded-loops/graph";
import { facts, type Rows, type Section, showCaps } from "./layout.ts";
import { describePreview } from "./preview.ts";
import { type Line, noteLine, oneLine, styled } from "./print.ts";

export function describeWorstCase(worst: WorstCase): string[] {
  const { repair_rounds, attempts_per_round, total_attempt_slots, laps, seconds, tokens, cost_usd } = worst;
  return [
    `(1 + ${plural(repair_rounds, "repair")}) × ${attempts_per_round} = ${plural(total_attempt_slots, "attempt")}, with ${plural(laps, "lap")} inside`,
    `${showDuration(seconds * 1000)} of work, ${showCaps(tokens, cost_usd)}`,
  ];
}

/** Each node as a loop's preview shows it, without the rows that repeat the node above. */
export function sectionsOf({ nodes, jobs, worstCase, localHosts }: GraphPreview): Section[] {
  let above: Record<string, unknown> = {};
  const ofNodes = nodes.map(({ node, loop, notes }): Section => {
    const { rows, hints } = loop ? describePreview(loop) : { rows: {}, hints: [] };
    const isCommand = loop !== undefined && !node.spends;
    // A model that is asked for a reply edits nothing, so protection does not apply.
    const isAsked = node.spends && node.kind !== "loop";
    const { worker: command, gate, isolation, network, forwarded }: Rows = rows;
    const own: Rows = {
      ...(isCommand
        ? { command, gate, isolation, network, forwarded, "at most": showDuration(node.max_wallclock_s * 1000) }
        : rows),
      ...(isAsked && { protected: false }),
      attempts: node.max_attempts > 1 && String(node.max_attempts),
      repairs: node.repair ?? undefined,
      effect: node.fires ?? undefined,
    };
    const same = SHARED.filter((label) => own[label] && JSON.stringify(own[label]) === JSON.stringify(above[label]));
    if (loop) above = own;
    const shown = Object.fromEntries(Object.entries(own).filter(([label]) => !same.includes(label)));
    return {
      name: node.id,
      kind: node.kind,
      rows: { ...shown, "as above": same.join(", ") },
      hints: [...(isCommand || isAsked ? [] : hints.map(inKeys)), ...notes],
    };
  });
  const rows = {
    "at most": [...describeWorstCase(worstCase), `${plural(jobs, "node")} at once`],
    "local hosts": localHosts.join(", "),
  };
  return [...ofNodes, { name: "the whole run", rows, hints: [] }];
}

/** A single loop's flags are keys in a node. */
const inKeys = (hint: string) => hint.replace(/--(allow|forbid|scope)\b/g, "$1:").replace(":.", ".");

export const describeGraphPreview = (verb: string, preview: GraphPreview): Line[] => [
  styled("bold", oneLine(`${verb} the graph ${preview.name}`)),
  ...sectionsOf(preview).flatMap(({ name = "", kind, rows, hints }): Line[] => [
    kind ? [styled("cyan", name), styled("dim", ` (${kind})`)] : styled("cyan", name),
    ...facts(rows),
    ...hints.map(noteLine),
  ]),
  "",
];

const SHARED = [
  "billed to",
  "may fail",
  "plugins",
  "protected",
  "dependencies",
  "kept out",
  "isolation",
  "network",
  "forwarded",
];
