import { test } from "vitest";
import { basics, fails, loop, passes, supports, waits } from "./loop.ts";

const alerts = loop("alert-runbook-link");
const own = (text) => alerts.check({ "alerts.yaml": text });
const fixThen = (from, to) => alerts.fix({ "alerts.yaml": (text) => text.replace(from, to) });
const URL = "https://runbooks.example.com/payments/RefundQueueStuck";

basics(alerts, { seed: /:15 RefundQueueStuck has no[\s\S]*:28 .*"TODO"/, wreck: "no page" });

test.each([
  `kind: Service\n---\nkind: PrometheusRule\nspec: {groups: [{rules: [{alert: Down, labels: {runbook: "${URL}"}}]}]}`,
  `{"alerts": [{"name": "Down", "runbookUrl": "https://example.com/{{ $labels.job }}"}]}`,
])("passes %j", (text) => passes(own(text)));

test.each(["wiki/down", "https://example.com/TODO", ""])("%j is no runbook", (url) =>
  fails(own(`rules:\n- alert: Down\n  annotations:\n    runbook_url: ${url}`), ":4 The runbook of Down"),
);

test.each([
  ["use another host", URL, "https://example.org/RefundQueueStuck", "does not name"],
  ["link to the index", URL, "https://runbooks.example.com/payments/", "By the file it is"],
  ["make an alert a recording rule", "alert: Refund", "record: Refund", "is gone"],
  ["change a threshold", "> 900", "> 9000", "not at fault"],
])("a repair may not %s", (_, from, to, saying) => fails(fixThen(from, to), saying));

test("a comment on an alert's runbook outweighs the pattern of the other links", async () => {
  const rule = (name, url) => `  - alert: ${name}\n    annotations:\n      runbook_url: ${url}\n`;
  const others = ["Full", "Slow"].map((name) => rule(name, `https://example.com/${name}`)).join("");
  const file = (comment, url) => ({ "alerts.yaml": `rules:\n${others}  # ${comment}\n${rule("Lag", url)}` });
  const repair = (comment, url) => alerts.attempt(file(comment, url), file(comment, "TODO"));
  await supports(repair("Pages at night.", "https://example.com/Lag"));
  await waits(repair("Its runbook is still to be written.", "https://example.com/Lag"), "Lag");
  await supports(repair("Runbook: https://example.com/4471", "https://example.com/4471"));
});
