import { describe, expect, it } from "vitest";
import { parseTodoList } from "../../src/prepare/tasks/todo-list.ts";

const titles = (text) => parseTodoList(text).map(({ title }) => title);
const both = (text) => parseTodoList(text).map(({ title, details }) => [title, details]);

describe("the items of a list", () => {
  it.each(
    Object.entries({
      boxes: "- [ ] Add mul\n- [x] Add sub\n- [ ] Add div",
      "boxes as typed": "-[ ] Add mul\n* [X] Add sub\n+ [] Add div\n- [ x ] Add pow\n- [-] Add mod",
      "boxes without bullets": "[ ] Add mul\n[✓] Add sub\n[ ] Add div",
      "drawn boxes": "☐ Add mul\n☑ Add sub\n✅ Add pow\n☐ Add div",
      bullets: "• Add mul\n\n•\tAdd div\n",
      "bullets without a space": "-Add mul\n-Add div",
      numbers: "1. Add mul\n2) [x] Add sub\n10. Add div",
      "an indented list": "    - Add mul\n    - Add div",
      "a stray space": "- Add mul\n - Add div",
      "plain lines": "Add mul\nAdd div\n",
      "plain lines under a title": "TODO\n\nAdd mul\n\nAdd div\n",
      "plain lines under prose": "# Calculator\n\nThese are for the next release.\n\nAdd mul\nAdd div\n",
      "plain lines under a title of their own": "Sprint 4\n\nTODO: Add mul\nAdd div",
      "plain lines under several headings": "# TODO\n\nAdd mul\n\n## Later\n\nAdd div",
      "a heading after bullets": "- Add mul\n\n## Add div\nNot by zero.",
      "notes after bullets": "- Add mul\n- Add div\n## Notes\n- We use npm",
      "plain lines in groups": "## To do\nAdd mul\nAdd div\n## Done\nAdd sub",
      "plain lines with bullets beneath": "Add mul\n  - by zero too\nAdd div\n  - not by zero",
      headings: "# Plan\n\nSome words.\n\n## Add mul\nBy zero too.\n\n## [x] Add sub\n\n## Add div\n",
      "headings with bullets beneath": "## 1. Add mul\n- by zero\n- by one\n## 2. Add div\n- not by zero",
      "underlined headings": "Plan\n====\n\nAdd mul\n-------\nBy zero.\n\nAdd div\n-------\n",
      "CRLF and a BOM": "\ufeff- [ ] Add mul\r\n- [x] Add sub\r\n- [ ] Add div\r\n",
      "a title and prose": "# TODO\n\nUse small commits.\n\n- Add mul\n- Add div\n\nThat is all.",
      "front matter": "---\ntags:\n  - one\n---\n- Add mul\n- Add div",
      "rules, which are no front matter": "---\n- Add mul\n---\n- Add div",
      comments: "<!--\n- Add pow\n-->\n- Add mul <!-- soon -->\n<!-- - Add sub -->\n- Add div",
      "struck items":
        "- Add mul\n- ~~Add sub~~\n  - with carry\n- [ ] ~~Add pow~~ (not needed)\n- Add mod (done)\n- Add div",
      "sections that hold no tasks":
        "## Now\n- Add mul\n- Add div\n## Later\n## Done\n- Add sub\n## Notes\n- We use npm",
      "labels that hold no tasks": "Now:\n- Add mul\n- Add div\n\nDone:\n- Add sub\n\nNotes:\n- We use npm",
      "an empty bullet": "- [ ] Add mul\n- [ ] Add div\n- [ ]\n",
      "a parent whose boxes are all ticked": "- Add mul\n- Docs\n  - [x] README\n- Add div",
    }),
  )("reads %s", (_, text) => expect(titles(text)).toEqual(["Add mul", "Add div"]));

  it("takes headings that are no commands as tasks, if text stands beneath them", () => {
    const text =
      "# Shop\n## Dark mode\nFor night use.\n### Acceptance criteria\n- a switch\n## Rabatte\nIn Prozent.\n- 10\n";
    expect(both(text)).toEqual([
      ["Dark mode", "Listed under: Shop\n\nFor night use.\n### Acceptance criteria\n- a switch"],
      ["Rabatte", "Listed under: Shop\n\nIn Prozent.\n- 10"],
    ]);
  });

  it("takes a heading as the task if the bullets beneath it only describe it", () => {
    expect(titles("## Products\nOf two.\n- by zero\n## Quotients\nOf two.\n- not by zero")).toEqual([
      "Products",
      "Quotients",
    ]);
  });

  it("believes an open box, whatever its text says", () => {
    expect(titles("- [ ] DONE is shown too soon\n- [ ] Show ✅")).toEqual(["DONE is shown too soon", "Show ✅"]);
  });

  it("gives each item its line, and the heading that it stands under", () => {
    const text = "---\na: b\n---\n# TODO\n## Cart\nThe server's part.\n- Add tax\n\n## Docs\n**Guide**\n- [ ] Say so";
    expect(parseTodoList(text)).toEqual([
      { title: "Add tax", details: "Listed under: Cart", line: 7 },
      { title: "Say so", details: "Listed under: Docs > Guide", line: 11 },
    ]);
  });
});

describe("an item's details", () => {
  it.each(["  ", "    ", "\t"])("hold its open sub-items, indented by %j", (indent) => {
    const text = "1. Add mul\n>- by zero\n>- [x] by one\n>>- twice\n>- [ ] by two\n>>- exactly\n2. Add div";
    expect(both(text.replaceAll(">", indent))).toEqual([
      ["Add mul", `- by zero\n- [ ] by two\n${indent}- exactly`],
      ["Add div", ""],
    ]);
  });

  it.each(["", "  "])("hold a code block as it is, indented by %j", (indent) => {
    const code = ["```sh", "# no heading", "", "- [x] no item", "<!-- kept -->", "```"];
    const text = `- Add mul\n\n${code.map((line) => indent + line).join("\n")}\n- Add div`;
    expect(both(text)).toEqual([
      ["Add mul", code.join("\n")],
      ["Add div", ""],
    ]);
  });

  it("hold paragraphs that are not indented, where each item has them", () => {
    expect(both("1. Add mul\n\nBy zero too.\n\n2. Add div\n\nNot by zero.")).toEqual([
      ["Add mul", "By zero too."],
      ["Add div", "Not by zero."],
    ]);
  });
});

describe("an item's title", () => {
  it("joins a wrapped line, and leaves a new sentence to the details", () => {
    expect(both("- Add discounts to\n  the cart\n- Add tax\n  It comes last.")).toEqual([
      ["Add discounts to the cart", ""],
      ["Add tax", "It comes last."],
    ]);
  });

  it.each([
    ["**Rename** `a_b` to *c*:", "Rename a_b to c"],
    ["Export List<T> from __init__.py", "Export List<T> from __init__.py"],
    ["Lint src/**/*.ts, a*b*c and *.js", "Lint src/**/*.ts, a*b*c and *.js"],
    ["~~Drop~~ Keep the `<!--` case", "Keep the <!-- case"],
    ["Ring\u0007 no\u001b bell", "Ring no bell"],
  ])("is the plain text of %j", (written, title) => expect(titles(`- ${written}`)).toEqual([title]));

  it("loses nothing: a link's address and the rest of a long text are in the details", () => {
    const long = `Add discounts to the cart. ${"They come before tax. ".repeat(5)}End.`;
    const endless = "Add more words ".repeat(10).trim();
    expect(both(`- Fix [this](https://example.com/1)\n- ${long}\n- ${endless}`)).toEqual([
      ["Fix this", "Fix [this](https://example.com/1)"],
      ["Add discounts to the cart", long],
      [`${"Add more words ".repeat(6)}Add more…`, endless],
    ]);
  });
});

it.each(
  [
    ["", /has no items. Write each/],
    ["# TODO\n\n<!-- - Add mul -->\n", /has no items/],
    ["| Task |\n| --- |\n| Add mul |", /has no items/],
    ["# TODO\nSome words.\n- [x] Add mul\n  - [ ] by zero", /every item of the list is done already. Untick/],
    ["- Add mul\n```\n- Add div", /line 2 of the list opens a code block that is never closed/],
    ["- Add mul\n".repeat(101), /has 101 open items; the limit is 100. Split it/],
    ["x".repeat(300_000), /is 300,000 bytes; the limit is 262,144/],
  ].map(([text, message]) => [message, text]),
)("refuses with %s", (message, text) => expect(() => parseTodoList(text)).toThrow(message));

it("counts only open items against the limit", () => {
  expect(titles("- [ ] Add mul\n- [x] Add sub\n".repeat(100))).toHaveLength(100);
});
