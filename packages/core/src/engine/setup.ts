// Where the trees' dependencies come from: the user's checkout, or a fresh install by the setup command.

import { isWithin } from "../disk.ts";
import type { OnBlocked } from "../egress/record.ts";
import { allowance } from "../egress/terms.ts";
import type { Limits } from "../exec/limits.ts";
import { CannotStart } from "../exec/process.ts";
import { visit } from "../exec/visit.ts";
import type { Terms } from "../model/plan.ts";
import type { Verdict } from "../model/verdict.ts";
import { showCommand } from "../plugin/command-line.ts";
import { dependencyKey } from "../workspace/dependencies.ts";
import type { FileTree } from "../workspace/file-tree.ts";
import { LEFTOVERS, RESERVED } from "../workspace/ignore-rules.ts";
import { holdsPackages, type Lending } from "../workspace/loans.ts";
import type { Site } from "../workspace/site.ts";
import type { Workspace } from "../workspace/workspace.ts";

export interface Supply {
  lendings: Lending[];
  /** The site that they were installed in. */
  setup?: Site;
}

/** The worker's allowlist, if it has one. */
type Egress = { hosts: string[] | undefined; onBlocked: OnBlocked };

export class Supplier {
  readonly #workspace: Workspace;
  readonly #forward: readonly string[];
  readonly #share: readonly string[];
  readonly #limits: Limits;
  readonly #egress: Egress;
  /** The base's install, which the worker uses, and the latest of any other. */
  readonly #installs = new Map<string, { key: string; supply: Supply }>();

  constructor(
    workspace: Workspace,
    forward: readonly string[],
    terms: Pick<Terms, "share" | "bounds">,
    egress: Egress,
  ) {
    this.#share = terms.share ?? [];
    this.#limits = terms.bounds;
    this.#egress = egress;
    this.#workspace = workspace;
    this.#forward = forward;
  }

  /** The dependencies of a tree, or the verdict that they could not be installed. */
  async supply(tree: FileTree, lap: number, signal: AbortSignal): Promise<Supply | Verdict> {
    const workspace = this.#workspace;
    const { setup } = workspace.plan;
    if (!setup) return { lendings: workspace.withShares(workspace.lendings, this.#share) };
    const key = dependencyKey(workspace.store, workspace.base, tree);
    const name = key === "" ? "setup-base" : "setup-latest";
    const installed = this.#installs.get(name);
    if (installed?.key === key) return installed.supply;

    this.#installs.delete(name);
    workspace.dropSite(name);
    // While the dependencies are the base's, so is every file that the setup command can run.
    const site = await workspace.layOut(name, workspace.visible(key === "" ? workspace.base : tree), {
      lendings: workspace.withShares([], this.#share),
    });
    const { context, exceeded, leave } = visit(site, workspace.confinement, {
      lap,
      signal,
      forward: this.#forward,
      share: this.#share,
      // Once the worker has changed the dependencies, the install can run its code, and so shares its cage.
      network:
        key === "" || allowance(this.#egress.hosts, (host) => this.#egress.onBlocked({ lap, by: "setup", host })),
      reads: [],
      installs: true,
      limits: this.#limits,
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
      await leave();
    }
    const supply = { lendings: workspace.withShares(this.#harvest(site), this.#share), setup: site };
    this.#installs.set(name, { key, supply });
    return supply;
  }

  /** What the command installed is lent, in place of the checkout's own copy. Its edits to the tree are discarded. */
  #harvest(site: Site): Lending[] {
    const { isIgnored, lendings } = this.#workspace;
    const root = site.checkout.dir;
    const made: string[] = [];
    site.checkout.survey((path, isFolder) => {
      if (site.isLent(path)) return "skip";
      if (!isIgnored(path, isFolder) && !(isFolder && holdsPackages(`${root}/${path}`))) return "take";
      if (!RESERVED.test(path) && !LEFTOVERS.test(path)) made.push(path);
      return "skip";
    });
    return [
      ...lendings.filter((loan) => !made.some((path) => isWithin(path, loan.path) || isWithin(loan.path, path))),
      ...made.map((path) => ({ path, without: [], root, installedAt: site.root })),
    ];
  }
}
