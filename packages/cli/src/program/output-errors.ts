import { fstatSync, writeFileSync } from "node:fs";
import { EXIT, type ExitCode } from "../exit.ts";
import { complain } from "../terminal/print.ts";

/** Output that fails must not end a run that is going on, so it counts only at the exit, through the returned function. */
export function watchOutput(): (code: ExitCode) => ExitCode {
  let unwritten: unknown;
  process.stderr.on("error", () => {});
  process.stdout.on("error", (error: NodeJS.ErrnoException) => {
    if (!hasReaderLeft(error)) unwritten ??= error;
  });
  // Node takes a short write to a file for a whole one, which is how a disk that fills up would go unnoticed.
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
    complain(`standard output could not be written: ${unwritten instanceof Error ? unwritten.message : unwritten}`);
    return EXIT.error;
  };
}

/** As with `| head`, or a terminal that was closed. */
const hasReaderLeft = ({ code }: NodeJS.ErrnoException) =>
  code === "EPIPE" || code === "ECONNRESET" || (code === "EIO" && process.stdout.isTTY);
