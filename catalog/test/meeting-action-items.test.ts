import { test } from "vitest";
import { basics, fails, loop, passes, supports, waits } from "./loop.ts";

const minutes = loop("meeting-action-items");
const own = (items) =>
  minutes.check({ "minutes.md": `# Weekly, 2 March 2026\n\nPresent: Support, Legal\n\n${items}\n` });
const fixThen = (from, to) => minutes.fix({ "minutes.md": (text) => text.replace(from, to) });

basics(minutes, { seed: /:16 .*no owner[\s\S]*:17 .*no due date/, wreck: /no owner/ });

test.each([
  "## Next steps\n\n1. Support to rewrite the email by 9 March\n2. Review terms (Legal, 3/20)",
  "Action items:\n\n- @support rewrite the email, due Friday, March 13, 2026",
  "**Actions**\n\n- Rewrite the email\n  - Owner: Support\n  - Due: 09.03.2026",
  "## Actions\n\n- Legal to chase the supplier by Friday 13 March",
  "## To do\n\n### Legal\n\n- Review the terms by 20 March",
  "## Actions\n\n- Support\n  - Rewrite the email by 9 March",
  "## Refunds\n\n- It is confusing\n- ACTION: Support will rewrite the email by 2026-03-09",
  "| # | Task | Who | Deadline |\n|---|---|---|---|\n| 1 | Rewrite the email | Support | 9 Mar |",
])("passes %j", (items) => passes(own(items)));

test.each([
  ["## Actions\n\n- Migrate to the new gateway by 9 March", ":7 .*no owner"],
  ["## Actions\n\n- Support to review the 1 March outage", ":7 .*no due date"],
  ["- [ ] Rewrite the email. Owner: Support, due 2026-02-30", ":5 .*no due date"],
  ["| Action | Owner |\n|---|---|\n| Rewrite the email | Support |", ":7 .*no due date"],
  ["| Action | Owner | Due |\n|---|---|---|\n| Rewrite the email | - | 9 March |", ":7 .*no owner"],
  ["## Actions\n\nNone were agreed.", "no action items"],
])("fails %j", (items, saying) => fails(own(items), new RegExp(saying)));

test("a table may be mended, and gain a column", () => {
  const table = (due, cells) =>
    `| Action | Owner |${due}\n|---|---|${due && "---|"}\n| Rewrite the Support email |${cells}|`;
  return passes(minutes.attempt({ "minutes.md": table("Due|", "Support|9 March") }, { "minutes.md": table("", " ") }));
});

test.each([
  ["invent an owner", "Owner: Support", "Owner: Marketing", "The minutes say"],
  ["shrink the task", " at twice the peak traffic", "", "lost words"],
  ["drop an item", /- \[ \] Rewrite.*\n/, "", "is gone"],
  ["turn an item into prose", "- [ ] Run", "\nRun", "Put"],
])("a repair may not %s", (_, from, to, saying) => fails(fixThen(from, to), saying));

test("only what the discussion settled needs no person", async () => {
  const saying = (note, rest) => ({
    "minutes.md": `# Weekly, 2 March 2026\n\n${note}\n\n## Actions\n\n- Order the shelves. ${rest}\n`,
  });
  const repair = (note, rest) => minutes.attempt(saying(note, rest), saying(note, "Owner: TBD, due ASAP"));
  const note = "Facilities will order the shelves by 11 March.";
  await supports(repair(note, "Owner: Facilities, due 2026-03-11"));
  await fails(repair(note, "Owner: Facilities, due 2027-03-11"), "Give that day");
  await waits(repair(note, "Owner: Facilities (?), due 2026-03-11"), "(?)");
  await waits(repair(note, "Owner: Facilities, due 2026-03-11, if there is time"), "if there is time");
  await waits(repair(note.replace(".", ", if we agree."), "Owner: Facilities, due 2026-03-11"), "Facilities");
});

test("a due date can be made optional", () =>
  passes(loop("meeting-action-items", { require: "owner" }).check({ "minutes.md": "- [ ] Order it. Owner: Legal" })));

test.each([
  "- [legal] Review the terms",
  "- Support and Legal -- review the terms",
  "- Legal review the terms",
  "- Finance will review the terms",
  "- The billing team to review the terms",
  "- [ACTION - Finance] Review the terms",
  "Legal to review the terms",
])("an owner may be named as in %j", (item) => passes(own(`## Summary of action items\n\n${item} by 9 March`)));

test.each(["Terms should be reviewed", "Present to the board", "[urgent] Review the terms"])(
  "%j names no owner",
  (item) => fails(own(`## Actions\n\n- ${item} by 9 March`), "no owner"),
);

test.each(["## Attendance", "**Present:**"])("ticked names under %j are not action items", (title) =>
  passes(
    loop("meeting-action-items").check({
      "minutes.md": `${title}\n- [x] Legal\n- [ ] Support\n\n## Notes\n\n- [ ] Legal to review the terms by 9 March`,
    }),
  ),
);
