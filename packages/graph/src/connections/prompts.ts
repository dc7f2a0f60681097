// `--inputs`: a prompt for a node that could not use it is refused, and never dropped silently.
import { Refusal } from "@bounded-loops/core";
import { type GraphRun, readText } from "@bounded-loops/core/internal/ledger";
import type { GraphNode } from "@bounded-loops/core/internal/model";
import { findNode } from "@bounded-loops/core/internal/runs";
import { type Environment, redactor } from "@bounded-loops/core/internal/system";

/** `loop` is the node's job or its plan. */
export function refuseUnusedPrompt(
  id: string,
  kind: GraphNode["kind"],
  loop: { reply?: string; package: object | null } | null | undefined,
): void {
  if (loop?.reply || (kind === "loop" && !loop?.package)) return;
  const why = kind === "loop" ? "a loop package has its own" : `this ${kind} asks no model`;
  throw new Refusal(
    `--inputs has a prompt for ${id}, but ${why}. Take it out. A file goes in by from: or --input NODE.PORT=FILE.`,
  );
}

/** Prompts are fixed with the plan. Giving the same again is harmless. */
export function refuseOtherPrompts(run: GraphRun, prompts: Record<string, string> = {}, env: Environment): void {
  for (const [id, prompt] of Object.entries(prompts)) {
    const { loop, kind } = findNode(run, id).node;
    refuseUnusedPrompt(id, kind, loop);
    if (!readText(run.dir, loop?.task ?? "").startsWith(redactor(env)(prompt)))
      throw new Refusal(
        `--inputs has another prompt for ${id} than the run began with. Leave it out, or start a new run.`,
      );
  }
}
