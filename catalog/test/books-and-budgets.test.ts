import { describe, test } from "vitest";
import { basics, fails, loop, passes, supports, waits } from "./loop.ts";

/** As a German spreadsheet saves it, under a title and with its rows in another order. */
function resaved(csv: string) {
  const marks = { ".": ",", ",": ".", '"': "" };
  const german = (cell) => (/^"?-?[\d,.]+%?"?$/.test(cell) ? cell.replace(/[",.]/g, (mark) => marks[mark]) : cell);
  const [header, ...rows] = csv
    .trim()
    .split("\n")
    .map((line) =>
      line
        .split(/,(?=(?:[^"]*"[^"]*")*[^"]*$)/)
        .map(german)
        .join(";"),
    );
  return `\ufeff${["March 2026", "", header.toUpperCase(), ...rows.reverse(), ";;"].join("\r\n")}\r\n`;
}

test.each([
  ["invoice-3way-match", "invoices.csv"],
  ["ledger-reconciliation", "ledger.csv"],
  ["slo-error-budget", "slo.csv"],
])("the fix of %s is supported, however the file is saved", async (name, file) => {
  const subject = loop(name);
  const saved = (folder) => ({ [file]: resaved(subject.read(`${folder}/${file}`)) });
  await supports(subject.fix());
  await supports(subject.attempt(saved("fix"), saved("seed")));
});

describe("invoice-3way-match", () => {
  const match = loop("invoice-3way-match");
  const invoices = (...rows) => ({ "invoices.csv": ["Invoice,PO,Item,Qty,Price,Amount", ...rows].join("\n") });
  const bearings = (...quantities) =>
    invoices(...quantities.map((count, at) => `I${at},PO-4501,BRG-6204,${count},2.35,${(count * 2.35).toFixed(2)}`));

  basics(match, {
    seed: /:3 SHF-20 on PO-4501 is billed at 19.80, .* at 18.90[\s\S]*:4 .* 450 were/,
    wreck: "is gone",
  });

  test("of several invoices for an item, the one that matches no receipt is wrong", async () => {
    await supports(match.attempt(bearings(250, 150), bearings(250, 510)));
    await fails(match.attempt(bearings(240, 160), bearings(250, 160)), "wrong quantity is in row 3");
    await waits(match.attempt(bearings(200, 200), bearings(200, 220)), "delivery notes");
  });

  test("a line that is entered twice cannot be halved, and one with no order is reported", async () => {
    const oil = (count) => `I1,PO-4503,OIL-5L,${count},31.50,${count * 31.5}`;
    await fails(match.check(invoices(oil(8), oil(8), "I2,PO-9,PEN,1,2,2")), /entered twice[\s\S]*not on any order/);
    await fails(match.attempt(invoices(oil(3), oil(5)), invoices(oil(8), oil(8))), "was not at fault");
  });

  test("a row of totals may follow the repair", async () => {
    const shafts = (price, total) => invoices(`I1,PO-4501,SHF-20,60,${price},${price * 60}`, `Total,,,,,${total}`);
    await supports(match.attempt(shafts(18.9, 1134), shafts(20, 1200)));
    await waits(match.attempt(shafts(18.9, 1143), shafts(20, 1200)), "the total in row 3");
  });

  test("a tolerance and partial invoices are settings", async () => {
    const own = invoices("I1,PO-4501,SHF-20,50,19.00,950.00");
    await fails(match.check(own), /19.00[\s\S]*60 were received/);
    await passes(loop("invoice-3way-match", { price_tolerance: "1", allow_partial: "yes" }).check(own));
  });
});

describe("ledger-reconciliation", () => {
  const ledger = loop("ledger-reconciliation");
  const edited = (edit) => ledger.fix({ "ledger.csv": edit });

  basics(ledger, { seed: /by 180.00[\s\S]*T-303 \(rows 6, 7, 8\)[\s\S]*:9 [\s\S]*:12 /, wreck: "was added" });

  test("a category follows the account's other lines", () =>
    fails(
      edited((text) => text.replace("licence,IT", "licence,Fees")),
      'it is "IT"',
    ));
  test("the other side may not be moved to fit", () =>
    fails(
      edited((text) => text.replace("1,860.00", "1,680.00").replace("1,832.10", "1,652.10")),
      "is in row 8",
    ));
  test("emptying a transaction is not a fix", () => {
    const books = (debit, credit) => ({ "ledger.csv": `category,dr,cr\nRent,${debit},\nCash,,${credit}` });
    return fails(ledger.attempt(books("", ""), books(10, 17)), "no lines to check");
  });

  test("signed amounts are added exactly, and a swap of their digits is supported", async () => {
    const books = (cash) => ({
      "ledger.csv": `category\tamount\nFees\t0.10\nFees\t2.0E-01\nRent\t14\nCash\t(${cash})`,
    });
    await passes(ledger.check(books("14.30")));
    await supports(ledger.attempt(books("14.30"), books("13.40")));
  });

  test("an amount that balances but differs from its description waits", () => {
    const books = (tax) => ({ "ledger.csv": `category,memo,dr,cr\nCash,,135,\nSales,,,45\nTax,Tax of 9.00,,${tax}` });
    return waits(ledger.attempt(books(90), books("")), "90");
  });

  test("a description states an amount with its sign, and a document's number is none", async () => {
    const books = (debit, credit) => ({
      "ledger.csv": `category,memo,dr,cr\nRent,Invoice 13 for $12.00,${debit},\nCash,,,${credit}`,
    });
    await supports(ledger.attempt(books(12, 12), books(12, 13)));
    await waits(ledger.attempt(books(13, 13), books(12, 13)), "13");
  });

  test("categories are a setting", async () => {
    const books = { "ledger.csv": "category,amount\nSuspense,5\nBank,-5" };
    await fails(ledger.check(books), "has no category");
    await passes(loop("ledger-reconciliation", { uncategorized: "Offen" }).check(books));
    await passes(loop("ledger-reconciliation", { require_category: "no" }).check({ "ledger.csv": "amount\n5\n-5" }));
  });
});

describe("slo-error-budget", () => {
  const slo = loop("slo-error-budget");
  const report = (...rows) => ({ "slo.csv": ["name,slo,period,downtime_hours,remaining", ...rows].join("\n") });

  basics(slo, { seed: /:3 search .* 201.6 - 95 = 106.6 minutes[\s\S]*:4 auth .* -5.9 minutes/, wreck: 'was "28"' });

  test("times in other units, a share of the budget, and a spreadsheet's floating point", () =>
    passes(
      slo.check(report("a,0.999,4w,0.5,10m 19s", "b,99.5,720h,1h 48m,50%", "c,99.99%,90,00:04:15,8.70999999999857")),
    ));
  test("a repair may not be rounded to hours", () =>
    fails(slo.fix({ "slo.csv": (text) => text.replace("106.6", "2h") }), "rounded too far"));
  test("a budget that is spent exactly has nothing left", () =>
    supports(slo.attempt(report("a,99.5,30,3.6,0"), report("a,99.5,30,3.6,12"))));
  test("the window is a setting where there is no column for it", () =>
    passes(
      loop("slo-error-budget", { window_days: "28" }).check({
        "slo.csv": "service,slo,downtime,remaining\na,99.5,95,106.6",
      }),
    ));
});
