import { test } from "vitest";
import { basics, fails, loop, passes, waits } from "./loop.ts";

const dpa = loop("gdpr-dpa-terms");
const fixThen = (from, to) => dpa.fix({ "dpa.md": (text) => text.replace(from, to) });
const DETAILS = `# DPA

**Subject matter and duration.** Hosting, for the term of the order.

Nature and purpose of the processing: storing support tickets

The types of personal data are names and emails. Categories of data subjects:

- customers

## Obligations

Vendor will:
`;
const DUTIES = [
  "not process Customer Data other than on Customer's written instructions",
  "keep its staff under a duty of confidence",
  "maintain appropriate measures to protect Customer Data",
  "appoint subprocessors only with prior consent, and on terms no less protective than these",
  "help Customer respond to data subject requests",
  "give reasonable assistance with breach notices and impact assessments",
  "on termination, return or destroy Customer Data",
  "provide the records needed to show compliance, and permit audits",
  "notify Customer if an instruction appears unlawful",
];
const lettered = (between) => DUTIES.map((duty, at) => `(${"abcdefghi"[at]}) ${duty};`).join(between);
const listed = (duties) => dpa.check({ "dpa.md": `${DETAILS}\n${duties.map((duty) => `- ${duty};`).join("\n")}` });

basics(dpa, {
  seed: /"Audits"[\s\S]*:15 .*data subjects[\s\S]*:39 .*no text/,
  wreck: /only repeats[\s\S]*no text/,
});

test("the duties may be one list, in other words", async () => {
  await passes(listed(DUTIES));
  await passes(dpa.check({ "dpa.md": DETAILS + lettered("\n") }));
  await passes(dpa.check({ "dpa.md": `${DETAILS}\n${lettered("\n\n")}` }));
});

test.each(DUTIES)("the list fails without the duty to %s", (duty) =>
  fails(listed(DUTIES.filter((each) => each !== duty)), "There is no"),
);

test("a repair may not weaken a sound clause", () => fails(fixThen("at once ", ""), "is gone or changed"));

test("a new duty waits for a person", () => waits(fixThen("it shall allow", "it shall not allow"), "shall not allow"));
