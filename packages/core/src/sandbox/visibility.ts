// What of the machine a sandboxed command sees: the system's own folders, and what was let in. Nothing else is there.
import { readlinkSync } from "node:fs";
import path from "node:path";
import { isFolder, isWithin, tryLstat } from "../system/disk.ts";
import { depthOf, type Link, type Policy } from "./policy.ts";

export const SYSTEM = [
  ...["/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/libx32", "/etc", "/sys", "/nix", "/gnu", "/snap"],
  ...["/var/lib/gems", "/var/lib/ca-certificates", "/var/lib/alternatives", "/var/cache/fontconfig"],
  // On many systems a link into /run.
  "/etc/resolv.conf",
];

/** Root owns these, and a run as root could read them. */
const PRIVATE_IN_SYSTEM = ["/etc/ssh", "/etc/ssl/private", "/etc/pki/tls/private"];

/** Seatbelt starts from a machine that is all readable. These are where people keep things. */
const PRIVATE_ON_MAC = ["/Users", "/Volumes", "/opt", "/private/tmp", "/private/var/folders", "/private/var/root"];

const MOST_LINKS = 40;

/** Where a path leads, and the links on the way. Undefined if it leads nowhere. */
export function follow(target: string): { real: string; links: Link[] } | undefined {
  const links: Link[] = [];
  const rest = target.split("/");
  let real = "/";
  for (let name = rest.shift(); name !== undefined; name = rest.shift()) {
    const next = path.join(real, name);
    const stats = tryLstat(next);
    if (!stats || links.length > MOST_LINKS) return undefined;
    if (!stats.isSymbolicLink()) {
      real = next;
      continue;
    }
    const link = { path: next, target: readlinkSync(next) };
    links.push(link);
    rest.unshift(...link.target.split("/"));
    if (path.isAbsolute(link.target)) real = "/";
  }
  return { real, links };
}

export interface Wanted {
  /** Toolchains and stores. None is let in from a secret folder, or from under the tree. */
  paths: readonly string[];
  /** What a plugin or the engine says that its commands need. It is let in from a secret folder too. */
  reads: readonly string[];
  /** Paths of which only the links on the way are wanted. */
  names?: readonly string[];
  /** Sockets and devices of the checkout given with --share. They are shown inside the tree. */
  inTree: readonly string[];
  /** Our own records, keys and trees, and the loop's source. */
  secret: readonly string[];
  /** Folders in whose place a private one is shown. */
  replaced: readonly string[];
  /** True if those private folders are elsewhere, so that nothing covers the user's. */
  inPlace?: boolean;
  /** Where the tree appears. It covers whatever is really there. */
  root: string;
}

export type Visible = Pick<Policy, "hidden" | "readable" | "devices" | "links">;

export function visibility({ paths, reads, names = [], inTree, secret, replaced, inPlace, root }: Wanted): Visible {
  const isMac = process.platform === "darwin";
  const found = (some: readonly string[]) =>
    [...new Set(some)]
      .flatMap((each) => (path.isAbsolute(each) && follow(each)) || [])
      .filter(({ real }) => !isWithin(root, real));
  const secrets = found([...secret, ...PRIVATE_IN_SYSTEM]).map(({ real }) => real);
  const wanted = [
    ...found([...(isMac ? [] : SYSTEM), ...paths]).filter(({ real }) => !secrets.some((each) => isWithin(each, real))),
    ...found(reads),
  ];

  // Each path is looked up in what has been decided for the folders above it.
  const isShownBy = new Map<string, boolean>([["/", isMac]]);
  function isShown(target: string): boolean {
    return isShownBy.get(target) ?? isShown(path.dirname(target));
  }
  const covers = ["/tmp", "/dev", "/proc", "/var/tmp", root, ...(inPlace ? [] : replaced)];
  const rules = [
    ...covers.map((at) => ({ at, rule: "cover" })),
    ...[...secrets, ...(isMac ? PRIVATE_ON_MAC : []), ...(inPlace ? replaced : [])]
      .filter(isFolder)
      .map((at) => ({ at, rule: "hide" })),
    ...wanted.map(({ real }) => ({ at: real, rule: "show" })),
  ].sort((a, b) => depthOf(a.at) - depthOf(b.at));
  const [hidden, shown]: [string[], string[]] = [[], [...inTree]];
  for (const { at, rule } of rules) {
    if (rule === "cover" && isMac) continue;
    if (rule === "hide" && isShown(at)) hidden.push(at);
    if (rule === "show" && !isShown(at)) shown.push(at);
    isShownBy.set(at, rule === "show");
  }
  const links = new Map([...wanted, ...found(names)].flatMap((each) => each.links).map((link) => [link.path, link]));
  const isDevice = (each: string) => isWithin("/dev", each) || Boolean(tryLstat(each)?.isCharacterDevice());
  return {
    hidden,
    readable: shown.filter((each) => !isDevice(each)),
    devices: shown.filter(isDevice),
    links: [...links.values()].filter(
      (link) => !isShown(link.path) && ![root, "/dev", "/proc"].some((each) => isWithin(each, link.path)),
    ),
  };
}
