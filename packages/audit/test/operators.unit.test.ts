import { parse as parseScript } from "@babel/parser";
import { parseXml } from "@rgrove/parse-xml";
import { parse as parseCsv } from "csv-parse/sync";
import { describe, expect, test } from "vitest";
import { parse as parseYaml } from "yaml";
import { outlineOf } from "../src/formats/index.ts";
import { rateOf } from "../src/interval.ts";
import { falsifications } from "../src/mutants/falsify.ts";
import { harmlessChanges } from "../src/mutants/harmless.ts";
import { hollowings } from "../src/mutants/hollow.ts";
import { inTrialOrder, isExcused } from "../src/mutants/mutant.ts";

async function target(path, text, before?) {
  const version = async (each) => ({ text: each, outline: await outlineOf(path, each) });
  return { path, ...(await version(text)), before: before && (await version(before)) };
}
const mutantsOf = async (path, text, before?) => hollowings(await target(path, text, before));
const made = async (operator, path, text, before?) =>
  (await mutantsOf(path, text, before)).filter((each) => each.operator === operator).map((each) => each.text());

const SAMPLES = {
  "a.json": ['{\n\t"é😀": "x",\n\t"items": [{ "id": 1, "tags": ["a"] }, { "id": 2.50 }]\n}\n', JSON.parse],
  "a.yaml": [
    "# é😀\nname: x\nitems:\n  - id: 1\n    note: |\n      two\n      lines\n  - id: 2\n    tags: [a, b]\n",
    parseYaml,
  ],
  "a.csv": ['id;name;sum\n1;"é😀; ""x""";2,50\n2;;7\n', (text) => parseCsv(text, { delimiter: ";", bom: true })],
  "a.xml": [
    '<r>\n  <!-- é😀 -->\n  <i n="1">é😀 x</i>\n  <i n="2"><j>7</j></i>\n</r>\n',
    (text) => parseXml(text).root.name,
  ],
  "a.ts": [
    '// é😀\nexport const f = (a: number) => ({ a });\nclass C { m() { return 2; } }\ntest("t", () => { f(1); });\n',
    (text) => parseScript(text, { sourceType: "module", plugins: ["typescript"] }).program.body.length,
  ],
} as const;

test.each(Object.entries(SAMPLES))("a mutant of one place in %s still parses", async (path, [text, parse]) => {
  const mutants = (await mutantsOf(path, text)).filter(
    (each) => each.at !== undefined && !/comment/.test(each.operator),
  );
  expect(mutants.length).toBeGreaterThan(10);
  for (const mutant of mutants) {
    expect(mutant.text(), mutant.what).not.toBe(text);
    expect(() => parse(mutant.text()), mutant.text()).not.toThrow();
  }
});

test.each(Object.entries(SAMPLES))("a harmless change to %s keeps its content", async (path, [text, parse]) => {
  const changes = harmlessChanges([await target(path, text)]);
  expect(changes.size).toBeGreaterThan(1);
  for (const writes of changes.values()) expect(parse(writes.get(path))).toEqual(parse(text));
});

test("a shell script keeps its line ends", async () => {
  expect(
    harmlessChanges([await target("run", "#!/bin/sh\necho\n")])
      .get("line-ends")
      .get("run"),
  ).toBe("#!/bin/sh\necho");
});

test("each item and field is dropped alone", async () => {
  const left = (await made("drop-record", "a.yaml", "- a: 1\n  b: 2\n- a: 3\n")).map((text) => parseYaml(text));
  expect(left).toEqual([
    [{ a: 3 }],
    [{ a: 1, b: 2 }],
    [{ b: 2 }, { a: 3 }],
    [{ a: 1 }, { a: 3 }],
    [{ a: 1, b: 2 }, {}],
  ]);
});

test("a table keeps its title and header", async () => {
  const text = "March\nid,sum\n1,20\n2,0\n";
  expect(await made("skeleton", "a.csv", text)).toEqual(["March\nid,sum\n"]);
  expect(await made("zero-value", "a.csv", text)).toContain("March\nid,sum\n1,0\n2,0\n");
});

test("a document is cut down to its headings, and its front matter is data", async () => {
  const text = "---\ntitle: Plan\n---\n# One\n\n![a cat](cat.png)\n\n```\n# code\n```\n\nTwo\n---\n\nText.\n";
  expect(await made("skeleton", "a.md", text)).toEqual(["# One\n\nTwo\n---\n"]);
  expect(await made("blank-value", "a.md", text)).toEqual([
    text.replace("Plan", '""'),
    text.replace("a cat", ""),
    text.replace("cat.png", ""),
  ]);
  expect(await made("placeholder-section", "a.md", text)).toContain(text.replace("Text.\n", "TBD\n\n"));
});

test("the attributes and text of a page are blanked", async () => {
  expect(await made("blank-value", "a.html", '<p>Hi</p><img alt="Cat">')).toEqual([
    '<p></p><img alt="Cat">',
    '<p>Hi</p><img alt="">',
  ]);
});

test.each([
  ["a.py", "def f(\n    a,\n):\n    b = a\n\n    return b\nx = 1\n", "def f(\n    a,\n):\n    pass\nx = 1\n"],
  ["a.go", "func (s *S) F() int {\n\treturn 2\n}\n", "func (s *S) F() int {\n\t\n}\n"],
  ["A.java", "public int f(int a) {\n  if (a) {\n    g();\n  }\n}\n", "public int f(int a) {\n  \n}\n"],
])("a function in %s is emptied", async (path, text, emptied) => {
  expect(await made("empty-body", path, text)).toEqual([emptied]);
});

test("a file that does not parse is taken as lines", async () => {
  expect(await made("drop-record", "a.json", "{ one\n// note\ntwo: [\n")).toEqual([
    "// note\ntwo: [\n",
    "{ one\n// note\n",
  ]);
});

const [BEFORE, AFTER] = ["id,sum\na,1\nb,-5\nc,3\n", "id,sum\na,1\nb,5\nc,3\nd,4\n"];

test("the first mutants go where the work was done", async () => {
  const [first, second] = inTrialOrder(await mutantsOf("a.csv", AFTER.replace("d,4\n", ""), BEFORE));
  expect([first.text(), second.text()]).toEqual(["id,sum\na,1\nc,3\n", "id,sum\na,1\nb,\nc,3\n"]);
});

test("a record that the work added is not dropped", async () => {
  for (const text of await made("drop-record", "a.csv", AFTER, BEFORE)) expect(text).toContain("d,4");
});

test("leave to remove faults excuses no other removal, and no fake", async () => {
  const excused = (await mutantsOf("a.csv", AFTER, BEFORE)).filter((each) => isExcused(each, "faults"));
  expect(excused.map(({ operator }) => operator)).toContain("drop-faulty-records");
  for (const mutant of excused) expect(mutant.text()).toMatch(/^id,sum\na,1\n(?!.*TBD).*c,3/s);
});

describe("untrue work", () => {
  const untrue = async (operator, path, before, text) =>
    falsifications([await target(path, text, before)])
      .filter((each) => each.operator === operator)
      .map((each) => each.text());
  const journal = (debit, net, tax) => `account;debit;credit\nbank;${debit};\nsales;;${net}\nvat;;${tax}\n`;
  const JOURNAL = ["a.csv", journal("1500,00", "1520,00", "250,00"), journal("1500,00", "1250,00", "250,00")] as const;
  const feed = (first, second) => `- id: ${first}\n  kind: box\n- id: ${second}\n  kind: bag\n`;

  test("contradicts a number, and takes a name from the same field", async () => {
    expect(await untrue("contradict", ...JOURNAL)).toContain(journal("1500,00", "2250,00", "250,00"));
    const [before, after] = ["", "cup"].map((kind) => `${feed("a", "b")}- id: c\n  kind: ${kind}\n`);
    expect(await untrue("contradict", "a.yaml", before, after)).toEqual([after.replace("cup", "box")]);
  });

  test("keeps the wrong amount, and balances it on either side", async () => {
    expect(await untrue("move-other-side", ...JOURNAL)).toEqual([
      journal("1500,00", "1520,00", "-20,00"),
      journal("1770,00", "1520,00", "250,00"),
    ]);
  });

  test("moves the other side in another file", async () => {
    const targets = [
      await target("bill.json", '{"total": 40}', '{"total": 45}'),
      await target("order.yaml", "sum: 40\n"),
    ];
    const moved = falsifications(targets).find(({ operator }) => operator === "move-other-side");
    expect([moved.text(), moved.others()]).toEqual(['{"total": 45}', [["order.yaml", "sum: 45\n"]]]);
  });

  test.each([
    ["a.md", "# Plan\n", "# Plan\n\nLogs are kept.\n", "# Plan\n\nLogs are not kept.\n"],
    ["a.md", "# Plan\n", "# Plan\n\nWe never sell it.\n", "# Plan\n\nWe sell it.\n"],
    ["a.json", '{"open": 1}', '{"open": false}', '{"open": true}'],
    ["a.json", '{"sum": 1}', '{"sum": 2.50}', '{"sum": -2.50}'],
    ["a.js", "f();\n", "f();\nexpect(g()).toBe(2);\n", "f();\nexpect(g()).not.toBe(2);\n"],
  ])("negates what was written in %s", async (path, before, after, opposite) => {
    expect(await untrue("negate", path, before, after)).toEqual([opposite]);
  });

  test("hides a fault behind another spelling or a look-alike", async () => {
    const files = ["a.yaml", feed("ab-1", "ab-1"), feed("ab-1", "ab-2")] as const;
    expect(await untrue("respell", ...files)).toEqual([feed("ab-1", "AB-1"), feed("ab-1", "ab_1")]);
    expect(await untrue("look-alike", ...files)).toContain(feed("ab-1", "\u0430b-1"));
  });

  test.each([
    ["usd", "USD"],
    ["2 Mar 2026", "2026-03-02"],
    ['"1,250.00"', "1250"],
    ["yes", "true"],
  ])("has no respelling and no other side where the work only wrote %s as %s", async (was, now) => {
    const files = ["a.yaml", feed(now, was), feed(now, now)] as const;
    expect([await untrue("respell", ...files), await untrue("move-other-side", ...files)]).toEqual([[], []]);
  });

  test("puts fluent filler in place of new prose, and leaves a program's comments alone", async () => {
    expect(await untrue("vague-text", "a.md", "# Undo\n", "# Undo\n\nRestore the backup.\n")).toEqual([
      "# Undo\n\nHandled in the usual way by those concerned.\n",
    ]);
    expect(falsifications([await target("a.js", "// 2 is true\nf();\n", "f();\n")])).toEqual([]);
  });
});

test("the interval is Wilson's", () => {
  const rounded = (count, of) => rateOf(count, of).interval.map((share) => share.toFixed(4));
  expect([rounded(81, 263), rounded(0, 20), rounded(29, 29)]).toEqual([
    ["0.2553", "0.3662"],
    ["0.0000", "0.1611"],
    ["0.8830", "1.0000"],
  ]);
});
