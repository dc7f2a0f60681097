// Once rows are added or removed, makes all that pointed at a row of the sheet point at that same row.
import { Refusal } from "../../system/refusal.ts";
import { formulaReader, mapRanges, type RowMoves, unshare } from "./references.ts";
import { addressOf, cellsOf, rowCounter, type Sheet, type Workbook } from "./workbook.ts";
import { childOf, type Element, rewrite } from "./xml.ts";

const FORMULAS = /^(?:f|formula[12]?|definedName|calculatedColumnFormula|totalsRowFormula)$/;
const COMMENTS = /^(?:comment|threadedComment)$/;
/** Lists that are invalid when empty. */
const LISTS = /^(?:mergeCells|hyperlinks|dataValidations|conditionalFormattings|ignoredErrors|protectedRanges)$/;

export function moveReferences(workbook: Workbook, sheet: Sheet, moves: RowMoves): void {
  const { archive } = workbook;
  const isOurs = (name: string | undefined, isOwnPart: boolean) =>
    name === undefined ? isOwnPart : name.toLowerCase() === sheet.name.toLowerCase();

  function moveCellFormulas(xml: string, owner: Sheet): string {
    const [indexOf, formulaOf, isOwn] = [rowCounter(), formulaReader(), owner === sheet];
    const unshared = new Set<string | undefined>();
    return rewrite(xml, "row", (row) => {
      const index = indexOf(row);
      const edited = cellsOf(row).filter(([column, cell]) => {
        const formula = childOf(cell, "f");
        if (!formula) return false;
        const text = formulaOf(formula, index, column);
        if (isOwn && moves.row(index) === undefined) return false;
        const moved = mapRanges(text, (range, name) => {
          if (!isOurs(name, isOwn)) return range;
          if (formula.attributes.t === "shared") unshared.add(formula.attributes.si);
          // A total beneath a range takes in new rows. A running total beside it does not.
          const now = moves.range(range, !isOwn || index > (range.bottom ?? index));
          if (now) return now;
          throw new Refusal(`the formula in ${owner.name}!${addressOf(index, column)} refers to a row that is removed`);
        });
        if (!isOwn && moved === text && !unshared.has(formula.attributes.si)) return false;
        unshare(formula, moved);
        const { ref } = formula.attributes;
        if (ref && isOwn) formula.attributes.ref = moveRanges(ref, false);
        return true;
      });
      return edited.length > 0 ? [row] : undefined;
    });
  }

  const moveRanges = (list: string, grows: boolean) =>
    list
      .split(" ")
      .map((each) => mapRanges(each, (range) => moves.range(range, grows) ?? ""))
      .filter(Boolean)
      .join(" ");

  /** False if the element applied only to rows that are removed. */
  function move(element: Element, isOwn: boolean): boolean {
    const { name, attributes, children } = element;
    if (FORMULAS.test(name) && children.length === 0) {
      element.text = mapRanges(element.text, (range, sheetName) => {
        const next = moves.atOrAfter(range.top ?? 0);
        return isOurs(sheetName, isOwn) ? (moves.range(range, true) ?? { ...range, top: next, bottom: next }) : range;
      });
    }
    if (isOwn && name === "row" && /^\d+$/.test(element.text))
      element.text = `${moves.atOrAfter(Number(element.text))}`;
    if (isOwn && name === "sqref") element.text = moveRanges(element.text, true);
    const hasRanges = name === "worksheetSource" ? isOurs(attributes.sheet, false) : isOwn && name !== "selection";
    for (const key of hasRanges ? ["ref", "sqref"] : []) {
      const list = attributes[key];
      if (list) attributes[key] = moveRanges(list, name !== "mergeCell");
      if (!list || attributes[key]) continue;
      if (COMMENTS.test(name) || name === "table")
        throw new Refusal(`the ${name} at ${list} is in a row that is removed`);
      return false;
    }
    element.children = children.filter((child) => move(child, isOwn));
    if (attributes.count && element.children.length < children.length) attributes.count = `${element.children.length}`;
    return !(LISTS.test(name) && element.children.length === 0) && childOf(element, "sqref")?.text !== "";
  }

  const moveWithin = (part: string, isOwn: boolean, isSelected: (name: string, depth: number) => boolean) =>
    archive.edit(part, (xml) =>
      rewrite(xml, isSelected, (element) => {
        const before = JSON.stringify(element);
        return !move(element, isOwn) ? [] : JSON.stringify(element) === before ? undefined : [element];
      }),
    );

  moveWithin(workbook.part, false, (name) => name === "definedName");
  for (const { type, part } of archive.related(workbook.part)) {
    if (type === "pivotCacheDefinition") moveWithin(part, false, (name) => name === "worksheetSource");
    if (type !== "worksheet" && type !== "chartsheet") continue;
    const owner = workbook.sheets.find((each) => each.part === part);
    if (owner) archive.edit(part, (xml) => moveCellFormulas(xml, owner));
    moveWithin(part, owner === sheet, (name, depth) => depth === 2 && name !== "sheetData");
    for (const inner of archive.related(part)) {
      if (/^(?:table|comments|threadedComment|drawing)$/.test(inner.type))
        moveWithin(inner.part, owner === sheet, (_, depth) => depth === 1);
      for (const chart of archive.related(inner.part))
        if (/^chart(?:Ex)?$/.test(chart.type)) moveWithin(chart.part, false, (name) => name === "f");
      // The boxes of comments are VML, which Excel does not always write as well-formed XML.
      if (inner.type === "vmlDrawing" && owner === sheet)
        archive.edit(inner.part, (vml) => vml.replace(/(?<=:Row>)\d+/g, (row) => `${moves.atOrAfter(Number(row))}`));
    }
  }
}
