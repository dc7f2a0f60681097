// A Python environment outside the checkout knows the project by its path. These variables lead it to a tree elsewhere.
import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import path from "node:path";
import { isWithin, namesIn, textOrNothing } from "../system/disk.ts";
import type { Environment } from "../system/environment.ts";
import { poetryEnvironmentsOf } from "./stores.ts";
import { packagesLinkedFrom } from "./toolchains.ts";

/** Poetry names an environment PROJECT-HASH-pyVERSION, by a hash of the project's path. envs.toml picks among versions. */
function poetryEnvironment(project: string, env: Environment): string | undefined {
  if (!existsSync(path.join(project, "poetry.lock")) || existsSync(path.join(project, ".venv"))) return undefined;
  const hash = createHash("sha256").update(project).digest("base64url").slice(0, 8);
  return poetryEnvironmentsOf(env).flatMap((folder) => {
    const chosen = new RegExp(`-${hash}"?\\]\\s*minor = "(.*?)"`).exec(textOrNothing(path.join(folder, "envs.toml")));
    const names = namesIn(folder).filter((name) => name.includes(`-${hash}-py${chosen?.[1] ?? ""}`));
    return names.map((name) => path.join(folder, name));
  })[0];
}

/** `env` is what commands get so far, and `root` is where they find the tree. */
export function pythonVariables(env: Environment, checkout: string, subfolder: string, root: string) {
  const poetry = env.VIRTUAL_ENV ? undefined : poetryEnvironment(path.join(checkout, subfolder), env);
  const environment = env.VIRTUAL_ENV ?? poetry ?? env.CONDA_PREFIX;
  const editable = (environment && !isWithin(root, environment) ? packagesLinkedFrom(environment) : [])
    .filter((folder) => isWithin(checkout, folder))
    .map((folder) => root + folder.slice(checkout.length));
  return {
    ...(poetry && { VIRTUAL_ENV: poetry }),
    ...(editable.length > 0 && { PYTHONPATH: [env.PYTHONPATH ?? [], ...editable].flat().join(path.delimiter) }),
  };
}
