import path from "node:path";
import type { Plan } from "../model/plan.ts";
import { isWithin } from "../system/disk.ts";
import type { Environment } from "../system/environment.ts";
import { askGit } from "../system/git.ts";
import { memoize } from "../system/memoize.ts";
import { OrphanKiller } from "../system/process/orphans.ts";
import { Pipes } from "../system/process/pipes.ts";
import type { Dependency } from "../workspace/deps/dependencies.ts";
import { Workspace, type WorkspaceOptions } from "../workspace/workspace.ts";
import type { SandboxContext } from "./execution.ts";
import { type HomeLayout, homeLayout } from "./home.ts";
import { type Sandbox, usesMounts } from "./sandbox.ts";
import { type Toolchains, toolchainsOf, virtualEnvironmentOf } from "./toolchains.ts";
import { pathsIn } from "./variables.ts";
import { follow, type Visible, visibility, type Wanted } from "./visibility.ts";

interface Options extends WorkspaceOptions {
  sandbox: Sandbox;
  env: Environment;
  /** Further folders that no command may read. */
  secret: readonly string[];
}

/** A workspace in which commands can run. */
export class SandboxedWorkspace extends Workspace {
  readonly sandboxContext: SandboxContext;

  constructor(options: Options) {
    const { project, owner, plan, sandbox, env, secret } = options;
    super(options, usesMounts(sandbox) ? sandbox : undefined);
    const { checkout, subfolder } = this;
    const own = [project.dir, project.recordsDir, project.cacheDir, project.configDir, owner.dir];
    let host: Host | undefined;
    this.sandboxContext = {
      sandbox,
      orphans: sandbox.name === "bubblewrap" ? undefined : new OrphanKiller(),
      pipes: process.platform === "linux" ? new Pipes(path.join(this.slot.dir, "pipes")) : undefined,
      env,
      host: () => (host ??= new Host(sandbox, env, this.dependencies)),
      hasHeldOut: plan.held_out.length > 0,
      secret: [...own, ...secret, ...sourcesOf(plan, checkout)],
      history: this.historyDir(),
      checkout,
      subfolder,
    };
  }

  override close(kept: boolean): void {
    this.sandboxContext.orphans?.close();
    super.close(kept);
  }
}

/** Where the originals of what a worker may not see are: the loop package, the checkout and its history. */
function sourcesOf(plan: Plan, checkout: string | undefined): string[] {
  const sources = plan.package?.dir ? [plan.package.dir] : [];
  if (!checkout) return sources;
  const gitDir = askGit(["rev-parse", "--git-common-dir"], { cwd: checkout }) ?? ".git";
  return [...sources, checkout, path.resolve(checkout, gitDir)];
}

/** The machine's toolchains and user folders. Finding them takes longer than a short command, so a run does it once. */
export class Host {
  readonly home: HomeLayout;
  /** What to let in for a program that is named by its path. */
  readonly environmentOf = memoize((program) => virtualEnvironmentOf(program, this.#env));
  readonly #env: Environment;
  readonly #toolchains: Toolchains;
  readonly #visible = new Map<string, Visible>();

  constructor(sandbox: Sandbox, env: Environment, dependencies: readonly Dependency[]) {
    this.home = homeLayout(sandbox, env);
    this.#env = env;
    this.#toolchains = toolchainsOf(env, dependencies);
  }

  /** What a command sees: the toolchains, the paths that its variables name, and what is `wanted` for it alone. */
  visibleTo(variables: Record<string, string>, wanted: Wanted): Visible {
    const isAskedFor = (folder: string) => wanted.paths.some((each) => isWithin(each, folder));
    const secret = [...wanted.secret, ...this.#toolchains.gitFolders.filter((folder) => !isAskedFor(folder))];
    // These paths can appear, disappear or become links during a run, so they are resolved for every command.
    const key = JSON.stringify([variables, wanted, [...wanted.paths, ...wanted.reads, ...secret].map(follow)]);
    const known = this.#visible.get(key);
    if (known) return known;
    const paths = [...this.#toolchains.paths, ...pathsIn(Object.values(variables), this.#env), ...wanted.paths];
    const visible = visibility({ ...wanted, paths, secret, names: this.home.written });
    this.#visible.set(key, visible);
    return visible;
  }
}
