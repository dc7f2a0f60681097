// Plugins share this process, and exit 0 means DONE. So the first exit code wins, and no plugin can change it.
import type { ExitCode } from "../exit.ts";

/**
 * Returns the way to end the process. If anything else ends it first, `onEarlyExit` gives the code.
 * `onFlushed` may change the code once the output is known to have been written, or not.
 */
export function guardExit(
  onEarlyExit: () => ExitCode,
  onFlushed: (code: ExitCode) => ExitCode,
): (decide: () => ExitCode) => void {
  let ending: ExitCode | undefined;
  function finalCode(): ExitCode {
    ending ??= onEarlyExit();
    process.exitCode = ending;
    return ending;
  }
  const { exit } = process;
  process.on("exit", finalCode);
  process.exit = () => {
    // Added again to come after a plugin's own listeners, which may set another code.
    process.on("exit", finalCode);
    return exit(finalCode());
  };

  return (decide) => {
    ending ??= decide();
    // It exits once the output is flushed, even if a plugin has left a timer running.
    process.stdout.write("", () =>
      // A stream reports its error only after it has called back.
      setImmediate(() => {
        ending = onFlushed(finalCode());
        process.stderr.write("", () => process.exit());
      }),
    );
  };
}
