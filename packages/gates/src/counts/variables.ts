import type { GateContext } from "@bounded-loops/core";
import type { Request } from "./test-runner.ts";

/** The variables that these requests set or add to. */
export function variablesFor(requests: Request[], context: GateContext): Record<string, string> {
  const env: Record<string, string> = Object.assign({}, ...requests.map((request) => request.env));
  for (const name of new Set(requests.flatMap(({ append, prepend }) => Object.keys({ ...append, ...prepend })))) {
    const words = new Set(requests.flatMap(({ append }) => append?.[name] ?? []));
    env[name] = [env[name] ?? context.variable(name), ...words].filter(Boolean).join(" ");
    for (const [item, separator] of new Map(
      requests.flatMap(({ prepend }) => (prepend?.[name] ? [prepend[name]] : [])),
    ))
      env[name] = [item, env[name]].filter(Boolean).join(separator);
  }
  return env;
}
