import { existsSync, mkdirSync } from "node:fs";
import path from "node:path";
import type { FileTree } from "../model/file-tree.ts";
import { isWithin, namesIn, removeAll } from "../system/disk.ts";
import { sha256 } from "../system/sha256.ts";
import { type Dependency, isLargeFolder, originalOf } from "./deps/dependencies.ts";
import type { Store } from "./git/store.ts";
import { foldersOf } from "./repository.ts";
import { Checkout, type Origin } from "./tree/checkout.ts";
import { type Copy, markCopiesCurrent, updateCopies } from "./tree/copies.ts";
import type { Classify } from "./tree/scan.ts";

/** A folder that shows `lower`, while the writes go to `upper`. */
export interface Overlay {
  /** Later ones lie on top of earlier ones. */
  lower: string[];
  upper: string;
  work: string;
  at: string;
}

export interface Placement {
  /** Where the sandbox can show the tree to commands, if it can. */
  mountedAt: string | undefined;
  overlays: boolean;
  origin?: Origin;
}

/** What a directory holds beside its tree. */
export interface Extras {
  dependencies?: readonly Dependency[];
  /** Paths that `saveState` kept, to put back together with the home folder. Without it, home starts empty. */
  saved?: readonly string[];
  /** The .git folders that the caller renews. */
  gitDirs?: readonly string[];
}

/**
 * A place where commands run: a tree with the dependencies in it, and a home folder. Large dependencies are hard links
 * in the lower layer of an overlay, whose upper layer is the tree. No dependency is a mount point, so any can be removed.
 */
export class Directory {
  readonly dir: string;
  readonly checkout: Checkout;
  /** The tree's path as commands see it. */
  readonly root: string;
  /** Holds what commands write in their home folder, under that folder's own path. */
  readonly privateDir: string;
  readonly #overlays: boolean;
  readonly #origin: Origin | undefined;
  #dependencies: readonly Dependency[] = [];
  #dependencyPaths = new Set<string>();
  /** The dependencies in the lower layer. */
  #lower: Copy[] | undefined;
  #copies: Copy[] = [];

  constructor(dir: string, store: Store, { mountedAt, overlays, origin }: Placement, holds?: FileTree) {
    this.dir = dir;
    this.checkout = new Checkout(path.join(dir, "tree"), store, holds);
    this.root = mountedAt ?? this.checkout.dir;
    this.privateDir = path.join(dir, "private");
    this.#overlays = overlays;
    this.#origin = origin;
  }

  get dependencies(): readonly Dependency[] {
    return this.#dependencies;
  }

  isDependency(relative: string): boolean {
    return this.#dependencyPaths.has(relative);
  }

  isOverlaid(relative: string): boolean {
    return this.#lower?.some((copy) => copy.path === `tree/${relative}`) ?? false;
  }

  /** Names the dependencies that are, or will be, in the tree. */
  expect(dependencies: readonly Dependency[]): void {
    this.#dependencies = dependencies.filter((dependency) => existsSync(path.join(dependency.root, dependency.path)));
    this.#dependencyPaths = new Set(this.#dependencies.map((dependency) => dependency.path));
  }

  /** Makes the directory hold `tree` and these extras, and nothing that anyone left there. */
  async reset(tree: FileTree, { dependencies = [], saved, gitDirs = [] }: Extras = {}): Promise<void> {
    const { checkout } = this;
    const fits = (relative: string) => !tree.at(relative) && !tree.obstructs(relative);
    this.expect(dependencies.filter((dependency) => fits(dependency.path)));
    const shared = this.#dependencies.map((dependency) => this.#copyOf(dependency));
    const lower = new Set(shared.filter(({ original, move }) => this.#overlays && !move && isLargeFolder(original)));
    const restored = (saved ?? []).filter(fits).map((relative) => this.#savedCopy(`tree/${relative}`));
    const isRestored = (copy: Copy) => restored.some((each) => each.path === copy.path);
    this.#copies = [...shared.filter((copy) => !lower.has(copy) && !isRestored(copy)), ...restored];

    const isFirst = checkout.holds.size === 0;
    if (isFirst) checkout.loadStatCache(this.#at("stamps"), tree, this.#origin);
    checkout.discard(checkout.scan(this.#keepingOnly(gitDirs)));
    await checkout.restore(tree, this.#origin);
    for (const name of ["overlay-work", ...(saved ? [] : ["private"])]) removeAll(this.#at(name));
    await updateCopies(
      this.dir,
      [...this.#copies, ...(saved ? [this.#savedCopy("private")] : [])],
      this.#at("copies.json"),
    );
    await this.#link([...lower]);
    if (this.#origin && isFirst) checkout.copyFolderTimes(this.#origin);
  }

  /** Keeps the home folder and these paths of the tree as they are now, for `reset` to put back. */
  async saveState(paths: readonly string[]): Promise<void> {
    const wanted = ["private", ...paths.map((relative) => `tree/${relative}`)];
    mkdirSync(this.privateDir, { recursive: true });
    removeAll(this.#at("saved"));
    mkdirSync(this.#at("saved"));
    const copies = wanted.map((each) => ({ original: this.#at(each), path: each }));
    await updateCopies(this.#at("saved"), copies, this.#at("saved/copies.json"));
    markCopiesCurrent(
      wanted.map((each) => this.#savedCopy(each)),
      this.#at("copies.json"),
    );
  }

  /** Leaves only what is slow to make, for the next run to bring up to date: copies of dependencies, and a large tree. */
  release(): void {
    const kept = ["tree", "lower", "lower.json", "copies.json"];
    for (const name of namesIn(this.dir)) if (!kept.includes(name)) removeAll(this.#at(name));
    if (this.checkout.isLarge && this.#saveStatCache()) return;
    if (this.#dependencies.length === 0) {
      removeAll(this.dir);
      return;
    }
    this.checkout.forget();
    this.checkout.discard(this.checkout.scan(this.#keepingOnly([])));
  }

  /** The overlay that shows the tree over its large dependencies, if it has any. */
  treeOverlay(): Overlay | undefined {
    return this.#lower?.length ? this.overlay([this.#at("lower/tree")], this.checkout.dir, this.root) : undefined;
  }

  overlay(lower: string[], upper: string, at: string): Overlay {
    const work = this.#at(`overlay-work/${sha256(at).slice(0, 12)}`);
    mkdirSync(work, { recursive: true });
    return { lower, upper, work, at };
  }

  #at(name: string): string {
    return path.join(this.dir, name);
  }

  #copyOf(dependency: Dependency): Copy {
    const original = originalOf(dependency);
    return {
      original,
      path: `tree/${dependency.path}`,
      without: new Set(dependency.without.map((inner) => path.join(original, inner))),
      move: dependency.installedAt === this.root ? undefined : { from: dependency.installedAt, to: this.root },
    };
  }

  #savedCopy(relative: string): Copy {
    return { original: this.#at(`saved/${relative}`), path: relative };
  }

  /** No command can write to the lower layer, so it is made again only when other dependencies are wanted. */
  async #link(wanted: Copy[]): Promise<void> {
    const describe = (copies: Copy[]) => JSON.stringify(copies.map(({ without = [], ...rest }) => [rest, ...without]));
    if (this.#lower && describe(this.#lower) === describe(wanted)) return;
    this.#lower = undefined;
    const dir = this.#at("lower");
    keepOnly(
      dir,
      wanted.map((copy) => copy.path),
    );
    if (wanted.length > 0) mkdirSync(dir, { recursive: true });
    await updateCopies(
      dir,
      wanted.map((copy) => ({ ...copy, link: true })),
      this.#at("lower.json"),
    );
    this.#lower = wanted;
  }

  /** Beside the tree's own files, only the copies and these paths may stay. */
  #keepingOnly(paths: readonly string[]): Classify {
    const kept = new Set([...paths, ...this.#copies.map((copy) => copy.path.slice("tree/".length))]);
    const leadsToOne = foldersOf(kept);
    return (relative, isFolder) => {
      if (kept.has(relative)) return "skip";
      return isFolder && leadsToOne.has(relative) ? "take" : "extra";
    };
  }

  #saveStatCache(): boolean {
    try {
      this.checkout.saveStatCache(this.#at("stamps"));
      return true;
    } catch {
      // The disk may be full, and then the tree's room is needed.
      return false;
    }
  }
}

/** Removes all from a folder but these paths. */
function keepOnly(dir: string, paths: readonly string[], prefix = ""): void {
  for (const name of namesIn(path.join(dir, prefix))) {
    const relative = prefix + name;
    if (paths.includes(relative)) continue;
    if (paths.some((each) => isWithin(relative, each))) keepOnly(dir, paths, `${relative}/`);
    else removeAll(path.join(dir, relative));
  }
}
