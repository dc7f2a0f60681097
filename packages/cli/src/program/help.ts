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
