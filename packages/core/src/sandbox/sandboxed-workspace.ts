import path from "node:path";
import type { Plan } from "../model/plan.ts";
import type { Environment } from "../system/environment.ts";
import { askGit } from "../system/git.ts";
import { OrphanKiller } from "../system/process/orphans.ts";
import { Pipes } from "../system/process/pipes.ts";
import { Workspace, type WorkspaceOptions } from "../workspace/workspace.ts";
import type { SandboxContext } from "./execution.ts";
import { Host } from "./host.ts";
import type { Sandbox } from "./sandbox.ts";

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
    super(options, sandbox.name === "bubblewrap" ? sandbox : undefined);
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
