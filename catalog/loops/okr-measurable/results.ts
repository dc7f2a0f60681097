import { type Block, type Data, datesIn, type Input, type Markdown, type Value } from "@bounded-loops/kit";

const STATEMENT = ["key result", "key results", "kr", "title", "name", "text", "description", "result", "metric"];
const TARGET = ["target value", "goal", "to"];
const UNIT = ["units", "uom", "unit of measure"];
const DUE = ["due date", "deadline", "by", "target date", "end date", "quarter"];
const NOTES = ["note", "comment", "comments"];
const PERIOD = ["due", ...DUE, "period", "cycle", "timeframe"];
const COLUMNS = { "key result": ["key results", "kr"], "notes?": NOTES, "target?": TARGET, "unit?": UNIT, "due?": DUE };

export interface KeyResult {
  statement: Value | Block;
  /** In Markdown, its own words with those of its sub-items or of the other cells of its row. */
  wording?: string;
  /** Where it has a field or a column for them, even a blank one. */
  target?: Value;
  unit?: Value;
  due?: Value;
  /** What its objective or the file's headings say of the due date. */
  inherited?: string;
  /** In a record with notes: its fields, whether it has them or not. */
  fields?: Record<"notes" | "target" | "unit" | "due", Value>;
}

export async function keyResultsOf(file: Input): Promise<KeyResult[]> {
  if (/\.(?:md|markdown|txt)$/i.test(file.name)) return inProse(await file.markdown());
  if (!/\.(?:[ct]sv|xlsx)$/i.test(file.name)) {
    const data = await file.data();
    return data.walk().flatMap((objective) => inObjective(objective, data.get("quarter", ...PERIOD).text));
  }
  const table = await file.table(COLUMNS);
  return table.rows.map((row) => {
    const cell = (name: "target" | "unit" | "due") => (table.has(name) ? row[name] : undefined);
    return { statement: row["key result"], target: cell("target"), unit: cell("unit"), due: cell("due"), fields: row };
  });
}

function inObjective(objective: Data, period: string): KeyResult[] {
  const inherited = objective.get("due", ...PERIOD).text || period;
  return objective.getAll("key results", "krs").flatMap((list) => {
    if (list.blank) list.fail("no-key-results", `${list.label} is empty. Give the objective its key results.`);
    return list.items.map((item) => {
      if (item.kind !== "object") return { statement: item, inherited };
      const [target, unit, due] = [
        ["target", ...TARGET],
        ["unit", ...UNIT],
        ["due", ...DUE],
      ].map((names) => item.getAll(...names)[0]);
      const fields = {
        notes: item.get("notes", ...NOTES),
        target: target ?? item.get("target"),
        unit: unit ?? item.get("unit"),
        due: due ?? item.get("due"),
      };
      return { statement: item.get("key result", ...STATEMENT, "id"), target, unit, due, inherited, fields };
    });
  });
}

const LABEL =
  /^[^\p{L}\d]*(?:x\] )?(?:[\d.]+ )?(?:O\d+[-. ]?)?(?:KR|key result)(?![a-z])[ #-]?[\d.]*\s?[:.)–—-]?(?: |$)/iu;
const OBJECTIVE = /^[\W\d]*(?:objective\b(?!s)|O\d+\b)/i;
const LIST_TITLE = /^[\W\d]*(?:key results?|KRs)(?: \(.*\)| for .*)?\W*$/i;
const OTHER_TITLE = /^\W*(?:(?:key )?initiatives|notes|projects|risks|tasks|action items)\b/i;
/** A line that tells more of the key result above it. */
const DETAIL =
  /^\W*(?:owner|status|why|baseline|current|target|metric|measure\w*|how \w+ measured?|due(?: date)?|deadline|notes?|progress|score|source|rationale|confidence|evidence|next steps)\s?:/i;
const AIM = /^\W*(?:target|metric|due(?: date)?|deadline)\s?:/i;
const PERIOD_LINE =
  /(?:^|[|·] )\W*(?:period|quarter|cycle|time ?(?:frame|line)|horizon|deadline|due(?: date)?|target date)\s?:(.*)/gim;

function inProse(document: Markdown): KeyResult[] {
  const blocks = document.blocks.filter(({ kind }) => kind !== "row" && kind !== "code");
  const found = [...inRows(document), ...inLists(blocks)];
  // Where nothing is labelled, the headings are the objectives and their lists the key results.
  const isTitled = /\bOKRs?\b|key results/i.test(blocks[0]?.text ?? "");
  const unlabelled = blocks.filter(({ kind, depth }) => isTitled && kind === "item" && depth === 1);
  const results: KeyResult[] = found.length > 0 ? found : unlabelled.map((statement) => ({ statement }));
  const top = blocks.filter(({ line = 0 }) => results.every(({ statement }) => line < (statement.line ?? 0)));
  const stated = top.flatMap(({ text }) => [...text.matchAll(PERIOD_LINE)].map(([, period]) => period));
  return results.map((result) => ({
    ...result,
    inherited: [result.inherited, periodAt(document, result.statement.line), ...stated].join("; "),
  }));
}

const periodAt = ({ sections, frontmatter }: Markdown, line: number | undefined) =>
  [
    ...sections.filter(({ blocks }) => blocks.some((block) => block.line === line)).map(({ title }) => title),
    frontmatter.get("quarter", ...PERIOD, "title").text,
  ]
    // A day in a heading is more likely that of writing than a deadline.
    .map((title) => datesIn(title, { yearless: true }).reduce((rest, date) => rest.replace(date, ""), title))
    .join("; ");

function inRows(document: Markdown): KeyResult[] {
  const filled = (cell: Value) => (cell.blank ? undefined : cell);
  return document
    .rows({ ...COLUMNS, "wording?": ["description", "metric", "measure", "result", "outcome", "measurable outcome"] })
    .map((row) => {
      for (const cell of [row.target, row.unit, row.due]) if (cell.blank) cell.mayChange();
      // A column of numbers such as KR1 leaves the wording to another.
      const isNumber = /^(?:KR)?[ #-]?[\d.]+$/i.test(row["key result"].text);
      const statement = (isNumber && (filled(row.wording) ?? filled(row.target))) || row["key result"];
      const cells = statement === row.target ? [statement] : [statement, row.target];
      const whole =
        isNumber && statement === row["key result"] && document.blocks.find(({ line }) => line === row.row.line);
      const wording = whole ? whole.text : cells.flatMap(({ text }) => text || []).join(": ");
      return { statement, wording, target: filled(row.target), unit: filled(row.unit), due: filled(row.due) };
    });
}

function inLists(blocks: Block[]): KeyResult[] {
  const results: KeyResult[] = [];
  let [lead, inherited]: [Block | undefined, string | undefined] = [undefined, undefined];
  let open: { result: KeyResult; block: Block } | undefined;
  for (const [index, block] of blocks.entries()) {
    const lines = block.text.split("\n");
    const isObjective = OBJECTIVE.test(block.prose);
    const isLead = isObjective || LIST_TITLE.test(block.prose);
    if (isObjective) inherited = /\b(?:by|due)\b.*/i.exec(lines[0] ?? "")?.[0];
    if (isLead) [lead, open] = [block, undefined];
    // Key results on lines of their own, with no bullets, are one paragraph.
    const labelled = block.text
      .split(/\n(?=\W*(?:KR|key result))/i)
      .filter((line) => LABEL.test(line) && !LIST_TITLE.test(line));
    const isUnder = open && (open.block.kind !== "item" || block.depth > open.block.depth) && block.kind !== "heading";
    const isListed = lead && block.kind === "item" && block.depth === (lead.kind === "item" ? lead.depth + 1 : 1);
    if (labelled.length > 0 || (isListed && !isLead && !isUnder && !DETAIL.test(block.prose))) {
      for (const wording of labelled.length > 0 ? labelled : [block.text]) {
        open = { result: { statement: block, wording, inherited }, block };
        results.push(open.result);
      }
    } else if (isLead) continue;
    else if (block.kind === "heading" || OTHER_TITLE.test(block.prose)) [lead, open] = [undefined, undefined];
    else if (open) {
      const isBody = blocks[index - 1] === open.block && open.block.kind === "heading";
      const said = lines.filter((line) => AIM.test(line) || (isBody && !DETAIL.test(line)));
      open.result.wording = [open.result.wording, ...said].join("; ");
    }
  }
  return results;
}
