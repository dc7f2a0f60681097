// A journal that balances, as CSV and as a workbook.
import { strToU8, zipSync } from "fflate";

/** @param {number} rows */
const journal = (rows) => [
  ["Entry", "Account", "Description", "Debit", "Credit"],
  ...Array.from({ length: rows }, (_, row) => {
    const entry = row >> 1;
    const amount = (100 + ((entry * 7919) % 900_000)) / 100;
    const sides = row % 2 ? ["", amount] : [amount, ""];
    return [`JE-${entry}`, row % 2 ? "Bank" : "Supplies", `Invoice ${entry} for the workshop`, ...sides];
  }),
];

/** @param {string} type @param {string} target */
const relationship = (type, target) =>
  `<Relationships><Relationship Id="r1" Type="relationships/${type}" Target="${target}"/></Relationships>`;

/** @param {string | number} value */
const cell = (value) =>
  typeof value === "number" ? `<c><v>${value}</v></c>` : `<c t="inlineStr"><is><t>${value}</t></is></c>`;

/** Only the parts that hold data. @param {(string | number)[][]} rows */
function workbook(rows) {
  const cells = rows.map((row) => `<row>${row.map(cell).join("")}</row>`).join("");
  return zipSync({
    "_rels/.rels": strToU8(relationship("officeDocument", "xl/workbook.xml")),
    "xl/_rels/workbook.xml.rels": strToU8(relationship("worksheet", "sheet.xml")),
    "xl/workbook.xml": strToU8('<workbook><sheets><sheet name="Journal" r:id="r1"/></sheets></workbook>'),
    "xl/sheet.xml": strToU8(`<worksheet><sheetData>${cells}</sheetData></worksheet>`),
  });
}

/** @type {Record<string, (rows: number) => string | Uint8Array>} */
export const JOURNALS = {
  "journal.csv": (rows) => `${journal(rows).join("\n")}\n`,
  "journal.xlsx": (rows) => workbook(journal(rows)),
};
