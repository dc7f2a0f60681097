import { describe, expect, test } from "vitest";
import { FINE, ruled } from "./rule.ts";

/** Each case is what a worker turned `base` into, and what the kit has to say of it. */
function changes(name: string, rule: string, base: string, cases: Record<string, [after: string, said: string]>) {
  describe(name, () => {
    test.each(Object.entries(cases))("%s", async (_, [after, said]) => {
      expect(await ruled(name, rule).change(base, after)).toContain(said);
    });
  });
}

changes(
  "prices.csv",
  'for (const { price } of (await file.table({ sku: [], price: [] })).rows) if (price.text === "1") price.fail("low", "low")',
  "sku,price,note\n007,1,a\nB,5,b\n",
  {
    "a reported value may change, in any layout": ["NOTE;Price;SKU\nb;5,00;B\na;9;007", FINE],
    "but not to zero": ["sku,price,note\n007,0.00,a\nB,5,b", 'was "1" and is now "0.00"'],
    "or to nothing": ["sku,price,note\n007,,a\nB,5,b", "Give its real value"],
    "or to a placeholder": ["sku,price,note\n007,n/a,a\nB,5,b", "Give its real value"],
    "its row may not go": ["sku,price,note\nB,5,b", "the row for 007, at line 2 of the original, is gone"],
    "a leading zero counts": ["sku,price,note\n7,9,a\nB,5,b", "the row for 007"],
    "a column that the rule never reads may not go": ["sku,price\n007,9\nB,5", "note of 007"],
    "no row may be added": ["sku,price,note\n007,9,a\nB,5,b\nC,5,c", "the row for C was added"],
  },
);

changes(
  "alerts.yaml",
  'for (const alert of (await file.data()).items) alert.get("runbook").required()',
  "- { name: a, labels: [x, y] }\n- { name: b, runbook: r }",
  {
    "a missing field may be added": [
      '[{"runbook":"r","name":"b"},{"name":"a","labels":["y","x"],"runbook":"q"}]',
      FINE,
    ],
    "a nested list may not shrink": [
      "- { name: a, labels: [x], runbook: q }\n- { name: b, runbook: r }",
      "[0].labels[1]",
    ],
    "a good record may not stand in for the bad one": [
      "- { name: b, runbook: r }\n- { name: b, runbook: r }",
      "is a copy",
    ],
  },
);

changes(
  "api.json",
  'for (const each of (await file.data()).fields.values()) each.get("ok").boolean()',
  '{"a":{},"b":{"ok":true}}',
  {
    "an empty record may not go": ['{"b":{"ok":true}}', "a, at line 1 of the original, is gone"],
  },
);

changes(
  "tasks.md",
  `for (const item of (await file.markdown()).blocks) item.mayChange((now) => (now.text.includes("@") ? undefined : "no owner"))`,
  "- Send the report to finance\n- Send the report to legal",
  {
    "items may be added to": ["- Send the report to finance @ops\n- Send the report to legal @web", FINE],
    "one item does not cover for another": ["- Send the report to finance @ops", "is gone"],
    "a fix has to meet the rule's condition": [
      "- Send the report to finance @ops\n- Send the report to legal soon",
      "no owner",
    ],
  },
);

changes(
  "pins.txt",
  `for (const line of (await file.lines()).lines) {
    if (!line.text.includes("==")) line.mayChange((now) => (now.text.startsWith(line.text) ? undefined : "keep the name"));
  }`,
  "flask\nrich\nhttpx==1",
  {
    "lines find their own mends": ["httpx==1\nrich==2\nflask==3", FINE],
    "a fix has to meet the rule's condition": ["other==3\nrich==2\nhttpx==1", '"flask"'],
  },
);

changes(
  "a.xml",
  'for (const item of (await file.xml()).find("i")) item.field("q").decimal()',
  '<a><i n="1"/><i n="2"><q>2</q></i></a>',
  {
    "a missing field may be added": ['<a>\n<i n="2"><q>2</q></i>\n<i n="1"><q>1</q></i></a>', FINE],
    "a record may not be commented out": ['<a><!--<i n="1"/>--><i n="2"><q>2</q></i></a>', "is gone"],
  },
);

changes("a.html", "await file.html()", '<p>Name <input id="n"></p><img src="a.png">', {
  "elements may be wrapped and gain attributes": [
    '<html lang="en"><p><label>Name <input id="n"></label></p><img src="a.png" alt="A">',
    FINE,
  ],
  "an element may not go": ['<p>Name <input id="n"></p>', '<img src="a.png">'],
  "or be hidden": ['<p hidden>Name <input id="n"></p><img src="a.png">', "hidden"],
  "text may not go": ['<p><input id="n"></p><img src="a.png">', "is gone"],
});

const LONG = "The pump moves water uphill and the valve stops it from flowing back.";
const REST = "\n\nSee [the guide](a.md) for the full list of parts. ![Pump](p.png)";
changes(
  "post.md",
  'for (const block of (await file.markdown()).blocks) if (block.text.includes(" and ")) block.fail("long", "long")',
  LONG + REST,
  {
    "a reported paragraph may be reworded": [
      `The pump moves water uphill. The valve stops backflow from it.${REST}`,
      FINE,
    ],
    "but not replaced": [`All is well.${REST}`, "keeping what it says"],
    "a link may not be unlinked": [
      LONG.replace(" and", ";") + REST.replace("[the guide](a.md)", "the guide"),
      'the link "a.md"',
    ],
    "alt text may not be blanked": [LONG.replace(" and", ";") + REST.replace("[Pump]", "[]"), "alt text"],
    "filler may not be added": [`${LONG.replace(" and", ";")}${REST}\n\nLorem ipsum dolor.`, "is filler"],
    "a sentence may not be copied": [LONG.replace(" and", ";") + REST + REST, "is said twice"],
    "an empty section may not be added": [
      `${LONG.replace(" and", ";")}${REST}\n\n## More`,
      "nothing under its heading",
    ],
  },
);

changes(
  "a.ts",
  `const script = await file.script();
  for (const name of script.find("ImportSpecifier")) if (name.local.name === "b") script.at(name).mayGo()`,
  'import { a, b } from "m";\nexport function f(x) {\n  const y = a(x);\n  return y + 1;\n}',
  {
    "types may be added and the unused import dropped": [
      "import {a} from 'm'\nexport function f(x: number): number { const y = a(x); return (y + 1) }",
      FINE,
    ],
    "a body may not be stubbed": [
      'import { a } from "m"; export function f(x) { throw new Error("todo"); }',
      "is gone",
    ],
    "or cut short": [
      'import { a } from "m"; export function f(x) { return 0; const y = a(x); return y + 1; }',
      '"const y = a(x);"',
    ],
    "or put behind a false condition": [
      'import { a } from "m"; export function f(x) { if (false) { const y = a(x); return y + 1; } }',
      "is gone",
    ],
    "an operator may not change": [
      'import { a } from "m"; export function f(x) { const y = a(x); return y - 1; }',
      "has changed",
    ],
  },
);

changes(
  "a.tsx",
  `const script = await file.script();
  for (const { id, body } of script.find("FunctionDeclaration")) for (const node of [id, body]) script.at(node).mayChange()`,
  'const tip = <p title={{ "a": 1 }}>Hello <b>you</b></p>;\nfunction old_name() { return load(first, second); }',
  {
    "code with leave may be renamed and reshaped": [
      "const tip = (<p title={{ a: 1 }}>\n  Hello\n  <b>you</b>\n</p>);\nfunction other() { const all = load(first, second); return all; }",
      FINE,
    ],
    "but not gutted": [
      'const tip = <p title={{ "a": 1 }}>Hello <b>you</b></p>; function old_name() { return load(); }',
      "has lost much",
    ],
  },
);

changes(
  "terms.md",
  'return checked((await file.markdown()).blocks.flatMap(({ bold }) => bold).length, "term")',
  "A **Fee** or a **Fine** is due.",
  {
    "a thing may not be hidden from the rule": [
      "A **Fee** or a Fine is due.",
      "There were 2 terms to check, and now there are 1",
    ],
  },
);

changes(
  "open.csv",
  `const { rows } = await file.table({ id: [], state: [] });
  for (const { state } of rows) state.mayGo();
  return checked(rows.filter(({ state }) => !state.blank).length, "state")`,
  "id,state\na,open\nb,shut",
  { "leave for a cell to go does not let the count fall": ["id,state\na,\nb,shut", "There were 2 states"] },
);

changes(
  "titled.csv",
  "for (const { n } of (await file.table({ id: [], n: [] })).rows) n.decimal()",
  "Stock, March 2026\n# approved by AS\nid,n\na,?\nTotal,5",
  {
    "a total's numbers may change": ["Stock, March 2026\n# approved by AS\nid;n\na;2\nTotal;2", FINE],
    "but not go": ["Stock, March 2026\n# approved by AS\nid,n\na,2\nTotal,", 'the row "Total 5"'],
    "nor may its row": ["Stock, March 2026\n# approved by AS\nid,n\na,2", 'the row "Total 5"'],
    "a title may not change": ["Stock, March 2025\n# approved by AS\nid,n\na,2\nTotal,2", "March 2026"],
    "a comment may not go": ["Stock, March 2026\nid,n\na,2\nTotal,2", "approved by AS"],
  },
);

changes("broken.json", "await file.data()", '{"a": "one two three", "b": "four five"', {
  "a file that did not parse may be repaired": ['{"a": "one two three", "b": "four five"}', FINE],
  "but not gutted": ['{"a": "one"}', "more has changed than makes it readable"],
  "or lose one word": ['{"a": "one two three", "b": "four"}', "a person has to fix the file"],
  "or have a part commented out": ['{"a": "one two three" /* "b": "four five" */}', "more has changed"],
});

changes("comma.json", '(await file.data()).get("b").decimal()', '{\n"a": -1.5\n"b": "x",\n"c": 3\n}', {
  "a fault behind a syntax error may be repaired with it": ['{\n"a": -1.5,\n"b": 2,\n"c": 3\n}', FINE],
  "a sound value may not": ['{\n"a": -1.5,\n"b": 2,\n"c": 4\n}', "was not at fault"],
  "nor a sign on the broken line": ['{\n"a": 1.5,\n"b": 2,\n"c": 3\n}', "more has changed"],
});

changes("open.xml", "await file.xml()", "<a><i>R & D</i><i>2</a>", {
  "a tag may be closed and a mark escaped": ["<a><i>R &amp; D</i><i>2</i></a>", FINE],
  "an element may not go": ["<a><i>R &amp; D</i></a>", "more has changed"],
});

changes("bare.md", "await file.markdown()", "# Pump\n\n## Valve", {
  "headings alone may be written out": ["# Pump\n\n## Valve\n\nIt stops backflow.", FINE],
  "but have to stay": ["# Pump\n\nIt stops backflow.", "more has changed"],
});

const HAS_ID = '(await file.data()).get("id").required()';
changes("bare.json", HAS_ID, "{}", { "an object with nothing in it may be written out": ['{ "id": 1 }', FINE] });
changes("bare.yaml", HAS_ID, "# Ask stores first.\n", {
  "so may a file of comments": ["# Ask stores first.\nid: 1\n", FINE],
  "which have to stay": ["id: 1\n", "more has changed"],
});

const NUMBERS = 'for (const { n } of (await file.table({ id: [], n: [], "unit?": [] })).rows) n.blank || n.decimal()';
changes("spilled.csv", NUMBERS, "id,note,n,m\na,x, y,1,\nb,z,?,\nc,z,3,", {
  "a shifted row may be quoted, and a fault repaired": ['id,note,n,m\na,"x, y",1,\nb,z,2,\nc,z,3,', FINE],
  "the row at fault may not go": ['id,note,n,m\na,"x, y",1,\nc,z,3,', "the row for b"],
  "or become a comment": ['id,note,n,m\na,"x, y",1,\n# b,z,?,\nc,z,3,', "the row for b"],
  "a sound row may not shift": ['id,note,n,m\na,"x, y",1,\nb,z,2,\nc,z,,3', "was not at fault"],
  "the shifted row keeps its number": ['id,note,n,m\na,"x, y",7,\nb,z,2,\nc,z,3,', "more has changed"],
});

changes("header.csv", NUMBERS, "key,n,unit\na,1,kg\nb,?,kg", {
  "a header may be renamed": ["id,n,unit\na,1,kg\nb,2,kg", FINE],
  "but no sound value changed": ["id,n,unit\na,7,kg\nb,2,kg", "was not at fault"],
  "and no column hidden": ["id,n,other\na,1,kg\nb,2,kg", "more has changed"],
});

test.each([
  ["no header", "é,1\nb,2"],
  ["a code fence", "```csv\nid,n\né,1\nb,2\n```\n"],
  ["an open quote", 'id,n\n"é,1\nb,2'],
  ["another encoding", Buffer.from("id,n\né,1\nb,2", "latin1")],
])("a table with %s may be made readable, but not shorter", async (_, base) => {
  const { change } = ruled("a.csv", NUMBERS);
  expect(await change(base, "id,n\né,1\nb,2")).toBe(FINE);
  expect(await change(base, "id,n\né,1")).toContain("the row for b");
});

test("in a folder, files may be added, but one that the rule never read has to stay", async () => {
  const { loop } = ruled("docs", "file.files()", { "seed/docs/a.md": "Some words" });
  expect((await loop.attempt({ "docs/b.md": "More" })).said).toBe(FINE);
  expect((await loop.attempt({ "docs/a.md": "" })).said).toContain("seed/docs/a.md The file has changed");
  expect((await loop.attempt({ "docs/a.md": null })).said).toContain("seed/docs/a.md The file is gone");
});

test("thousands of fixed rows find their originals in any order", async () => {
  const rows = (price) => Array.from({ length: 3000 }, (_, sku) => `${sku},${price}`);
  const { change } = ruled(
    "a.csv",
    "for (const { price } of (await file.table({ sku: [], price: [] })).rows) price.decimal()",
  );
  expect(await change(["sku,price", ...rows("?")].join("\n"), ["sku,price", ...rows(2).reverse()].join("\n"))).toBe(
    FINE,
  );
});
