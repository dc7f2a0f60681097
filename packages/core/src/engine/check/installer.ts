// Where the trees' dependencies come from: the user's checkout, or a fresh install by the setup command.

import type { RunLog } from "../../ledger/log/run-log.ts";
import type { FileTree } from "../../model/file-tree.ts";
import type { Settings } from "../../model/plan.ts";
import type { Verdict } from "../../model/verdict.ts";
import { allowance } from "../../prepare/egress.ts";
import { openExecution } from "../../sandbox/execution.ts";
import type { SandboxedWorkspace } from "../../sandbox/sandboxed-workspace.ts";
import { showCommand } from "../../system/command-line.ts";
import { isWithin } from "../../system/disk.ts";
import type { Limits } from "../../system/process/limits.ts";
import { CannotStart } from "../../system/process/process.ts";
import { type Dependency, holdsPackages } from "../../workspace/deps/dependencies.ts";
import { dependencyKey } from "../../workspace/deps/manifests.ts";
import type { Directory } from "../../workspace/directory.ts";
import { LEFTOVERS, RESERVED } from "../../workspace/git/ignore-rules.ts";
import type { OnBlocked } from "./blocked-hosts.ts";

export interface Installed {
  dependencies: Dependency[];
  /** The directory that they were installed in. */
  setup?: Directory;
}

/** The worker's allowlist, if it has one. */
type Egress = { hosts: string[] | undefined; onBlocked: OnBlocked };

export class Installer {
  readonly #workspace: SandboxedWorkspace;
  readonly #forward: readonly string[];
  readonly #share: readonly string[];
  readonly #limits: Limits;
  readonly #egress: Egress;
  readonly #log: RunLog | undefined;
  /** The base's install, which the worker uses, and the latest of any other. */
  readonly #installs = new Map<string, { key: string; installed: Installed }>();

  constructor(
    workspace: SandboxedWorkspace,
    forward: readonly string[],
    settings: Pick<Settings, "share" | "bounds">,
    egress: Egress,
    log?: RunLog,
  ) {
    this.#log = log;
    this.#share = settings.share ?? [];
    this.#limits = settings.bounds;
    this.#egress = egress;
    this.#workspace = workspace;
    this.#forward = forward;
  }

  /** The dependencies of a tree, or the verdict that they could not be installed. */
  async install(tree: FileTree, lap: number, signal: AbortSignal): Promise<Installed | Verdict> {
    const workspace = this.#workspace;
    const { setup } = workspace.plan;
    if (!setup) return { dependencies: workspace.withShares(workspace.dependencies, this.#share) };
    const key = dependencyKey(workspace.store, workspace.base, tree);
    const name = key === "" ? "setup-base" : "setup-latest";
    const earlier = this.#installs.get(name);
    if (earlier?.key === key) return earlier.installed;

    this.#installs.delete(name);
    workspace.removeDirectory(name);
    // With unchanged dependencies, the setup command runs on the base, so it cannot run the worker's code.
    const directory = await workspace.layOut(name, workspace.visible(key === "" ? workspace.base : tree), {
      dependencies: workspace.withShares([], this.#share),
    });
    const section = this.#log?.open(lap, "setup");
    const { context, exceeded, close } = openExecution(directory, workspace.sandboxContext, {
      lap,
      signal,
      forward: this.#forward,
      share: this.#share,
      // Once the worker has changed the dependencies, the install can run its code, so it gets the worker's egress filter.
      network:
        key === "" || allowance(this.#egress.hosts, (host) => this.#egress.onBlocked({ lap, by: "setup", host })),
      reads: [],
      installs: true,
      limits: this.#limits,
      onOutput: section?.write,
    });
    try {
      const { code, output } = await context.exec(setup);
      const cutShort = exceeded.aborted ? `was ended: ${exceeded.reason}` : "was cut short";
      const summary = `the setup command ${showCommand(setup)} ${code === null ? cutShort : `exited ${code}`}`;
      if (code !== 0)
        return key === "" ? { status: "error", summary, output } : { status: "fail", summary, output, findings: [] };
    } catch (error) {
      if (error instanceof CannotStart) return { status: "error", summary: `setup: ${error.message}` };
      throw error;
    } finally {
      await close().finally(section?.close);
    }
    const installed = {
      dependencies: workspace.withShares(this.#collectInstalled(directory), this.#share),
      setup: directory,
    };
    this.#installs.set(name, { key, installed });
    return installed;
  }

  /** What the command installed replaces the checkout's own copy. Its edits to the tree are discarded. */
  #collectInstalled(directory: Directory): Dependency[] {
    const { isIgnored, dependencies } = this.#workspace;
    const root = directory.checkout.dir;
    const made: string[] = [];
    directory.checkout.scan((path, isFolder) => {
      if (directory.isDependency(path)) return "skip";
      if (!isIgnored(path, isFolder) && !(isFolder && holdsPackages(`${root}/${path}`))) return "take";
      if (!RESERVED.test(path) && !LEFTOVERS.test(path)) made.push(path);
      return "skip";
    });
    return [
      ...dependencies.filter(
        (dependency) => !made.some((path) => isWithin(path, dependency.path) || isWithin(dependency.path, path)),
      ),
      ...made.map((path) => ({ path, without: [], root, installedAt: directory.root })),
    ];
  }
}
