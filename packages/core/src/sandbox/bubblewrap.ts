import { existsSync, readFileSync, realpathSync } from "node:fs";
import { depthOf, type Policy } from "./policy.ts";

/** Translates a policy into bubblewrap's arguments. They work with 0.4 and later; overlays need 0.11. */
export function bubblewrapArgs(policy: Policy): string[] {
  const mount = (at: string, ...args: string[]) => ({ at, args: [...args, at] });
  const isTreeOverlaid = policy.overlays.some(({ at }) => at === policy.root);
  const own = [{ dir: policy.tmp, at: "/tmp" }, ...policy.private];
  const mounts = [
    ...own.map(({ dir, at }) => mount(policy.inPlace ? dir : at, "--bind", dir)),
    ...policy.hidden.map((path) => mount(path, "--tmpfs")),
    ...(policy.emptyReadOnly ?? []).map((path) => mount(path, "--tmpfs", path, "--remount-ro")),
    // What was there a moment ago may be another program's temporary file.
    ...policy.readable.map((path) => mount(path, "--ro-bind-try", path)),
    ...policy.devices.map((path) => mount(path, "--dev-bind-try", path)),
    ...policy.links.map(({ path, target }) => mount(path, "--symlink", target)),
    ...policy.writable.map((path) => mount(path, "--bind", path)),
    ...(isTreeOverlaid ? [] : [mount(policy.root, "--bind", policy.tree)]),
    ...policy.overlays.map(({ lower, upper, work, at }) =>
      mount(at, ...lower.flatMap((layer) => ["--overlay-src", layer]), "--overlay", upper, work),
    ),
  ];
  return [
    "--unshare-all",
    ...(policy.network ? ["--share-net"] : []),
    // Together with the private PIDs, this ends every process when the command or the engine ends.
    "--die-with-parent",
    "--new-session",
    // Root could otherwise remount a read-only folder.
    ...["--cap-drop", "ALL"],
    ...["--dev", "/dev", "--proc", "/proc", "--dir", "/run"],
    ...(policy.inPlace ? ["--dir", "/tmp", "--dir", "/var/tmp"] : ["--tmpfs", "/var/tmp"]),
    // A later mount covers an earlier one, so the deepest must come last.
    ...mounts.sort((a, b) => depthOf(a.at) - depthOf(b.at)).flatMap(({ args }) => args),
    ...["--remount-ro", "/", "--chdir", policy.cwd],
  ];
}

/** From Ubuntu 23.10, a program can use a user namespace only if an AppArmor profile allows it. */
const RESTRICTION = "/proc/sys/kernel/apparmor_restrict_unprivileged_userns";
const PROFILE_FILE = "/etc/apparmor.d/bwrap";

/** What to do about a bubblewrap that does not start. It is one line, as messages are, and names the real program. */
export function namespaceAdvice(program: string, restriction = RESTRICTION): string {
  if (!existsSync(restriction) || readFileSync(restriction, "utf8").trim() !== "1")
    return "It needs user namespaces, which many containers forbid";
  const profile = `abi <abi/4.0>, profile bwrap ${JSON.stringify(realpathSync(program))} flags=(unconfined) { userns, }`;
  const quoted = `'${profile.replaceAll("'", "'\\''")}'`;
  const command = `echo ${quoted} | sudo tee ${PROFILE_FILE} && sudo apparmor_parser --replace ${PROFILE_FILE}`;
  return `AppArmor denies it user namespaces. Run \`${command}\` once to allow them`;
}
