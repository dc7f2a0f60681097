import type { Block, Markdown, Value } from "@bounded-loops/kit";

const LABEL = String.raw`(?:[Aa]ction(?: [Ii]tems?| [Pp]oint)?|ACTION(?: ITEMS?)?|AI|TODO|[Nn]ext [Ss]teps?)(?: #?\d+)?`;
const MARK = new RegExp(
  String.raw`^(?:\[[ xX]\]\s*)?(?:\[${LABEL}\](?::| -)?|(?=\[${LABEL}[ :-])|${LABEL}(?:\s?[:–—]+| - |(?= ?[(@]| [A-Z][a-z]+:))|\[[ xX]\])\s*`,
);
/** Under an "Action items" heading, a line with no bullet is an item if it starts with who is to act. */
const ASSIGNS = /^(?:@\S+|\p{Lu}\p{L}+(?: \p{Lu}[\p{L}.]*)?(?: to | will |: | [-–—] ))\s*\S/u;
const NO_ITEM = /^(?:none|n\/a|nothing|no (?:new )?action(?:s| items))\b.{0,20}$/i;
const BEFORE_TITLE =
  "new|open|agreed|outstanding|previous|pending|assigned|key|immediate|upcoming|(?:summary|review) of|\\p{L}+ (?:and|&)";
const AFTER_TITLE = "and|for|from|by|before|until|this|next|list|items?|tasks?|actions?|assign\\p{L}+|arising|review";
const OWNER = [
  "owners",
  "who",
  "assignee",
  "assigned to",
  "responsible",
  "lead",
  "dri",
  "action by",
  "by whom",
  "person responsible",
  "responsible person",
  "responsibility",
  "assigned",
  "assignees",
  "person",
  "member",
  "name",
  "pic",
];
const DUE = [
  "due date",
  "deadline",
  "when",
  "by when",
  "target date",
  "due by",
  "eta",
  "timeline",
  "timeframe",
  "completion date",
  "date due",
  "date",
];
const ACTION = [
  "action item",
  "action items",
  "actions",
  "action point",
  "task",
  "tasks",
  "task description",
  "next step",
  "to do",
  "follow up",
];
const LOOSELY = ["what", "description", "item"];

export const ATTENDANCE = /^(?:attend\w+|in attendance|present|participants|people|members|apologies|absent|chair)\b/i;

export interface Item {
  block: Block;
  /** Its sub-items, which may hold the owner and the date. */
  details: Block[];
  text: string;
  /** The name that a group of items is listed under. */
  group?: string;
  cells?: { owner: Value; due: Value };
}

export function itemsOf(minutes: Markdown, headings: string[]): Item[] {
  const names = headings.map((name) => name.replace(/[^\p{L}\p{N}]+/gu, "\\P{L}?")).join("|");
  const title = String.raw`^\P{L}*(?:(?:${BEFORE_TITLE}) )?(?:${names})s?(?:(?: (?:${AFTER_TITLE})\b| ?[^\p{L} ]).{0,30})?$`;
  const listed = listedBlocks(minutes, new RegExp(title, "iu"));
  const rollCall = listedBlocks(minutes, new RegExp(String.raw`${ATTENDANCE.source}(?: \S+)?\W*$`, "i"));
  const rowsBy = (names: string[]) =>
    new Map(minutes.rows({ action: names, "owner?": OWNER, "due?": DUE }).map((row) => [row.row.line, row]));
  const [anywhere, whereListed] = [rowsBy(ACTION), rowsBy([...ACTION, ...LOOSELY])];
  const items: Item[] = [];
  let group: Block | undefined;
  let open: Item | undefined;

  for (const [index, block] of minutes.blocks.entries()) {
    const { kind, depth, prose } = block;
    if (kind === "heading" || depth <= (open?.block.depth ?? 0)) open = undefined;
    if (group?.kind === "item" && depth <= group.depth) group = undefined;
    const row = kind === "row" && (listed.has(block) ? whereListed : anywhere).get(block.line);
    const isAttendee = rollCall.has(block) && !listed.has(block) && /^\[[ xX]\]/.test(prose);
    const marked = kind !== "heading" && !isAttendee && MARK.test(prose) && prose.replace(MARK, "") !== "";
    if (row) items.push({ block, details: [], text: row.action.text, cells: row });
    else if (open) open.details.push(block);
    else if (namesGroup(block, minutes.blocks[index + 1])) group = listed.has(block) ? block : undefined;
    else if (NO_ITEM.test(prose.replace(MARK, ""))) continue;
    else if (marked || (listed.has(block) && (kind === "item" || (kind === "paragraph" && ASSIGNS.test(prose))))) {
      open = { block, details: [], text: block.text.replace(/\s+/g, " ").replace(MARK, ""), group: group?.prose };
      items.push(open);
    }
  }
  return items;
}

function namesGroup({ kind, depth, prose }: Block, next: Block | undefined): boolean {
  if (kind === "heading") return true;
  const leads =
    next?.kind === "item" && next.depth > depth && !/^(?:owner|due|assign|deadline|who|when)/i.test(next.prose);
  return leads && !MARK.test(prose) && prose.split(" ").length <= 3;
}

/** The blocks under an "Action items" heading, or in the list or table that such a line leads into. */
function listedBlocks({ sections, blocks }: Markdown, titles: RegExp): Set<Block> {
  const headed = sections.filter(({ title, heading }) => heading.kind !== "item" && titles.test(title));
  const listed = new Set(headed.flatMap((section) => section.blocks));
  let lead: Block | undefined;
  for (const block of blocks) {
    if (lead && block.kind !== "heading" && (block.depth > lead.depth || block.kind === "row")) listed.add(block);
    else lead = titles.test(block.prose) && !/:./.test(block.prose) && block.kind !== "heading" ? block : undefined;
  }
  return listed;
}
