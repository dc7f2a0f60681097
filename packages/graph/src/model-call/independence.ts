// Whether two workers are different models, as far as their names show.
import type { Settings } from "@bounded-loops/core/internal/model";

type Worker = Pick<Settings["runner"], "spec" | "label">;

/** Without its provider or a date. An agent's label names the model that its own settings choose. */
function modelOf({ spec, label }: Worker): string | undefined {
  const named = typeof spec.model === "string" ? spec.model : /^[\w-]+ \((\S+)\)$/.exec(label)?.[1];
  return named
    ?.toLowerCase()
    .replace(/^.*\//, "")
    .replace(/[-:@](latest|\d{8}|\d{4}-\d\d-\d\d)$/, "");
}

/** An alias such as `sonnet` may be any model that has it in its name. */
const isAliasOf = (alias: string, model: string) => /^[a-z]+$/.test(alias) && model.split("-").includes(alias);

/** One agent counts as one model unless both workers name theirs. */
export function maybeSameModel(one: Worker, other: Worker): boolean {
  const [a, b] = [modelOf(one), modelOf(other)];
  if (a && b) return a === b || isAliasOf(a, b) || isAliasOf(b, a);
  return programOf(one) === programOf(other);
}

const programOf = ({ spec: { kind, agent_cmd, command, model, ...options } }: Worker) =>
  JSON.stringify([kind, agent_cmd ?? command ?? options]);
