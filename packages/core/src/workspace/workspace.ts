import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { isWithin, removeAll } from "../disk.ts";
import type { Environment } from "../exec/environment.ts";
import { Pipes } from "../exec/pipes.ts";
import { Reaper } from "../exec/reaper.ts";
import type { Confinement } from "../exec/visit.ts";
import type { Plan } from "../model/plan.ts";
import type { Project } from "../project.ts";
import { matcher } from "../protect/globs.ts";
import { type Guard, guard } from "../protect/guard.ts";
import type { BaseFiles } from "../protect/protection.ts";
import type { Sandbox } from "../sandbox/sandbox.ts";
import { toolchainsOf } from "../sandbox/toolchains.ts";
import type { FileTree } from "./file-tree.ts";
import { askGit } from "./git.ts";
import { withoutHeldOutCopies } from "./held-out.ts";
import { History } from "./history.ts";
import { type IsIgnored, ignoreRules } from "./ignore-rules.ts";
import { holdsInstalled, type Lending } from "./loans.ts";
import { recordedBase } from "./recorded.ts";
import { withShares } from "./shares.ts";
import { type Extras, type Placement, Site } from "./site.ts";
import { claimSlot, type Owner, type Slot } from "./slot.ts";
import type { Store } from "./store.ts";

interface Surroundings {
  project: Project;
  env: Environment;
  /** Further folders that no command may read. */
  secret: readonly string[];
  /** A worker has no checkout of the person's. */
  remote?: "submitter" | "worker";
}

/** A run's store, its slot, and the sites in it. The user's checkout is only ever read from here. */
export class Workspace {
  readonly project: Project;
  readonly plan: Plan;
  readonly store: Store;
  readonly slot: Slot;
  readonly confinement: Confinement;
  readonly base: FileTree;
  readonly baseFiles: BaseFiles;
  readonly guard: Guard;
  readonly isIgnored: IsIgnored;
  readonly isHeldOut: (path: string) => boolean;
  /** The loans from the user's checkout. */
  readonly lendings: Lending[];
  readonly openedAtMs = Date.now();
  readonly #heldOut: string[];
  /** The lent folders of installed packages, unless a setup command makes its own. */
  readonly #installed: string[];
  readonly #placement: Placement;
  readonly #sites = new Map<string, Site>();
  readonly #trees = new Map<string, FileTree>();
  readonly #histories = new Map<string, { history: History; packed: Promise<void> }>();

  constructor(
    { project, env, secret, remote }: Surroundings,
    owner: Owner,
    plan: Plan,
    store: Store,
    sandbox: Sandbox,
    base?: FileTree,
  ) {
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
    const lendings = checkout ? plan.lent.map((loan) => ({ ...loan, root: checkout, installedAt: checkout })) : [];
    const present = lendings.filter((loan) => existsSync(path.join(loan.root, loan.path)));
    this.lendings = withoutHeldOutCopies(present, store, this.base, this.baseFiles.tree);
    this.#installed = plan.setup ? [] : present.map((loan) => path.join(loan.root, loan.path)).filter(holdsInstalled);
    this.slot = claimSlot(project, owner);
    // Shown at the checkout's own path, the tree is what workspace links and editable installs lead to.
    const mountedAt = sandbox.name === "bubblewrap" ? (checkout ?? path.join(this.slot.dir, "tree")) : undefined;
    const overlays = sandbox.name === "bubblewrap" && sandbox.overlays;
    const origin = checkout ?? plan.package?.dir;
    this.#placement = {
      mountedAt,
      overlays,
      origin: origin === undefined ? undefined : { dir: origin, base: this.base },
    };
    let toolchains: string[] | undefined;
    this.confinement = {
      sandbox,
      reaper: sandbox.name === "bubblewrap" ? undefined : new Reaper(),
      pipes: process.platform === "linux" ? new Pipes(path.join(this.slot.dir, "pipes")) : undefined,
      env,
      toolchains: () => (toolchains ??= toolchainsOf(env, this.lendings)),
      hasHeldOut: plan.held_out.length > 0,
      secret: [
        project.dir,
        project.recordsDir,
        project.cacheDir,
        project.configDir,
        owner.dir,
        ...secret,
        ...sourcesOf(plan, checkout),
      ],
      history: this.historyDir(),
      checkout,
      subfolder: plan.repository?.subfolder ?? "",
    };
  }

  /** Throws if the checkout or its installed packages have gone. A gate without them would fail on every lap. */
  checkCheckout(): void {
    const root = this.lendings[0]?.root;
    if (root !== undefined && !existsSync(root))
      throw new Error(`${root} was moved or removed. Resume the run from where it is now`);
    const gone = this.#installed.find((folder) => !existsSync(folder));
    if (gone) throw new Error(`${gone} was removed during the run. Install it again, and resume the run`);
  }

  /** Where the package's frozen files go: gate commands can read them there, and the worker cannot. */
  get packageDir(): string {
    return path.join(this.slot.dir, "package");
  }

  site(name: string, holds?: FileTree): Site {
    const site = this.#sites.get(name) ?? new Site(path.join(this.slot.dir, name), this.store, this.#placement, holds);
    this.#sites.set(name, site);
    return site;
  }

  /** Whether the slot holds this run's work tree, laid out whole. Any other would read as a worker's deletions. */
  get hasWorkTree(): boolean {
    return existsSync(this.#workTreeMark) && readFileSync(this.#workTreeMark, "utf8") === this.slot.token;
  }

  markWorkTree(): void {
    writeFileSync(this.#workTreeMark, this.slot.token);
  }

  get #workTreeMark(): string {
    return path.join(this.slot.dir, "laid-out");
  }

  /** A site as it stands. If a process that died laid it out, it is believed to hold `tree` and the checkout's loans. */
  standing(name: string, tree: FileTree): Site {
    if (!this.#sites.has(name)) this.site(name, tree).expect(this.lendings);
    return this.site(name);
  }

  /** Makes a site hold `tree` and these extras, with a new .git, and nothing that anyone left there. */
  async layOut(name: string, tree: FileTree, extras: Extras = {}, showsHeldOut = false): Promise<Site> {
    const site = this.site(name);
    // A seed was never a repository, so its gate has no use for one.
    if (!this.plan.repository && name !== "work") return site.reset(tree, extras).then(() => site);
    const { history, packed } = this.#beginHistory(showsHeldOut);
    // Git packs the history while the tree is written. Neither may be left running if the other fails.
    const reset = site.reset(tree, { ...extras, gitDirs: history.gitDirs });
    await Promise.allSettled([packed, reset]);
    await Promise.all([packed, reset]);
    // Installed packages and shared files are lent even where nobody told git to ignore them.
    const lent = site.lendings.map((loan) => `/${loan.path.replace(/[\\*?[]/g, "\\$&")}`);
    // A check that asks git for the files must be told of the new ones too.
    history.giveTo(site.checkout.dir, [this.plan.excludes, ...lent], name === "work" ? undefined : tree);
    return site;
  }

  /** These loans, and those of the checkout's files that the person let in. */
  withShares(lendings: readonly Lending[], shared: readonly string[]): Lending[] {
    return withShares(lendings, shared, this.confinement.checkout, this.plan.quarantined);
  }

  /** Whether the trees have the checkout's own history. */
  get hasHistory(): boolean {
    return this.#beginHistory().history.isReal;
  }

  /** Where the trees' objects are. Only the control run, which no worker hears of, is shown a held-out file's history. */
  historyDir(showsHeldOut = false): string {
    return path.join(this.slot.dir, showsHeldOut ? "history-control" : "history");
  }

  /** A path of the tree, as a glob that the person would type where they started the run. */
  fromSubfolder(relative: string): string {
    return path.relative(`/${this.confinement.subfolder}`, `/${relative}`);
  }

  /** Has git pack the history beside other work. Settles once it has ended: a failure is for `layOut` to report. */
  packAhead(): Promise<void> {
    return this.#beginHistory().packed.catch(() => {});
  }

  #beginHistory(showsHeldOut = false) {
    const { store, base, baseFiles, plan, confinement } = this;
    const dir = this.historyDir(showsHeldOut);
    const begun = this.#histories.get(dir);
    if (begun) return begun;
    const visible = showsHeldOut ? base : baseFiles.tree;
    const history = new History(dir, { store, base, visible, oid: plan.base, checkout: confinement.checkout });
    const packing = { history, packed: history.pack() };
    this.#histories.set(dir, packing);
    return packing;
  }

  dropSite(name: string): void {
    this.#sites.delete(name);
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
    this.confinement.reaper?.close();
    try {
      if (kept) return;
      for (const site of this.#sites.values()) site.vacate();
      const lasting = ["lock", "run", "work", "gate", ...(this.plan.repository ? ["history"] : [])];
      for (const name of readdirSync(this.slot.dir))
        if (!lasting.includes(name)) removeAll(path.join(this.slot.dir, name));
    } finally {
      this.slot.release(kept);
    }
  }
}

/** Where the originals of what a worker may not see are: the loop package, the checkout and its history. */
function sourcesOf(plan: Plan, checkout: string | undefined): string[] {
  const sources = plan.package?.dir ? [plan.package.dir] : [];
  if (!checkout) return sources;
  const gitDir = askGit(["rev-parse", "--git-common-dir"], { cwd: checkout }) ?? ".git";
  return [...sources, checkout, path.resolve(checkout, gitDir)];
}
