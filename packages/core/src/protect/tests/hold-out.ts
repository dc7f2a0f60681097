// Which of the tests that one worker wrote are hidden from the worker that writes the code.
import { languageOf } from "../../syntax/node.ts";
import { nameOf } from "../paths/paths.ts";

/** A file that a runner finds by itself. A helper is needed by other files, and a C file is listed in a build. */
const standsAlone = (path: string): boolean =>
  languageOf(path) !== "c" &&
  (/[._-](test|spec)\.\w+$|^test_.*\.(py|rb)$|Tests?\.(java|kt|php)$/.test(nameOf(path)) ||
    /(^|\/)tests\/[^/]+\.rs$/.test(path));

/** The new files that say so in their names, or else the last new one. Some changed test always stays visible. */
export function filesToHoldOut(changes: readonly { path: string; isNew: boolean }[]): string[] {
  const isMarked = (path: string) => /(^|[^a-z])more([^a-z]|$)|More(?![a-z])/.test(nameOf(path));
  const eligible = changes.flatMap(({ path, isNew }) => (isNew && standsAlone(path) ? path : [])).sort();
  const marked = changes.flatMap(({ path, isNew }) =>
    isNew && languageOf(path) !== "c" && isMarked(path) ? path : [],
  );
  // The task itself may be about "more", and so may the name of each file.
  const isTelling = marked.length > 0 && changes.some(({ path }) => languageOf(path) && !marked.includes(path));
  const hidden = isTelling ? marked : eligible.slice(-1);
  const visible = changes.filter(({ path }) => !hidden.includes(path));
  return visible.some(({ path }) => isTelling || standsAlone(path)) ? hidden : [];
}
