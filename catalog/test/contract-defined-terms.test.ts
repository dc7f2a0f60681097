import { test } from "vitest";
import { basics, fails, loop, passes, waits } from "./loop.ts";

const contract = loop("contract-defined-terms");
const USE = "## Payment\n\n**Late payment.** Pay the **Fee's** total, **not** less, by **1 May**.\n\n**Signed:** here";
const own = (entries) => contract.check({ "contract.md": `${USE}\n\n## Interpretation\n\n${entries}\n` });
const fixThen = (from, to) => contract.fix({ "contract.md": (text) => text.replace(from, to) });

basics(contract, {
  seed: /:9 .*placeholder[\s\S]*:13 "Support Hours"[\s\S]*:18 "Service Credit"/,
  wreck: /no longer in bold[\s\S]*only repeats/,
});

test.each([
  "1.1 “Fees” shall mean the monthly charges.",
  "**Fee**: the monthly charge.",
  "**Monthly Charges** These are referred to each as a **Fee**.",
  '"Charges" or "Fees" has the meaning given in clause 4.',
  "| Term | Meaning |\n|---|---|\n| **Fee** | £500 a month |",
  "### Fee\n\nThe monthly charge.",
  "**Fee** means:\n\n- the monthly charge",
])("passes %j", (entries) => passes(own(entries)));

test.each([
  ['"Price" means the Fee and tax.', "no entry"],
  ['"Late Fee" means a tenth more.', "no entry"],
  ['<!-- "Fee" means the monthly charge. -->', "no entry"],
  ['"Fee" means\n\n"Tax" means value added tax.', "is empty"],
])("fails %j", (entries, saying) => fails(own(entries), saying));

test.each([
  ["define a term by quoting it", /- "\*\*Service.*\n([\s\S]*)(\*\*Service Credit\*\*)/, '$1("$2")', "no entry"],
  ["drop a clause", /The \*\*Customer\*\* shall.*/, "", "is gone"],
])("a repair may not %s", (_, from, to, saying) => fails(fixThen(from, to), saying));

test("a new meaning waits for a person", () =>
  waits(fixThen(/5% of the monthly charge for.*/, "whatever is customary."), "whatever is customary"));

const whole = (text) => contract.check({ "contract.md": `# Terms\n\n${text}\n` });

test.each([
  'The shop (the "Seller") sells. "Goods" means bicycles.',
  "We call each shipment a “**Delivery**”. **Example Cycles ApS** pays **EUR 100** for **Any late parcel**.",
  "**Spare Parts** are all the parts in the catalogue. See the **[Price List](prices.md)**.",
  "We lend you a bicycle, or **Loan Bike**. Return the Loan Bike clean.",
])("a contract with no list of definitions passes: %j", (text) => passes(whole(text)));

test.each([
  ['"Goods" means TBD.', "placeholder"],
  ["The **Fee** is payable monthly.", "no entry"],
])("a contract with no list of definitions fails: %j", (text, saying) => fails(whole(text), saying));
