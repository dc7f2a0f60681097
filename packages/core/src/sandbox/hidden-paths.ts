// All that the user's shell can see and a sandboxed command cannot, as paths that --share would take.
import { readdirSync } from "node:fs";
import path from "node:path";
import { isFolder, isWithin, namesIn, tryLstat } from "../system/disk.ts";
import type { Environment } from "../system/environment.ts";
import { orUndefined } from "../system/errors.ts";
import { storesOf, userFolders } from "./stores.ts";
import { follow, SYSTEM } from "./visibility.ts";

const DEVICES = /^(kvm|fuse|dri|snd|net|nvidia.*|kfd)$/;
/** Each is a mount, and bubblewrap takes only so many arguments. In a large folder, sockets and new files come first. */
const MOST_IN_FOLDER = 150;

/** The entries of a folder, with those that are likeliest to matter first. */
export function likeliestIn(folder: string): string[] {
  function rank(file: string) {
    const stats = tryLstat(file);
    return stats?.isSocket() ? Number.MAX_SAFE_INTEGER : (stats?.mtimeMs ?? 0);
  }
  return namesIn(folder)
    .map((name) => path.join(folder, name))
    .map((file) => ({ file, rank: rank(file) }))
    .sort((a, b) => b.rank - a.rank)
    .slice(0, MOST_IN_FOLDER)
    .map(({ file }) => file);
}

const socketsIn = (folder: string): string[] =>
  (orUndefined(() => readdirSync(folder, { withFileTypes: true })) ?? [])
    .filter((entry) => entry.isSocket())
    .slice(0, MOST_IN_FOLDER)
    .map(({ name }) => path.join(folder, name));

/** The sockets in a folder, and in the folders directly inside it. */
const socketsNear = (folder: string): string[] =>
  likeliestIn(folder).flatMap((entry) => {
    const stats = tryLstat(entry);
    return stats?.isSocket() ? entry : stats?.isDirectory() ? socketsIn(entry) : [];
  });

/** `own` are the checkout and our own folders. A folder that commands write in is listed by its entries. */
export function hiddenPaths(env: Environment, own: readonly string[]): string[] {
  const real = (paths: string[]) => paths.flatMap((each) => follow(each)?.real ?? []);
  const accounted = [...SYSTEM, "/proc", "/dev", ...real([...own, ...storesOf(env).map((store) => store.path)])];
  const temporary = real(["/tmp", "/var/tmp"]);
  const written = [...real(Object.values(userFolders(env))), ...temporary];
  const under = (folder: string): string[] =>
    likeliestIn(folder).flatMap((entry) => {
      if (accounted.includes(entry)) return [];
      const target = follow(entry)?.real;
      const isListedByEntry = target === undefined || [...written, ...accounted].some((each) => isWithin(target, each));
      // Tests come back to their own temporary folders, and must find them writable.
      if (!isListedByEntry) return temporary.includes(folder) && isFolder(entry) ? socketsNear(entry) : entry;
      return target === entry && isFolder(entry) ? under(entry) : [];
    });
  const devices = namesIn("/dev").flatMap((name) => (DEVICES.test(name) ? `/dev/${name}` : []));
  // The cut-off in a large folder may have left these out.
  return [...new Set([...["/", ...written].flatMap(under), ...devices])];
}
