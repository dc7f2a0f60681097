// Scanners run on a copy of the snapshot's own files. It has no .git, links or shared dependencies, the base can be laid
// out in just the same way, and it can be edited without the next gate seeing it.
import { mkdir, mkdtemp, readFile, realpath, writeFile } from "node:fs/promises";
import path from "node:path";
import type { Exit, GateContext, Io } from "@bounded-loops/core";

export interface ScanCopy {
  dir: string;
  /** An empty folder beside it, for reports and caches. */
  scratch: string;
  context: GateContext;
  /** Its files that hold more than white space. */
  files: string[];
  /** Its files with a NUL byte, which a scanner does not read as text: images, archives, UTF-16. */
  binary: Set<string>;
  /** Its files that match the scanner's `suppression`. */
  marked: string[];
  /** The changed files that had findings in the base. */
  fixed: string[];
  /** Whether suppressions of single findings are to take effect. */
  useSuppressions: boolean;
  /** Runs a command in the copy. */
  run(argv: string[], io?: Io): Promise<Exit>;
  /** The text of a file; empty if there is none. */
  text(file: string): Promise<string>;
  /** A path from a report, as a path of the tree. */
  relative(reported: string): string;
}

interface CopyRequest {
  from: "snapshot" | "base";
  useSuppressions: boolean;
  fixed: string[];
  wanted(file: string): boolean;
  suppression: RegExp | undefined;
}

export async function copyOf(context: GateContext, request: CopyRequest): Promise<ScanCopy> {
  const { from, useSuppressions, fixed, wanted, suppression } = request;
  const root = await realpath(await mkdtemp(path.join(context.scratch, "scan-")));
  const dir = path.join(root, "tree");
  const scratch = path.join(root, "scratch");
  await Promise.all([mkdir(dir), mkdir(scratch)]);

  const changed = new Set(context.changed);
  const files: string[] = [];
  const binary = new Set<string>();
  const marked: string[] = [];
  const queue = [...new Set([...context.files, ...changed])].filter(wanted).values();
  const drain = async () => {
    for (const file of queue) {
      context.signal.throwIfAborted();
      const bytes = await context.read(file, changed.has(file) ? from : "snapshot");
      if (!bytes) continue;
      await mkdir(path.dirname(path.join(dir, file)), { recursive: true });
      // Semgrep reads a script that has no extension only if it is executable.
      const isScript = String.fromCharCode(...bytes.subarray(0, 2)) === "#!";
      await writeFile(path.join(dir, file), bytes, { mode: isScript ? 0o777 : 0o666 });
      if (bytes.some((byte) => byte > 0x20)) files.push(file);
      if (bytes.includes(0)) binary.add(file);
      if (suppression?.test(file) || suppression?.test(bytes.toString("latin1"))) marked.push(file);
    }
  };
  await Promise.all(Array.from({ length: 8 }, drain));

  return {
    dir,
    scratch,
    context,
    files: files.sort(),
    binary,
    marked,
    fixed,
    useSuppressions,
    run: (argv, io) => context.exec(["sh", "-c", 'cd "$0" && exec "$@"', dir, ...argv], io),
    text: (file) => readFile(path.resolve(dir, file), "utf8").catch(() => ""),
    relative: (reported) => path.relative(dir, path.resolve(dir, reported)),
  };
}
