import { type Command, type CommandUnknownOpts, Help } from "@commander-js/extra-typings";
import { showExamples } from "./examples.ts";

/** What `bl --help` lists. `bl help --all` adds the rest. */
const COMMON = "until diff apply status run runs stop resume approve verify monitor loops new graph doctor".split(" ");

const EXIT_CODES = "Exit codes:\n  0 DONE; 1 HALT, KILLED or a failed check; 2 refused; 3 PAUSE; 4 ERROR";
const MORE = "bl help --all lists every command, and bl help COMMAND shows what one takes.";

/** A description that serves as its own summary is written as a phrase. */
const asSentence = (text: string) => text.replace(/^./, (first) => first.toUpperCase()).replace(/\.?$/, ".");

/** Commands inherit these settings, so this comes before any is defined. */
export function configureHelp(program: Command): void {
  const showsAll = () => program.args[0] === "help" && program.args.includes("--all");
  program
    .configureHelp({
      // With the arguments beside each name, most summaries would take two lines.
      subcommandTerm: (command) => command.name(),
      commandDescription: (command) => asSentence(command.description()),
      // The others are only left out of this page. Hiding them would also keep them out of "Did you mean".
      formatHelp(command, help) {
        const listed = help
          .visibleCommands(command)
          .filter((each) => command.parent || showsAll() || COMMON.includes(each.name()));
        return Help.prototype.formatHelp(command, Object.assign(help, { visibleCommands: () => listed }));
      },
    })
    .showHelpAfterError("Add --help to see what a command takes.")
    .addHelpText("afterAll", ({ command }) => showExamples(command))
    .addHelpText("after", `\n${MORE}\n\n${EXIT_CODES}`);
}

export function defineHelpCommand(program: Command): void {
  program
    .command("help")
    .description("show what a command takes, with examples")
    .argument("[command...]", "a command, such as until or graph run")
    .option("--all", "list every command")
    .action((names) => {
      const child = (parent: CommandUnknownOpts, name: string) =>
        parent.commands.find((each) => each.name() === name) ?? parent.error(`error: unknown command '${name}'`);
      names.reduce(child, program).help();
    });
}

// Hints for the usage errors that commander does not explain.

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
  const similar = flagsLike(typed, flags);
  const meant = same ? didYouMean([same.long ?? same.flags]) : guess || didYouMean(similar);
  return `${[line, meant, unquotedGateHint(command)].filter(Boolean).join("\n")}\n`;
}

const didYouMean = (names: readonly string[]) =>
  names.length === 0 ? "" : `(Did you mean ${names.length > 1 ? "one of " : ""}${names.join(", ")}?)`;

/** The flags that have the most words in common with one that was typed. */
function flagsLike(typed: string, options: readonly { long?: string }[]): string[] {
  if (!typed.startsWith("--")) return [];
  const flags = options.flatMap(({ long }) => long ?? []);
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
