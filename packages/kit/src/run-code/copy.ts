// The tests and the compiler run in a copy of the tree, which is given the packages that the user has installed.
import { existsSync } from "node:fs";
import { lstat, mkdir, mkdtemp, readdir, rm, symlink, writeFile } from "node:fs/promises";
import path from "node:path";
import type { GateContext, Host } from "@bounded-loops/core";

/** For each input's folder in the tree, the `node_modules` in the user's own folder or the nearest above it. */
export function installedFor(inputs: Host["inputs"]): [folder: string, modules: string][] {
  return Object.values(inputs).flatMap(({ path: at, file }): [string, string][] => {
    for (let folder = file; folder && folder !== path.dirname(folder); folder = path.dirname(folder)) {
      const modules = path.join(folder, "node_modules");
      if (existsSync(modules)) return [[folder === file ? at : path.posix.dirname(at), modules]];
      if (existsSync(path.join(folder, ".git"))) break;
    }
    return [];
  });
}

export class TreeCopy {
  readonly dir: string;
  readonly #context: GateContext;
  readonly #contents: Map<string, { now?: Buffer; base?: Buffer }>;

  private constructor(dir: string, context: GateContext, contents: Map<string, { now?: Buffer; base?: Buffer }>) {
    this.dir = dir;
    this.#context = context;
    this.#contents = contents;
  }

  static async of(context: GateContext, installed: [string, string][]): Promise<TreeCopy> {
    const contents = new Map<string, { now?: Buffer; base?: Buffer }>();
    for (const file of context.changed)
      contents.set(file, { now: await context.read(file), base: await context.read(file, "base") });
    const copy = new TreeCopy(await mkdtemp(path.join(context.scratch, "copy-")), context, contents);
    for (const file of context.files) await copy.#put(file, await context.read(file));
    for (const [folder, modules] of new Map(installed)) {
      // A link for each package, since runners write their caches beside them.
      const own = path.join(copy.dir, folder, "node_modules");
      if (existsSync(own)) continue;
      await mkdir(own, { recursive: true });
      for (const name of await readdir(modules))
        if (name === ".bin" || !name.startsWith(".")) await symlink(path.join(modules, name), path.join(own, name));
    }
    return copy;
  }

  isNew(file: string): boolean {
    return !this.#contents.get(file)?.base;
  }

  /** Makes it the snapshot or the base, with any other text for one file. */
  async become(version: "now" | "base", other?: { file: string; text: string }): Promise<void> {
    for (const [file, content] of this.#contents)
      await this.#put(file, file === other?.file ? other.text : content[version]);
  }

  /** The nearest folder around a file that has a file of this name. */
  folderWith(name: string, file: string): string | undefined {
    for (let folder = path.posix.dirname(file); folder !== "."; folder = path.posix.dirname(folder))
      if (existsSync(path.join(this.dir, folder, name))) return folder;
    return undefined;
  }

  /** A context whose commands start in a folder of the copy, and find the programs that are installed around it. */
  contextIn(folder: string): GateContext {
    const context = this.#context;
    const cwd = path.join(this.dir, folder);
    const bins = folder
      .split("/")
      .map((_, at, all) => path.join(this.dir, ...all.slice(0, at + 1), "node_modules/.bin"));
    const start = ["sh", "-c", 'cd "$0" && PATH="$1:$PATH" && shift && exec "$@"', cwd, bins.reverse().join(":")];
    const files = context.files.flatMap((file) => (file.startsWith(`${folder}/`) ? file.slice(folder.length + 1) : []));
    return {
      ...context,
      ...{ dir: cwd, cwd, files, changed: [] },
      read: (file, from) => context.read(path.posix.join(folder, file), from),
      exec: (argv, io) => context.exec([...start, ...argv], io),
    };
  }

  /** Code that ran here may have left a link in a file's place, which must not be written through. */
  async #put(file: string, content: Buffer | string | undefined): Promise<void> {
    let folder = this.dir;
    if ((await lstat(folder)).isSymbolicLink()) throw new Error("a test replaced its own folder with a link");
    for (const name of file.split("/").slice(0, -1)) {
      folder = path.join(folder, name);
      if ((await lstat(folder).catch(() => undefined))?.isDirectory()) continue;
      await rm(folder, { force: true });
      await mkdir(folder);
    }
    await rm(path.join(this.dir, file), { force: true, recursive: true });
    if (content !== undefined) await writeFile(path.join(this.dir, file), content, { flag: "wx" });
  }
}
