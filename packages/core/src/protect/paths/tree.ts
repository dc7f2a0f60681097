import type { BaseFiles } from "../../model/protection.ts";
import { matcher } from "./globs.ts";
import { fold, folderOf, inFolder, resolve } from "./paths.ts";

const MOST_LINKS = 8;

/** Look-ups in the base. */
export class Tree {
  readonly base: BaseFiles;
  /** The names in each folder that has been asked about, by their fold. */
  readonly #folded = new Map<string, Map<string, string[]>>();
  readonly #matching = new Map<string, string[]>();

  constructor(base: BaseFiles) {
    this.base = base;
  }

  isFile(path: string): boolean {
    return this.base.tree.leaf(path) !== undefined;
  }

  isFolder(path: string): boolean {
    return this.base.tree.folder(path) !== undefined;
  }

  /** The files directly in a folder. */
  filesIn(folder: string): readonly string[] {
    return (this.base.tree.folder(folder)?.files.names() ?? []).map((name) => inFolder(folder, name));
  }

  /** The files in a folder, at any depth. */
  filesUnder(folder: string): string[] {
    return (this.base.tree.folder(folder)?.paths() ?? []).map((path) => inFolder(folder, path));
  }

  /** The base's own spelling of a file or folder, in whatever letter case it is asked for. */
  spelling(path: string): string | undefined {
    if (this.isFile(path) || this.isFolder(path)) return path;
    let found = [""];
    for (const name of path.split("/"))
      found = found.flatMap((folder) => this.#spellingsIn(folder).get(fold(name)) ?? []);
    return found.findLast((each) => this.isFile(each)) ?? found.at(-1);
  }

  matching(globs: readonly string[]): readonly string[] {
    const key = globs.join("\0");
    const paths = this.#matching.get(key) ?? (globs.length > 0 ? this.base.tree.paths(matcher(globs)) : []);
    this.#matching.set(key, paths);
    return paths;
  }

  /** Where a path leads once the base's links are followed; undefined if that is outside the tree. */
  async real(path: string, hops = 0): Promise<string | undefined> {
    const segments = path.split("/");
    for (let depth = 1; depth <= segments.length; depth++) {
      const start = segments.slice(0, depth).join("/");
      const version = this.isFile(start) ? this.base.version(start) : undefined;
      if (!version?.link) continue;
      const target = resolve(folderOf(start), [await version.text(), ...segments.slice(depth)].join("/"));
      return target === undefined || hops === MOST_LINKS ? undefined : this.real(target, hops + 1);
    }
    return path;
  }

  /** A file's text with Unix line ends; empty if there is no such file. */
  async text(path: string): Promise<string> {
    const real = await this.real(path);
    const text = real !== undefined && this.isFile(real) ? await this.base.version(real)?.text() : "";
    return (text ?? "").replace(/^\ufeff/, "").replaceAll("\r\n", "\n");
  }

  #spellingsIn(folder: string): Map<string, string[]> {
    const known = this.#folded.get(folder);
    if (known) return known;
    const spellings = new Map<string, string[]>();
    for (const name of this.base.tree.folder(folder)?.names() ?? [])
      spellings.set(fold(name), [...(spellings.get(fold(name)) ?? []), inFolder(folder, name)]);
    this.#folded.set(folder, spellings);
    return spellings;
  }
}
