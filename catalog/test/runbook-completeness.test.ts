import { test } from "vitest";
import { basics, fails, loop, passes, waits } from "./loop.ts";

const runbook = loop("runbook-completeness");
const fixThen = (from, to) => runbook.fix({ "runbook.md": (text) => text.replace(from, to) });

basics(runbook, { seed: /no "Escalation"[\s\S]*:36 .*has no text/, wreck: /"Escalation"/ });

test("the sections may have other headings", () => {
  const titles = ["Overview", "Severity", "Symptoms", "Triage", "Remediation", "Back-out plan", "Contacts"];
  return passes(
    runbook.check({ "runbook.md": runbook.read("fix/runbook.md").replace(/^## .*/gm, () => `${titles.shift()}\n---`) }),
  );
});

test.each([
  ["deny what it says", /If the stall.*/, "Customers do not get their money back late.", "The original says"],
  ["hide a section's text", /If the stall.*/, "<!-- $& -->", "has no text"],
  ["change a command", "--since=30m", "--since=1h", "is gone or changed"],
])("a repair may not %s", (_, from, to, saying) => fails(fixThen(from, to), saying));

test("a rollback that does not apply needs a reason", async () => {
  const rollbackIs = (body) =>
    runbook.check({ "runbook.md": runbook.read("fix/runbook.md").replace(/(?<=## Rollback\n)[^#]*/, `\n${body}\n\n`) });
  await passes(rollbackIs("Not applicable: a restart changes no state."));
  await fails(rollbackIs("Not applicable."), "placeholder");
});

test("the name of an alert is enough of a symptom", () =>
  passes(
    runbook.check({
      "runbook.md": runbook
        .read("fix/runbook.md")
        .replace(/(?<=## Detection\n)[^#]*/, "\n- `QueueDepthHigh` is firing\n\n"),
    }),
  ));

test("new prose waits for a person", () =>
  waits(fixThen("rollout undo deployment/refund-worker`.", "delete ns prod`."), "delete ns prod"));

test("the sections are a setting", async () => {
  await passes(loop("runbook-completeness", { sections: "summary, Impact" }).check());
  await fails(loop("runbook-completeness", { sections: "Known issues" }).check(), 'no "Known issues"');
});

test("an alert runbook needs its template's four sections, and any others that it has", async () => {
  const text =
    "# DiskFull\n\n## Meaning\n\nFull.\n\n## Impact\n\nNone.\n\n## Diagnosis\n\n```\ndf -h\n```\n\n## Mitigation\n\nGrow it.\n";
  await passes(runbook.check({ "runbook.md": text }));
  await fails(runbook.check({ "runbook.md": `${text}\n## Rollback\n\nTBD\n` }), "placeholder");
});

test("a heading may end in a remark in brackets", () =>
  passes(
    runbook.check({ "runbook.md": runbook.read("fix/runbook.md").replace("Mitigation", "First response (5 min)") }),
  ));
