import { type Decimal, decimal, groupBy, type Row, sum, type Value } from "@bounded-loops/kit";

const ITEM = [
  "sku",
  "item no",
  "item code",
  "part",
  "part no",
  "part number",
  "material",
  "material no",
  "product",
  "product id",
  "po line",
  "po line id",
  "line",
  "line no",
  "item name",
  "product name",
  "item description",
];
const LINE = {
  "item?": ITEM,
  order: [
    "po",
    "po id",
    "po no",
    "po number",
    "purchase order",
    "purchase order no",
    "order no",
    "order number",
    "purchasing document",
    "ebeln",
  ],
};
export const PRICE = [
  "unit price",
  "net price",
  "unit cost",
  "price per unit",
  "rate",
  "invoice price",
  "po price",
  "* price",
];
const quantity = (verb: string, noun: string) => [
  `quantity ${verb}`,
  `${noun} quantity`,
  "quantity",
  "units",
  "* quantity",
];

export const ORDERS = {
  ...LINE,
  price: PRICE,
  "currency?": [],
  ordered: ["po quantity", ...quantity("ordered", "order")],
};
export const RECEIPTS = { ...LINE, received: quantity("received", "receipt") };
export const INVOICES = {
  ...LINE,
  "price?": PRICE,
  "currency?": [],
  "invoiced?": ["quantity billed", ...quantity("invoiced", "invoice")],
  "amount?": ["line amount", "net amount", "line total"],
  /** It may be that of the whole invoice, so it is read only where the price or the quantity is missing. */
  "total?": ["subtotal", "invoice amount", "invoice total", "total amount"],
  "invoice?": ["invoice no", "invoice number", "invoice id"],
};
export type Order = Row<typeof ORDERS>;
export type Receipt = Row<typeof RECEIPTS>;
export type Invoice = Row<typeof INVOICES>;

/** The rows for each item of each order or, without `byItem`, for each order. */
export const byLine = <Each extends Row<typeof LINE>>(rows: Each[], byItem: boolean) =>
  groupBy(rows, ({ order, item }) => `${order.text}\n${byItem ? item.text : ""}`.toLowerCase());

export const totalOf = (cells: Value[]): Decimal => sum(cells.map((cell) => cell.decimal() ?? decimal(0)));
