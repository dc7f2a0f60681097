// Whether a job is worth fanning out. One agent is the answer unless the job gives a reason for more.
import { existsSync, statSync } from "node:fs";
import { Refusal } from "@bounded-loops/core";
import { plural, showCount, someOf } from "@bounded-loops/core/internal/model";
import { filesOf } from "../compile/for-each.ts";
import { MAX_SPAWNS } from "../manifest/node.ts";

/** A rule of thumb: each worker reads its own instructions and makes its own false starts. */
const COST = { least: 3, most: 10 };

export interface WorkloadPart {
  name: string;
  tokens: number;
}

export interface Workload {
  parts: WorkloadPart[];
  /** Whether each part can be done, and judged, without seeing another. Only a person can say. */
  independent: boolean;
  highValue: boolean;
  contextTokens: number;
}

export function advise({ parts, independent, highValue, contextTokens }: Workload) {
  const total = parts.reduce((sum, { tokens }) => sum + tokens, 0);
  const overflows = total > contextTokens;
  const size = `about ${showCount(total)} tokens`;
  const context = `one context of ${showCount(contextTokens)}`;

  function decide(): [advice: "one_agent" | "fan_out", cause: string, reason: string] {
    if (parts.length < 2) return ["one_agent", "one_part", "there is only one part"];
    if (!independent)
      return ["one_agent", "not_independent", "the parts may depend on each other, and a worker sees only its own"];
    const these = plural(parts.length, "independent part");
    if (overflows) return ["fan_out", "overflows", `${these} come to ${size}, which overflows ${context}`];
    if (highValue) return ["fan_out", "high_value", `${these} are each worth a worker and a gate of their own`];
    return ["one_agent", "fits", `all the parts come to ${size}, which fits ${context}`];
  }
  const [advice, cause, reason] = decide();

  const tooLarge = parts.filter(({ tokens }) => tokens > contextTokens).map(({ name }) => name);
  const warnings = [
    tooLarge.length > 0 && `too large for any one worker to read: ${someOf(tooLarge)}. Split it, or use a script`,
    cause === "not_independent" &&
      (overflows || highValue) &&
      "if each part can be done and judged alone, add --independent, and the answer is to fan out",
    cause === "not_independent" &&
      overflows &&
      "otherwise go through them in a loop, whose every lap starts with an empty context",
  ].filter((warning) => warning !== false);
  return {
    advice,
    cause,
    reason,
    parts: parts.length,
    context_tokens: contextTokens,
    // What one agent spends at the least, by reading everything once, and the multiples of that for a fan-out.
    tokens: { one_agent: total, fan_out_least: COST.least * total, fan_out_most: COST.most * total },
    warnings,
  };
}

// The parts of a job, from its files or from a person's estimate.

/** About right for English prose. Code and figures take more tokens. */
const BYTES_PER_TOKEN = 4;

/** The parts are the items that `for_each` would make of these files. None is opened. */
export function partsIn(given: string[]): WorkloadPart[] {
  const missing = given.find((file) => !existsSync(file));
  if (missing) throw new Refusal(`${missing} does not exist`);
  const bytes = new Map<string, number>();
  for (const [inner, file] of filesOf(given)) {
    const [name = ""] = inner.split("/");
    bytes.set(name, (bytes.get(name) ?? 0) + statSync(file).size);
  }
  if (bytes.size === 0) throw new Refusal(`there is no file in ${given.join(", ")}`);
  return Array.from(bytes, ([name, size]) => ({ name, tokens: Math.ceil(size / BYTES_PER_TOKEN) }));
}

export function equalParts(count: number, tokensEach: number): WorkloadPart[] {
  if (count < 1 || count > MAX_SPAWNS) throw new Refusal(`--parts must be from 1 to ${MAX_SPAWNS}, got ${count}`);
  return Array.from({ length: count }, (_, index) => ({ name: `part ${index + 1}`, tokens: tokensEach }));
}
