import type { Row } from "@bounded-loops/kit";

export const COLUMNS = {
  "transaction?": ["transaction id", "transaction no", "txn", "txn id", "entry", "entry no", "voucher", "reference"],
  "category?": ["class", "classification"],
  "debit?": ["debits", "debit amount", "dr"],
  "credit?": ["credits", "credit amount", "cr"],
  "amount?": ["signed amount"],
  "account?": ["account name", "account no", "account code", "gl account"],
  "description?": ["payee", "memo", "details", "narrative"],
  "currency?": ["ccy"],
};
export type Line = Row<typeof COLUMNS>;
