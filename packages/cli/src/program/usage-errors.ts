// Hints for the usage errors that commander does not explain.
import type { CommandUnknownOpts } from "@commander-js/extra-typings";

/** Applies to a command and its subcommands. */
export function addUsageHints(command: CommandUnknownOpts): void {
  command.configureOutput({ outputError: (message, write) => write(withHints(message, command)) });
  command.commands.forEach(addUsageHints);
}

function withHints(message: string, command: CommandUnknownOpts): string {
  const [line = "", guess = ""] = message.split("\n");
  if (line.startsWith("error: too many arguments")) return `${line}\n${extraArgumentsHint(command)}\n`;
  const [, typed] = /^error: unknown (?:option|command) '([^=]*).*'$/.exec(line) ?? [];
  if (typed === undefined) return message;

  const flags = command.createHelp().visibleOptions(command);
  const same = flags.find(({ long, short }) => long === `--${typed}` || short?.toLowerCase() === typed);
  const similar = flagsLike(
    typed,
    flags.flatMap(({ long }) => long ?? []),
  );
  const meant = same ? didYouMean([same.long ?? same.flags]) : guess || didYouMean(similar);
  return `${[line, meant, unquotedGateHint(command)].filter(Boolean).join("\n")}\n`;
}

const didYouMean = (names: readonly string[]) =>
  names.length === 0 ? "" : `(Did you mean ${names.length > 1 ? "one of " : ""}${names.join(", ")}?)`;

/** The flags that have the most words in common with one that was typed. */
function flagsLike(typed: string, flags: readonly string[]): string[] {
  if (!typed.startsWith("--")) return [];
  const words = typed.slice(2).split(/[-_]/);
  const shared = (flag: string) => words.filter((word) => flag.slice(2).split("-").includes(word)).length;
  const most = Math.max(1, ...flags.map(shared));
  return flags.filter((flag) => shared(flag) === most);
}

const extraArgumentsHint = ({ options }: CommandUnknownOpts) =>
  options.some(({ long }) => long === "--input")
    ? "Your own file goes in as --input PORT=FILE, and a value with spaces needs quotes."
    : "A value with spaces needs quotes.";

/** In `bl until node --test`, the flag is meant for node. */
function unquotedGateHint({ registeredArguments: [first], args }: CommandUnknownOpts): string {
  const isUnquoted = first?.name() === "gate" && /^[^-\s]\S*$/.test(args[0] ?? "");
  return isUnquoted ? `If it is part of the gate, put the command in quotes: "${args.join(" ")}"` : "";
}
