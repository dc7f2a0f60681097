import { fstatSync, writeFileSync } from "node:fs";
import { EXIT, type ExitCode } from "../exit.ts";
import { printError } from "../terminal/print.ts";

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
