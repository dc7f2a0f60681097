// One folder of a repository, as the finders of each ecosystem see it.
import { posix } from "node:path";
import { folderOf, inFolder, upwards } from "../../../protect/paths/paths.ts";

/** Paths start at the top of the repository, which is "". What is missing has no names and no text. */
export interface ProjectFiles {
  exists(path: string): boolean;
  isFolder(path: string): boolean;
  names(folder: string): string[];
  text(file: string): string;
  isExecutable(file: string): boolean;
  isOnPath(program: string): boolean;
  /** Whether a Python environment is activated. */
  isInVirtualEnv: boolean;
}

export interface Candidate {
  /** Runs in the folder that it was found in. */
  argv: string[];
  /** The file that it was found in, and the place in that file. */
  source: string;
  /** The commands that it is known to start. */
  steps?: string[];
  /** True if the program looks for its project in the folders above. */
  searchesUpwards?: boolean;
}

export interface Findings {
  tests: Candidate[];
  others: Candidate[];
}

/** Folders that hold no project of the repository's own. */
const NOT_PROJECTS =
  /^([._].*|node_modules|vendor|third[_-]?party|external|deps|docs?|examples?|samples?|demos?|templates?|fixtures?|testdata|bench(marks?)?|fuzz|build|dist|out|target|v?env)$/i;

export class Folder {
  readonly files: ProjectFiles;
  readonly path: string;

  constructor(files: ProjectFiles, path: string) {
    this.files = files;
    this.path = path;
  }

  /** The first of these names that exists here. */
  find(...names: string[]): string | undefined {
    return names.find((name) => this.files.exists(this.#at(name)));
  }

  /** The same here or in a folder above, as a path from here. */
  findUpwards(...names: string[]): string | undefined {
    const found = upwards(this.path)
      .flatMap((above) => names.map((name) => inFolder(above, name)))
      .find((file) => this.files.exists(file));
    return found && posix.relative(`/${this.path}`, `/${found}`);
  }

  names(folder = ""): string[] {
    return this.files.names(this.#at(folder));
  }

  text(name: string): string {
    return this.files.text(this.#at(name)).replaceAll("\r\n", "\n");
  }

  isExecutable(name: string): boolean {
    return this.files.isExecutable(this.#at(name));
  }

  parent(): Folder | undefined {
    return this.path ? new Folder(this.files, folderOf(this.path)) : undefined;
  }

  /** The folders directly inside that may be projects. A submodule is another repository. */
  children(): Folder[] {
    return this.names()
      .filter((name) => !NOT_PROJECTS.test(name) && this.files.isFolder(this.#at(name)) && !this.find(`${name}/.git`))
      .map((name) => new Folder(this.files, this.#at(name)));
  }

  #at(name: string): string {
    return posix.resolve("/", this.path, name).slice(1);
  }
}
