import { type Decimal, decimal, groupBy, type Row, sum, type Value } from "@bounded-loops/kit";

const LINE = {
  item: ["sku", "item no", "item code", "part", "part no", "part number", "material", "product", "po line", "line"],
  order: ["po", "po no", "po number", "purchase order", "order no", "order number"],
};
const PRICE = { price: ["unit price", "net price", "unit cost", "rate"], "currency?": ["ccy"] };
const quantity = (verb: string) => [`qty ${verb}`, `quantity ${verb}`, `${verb} qty`, "quantity", "qty", "units"];

export const ORDERS = { ...LINE, ...PRICE, ordered: quantity("ordered") };
export const RECEIPTS = { ...LINE, received: quantity("received") };
export const INVOICES = {
  ...LINE,
  ...PRICE,
  invoiced: quantity("invoiced"),
  "amount?": ["line amount", "net amount", "line total"],
  "invoice?": ["invoice no", "invoice number", "invoice id"],
};
export type Order = Row<typeof ORDERS>;
export type Receipt = Row<typeof RECEIPTS>;
export type Invoice = Row<typeof INVOICES>;

/** The rows for each item of each order. */
export const byLine = <Each extends Row<typeof LINE>>(rows: Each[]) =>
  groupBy(rows, ({ order, item }) => `${order.text}\n${item.text}`.toLowerCase());

export const totalOf = (cells: Value[]): Decimal => sum(cells.map((cell) => cell.decimal() ?? decimal(0)));
