import { isWithin } from "../system/disk.ts";
import type { Environment } from "../system/environment.ts";
import type { Dependency } from "../workspace/deps/dependencies.ts";
import { type HomeLayout, homeLayout } from "./home.ts";
import type { Sandbox } from "./sandbox.ts";
import { type Toolchains, toolchainsOf } from "./toolchains.ts";
import { pathsIn } from "./variables.ts";
import { follow, type Visible, visibility, type Wanted } from "./visibility.ts";

/** The machine's toolchains and user folders. Finding them takes longer than a short command, so a run does it once. */
export class Host {
  readonly home: HomeLayout;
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
