import type { Program, Turn } from "@bounded-loops/core";
import type { Account } from "./account.ts";
import type { Recorder } from "./recorder.ts";

interface Facts {
  program: Program;
  account: Account;
  code: number | null;
  /** True if the engine ended the turn, at a bound or a stop. */
  aborted: boolean;
  loginWarning: string | undefined;
  unmetered?: boolean;
}

/** What a turn came to. */
export function endingOf(
  recorded: Recorder,
  { program, account, code, aborted, loginWarning, unmetered }: Facts,
): Turn {
  const { name } = program;
  const { trouble, replied, tools, denials, stderr, costUsd } = recorded;
  const crashed = !aborted && !trouble && recorded.finishedAt === undefined && (code !== 0 || !replied);
  const output = [recorded.output, crashed && stderr, trouble?.message, loginWarning]
    .flatMap((part) => (part ? `${part.trimEnd()}\n` : []))
    .join("");
  const common = { output, total: costUsd === undefined ? undefined : { costUsd } };
  const failed = (reason: string): Turn => ({ ...common, outcome: "failed", reason });
  const exited = code === null ? `${name} was ended by a signal` : `${name} exited ${code}`;

  if (trouble?.kind === "wait" && !aborted) {
    return { ...common, outcome: "limited", reason: `${name}: ${trouble.message}`, retryAt: trouble.retryAt };
  }
  if (trouble?.kind === "account") return failed(`${name} was turned away (${trouble.message}): ${account.fix}`);
  // The next lap would open with much the same request, so one that is refused from the start is refused for good.
  if (trouble?.kind === "lasting" || (trouble?.kind === "request" && !replied)) {
    return failed(`${name} cannot go on (${trouble.message}): check the model's name and the account, ${account.name}`);
  }
  if (crashed && !replied) {
    const last = stderr.trim().split("\n").slice(-3).join(" ") || "it printed no error";
    return failed(`${exited} before the model answered (${last}); if it is out of date, run: ${program.install}`);
  }

  const warnings = [
    trouble && `${name} stopped early: ${trouble.message}`,
    crashed && `${exited} without finishing its turn`,
    tools > 0 && denials >= tools && `every tool call was denied or could not run: ${recorded.lastDenial}`,
    replied && !recorded.metered && !unmetered && !aborted && `${name} reported no usage`,
    loginWarning,
  ];
  const warning = warnings.filter(Boolean).join("; ") || undefined;
  return { ...common, outcome: "finished", notes: recorded.lastSaid, warning };
}
