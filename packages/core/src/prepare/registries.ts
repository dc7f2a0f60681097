// The package registries that a project uses, as its lockfiles and its own tools name them. A mirror is found this way too.

import path from "node:path";
import type { BaseFiles } from "../model/protection.ts";
import { AllowedHost, isLoopback } from "../sandbox/egress/hosts.ts";
import { userFolders } from "../sandbox/stores.ts";
import { namesIn, textOrNothing } from "../system/disk.ts";
import { allowedEnvironment, type Environment } from "../system/environment.ts";
import { execSync } from "../system/exec.ts";

const ORIGIN = /\bhttps?:\/\/(?:[^\s/@"']+@)?[\w.-]+(?::\d+)?/g;
const MOST_FILES = 20;
const MOST_HOSTS = 12;

/** In a lockfile, the lines that say where a package was downloaded from. Code hosts are no registries. */
const DOWNLOADS: Record<string, RegExp> = {
  "package-lock.json": /"resolved": "[^"]+\/-\/[^"]+"/g,
  "yarn.lock": /^ {2}resolved "[^"]+\/-\/[^"]+"/gm,
  "uv.lock": /registry = "[^"]+"|\{ url = "[^"]+\/packages\/[^"]+"/g,
  "Gemfile.lock": /^GEM\r?\n {2}remote: \S+/gm,
};

const PIP_DEFAULTS =
  "from pip._internal.models.index import PyPI as i; print(i.url, 'https://' + i.file_storage_domain)";

/** For each manifest, the commands whose output names its registries. They run outside the project. */
const QUERIES: [manifest: RegExp, commands: string[][]][] = [
  [/^package\.json$/, [["npm", "config", "get", "registry"]]],
  [
    /^(pyproject\.toml|setup\.py|requirements.*\.txt)$/,
    [
      ["python3", "-I", "-c", PIP_DEFAULTS],
      ["python3", "-I", "-m", "pip", "config", "get", "global.index-url"],
    ],
  ],
  [/^go\.mod$/, [["go", "env", "GOPROXY"]]],
];
/** Variables that choose a mirror. */
const MIRRORS = ["npm_config_registry", "NPM_CONFIG_REGISTRY", "GOPROXY"];

export async function registriesOf(base: BaseFiles, env: Environment): Promise<string[]> {
  const files = base.tree.paths((file) => file.split("/").length <= 3);
  const has = (name: RegExp) => files.some((file) => name.test(path.basename(file)));
  const texts: string[] = [];
  for (const [, commands] of QUERIES.filter(([manifest]) => has(manifest)))
    for (const [program = "", ...args] of commands)
      texts.push(
        execSync(program, args, {
          cwd: "/",
          env: allowedEnvironment(env, MIRRORS, false),
          timeout: 10_000,
        }).stdout ?? "",
      );
  if (has(/^Cargo\.toml$/)) texts.push(...cargoRegistries(env));
  for (const file of files.filter((each) => Object.hasOwn(DOWNLOADS, path.basename(each))).slice(0, MOST_FILES))
    texts.push((await base.version(file)?.text())?.match(DOWNLOADS[path.basename(file)] ?? /$^/)?.join("\n") ?? "");

  const origins = new Set(texts.flatMap((text) => text.match(ORIGIN) ?? []).map((url) => url.replace(/\/\/.*@/, "//")));
  const hosts = [...origins].flatMap((origin) => AllowedHost.safeParse(origin).data ?? []);
  // A port of this machine is for the user to open, whatever a file says.
  return [...new Set(hosts)].filter((host) => !isLoopback(host)).slice(0, MOST_HOSTS);
}

/** Cargo names the folder of each index that it has used for its host, and notes there where the crates are. */
function cargoRegistries(env: Environment): string[] {
  const indexes = path.join(userFolders(env).CARGO_HOME, "registry/index");
  return namesIn(indexes).flatMap((name) => {
    const [downloads] = /"dl"\s*:\s*"[^"]+"/.exec(textOrNothing(path.join(indexes, name, "config.json"))) ?? [];
    const isSparse = !namesIn(path.join(indexes, name)).includes(".git");
    return [...(isSparse ? [`https://${name.replace(/-\w+$/, "")}`] : []), ...(downloads ? [downloads] : [])];
  });
}
