// Which of the user's variables a gate's or a runner's options may ask for.
import type { Environment } from "../system/environment.ts";
import { Refusal } from "../system/refusal.ts";

/** Those that the user has agreed to hand over, whoever asks. */
export const passedThrough = (env: Environment): string[] =>
  (env.BOUNDED_LOOPS_ENV_PASSTHROUGH_ALLOW ?? "").split(",").map((name) => name.trim());

/** An agent could otherwise have any secret of the server's sent wherever it likes. */
export function requirePassthrough(env: Environment, variables: readonly string[]): void {
  const allowed = passedThrough(env);
  const unlisted = new Set(variables.filter((name) => !allowed.includes(name)));
  if (unlisted.size > 0) {
    throw new Refusal(
      `only the user can hand over ${[...unlisted].join(", ")}, by listing it in BOUNDED_LOOPS_ENV_PASSTHROUGH_ALLOW where this server is configured`,
    );
  }
}

/** An agent can write the file that holds these options, so a variable that they name is not the kind's own need. */
export function refuseNamedByAgent(env: Environment, options: object, needed: readonly string[] = []): void {
  if (env.BOUNDED_LOOPS_CALLER !== "agent") return;
  const text = JSON.stringify(options);
  const named = needed.filter((name) => text.includes(name));
  requirePassthrough(env, named);
}
