import type { Journal } from "../../ledger/ledger.ts";
import type { EventOf } from "../../model/events.ts";
import { shorten } from "../../system/format.ts";
import type { Redact } from "../../system/redact.ts";

/** A worker can ask for any number of names, of any length. */
const MOST_RECORDED = 50;
const LONGEST_HOST = 260;

export type OnBlocked = (blocked: Pick<EventOf<"egress.blocked">, "lap" | "candidate" | "by" | "host">) => void;

/** Records each blocked host in the ledger once, over all resumes. */
export const recordBlocked =
  ({ ledger, clean }: { ledger: Journal; clean: Redact }): OnBlocked =>
  ({ lap, candidate, by, host: requested }) => {
    const { blocked } = ledger.state;
    const host = shorten(clean(requested), LONGEST_HOST);
    if (blocked.length >= MOST_RECORDED || blocked.some((each) => each.host === host && each.by === by)) return;
    ledger.append({ type: "egress.blocked", lap, candidate, by, host });
  };
