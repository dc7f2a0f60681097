// Layouts that exports and templates have, and the loops' samples do not.
import { describe, expect, test } from "vitest";
import { fails, loop, passes, supports, waits } from "./loop.ts";

describe("a journal", () => {
  const journal = loop("journal-entries-balance");
  const sided = (second) => ({ "journal.csv": `entry,account,amount,Dr/Cr\n1,Cash,120,Debit\n1,Sales,${second}\n` });

  test("may have one amount and its side", async () => {
    await passes(journal.check(sided("120,CR")));
    await fails(journal.check(sided("210,Credit")), "90.00 apart");
    await fails(journal.check(sided("120,Sale")), "neither debit nor credit");
  });

  test("in that layout is repaired under the same rule", async () => {
    await supports(journal.attempt(sided("120,Credit"), sided(",Credit")));
    await waits(journal.attempt(sided("120,Credit"), sided("120,Debit")), "Credit");
    await fails(journal.attempt(sided("130,Debit"), sided("120,Credit")), /Put it back/);
  });

  test("may have one signed amount, which only a person can correct", async () => {
    const signed = (second) => ({ "journal.csv": `entry,account,amount\n1,Cash,120\n1,Sales,${second}\n` });
    await passes(journal.check(signed("-120")));
    await fails(journal.check(signed("-210")), "totals -90.00");
    await waits(journal.attempt(signed("-120"), signed("-210")), "-120");
    await fails(journal.attempt(signed("-120"), signed("120")), /could not be read/);
  });

  test("with neither layout is told which columns it lacks", () =>
    fails(journal.check({ "journal.csv": "entry,account,left,right\n1,Kasse,5,\n" }), "no column for debit"));

  test("whose entry column numbers lines is told so", () =>
    fails(journal.check({ "journal.csv": "entry,account,dr,cr\n1,Cash,5,\n2,Sales,,3\n3,Tax,,4\n" }), "numbers lines"));
});

test("a ledger that numbers its lines, and names one currency, has one difference", async () => {
  const text = "txn,amount,category,currency\n1,9,Cash,USD\n2,-5,Sales,USD\n3,-3,Sales,\n";
  const { said } = await loop("ledger-reconciliation").check({ "ledger.csv": text });
  expect(said).toMatch("by 1.00 USD");
  expect(said).not.toMatch("is out by");
});

test("rates may all be against one currency", async () => {
  const check = (text) => loop("fx-rate-sanity").check({ "rates.csv": text });
  await passes(check("currency,rate\nEUR,0.93\nGBP,1.09\n"));
  await fails(check("currency,rate_to_usd\nEUR,1.08\nUSD,1.1\n"), "USD/USD is 1.1");
  await fails(check("currency_from,currency_to,rate\nUSD,EUR,0.9\nEUR,USD,5\n"), "EUR/USD is 5");
  await fails(check("held,currency,rate\nUSD,EUR,0.9\nEUR,USD,5\n"), "EUR/USD is 5");
});

test("stock columns may end in id or a unit", () => {
  const text = "sku_id,warehouse_id,date,quantity_kg\nA,N,2026-01-01,5\nA,S,2026-01-02,-2\n";
  return fails(loop("inventory-nonnegative").check({ "movements.csv": text }), "A at S falls from 0 to -2");
});

test("a row that only adds a picture needs no barcode, but a variant does", async () => {
  const head = "Handle,Variant SKU,Variant Price,Variant Barcode,Image Src\nmug,M1,5,4006381333931,a.png\n";
  const check = (row) => loop("gtin-checkdigit").check({ "products.csv": head + row });
  await passes(check("mug,,,,b.png\n"));
  await fails(check("mug,,6,,b.png\n"), "is empty");
});

test("only a local instrument may leave out the creditor", async () => {
  const payment = loop("iso20022-payment-valid");
  const account = "<CdtrAcct><Id><Othr><Id>01-162-8</Id></Othr></Id></CdtrAcct>";
  const check = (type) =>
    payment.check({ "pain001.xml": payment.read("fix/pain001.xml").replace(/<Cdtr>.*?<\/CdtrAcct>/s, type + account) });
  await passes(check("<PmtTpInf><LclInstrm><Prtry>CH01</Prtry></LclInstrm></PmtTpInf>"));
  await fails(check(""), "Cdtr is missing");
});

test("a title in capitals is no empty clause, and a paragraph in capitals is no heading", async () => {
  const nda = loop("nda-required-clauses", { clauses: "Confidentiality,Governing law" });
  const top = "NONDISCLOSURE FORM\n\nFOR VISITORS\n\nWhat you see on the tour stays confidential.\n\n";
  await passes(nda.check({ "nda.md": `${top}Disputes are under the exclusive jurisdiction of the Irish courts.` }));
  const notice = "PHOTOGRAPHY ANYWHERE WITHIN THE JURISDICTION OF THE HARBOUR\nPOLICE NEEDS A PERMIT.";
  await fails(nda.check({ "nda.md": top + notice }), 'no "Governing law"');
});

test("attendees may be listed under a plain line, and a heading ends the action items", () => {
  const items = "- Ana: order paper by 2026-03-09\n- bo@example.com to book a room by 2026-03-09";
  const text = `Attendance (add yourself)\n\n- Ana\n\n**Action items**\n\n${items}\n\n## Agenda\n\n- Budget for next year\n`;
  return passes(loop("meeting-action-items").check({ "minutes.md": text }));
});

test.each([
  [
    "rfc-decision-recorded",
    "rfc.md",
    "## Motivation\n\nFew use the old flag.\n\n## Transition Path\n\nWarn for one release.\n\n## Drawbacks\n\nScripts break.",
  ],
  [
    "prd-acceptance-criteria",
    "prd.md",
    "## US-PAY-001: Refunds\n\nAcceptance criteria:\n\n- The card is credited in full.",
  ],
])("%s knows another template", (name, file, text) => passes(loop(name).check({ [file]: text })));

test("a runbook may have plain labels", () => {
  const text =
    "# Storage\n\n## Alarm: disk\n\n**What it means:** the volume is nearly full.\n\n**First checks:** list the largest logs.";
  return passes(
    loop("runbook-completeness", { sections: "Summary,Detection,Diagnosis" }).check({ "runbook.md": text }),
  );
});

describe("a journal with no entry column", () => {
  const journal = loop("journal-entries-balance");
  const book = (sales, bank) => ({
    "journal.csv": `account,dr,cr\nCash,9,\nSales,,${sales}\nTax,,1\nRent,4,\nBank,,${bank}\n`,
  });

  test("passes if each run of lines balances", () => passes(journal.check(book(8, 4))));
  test("does not let errors cancel out", () => fails(journal.check(book(7, 5)), "(rows 5, 6) does not balance"));
  test("is repaired only with a person", () => waits(journal.attempt(book(8, 4), book(8, 5)), '"5"'));
  test("cannot be sorted into balance", () => {
    const rows = (...order) => ({ "journal.csv": `account,dr,cr\n${order.join("\n")}\n` });
    const [cash, sales, rent, bank] = ["Cash,9,", "Sales,,4", "Rent,4,", "Bank,,9"];
    return fails(journal.attempt(rows(cash, bank, rent, sales), rows(cash, sales, rent, bank)), "has moved");
  });
});

test("a journal's line of zero may stay, but is no repair and points to none", async () => {
  const journal = loop("journal-entries-balance");
  const book = (tax, bank) => ({
    "journal.csv": `entry,account,dr,cr\n1,Fees,450,0\n1,Tax,${tax},0\n1,Bank,0,${bank}\n`,
  });
  await passes(journal.check(book(0, 450)));
  await fails(journal.attempt(book(0, 450), book(90, 450)), "has no amount");
  await waits(journal.attempt(book(20, 470), book(0, 470)), '"20"');
  await waits(journal.attempt(book(0, 450), book(0, 470)), '"450"');
});

describe("a general ledger", () => {
  const ledger = loop("ledger-reconciliation");
  const book = (second) => ({
    "ledger.csv": `journal_id,account_id,memo,amount,debit_credit\n1,1000,Sale,120,Debit\n1,${second}\n`,
  });

  test("may have one amount and its side, signed or not", async () => {
    await passes(ledger.check(book("4000,Sale,120,Credit")));
    await passes(ledger.check(book("4000,Sale,-120,Credit")));
    await fails(ledger.check(book("4000,Sale,150,Credit")), "Credits exceed debits by 30.00");
  });

  test("in that layout is repaired under the same rule", async () => {
    await supports(ledger.attempt(book("4000,Sale,120,Credit"), book("4000,Sale,,Credit")));
    await waits(ledger.attempt(book("4000,Sale,120,Credit"), book("4000,Sale,120,Debit")), "Credit");
    await fails(ledger.attempt(book("4000,Sale,-120,Debit"), book("4000,Sale,120,Debit")), "no negative amount");
  });

  test("has its accounts as categories, which only a person can supply", async () => {
    await fails(ledger.check(book("9999 Suspense,Sale,120,Credit")), "in no category");
    await waits(ledger.attempt(book("1000,Sale,120,Credit"), book(",Sale,120,Credit")), "1000");
  });
});

test("the date of a movement may have any name, if no other column could be it", async () => {
  const check = (dates, values) =>
    loop("inventory-nonnegative").check({ "movements.csv": `part_id,qty,${dates}\nA,-2,${values}\n` });
  await fails(check("expiry_date,performedAt", "2027-01-01,2026-01-02"), "to -2 on 2026-01-02");
  await fails(check("ordered_on,shipped_on", "2026-01-01,2026-01-02"), "no column for date");
});

test("a list of barcodes needs no header, and cannot lose a line to one", async () => {
  const gtin = loop("gtin-checkdigit");
  const list = (first) => ({ "products.csv": `${first}\n4006381333931\n` });
  await passes(gtin.check(list("036000291452")));
  await fails(gtin.check(list("036000291453")), "products.csv:1");
  await supports(gtin.attempt(list("036000291452"), list("36000291452")));
  await fails(gtin.attempt(list("gtin"), list("036000291453")), "is gone");
});

test("a runbook's steps are its diagnosis and mitigation, but those of a rollback are not", async () => {
  const runbook = loop("runbook-completeness", { sections: "Diagnosis,Mitigation" });
  const check = (title) =>
    runbook.check({
      "runbook.md": `# Disk\n\n## Full\n\n${title}\n1. Check the disk:\n2. List the logs, and delete old ones.\n`,
    });
  await passes(check("**Steps**:"));
  await fails(check("## Rollback steps"), '"Mitigation"');
});

test("a link needs a name, which a person has to approve", async () => {
  const a11y = loop("a11y");
  const page = (attributes, inside = "<i></i>") => ({ "signup.html": `<p>Tea <a ${attributes}>${inside}</a></p>` });
  const bare = page('href="/cart"');
  await fails(a11y.check(bare), "has no label");
  expect((await a11y.check(page('href="/"', '<img src="a.png">'))).findings).toHaveLength(1);
  await waits(a11y.attempt(page('href="/cart" aria-label="Your cart"'), bare), "Your cart");
  await fails(a11y.attempt(page('href="/cart" aria-hidden="true"'), bare), "is not a fix");
  await fails(a11y.attempt(page(""), bare), /href|Put/);
});

test("an abstract entity needs no annotations, but a view cannot become one", async () => {
  const cds = loop("cds-view-annotations");
  const source = (kind) => ({ "views/z.ddls.asddls": `define ${kind} entity Z_Order { id : abap.int4; }\n` });
  await fails(cds.attempt(source("abstract"), source("view")), "The definition of Z_Order has changed");
  expect((await cds.check(source("abstract"))).said).not.toMatch("Z_Order");
});

test("stock may move inward and outward", () => {
  const text = "sku,date,type,qty\nA,2026-01-01,INWARD,5\nA,2026-01-02,Outward,7\n";
  return fails(loop("inventory-nonnegative").check({ "movements.csv": text }), "A falls from 5 to -2");
});

test("a scanner's first record is not taken for a header", () => {
  const text = "036000291452,UPC_A\n4006381333931,EAN_13\n4006381333932,EAN_13\n96385074,EAN_8\n";
  return fails(loop("gtin-checkdigit").check({ "products.csv": text }), /^\S+:3 column 1 .* ends in 2/);
});

test("XXX is a placeholder, but not in a size", async () => {
  const catalog = loop("catalog-required-fields", { required: "title" });
  const check = (title) => catalog.check({ "catalog.json": JSON.stringify([{ sku: "A1", title }]) });
  await passes(check("Rain jacket XXX Large"));
  await fails(check("Rain jacket XXX"), "real text");
});

test("plain words will do for a clause or a section", async () => {
  const nda = loop("nda-required-clauses", { clauses: "Confidentiality,Return of materials" });
  await passes(nda.check({ "nda.md": "We will not share your data with anyone. On request we destroy all data." }));
  const policy = loop("privacy-policy-completeness", { sections: "Collection" });
  await passes(policy.check({ "privacy.md": "## Where we get your data\n\nFrom the form that you fill in to order." }));
});
