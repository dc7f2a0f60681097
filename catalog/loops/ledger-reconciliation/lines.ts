import { AMOUNT_COLUMNS, type Row } from "@bounded-loops/kit";

export const COLUMNS = {
  "transaction?": [
    "transaction id",
    "transaction no",
    "txn",
    "txn id",
    "entry",
    "entry no",
    "journal no",
    "voucher",
    "reference",
  ],
  "category?": ["class", "classification"],
  ...AMOUNT_COLUMNS,
  "account?": ["account name", "account no", "account code", "gl account"],
  "description?": ["payee", "memo", "details", "narrative"],
  "currency?": ["ccy"],
};
export type Line = Row<typeof COLUMNS>;
