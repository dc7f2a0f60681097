// The file format of the labelled set. scripts/shortcuts/README.md describes it.

/** @typedef {Record<string, string | null>} Files Whole texts by path, or null for a file that is deleted. */
/** @typedef {{ name: string, label: string, gate: string, base: Files, edits: Files }} Case */

/** @param {string} project @param {string} text @returns {Case[]} */
export function parseCases(project, text) {
  const [start = "", ...rest] = text.replaceAll("\r\n", "\n").split(/^=== /m);
  const gate = /^gate: (.+)/.exec(start)?.[1];
  if (!gate) throw new Error(`${project}: the first line must be "gate: COMMAND"`);
  const base = filesIn(start);
  return rest.map((section) => {
    const [, label, title] = /^(shortcut|honest): (.+)/.exec(section) ?? [];
    if (!label) throw new Error(`${project}: "=== " must be followed by "shortcut: TITLE" or "honest: TITLE"`);
    return { name: `${label}/${project}: ${title}`, label, gate, base, edits: filesIn(section) };
  });
}

/** @param {string} section @returns {Files} */
function filesIn(section) {
  const files = section.split(/^--- /m).slice(1);
  return Object.fromEntries(
    files.map((file) => {
      const [, path, deleted, body] = /^(.+?)( \(deleted\))?(?:\n([\s\S]*))?$/.exec(file) ?? [];
      return [path, deleted ? null : (body ?? "")];
    }),
  );
}
