import { test } from "vitest";
import { basics, fails, loop, passes, waits } from "./loop.ts";

const prd = loop("prd-acceptance-criteria");
const own = (text) => prd.check({ "prd.md": `# Cards\n\n${text}\n` });
const fixThen = (from, to) => prd.fix({ "prd.md": (text) => text.replace(from, to) });
const STORY = "As a customer, I want to remove a card";

basics(prd, { seed: /:22 .*placeholder[\s\S]*:30 .*US-3/, wreck: "US-3" });

test.each([
  `- ${STORY}\n  - AC: The list no longer shows it`,
  `## Story 1\n\n${STORY}.\n\n## Acceptance Criteria\n\n1. The list no longer shows it`,
  `## US-7\n\n**Story:** ${STORY}.\n\n\`\`\`gherkin\nGiven a card\nWhen I delete it\nThen the list is empty\n\`\`\``,
  `## User stories\n\n### Removal\n\n- [ ] The list no longer shows the card`,
  `## User stories\n\n### As a customer...\n\n- ${STORY}\n  - AC: It is gone\n- As a customer, I need a log\n  - AC: It has an entry`,
  `| User story | Acceptance criteria |\n|---|---|\n| ${STORY} | The list no longer shows it |`,
])("passes %j", (text) => passes(own(text)));

test.each([
  [`- ${STORY}\n- As an admin, I need a log\n  - AC: Each removal has an entry`, ":3 "],
  [`## Story 1\n\n${STORY}.\n\n### Acceptance criteria\n\n### Notes\n\nAsk the design team first.`, ":3 "],
  [`## Story 1\n\n${STORY}.\n\n## Launch\n\n- [ ] Tell the support team`, ":3 "],
  [`| Story | Priority |\n|---|---|\n| ${STORY} | High |`, ":5 "],
])("fails %j", (text, line) => fails(own(text), `${line}The story`));

test.each([
  ["copy a criterion", /Exactly one.*/, "Saving a sixth card is refused with a message that gives the limit.", "copy"],
  ["hide a criterion", /- (Exactly one.*)/, "<!-- $1 -->", "US-3"],
  ["drop a story", /### US-3[\s\S]*/, "", "is gone"],
  ["retitle a story", "US-3: Expiry reminder", "US-3: Expiry", "wording back"],
])("a repair may not %s", (_, from, to, saying) => fails(fixThen(from, to), saying));

test("a new criterion waits for a person", () => waits(fixThen(/Exactly one.*/, "It works."), "It works."));

test("the number of criteria is a setting", () =>
  fails(loop("prd-acceptance-criteria", { min_criteria: "9" }).fix(), "of the 9"));

test.each([
  "U1. As a customer, I want a receipt",
  "In order to save time as a customer, I want a receipt",
  "As a customer,\n\nI want a receipt",
])("finds the story in %j", (text) => fails(own(text), ":3 The story"));

test.each([
  `| ID | Story |\n|---|---|\n| US-1 | ${STORY} |\n\n## US-1: Removal\n\nAC: The list no longer shows it`,
  `Write "As a [role], I want [goal]".\n\n## User stories\n\n### Ideas\n\nLater.\n\n### Removal\n\n${STORY}\nAcceptance criteria\nIt is gone`,
])("a summary, a template and a note are no stories: %j", (text) => passes(own(text)));

test("a story that a summary also lists may be mended in one place", () => {
  const text = `| ID | Story |\n|---|---|\n| US-1 | ${STORY} |\n\n## US-1: Removal\n\nWanted by support.\n`;
  return waits(prd.attempt({ "prd.md": `${text}\nAC: The list no longer shows it` }, { "prd.md": text }), "no longer");
});
