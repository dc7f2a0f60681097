import { test } from "vitest";
import { basics, fails, loop, passes } from "./loop.ts";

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
