// Finds the programs that a command may need outside the system's folders: where PATH and the shared dependencies lead.

import { existsSync, readdirSync, readFileSync, readlinkSync } from "node:fs";
import path from "node:path";
import { isFolder, isWithin, namesIn, tryLstat } from "../system/disk.ts";
import { type Environment, findProgram, searchPath } from "../system/environment.ts";
import { orUndefined } from "../system/errors.ts";
import { readAtMost } from "../system/input/text-file.ts";
import type { Dependency } from "../workspace/deps/dependencies.ts";
import { hasSecretName } from "../workspace/deps/quarantine.ts";
import { pathsIn } from "./variables.ts";
import { follow, SYSTEM } from "./visibility.ts";

/** The parts of an installation that its programs load, where the folder around them holds other things too. */
const INSTALLED_PARTS = ["lib", "lib64", "libexec", "include"];

const isSystem = (target: string) => SYSTEM.some((folder) => isWithin(folder, target));
const realHome = (env: Environment) => follow(env.HOME ?? "/")?.real ?? "/";

export interface Toolchains {
  paths: string[];
  /** The .git folders directly inside those paths. They are shown empty. */
  gitFolders: string[];
}

/** Every file and folder to let in for the programs on PATH, for SHELL, for Node and for what the dependencies point to. */
export function toolchainsOf(env: Environment, dependencies: readonly Dependency[]): Toolchains {
  const home = realHome(env);
  const found = new Set<string>();
  const seen = new Set<string>();

  function addProgram(file: string): void {
    const { real, links = [] } = follow(file) ?? {};
    if (!real || seen.has(file) || isFolder(real)) return;
    seen.add(file);
    const isShown = (each: string) => isSystem(each) || found.has(path.dirname(each));
    if (!isShown(real) || !links.every((link) => isShown(link.path))) found.add(file);
    if (isSystem(real)) return;
    for (const each of installationOf(path.dirname(real), home)) found.add(each);
    const interpreter = interpreterOf(real);
    if (interpreter && path.isAbsolute(interpreter)) addProgram(interpreter);
  }
  function addFolder(folder: string): void {
    const real = follow(folder)?.real;
    if (!real || seen.has(real) || !isFolder(real)) return;
    seen.add(real);
    const isShown = !isWithin(real, home);
    if (isShown) for (const each of [folder, ...installationOf(real, home)]) found.add(each);
    for (const program of programsIn(real, isSystem(real))) addProgram(program);
  }

  for (const folder of [path.dirname(process.execPath), ...searchPath(env)]) addFolder(folder);
  // Agents run their commands in the user's shell, which need not be on PATH.
  for (const shell of pathsIn([env.SHELL ?? ""], env)) addProgram(shell);
  for (const dependency of dependencies) {
    const folder = path.join(dependency.root, dependency.path);
    for (const venv of [
      folder,
      ...(/\.[tn]ox$/.test(folder) ? namesIn(folder).map((name) => path.join(folder, name)) : []),
    ])
      if (existsSync(path.join(venv, "pyvenv.cfg"))) addProgram(path.join(venv, "bin/python"));
    for (const linked of packagesLinkedFrom(folder)) {
      const real = follow(linked)?.real;
      if (real && !isWithin(dependency.root, real) && !isWithin(real, home)) found.add(linked);
    }
  }
  const gitFolders = [...found].filter(hasGitFolder).map((folder) => path.join(folder, ".git"));
  return { paths: [...found].flatMap(withoutSecrets), gitFolders };
}

/** The programs of a folder on PATH that may lead elsewhere. Of the system's own, only a link out of the folder can. */
function programsIn(folder: string, isOfSystem: boolean): string[] {
  try {
    return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
      const file = `${folder}/${entry.name}`;
      if (entry.isSymbolicLink()) return isOfSystem && !/^\/|\.\.\/\.\./.test(readlinkSync(file)) ? [] : file;
      return !isOfSystem && (tryLstat(file)?.mode ?? 0) & 0o111 ? file : [];
    });
  } catch {
    return [];
  }
}

/** Installers that update a program by themselves keep each version in a folder, as in ~/.codex/packages/standalone/releases/1.2. */
function versionFolderOf(target: string, home: string): string | undefined {
  const [version] = /^\.[^./].*\/(versions|releases)\/[^/]+/.exec(path.relative(home, target)) ?? [];
  return version && path.join(home, version);
}

/** The version that a program's link on PATH leads to now. It may have been updated since the run began. */
export function versionOnPath(name: string, env: Environment): string[] {
  const file = findProgram(name, env);
  const real = file && follow(file)?.real;
  const version = real && versionFolderOf(real, realHome(env));
  return file && version ? [file, ...withoutSecrets(version)] : [];
}

/** The virtual environment that a program is in, with its Python. Without it, the program would run on other packages. */
export function virtualEnvironmentOf(program: string, env: Environment): string[] {
  const home = realHome(env);
  const venv = follow(path.dirname(path.dirname(program)))?.real;
  if (!venv || isWithin(venv, home) || !existsSync(path.join(venv, "pyvenv.cfg"))) return [];
  const python = path.join(venv, "bin/python");
  const real = follow(python)?.real;
  return [venv, python, ...(real ? installationOf(path.dirname(real), home) : [])].flatMap(withoutSecrets);
}

/** What the programs in a folder are installed with. A project or a settings folder is never taken whole. */
function installationOf(folder: string, home: string): string[] {
  const [whole] = /^\/opt\/[^/]+|^.*?\/node_modules(?=\/|$)/.exec(folder) ?? [];
  if (whole && !isWithin(whole, home)) return [whole];
  const version = versionFolderOf(folder, home);
  if (version) return [version];
  const prefix = path.dirname(folder);
  // Shims start a version manager, such as pyenv or asdf, which keeps its toolchains and its choice of one beside them.
  const isManager = ["versions", "installs"].some((name) => isFolder(path.join(prefix, name)));
  if (path.basename(folder) === "shims" && isManager && !isWithin(prefix, home)) return [prefix];
  if (!/^s?bin$/.test(path.basename(folder)) || isSystem(folder) || isWithin(folder, home)) return [];
  const parts = INSTALLED_PARTS.map((name) => path.join(prefix, name)).filter(isFolder);
  if (isWithin(prefix, home)) return [folder];
  const isSettings = path.dirname(prefix) === home && path.basename(prefix).startsWith(".");
  if (isSettings || isInProject(prefix, home)) return [folder, ...parts];
  // An unpacked CMake has no libraries, only its modules.
  return parts.length > 0 ? [prefix] : [folder, path.join(prefix, "share")];
}

/** Whether a folder is part of a git repository below home. A virtual environment in one is still an installation. */
function isInProject(folder: string, home: string): boolean {
  if (isWithin(folder, home) || existsSync(path.join(folder, "pyvenv.cfg"))) return false;
  return existsSync(path.join(folder, ".git")) || isInProject(path.dirname(folder), home);
}

/** The folders of packages that were installed as links, as by `npm link` and `pip install -e`. */
export function packagesLinkedFrom(folder: string): string[] {
  const inside = (parent: string, test: RegExp) =>
    namesIn(parent).flatMap((name) => (test.test(name) ? path.join(parent, name) : []));
  if (path.basename(folder) === "node_modules") {
    const packages = [folder, ...inside(folder, /^@/)].flatMap((each) => inside(each, /^[^.@]/));
    return packages.filter((each) => tryLstat(each)?.isSymbolicLink());
  }
  const pointers = inside(path.join(folder, "lib"), /^(python|pypy)/).flatMap((lib) =>
    inside(path.join(lib, "site-packages"), /\.pth$/),
  );
  return pointers.flatMap((file) =>
    readFileSync(file, "utf8")
      .split(/\r?\n/)
      .filter((line) => path.isAbsolute(line)),
  );
}

const hasGitFolder = (folder: string) => !isSystem(folder) && tryLstat(path.join(folder, ".git"))?.isDirectory();

/**
 * A folder, or else its entries one by one, if that leaves out a secret. A clone such as pyenv's stays whole, because
 * hiding its .git takes one mount and listing the rest takes dozens.
 */
function withoutSecrets(target: string): string[] {
  const names = isSystem(target) ? [] : namesIn(target);
  const isSecret = (name: string) =>
    hasSecretName(name) && !((tryLstat(path.join(target, name))?.mode ?? 0) & 0o111 && !name.startsWith("."));
  const isWhole = names.every((name) => !isSecret(name) || (name === ".git" && hasGitFolder(target)));
  return isWhole ? [target] : names.flatMap((name) => (isSecret(name) ? [] : path.join(target, name)));
}

/** The program that a script's `#!` line starts, directly or through `env`. */
export const interpreterOf = (file: string): string | undefined =>
  orUndefined(() => /^#!\s*(?:\S*\/env\s+(?:-S\s+)?)?([^\s\0]+)/.exec(readAtMost(file, 256).toString())?.[1]);
