import { test } from "vitest";
import { basics, fails, loop, passes, waits } from "./loop.ts";

const rfc = loop("rfc-decision-recorded");
const fixThen = (from, to) => rfc.fix({ "rfc.md": (text) => text.replace(from, to) });
const own = (edit) => rfc.check({ "rfc.md": edit(rfc.read("fix/rfc.md")) });
const STATUS = /## Status\n\n.*/;

basics(rfc, {
  seed: /no status[\s\S]*no "Consequences"[\s\S]*:19 .*placeholder/,
  wreck: /not a status[\s\S]*no text/,
});

test.each([
  ["front matter", (text) => `---\nstatus: accepted\n---\n${text.replace(STATUS, "")}`],
  ["a list of details", (text) => text.replace(STATUS, "* Date: 2026-02-12\n* **Status:** superseded by RFC 20")],
  ["a table", (text) => text.replace(STATUS, "| RFC | 14 |\n|---|---|\n| Status | In review |")],
  ["a column", (text) => text.replace(STATUS, "| Created | Status |\n|---|---|\n| 2026-02-12 | Open |")],
  ["MADR's headings", (text) => text.replace("## Decision", "## Decision Outcome").replace("## Cons", "### Cons")],
])("a record may have %s", (_, edit) => passes(own(edit)));

test("decision drivers are not a decision", () =>
  fails(
    own((text) => text.replace("## Decision", "## Decision Drivers")),
    'no "Decision"',
  ));

test("a template's list of statuses may be cut down to one", () => {
  const saying = (status) => ({ "rfc.md": rfc.read("fix/rfc.md").replace(STATUS, `Status: ${status}`) });
  return passes(rfc.attempt(saying("accepted"), saying("proposed | accepted | rejected")));
});

test("a repair may not drop an option", () => fails(fixThen(/- A managed.*\n/, ""), "is gone"));

test("a decision waits for a person, unless it turns down what was chosen", async () => {
  const deciding = (text) => ({
    "rfc.md": `Status: Accepted\n\n## Context\n\nWe chose a queue.\n\n## Decision\n\n${text}\n\n## Consequences\n\nNone.`,
  });
  await waits(rfc.attempt(deciding("A queue."), deciding("TBD")), "A queue.");
  await fails(rfc.attempt(deciding("Bigger servers, and not a queue."), deciding("TBD")), "The record says");
});

test("MADR needs no status or consequences, unless the settings ask for them", async () => {
  const madr = (text) => ({
    "rfc.md": `# Queue\n\n## Context and Problem Statement\n\n${text}\n\n## Decision Outcome\n\nChosen option: a queue.`,
  });
  await passes(rfc.check(madr("Slow.")));
  await fails(rfc.check(madr("{Describe the problem}")), "placeholder");
  await fails(loop("rfc-decision-recorded", { sections: "Status" }).check(madr("Slow.")), "no status");
  await fails(loop("rfc-decision-recorded", { statuses: "Draft,Final" }).fix(), "not a status");
});

test("a proposal needs its design, and no decision", async () => {
  const proposal = "# Queue\n\n## Motivation\n\nSlow.\n\n";
  await passes(rfc.check({ "rfc.md": `${proposal}## Detailed Explanation\n\nAdd a queue.` }));
  await fails(rfc.check({ "rfc.md": proposal }), 'no "Design"');
});
