import {
  agreed,
  checked,
  type Data,
  defineChecker,
  groupBy,
  hollowness,
  mustBe,
  quote,
  type Value,
} from "@bounded-loops/kit";

/** SAP's fields, each with its length (none for a number) and the headers that exports give it. */
const FIELDS: Record<string, { length?: number; headers: string[] }> = {
  MAKTX: { length: 40, headers: ["material description", "description", "product description", "materialkurztext"] },
  MEINS: { length: 3, headers: ["base unit of measure", "base unit", "base uom", "bun", "basismengeneinheit"] },
  MATKL: { length: 9, headers: ["material group", "matl group", "product group", "warengruppe"] },
  MBRSH: { length: 1, headers: ["industry sector"] },
  SPART: { length: 2, headers: ["division"] },
  WERKS: { length: 4, headers: ["plant"] },
  EKGRP: { length: 3, headers: ["purchasing group", "pgr"] },
  DISMM: { length: 2, headers: ["mrp type"] },
  DISPO: { length: 3, headers: ["mrp controller"] },
  BESKZ: { length: 1, headers: ["procurement type"] },
  BKLAS: { length: 4, headers: ["valuation class", "valcl"] },
  VPRSV: { length: 1, headers: ["price control"] },
  GEWEI: { length: 3, headers: ["weight unit", "unit of weight", "wun"] },
  BRGEW: { headers: ["gross weight"] },
  NTGEW: { headers: ["net weight"] },
  STPRS: { headers: ["standard price"] },
  VERPR: { headers: ["moving average price", "moving price"] },
};
/** The basic data, which is the same in all of a material's plants. */
const BASIC = ["MTART", "MAKTX", "MEINS", "MATKL", "MBRSH", "SPART", "GEWEI", "BRGEW", "NTGEW"];
/** SAP exports a numeric field that was never filled in as zeros. */
const INITIAL = /^[0.,]*$/;

export default defineChecker(async ({ input, truth }) => {
  const rules = await truth("rules").data();
  const types = rules.get("types", "material types");
  if (types.fields.size === 0)
    types.fail("no-types", "The rules name no material types. List each under types, with its fields.");
  const common = fieldsIn(rules.get("all", "common"));
  const wanted = [...common, ...[...types.fields.values()].flatMap(fieldsIn), "MATKL"];
  const columns: Record<string, string[]> = {
    MATNR: ["material", "material number", "material no", "product"],
    MTART: ["material type", "mtyp", "product type", "materialart", "type"],
    ...Object.fromEntries(wanted.map((field) => [`${field}?`, FIELDS[field]?.headers ?? []])),
  };
  const rows = (await input("materials").table(columns)).rows as Record<string, Value>[];

  const byNumber = groupBy(rows, ({ MATNR }) => MATNR?.text);
  function inOtherRows(row: Record<string, Value>, field: string): string | undefined {
    const same = BASIC.includes(field) && row.MATNR?.text ? (byNumber.get(row.MATNR.text) ?? []) : [];
    const texts = same.flatMap((other) => (other === row ? [] : (other[field]?.text ?? [])));
    return agreed(texts.filter((text) => !INITIAL.test(text) && !hollowness(text)));
  }

  for (const row of rows) {
    row.MATNR?.required();
    const type = row.MTART?.required();
    if (!type) {
      row.MTART?.supportedBy((change) => mustBe(inOtherRows(row, "MTART"), "its other rows")(change));
      continue;
    }
    const own = types.get(type);
    if (own.kind === "absent")
      row.MTART?.fail(
        "unknown-type",
        `${row.MTART.label} is ${quote(type)}. The rules know ${[...types.fields.keys()].join(", ")}: use one, or add it to them.`,
      );
    for (const field of new Set([...common, ...fieldsIn(own)])) {
      const cell = row[field];
      if (!cell || checkField(cell, field, type)) continue;
      const settled = [row.MATKL?.text ?? "", type]
        .map((key) => rules.get("defaults").get(key).get(field).text)
        .find(Boolean);
      cell.supportedBy((change) => {
        const elsewhere = inOtherRows(row, field);
        return (elsewhere ? mustBe(elsewhere, "its other rows") : mustBe(settled, "the rules"))(change);
      });
    }
  }
  return checked(rows.length, "material");
});

/** A field that SAP knows goes by its technical name, however the rules spell it. */
const fieldsIn = (list: Data) =>
  list.items.map(
    ({ text }) =>
      Object.keys(FIELDS).find((name) => FIELDS[name]?.headers.includes(text.toLowerCase())) ?? text.toUpperCase(),
  );

/** Returns whether the field is filled in. */
function checkField(cell: Value, field: string, type: string): boolean {
  const refuse = (why: string) => Boolean(cell.fail("incomplete", `${cell.label} ${why}. Give its real value.`));
  if (INITIAL.test(cell.text)) return refuse(`is ${cell.blank ? "empty" : "zero"}, and type ${type} needs it`);
  if (!cell.required()) return false;
  const known = FIELDS[field];
  if (known?.length) return cell.text.length <= known.length || refuse(`is over ${known.length} characters`);
  // Only the sign matters, so 1.250 need not be settled as one number or the other.
  return !known || /^\d[\d.,' ]*(?:e[+-]?\d+)?$/i.test(cell.text) || refuse("is not a number above zero");
}
