// Plugins share this process, and exit 0 means DONE. So the first exit code wins, and no plugin can change it.
import { fstatSync, writeFileSync } from "node:fs";
import { EXIT, type ExitCode } from "../exit.ts";
import { printError } from "../terminal/print.ts";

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

/** A write error must not end a run, so it only affects the exit code, through the returned function. */
export function watchOutput(): (code: ExitCode) => ExitCode {
  let unwritten: unknown;
  process.stderr.on("error", () => {});
  process.stdout.on("error", (error: NodeJS.ErrnoException) => {
    if (!isReaderClosed(error)) unwritten ??= error;
  });
  // Node ignores a partial write to a file, so a full disk would go unnoticed.
  if (fstatSync(process.stdout.fd).isFile())
    process.stdout._write = (chunk, _, done) => {
      try {
        writeFileSync(process.stdout.fd, chunk);
      } catch (error) {
        unwritten ??= error;
      }
      done();
    };
  return (code) => {
    if (!unwritten) return code;
    printError(`standard output could not be written: ${unwritten instanceof Error ? unwritten.message : unwritten}`);
    return EXIT.error;
  };
}

/** As with `| head`, or a terminal that was closed. */
const isReaderClosed = ({ code }: NodeJS.ErrnoException) =>
  code === "EPIPE" || code === "ECONNRESET" || (code === "EIO" && process.stdout.isTTY);
