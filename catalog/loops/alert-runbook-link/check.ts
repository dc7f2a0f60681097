import { checked, type Data, defineChecker, quote } from "@bounded-loops/kit";
import { type Alert, linkEvidence } from "./evidence.ts";

const TEMPLATE = /\{\{.*?\}\}/g;
const PLACEHOLDER = /\b(?:todo|tb[dc]|fixme|change-?me|placeholder|xxx+)\b|[<>]|\.\.\./i;
const OF_AN_ALERT = ["alert", "expr", "condition", "query", "severity", "annotations", "labels"];

export default defineChecker(async ({ input, settings }) => {
  const file = input("alerts");
  const keys = settings.list("keys");
  const severities = settings.list("severities");
  const alerts = alertsIn(await file.data(), keys);
  const isSound = (link: Data) => !faultOf(link.text);
  const evidenceFor = linkEvidence(alerts, isSound, file.text());

  for (const alert of alerts) {
    const { rule, name, links } = alert;
    const annotations = rule.get("annotations");
    const isExempt = severities.length > 0 && !severities.includes(rule.get("labels").get("severity").text);
    if (links.length === 0 ? isExempt : links.every(isSound)) continue;
    if (links.length === 0)
      (annotations.blank ? annotations : rule).fail(
        "no-runbook",
        `${name} has no runbook. Add its URL as annotations.${keys[0]}.`,
      );
    for (const link of links.filter((each) => !isSound(each)))
      link.fail(
        "bad-runbook",
        `The runbook of ${name}, ${quote(link.text)}, ${faultOf(link.text)}. Give the URL of its page.`,
      );
    const evidence = evidenceFor(alert);
    for (const place of links.length > 0
      ? links
      : [annotations.get(keys[0] ?? "", ...keys), rule.get(keys[0] ?? "", ...keys)])
      place.supportedBy(evidence);
  }
  return checked(alerts.length, "alert");
});

function alertsIn(top: Data, keys: string[]): Alert[] {
  const all = top.walk();
  const groups = new Map([
    ...top.items.map((rule) => [rule, ""] as const),
    ...all.flatMap((data) =>
      data
        .getAll("rules", "alerts")
        .flatMap(({ items }) => items.map((rule) => [rule, data.get("name").text] as const)),
    ),
  ]);
  const listed = new Set(all.flatMap((data) => data.getAll("alerts").flatMap(({ items }) => items)));
  // An Ingress and a role have `rules` too.
  const isAlert = (rule: Data) =>
    rule.kind === "object" &&
    rule.getAll("record", "groups", "rules", "alerts", "kind").length === 0 &&
    (listed.has(rule) || rule.getAll(...OF_AN_ALERT, ...keys).length > 0);
  return [...groups.keys()].filter(isAlert).map((rule) => ({
    rule,
    group: groups.get(rule) ?? "",
    name: rule.get("alert", "name", "title").required() ?? rule.label,
    links: [rule.get("annotations"), rule.get("labels"), rule].flatMap((holder) => holder.getAll(...keys)),
  }));
}

function urlOf(text: string): URL | undefined {
  const filled = text.replace(TEMPLATE, "x");
  return /^https?:\/\/\S+$/i.test(filled) && URL.canParse(filled) ? new URL(filled) : undefined;
}

function faultOf(text: string): string | undefined {
  const url = urlOf(text);
  if (!url) return "is not an http or https URL";
  if (PLACEHOLDER.test(text.replace(TEMPLATE, ""))) return "is a placeholder";
  return /\w/.test(url.pathname + url.search + url.hash) ? undefined : "names a site but no page";
}
