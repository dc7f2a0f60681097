// Reads the cells of a workbook's sheets.
import { fromCol, toCol } from "@borgar/fx";
import { getFormatFromId } from "numfmt";
import { showCount } from "../../system/format.ts";
import { Refusal } from "../../system/refusal.ts";
import { MAX_TEXT_MB } from "../text.ts";
import { Archive } from "./archive.ts";
import { type Cell, type NumberFormat, numberFormatOf, showNumber, unescapeString } from "./values.ts";
import { childOf, type Element, elementsOf, scan } from "./xml.ts";

/** Counted from A1 to the last row and column that hold anything. */
const MAX_CELLS = 10_000_000;

export interface Sheet {
  name: string;
  part: string;
  isHidden: boolean;
}

/** From row 1 and column A. A row or a cell that the file does not store is undefined. */
export type Rows = ((Cell | undefined)[] | undefined)[];

export const addressOf = (row: number, column: number): string => `${toCol(column)}${row + 1}`;

/** Gives each row of a sheet its index, counted from 0. One that states none follows the row before. */
export function rowCounter(): (row: Element) => number {
  let index = -1;
  return ({ attributes: { r } }) => {
    index = r ? Number(r) - 1 : index + 1;
    if (Number.isInteger(index) && index >= 0 && index < 2 ** 20) return index;
    throw new Refusal(`it has a row numbered ${r}, which no sheet can have. Save it again`);
  };
}

/** The cells of a row, each with its column. */
export function cellsOf(row: Element): [number, Element][] {
  let column = -1;
  return row.children
    .filter(({ name }) => name === "c")
    .map((cell) => {
      const letters = /^[A-Z]{1,3}(?=\d)/i.exec(cell.attributes.r ?? "")?.[0];
      column = letters ? fromCol(letters) : column + 1;
      return [column, cell];
    });
}

/** The runs of a rich text, without the phonetic guide that Japanese text has beside them. */
const stringOf = (item: Element | undefined): string =>
  unescapeString((item?.children ?? []).map((each) => textOfRun(each) ?? "").join(""));
const textOfRun = (run: Element) => (run.name === "r" ? childOf(run, "t") : run.name === "t" ? run : undefined)?.text;

export class Workbook {
  readonly archive: Archive;
  readonly part: string;
  /** The worksheets in the order of their tabs. */
  readonly sheets: Sheet[];
  readonly #strings: string[] = [];
  readonly #formats: NumberFormat[];

  static async open(bytes: Buffer): Promise<Workbook> {
    return new Workbook(await Archive.open(bytes));
  }

  private constructor(archive: Archive) {
    this.archive = archive;
    this.part = archive.related("").find(({ type }) => type === "officeDocument")?.part ?? "xl/workbook.xml";
    const related = archive.related(this.part);
    const textOf = (wanted: string) => related.filter(({ type }) => type === wanted).map((it) => archive.text(it.part));
    const xml = archive.text(this.part);
    const worksheets = new Map(related.flatMap(({ id, type, part }) => (type === "worksheet" ? [[id, part]] : [])));
    this.sheets = elementsOf(xml, "sheet").flatMap(({ attributes }) => {
      const part = worksheets.get(Object.entries(attributes).find(([key]) => key.endsWith(":id"))?.[1] ?? "");
      const { name = "", state = "visible" } = attributes;
      return part ? { name: unescapeString(name), part, isHidden: state !== "visible" } : [];
    });
    for (const strings of textOf("sharedStrings")) scan(strings, "si", (item) => this.#strings.push(stringOf(item)));
    const is1904 = elementsOf(xml, "workbookPr").some(({ attributes }) =>
      /^(?:1|true)$/.test(attributes.date1904 ?? ""),
    );
    this.#formats = formatsIn(textOf("styles")[0], is1904);
  }

  formatOf(style = "0"): NumberFormat {
    return this.#formats[Number(style)] ?? GENERAL;
  }

  /** The rows up to the last that holds anything, or only up to the first `most` that do. */
  rows({ part }: Sheet, most = Number.POSITIVE_INFINITY): Rows {
    const rows: Rows = [];
    const indexOf = rowCounter();
    let [height, width, filled, characters, stored] = [0, 0, 0, 0, 0];
    scan(this.archive.text(part), "row", (element) => {
      const [index, before] = [indexOf(element), characters];
      const cells: (Cell | undefined)[] = [];
      for (const [column, each] of cellsOf(element)) {
        const cell = this.#cell(each, index, column);
        cells[column] = cell;
        characters += cell.text.length;
        if (cell.text) [height, width] = [Math.max(height, index + 1), Math.max(width, column + 1)];
      }
      rows[index] = cells;
      stored += element.children.length;
      if (Math.max(height * width, stored) > MAX_CELLS)
        throw new Refusal(`the sheet spans more than the limit of ${showCount(MAX_CELLS)} cells. Split it`);
      if (characters > MAX_TEXT_MB * 2 ** 20)
        throw new Refusal(`the sheet holds more than the limit of ${MAX_TEXT_MB} MB of text. Split it`);
      return characters === before || ++filled < most;
    });
    // Empty cells may be styled up to the last column. Those near the table are kept, since a repair may fill them.
    return Array.from({ length: height }, (_, index) => rows[index]?.slice(0, 2 * width));
  }

  #cell(element: Element, row: number, column: number): Cell {
    const { t: type, s: style } = element.attributes;
    const value = childOf(element, "v")?.text ?? "";
    const string = (text: string): Cell => ({ text, type: "string", style });
    if (type === "inlineStr") return string(stringOf(childOf(element, "is")) || value);
    if (value.trim() === "") {
      if (!childOf(element, "f") || (type === "str" && childOf(element, "v"))) return string("");
      const fix = "Open the workbook in a spreadsheet and save it, which stores the results";
      throw new Refusal(`the formula in ${addressOf(row, column)} has never been calculated. ${fix}`);
    }
    if (type === "s") return string(this.#strings[Number(value)] ?? "");
    if (type === "b") return { text: /^(?:1|true)$/i.test(value) ? "TRUE" : "FALSE", type: "boolean", style };
    if (type === "d") return { text: value.replace(/T00:00:00(?:\.0+)?Z?$/, ""), type: "number", style };
    if (type === "str" || !Number.isFinite(Number(value))) return string(unescapeString(value));
    return { text: showNumber(Number(value), this.formatOf(style)), type: "number", style };
  }
}

const GENERAL = numberFormatOf("General", false);

/** The number format of each cell style. */
function formatsIn(styles: string | undefined, is1904: boolean): NumberFormat[] {
  const lists = styles ? elementsOf(styles, (name) => name === "numFmts" || name === "cellXfs") : [];
  const itemsOf = (name: string) => lists.find((list) => list.name === name)?.children ?? [];
  const codes = new Map(itemsOf("numFmts").map(({ attributes }) => [attributes.numFmtId, attributes.formatCode]));
  return itemsOf("cellXfs").map(({ attributes: { numFmtId = "0" } }) =>
    numberFormatOf(codes.get(numFmtId) ?? builtInFormat(Number(numFmtId)), is1904),
  );
}

/** ECMA-376 part 1, 18.8.30: these ids are East Asian times and dates, whose codes depend on the language. */
function builtInFormat(id: number): string {
  if (id === 32 || id === 33) return "h:mm";
  if ((id >= 27 && id <= 36) || (id >= 50 && id <= 58)) return "yyyy-mm-dd";
  return getFormatFromId(id) ?? "General";
}
