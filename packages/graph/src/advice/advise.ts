// Whether a job is worth fanning out. One agent is the answer unless the job gives a reason for more.
import { plural, showCount, someOf } from "@bounded-loops/core/internal/model";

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

export interface Advice {
  advice: "one_agent" | "fan_out";
  cause: "one_part" | "not_independent" | "fits" | "overflows" | "high_value";
  reason: string;
  parts: number;
  context_tokens: number;
  /** What one agent spends at the least, by reading everything once, and the multiples of that for a fan-out. */
  tokens: { one_agent: number; fan_out_least: number; fan_out_most: number };
  warnings: string[];
}

export function advise({ parts, independent, highValue, contextTokens }: Workload): Advice {
  const total = parts.reduce((sum, { tokens }) => sum + tokens, 0);
  const overflows = total > contextTokens;
  const size = `about ${showCount(total)} tokens`;
  const context = `one context of ${showCount(contextTokens)}`;

  function decide(): [Advice["advice"], Advice["cause"], string] {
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
    tokens: { one_agent: total, fan_out_least: COST.least * total, fan_out_most: COST.most * total },
    warnings,
  };
}
