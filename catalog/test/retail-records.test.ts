import { describe, expect, test } from "vitest";
import { basics, fails, loop, passes, supports, waits } from "./loop.ts";

describe("gtin-checkdigit", () => {
  const gtin = loop("gtin-checkdigit");
  const list = (code) => ({ "products.csv": `sku;ean\nA;${code}\nB;95210063` });

  basics(gtin, { seed: /:3 GTIN of TEA-250.*give 0/, wreck: "was meant to be" });

  // The first is the worked example of GS1 Hong Kong's calculator.
  test.each([
    "6291041500213",
    "6 291041 500213",
    "'041234500058",
    '="041234500058"',
    "00041234500058",
    "19521234000010",
  ])("%s passes", (code) => passes(gtin.check(list(code))));

  test.each([
    ["6291041500214", "give 3"],
    ["41234500058", "Write 041234500058"],
    ["6,29104E+12", "rounded by a spreadsheet"],
    ["6291041500213.0", "formatted as an amount"],
    ["0000000000000", "all zeros"],
    ["123456", "has 6 digits"],
    ["", "is empty"],
  ])("%j fails", (code, saying) => fails(gtin.check(list(code)), saying));

  test("the fix is supported by the names of the pack shots", () => supports(gtin.fix()));
  test.each(["6291041500213.0", "6291O41500213", "6,291,041,500,213"])("%s holds its own digits", (code) =>
    supports(gtin.attempt(list("6291041500213"), list(code))),
  );
  test.each(["629104150021", "6,29104E+12", "2691041500213"])("%s with no source is for a person", (code) =>
    waits(gtin.attempt(list("6291041500213"), list(code)), "Compare it with the pack"),
  );
  test("zeros may not stand for the digits that a spreadsheet rounded away", () =>
    fails(gtin.attempt(list("9521230000000"), list("9.52123E+12")), "is not what"));
  test("a check digit may not be recomputed", () =>
    fails(gtin.attempt(list("6291041500213"), list("6291041500214")), "recomputed"));
  test("a case code in the row decides the number", async () => {
    const row = (code) => ({ "products.csv": `sku,ean,case\nA,${code},19521234000010` });
    await supports(gtin.attempt(row("9521234000013"), row("9512234000013")));
    await fails(gtin.attempt(row("9512234000011"), row("9512234000013")), "meant to be 9521234000013");
  });
  test("lengths and blanks are settings", async () => {
    await fails(loop("gtin-checkdigit", { lengths: "13" }).check(list("6291041500213")), "has 8 digits");
    await passes(loop("gtin-checkdigit", { allow_blank: "yes" }).check(list("")));
  });

  test("another valid number is not a fix", () =>
    fails(gtin.attempt(list("9521234000013"), list("6291041500214")), "was meant to be"));
  test.each(["", "TBD", "0000000000000", "ask supplier"])("%j may not be filled in", (code) =>
    fails(gtin.attempt(list("12345670"), list(code)), "report a blocker"),
  );
  test("nor is another product's", () =>
    fails(gtin.attempt(list("95210063"), list("")), "shared with another product"));
});

describe("inventory-nonnegative", () => {
  const stock = loop("inventory-nonnegative");
  const check = (text) => stock.check({ "movements.csv": text });

  basics(stock, { seed: /:7 TEA-100 at Main falls from 19 to -41/, wreck: "note does not show" });

  test("the fix is supported by the notes", () => supports(stock.fix()));
  test.each([
    ["19,Count", "91,Count"],
    ["19,Order 5501", "5501,Order 5501", "failed"],
    ["19,2 boxes of 60", "60,2 boxes of 60"],
  ])("%s as %s is not supported", async (was, now, repair = "waiting") => {
    const file = (row) => ({ "movements.csv": `sku,date,qty,note\nA,2026-03-01,${row}\nA,2026-03-02,-50,` });
    expect(await stock.attempt(file(now), file(was))).toMatchObject({ repair });
  });
  test("back orders are a setting", () => passes(loop("inventory-nonnegative", { backorder_limit: "45" }).check()));

  test.each([
    "sku,date,qty\nA,2026-03-02,-5\nA,2026-03-01,5",
    "sku,date,qty\nA,2026-03-01,-0.3\na,2026-03-01,0.1\nA,2026-03-01,0.2",
    "Item;Date;In;Out\nA;13.03.2026;2,5;\nA;14.03.2026;;2,5",
    "sku,date,type,qty\nA,2026-03-01,Sales return,2\nA,2026-03-02,Sale,-1\nA,2026-03-03,Transfer,-1",
  ])("%j passes", (text) => passes(check(text)));

  test.each([
    ["sku,date,qty\nA,2026-03-01 09:00,-5\nA,2026-03-01 10:00,9", "falls from 0 to -5"],
    ["sku,date,store,qty\nA,2026-03-01,N,5\nA,2026-03-02,S,-1", "A at S falls"],
    ["sku,date,type,qty\nA,2026-03-01,Transfer,5", "which way"],
    ["sku,date,qty\nA,01/02/2026,5", "could be"],
  ])("%j fails", (text, saying) => fails(check(text), saying));

  test.each([
    ["an invented receipt", (text) => `${text}2026-03-01,TEA-100,Main,Receipt,99,Found\n`, "was added"],
    ["a year as a quantity", (text) => text.replace("Receipt,48", "Receipt,2026"), "does not show"],
    ["a date from nowhere", (text) => text.replace("2026-03-10,", "2026-03-02,"), "does not show"],
    ["deleting a sale", (text) => text.replace(/.*SO-5507\n/, ""), "is gone"],
  ])("%s is not a fix", (_, edit, saying) => fails(stock.fix({ "movements.csv": edit }), saying));
});

describe("price-margin-floor", () => {
  const margins = loop("price-margin-floor");
  const check = (row, policy = "min_margin: 0.3") =>
    margins.check({ "prices.csv": `Item;Unit cost;Retail price\n${row}`, "policy.yaml": policy });

  basics(margins, { seed: /:3 Price of TEA-250 is 7.95: a margin of 26%.*8.40/, wreck: "was not at fault" });

  test.each(["min_margin: 0.3", "minimum margin: 30", "minimumMargin: 30%"])(
    "with %s the floor is exact",
    async (policy) => {
      await passes(check("A;0,70;1,00", policy));
      await fails(check("A;0,70;0,99", policy), "at least 1.00");
    },
  );

  test("the floor and the list's price points are supported, and another price waits", async () => {
    const priced = (price) => ({ "prices.csv": (text) => text.replace("8.40", price) });
    await supports(margins.fix());
    await supports(margins.fix(priced("8.95")));
    await waits(margins.fix(priced("8.77")), "8.77");
    await supports(loop("price-margin-floor", { price_endings: "77,05" }).fix(priced("8.77")));
  });

  test("a cost of zero is reported", () => fails(check("A;0;5"), "real cost"));
  test("a policy that no price can meet is an error", async () =>
    expect(await check("A;1;5", "min_margin: 100%")).toMatchObject({ status: "error" }));

  test.each([
    ["8.40", "999.00", "far above its floor"],
    ["4.05", "", "real value"],
    ["Teaware,4.40,9.60", "Clearance,4.40,8.95", "was not at fault"],
  ])("replacing %s with %j is not a fix", (from, to, saying) =>
    fails(margins.fix({ "prices.csv": (text) => text.replace(from, to) }), saying),
  );
});
