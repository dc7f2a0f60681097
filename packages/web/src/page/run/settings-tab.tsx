// What was fixed before the run, and the settings that it runs on now.
import {
  describeAuthority,
  type Plan,
  plural,
  type Settings,
  showCount,
  showDuration,
  showMoney,
  showSource,
} from "@bounded-loops/core/internal/model";
import { Disclosure, type FactRows, Facts, Json, Tag } from "../parts/blocks.tsx";
import type { Folded } from "./position.ts";
import { LongText } from "./source.tsx";

export const Sandbox = ({ name }: { name: Settings["sandbox"] }) =>
  name === "none" ? <Tag tone="warn">no sandbox</Tag> : name;

const listed = (items: readonly string[]) => items.length > 0 && <code>{[...new Set(items)].join(", ")}</code>;

export function loopSettings(plan: Plan, settings: Settings): FactRows {
  const { bounds, egress } = settings;
  const { contract } = plan;
  const { rules, forbid, allow, scope } = plan.protection;
  const reach = egress
    ? `only ${[...egress.listed, ...egress.runner, ...(egress.registries ?? [])].join(", ") || "itself"}`
    : "open";
  return [
    ["Gate", <code>{plan.gate.label}</code>],
    ["Worker", <code>{settings.runner.label}</code>],
    ["Fallbacks", listed(settings.fallbacks?.map(({ runner }) => runner.label) ?? [])],
    ["Race", settings.race && `${settings.race} workers at once`],
    ["Reviewers", listed(plan.reviewers?.map(({ label }) => label) ?? [])],
    ["Outcome", contract?.outcome],
    ["Source of truth", contract?.source_of_truth.map(showSource).join(", ")],
    ["Authority", contract && describeAuthority(contract.authority).join("; ")],
    ["A person checks", contract?.human_review.join("; ")],
    ["Most laps", showCount(bounds.max_iterations)],
    ["Most time", showDuration(bounds.max_wallclock_s * 1000)],
    ["Token ceiling", bounds.max_tokens === null ? "none" : showCount(bounds.max_tokens)],
    ["Cost ceiling", bounds.max_cost_usd === null ? "none" : showMoney(bounds.max_cost_usd)],
    ["Stall window", plural(bounds.no_progress_window, "lap")],
    ["Gate timeout", showDuration(bounds.gate_timeout_s * 1000)],
    ["Isolation", <Sandbox name={settings.sandbox} />],
    ["Worker's network", reach],
    ["Gate's network", (settings.gate_network || settings.sandbox === "none") && "open"],
    ["Forwarded", listed(settings.env)],
    ["Protected", listed([...forbid, ...rules.flatMap(({ globs, part }) => (part ? [] : globs))])],
    ["Protected in part", listed(rules.flatMap(({ globs, part }) => (part ? globs : [])))],
    ["Allowed", listed(allow)],
    ["Known failures", listed(settings.known_failures?.map(({ pattern }) => pattern) ?? [])],
    ["Scope", listed(scope)],
    ["Held out", listed(plan.held_out)],
    ["Shared dependencies", listed(plan.lent.map(({ path }) => path))],
    ["Setup", plan.setup && <code>{plan.setup.join(" ")}</code>],
    ["Approval", plan.needs_approval && "a pass waits for a person"],
    ["Package", plan.package && <code>{plan.package.digest}</code>],
    ["Base commit", plan.repository?.commit && <code>{plan.repository.commit}</code>],
  ];
}

function rowsOf({ kind, state }: Folded): FactRows {
  if (kind === "loop") return loopSettings(state.plan, state.settings);
  const { plan, settings } = state;
  return [
    ["Graph", `${plan.name} ${plan.version}`],
    ["Digest", <code>{plan.digest}</code>],
    ["On a failure", <code>{plan.fail_mode}</code>],
    ["Repair budget", plural(plan.repair_budget, "round")],
    ["Data class", plan.data_class],
    ["Local hosts", listed(settings.local_hosts) || "none"],
  ];
}

export const SettingsTab = ({ run }: { run: Folded }) => (
  <>
    {run.kind === "loop" && (
      <Disclosure class="card" title="Task" open>
        <LongText text={run.state.plan.task} />
      </Disclosure>
    )}
    <div class="card padded">
      <Facts rows={rowsOf(run)} />
    </div>
    <Disclosure class="card" title="The plan and settings as recorded">
      <Json value={{ plan: run.state.plan, settings: run.state.settings }} />
    </Disclosure>
  </>
);
