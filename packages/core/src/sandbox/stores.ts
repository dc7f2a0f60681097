// Where each ecosystem keeps its toolchains, packages and settings in the user's folders. Only these are let in.
import path from "node:path";
import type { Environment } from "../system/environment.ts";

export interface PackageStore {
  path: string;
  /**
   * A toolchain is read-only. Packages seem writable where there are overlays, and are read-only elsewhere. A cache
   * that tools cannot use without writing starts empty there instead. A tool's state, such as its locks and its
   * daemons' addresses, always starts empty.
   */
  kind: "toolchain" | "packages" | "cache" | "state";
  /** For packages beside which the tool makes lock files: how many levels down they are. The folders above are private. */
  depth?: number;
  /** Whether it holds what was compiled from the user's projects, held-out checks included. */
  isCompiled?: boolean;
}

/** The folders that tools write to, by the variable that moves each. A command gets a private one in place of each. */
export function userFolders(env: Environment) {
  const given = (name: string) =>
    env[name] && path.isAbsolute(env[name]) ? env[name].split(path.delimiter)[0] : undefined;
  const HOME = given("HOME") ?? "/nonexistent";
  const folder = (name: string, usual: string) => given(name) ?? path.join(HOME, usual);
  return {
    HOME,
    XDG_CACHE_HOME: folder("XDG_CACHE_HOME", ".cache"),
    XDG_CONFIG_HOME: folder("XDG_CONFIG_HOME", ".config"),
    XDG_DATA_HOME: folder("XDG_DATA_HOME", ".local/share"),
    XDG_STATE_HOME: folder("XDG_STATE_HOME", ".local/state"),
    CARGO_HOME: folder("CARGO_HOME", ".cargo"),
    GOPATH: folder("GOPATH", "go"),
    GRADLE_USER_HOME: folder("GRADLE_USER_HOME", ".gradle"),
  };
}

function placesOf(env: Environment) {
  const folders = userFolders(env);
  const under =
    (...parents: string[]) =>
    (...names: string[]) =>
      parents.flatMap((parent) => names.map((name) => path.join(parent, name)));
  const library = (name: string) => (process.platform === "darwin" ? [path.join(folders.HOME, "Library", name)] : []);
  return {
    home: under(folders.HOME),
    cache: under(folders.XDG_CACHE_HOME, ...library("Caches")),
    config: under(folders.XDG_CONFIG_HOME, ...library("Application Support")),
    data: under(folders.XDG_DATA_HOME, ...library("")),
    state: under(folders.XDG_STATE_HOME),
    cargo: under(folders.CARGO_HOME),
    go: under(folders.GOPATH),
    gradle: under(folders.GRADLE_USER_HOME),
    named: (...names: string[]) =>
      names.flatMap((name) => env[name]?.split(path.delimiter) ?? []).filter(path.isAbsolute),
  };
}

/** Gradle's downloads. Gradle reads those of another home if GRADLE_RO_DEP_CACHE names the folder that holds this one. */
export const gradleModulesOf = (env: Environment) => path.join(userFolders(env).GRADLE_USER_HOME, "caches/modules-2");

export function poetryEnvironmentsOf(env: Environment): string[] {
  const { cache, named } = placesOf(env);
  return [...named("POETRY_VIRTUALENVS_PATH"), ...cache("pypoetry/virtualenvs")];
}

export function storesOf(env: Environment): PackageStore[] {
  const { home, cache, data, state, cargo, go, gradle, named } = placesOf(env);
  const toolchains = [
    ...home(".nvm", ".volta", ".fnm", ".asdf", ".pyenv", ".rbenv", ".rvm", ".rustup", ".sdkman", ".jdks", ".goenv"),
    ...home(".nodenv", ".rubies", ".gem/ruby", ".local/lib", ".local/pipx", ".conda/envs", ".deno/bin"),
    ...data("mise", "fnm", "uv/python", "uv/tools", "pipx", "pypoetry", "virtualenvs", "gem/ruby", "hatch/env"),
    ...poetryEnvironmentsOf(env),
    ...cache("ms-playwright", "Cypress", "puppeteer", "electron", "huggingface/hub"),
    ...named(
      "JAVA_HOME",
      "M2_HOME",
      "MAVEN_HOME",
      "GOROOT",
      "RUSTUP_HOME",
      "VIRTUAL_ENV",
      "CONDA_PREFIX",
      "PYENV_ROOT",
    ),
    ...named("NVM_DIR", "VOLTA_HOME", "ASDF_DIR", "ASDF_DATA_DIR", "MISE_DATA_DIR", "GEM_HOME", "GEM_PATH"),
    ...named("RBENV_ROOT", "DOTNET_ROOT", "DEVELOPER_DIR", "SDKROOT", "UV_PYTHON_INSTALL_DIR"),
    ...named("FNM_DIR", "WORKON_HOME", "PLAYWRIGHT_BROWSERS_PATH"),
  ];
  const packages = [
    ...home(".npm/_npx", ".yarn/berry/cache", ".bun/install/cache", ".m2/repository", ".m2/wrapper", ".nuget/packages"),
    ...cache("node/corepack", "node-gyp", "pre-commit", "deno"),
    ...data("pnpm/store", "pnpm/.tools", "yarn/berry/cache"),
    ...named("PNPM_HOME").map((folder) => path.join(folder, "store")),
    ...named("COREPACK_HOME", "GOMODCACHE"),
    ...cargo("registry", "git"),
    ...go("pkg/mod", "pkg/sumdb"),
  ];
  const caches = [
    ...home(".npm/_cacache"),
    ...cache("pip", "uv", "pypoetry/cache", "pypoetry/artifacts", "pnpm", "yarn", "composer"),
    gradleModulesOf(env),
  ];
  const states = [
    ...home(".npm/_logs"),
    ...cache("mise"),
    ...state("mise"),
    ...gradle(".tmp", "caches", "daemon", "kotlin-profile", "native", "notifications", "workers"),
  ];
  const compiled = [...cache("go-build", "golangci-lint", "staticcheck", "ccache"), ...named("GOCACHE")];
  const stores: PackageStore[] = [
    ...toolchains.map((each) => ({ path: each, kind: "toolchain" as const })),
    ...packages.map((each) => ({ path: each, kind: "packages" as const })),
    ...gradle("wrapper").map((each) => ({ path: each, kind: "packages" as const, depth: 4 })),
    ...gradle("jdks").map((each) => ({ path: each, kind: "packages" as const, depth: 1 })),
    ...states.map((each) => ({ path: each, kind: "state" as const })),
    ...caches.map((each) => ({ path: each, kind: "cache" as const })),
    ...compiled.map((each) => ({ path: each, kind: "cache" as const, isCompiled: true })),
  ];
  return [...new Map(stores.map((store) => [store.path, store])).values()];
}

/** Files that choose a version or a mirror. They go in without their credentials. */
export function settingsFilesOf(env: Environment): string[] {
  const { home, config, cargo, gradle } = placesOf(env);
  return [
    ...home(".npmrc", ".yarnrc", ".yarnrc.yml", ".bunfig.toml", ".tool-versions", ".python-version", ".gemrc"),
    ...home(
      ".pip/pip.conf",
      ".m2/settings.xml",
      ".m2/toolchains.xml",
      ".mavenrc",
      ".gitconfig",
      ".asdfrc",
      ".mise.toml",
    ),
    ...config("pip/pip.conf", "uv/uv.toml", "pypoetry/config.toml", "pnpm/rc", "go/env", "mise/config.toml"),
    ...config("pnpm/config.yaml", "mise.toml", ".bunfig.toml", "git/config", "git/ignore"),
    ...cargo("config.toml", "config"),
    ...gradle("gradle.properties"),
  ];
}
