// From Ubuntu 23.10, a program can use a user namespace only if an AppArmor profile allows it.
import { existsSync, readFileSync, realpathSync } from "node:fs";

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
