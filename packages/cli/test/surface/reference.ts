// Writes docs/commands.md from the command table.
import { EXAMPLES, typedName } from "../../src/program/examples.ts";
import { listed } from "./table.ts";

const INTRO = `# Commands

<!-- \`npm run surface\` writes this page from packages/cli/src/program. -->

\`bl --help\` lists the common commands, and \`bl help --all\` every one. \`bl COMMAND --help\` prints its section of this page, with its [shared flags](#shared-flags). [Runs](runs.md) has the exit codes, and how times and counts are written.`;

const anchor = (title) =>
  title
    .toLowerCase()
    .replace(/[^\w -]/g, "")
    .replaceAll(" ", "-");
const link = (title) => `[${title}](#${anchor(title)})`;
const titleOf = (heading) => heading.replace(/:$/, "");
const listOf = (rows) => rows.map(([term, text]) => `- ${term}: ${text}`).join("\n");
const isSame = (one) => (other) => JSON.stringify(one) === JSON.stringify(other);

/** A flag that at least this many commands explain in the same words is explained once. */
const COMMON = 4;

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
  // Where a heading has several sets of flags, the fullest is printed once and the others in place.
  const shared = grouped(groups, ({ heading }) => heading)
    .map(({ items }) => items.toSorted((a, b) => b.rows.length - a.rows.length)[0])
    .filter((group) => groups.filter(isSame(group)).length > 1);
  const ownRows = (command) =>
    flagsOf(command)
      .filter((group) => !shared.some(isSame(group)))
      .flatMap(({ heading, rows }) => rows.map(([flag, text]) => [flag, heading ? `${heading} ${text}` : text]));
  const common = grouped(commands.flatMap(ownRows), ([flag]) => flag)
    .map(({ items }) => grouped(items, ([, text]) => text).toSorted((a, b) => b.items.length - a.items.length)[0].items)
    .filter((uses) => uses.length >= COMMON)
    .map(([row]) => row);

  function section(command) {
    const help = command.createHelp();
    const name = typedName(command);
    const isCommon = (row) => common.some(isSame(row));
    const rows = [
      ...command.registeredArguments.map((each) => [`\`${each.name()}\``, help.argumentDescription(each)]),
      ...ownRows(command).filter((row) => !isCommon(row)),
    ];
    const elsewhere = [
      ...ownRows(command)
        .filter(isCommon)
        .map(([flag]) => `\`${/--[\w-]+/.exec(flag)[0]}\``),
      ...flagsOf(command)
        .filter((group) => shared.some(isSame(group)))
        .map(({ heading }) => link(titleOf(heading))),
    ];
    return [
      `### ${name}`,
      `\`${help.commandUsage(command)}\``,
      help.commandDescription(command),
      listOf(rows),
      elsewhere.length > 0 && `Shared: ${elsewhere.join(", ")}.`,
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
    listOf(contents),
    chapters.map(({ heading, items }) => [`## ${heading}`, items.flatMap((each) => listed(each)).map(section)]),
    "## Shared flags",
    listOf(common),
    shared.map(({ heading, rows }) => [`### ${titleOf(heading)}`, listOf(rows)]),
  ];
  return `${blocks.flat(Number.POSITIVE_INFINITY).filter(Boolean).join("\n\n")}\n`;
}
