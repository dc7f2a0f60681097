import { existsSync, mkdirSync } from "node:fs";
import path from "node:path";
import { isWithin, namesIn, removeAll } from "../disk.ts";
import type { Overlay } from "../sandbox/policy.ts";
import { sha256 } from "../sha256.ts";
import { Checkout, type Origin } from "./checkout.ts";
import { type Copy, markCopiesCurrent, updateCopies } from "./copies.ts";
import type { FileTree } from "./file-tree.ts";
import { isLargeFolder, type Lending, originalOf } from "./loans.ts";
import { foldersOf } from "./repository.ts";
import type { Store } from "./store.ts";
import type { Newcomer } from "./survey.ts";

export interface Placement {
  /** Where the sandbox can show the tree to commands, if it can. */
  mountedAt: string | undefined;
  overlays: boolean;
  origin?: Origin;
}

/** What a site holds beside its tree. */
export interface Extras {
  lendings?: readonly Lending[];
  /** Paths that `saveState` kept, to put back together with the home folder. Without it, home starts empty. */
  saved?: readonly string[];
  /** The .git folders that the caller renews. */
  gitDirs?: readonly string[];
}

/**
 * A place where commands run: a tree with the loans in it, and a home folder. Large loans are hard links in a lower
 * layer, beneath an overlay whose upper layer is the tree itself. No loan is a mount point, so any can be removed.
 */
export class Site {
  readonly dir: string;
  readonly checkout: Checkout;
  /** The tree's path as commands see it. */
  readonly root: string;
  /** Holds what commands write in their home folder, under that folder's own path. */
  readonly privateDir: string;
  readonly #overlays: boolean;
  readonly #origin: Origin | undefined;
  #lendings: readonly Lending[] = [];
  #lentPaths = new Set<string>();
  /** The loans in the lower layer. */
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

  get lendings(): readonly Lending[] {
    return this.#lendings;
  }

  isLent(relative: string): boolean {
    return this.#lentPaths.has(relative);
  }

  isOverlaid(relative: string): boolean {
    return this.#lower?.some((copy) => copy.path === `tree/${relative}`) ?? false;
  }

  /** Names the loans that are, or will be, in the tree. */
  expect(lendings: readonly Lending[]): void {
    this.#lendings = lendings.filter((loan) => existsSync(path.join(loan.root, loan.path)));
    this.#lentPaths = new Set(this.#lendings.map((loan) => loan.path));
  }

  /** Makes the site hold `tree` and these extras, and nothing that anyone left there. */
  async reset(tree: FileTree, { lendings = [], saved, gitDirs = [] }: Extras = {}): Promise<void> {
    const { checkout } = this;
    const fits = (relative: string) => !tree.at(relative) && !tree.obstructs(relative);
    this.expect(lendings.filter((loan) => fits(loan.path)));
    const lent = this.#lendings.map((loan) => this.#copyOf(loan));
    const lower = new Set(lent.filter(({ original, move }) => this.#overlays && !move && isLargeFolder(original)));
    const restored = (saved ?? []).filter(fits).map((relative) => this.#savedCopy(`tree/${relative}`));
    const isRestored = (copy: Copy) => restored.some((each) => each.path === copy.path);
    this.#copies = [...lent.filter((copy) => !lower.has(copy) && !isRestored(copy)), ...restored];

    const isFirst = checkout.holds.size === 0;
    if (isFirst) checkout.adopt(this.#at("stamps"), tree, this.#origin);
    checkout.discard(checkout.survey(this.#sparing(gitDirs)));
    await checkout.restore(tree, this.#origin);
    for (const name of ["overlay-work", ...(saved ? [] : ["private"])]) removeAll(this.#at(name));
    await updateCopies(
      this.dir,
      [...this.#copies, ...(saved ? [this.#savedCopy("private")] : [])],
      this.#at("copies.json"),
    );
    await this.#link([...lower]);
    if (this.#origin && isFirst) checkout.dateFolders(this.#origin);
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

  /** Leaves only what is slow to make, for the next run to bring up to date: copies of loans, and a large tree. */
  vacate(): void {
    const lasting = ["tree", "lower", "lower.json", "copies.json"];
    for (const name of namesIn(this.dir)) if (!lasting.includes(name)) removeAll(this.#at(name));
    if (this.checkout.isLarge && this.#bequeath()) return;
    if (this.#lendings.length === 0) {
      removeAll(this.dir);
      return;
    }
    this.checkout.forget();
    this.checkout.discard(this.checkout.survey(this.#sparing([])));
  }

  /** The overlay that shows the tree over its large loans, if it has any. */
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

  #copyOf(loan: Lending): Copy {
    const original = originalOf(loan);
    return {
      original,
      path: `tree/${loan.path}`,
      without: new Set(loan.without.map((inner) => path.join(original, inner))),
      move: loan.installedAt === this.root ? undefined : { from: loan.installedAt, to: this.root },
    };
  }

  #savedCopy(relative: string): Copy {
    return { original: this.#at(`saved/${relative}`), path: relative };
  }

  /** No command can write to the lower layer, so it is made again only when other loans are wanted. */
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
  #sparing(paths: readonly string[]): Newcomer {
    const spared = new Set([...paths, ...this.#copies.map((copy) => copy.path.slice("tree/".length))]);
    const leadsToOne = foldersOf(spared);
    return (relative, isFolder) => {
      if (spared.has(relative)) return "skip";
      return isFolder && leadsToOne.has(relative) ? "take" : "stray";
    };
  }

  #bequeath(): boolean {
    try {
      this.checkout.bequeath(this.#at("stamps"));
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
