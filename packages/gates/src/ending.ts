import type { Exit, Verdict } from "@bounded-loops/core";

/** What a shell exits with when it cannot find or run a program. */
const CANNOT_RUN = [126, 127];

export const endingOf = (label: string, { code }: Exit): string =>
  `${label} ${code === null ? "was ended by a signal" : `exited ${code}`}`;

/** How a program says that the script or target it was given does not exist. The group is the name. */
const NO_SUCH_TASK: [program: RegExp, says: RegExp][] = [
  [/^(npm|pnpm)$/, /Missing script: "?([^"\s]+)/],
  [/^npm$/, /Unknown command: "([^"]+)"/],
  [/^(yarn|pnpm)$/, /Command "([^"]+)" not found/],
  [/^g?make$/, /No rule to make target [`']([^']+)'\./],
  [/^(da)?sh$/, /^(?:da)?sh: 0: [Cc]an(?:no|')t open ([^\s:]+)/],
];

/**
 * The error for a command that names a script or target which is not there. Those are protected, so no worker could
 * fix it, and each lap would be money spent on a typing mistake.
 */
export function namesNothing(argv: string[], { code, output }: Exit): Verdict | undefined {
  const [program = "", ...words] = argv;
  const names = NO_SUCH_TASK.flatMap(([named, says]) => (named.test(program) ? (says.exec(output)?.[1] ?? []) : []));
  const name = code === 0 ? undefined : names.find((each) => words.includes(each));
  if (name === undefined) return undefined;
  const fix = "Correct the command or, if the worker is to add it, run it through sh -c and use --allow";
  return { status: "error", summary: `${program} finds no ${name} to run. ${fix}`, output };
}

/** The error for an exit that says the command could not judge, if this is one. */
export function couldNotJudge(label: string, exit: Exit, lap: number, errorCodes: number[] = []): Verdict | undefined {
  const { code, output } = exit;
  if (code === null) return undefined;
  // After lap 0 the command is known to run, so a program that has gone missing is the worker's doing.
  if (lap === 0 && CANNOT_RUN.includes(code)) {
    const fix = "a program it calls is missing or not executable. Install it, or correct the command";
    return { status: "error", summary: `${endingOf(label, exit)}: ${fix}`, output };
  }
  return errorCodes.includes(code) ? { status: "error", summary: endingOf(label, exit), output } : undefined;
}
