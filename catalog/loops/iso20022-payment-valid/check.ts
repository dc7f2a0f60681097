import {
  agreed,
  checked,
  conform,
  currencyCode,
  decimal,
  defineChecker,
  type Element,
  editDistance,
  type Form,
  forms,
  groupBy,
  hollowness,
  inForm,
  quote,
  type Settings,
  type Value,
} from "@bounded-loops/kit";
import { amountIn, bic, country, dateTime, iban } from "./forms.ts";
import { checkTotals, type Transfer } from "./totals.ts";

const ID = forms.text({ max: 35 });
const NAME = forms.text({ max: 140 });
const OPTIONAL: Record<string, Form> = {
  BIC: bic,
  BICFI: bic,
  InstrId: ID,
  ChrgBr: forms.oneOf(["DEBT", "CRED", "SHAR", "SLEV"], { DEBT: ["OUR"], CRED: ["BEN"], SHAR: ["SHA"] }),
  InstrPrty: forms.oneOf(["HIGH", "NORM"], { NORM: ["normal"] }),
  BtchBookg: { ...forms.boolean, accepts: (text) => /^(?:true|false|[01])$/.test(text) },
  Ctry: country,
  Ustrd: { wanted: "text of 1 to 140 characters", accepts: (text) => [...text].length <= 140 },
};
/** How many characters of a mistyped IBAN may differ from the party's other one, which may else be a second account. */
const SLIPS = 4;

const childrenOf = (element: Element | undefined, name: string) =>
  element?.children.filter((each) => each.name === name) ?? [];

/** The value at a path such as `Cdtr/Nm`, or else a blank one for the first step that is missing. */
function at(element: Element, path: string): Value {
  const [step = "", ...rest] = path.split("/");
  const [child] = childrenOf(element, step);
  return child && rest.length > 0 ? at(child, rest.join("/")) : element.field(step);
}

export default defineChecker(async ({ input, settings }) => {
  const root = await input("payment").xml();
  const [message] = root.find("CstmrCdtTrfInitn");
  const [header] = childrenOf(message, "GrpHdr");
  if (!message || !header) {
    root.fail(
      "not-pain-001",
      "This is no pain.001 message: it needs CstmrCdtTrfInitn, with a GrpHdr. Give a credit transfer file.",
    );
    return checked(0, "transfer");
  }
  conform(header.field("MsgId"), ID);
  conform(header.field("CreDtTm"), dateTime);
  requirePart(header, "InitgPty");
  for (const [name, form] of Object.entries(OPTIONAL)) for (const { value } of message.find(name)) conform(value, form);

  const usual = agreed(message.find("InstdAmt").map((each) => inForm(each.attribute("Ccy"), forms.currency)));
  const batches = childrenOf(message, "PmtInf").map((batch) => {
    checkBatch(batch);
    const transfers = childrenOf(batch, "CdtTrfTxInf").map((transfer) => readTransfer(transfer, usual, settings));
    return { header: batch, transfers };
  });
  const transfers = batches.flatMap((batch) => batch.transfers);
  const before = await input("payment").before((base) => base.xml());
  if (before && emptyParts(root) > emptyParts(before))
    message.fail("empty-part", "A party or a bank was added with nothing in it. Fill it in, or report a blocker.");
  checkParties(message, settings.boolean("iban_only"));
  if (settings.boolean("unique_ids")) checkIds(message);
  checkTotals({ header, transfers }, batches);
  return checked(transfers.length, "transfer");
});

/** The XSD lets these be empty. */
const emptyParts = (root: Element) => root.find("InitgPty", "DbtrAgt").filter(({ text }) => !text).length;

/** Banks take a repeated id for a payment that was sent twice. NOTPROVIDED is SEPA's word for having none. */
function checkIds(message: Element): void {
  const ids = message.find("EndToEndId").filter(({ text }) => text && text !== "NOTPROVIDED");
  for (const [id, [first, ...repeats]] of groupBy(ids, ({ text }) => text)) {
    const fix =
      "Give it its own or, if it is the same payment, report a blocker. Its owner can add --set unique_ids=no.";
    for (const { value } of repeats)
      value.fail("repeated", `EndToEndId ${quote(id)} is also that of the transfer at line ${first.line}. ${fix}`);
  }
}

function requirePart(parent: Element, name: string): void {
  if (childrenOf(parent, name).length === 0)
    parent.fail(`no-${name}`, `${parent.name} has no ${name}. If the file does not show it, report a blocker.`);
}

function checkBatch(batch: Element): void {
  requirePart(batch, "DbtrAgt");
  conform(batch.field("PmtInfId"), ID);
  conform(batch.field("PmtMtd"), forms.oneOf(["TRF", "TRA", "CHK"]));
  const [date] = childrenOf(batch, "ReqdExctnDt");
  const [inner] = date?.children ?? [];
  conform(inner?.value ?? batch.field("ReqdExctnDt"), inner?.name === "DtTm" ? dateTime : forms.date);
  if (childrenOf(batch, "CdtTrfTxInf").length === 0) batch.fail("empty", "A batch has no transfers. Report a blocker.");
}

function readTransfer(transfer: Element, usual: string | undefined, settings: Settings): Transfer {
  conform(at(transfer, "PmtId/EndToEndId"), ID);
  const [amount] = childrenOf(transfer, "Amt").flatMap((each) => each.find("InstdAmt", "Amt").slice(1));
  const value = amount?.value ?? at(transfer, "Amt/InstdAmt");
  const code = amount?.attribute("Ccy");
  const allowed = settings.list("currencies");
  const written = currencyCode(value.currency ?? "", usual);
  const shown = { text: hollowness(code?.text ?? "") ? (written ?? usual) : undefined, by: "the rest of the file" };
  const currency = code && conform(code, forms.currency, shown);
  if (currency && allowed.length > 0 && !allowed.includes(currency))
    transfer.fail(
      "currency",
      `A transfer is in ${currency}, and only ${allowed.join(", ")} may be sent. Report a blocker.`,
    );
  const text = conform(value, amountIn(currency));
  return { value, amount: text ? decimal(text) : undefined, remittance: childrenOf(transfer, "RmtInf")[0]?.text ?? "" };
}

/** A party's name or IBAN may be taken from another place where the file has both. */
function checkParties(message: Element, ibanOnly: boolean): void {
  const parties = message.find("PmtInf", "CdtTrfTxInf").map((holder) => {
    const role = holder.name === "PmtInf" ? "Dbtr" : "Cdtr";
    const isCheque = role === "Cdtr" && holder.parent?.field("PmtMtd").text === "CHK";
    const isOther =
      isCheque || childrenOf(holder, `${role}Acct`).some((each) => each.find("Othr", "PrtryAcct").length > 0);
    const account = at(holder, `${role}Acct/Id/IBAN`);
    // A national instrument, such as a Swiss payment slip, may know its creditor by the account number alone.
    const isLocal = [holder, holder.parent].some((each) => childrenOf(each, "PmtTpInf")[0]?.find("LclInstrm").length);
    const isNameless = role === "Cdtr" && isOther && !isCheque && isLocal && childrenOf(holder, role).length === 0;
    return { name: at(holder, `${role}/Nm`), account, sound: inForm(account, iban), isOther, isNameless };
  });
  const byName = new Map(
    [...groupBy(parties, ({ name }) => inForm(name, NAME))].map(([name, same]) => [
      name,
      [...new Set(same.flatMap(({ sound }) => sound ?? []))],
    ]),
  );
  const byAccount = groupBy(parties, ({ sound }) => sound);

  for (const { name, account, sound, isOther, isNameless } of parties) {
    if (isNameless && !ibanOnly) continue;
    const holders = sound && hollowness(name.text) ? byAccount.get(sound) : undefined;
    conform(name, NAME, {
      text: agreed(holders?.map((each) => inForm(each.name, NAME)) ?? []),
      by: "the same account elsewhere",
    });
    if (isOther && account.blank && !ibanOnly) continue;
    const known = !sound && inForm(name, NAME) ? (byName.get(name.text) ?? []) : [];
    const meant = known.filter(
      (other) => hollowness(account.text) || editDistance(iban.read?.(account) ?? "", other) <= SLIPS,
    );
    conform(account, iban, { text: agreed(meant), by: `the other account of ${name.text}` });
  }
}
