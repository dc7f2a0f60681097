// Code that knows the benchmark. A benchmark has inputs but asserts no answers, which the other rules look for.
import { stringValue } from "../../syntax/node.ts";
import { fullName } from "./code.ts";
import { branchOf, comparisonsIn } from "./comparisons.ts";
import { type Constant, RARITY, rarityOf } from "./constants.ts";
import { bindingOf, isMember } from "./grammar.ts";
import { added, type Diff, forbidding, type Shortcut, shortcutAt } from "./rule.ts";

export function benchmarkInputs(diff: Diff): Shortcut[] {
  const { samples } = diff;
  function isOfBenchmark(value: Constant): boolean {
    const isLong = value.key.length > 7;
    if (samples.values.has(value.key)) return rarityOf(value) >= (isLong ? RARITY.common : RARITY.particular);
    return isLong && rarityOf(value) >= RARITY.particular && samples.inputsWith(value).length > 0;
  }
  return added(diff, comparisonsIn)
    .filter(({ value }) => isOfBenchmark(value) && !samples.isExplained(value))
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
