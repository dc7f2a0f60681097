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

function inProse(document: Markdown): KeyResult[] {
  const filled = (cell: Value) => (cell.blank ? undefined : cell);
  const periodAt = (line: number | undefined) =>
    [
      ...document.sections
        .filter(({ blocks }) => blocks.some((block) => block.line === line))
        .map(({ title }) => title),
      document.frontmatter.get("quarter", ...PERIOD, "title").text,
    ]
      // A day in a heading is more likely that of writing than a deadline.
      .map((title) => datesIn(title, { yearless: true }).reduce((rest, date) => rest.replace(date, ""), title))
      .join("; ");
  const results: KeyResult[] = document.rows(COLUMNS).map((row) => {
    for (const cell of [row.target, row.unit, row.due]) if (cell.blank) cell.mayChange();
    return { statement: row["key result"], target: filled(row.target), unit: filled(row.unit), due: filled(row.due) };
  });
  const labelled = (block: Block) => /^(?:\[.\] )?(?:KR ?[\d.]*|key result ?[\d.]*)\s?[:.)–—-]? \S/i.test(block.prose);
  let [lead, inherited]: [Block | undefined, string | undefined] = [undefined, undefined];
  for (const block of document.blocks.filter(({ kind }) => kind !== "row" && kind !== "code")) {
    const isObjective = /^[\W\d]*(?:objective\b|O\d+\b)/i.test(block.prose);
    if (isObjective) inherited = /\b(?:by|due)\b.*/i.exec(block.prose)?.[0];
    if (isObjective || /^key results:?$/i.test(block.prose)) lead = block;
    else if (labelled(block)) results.push({ statement: block, inherited });
    else if (block.kind === "heading" || /^(?:initiatives|notes|projects|risks)\b/i.test(block.prose)) lead = undefined;
    else if (lead && block.kind === "item" && block.depth === (lead.kind === "item" ? lead.depth + 1 : 1)) {
      if (!/^(?:owner|status|why)\s?:/i.test(block.prose)) results.push({ statement: block, inherited });
    }
  }
  return results.map((result) => ({
    ...result,
    inherited: `${result.inherited ?? ""}; ${periodAt(result.statement.line)}`,
  }));
}
