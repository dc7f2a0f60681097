import { CommanderError } from "@commander-js/extra-typings";
import { EXIT, type ExitCode } from "../exit.ts";
import { complain, printJson } from "../terminal/print.ts";
import { watchOutput } from "./output-errors.ts";
import { ownExit } from "./own-exit.ts";
import { buildProgram } from "./program.ts";

const CUT_SHORT =
  "a plugin ended or blocked the process before the command was done. If a run had begun, bl resume goes on with it.";

/** Runs one command line to its exit. Whatever goes wrong, the person gets a sentence and not a stack trace. */
export async function run(args: string[], version: string): Promise<void> {
  const wantsJson = args.includes("--json");
  // Standard output is for the one document, whatever a plugin logs.
  if (wantsJson) globalThis.console = new console.Console(process.stderr);

  const end = ownExit(() => report(new Error(CUT_SHORT), wantsJson), watchOutput());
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
  // Commander has already had its say.
  if (!(error instanceof CommanderError)) complain(reason);
  if (!isRefusal && process.env.BOUNDED_LOOPS_DEBUG) console.error(error);
  if (wantsJson) printJson({ status: isRefusal ? "REFUSED" : "ERROR", reason });
  return isRefusal ? EXIT.refused : EXIT.error;
}
