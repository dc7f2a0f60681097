import { mkdir, writeFile } from "node:fs/promises";
import path from "node:path";
import type { Request, Run } from "../test-runner.ts";

/** One word for `sh`, whatever it holds. */
export const quoted = (text: string) => `'${text.replaceAll("'", `'\\''`)}'`;

/** A regular expression for exactly this text. */
export const literal = (text: string) => text.replace(/[$()*+.?[\\\]^{|}/]/g, "\\$&");

/**
 * Puts a shell script in front of a program on PATH, to add to its arguments wherever a script or Makefile starts it.
 * The script runs with PATH as it was, and the program is then started with whatever "$@" has become.
 * Several shims for one program, each with its own `name`, run in turn.
 */
export async function shim({ folder }: Run, program: string, script: string, name = program): Promise<Request> {
  const bin = path.join(folder, `${name}-shim`);
  const text = `#!/bin/sh
ours=${quoted(bin)}: PATH=$PATH:
while case $PATH in *"$ours"*) ;; *) false ;; esac; do PATH=\${PATH%%"$ours"*}\${PATH#*"$ours"}; done
PATH=\${PATH%:}
${script}
exec ${program} "$@"
`;
  await mkdir(bin, { recursive: true });
  await writeFile(path.join(bin, program), text, { mode: 0o755 });
  return { prepend: { PATH: [bin, ":"] } };
}
