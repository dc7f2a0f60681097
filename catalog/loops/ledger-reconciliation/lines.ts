import { ACCOUNT_NAMES, AMOUNT_COLUMNS, type Row } from "@bounded-loops/kit";

export const COLUMNS = {
  "transaction?": [
    "transaction id",
    "transaction no",
    "txn",
    "txn id",
    "entry",
    "entry no",
    "journal no",
    "journal entry id",
    "je no",
    "voucher",
    "voucher no",
    "document no",
    "reference",
  ],
  "category?": ["category name", "class", "classification", "* category"],
  ...AMOUNT_COLUMNS,
  "account?": ["account name", ...ACCOUNT_NAMES],
  "description?": ["payee", "memo", "details", "narrative", "narration", "particulars"],
  "currency?": ["ccy"],
};
export type Line = Row<typeof COLUMNS>;
