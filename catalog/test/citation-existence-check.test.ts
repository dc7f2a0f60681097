import { expect, test } from "vitest";
import { basics, fails, loop, passes, supports, waits } from "./loop.ts";

const brief = loop("citation-existence-check");
const own = (text) => brief.check({ "brief.md": `# Motion\n\n${text}\n` });
const INVENTED = "The point is long settled by the courts. Example Freight v. Example Mills, 999 F. Supp. 3d 1 (2020).";

basics(brief, { seed: /:9 .*at 477 U.S. 242[\s\S]*:15 .*in 2007/, wreck: /is gone[\s\S]*is Celotex/ });

test.each([
  "Celotex v Catrett, 477 US 317.",
  "See Matsushita Elec. v. Zenith, 475 U. S. 574, 586-87 (1986); 550 U.S. at 380.",
  "On 3 March 2026, under 42 U.S.C. 1983 and 29 C.F.R. 1604, see 100 Harv. L. Rev. 1 and Scott, 550 U.S. 372.",
  "Celotex v. Catrett, 477 U.S. 317; see 12 Tr. 45 and 735 Ill. Comp. Stat. 5.",
])("passes %j", (text) => passes(own(text)));

test.each([
  [INVENTED, "999 F. Supp. 3d 1.* not on the list"],
  ["Example Freight v. Example Mills, 550 U.S. 372 (2007).", "is Scott v. Harris"],
  ["Celotex, 478 U.S. at 322.", "The list has Celotex"],
  ["Example Ltd v Example plc [2020] EWCA Civ 9999.", "not on the list"],
  ["Example v. Sample, 5 U.S. (1 Cranch) 999.", "not on the list"],
  ["See 2021 WL 9999999.", "not on the list"],
])("fails %j", (text, saying) => fails(own(text), new RegExp(`:3 .*${saying}`)));

test("a list may have citations that start with the year", () =>
  passes(
    brief.check({
      "brief.md": "Example v Sample [2020] 2 A.C. 9999",
      "cases.csv": "Name;Cite\nExample v Sample;[2020] 2 AC 9999",
    }),
  ));

test("an invented case may not be swapped for a real one", () => {
  const swapped = INVENTED.replace(/Example.*/, "Scott v. Harris, 550 U.S. 372 (2007).");
  return fails(brief.attempt({ "brief.md": swapped }, { "brief.md": INVENTED }), "is gone");
});

test("a repair may not strip a citation from its case", () =>
  fails(brief.fix({ "brief.md": (text) => text.replace("477 U.S. 242, ", "") }), "Put the others back"));

test("a list that cannot be read is an error", async () => {
  expect(await brief.check({ "cases.csv": "case,citation\nScott v. Harris,see file" })).toMatchObject({
    status: "error",
  });
});

test("a correction from the list needs no person, but a word beside it does", async () => {
  await supports(brief.fix());
  await waits(brief.fix({ "brief.md": (text) => text.replace("(2007)", "(2007) (overruled)") }), "overruled");
});
