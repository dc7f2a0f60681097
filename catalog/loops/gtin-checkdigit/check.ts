import { checked, defineChecker, groupBy, hollowness, isGtin, quote, type Row } from "@bounded-loops/kit";
import { addsUp, checkDigit, digitsOf, isUpcE, lostZeros, numberOf, SCIENTIFIC } from "./digits.ts";
import { evidenceFor } from "./evidence.ts";

const NAMES = [
  "ean",
  "upc",
  "ean13",
  "ean8",
  "upc-a",
  "gtin13",
  "gtin14",
  "gtin12",
  "gtin8",
  "ean/upc",
  "upc/ean",
  "ean11",
];
const COLUMNS = {
  "sku?": ["variant sku", "item", "item no", "article", "product id", "id", "product", "name", "product name", "title"],
  gtin: [...NAMES, "barcode", "variant barcode", "ean code", "upc code", "barcode number", "code"],
  "handle?": ["url handle"],
  "image?": ["image src", "product image url"],
  "price?": ["variant price"],
};
type Product = Row<typeof COLUMNS>;

/** A shop's export gives each further picture of a product a row of its own. */
const isPicture = ({ handle, image, price, sku, gtin }: Product) =>
  !handle.blank && !image.blank && price.blank && sku.blank && gtin.blank;

const holdsBarcodes = { gtin: (text: string) => isGtin(digitsOf(text)) || lostZeros(text) };

export default defineChecker(async ({ input, settings }) => {
  const table = await input("products").table(COLUMNS, holdsBarcodes);
  const rows = table.has("price") ? table.rows.filter((row) => !isPicture(row)) : table.rows;
  const before = await input("products").before((base) => base.table(COLUMNS, holdsBarcodes));
  const byNumber = (products: Product[]) => groupBy(products, ({ gtin }) => numberOf(gtin.text));
  const [owners, ownersBefore] = [byNumber(rows), byNumber(before?.rows ?? rows)];
  const bySku = groupBy(rows, ({ sku }) => sku.text);
  const lengths = settings.list("lengths").map(Number);
  // One number in ten adds up by chance.
  const short = rows.map(({ gtin }) => digitsOf(gtin.text)).filter((digits) => /^\d{9,11}$/.test(digits));
  const hasLostZeros = short.filter(lostZeros).length * 2 >= short.length;

  for (const row of rows) {
    const { gtin, sku } = row;
    if (gtin.blank && settings.boolean("allow_blank")) continue;
    const lack = hollowness(gtin.text) ?? (/^0+$/.test(digitsOf(gtin.text)) ? "is all zeros" : undefined);
    const fault = lack
      ? undefined
      : barcodesIn(gtin.text)
          .map((each) => faultOf(each, lengths, hasLostZeros))
          .find(Boolean);
    const blocker = "If its row does not show the number, report a blocker: its owner can add --set allow_blank=yes.";
    if (lack) gtin.fail("missing", `${gtin.label} ${lack}. ${blocker}`);
    if (fault) gtin.fail("invalid", `${gtin.label}, ${quote(gtin.text)}, ${fault}`);
    if (lack || fault) {
      const sources = () => [
        ...table.cellsOf(row),
        ...(sku.blank ? [] : (bySku.get(sku.text) ?? [])).map((other) => other.gtin),
      ];
      gtin.supportedBy(evidenceFor(gtin, lack !== undefined, sources));
      continue;
    }
    const sharers = owners.get(numberOf(gtin.text)) ?? [];
    if (sharers.length <= (ownersBefore.get(numberOf(gtin.text))?.length ?? 1)) continue;
    if (sku.blank || sharers.some((other) => other.sku.text !== sku.text))
      row.row.fail("taken", `${gtin.label} is now shared with another product. Give each its own.`);
  }
  return checked(rows.length, "barcode");
});

/** A cell may list the barcodes of a product that has several. */
const barcodesIn = (text: string) => (/^\d{8,}(?:[\s,;|/]+\d{8,})+$/.test(text) ? text.split(/\D+/) : [text]);

function faultOf(text: string, lengths: number[], hasLostZeros: boolean): string | undefined {
  const digits = digitsOf(text);
  if (SCIENTIFIC.test(digits)) return "was rounded by a spreadsheet. Restore its digits, and keep the column as text.";
  if (/^\d+[.,]0+$/.test(digits) || /^\d{1,3}(?:[.,]\d{3})+$/.test(digits))
    return "is formatted as an amount. Write its digits alone.";
  if (!/^\d+$/.test(digits)) return "is not all digits. Write the number under the bars.";
  if (hasLostZeros && lostZeros(digits))
    return `looks as if a spreadsheet dropped its leading zeros. Write ${digits.padStart(lengths.find((length) => length >= 12) ?? 12, "0")}.`;
  if (!lengths.includes(digits.length)) return `has ${digits.length} digits. It has to have ${lengths.join(" or ")}.`;
  if (addsUp(digits) || isUpcE(digits)) return undefined;
  return `ends in ${digits.at(-1)}, but its other digits give ${checkDigit(digits.slice(0, -1))}. Any digit may be the wrong one: compare it with its source.`;
}
