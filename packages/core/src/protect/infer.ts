import type { BaseFiles, Rule } from "../model/protection.ts";
import { compact } from "./compact.ts";
import { AGENT_SETTINGS, WHEN_COMMANDS_RUN } from "./ecosystems/common.ts";
import { coverage } from "./guard.ts";
import { measureRules } from "./measure.ts";
import { exactly } from "./paths/globs.ts";
import { shown } from "./paths/paths.ts";
import { Tree } from "./paths/tree.ts";
import { followCommand } from "./trace/command.ts";
import { isNamedAsProgram, isNamedAsSetUp } from "./trace/roles.ts";
import { protectTestHelpers } from "./trace/test-helpers.ts";
import { START, Trace } from "./trace/trace.ts";

export interface Inference {
  rules: Rule[];
  /** Sentences for the preview, where the person may want `--allow` or `--forbid`. */
  hints: string[];
}

const MOST_HINTS = 3;

export interface ReliedOn {
  commands?: string[][];
  protects?: string[];
  /** The one of `commands` that `bl improve` measures. */
  measured?: string[];
}

/** Works out what a gate depends on, from the commands it runs and the globs it names. `further` rules are added. */
export async function inferRules(
  { commands = [], protects = [], measured }: ReliedOn,
  base: BaseFiles,
  further: readonly Rule[] = [],
): Promise<Inference> {
  const trace = new Trace(new Tree(base), followCommand);
  trace.add(AGENT_SETTINGS, ...(commands.length > 0 ? WHEN_COMMANDS_RUN : []));
  if (protects.length > 0) trace.add({ role: "check", globs: protects });
  for (const argv of commands) await trace.follow(argv, START);
  if (trace.testsRun) await protectTestHelpers(trace);
  settleSourced(trace);
  trace.add(...further, ...(measured ? await measureRules(measured, base) : []));
  await protectLinkTargets(trace);

  const isProtected = protectedBy(trace);
  const subjects = [...trace.subjects].filter((path) => !isProtected(path) && !isNamedAsProgram(path)).slice(0, 3);
  const names = subjects.map(shown).join(", ");
  const editable = `The check uses ${names}, taken to be the code to fix and left editable. Add --forbid for any that is part of the check.`;
  return {
    rules: compact(trace.rules),
    hints: [...[...trace.hints].slice(0, MOST_HINTS), ...(names ? [editable] : [])],
  };
}

function protectedBy({ rules, tree }: Trace): (path: string) => boolean {
  const tests = compact(rules.filter((rule) => !rule.part)).map((rule) => coverage(rule, tree));
  return (path) => tests.some((covers) => covers(path, true));
}

/** A sourced file is part of the check, unless the check touches nothing else and so must be testing that file. */
function settleSourced(trace: Trace) {
  const isProtected = protectedBy(trace);
  const judgesOthers = trace.usesTools || [...trace.subjects, ...trace.read].some((path) => !isProtected(path));
  for (const path of trace.sourced) {
    if (judgesOthers ? !/(^|\/)src\//.test(path) : isNamedAsSetUp(path)) trace.protect("check", path);
    else trace.subjects.add(path);
  }
}

/** A protected link means nothing while what it points to can change. */
async function protectLinkTargets(trace: Trace) {
  const { tree } = trace;
  const links = tree.base.tree.links().filter((path) => !path.includes("node_modules/"));
  if (links.length === 0) return;
  const rules = compact(trace.rules).filter(({ role }) =>
    ["tests", "check", "settings", "agent", "auto-run"].includes(role),
  );
  for (const rule of rules.filter(({ part }) => !part || part === "fields")) {
    const covers = coverage(rule, tree);
    for (const link of links.filter((path) => covers(path, true))) {
      const target = await tree.real(link);
      // Tests often link to the code that they test.
      if (!target || (rule.role === "tests" && isNamedAsProgram(`${target}${tree.isFolder(target) ? "/_" : ""}`)))
        continue;
      trace.add({ ...rule, globs: [exactly(target)] });
    }
  }
}
