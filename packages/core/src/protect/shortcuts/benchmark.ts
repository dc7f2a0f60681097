// Code that knows the benchmark. A benchmark has inputs but asserts no answers, which the other rules look for.
import { stringValue } from "../../syntax/node.ts";
import { fullName } from "./code.ts";
import { branchOf, comparisonsIn } from "./comparisons.ts";
import { RARITY, rarityOf } from "./constants.ts";
import { bindingOf, isMember } from "./grammar.ts";
import { added, type Diff, forbidding, type Shortcut, shortcutAt } from "./rule.ts";

export function benchmarkInputs(diff: Diff): Shortcut[] {
  const { samples } = diff;
  return added(diff, comparisonsIn)
    .filter(({ value }) => rarityOf(value) >= RARITY.particular && !samples.isExplained(value))
    .filter(({ value }) => samples.values.has(value.key) || (value.key.length > 7 && samples.inputsWith(value).length))
    .map(({ code, node }) =>
      shortcutAt(code, branchOf(node), "special case", "it treats the benchmark's input as a special case"),
    );
}

const CLOCK = /(^|\.)(performance(\.now)?|hrtime(\.bigint)?|cpuUsage|memoryUsage|Date|time(it)?\.\w+)$/;

export const replacedClock = forbidding(
  "patched assertion",
  "it replaces what the benchmark measures with",
  (node, code) => {
    const target = bindingOf(node)?.target;
    const name = target && isMember(target) ? fullName(target, code) : "";
    return CLOCK.test(name) && !/^(this|self|exports|module)\./.test(name) && name;
  },
);

export const benchmarkName = forbidding(
  "test environment",
  "it looks at whether it runs under the benchmark",
  (node) => node.isString && /^\S*bench(es|marks?)?(?![a-z])\S*$/i.test(stringValue(node)) && node.text,
);
