// The processes of a command. A sandbox gives them a session of their own, so no process group holds them all.

import { namesIn, textOrNothing } from "../disk.ts";
import { execSync } from "../exec.ts";

export interface Process {
  pid: number;
  parent: number;
  group: number;
}

export function listProcesses(): Process[] {
  if (process.platform !== "linux")
    return ps("-axo", "pid=,ppid=,pgid=").map(([pid = 0, parent = 0, group = 0]) => ({ pid, parent, group }));
  return namesIn("/proc").flatMap((name) => {
    const stat = /^\d/.test(name) ? textOrNothing(`/proc/${name}/stat`) : "";
    // The program's name comes before these, in brackets, and may hold anything.
    const [, , parent, group] = stat.slice(stat.lastIndexOf(")")).split(" ", 4);
    return stat ? { pid: Number(name), parent: Number(parent), group: Number(group) } : [];
  });
}

/** A command's process group and all that descends from it, parents first. */
export function treeOf(leader: number, all: readonly Process[]): number[] {
  const children = new Map<number, number[]>();
  for (const { pid, parent } of all) children.get(parent)?.push(pid) ?? children.set(parent, [pid]);
  const tree = new Set([leader, ...all.flatMap(({ pid, group }) => (group === leader ? pid : []))]);
  for (const pid of tree) for (const child of children.get(pid) ?? []) tree.add(child);
  return [...tree];
}

/** The rows of numbers that `ps` prints. */
export function ps(...args: string[]): number[][] {
  const { stdout } = execSync("/bin/ps", args);
  return (stdout ?? "").split("\n").flatMap((line) => (line.trim() ? [line.trim().split(/\s+/).map(Number)] : []));
}
