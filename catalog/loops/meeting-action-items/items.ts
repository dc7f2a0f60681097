import type { Block, Markdown, Value } from "@bounded-loops/kit";

const MARK = /^(?:\[[ xX]\]\s*|(?:[Aa]ction(?: [Ii]tem)?|ACTION(?: ITEM)?|AI|TODO)(?: #?\d+)?\s?[:–—]\s*)/;
const OWNER = ["owners", "who", "assignee", "assigned to", "responsible", "lead", "dri", "action by", "by whom"];
const DUE = ["due date", "deadline", "when", "by when", "target date", "due by", "eta", "date"];
const ACTION = ["action item", "action items", "actions", "action point", "task", "next step", "to do", "follow up"];
const LOOSELY = ["what", "description", "item"];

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
  const lead = "(?:(?:new|open|agreed|outstanding|previous|decisions (?:and|&)) )?";
  const listed = listedBlocks(minutes, new RegExp(`^\\P{L}*${lead}(?:${names})s?(?!\\p{L}).{0,30}$`, "iu"));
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
    const marked = kind !== "heading" && MARK.test(prose) && prose.replace(MARK, "") !== "";
    if (row) items.push({ block, details: [], text: row.action.text, cells: row });
    else if (open) open.details.push(block);
    else if (namesGroup(block, minutes.blocks[index + 1])) group = listed.has(block) ? block : undefined;
    else if (marked || (kind === "item" && listed.has(block))) {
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
