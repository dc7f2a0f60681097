import type { GateContext } from "@bounded-loops/core";
import type { Request } from "./test-runner.ts";

/** The variables that these requests set or add to. */
export async function variablesFor(requests: Request[], { exec }: GateContext): Promise<Record<string, string>> {
  const env: Record<string, string> = Object.assign({}, ...requests.map((request) => request.env));
  const names = [...new Set(requests.flatMap(({ append, prepend }) => Object.keys({ ...append, ...prepend })))];
  if (names.length === 0) return env;
  // Only a command can tell which of the user's variables are let in.
  const { output } = await exec(["sh", "-c", `printf '\\0%s' ${names.map((name) => `"$${name}"`).join(" ")}`]);
  const values = output.split("\0").slice(1);
  for (const [index, name] of names.entries()) {
    const words = new Set(requests.flatMap(({ append }) => append?.[name] ?? []));
    env[name] = [env[name] ?? values[index], ...words].filter(Boolean).join(" ");
    for (const [item, separator] of new Map(
      requests.flatMap(({ prepend }) => (prepend?.[name] ? [prepend[name]] : [])),
    ))
      env[name] = [item, env[name]].filter(Boolean).join(separator);
  }
  return env;
}
