// Patterns come from repositories and loop packages. A regular expression made from `*a*a*a*a*b` takes exponential
// time, so they are matched here in at most (pattern length × text length) steps.

/** `undefined` stands for any run of items; a function tests one item. */
export type Step = ((item: string) => boolean) | undefined;

/** Whether the steps account for all of the items. Only the latest star is ever retried. */
export function fits(steps: readonly Step[], items: ArrayLike<string>): boolean {
  let [step, item, star, resume] = [0, 0, -1, 0];
  while (item < items.length) {
    const test = steps[step];
    if (step < steps.length && !test) {
      star = step++;
      resume = item;
    } else if (test?.(items[item] ?? "")) {
      step++;
      item++;
    } else if (star < 0) return false;
    else {
      step = star + 1;
      item = ++resume;
    }
  }
  while (step < steps.length && !steps[step]) step++;
  return step === steps.length;
}

const TOKEN = /\*+|\\.|\[[!^]?.[^\]]{0,100}\]|./gs;

export const hasWildcard = (pattern: string) => /[*?[\\]/.test(pattern);

/** A test for `*`, `?`, `[a-z]` and `[!a-z]`. A backslash escapes, and a pattern always fits its own text. */
export function wildcard(pattern: string): (text: string) => boolean {
  if (!hasWildcard(pattern)) return (text) => text === pattern;
  const steps = (pattern.match(TOKEN) ?? []).map(stepFor);
  const start = pattern.slice(0, pattern.search(/[*?[\\]/));
  const end = pattern.split(/[*?[\]\\]/).at(-1) ?? "";
  return (text) => text.startsWith(start) && text.endsWith(end) && (text === pattern || fits(steps, text));
}

function stepFor(token: string): Step {
  if (token.startsWith("*")) return undefined;
  if (token === "?") return () => true;
  if (token.length <= 2) return (character) => character === token.at(-1);
  const negated = /^\[[!^]../s.test(token);
  const ranges = token.slice(negated ? 2 : 1, -1).match(/.-.|./gs) ?? [];
  const within = (range: string, character: string) => character >= range.charAt(0) && character <= range.slice(-1);
  return (character) => ranges.some((range) => within(range, character)) !== negated;
}

const MOST_ALTERNATIVES = 1000;
const BRACES = /(?<!\\)\{([^{},]*,[^{}]*)\}/;

/** Spells out `{a,b}`. Groups that would take it past a thousand patterns become `*`. */
export function alternatives(pattern: string): string[] {
  if (!pattern.includes("{")) return [pattern];
  const done: string[] = [];
  const open = new Set([pattern]);
  for (const next of open) {
    const choices = BRACES.exec(next)?.[1]?.split(",");
    if (!choices) done.push(next);
    else if (open.size + choices.length > MOST_ALTERNATIVES) done.push(next.replace(/\{.*\}/s, "*"));
    else for (const choice of choices) open.add(next.replace(BRACES, () => choice));
  }
  return done;
}

/** Whether a name fits any of the patterns. */
export function anyOf(patterns: readonly string[]): (name: string) => boolean {
  const tests = patterns.flatMap(alternatives).map(wildcard);
  return (name) => tests.some((test) => test(name));
}
