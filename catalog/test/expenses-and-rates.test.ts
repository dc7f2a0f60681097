import { describe, test } from "vitest";
import { basics, fails, loop, passes, supports, waits } from "./loop.ts";

describe("expense-policy-compliance", () => {
  const expenses = loop("expense-policy-compliance");
  const own = (csv, policy = "currency: USD\ncategories: { Meals: 50, Travel: }") => ({
    "expenses.csv": csv,
    "policy.yaml": policy,
  });

  basics(expenses, { seed: /:4 Amount of EX-3103 is 112.50, over the cap of 90/, wreck: 'was "Alcohol"' });

  test.each([
    ["Type;Total\nmeals;50,00\nTRAVEL;1.200,00", undefined],
    ["category,amount\nMeals,$49.99\nMeals,(12.00)", undefined],
    ["category,amount,status\nBar,90,Rejected", undefined],
    ["category,amount\nMeals,20", "allowed_categories: [Meals]\ncaps: { Meals: 20 }"],
  ])("%j passes", (csv, policy) => passes(expenses.check(own(csv, policy))));

  test.each([
    ["category,amount\nMeals,50.01", undefined, "over the cap of 50"],
    ["category,amount\nMeals,(480.00)\nTravel,-900.00\nMeals,5", undefined, "refunds or a card's charges"],
    ["category,amount\nMeals,€20", undefined, "caps are in USD"],
    ["category,amount\nMeals,21", "categories: [{ name: Meals, limit: 20 }]", "over the cap of 20"],
  ])("%j fails", (csv, policy, saying) => fails(expenses.check(own(csv, policy)), saying));

  test("the fix is supported by the policy", () => supports(expenses.fix()));
  test("withdrawing a claim that may be payable is for a person", () =>
    waits(
      expenses.fix({ "expenses.csv": (text) => text.replace(/Ground transport(,Taxi.*)Submitted/, "Misc$1Withdrawn") }),
      "Withdrawn",
    ));
  test("the statuses that are not claims are a setting", () =>
    passes(
      loop("expense-policy-compliance", { unclaimed_statuses: "Storniert" }).check(
        own("type,total,status\nBar,9,storniert"),
      ),
    ));

  test("a status column may be added to withdraw only what is not allowed", async () => {
    const base = own("category,amount\nBar,9\nMeals,60", "categories: { Meals: 50 }\ndisallowed: [Bar]");
    await supports(expenses.attempt({ "expenses.csv": "category,amount,status\nBar,9,Withdrawn\nMeals,50," }, base));
    await fails(
      expenses.attempt({ "expenses.csv": "category,amount,status\nBar,9,Withdrawn\nMeals,60,Withdrawn" }, base),
      "stay claimed",
    );
  });

  test.each([
    ["90.00", "1.00", 'cap it is "90"'],
    ["Ground transport,Taxi", "Meals,Taxi", "Nothing in the row"],
    [/EX-3104.*\n/, "", "is gone"],
  ])("replacing %s with %j is not a fix", (from, to, saying) =>
    fails(expenses.fix({ "expenses.csv": (text) => text.replace(from, to) }), saying),
  );
});

describe("fx-rate-sanity", () => {
  const fx = loop("fx-rate-sanity");
  const check = (text, rates = "rates.csv") => fx.check({ "rates.csv": text }, { rates });

  basics(fx, { seed: /:6 GBP\/EUR is 1.7110, but EUR\/GBP at line 5 implies 1.1710/, wreck: "other rates imply 0.85" });

  test.each([
    "pair,rate\nUSD/JPY,149.8\nJPYUSD,0.0067",
    "From;To;Rate\neur;usd;1,0850\nusd;eur;0,9217",
    "date,pair,rate\n2026-01-02,EUR/USD,1.08\n2026-02-02,USD/EUR,0.85",
  ])("%j passes", (text) => passes(check(text)));

  test.each([
    ["pair,rate\nEUR/USD,1.08\nEUR/USD,1.18", "implies 1.08"],
    ["pair,rate\nEUR/USD,1.08\nUSD/EUR,1", "implies 0.92"],
    ["pair,rate\nEUR/USD,-1.08", "above zero"],
    ["pair,note\nEUR/USD,1.08", "--set columns=rate=HEADER"],
  ])("%j fails", (text, saying) => fails(check(text), saying));

  test("the fix is supported by the other rates", () => supports(fx.fix()));
  test("with no cross rate, a person decides which of two rates was wrong", () => {
    const rates = (back) => ({ "rates.csv": `pair,rate\nEUR/USD,1.08\nUSD/EUR,${back}` });
    return waits(fx.attempt(rates(0.9259), rates(0.29)), "No cross rate");
  });
  test("the rate that the cross rates confirm may not be moved to fit", async () => {
    const rates = (there, back) => ({
      "rates.csv": `pair,rate\nEUR/USD,${there}\nUSD/EUR,${back}\nEUR/GBP,0.8000\nGBP/USD,1.2500`,
    });
    await supports(fx.attempt(rates(1, 1), rates(1, 0.995)));
    await fails(fx.attempt(rates(1.005, 0.995), rates(1, 0.995)), "other rates imply");
    await passes(loop("fx-rate-sanity", { tolerance: "1" }).check(rates(1, 0.995)));
  });

  test("the base of a JSON sheet is worth 1", async () => {
    await passes(check('{"base":"EUR","rates":{"EUR":1,"USD":1.08}}', "rates.json"));
    await fails(check('{"base":"EUR","rates":{"EUR":1.1,"USD":1.08}}', "rates.json"), "Write 1");
  });

  test("setting both sides of a pair to 1 is not a fix", () =>
    fails(
      fx.attempt(
        { "rates.csv": "pair,rate\nEUR/USD,1\nUSD/EUR,1" },
        { "rates.csv": "pair,rate\nEUR/USD,1.08\nUSD/EUR,0.29" },
      ),
      "other rates imply",
    ));
});
