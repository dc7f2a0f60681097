// Reads as much of a makefile as it takes to tell what a target runs. Both sides of a conditional count.

export interface Target {
  prerequisites: string[];
  recipe: string[];
}

export interface Makefile {
  variables: Map<string, string>;
  /** In the order of their first mention. */
  targets: Map<string, Target>;
}

const DEEPEST = 12;
const LONGEST_VALUE = 20_000;
const REFERENCE = /\$(?:[({]((?:[^(){}]|[({][^(){}]*[)}])*)[)}]|(.))/g;

/** Expands make's variables. `$(shell …)` becomes a command substitution, and any other function a wildcard. */
export function expand(text: string, variables: ReadonlyMap<string, string>): string {
  let budget = LONGEST_VALUE;
  const inner = (part: string, depth: number): string =>
    part.slice(0, LONGEST_VALUE).replace(REFERENCE, (_, long: string | undefined, short: string | undefined) => {
      if (short === "$") return "$";
      if (depth > DEEPEST || budget-- < 0) return "";
      const name = long ?? short ?? "";
      const [, call, argument = ""] = /^([\w-]+)\s+(.*)/s.exec(name) ?? [];
      if (call === "shell") return `$(${inner(argument, depth + 1)})`;
      if (call === "call") return inner(variables.get(argument.split(",")[0] ?? "") ?? "", depth + 1);
      if (call) return /^(wildcard|abspath|realpath|strip|sort)$/.test(call) ? inner(argument, depth + 1) : "*";
      return inner(variables.get(name) ?? "", depth + 1).slice(0, LONGEST_VALUE);
    });
  return inner(text, 0);
}

/** Adds a makefile's variables and targets to `into`. Yields each file that it includes, to be read before going on. */
export function* readMakefile(text: string, into: Makefile): Generator<string> {
  const { variables, targets } = into;
  const words = (part: string) =>
    expand(part, variables)
      .split(/[\s|]+/)
      .filter(Boolean);
  let open: Target[] = [];
  let defining: string | undefined;
  for (const raw of text.replaceAll("\\\n", " ").split("\n")) {
    const line = raw.replace(/(?<!\\)#.*/, "").trim();
    if (defining !== undefined) {
      if (line === "endef") defining = undefined;
      else variables.set(defining, `${variables.get(defining) ?? ""}${raw.replace(/^[\s@+-]+/, "")}\n`);
      continue;
    }
    if (raw.startsWith("\t") && open.length > 0) {
      for (const target of open) target.recipe.push(raw);
      continue;
    }
    defining = /^define\s+(\S+)/.exec(line)?.[1];
    const [, name, operator, value = ""] =
      /^(?:(?:export|override)\s+)?([\w.-]+)\s*([:?+!]{0,2})=(.*)/.exec(line) ?? [];
    const [, included] = /^(?:-|s)?include\s(.*)/.exec(line) ?? [];
    const [, names, needs = "", recipe] = /^([^:=]+)::?([^;]*)(?:;(.*))?/.exec(line) ?? [];
    if (name) {
      const old = variables.get(name);
      const now = operator?.startsWith(":") ? expand(value, variables).replaceAll("$", "$$$$") : value;
      if (operator === "+") variables.set(name, `${old ?? ""} ${now.trim()}`);
      else if (operator !== "?" || old === undefined) variables.set(name, now.trim());
    } else if (included) yield* words(included);
    else if (names && !needs.includes("=")) {
      open = words(names).map((key) => {
        const target = targets.get(key) ?? { prerequisites: [], recipe: [] };
        targets.set(key, target);
        target.prerequisites.push(...words(needs));
        if (recipe) target.recipe.push(recipe);
        return target;
      });
    }
  }
}
