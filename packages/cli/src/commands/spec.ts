import { specPage } from "@bounded-loops/core/internal/model";
import { lintLoop, specOf } from "@bounded-loops/core/internal/prepare";
import { findLoop } from "../catalog.ts";
import { EXIT, type ExitCode } from "../exit.ts";
import type { CommonOptions } from "../locate.ts";
import { engineFor } from "../plugins.ts";
import { printResult } from "../terminal/print.ts";

export async function spec(given: string, options: CommonOptions): Promise<ExitCode> {
  const engine = await engineFor(options);
  const found = specOf(await lintLoop(engine, findLoop(engine.project, given)));
  printResult(options, { subcommand: "spec", ...found }, () => [specPage(found).trimEnd()]);
  return EXIT.done;
}
