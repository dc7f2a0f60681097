import { showLimits } from "../../model/bounds.ts";
import { describeAuthority, showSource } from "../../model/contract.ts";
import { markdownTable, plain, sections } from "../../model/text/markdown.ts";
import { showTotal } from "../../model/text/use.ts";
import { showWorkerSpend } from "../../model/text/workers.ts";
import { plural, showCount, showDuration, showMoney } from "../../system/format.ts";
import { showVerdict } from "./lap-table.ts";
import { conclusion, nextDecision, opening, tests, workSections } from "./review-sections.ts";
import type { Statement } from "./statement-schema.ts";

type Predicate = Statement["predicate"];

function describeSettings(settings: Predicate["terms"][number]): string {
  const { worker, bounds, sandbox, gate_network, egress, fallbacks = [], race } = settings;
  const reach = (who: string, hosts: string[] | undefined) =>
    hosts ? `; ${who} could reach ${plain(hosts.join(", ")) || "no host"}` : "";
  const others = fallbacks.map((each) => `; then ${plain(each.worker)}${reach("that", each.egress)}`).join("");
  const isolation = sandbox === "none" ? "**no sandbox**" : `${sandbox}${gate_network ? ", gate network open" : ""}`;
  return `${plain(worker)}; ${showLimits(bounds)}; ${isolation}${reach("the worker", egress)}${others}${race ? `; a race of ${race}` : ""}`;
}

function record(predicate: Predicate): string {
  const { gate, fences, evidence, spent, base, contract } = predicate;
  const isCounted = [evidence.base, evidence.result].some((verdict) => verdict?.counts.length);
  const used = (measure: "tokens" | "cost_usd", show: (amount: number) => string) =>
    showTotal(spent[measure], show) +
    (spent.by_reviewers ? `, of which the reviewers' part is ${showTotal(spent.by_reviewers[measure], show)}` : "");
  const rows = [
    ["Outcome", contract && `${plain(contract.outcome)} (${contract.class})`],
    ["Source of truth", contract && plain(contract.source_of_truth.map(showSource).join("; "))],
    ["Authority", contract && plain(describeAuthority(contract.authority).join("; "))],
    ["Gate", `${plain(gate.label)} (${plain(gate.plugins.join(", "))})`],
    ["**Released from protection**", plain(fences.allow.join(", "))],
    ["On the base", showVerdict(evidence.base)],
    [
      "Tests",
      isCounted ? `${tests(evidence.base)} → ${tests(evidence.result)}` : "the gate never gave a count of tests",
    ],
    ...predicate.terms.map((settings, index) => [
      index === 0 ? "Worker and bounds" : "Changed on resume to",
      describeSettings(settings),
    ]),
    ["Time", showDuration(spent.seconds * 1000)],
    ["Tokens", used("tokens", showCount)],
    ["Cost", used("cost_usd", showMoney)],
    ...(spent.by_worker ?? []).map((each) => ["Spent by", plain(showWorkerSpend(each))]),
    ["Result of", predicate.result.candidate ? `candidate ${predicate.result.candidate}` : ""],
    ["Base tree", `\`${base.tree}\`${base.commit ? `, from commit \`${base.commit}\`` : ""}`],
    ["Result tree", `\`${predicate.result.tree}\``],
    ["Ledger head", `\`${predicate.ledger.head}\`, after ${plural(predicate.ledger.events, "event")}`],
  ];
  return markdownTable(
    ["", ""],
    rows.flatMap(([label, value]) => (label && value ? [[label, value]] : [])),
  );
}

/** A receipt for people: the review that a colleague needs. The signed form is receipt.json. */
export function receiptMarkdown({ predicate }: Statement, exported?: string): string {
  const { run } = predicate;
  return [
    ...opening(predicate),
    ...(run.demonstration ? ["This run is a demonstration: its work was replayed from a recording."] : []),
    record(predicate),
    sections({
      ...workSections(predicate),
      "Next decision": nextDecision(predicate, exported),
      Result: conclusion(predicate),
    }),
  ].join("\n\n");
}
