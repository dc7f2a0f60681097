import { CommanderError } from "@commander-js/extra-typings";
import { EXIT, type ExitCode } from "../exit.ts";
import { printError, printJson } from "../terminal/print.ts";
import { guardExit, watchOutput } from "./exit-guard.ts";
import { buildProgram } from "./program.ts";

const EARLY_EXIT =
  "a plugin ended or blocked the process before the command was done. If a run had begun, bl resume continues it.";

/** Runs one command line to its exit. Errors print as a message, not a stack trace. */
export async function run(args: string[], version: string): Promise<void> {
  const wantsJson = args.includes("--json");
  // Standard output is for the one document, whatever a plugin logs.
  if (wantsJson) globalThis.console = new console.Console(process.stderr);

  const end = guardExit(() => report(new Error(EARLY_EXIT), wantsJson), watchOutput());
  process.on("uncaughtException", (error) => end(() => report(error, wantsJson)));

  let code: ExitCode = EXIT.done;
  try {
    await buildProgram(version, (result) => (code = result)).parseAsync(args, { from: "user" });
    end(() => code);
  } catch (error) {
    end(() => report(error, wantsJson));
  }
}

function report(error: unknown, wantsJson: boolean): ExitCode {
  if (error instanceof CommanderError && error.exitCode === 0) return EXIT.done;
  const isRefusal = error instanceof CommanderError || (error instanceof Error && error.name === "Refusal");
  const reason = (error instanceof Error ? error.message : String(error)).replace(/^error: /, "");
  // Commander has already printed it.
  if (!(error instanceof CommanderError)) printError(reason);
  if (!isRefusal && process.env.BOUNDED_LOOPS_DEBUG) console.error(error);
  if (wantsJson) printJson({ status: isRefusal ? "REFUSED" : "ERROR", reason });
  return isRefusal ? EXIT.refused : EXIT.error;
}
