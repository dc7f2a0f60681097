import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { updateSheet } from "../../src/formats/xlsx/from-csv.ts";
import { sheetAsCsv } from "../../src/formats/xlsx/to-csv.ts";

const STYLES = `<styleSheet><numFmts><numFmt numFmtId="164" formatCode="dd/mm/yy\\ hh:mm"/><numFmt numFmtId="165" formatCode="00000"/></numFmts>
<cellXfs>${[0, 14, 164, 10, 165, 46, 49].map((id) => `<xf numFmtId="${id}"/>`).join("")}</cellXfs></styleSheet>`;
const [DATE, DATE_TIME, PERCENT, CODE, DURATION, TEXT] = [1, 2, 3, 4, 5, 6];

const related = (targets) =>
  `<Relationships>${targets.map(([type, to], at) => `<Relationship Id="r${at}" Type="x/${type}" Target="${to}"/>`).join("")}</Relationships>`;

/** Each sheet is its rows, in which a cell is a string, a number, or its XML. */
function workbook(sheets, { settings = "", names = "", after = "", parts = {} } = {}) {
  const cell = (value) =>
    typeof value === "number"
      ? `<c><v>${value}</v></c>`
      : value.startsWith("<")
        ? value
        : `<c t="inlineStr"><is><t>${value}</t></is></c>`;
  const all = Object.entries(sheets);
  const files = {
    "[Content_Types].xml": '<Types><Override PartName="/xl/calcChain.xml"/></Types>',
    "_rels/.rels": related([["officeDocument", "xl/workbook.xml"]]),
    "xl/_rels/workbook.xml.rels": related([
      ...all.map((_, at) => ["worksheet", `/xl/sheet${at}.xml`]),
      ...["styles", "sharedStrings", "calcChain"].map((name) => [name, `${name}.xml`]),
    ]),
    "xl/workbook.xml": `<workbook>${settings}<sheets>${all.map(([name], at) => `<sheet name="${name}" r:id="r${at}"/>`).join("")}</sheets>${names}</workbook>`,
    "xl/styles.xml": STYLES,
    "xl/calcChain.xml": "<calcChain/>",
    "xl/sharedStrings.xml": "<sst><si><r><t>Oat </t></r><r><t>soap_x0021_</t></r><rPh><t>guide</t></rPh></si></sst>",
    ...Object.fromEntries(
      all.map(([, rows], at) => [
        `xl/sheet${at}.xml`,
        `<worksheet><sheetData>${rows.map((row, y) => (row ? `<row r="${y + 1}">${row.map(cell).join("")}</row>` : "")).join("")}</sheetData>${at ? "" : after}</worksheet>`,
      ]),
    ),
    ...parts,
  };
  return Buffer.from(zipSync(Object.fromEntries(Object.entries(files).map(([name, xml]) => [name, strToU8(xml)]))));
}

const styled = (style, value) => `<c s="${style}"><v>${value}</v></c>`;
const formula = (text, value, attributes = "") => `<c><f${attributes}>${text}</f><v>${value}</v></c>`;
const read = (bytes, name?) => sheetAsCsv(bytes, { name, port: "journal", header: "Entry,Debit,Credit" });

async function written(bytes, edit: (csv: string) => string) {
  const { sheet, csv } = await read(bytes, "A");
  const result = (await updateSheet(bytes, sheet, edit(csv))).write();
  const parts = Object.entries(unzipSync(result.bytes)).map(([name, part]) => [name, strFromU8(part)]);
  return { ...result, parts: Object.fromEntries(parts), csv: (await read(result.bytes, "A")).csv };
}

describe("reading", () => {
  test.each([
    ['<c t="s"><v>0</v></c>', "Oat soap!"],
    [0.1 + 0.2, "0.3"],
    ["<c><v>4.006381333931E+12</v></c>", "4006381333931"],
    [styled(DATE, 46143), "2026-05-01"],
    [styled(DATE_TIME, 46143.395833333), "2026-05-01 09:30"],
    [styled(PERCENT, 0.999), "99.9%"],
    [styled(CODE, 123), "00123"],
    [styled(DURATION, 1.5), "36:00"],
    ['<c t="b"><v>1</v></c>', "TRUE"],
    ['<c t="e"><f>1/0</f><v>#DIV/0!</v></c>', "#DIV/0!"],
    [formula("2*3", 6), "6"],
  ])("%s is %s", async (cell, text) => {
    expect((await read(workbook({ A: [[cell]] }))).csv).toBe(`${text}\n`);
  });

  test("rows keep their numbers beneath a title", async () => {
    expect((await read(workbook({ A: [["May"], undefined, ["a", "b"], ["1, 2"]] }))).csv).toBe(
      'May,\n,\na,b\n"1, 2",\n',
    );
  });

  test("the sheet is the one that is named, or that alone looks like the sample", async () => {
    const table = [["May"], ["ENTRY", "Debit"]];
    expect((await read(workbook({ Notes: [["Read me"]], Empty: [], May: table }))).sheet).toBe("May");
    expect((await read(workbook({ May: table, Journal: [["x"]] }))).sheet).toBe("Journal");
    expect((await read(workbook({ May: table, "Journal 2026": table }))).sheet).toBe("Journal 2026");
    const months = workbook({ May: table, June: table });
    expect((await read(months, "june")).sheet).toBe("June");
    await expect(read(months)).rejects.toThrow('several sheets: "May", "June". Choose one with --set sheet=NAME');
    await expect(read(months, "July")).rejects.toThrow('no sheet "July"');
  });

  function declaring(size: number) {
    const bytes = Buffer.from(zipSync({ "a.xml": new Uint8Array(100_000) }));
    bytes.writeUInt32LE(size, bytes.indexOf("PK\x01\x02") + 24);
    return bytes;
  }
  test.each([
    [Buffer.from("a,b\n"), "Save it as an .xlsx workbook with no password"],
    [declaring(2 ** 30), "limit of 256 MB"],
    [declaring(10), "too many bytes"],
    [workbook({ A: [...Array(999), ['<c r="XFD1000"><v>1</v></c>']] }), "limit of 10,000,000 cells"],
    [workbook({ A: [["<a>".repeat(200)]] }), "100 levels"],
    [workbook({ A: [["<c><f>1+1</f><v/></c>"]] }), "the formula in A1 has never been calculated"],
  ])("a file that cannot be read is refused: %#", (bytes, message) => expect(read(bytes)).rejects.toThrow(message));
});

describe("writing", () => {
  test("dates of the 1904 system are read and written as such", async () => {
    const book = workbook({ A: [[styled(DATE, 44681)]] }, { settings: '<workbookPr date1904="1"/>' });
    const { parts } = await written(book, (csv) => csv.replace("2026-05-01", "2026-05-03"));
    expect(parts["xl/sheet0.xml"]).toContain("<v>44683</v>");
  });

  test.each([
    ["TBD", "1250.5", "<v>1250.5</v>"],
    [styled(PERCENT, 0.5), "99.9%", "<v>0.999</v>"],
    [styled(CODE, 1), "00124", "<v>124</v>"],
    [1, "00124", ">00124</t>"],
    [1, "12345678901234567", ">12345678901234567</t>"],
    ["4006381333930", "4006381333931", ">4006381333931</t>"],
    [`<c s="${TEXT}"/>`, "12", ">12</t>"],
    [1, "=1+1", '"inlineStr" r="B1"><is><t xml:space="preserve">=1+1</t>'],
  ])("in place of %s, %s is stored as %s", async (cell, text, stored) => {
    expect((await written(workbook({ A: [["x", cell]] }), () => `x,${text}\n`)).parts["xl/sheet0.xml"]).toContain(
      stored,
    );
  });

  test("another spelling of the same values writes nothing", async () => {
    const book = workbook({ A: [[40, styled(DATE, 46143)]] });
    expect((await updateSheet(book, "A", '"40.00",1 May 2026\r\n\r\n')).write).toBeUndefined();
  });

  const SHARED = ' t="shared" si="0"';
  const rows = [
    ["Item", "Price", "Twice"],
    ["a", 1, formula("B2*2", 2, `${SHARED} ref="C2:C4"`)],
    ["b", 2, formula("", 4, SHARED)],
    ["c", 3, formula("", 6, SHARED)],
    ["Total", formula("SUM(B2:B4)", 6)],
  ];

  test("a formula stays if what it refers to has changed too, and otherwise gives way to the value", async () => {
    const edit = (csv) => csv.replace("a,1,2", "a,1,7").replace("b,2,4", "b,5,10").replace("Total,6", "Total,9");
    const { parts, replaced, csv } = await written(workbook({ A: rows }), edit);
    expect(csv).toBe("Item,Price,Twice\na,1,7\nb,5,10\nc,3,6\nTotal,9,\n");
    expect(replaced).toEqual(["C2"]);
    expect(parts["xl/sheet0.xml"].match(/<f.*?<\/f>/g)).toEqual(["<f>B3*2</f>", "<f>B4*2</f>", "<f>SUM(B2:B4)</f>"]);
    expect(parts["xl/workbook.xml"]).toContain('</sheets><calcPr fullCalcOnLoad="1"/>');
    expect(JSON.stringify(parts)).not.toContain("calcChain");
  });

  const referring = (cell) =>
    workbook(
      { A: rows, B: [[formula(`'A'!$B$5+A!${cell}+B5`, 0)]] },
      {
        names: "<definedNames><definedName>A!$A$1:$C$4</definedName></definedNames>",
        after: '<mergeCells count="1"><mergeCell ref="D3:E3"/></mergeCells><conditionalFormatting sqref="B3 C2:C4"/>',
      },
    );

  test("references follow their rows when one is removed", async () => {
    const { parts, csv } = await written(referring("B4"), (text) => text.replace("b,2,4\n", ""));
    expect(csv).toBe("Item,Price,Twice\na,1,2\nc,3,6\nTotal,6,\n");
    expect(parts["xl/sheet0.xml"]).toMatch(/B2\*2.*B3\*2.*SUM\(B2:B3\).*Data><conditionalFormatting sqref="C2:C3"/);
    expect(parts["xl/sheet1.xml"]).toContain("'A'!$B$4+A!B3+B5");
    expect(parts["xl/workbook.xml"]).toContain("A!$A$1:$C$3");
  });

  test("a total takes in a row that is added above it", async () => {
    const { parts, replaced } = await written(referring("B4"), (text) => text.replace("Total,6", "d,4,8\nTotal,10"));
    expect(parts["xl/sheet0.xml"]).toContain("<f>SUM(B2:B5)</f><v>10</v>");
    expect(replaced).toEqual([]);
  });

  test.each([
    [(csv) => csv.replace("b,2,4\n", ""), "the formula in B!A1 refers to a row that is removed"],
    [(csv) => csv.replace("b,2,4", "b,2,4,,x"), "E3 is hidden in the merged cells D3:E3"],
    [(csv) => csv.replaceAll(",", ";"), "no longer separated by commas"],
  ])("an edit that would damage the workbook is refused: %#", (edit, message) =>
    expect(written(referring("B3"), edit)).rejects.toThrow(message),
  );
});
