import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import type { FileTree } from "../model/file-tree.ts";
import type { Plan } from "../model/plan.ts";
import type { BaseFiles } from "../model/protection.ts";
import { type Guard, guard } from "../protect/guard.ts";
import { matcher } from "../protect/paths/globs.ts";
import { isWithin, removeAll } from "../system/disk.ts";
import type { Project } from "../system/project.ts";
import { type Dependency, holdsInstalled } from "./deps/dependencies.ts";
import { withoutHeldOutCopies } from "./deps/held-out.ts";
import { withShares } from "./deps/shares.ts";
import { Directory, type Extras, type Placement } from "./directory.ts";
import { History } from "./git/history.ts";
import { type IsIgnored, ignoreRules } from "./git/ignore-rules.ts";
import type { Store } from "./git/store.ts";
import { claimSlot, type Owner, type Slot } from "./slot.ts";
import { recordedBase } from "./tree/recorded.ts";

export interface WorkspaceOptions {
  project: Project;
  owner: Owner;
  plan: Plan;
  store: Store;
  /** The base, if it has been read already. */
  base?: FileTree;
  /** A Temporal worker has no checkout of the user's. */
  remote?: "submitter" | "worker";
}

/** The name of a worker's directory. Each candidate of a race has its own. */
export const workTreeOf = (candidate = 1): string => (candidate === 1 ? "work" : `work-${candidate}`);
const isWorkTree = (name: string) => name.startsWith("work");

/** A run's store, its slot, and the directories in it. The user's checkout is only ever read from here. */
export class Workspace {
  readonly project: Project;
  readonly plan: Plan;
  readonly store: Store;
  readonly slot: Slot;
  /** The user's checkout, and the folder in it where commands start. */
  readonly checkout: string | undefined;
  readonly subfolder: string;
  readonly base: FileTree;
  readonly baseFiles: BaseFiles;
  readonly guard: Guard;
  readonly isIgnored: IsIgnored;
  readonly isHeldOut: (path: string) => boolean;
  /** The dependencies from the user's checkout. */
  readonly dependencies: Dependency[];
  readonly openedAtMs = Date.now();
  readonly #heldOut: string[];
  /** The shared folders of installed packages, unless a setup command makes its own. */
  readonly #installed: string[];
  readonly #placement: Placement;
  readonly #directories = new Map<string, Directory>();
  readonly #trees = new Map<string, FileTree>();
  readonly #histories = new Map<string, { history: History; packed: Promise<void> }>();

  /** `mounts` is given if commands see the trees through mounts, and says whether those can be overlays. */
  constructor({ project, owner, plan, store, base, remote }: WorkspaceOptions, mounts?: { overlays: boolean }) {
    this.project = project;
    this.plan = plan;
    this.store = store;
    this.base = base ?? store.readTree(plan.base);
    this.#trees.set(plan.base, this.base);
    this.isIgnored = ignoreRules(this.base, store, plan.excludes);
    this.isHeldOut = matcher(plan.held_out);
    this.baseFiles = recordedBase(store, plan, this.base);
    this.#heldOut = Array.from(this.base.diff(this.baseFiles.tree), (each) => each.path);
    this.guard = guard(plan.protection, this.baseFiles);

    const checkout =
      plan.repository && remote !== "worker" ? path.resolve(project.root, plan.repository.root) : undefined;
    const dependencies = checkout
      ? plan.lent.map((dependency) => ({ ...dependency, root: checkout, installedAt: checkout }))
      : [];
    const present = dependencies.filter((dependency) => existsSync(path.join(dependency.root, dependency.path)));
    this.dependencies = withoutHeldOutCopies(present, store, this.base, this.baseFiles.tree);
    this.#installed = plan.setup
      ? []
      : present.map((dependency) => path.join(dependency.root, dependency.path)).filter(holdsInstalled);
    this.slot = claimSlot(project, owner);
    // Shown at the checkout's own path, the tree is what workspace links and editable installs lead to.
    const mountedAt = mounts && (checkout ?? path.join(this.slot.dir, "tree"));
    const origin = checkout ?? plan.package?.dir;
    this.#placement = {
      mountedAt,
      overlays: mounts?.overlays ?? false,
      origin: origin === undefined ? undefined : { dir: origin, base: this.base },
    };
    this.checkout = checkout;
    this.subfolder = plan.repository?.subfolder ?? "";
  }

  /** Throws if the checkout or its installed packages have gone. A gate without them would fail on every lap. */
  checkCheckout(): void {
    const root = this.dependencies[0]?.root;
    if (root !== undefined && !existsSync(root))
      throw new Error(`${root} was moved or removed. Resume the run from where it is now`);
    const gone = this.#installed.find((folder) => !existsSync(folder));
    if (gone) throw new Error(`${gone} was removed during the run. Install it again, and resume the run`);
  }

  /** Where the package's frozen files go: gate commands can read them there, and the worker cannot. */
  get packageDir(): string {
    return path.join(this.slot.dir, "package");
  }

  directory(name: string, holds?: FileTree): Directory {
    const directory =
      this.#directories.get(name) ?? new Directory(path.join(this.slot.dir, name), this.store, this.#placement, holds);
    this.#directories.set(name, directory);
    return directory;
  }

  /** Whether the slot holds this run's work tree, laid out whole. Any other would read as a worker's deletions. */
  hasWorkTree(name: string): boolean {
    return existsSync(this.#markOf(name)) && readFileSync(this.#markOf(name), "utf8") === this.slot.token;
  }

  markWorkTree(name: string): void {
    writeFileSync(this.#markOf(name), this.slot.token);
  }

  #markOf(name: string): string {
    return path.join(this.slot.dir, name.replace("work", "laid-out"));
  }

  /** A directory, left as it is. One that a dead process wrote is assumed to hold `tree` and the checkout's dependencies. */
  existingDirectory(name: string, tree: FileTree): Directory {
    if (!this.#directories.has(name)) this.directory(name, tree).expect(this.dependencies);
    return this.directory(name);
  }

  /** Makes a directory hold `tree` and these extras, with a new .git, and nothing that anyone left there. */
  async layOut(name: string, tree: FileTree, extras: Extras = {}, showsHeldOut = false): Promise<Directory> {
    const directory = this.directory(name);
    // A seed was never a repository, so its gate has no use for one.
    if (!this.plan.repository && !isWorkTree(name)) return directory.reset(tree, extras).then(() => directory);
    const { history, packed } = this.#beginHistory(showsHeldOut);
    // Git packs the history while the tree is written. Neither may be left running if the other fails.
    const reset = directory.reset(tree, { ...extras, gitDirs: history.gitDirs });
    await Promise.allSettled([packed, reset]);
    await Promise.all([packed, reset]);
    // Installed packages and shared files are present even where nobody told git to ignore them.
    const shared = directory.dependencies.map((dependency) => `/${dependency.path.replace(/[\\*?[]/g, "\\$&")}`);
    // A check that asks git for the files must be told of the new ones too.
    history.writeTo(directory.checkout.dir, [this.plan.excludes, ...shared], isWorkTree(name) ? undefined : tree);
    return directory;
  }

  /** These dependencies, and those of the checkout's files given with --share. */
  withShares(dependencies: readonly Dependency[], shared: readonly string[]): Dependency[] {
    return withShares(dependencies, shared, this.checkout, this.plan.quarantined);
  }

  /** Whether the trees have the checkout's own history. */
  get hasHistory(): boolean {
    return this.#beginHistory().history.isReal;
  }

  /** Where the trees' objects are. Only the control run, whose output no worker sees, is shown a held-out file's history. */
  historyDir(showsHeldOut = false): string {
    return path.join(this.slot.dir, showsHeldOut ? "history-control" : "history");
  }

  /** A path of the tree, as a glob that the person would type where they started the run. */
  fromSubfolder(relative: string): string {
    return path.relative(`/${this.subfolder}`, `/${relative}`);
  }

  #beginHistory(showsHeldOut = false) {
    const { store, base, baseFiles, plan, checkout } = this;
    const dir = this.historyDir(showsHeldOut);
    const begun = this.#histories.get(dir);
    if (begun) return begun;
    const visible = showsHeldOut ? base : baseFiles.tree;
    const history = new History(dir, { store, base, visible, oid: plan.base, checkout });
    const packing = { history, packed: history.pack() };
    this.#histories.set(dir, packing);
    return packing;
  }

  removeDirectory(name: string): void {
    this.#directories.delete(name);
    removeAll(path.join(this.slot.dir, name));
  }

  tree(oid: string): FileTree {
    return this.#trees.get(oid) ?? this.#remember(oid, this.#onBase(this.store.readTree(oid)));
  }

  /** The same tree, sharing its untouched folders with the base, so that comparing the two costs little. */
  #onBase(tree: FileTree): FileTree {
    const differences = [...this.base.diff(tree)];
    return this.base
      .without(differences.flatMap(({ path, after }) => (after ? [] : path)))
      .with(differences.flatMap(({ path, after }) => (after ? [[path, after] as const] : [])));
  }

  keep(tree: FileTree): string {
    const oid = this.store.putTree(tree);
    this.#remember(oid, tree);
    return oid;
  }

  /** Only the base and the latest snapshot are ever asked for again. */
  #remember(oid: string, tree: FileTree): FileTree {
    this.#trees.clear();
    this.#trees.set(oid, tree).set(this.plan.base, this.base);
    return tree;
  }

  /** A tree without the held-out checks. */
  visible(tree: FileTree): FileTree {
    return tree.without(this.#heldOut);
  }

  /** The inverse of `visible`. */
  whole(tree: FileTree): FileTree {
    return tree.with(this.#heldOut.map((each) => [each, this.base.leaf(each)]));
  }

  /** Whether a file at this path would stand where the folder of a held-out check belongs. */
  displacesHeldOut(relative: string): boolean {
    return this.#heldOut.some((each) => isWithin(relative, each));
  }

  /** Gives the slot back. If `kept`, the trees stay as they are, reserved for this run. */
  close(kept: boolean): void {
    try {
      if (kept) return;
      for (const directory of this.#directories.values()) directory.release();
      const reused = ["lock", "run", "work", "gate", ...(this.plan.repository ? ["history"] : [])];
      for (const name of readdirSync(this.slot.dir))
        if (!reused.includes(name)) removeAll(path.join(this.slot.dir, name));
    } finally {
      this.slot.release(kept);
    }
  }
}
