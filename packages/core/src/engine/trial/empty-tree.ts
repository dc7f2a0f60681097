// For `bl doctor`, which starts each agent in the sandbox, with no account and no network.
import path from "node:path";
import { FileTree } from "../../model/file-tree.ts";
import type { Needs } from "../../plugin/contract.ts";
import type { Engine } from "../../prepare/config/engine.ts";
import { openExecution, type SandboxContext } from "../../sandbox/execution.ts";
import type { Sandbox } from "../../sandbox/sandbox.ts";
import { Host } from "../../sandbox/sandboxed-workspace.ts";
import type { Exit } from "../../system/process/context.ts";
import { Directory } from "../../workspace/directory.ts";
import { Store } from "../../workspace/git/store.ts";
import { withScratch } from "../../workspace/scratch.ts";

/** Runs a command in an empty tree, and sees the machine as a worker would. Throws if it cannot start. */
export function runInEmptyTree(
  { project, env }: Engine,
  sandbox: Sandbox,
  argv: string[],
  { reads = [], signal }: Pick<Needs, "reads"> & { signal: AbortSignal },
): Promise<Exit> {
  return withScratch(project, async (dir) => {
    const store = new Store(dir, "sha1");
    const directory = new Directory(path.join(dir, "work"), store, { mountedAt: undefined, overlays: false });
    await directory.reset(FileTree.empty);
    const host = new Host(sandbox, env, []);
    const sandboxContext: SandboxContext = {
      ...{
        sandbox,
        env,
        host: () => host,
        secret: [project.dir, project.recordsDir, project.cacheDir, project.configDir],
      },
      ...{ orphans: undefined, pipes: undefined, history: undefined, checkout: undefined },
      ...{ hasHeldOut: false, subfolder: "" },
    };
    const access = { lap: 0, signal, forward: [], network: false, reads };
    const { context, close } = openExecution(directory, sandboxContext, access);
    return context.exec(argv, { stdin: "" }).finally(close);
  });
}
