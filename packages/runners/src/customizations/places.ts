// Where an agent looks for its customizations. An absolute path is the user's. A relative one is the project's, and is
// looked for in each folder from the top of the tree down to the one where the worker starts.

import { posix } from "node:path";
import type { Customizing, FileReader } from "@bounded-loops/core";
import type { Servers } from "./servers.ts";

export interface Places {
  /** Of each list, the first file that exists counts. */
  instructions: string[][];
  /** The names of a deeper folder's instructions, of which the first that exists counts. */
  nested: string[];
  /** True if the agent replaces `@path` in its instructions with that file. */
  imports?: boolean;
  /** Folders of Markdown files, each of which may be limited to some `paths`. */
  rules?: string[];
  /** Of two skills with one name, the one in the earlier folder counts. */
  skills: string[];
  disabledSkills?: string[];
  /** Folders of skills that are one Markdown file each. */
  commands?: string[];
  /** `keep` takes out whatever would start a server or a hook. Absent if the agent's sub-agents cannot be metered. */
  subAgents?: { folders: string[]; ending: string; keep(text: string): string | undefined };
  /** The user's come first, since the first definition of a name counts. */
  servers?: Servers[];
}

/** The folders from the top of the tree, which is ".", down to this one. */
export const foldersDownTo = (folder: string): string[] =>
  folder === "" || folder === "." ? ["."] : [...foldersDownTo(posix.dirname(folder)), folder];

/** Reads from the user's files or the project's, going by the path. */
export function eitherReader({ user, project }: Customizing): FileReader {
  const readerOf = (path: string) => (posix.isAbsolute(path) ? user : project);
  return {
    text: (path) => readerOf(path).text(path),
    names: (folder) => readerOf(folder).names(folder),
    files: (folder, main) => readerOf(folder).files(folder, main),
  };
}

/** The paths that a place stands for, the nearest to the worker first. */
export const pathsOf = ({ project }: Customizing, place: string): string[] =>
  posix.isAbsolute(place)
    ? [place]
    : foldersDownTo(project.subfolder)
        .map((folder) => posix.join(folder, place))
        .reverse();

const MOST_DEPTH = 5;
const MOST_ENTRIES = 2000;

/** The paths beneath a folder that pass a test. Nothing inside one that passes is looked at. */
export function search(reader: FileReader, folder: string, test: (path: string) => boolean): string[] {
  const found: string[] = [];
  const pending = [{ path: folder, depth: 0 }];
  for (const { path, depth } of pending) {
    if (depth > 0 && test(path)) found.push(path);
    else if (depth < MOST_DEPTH && pending.length < MOST_ENTRIES) {
      const names = reader.names(path).filter((name) => !name.startsWith(".") && name !== "node_modules");
      pending.push(...names.map((name) => ({ path: `${path}/${name}`, depth: depth + 1 })));
    }
  }
  return found;
}
