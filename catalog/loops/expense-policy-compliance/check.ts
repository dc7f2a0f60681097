import {
  checked,
  contradicted,
  type Data,
  type Decimal,
  defineChecker,
  equalTo,
  mustBe,
  quote,
  type Row,
  supported,
  topicsShared,
  wordsOf,
} from "@bounded-loops/kit";

const COLUMNS = {
  "id?": ["claim", "claim id", "expense id", "reference", "receipt no"],
  category: ["expense category", "expense type", "claim type", "category name", "type", "* category"],
  amount: [
    "amount claimed",
    "claimed",
    "total",
    "cost",
    "gross amount",
    "price",
    "claim amount",
    "expense amount",
    "total amount",
    "* amount",
  ],
  "description?": ["details", "purpose", "memo", "notes", "merchant"],
  "units?": ["quantity", "qty", "nights", "days", "attendees"],
  "currency?": ["currency code", "ccy"],
  "status?": ["state", "approval status"],
};
type Expense = Row<typeof COLUMNS>;
type Policy = ReturnType<typeof policyOf>;

const keyOf = (name: string) => wordsOf(name).join("");

export default defineChecker(async ({ input, truth, settings }) => {
  const policy = policyOf(await truth("policy").data());
  const table = await input("expenses").table(COLUMNS);
  const { rows } = table;
  const unclaimed = settings.list("unclaimed_statuses");
  const isUnclaimed = (status: string) => unclaimed.some((each) => keyOf(each) === keyOf(status));
  // A new status column is blank for every claim that stands.
  if (!table.has("status"))
    table.supportedBy(({ after, path }) => (!after && path[0] === "status" ? supported : undefined));
  const hadStatus = await input("expenses").before(async (base) => (await base.table(COLUMNS)).has("status"));

  checkSigns(rows);
  for (const expense of rows) {
    const allowed = policy.allowed.get(keyOf(expense.category.text));
    if (!isUnclaimed(expense.status.text)) {
      if (allowed) checkAmount(expense, allowed.cap, policy.currency);
      else refuseCategory(expense, policy, unclaimed);
    } else if (allowed && hadStatus === false) {
      expense.row.fail("withdrawn", `The policy allows ${expense.row.label}, so it has to stay claimed. Put it back.`);
    }
  }
  return checked(rows.length, "expense");
});

/** A card statement may show spending as negative, which would be under every cap. */
function checkSigns(rows: Expense[]): void {
  const amounts = rows.filter(({ amount }) => /[1-9]/.test(amount.text));
  const negative = amounts.filter(({ amount }) => /[-−–(]/.test(amount.text));
  if (negative.length * 2 <= amounts.length) return;
  negative[0]?.row.fail(
    "ambiguous-sign",
    "Most amounts are negative, so they could be refunds or a card's charges. The file's owner has to export spending as positive amounts: report a blocker.",
  );
}

function policyOf(policy: Data) {
  const listed = policy.get("categories", "allowed categories", "allowed", "caps", "limits");
  if (listed.blank) listed.required();
  const nameOf = (item: Data) => (item.kind === "object" ? item.get("name", "category") : item).required() ?? "";
  const rules =
    listed.kind === "object" ? [...listed.fields] : listed.items.map((item) => [nameOf(item), item] as const);
  const banned = new Map(
    policy.get("disallowed", "disallowed categories", "prohibited").items.map(({ text }) => [keyOf(text), text]),
  );
  const caps = policy.get("caps", "limits");
  const categories = rules.map(([name, rule]) => {
    const own = rule.kind === "object" || listed.kind !== "object" ? rule.get("cap", "limit", "max") : rule;
    const cap = own.blank ? caps.get(name) : own;
    return {
      name,
      cap: cap.blank ? undefined : cap.decimal(),
      covers: rule.get("covers").items.map(({ text }) => text),
    };
  });
  const allowed = new Map(
    categories.filter(({ name }) => !banned.has(keyOf(name))).map((each) => [keyOf(each.name), each]),
  );
  return { allowed, banned, currency: policy.get("currency").text.toUpperCase() };
}

function refuseCategory(expense: Expense, policy: Policy, unclaimed: string[]): void {
  const { row, category, status } = expense;
  const withdraw = `set its status to ${unclaimed[0] ?? "one that is not claimed"}`;
  const isWithdrawal = (text = "") => unclaimed.some((each) => keyOf(each) === keyOf(text));
  status.mayChange(({ text }) =>
    isWithdrawal(text) ? undefined : `Leave the status of ${row.label}, or ${withdraw}.`,
  );
  const named = `${category.label} is ${quote(category.text)}`;
  if (policy.banned.has(keyOf(category.text))) {
    row.fail("disallowed", `${named}, which is never paid. Keep the row and ${withdraw}.`);
    status.supportedBy(({ after }) => (isWithdrawal(after) ? supported : undefined));
    return;
  }
  category.fail(
    "unknown-category",
    `${named}, which the policy does not list. Give the category that its description shows, or ${withdraw}.`,
  );
  supportCategory(expense, policy);
}

/** A category is supported if it is the only one whose words the row uses. */
function supportCategory({ row, category, description, amount, units }: Expense, { allowed, banned }: Policy): void {
  const about = `${category.text} ${description.text}`;
  const shown = [...allowed.values()].filter(
    ({ name, covers }) => topicsShared(about, [name, ...covers].join(" ")) > 0,
  );
  const mentionsBanned = [...banned.values()].some((name) => topicsShared(about, name) > 0);
  const [only] = shown.length === 1 && !mentionsBanned ? shown : [];
  category.supportedBy(({ after = "" }) => {
    const chosen = allowed.get(keyOf(after));
    if (chosen && chosen === only) return supported;
    if (!chosen || chosen.covers.length === 0 || shown.includes(chosen)) return undefined;
    return contradicted(
      `Nothing in ${row.label} shows that it is ${after}, which covers ${chosen.covers.join(", ")}. Give its real category.`,
    );
  });
  // In its right category it may turn out to be over the cap.
  const count = units.blank ? 1 : units.decimal();
  const limitOf = (cap: Decimal | undefined) => {
    const limit = count && cap?.times(count);
    return limit && amount.decimal()?.gt(limit) ? limit : undefined;
  };
  const limits = [...allowed.values()].map(({ cap }) => limitOf(cap));
  amount.mayChange().supportedBy((change) => {
    if (equalTo(limitOf(only?.cap))(change)) return supported;
    const mayBeCap = !amount.decimal() || (!only && equalTo(...limits)(change));
    return mayBeCap ? undefined : contradicted("It may only be lowered to its cap. Put it back.");
  });
}

function checkAmount(
  { row, category, amount, units, currency }: Expense,
  cap: Decimal | undefined,
  home: string,
): void {
  const claimed = amount.decimal();
  const count = units.blank ? 1 : units.decimal();
  if (!claimed || !count || !cap) return;
  const paidIn = currency.text.toUpperCase() || amount.currency || home;
  if (home && !signsOf(home).includes(paidIn)) {
    row.fail(
      "other-currency",
      `${amount.label} is in ${paidIn} and the caps are in ${home}. Convert it, then check again.`,
    );
    return;
  }
  const limit = cap.times(count);
  if (claimed.lte(limit)) return;
  amount.fail(
    "over-cap",
    `${amount.label} is ${amount.text}, over the cap of ${limit} for ${category.text}. Claim ${limit}.`,
  );
  amount.supportedBy(mustBe(limit, "the policy's cap"));
}

/** A currency's code, and the signs that it is written with. */
function signsOf(currency: string): string[] {
  if (!/^[A-Z]{3}$/.test(currency)) return [currency];
  const sign = (currencyDisplay: "symbol" | "narrowSymbol") =>
    new Intl.NumberFormat("en", { style: "currency", currency, currencyDisplay }).formatToParts(1)[0]?.value ?? "";
  return [currency, sign("symbol"), sign("narrowSymbol")];
}
