// Writes docs/commands.md from the command table.
import { EXAMPLES, typedName } from "../../src/program/examples.ts";
import { listed } from "./table.ts";

const INTRO = `# Commands

<!-- \`npm run surface\` writes this page from packages/cli/src/program. -->

\`bl --help\` lists the common commands, and \`bl help --all\` every one. \`bl COMMAND --help\` prints its section of this page. [Runs and bounds](runs.md) has the exit codes, and how times and counts are written.`;

const anchor = (title) =>
  title
    .toLowerCase()
    .replace(/[^\w -]/g, "")
    .replaceAll(" ", "-");
const link = (title) => `[${title}](#${anchor(title)})`;
const titleOf = (heading) => heading.replace(/:$/, "");
const tableOf = (...rows) =>
  [rows[0], rows[0].map(() => "---"), ...rows.slice(1)]
    .map((cells) => `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`)
    .join("\n");

function grouped(items, headingOf) {
  const headings = [...new Set(items.map(headingOf))];
  return headings.map((heading) => ({ heading, items: items.filter((item) => headingOf(item) === heading) }));
}

/** A command's flags by heading. Those with none have the heading undefined. */
function flagsOf(command) {
  const help = command.createHelp();
  const shown = command.options.filter(({ hidden }) => !hidden);
  const headingOf = ({ helpGroupHeading }) => (helpGroupHeading === "Options:" ? undefined : helpGroupHeading);
  return grouped(shown, headingOf).map(({ heading, items }) => ({
    heading,
    rows: items.map((option) => [`\`${option.flags}\``, help.optionDescription(option)]),
  }));
}

export function reference() {
  const [program, ...commands] = listed();
  const groups = commands.flatMap(flagsOf).filter(({ heading }) => heading);
  const isSame = (one) => (other) => JSON.stringify(one) === JSON.stringify(other);
  // Where a heading has several sets of flags, the fullest is printed once and the others in place.
  const shared = grouped(groups, ({ heading }) => heading)
    .map(({ items }) => items.toSorted((a, b) => b.rows.length - a.rows.length)[0])
    .filter((group) => groups.filter(isSame(group)).length > 1);

  function section(command) {
    const help = command.createHelp();
    const name = typedName(command);
    const flags = flagsOf(command);
    const elsewhere = flags.filter((group) => shared.some(isSame(group)));
    const rows = [
      ...command.registeredArguments.map((each) => [`\`${each.name()}\``, help.argumentDescription(each)]),
      ...flags
        .filter((group) => !elsewhere.includes(group))
        .flatMap(({ heading, rows }) => rows.map(([flag, text]) => [flag, heading ? `${heading} ${text}` : text])),
    ];
    return [
      `### ${name}`,
      `\`${help.commandUsage(command)}\``,
      help.commandDescription(command),
      rows.length > 0 && tableOf(["Takes", "Meaning"], ...rows),
      elsewhere.length > 0 && `Shared flags: ${elsewhere.map(({ heading }) => link(titleOf(heading))).join("; ")}.`,
      ["```sh", ...EXAMPLES[name], "```"].join("\n"),
    ];
  }

  const chapters = grouped(
    commands.filter(({ parent }) => parent === program),
    (command) => titleOf(command.helpGroup()),
  );
  const contents = chapters.map(({ heading, items }) => [
    link(heading),
    items.map((each) => `[\`${each.name()}\`](#${anchor(typedName(each))})`).join(", "),
  ]);
  const blocks = [
    INTRO,
    tableOf(["For", "Commands"], ...contents),
    chapters.map(({ heading, items }) => [`## ${heading}`, items.flatMap((each) => listed(each)).map(section)]),
    "## Shared flags",
    shared.map(({ heading, rows }) => [`### ${titleOf(heading)}`, tableOf(["Flag", "Meaning"], ...rows)]),
  ];
  return `${blocks.flat(Number.POSITIVE_INFINITY).filter(Boolean).join("\n\n")}\n`;
}
