export { blobFile, blobOf, keepBlob, keepText, readBlob, readText, textsOf } from "../../ledger/blobs.ts";
export { GraphLedger, type GraphListener } from "../../ledger/graph-ledger.ts";
export { collect, post } from "../../ledger/inbox.ts";
export { Ledger } from "../../ledger/ledger.ts";
export { isLocked, tryLock } from "../../ledger/lock.ts";
export {
  type AnyRun,
  type GraphRun,
  isGraph,
  type Run,
  readAnyRun,
  readGraphRun,
  readRun,
  refuseIfBroken,
} from "../../ledger/read.ts";
export { type Check, type Verification, verification } from "../../ledger/receipt/check.ts";
export { publicKeyFile, verifyingKey } from "../../ledger/receipt/keys.ts";
export { verify } from "../../ledger/receipt/verify.ts";
export { markdownOf, statementFor } from "../../ledger/receipt/write.ts";
export { LedgerTail, ledgerStamp } from "../../ledger/tail.ts";
