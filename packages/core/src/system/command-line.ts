import { join, split } from "shlex";
import * as z from "zod";

const QUOTED = /\\.|'[^']*'|"(?:\\.|[^"\\])*"/gs;
const SHELL_SYNTAX = /&&|\|\||\d?>>?|\$\(|[|;<&`]|(?<=\S\s*)\n(?=\s*\S)|^\s*[A-Za-z_]\w*=/;

/** A command as a person types it, split into words by POSIX quoting rules. No shell ever sees it. */
export const CommandLine = z.string().transform((line, context) => {
  const refuse = (message: string) => {
    context.addIssue({ code: "custom", message });
    return z.NEVER;
  };
  const unquoted = line.replace(QUOTED, '""');
  const [syntax] = unquoted.match(SHELL_SYNTAX) ?? [];
  if (syntax) {
    const fix = `sh -c '${line.trim().replaceAll("'", String.raw`'\''`)}'`;
    return refuse(
      `runs without a shell, so ${JSON.stringify(syntax.trimStart() || syntax)} cannot work. Write: ${fix}`,
    );
  }
  if (/(^|\s)~\//.test(unquoted)) return refuse("runs without a shell, so ~ is not your home. Write the whole path.");
  try {
    const argv = split(line);
    return argv[0] ? argv : refuse("must name a program to run");
  } catch {
    return refuse("has a quote that is never closed");
  }
});

/** The inverse of `CommandLine`: words as a person would type them. */
export const showCommand = (argv: readonly string[]): string => join([...argv]);
