// A user's workbook or encoded text, through bl check, run, diff and apply.
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, symlinkSync } from "node:fs";
import path from "node:path";
import { describeWith, project, toolPath } from "@bounded-loops/test-support";
import { expect, test } from "vitest";

/** Its gate is the cheapest that needs UTF-8 text. */
const LOOP = {
  "loop/loop.yaml": `name: prices
description: Correct a price.
inputs: { prices: { path: seed/prices.csv } }
gate: { kind: command, run: "grep -F Crème,45 seed/prices.csv" }
`,
  "loop/bounds.yaml": "max_iterations: 1\n",
  "loop/PROMPT.md": "Correct the price.\n",
  "loop/seed/prices.csv": "Item,Price,Since\nSoap,1,2026-01-01\n",
};

const repair = (p, file: string, edit: string, ...flags: string[]) => {
  const worker = p.worker(`sed '${edit}' seed/prices.csv > new; mv new seed/prices.csv`);
  return p.bl("run", "./loop", "--input", `prices=${file}`, ...worker, "--yes", ...flags);
};

test("text is written back in the encoding that it came in, and never over a newer edit", async () => {
  const saved = (price: string) => Buffer.from(`Item,Price\r\nCrème,${price}\r\n`, "latin1");
  const p = project({ ...LOOP, "mine.csv": saved("54") });
  expect(await repair(p, "mine.csv", "s/54/45/")).toMatchObject({ code: 0 });
  p.write({ "mine.csv": saved("60") });
  expect((await p.bl("apply")).said).toContain("mine.csv changed after the run started");
  p.write({ "mine.csv": saved("54") });
  expect(await p.bl("apply")).toMatchObject({ code: 0 });
  expect(readFileSync(path.join(p.dir, "mine.csv"))).toEqual(saved("45"));
});

test("a link in a folder is left out and named, and nothing is written through it", async () => {
  const p = project({
    ...LOOP,
    "loop/loop.yaml": LOOP["loop/loop.yaml"].replace("path: seed/prices.csv", "path: seed"),
    "mine/prices.csv": "Crème,54\n",
    "elsewhere/kept": "",
  });
  symlinkSync("../elsewhere", path.join(p.dir, "mine/linked"));
  const checked = await p.bl("check", "./loop", "--input", "prices=mine");
  expect(checked).toMatchObject({ code: 1, said: expect.stringContaining("not checked: mine/linked") });
  const worker = p.worker("echo Crème,45 > seed/prices.csv; mkdir seed/linked; echo new > seed/linked/new");
  expect(await p.bl("run", "./loop", "--input", "prices=mine", ...worker, "--yes")).toMatchObject({ code: 0 });
  expect(await p.bl("apply")).toMatchObject({ code: 1 });
  expect(existsSync(path.join(p.dir, "elsewhere/new"))).toBe(false);
});

const WRITE = `
import datetime, openpyxl
from openpyxl.chart import BarChart, Reference
from openpyxl.comments import Comment
from openpyxl.styles import Font
from openpyxl.worksheet.table import Table
book = openpyxl.Workbook()
book.active.append(["Item", "Price"])
sheet = book.create_sheet("May")
for row in [["Prices in May"], [], ["Item", "Price", "Since"], ["Twice", 1], ["Crème", 54, datetime.date(2026, 5, 1)]]:
    sheet.append(row)
sheet["B5"].font = Font(bold=True)
sheet["B5"].comment = Comment("From the list", "Buying")
sheet.add_table(Table(displayName="Prices", ref="A3:C5"))
chart = BarChart()
chart.add_data(Reference(sheet, 2, 4, 2, 5))
book.active.add_chart(chart, "E1")
book.active["C1"] = "=May!B5"
book.save("mine.xlsx")
`;
const READ = `
import json, openpyxl
book = openpyxl.load_workbook("mine.xlsx")
sheet, first = book["May"], book.active
print(json.dumps([list(sheet.values)[3:], sheet["B4"].font.b, sheet["B4"].comment.text, sheet.tables["Prices"].ref,
  first["C1"].value, first._charts[0].series[0].val.numRef.f, first["A9"].value], default=str))
`;

describeWith(["openpyxl"], "a workbook", () => {
  test("is repaired as CSV, and only its changed cells and rows are written back", async () => {
    const p = project(LOOP);
    const python = (script: string) =>
      execFileSync("python3", ["-c", script], { cwd: p.dir, env: { PATH: toolPath("openpyxl") }, encoding: "utf8" });
    python(WRITE);
    const edit = "/Twice/d; s/54,2026-05-01/45,2026-05-02/";
    expect(await repair(p, "mine.xlsx", edit, "--set", "sheet=May")).toMatchObject({ code: 0 });
    expect((await p.bl("diff")).stdout).toContain("-Crème,54,2026-05-01\n+Crème,45,2026-05-02\n");

    python('import openpyxl; b = openpyxl.load_workbook("mine.xlsx"); b.active["A9"] = "Later"; b.save("mine.xlsx")');
    expect((await p.bl("apply")).said).toMatch(/wrote +mine.xlsx[\s\S]*formulas are calculated again/);
    expect(JSON.parse(python(READ))).toEqual([
      [["Crème", 45, "2026-05-02 00:00:00"]],
      true,
      "From the list",
      "A3:C4",
      "=May!B4",
      "'May'!$B$4",
      "Later",
    ]);
    expect((await p.bl("apply")).said).toContain("Your files hold the result already.");
  });
});
