// Plugins share this process, and exit 0 means DONE. So the first ending stands, and no plugin can choose the code.
import type { ExitCode } from "../exit.ts";

/**
 * Returns the way to end the process. If anything else ends it first, `cutShort` gives the code.
 * `onFlushed` may change the code once the output is known to have been written, or not.
 */
export function ownExit(
  cutShort: () => ExitCode,
  onFlushed: (code: ExitCode) => ExitCode,
): (decide: () => ExitCode) => void {
  let ending: ExitCode | undefined;
  function settle(): ExitCode {
    ending ??= cutShort();
    process.exitCode = ending;
    return ending;
  }
  const { exit } = process;
  process.on("exit", settle);
  process.exit = () => {
    // Added again to come after a plugin's own listeners, which may set another code.
    process.on("exit", settle);
    return exit(settle());
  };

  return (decide) => {
    ending ??= decide();
    // It exits once the output is flushed, even if a plugin has left a timer running.
    process.stdout.write("", () =>
      // A stream reports its error only after it has called back.
      setImmediate(() => {
        ending = onFlushed(settle());
        process.stderr.write("", () => process.exit());
      }),
    );
  };
}
