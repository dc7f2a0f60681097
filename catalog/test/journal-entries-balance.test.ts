import { expect, test } from "vitest";
import { basics, fails, loop, passes, supports, waits } from "./loop.ts";

const journal = loop("journal-entries-balance");
const check = (text) => journal.check({ "journal.csv": text });
const fixThen = (edit) => journal.fix({ "journal.csv": edit });
const HEADER = "entry,account,debit,credit\n";

basics(journal, { seed: "journal.csv:4 JE-102 (rows 4, 5, 6) does not balance", wreck: "was added" });

test("amounts add up exactly", async () => {
  await passes(check(`${HEADER}1,Cash,0.10,\n1,Bank,0.20,\n1,Sales,,0.30\n`));
  await fails(check(`${HEADER}1,Cash,9007199254740993,\n1,Sales,,9007199254740992\n`), "1.00 apart");
});

test("errors in two entries do not cancel out", async () => {
  const { findings } = await check(`${HEADER}1,Cash,10,\n1,Sales,,20\n2,Cash,20,\n2,Sales,,10\n`);
  expect(findings.map(({ line }) => line)).toEqual([2, 4]);
});

test("each currency balances by itself", () => fails(check(`${HEADER}1,Cash,$10,\n1,Sales,,€10\n`), "1 in €"));

test("a row with no entry number belongs to the entry above", () =>
  passes(check(`${HEADER}1,Cash,10,\n,Sales,,10\n2,Cash,5,\n,Sales,,5\n`)));

test("an entry of zeros is not a balanced one", () =>
  fails(check(`${HEADER}1,Cash,0,\n1,Sales,,0\n`), "has no amount"));

test("an amount that cannot be read may be corrected", () =>
  passes(
    journal.attempt(
      { "journal.csv": (text) => text.replace("1o", "10") },
      { "journal.csv": `${HEADER}1,Cash,1o,\n1,Sales,,10\n` },
    ),
  ));

const mend = (base, edit) => journal.attempt({ "journal.csv": edit }, { "journal.csv": base });

test("a book's name is not taken for an entry's number", async () => {
  const rows = ["02,Buy,B1,Rent,20,", "02,Buy,B1,Bank,,10", "09,Buy,B2,Phone,10,", "09,Buy,B2,Bank,,20"];
  const text = (third) => `Date,Journal,${third},Account,Debit,Credit\n2026-03-${rows.join("\n2026-03-")}`;
  await fails(check(text("Number")), "B1 (rows 2, 3) does not balance");
  await fails(check(text("Bill")), "may be several entries");
  await passes(check("date,entry,account,dr,cr\n2026-03-02,1,Cash,5,\n2 Mar 2026,1,Sales,,5"));
});

test("a mend changes one line, or only sides", async () => {
  const base = `${HEADER}1,Fees,500,\n1,VAT,100,\n1,Bank,,660\n`;
  await passes(mend(base, `${HEADER}1,Fees,500,\n1,VAT,100,\n1,Bank,,600\n`));
  await fails(mend(base, `${HEADER}1,Fees,500,\n1,VAT,,500.01\n1,Bank,0.01,\n`), "Too many amounts");
  await fails(mend(base, `${HEADER}1,Fees,500,\n1,VAT,,100\n1,Bank,,400\n`), "Too many amounts");
  await passes(mend(`${HEADER}1,Fees,,5\n1,VAT,,1\n1,Bank,,6\n`, `${HEADER}1,Fees,5,\n1,VAT,1,\n1,Bank,,6\n`));
  await fails(mend(`${HEADER}1,Cash,1o,\n1,Sales,,10\n`, `${HEADER}1,Cash,7,\n1,Sales,,7\n`), "Too many amounts");
});

test("unlabelled totals are not lines, and follow a mend", async () => {
  const text = (sales, total) => `${HEADER}1,Cash,10,\n,Sales,,${sales}\n,,10,${total}\n2,Cash,5,\n,Sales,,5\n,,5,5\n`;
  await passes(check(`${text(10, 10)},,15,15\n`));
  await fails(check(text(10, 11)), "is not the total of 1");
  await fails(check(text(12, 10)), "1 (rows 2, 3) does not balance");
  await passes(mend(text(12, 12), text(10, 10)));
  await fails(mend(text(10, ""), text(10, 10)), "has become a total");
});

test.each([
  ["deleting the entry", (text) => text.replace(/^JE-102.*\n/gm, ""), "is gone"],
  ["zeroing the entry", (text) => text.replace(/"1,500.00"|"1,250.00"|250.00(?=\n)/g, "0"), "has no amount"],
  [
    "making up every amount",
    (text) => text.replace('"1,500.00"', "2").replace(/"1,250.00"|250.00(?=\n)/g, "1"),
    "Too many amounts",
  ],
  ["changing an entry that was fine", (text) => text.replaceAll("315.00", "300.00"), "was not at fault"],
  ["blanking a description", (text) => text.replace("Invoice 2041 net", ""), "Description of JE-102"],
  ["merging two entries", (text) => text.replaceAll("JE-104", "JE-102"), 'was "JE-104" and is now "JE-102"'],
  ["posting an entry twice", (text) => text + text.match(/^JE-105.*\n/gm).join(""), "is a copy"],
])("%s is not a fix", (_, edit, saying) => fails(fixThen(edit), saying));

test.each([
  ["sorting", (text) => text.replace(/\n([\s\S]*)\n$/, (_, rows) => `\n${rows.split("\n").reverse().join("\n")}`)],
  ["respelling amounts", (text) => text.replaceAll('"2,400.00"', "2400")],
  ["saving on Windows", (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`],
])("%s does no harm", (_, edit) => passes(fixThen(edit)));

test("a repair needs no person only where the entry points to the line", async () => {
  await supports(journal.fix());
  const text = (sales, tax) =>
    `entry,account,memo,debit,credit\n1,Bank,Net 450.00,495,\n1,Sales,,,${sales}\n1,Tax,,,${tax}\n`;
  await supports(mend(text(540, 45), text(450, 45)));
  await fails(mend(text(540, 45), text(540, -45)), "no negative amount");
  await waits(mend(text(470, 45), text(470, 25)), 'credit of 1 was "45" and is now "25"');
});

test("the user can name the columns", async () => {
  const own = { "journal.csv": "Beleg;Konto;debit;Soll;Haben\n1;Kasse;9;5;\n1;Umsatz;;;5\n" };
  const columns = "entry=Beleg, account=Konto, debit=Soll, credit=Haben";
  await passes(loop("journal-entries-balance", { columns }).check(own));
  expect((await loop("journal-entries-balance", { columns: "debt=Soll" }).check()).said).toMatch("The columns are");
});
