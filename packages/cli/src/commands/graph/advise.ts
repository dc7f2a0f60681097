import { Refusal } from "@bounded-loops/core";
import { showCount } from "@bounded-loops/core/internal/model";
import { advise, equalParts, partsIn, type WorkloadPart } from "@bounded-loops/graph";
import { facts } from "../../terminal/layout.ts";
import { noteLine, oneLine, printResult, styled } from "../../terminal/print.ts";

interface AdviseFlags {
  parts?: number;
  tokensEach?: number;
  independent?: boolean;
  highValue?: boolean;
  context: number;
  json?: boolean;
}

/** Exits 0 whatever the advice. */
export function graphAdvise(files: string[], flags: AdviseFlags): void {
  const { independent = false, highValue = false, context: contextTokens } = flags;
  if (contextTokens < 1) throw new Refusal("--context must be at least 1");
  const given = advise({ parts: partsFrom(files, flags), independent, highValue, contextTokens });
  const { one_agent, fan_out_least, fan_out_most } = given.tokens;
  printResult(flags, given, () => [
    [styled("bold", given.advice === "fan_out" ? "Fan out" : "Use one agent"), `: ${given.reason}.`],
    ...facts({
      "one agent": `about ${showCount(one_agent)} tokens, to read it all once`,
      "a fan-out": `${showCount(fan_out_least)} to ${showCount(fan_out_most)} tokens, by a rule of thumb`,
    }),
    ...given.warnings.map((warning) => noteLine(oneLine(warning))),
  ]);
}

function partsFrom(files: string[], { parts, tokensEach }: AdviseFlags): WorkloadPart[] {
  if (files.length > 0 && parts === undefined && tokensEach === undefined) return partsIn(files);
  if (files.length === 0 && parts !== undefined && tokensEach !== undefined) return equalParts(parts, tokensEach);
  throw new Refusal("name the parts in one of two ways: their files or their folder, or --parts N --tokens-each N");
}
