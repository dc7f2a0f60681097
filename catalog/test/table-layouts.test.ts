// Layouts in which people export their books, rates, stock and products.
import { describe, expect, test } from "vitest";
import { fails, loop, passes, supports, waits } from "./loop.ts";

/** Declares a test for each table: its kind, its text and, if it fails, what the findings say. */
function tables(name, file, cases) {
  test.each(cases)(`${name}: %s`, (_, text, saying) => {
    const outcome = loop(name).check({ [file]: text });
    return typeof saying === "string" ? fails(outcome, saying) : passes(outcome);
  });
}

tables("journal-entries-balance", "journal.csv", [
  ["both accounts in a row", "debit_account,credit_account,amount\nCash,Sales,5\nRent,Cash,3"],
  ["a row that lacks one of them", "je,Acct Dr,Acct Cr,amt\n1,Cash,Sales,5\n2,Rent,,3", "2 (rows 3) does not balance"],
  [
    "headings and narration",
    "no,entry,account,dr,cr\n,J1,,,\n,,Cash,5,\n,,Sales,,5\nFor May,,,,\n,J2,,,\n,,Rent,2,\n,,Cash,,3",
    "J2 (rows 7, 8)",
  ],
  ["blank rows between entries", "account,dr,cr\nFees,5,\nBank,,6\nTax,1,\n\nRent,2,\nBank,,2"],
  ["a number for each line", "entry,account,dr,cr\n1,Cash,5,\n2,Sales,,3\n3,Tax,,2"],
  ["a period's totals", "account,dr,cr\nCash,5,\nSales,,5\nRent,2,\nCash,,2\nTotal for May,7,7\nCash,1,\nSales,,1"],
  ["a posting reference", "account,ref,dr,cr\nCash,101,5,\nSales,401,,5\nRent,501,2,\nCash,101,,2"],
  [
    "numbers that start again",
    "date,je,account,amt\n2026-01-05,1,Cash,5\n2026-01-05,1,Sales,-5\n2026-02-02,1,Rent,2\n2026-02-02,1,Cash,-2",
  ],
  ["a repeated header", "entry,account,dr,cr\n1,Cash,5,\nentry,account,dr,cr\n1,Sales,,5"],
]);

test("a journal's line cannot be emptied into a note", () => {
  const book = (last) => ({ "journal.csv": `entry,account,dr,cr\n1,Cash,5,\n1,Sales,,5\n1,,,${last}\n` });
  return fails(loop("journal-entries-balance").attempt(book(""), book("4o")), "has been emptied");
});

tables("ledger-reconciliation", "ledger.csv", [
  ["both accounts in a row", "debit_account,credit_account,amount\nCash,Suspense,5", '"Suspense", puts the line in no'],
  ["unlabelled totals", "account title,dr,cr\nCash,5,\nSales,,4\n,5,4", "Debits exceed credits by 1.00"],
  [
    "subtotals",
    "account,date,dr,cr\nCash,2026-01-02,5,\nTotal Cash,,5,0\nTotal Fuels,2026-01-02,,4",
    "credits by 1.00",
  ],
  ["one side only", "category,ledger_amount\nRent,5\nFees,4\nTax,1", "--set columns=side=HEADER"],
]);

tables("fx-rate-sanity", "rates.csv", [
  ["a column for each currency", "Date,USD,JPY\n2026-01-02,1.08,N/A\n2026-01-05,0,161", "USD/XXX is 0"],
  ["a column for each pair", "month,EUR_USD,USDEUR\n2026-01,1.25,0.8\n2026-02,1.25,0.9", ":3 USD/EUR is 0.9"],
  ["bid and ask beside names", ";currency;code;bid;ask\n0;dolar;USD;4,25;4,34\n1;euro;EUR;4,61;4,70"],
  ["a year and a month", "year,month,ccy,rate\n2025,1,USD,1.08\n2026,1,USD,1.18"],
  ["no header", "USD,1.08\nGBP,0.85\nJPY,-161", "JPY/XXX is -161"],
]);

test.each([
  [{ USD: 1, EUR: 0.92, XAU: 0 }, "XXX/XAU is 0"],
  [{ EUR: { USD: 1.25 }, USD: { EUR: 0.9 } }, "USD/EUR is 0.9"],
  [{ base: "EUR", rates: { "2026-01-02": { USD: 1.1 }, "2026-01-05": { USD: 1.2, EUR: 2 } } }, "EUR/EUR is 2"],
  [
    [
      { from: "EUR", to: "USD", rate: 1.25 },
      { from: "USD", to: "EUR", rate: 0.9 },
    ],
    "USD/EUR is 0.9",
  ],
])("rates may be %j", async (rates, saying) => {
  const { findings } = await loop("fx-rate-sanity").check(
    { "rates.csv": JSON.stringify(rates) },
    { rates: "rates.json" },
  );
  expect(findings.map(({ message }) => message)).toEqual([expect.stringContaining(saying)]);
});

tables("inventory-nonnegative", "movements.csv", [
  [
    "a running balance",
    "sku,date,type,qty,balance\nA,2026-01-02,Usage,3,2\nA,2026-01-02,Usage,5,5\nA,2026-01-03,Waste,4,0",
    "falls from 2 to -2",
  ],
  [
    "a direction under any header",
    "product_name,date,kind,qty\nTea,2026-01-02,StockIn,3\nTea,2026-01-03,StockOut,4",
    "from 3 to -1",
  ],
  ["transfers alone", "sku,date,from_store_id,to_store_id,qty\nA,2026-01-02,1,2,3", "one row out and one in"],
]);

tables("gtin-checkdigit", "products.csv", [
  ["barcodes under any header", "file,kind,value\na.png,EAN13,4006381333931\nb.png,EAN8,96385074"],
  ["two columns that could be it", "a,b\n4006381333931,96385074", "--set columns=gtin=HEADER"],
  ["UPC-E, and several in a cell", "upc\n04252614\n4006381333931 96385074"],
  ["a wrong one among several", "upc\n4006381333931 96385075", "ends in 5"],
]);

tables("price-margin-floor", "prices.csv", [
  ["a shop's export", "Handle,Variant SKU,Variant Price,Cost per item,Image Src\nmug,,20,5,a.png\nmug,,,,b.png"],
  ["a sale price alone", "product_name,buy_price,sale_price\nMug,5,6", "0% after 20% tax"],
]);

tables("oncall-coverage", "rota.csv", [
  [
    "turns with no end",
    "week of,primary\n2026-03-02,Ana\n2026-03-09,Bo\n2026-03-23,Cy",
    "from 2026-03-16 to 2026-03-23",
  ],
  ["turns for each team", "date,team,engineer\n2026-03-02,Web,Ana\n2026-03-02,Data,Bo\n2026-03-03,Web,Cy"],
  [
    "dates apart from times",
    "who,start date,start time,end date,end time\nAna,2026-03-02,09:00,2026-03-09,09:00\nBo,2026-03-09,10:00,2026-03-16,09:00",
    "from 2026-03-09 09:00 UTC to 2026-03-09 10:00",
  ],
]);

test("a catalog may have its items in several lists, with variants and described images", async () => {
  const item = (price) => ({
    title: "Mug",
    body_html: "A mug of stoneware, glazed in blue.",
    images: [{ id: 7, src: "https://example.com/mug.png" }],
    variants: [{ price }],
  });
  const check = (price) =>
    loop("catalog-required-fields").check({
      "catalog.json": JSON.stringify({ new: [item("9.00")], old: [item(price)] }),
    });
  await passes(check("7.00"));
  await fails(check("0"), "old[0].variants[0].price");
});

describe("invoices with no item or price", () => {
  const match = loop("invoice-3way-match");
  const files = (invoices, orders = "P1,10,2.50") => ({
    "orders.csv": `po_id,po_qty,agreed_price\n${orders}`,
    "receipts.csv": "PO Reference,qty_received\nP1,8",
    "invoices.csv": invoices,
  });
  const billing = (amount) => files(`po_id,invoice_amount\nP1,${amount}`);

  test("are held to what was received", async () => {
    await passes(match.check(billing(20)));
    await fails(match.check(billing(25)), "8 received at the order's 2.5 is 20");
    await fails(match.check(files("po_id,invoice_qty,invoice_amount\nP1,8,22")), "8 invoiced");
  });
  test("are repaired only with a person", () => waits(match.attempt(billing(20), billing(25)), '"25"'));
  test("cannot be matched to an order of several lines", () =>
    fails(match.check(files("po_id,invoice_amount\nP1,20", "P1,4,2\nP1,4,3")), "has several items"));
});

test("a payment's id is its own, and only a person can give it another", async () => {
  const payment = loop("iso20022-payment-valid");
  const sound = payment.read("fix/pain001.xml");
  const all = (id) => ({ "pain001.xml": sound.replace(/(?<=<EndToEndId>)[^<]+/g, id) });
  const [first] = /(?<=<EndToEndId>)[^<]+/.exec(sound);
  await fails(payment.check(all(first)), "is also that of the transfer");
  await passes(payment.check(all("NOTPROVIDED")));
  await passes(loop("iso20022-payment-valid", { unique_ids: "no" }).check(all(first)));
  await waits(payment.attempt({ "pain001.xml": sound }, all(first)), "EndToEndId");
});

test("the columns of a table with no header go by their numbers", async () => {
  const book = (credit) => ({ "journal.csv": `1,Cash,45,\n1,Sales,,${credit}\n` });
  expect((await loop("journal-entries-balance").check(book(45))).said).toMatch('"column 2"');
  const columns = "entry=column 1,account=column 2,debit=column 3,credit=column 4";
  await supports(loop("journal-entries-balance", { columns }).attempt(book(45), book("4S")));
});
