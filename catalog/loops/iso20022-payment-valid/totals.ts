// A control sum or a count that is simply made to fit hides a wrong amount or a lost transfer, so each needs a witness.
import {
  amountOf,
  conform,
  type Decimal,
  decimal,
  type Element,
  mustBe,
  readingsOf,
  sum,
  unverifiable,
  type Value,
} from "@bounded-loops/kit";
import { amountIn } from "./forms.ts";

export interface Transfer {
  value: Value;
  /** Undefined if it cannot be read. */
  amount: Decimal | undefined;
  remittance: string;
}

/** The header of the message, or a batch, with the transfers that it totals. */
export interface Scope {
  header: Element;
  transfers: Transfer[];
}

const controlOf = ({ header }: Scope) => amountOf(header.field("CtrlSum"));
const totalOf = ({ transfers }: Scope) => sum(transfers.flatMap(({ amount }) => amount ?? []));

export function checkTotals(message: Scope, batches: Scope[]): void {
  for (const scope of [...batches, message]) settleAmount(scope);
  const sumAgrees = (scope: Scope) => controlOf(scope)?.eq(totalOf(scope)) ?? false;
  const countAgrees = ({ header, transfers }: Scope) =>
    amountOf(header.field("NbOfTxs"))?.eq(transfers.length) ?? false;

  for (const scope of [message, ...batches]) {
    const isWitnessed = (agrees: (scope: Scope) => boolean) =>
      scope === message ? batches.every(agrees) : agrees(message);
    const [count, control] = [scope.header.field("NbOfTxs"), scope.header.field("CtrlSum")];
    const { length } = scope.transfers;
    if (count.blank ? scope === message : !countAgrees(scope) || !/^\d+$/.test(count.text)) {
      const isSure = count.blank || sumAgrees(scope) || isWitnessed(countAgrees) || isWitnessed(sumAgrees);
      const fix = isSure ? `Write ${length}.` : "A transfer may be lost: report a blocker.";
      count.fail("count", `${count.label} is ${count.text || "missing"}, but there are ${length} transfers. ${fix}`);
      if (isSure) count.supportedBy(mustBe(length, "the transfers"));
    }
    if (control.blank || scope.transfers.some(({ amount }) => !amount)) continue;
    if (sumAgrees(scope)) {
      conform(control, amountIn());
      continue;
    }
    const total = totalOf(scope);
    const isSure =
      isWitnessed(sumAgrees) || !/\d/.test(control.text) || readingsOf(control.text).includes(total.toFixed());
    const fix = isSure ? `Write ${total.toFixed()}.` : "An amount may be wrong or a transfer lost: report a blocker.";
    control.fail(
      "control-sum",
      `${control.label} is ${control.text}, but the transfers add up to ${total.toFixed()}. ${fix}`,
    );
    control.supportedBy(
      isSure ? mustBe(total, "the transfers") : () => unverifiable("Check every amount against its invoice."),
    );
  }
}

/** Finds the one transfer whose amount the control sum shows: it cannot be read, or its own text states the amount that fits. */
function settleAmount(scope: Scope): void {
  const gap = controlOf(scope)?.minus(totalOf(scope));
  if (!gap || gap.eq(0)) return;
  const fitting = ({ amount = decimal(0) }: Transfer) => amount.plus(gap);
  const states = (transfer: Transfer) =>
    [transfer.value.text, ...(transfer.remittance.match(/\d[\d.,]*[.,]\d\d\b/g) ?? [])]
      .flatMap(readingsOf)
      .includes(fitting(transfer).toFixed());
  const unread = scope.transfers.filter(({ amount }) => !amount);
  const [transfer, other] = unread.length > 0 ? unread : scope.transfers.filter(states);
  if (!transfer || other || fitting(transfer).lte(0)) return;
  const right = fitting(transfer);
  transfer.amount = right;
  transfer.value.fail("control-sum", `By the control sum, ${transfer.value.label} is ${right.toFixed()}. Write that.`);
  transfer.value.supportedBy(mustBe(right, "the control sum"));
}
