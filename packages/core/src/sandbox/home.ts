// A command's home folder is empty, private and writable. Toolchains and package stores are let into it.

import { existsSync, mkdirSync, readlinkSync, symlinkSync, writeFileSync } from "node:fs";
import path from "node:path";
import { isFolder, isWithin, makeRealFolder, namesIn, removeAll, textOrNothing, tryLstat } from "../system/disk.ts";
import { type Environment, findProgram, searchPath } from "../system/environment.ts";
import { memoize } from "../system/memoize.ts";
import type { Directory } from "../workspace/directory.ts";
import type { Link, Policy } from "./policy.ts";
import { type Sandbox, usesMounts } from "./sandbox.ts";
import { pathsInSettings, withoutCredentials } from "./settings-files.ts";
import { gradleModulesOf, type PackageStore, settingsFilesOf, storesOf, userFolders } from "./stores.ts";
import { pathsIn } from "./variables.ts";
import { follow } from "./visibility.ts";

export interface Home extends Pick<Policy, "private" | "overlays"> {
  /** What has to be readable. */
  paths: string[];
  /** The variables that have to differ from the user's. */
  env: Record<string, string>;
}

interface HomeRequest {
  env: Environment;
  hasHeldOut: boolean;
  /** The directory where the setup command ran, whose downloads are wanted here. */
  setup?: Directory;
  /** True for the setup command itself. */
  installs?: boolean;
  /** The paths given with --share. Each takes the place of a private copy. */
  shared: readonly string[];
}

const LARGEST_SETTINGS = 1024 * 1024;

/** The real path of something that may not exist yet. */
const realOf = (target: string): string =>
  follow(target)?.real ?? path.join(realOf(path.dirname(target)), path.basename(target));

// Neither writes what is already right, since the next check has to copy again whatever was written in a home folder.
function putLink(at: string, target: string): void {
  if (tryLstat(at)?.isSymbolicLink() && readlinkSync(at) === target) return;
  removeAll(at);
  symlinkSync(target, at);
}

function putFile(at: string, text: string): void {
  const stats = tryLstat(at);
  if (stats?.isFile() && stats.size === Buffer.byteLength(text) && textOrNothing(at) === text) return;
  removeAll(at);
  writeFileSync(at, text, { flag: "wx" });
}

export type HomeLayout = ReturnType<typeof homeLayout>;

/** Where the user's folders and stores go in the sandbox. It is the same for every command of a run. */
export function homeLayout(sandbox: Sandbox, env: Environment) {
  const folders = Object.entries(userFolders(env)).filter(([, folder]) => folder !== "/");
  const stores = storesOf(env);
  const isMounted = usesMounts(sandbox);
  const hasOverlays = isMounted && sandbox.overlays;
  const { GRADLE_USER_HOME: gradleHome } = userFolders(env);
  const gradleModules = gradleModulesOf(env);
  // Gradle must write to its own downloads, so the user's can be shown read-only only if it has another home.
  const movesGradle = isMounted && !hasOverlays && isFolder(gradleModules);
  const placeOf = memoize((target) => {
    if (movesGradle && isWithin(gradleHome, target))
      return path.join(realOf(gradleHome), "sandbox", path.relative(gradleHome, target));
    // Under bubblewrap, the links in a path are shown as they are, so what counts is where it leads.
    return isMounted ? realOf(target) : target;
  });
  /** The user's paths for the folders that tools write to. Each may lead through a link. */
  const written = [
    ...folders.map(([, folder]) => folder),
    ...stores.flatMap((each) => (each.kind === "toolchain" ? [] : each.path)),
  ];
  const settingsFiles = settingsFilesOf(env);
  return {
    folders,
    stores,
    settingsFiles,
    written,
    placeOf,
    isMounted,
    hasOverlays,
    gradleHome,
    gradleModules,
    movesGradle,
  };
}

/** Makes the private folders of a directory ready for a turn or a check. What earlier ones wrote there stays. */
export function prepareHome(directory: Directory, layout: HomeLayout, request: HomeRequest): Home {
  const { env, shared } = request;
  const { folders, stores, written, placeOf, isMounted, hasOverlays, gradleHome, gradleModules, movesGradle } = layout;
  const own = (target: string) => path.join(directory.privateDir, target);
  mkdirSync(directory.privateDir, { recursive: true });
  function makeFolder(target: string): string {
    makeRealFolder(directory.privateDir, target.slice(1) || ".");
    return own(target);
  }
  function makeLink({ path: at, target }: Link) {
    makeFolder(path.dirname(at));
    putLink(own(at), target);
  }
  const places = [...new Set(written.map(placeOf))].filter((each) => !isWithin(directory.root, each));
  const outermost = places.filter((each) => !places.some((other) => other !== each && isWithin(other, each)));
  const home: Home = {
    private: outermost.map((at) => ({ at, dir: makeFolder(at) })),
    overlays: [],
    paths: [],
    env: {},
  };
  if (!isMounted) {
    for (const [name, folder] of folders) if (name === "HOME" || env[name]) home.env[name] = own(folder);
    for (const name of ["GOCACHE", "GOMODCACHE"]) if (env[name]) home.env[name] = own(env[name]);
  }

  // Java finds a home by the user's account, not by HOME.
  if (!isMounted && isFolder(gradleHome)) home.env.GRADLE_USER_HOME = own(gradleHome);
  if (movesGradle) home.env.GRADLE_USER_HOME = placeOf(gradleHome);
  // Mise asks before it reads a project's settings. They can do nothing here that the command itself cannot.
  if (findProgram("mise", env) || searchPath(env).some((folder) => folder.endsWith("mise/shims")))
    home.env.MISE_TRUSTED_CONFIG_PATHS = directory.root;

  /** Shows `source` read-only where commands look for it. */
  function show(source: string, at: string) {
    home.paths.push(source);
    if (!isMounted || realOf(source) !== at) makeLink({ path: at, target: source });
  }
  for (const store of stores) {
    const at = placeOf(store.path);
    const layers = layersOf(store, at, request);
    const [top] = layers.slice(-1);
    if (!top || isWithin(directory.root, at)) continue;
    if (store.kind !== "toolchain" && hasOverlays) {
      home.overlays.push(directory.overlay(layers, makeFolder(at), at));
    } else if (store.kind === "toolchain" || (store.kind === "packages" && !request.installs)) {
      const source = top === at ? store.path : top;
      for (const entry of entriesAt(top, store.depth)) show(path.join(source, entry), path.join(at, entry));
    } else if (store.path === gradleModules && !request.installs) {
      home.paths.push(top);
      home.env.GRADLE_RO_DEP_CACHE = path.dirname(top);
    }
  }

  /** Settings may name a cache by its full path, where no command can write unless a private one is mounted there. */
  const withOwnCaches = (text: string) =>
    stores
      .filter(({ kind }) => kind === "cache")
      .reduce((result, store) => result.replaceAll(store.path, () => own(store.path)), text);
  for (const file of layout.settingsFiles.filter(existsSync)) {
    const size = tryLstat(follow(file)?.real ?? "")?.size;
    if (size === undefined || size > LARGEST_SETTINGS || isFolder(file) || shared.includes(file)) continue;
    const at = path.join(placeOf(path.dirname(file)), path.basename(file));
    makeFolder(path.dirname(at));
    const text = withoutCredentials(file, textOrNothing(file));
    putFile(own(at), isMounted ? text : withOwnCaches(text));
    home.paths.push(...pathsIn(pathsInSettings(text), env));
  }

  // Where a private folder is not at the user's own path, tools look there for what was shared.
  const moved = isMounted ? (movesGradle ? [gradleHome] : []) : folders.map(([, folder]) => folder);
  for (const each of shared) {
    const isShown = home.paths.some((folder) => isWithin(folder, each));
    if (!isShown && moved.some((folder) => folder !== each && isWithin(folder, each)))
      makeLink({ path: placeOf(each), target: each });
  }
  return home;
}

/** The paths that lie `depth` levels down in a folder, less lock files. At depth 0 that is the folder itself. */
function entriesAt(folder: string, depth = 0): string[] {
  if (depth === 0) return ["."];
  return namesIn(folder)
    .filter((name) => !/\.(lck|lock)$/.test(name) && !tryLstat(path.join(folder, name))?.isSymbolicLink())
    .flatMap((name) => entriesAt(path.join(folder, name), depth - 1).map((inner) => path.join(name, inner)));
}

/** The folders that fill a store: the user's own, and then what the setup command downloaded. */
function layersOf(
  { path: original, kind, isCompiled }: PackageStore,
  at: string,
  { setup, hasHeldOut }: HomeRequest,
): string[] {
  if (kind === "state") return [];
  const downloaded = setup && kind !== "toolchain" && path.join(setup.privateDir, at);
  const isFilled = downloaded && follow(downloaded)?.real === downloaded && namesIn(downloaded).length > 0;
  return [
    ...(isFolder(original) && !(isCompiled && hasHeldOut) ? [realOf(original)] : []),
    ...(isFilled ? [downloaded] : []),
  ];
}

/**
 * Makes each mount point and link that lies in a folder that commands can write to. Bubblewrap would follow whatever
 * link an earlier command had left there. Returns the policy without the links that were made.
 */
export function withMountPoints(policy: Policy): Policy {
  const writable = [{ dir: policy.tmp, at: "/tmp" }, ...policy.private, { dir: policy.tree, at: policy.root }];
  const covers = [
    ...policy.readable,
    ...policy.hidden,
    ...policy.overlays.flatMap(({ at }) => (at === policy.root ? [] : at)),
  ];
  function backingOf(target: string): { dir: string; relative: string } | undefined {
    const isAbove = (folder: string) => folder !== target && isWithin(folder, target);
    const [nearest] = writable.filter(({ at }) => isAbove(at)).sort((a, b) => b.at.length - a.at.length);
    if (!nearest || covers.some((each) => isAbove(each) && isWithin(nearest.at, each))) return undefined;
    return { dir: nearest.dir, relative: path.relative(nearest.at, target) };
  }
  // These need not exist on the machine.
  const folders = [policy.root, ...[...policy.private, ...policy.overlays].map(({ at }) => at)];
  function clear(target: string): string | undefined {
    const backing = backingOf(target);
    if (!backing) return undefined;
    makeRealFolder(backing.dir, path.dirname(backing.relative));
    const point = path.join(backing.dir, backing.relative);
    const stats = tryLstat(point);
    if (stats && (folders.includes(target) || isFolder(target) ? !stats.isDirectory() : !stats.isFile()))
      removeAll(point);
    return point;
  }
  for (const each of [...covers, ...folders, ...policy.devices, ...policy.writable]) clear(each);
  const links = policy.links.filter((link) => {
    const point = clear(link.path);
    if (!point) return true;
    putLink(point, link.target);
    return false;
  });
  return { ...policy, links };
}
