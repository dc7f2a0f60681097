import { existsSync } from "node:fs";
import path from "node:path";
import {
  type Verification,
  verification,
  verifyingKey,
  verify as verifyRecord,
} from "@bounded-loops/core/internal/ledger";
import { fetchRun, findRunDir, runDirOf } from "@bounded-loops/core/internal/runs";
import { restoreRunsLink } from "@bounded-loops/core/internal/workspace";
import { EXIT, type ExitCode } from "../exit.ts";
import { type CommonOptions, projectFor, warnOfStale } from "../locate.ts";
import { type Line, oneLine, printResult, styled } from "../terminal/print.ts";

export interface VerifyOptions extends CommonOptions {
  expectHead?: string;
  key?: string;
  rerun?: boolean;
  env?: string[];
  yes?: boolean;
}

export async function verify(given: string | undefined, options: VerifyOptions): Promise<ExitCode> {
  const project = projectFor(options);
  restoreRunsLink(project);
  const isPath =
    given !== undefined &&
    !existsSync(path.join(runDirOf(project, given), "ledger.jsonl")) &&
    (given.includes("/") || existsSync(given));
  const target = isPath ? given : findRunDir(project, given, warnOfStale);
  if (isPath) fetchRun(project, target);
  let result = verifyRecord(target, { key: verifyingKey(project, options.key), expectHead: options.expectHead });
  // Running the gate again needs no trust in the signer, but it needs an intact record.
  if (options.rerun && result.checks.every(({ passed, status }) => passed || status === "UNKNOWN_KEY")) {
    const { rerun } = await import("./rerun.ts");
    result = verification({ ...result, checks: [...result.checks, ...(await rerun(target, result, options))] });
  }
  printResult(options, { subcommand: "verify", ...result }, () => describe(result));
  return result.verified ? EXIT.done : EXIT.failed;
}

function describe({ verified, status, head, checks }: Verification): Line[] {
  return [
    ...checks.map(
      ({ check, passed, status: word, detail }): Line => [
        styled(passed ? "green" : "red", passed ? "✓ " : "✗ "),
        check.padEnd(13),
        `${word}: ${oneLine(detail)}`,
      ],
    ),
    verified
      ? styled("bold", `Verified: the record of a run that ended ${status}. Head: ${head}`)
      : styled("red", "Not verified."),
  ];
}
