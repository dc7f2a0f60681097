/** @param {string} text */
const cell = (text) => text.replace(/\s+/g, " ").replace(/[\\|<*_[]/g, "\\$&");

/** @param {import("./pins.mjs").Index} index */
export function readmeText(index) {
  const roles = [...new Set(index.map(({ roles: [first = "other"] }) => first))].sort();
  const sections = roles.map((role) => [
    `## ${role}`,
    "",
    "| Loop | Task | Gate | Inputs |",
    "| --- | --- | --- | --- |",
    ...index
      .filter(({ roles: [first = "other"] }) => first === role)
      .map(({ name, description, gate_kind, inputs }) => {
        const ports = inputs.map((port) => `\`${port}\``).join(", ");
        return `| [${name}](loops/${name}) | ${cell(description)} | ${gate_kind} | ${ports} |`;
      }),
    "",
  ]);
  return [
    "<!-- Written by `npm run catalog` from each loop.yaml. -->",
    "",
    "# The catalog",
    "",
    `${index.length} loops, each of which runs on its own sample or on your files. [index.json](index.json) pins their digests, and [the manual](../docs/catalog.md) says how to use them.`,
    "",
    "```sh",
    "bl check journal-entries-balance --input journal=march.csv",
    "```",
    "",
    ...sections.flat(),
  ].join("\n");
}

/**
 * Sets the number that stands before a link to the catalog.
 * @param {string} text
 * @param {import("./pins.mjs").Index} index
 */
export const withCount = (text, index) => text.replace(/\d+(?= \[[^\]]*\]\(catalog\/README\.md\))/g, `${index.length}`);
