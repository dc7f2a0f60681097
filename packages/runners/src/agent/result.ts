import type { Program, Turn } from "@bounded-loops/core";
import type { Account } from "./account.ts";
import type { Recorder } from "./recorder.ts";

interface TurnInfo {
  program: Program;
  account: Account;
  code: number | null;
  /** True if the engine ended the turn, at a bound or a stop. */
  aborted: boolean;
  loginWarning: string | undefined;
  unmetered?: boolean;
}

export function turnResult(
  recorded: Recorder,
  { program, account, code, aborted, loginWarning, unmetered }: TurnInfo,
): Turn {
  const { name } = program;
  const { error, replied, tools, denials, stderr, costUsd } = recorded;
  const crashed = !aborted && !error && recorded.finishedAt === undefined && (code !== 0 || !replied);
  const output = [recorded.output, crashed && stderr, error?.message, loginWarning]
    .flatMap((part) => (part ? `${part.trimEnd()}\n` : []))
    .join("");
  const common = { output, total: costUsd === undefined ? undefined : { costUsd } };
  const failed = (reason: string): Turn => ({ ...common, outcome: "failed", reason });
  const exited = code === null ? `${name} was ended by a signal` : `${name} exited ${code}`;

  if (error?.kind === "wait" && !aborted) {
    return { ...common, outcome: "limited", reason: `${name}: ${error.message}`, retryAt: error.retryAt };
  }
  if (error?.kind === "account") return failed(`${name} was rejected (${error.message}): ${account.fix}`);
  // The next lap would send nearly the same request, so a refusal of the first request is permanent.
  if (error?.kind === "permanent" || (error?.kind === "request" && !replied)) {
    return failed(
      `${name} cannot continue (${error.message}): check the model's name and the account, ${account.name}`,
    );
  }
  if (crashed && !replied) {
    const last = stderr.trim().split("\n").slice(-3).join(" ") || "it printed no error";
    return failed(`${exited} before the model answered (${last}); if it is out of date, run: ${program.install}`);
  }

  const warnings = [
    error && `${name} stopped early: ${error.message}`,
    crashed && `${exited} without finishing its turn`,
    tools > 0 && denials >= tools && `every tool call was denied or could not run: ${recorded.lastDenial}`,
    replied && !recorded.metered && !unmetered && !aborted && `${name} reported no usage`,
    loginWarning,
  ];
  const warning = warnings.filter(Boolean).join("; ") || undefined;
  return { ...common, outcome: "finished", notes: recorded.lastMessage, warning };
}
