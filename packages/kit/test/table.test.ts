import { expect, test } from "vitest";
import { evaluate } from "./rule.ts";

const ROWS = '(await file.table({ id: ["item no"], amount: [], "note?": [] })).rows';
const amounts = (text) => evaluate("a.csv", text, `${ROWS}.map(({ row, amount }) => [row.line, amount.decimal()])`);
const column = (cells, read) =>
  evaluate(
    "a.csv",
    `id;amount\n${cells.map((cell) => `x;${cell}`).join("\n")}`,
    `${ROWS}.map(({ amount }) => amount.${read})`,
  );

test.each([
  ["plain", "id,amount\na,1234.5\n", 2],
  ["a BOM and CRLF", "\ufeffid,amount\r\na,1234.5\r\n", 2],
  ["semicolons", "id;amount\na;1.234,50\n", 2],
  ["tabs", "id\tnote\tamount\na\t\t1 234,5\n", 2],
  ["other headers", " Item No. ,AMOUNT (EUR)\na,1234.5\n", 2],
  ["another word for a number", "ItemID,amount\na,1234.5\n", 2],
  ["a unit without brackets", "id,amount_eur\na,1234.5\n", 2],
  ["spaces before quotes", 'id, amount\na, "1,234.50"\n', 2],
  ["a sep= line, which is no row", "sep=;\nid;amount\na;1234.5\n", 2],
  ["a title and blank rows", "March, final\n\nid,amount\n,\na,1234.5\n\n", 5],
  ["a separator after every row", "id,amount\na,1234.5,\n", 2],
  ["a row of totals", "id,amount\na,1234.5\nTotal,1234.5\n", 2],
  ["a note beneath it", "id,amount,note\na,1234.5,\n\nPrinted on Monday,,\n", 2],
  ["a cell of two lines", 'id,amount,"long\nnote"\na,1234.5,\n', 2],
])("a table with %s is read, and its rows are numbered as in a spreadsheet", async (_, text, row) => {
  expect(await amounts(text)).toEqual([[row, "1234.5"]]);
});

test.each([
  ["", "is empty"],
  ["id,amount\n", "a header but no rows"],
  ["id,price\na,1\n", "a.csv:1 The table has no column for amount"],
  ["id,price\na,1\n", "--set columns=amount=HEADER"],
  ["id,amount\n,EUR\na,1\n", 'a.csv:2 This row gives units, not data. Put them in the header, as in "amount (EUR)"'],
  ["id,amount\nname,[kg]\na,1\n", 'as in "amount (kg)"'],
  ["id,amount\na,TBD\nb,1\n", "a.csv:2 amount of a"],
  ["id,amount,Amount\na,1,2\n", 'could be amount: "amount" (column 2), "Amount" (column 3). Rename all but one.'],
  ["id,amount\na,1,50\n", "a.csv:2 This row has more cells"],
  ["id,amount,note\na,1,250.00,\nb,2,\n", "a.csv:2 This row has more cells"],
  ['id,amount\na,1\nb,"2\n', "a.csv:3 The quotes in this row"],
  ["```\nid,amount\na,1\n```\n", "code fence"],
  ["id;amount\na;1.234\n", 'a.csv:2 amount of a, "1.234", could be 1.234 or 1234'],
  ["id,amount\na,#REF!\n", "is not a number"],
  [Buffer.from("id,amount\né,1\n", "latin1"), "Save it as UTF-8"],
  [null, "is missing"],
])("%j is refused with the cause", async (text, message) => {
  expect(await amounts(text)).toContain(message);
});

test("numbers are read as people write them", async () => {
  const cells = [
    "$1,200.50",
    "(45.00)",
    "45.00-",
    "−3",
    "-€7",
    "12 EUR",
    "1'000.5",
    "1,00,000",
    "1.5E3",
    "-",
    "１２",
    ".5",
  ];
  const numbers = ["1200.5", "-45", "-45", "-3", "-7", "12", "1000.5", "100000", "1500", "0", "12", "0.5"];
  expect(await column(cells, "decimal()")).toEqual(numbers);
  expect(await column(["15%", "0.2"], "ratio()")).toEqual(["0.15", "0.2"]);
});

test("the other cells of a column settle what 1.234 and 01/02/2026 mean", async () => {
  expect(await column(["1.234", "0,5"], "decimal()")).toEqual(["1234", "0.5"]);
  expect(await column(["1.234", "0.5"], "decimal()")).toEqual(["1.234", "0.5"]);
  expect(await column(["1.234", "0.5", "0,5"], "decimal()")).toContain("could be");
  expect(await column(["01/02/2026", "13/02/2026"], "date()")).toEqual(["2026-02-01", "2026-02-13"]);
  expect(await column(["01/02/2026", "2/13/26"], "date()")).toEqual(["2026-01-02", "2026-02-13"]);
  expect(await column(["01/02/2026"], "date()")).toContain("could be 2026-02-01 or 2026-01-02");
});

test("dates and times are read as people write them", async () => {
  const dates = [
    "2026/3/2",
    "20260302",
    "02.03.2026",
    "2 Mar 2026",
    "02-Mar-26",
    "Monday, March 2nd, 2026",
    "2. März 2026",
  ];
  expect(await column(dates, "date()")).toEqual(dates.map(() => "2026-03-02"));
  const times = ["2026-03-02T14:30:00Z", "2026-03-02 2:30 PM", "2026-03-02T09:00-05:30"];
  expect(await column(times, "instant()")).toEqual(times.map(() => Date.UTC(2026, 2, 2, 14, 30)));
  expect(await column(["2026-02-30"], "date()")).toContain("is not a date");
  expect(await column(["46083"], "date()")).toContain("serial number");
  expect(await evaluate("a.txt", "", 'datesIn("Ship 1.2.3 by 2 March 2026, not 2026-13-01.")')).toEqual([
    "2 March 2026",
  ]);
});
