// A variable or an argument may name a file that the command needs. Not everything that one names is let in.
import path from "node:path";
import { isWithin } from "../system/disk.ts";
import { type Environment, searchPath } from "../system/environment.ts";
import { isSpecial } from "../workspace/deps/shares.ts";
import { storesOf, userFolders } from "./stores.ts";
import { follow } from "./visibility.ts";

/** Credentials, and agents' logins and transcripts. Only --share lets one in; a runner hands its agent what it needs. */
const PRIVATE_IN_HOME = [
  ...[".ssh", ".gnupg", ".aws", ".azure", ".kube", ".docker", ".netrc", ".git-credentials", ".bounded-loops"],
  ...[".claude", ".claude.json", ".codex", ".gemini", ".hermes", ".local/share/opencode", ".config/opencode"],
];
const PRIVATE_BY_VARIABLE = [
  "CLAUDE_CONFIG_DIR",
  "CODEX_HOME",
  "HERMES_HOME",
  "GNUPGHOME",
  "KUBECONFIG",
  "XDG_RUNTIME_DIR",
  "TMPDIR",
];

/** The paths among these values, less the folders that have rules of their own, and sockets. */
export function pathsIn(values: readonly string[], env: Environment): string[] {
  const folders = userFolders(env);
  const real = (paths: (string | undefined)[]) => paths.flatMap((each) => (each && follow(each)?.real) || []);
  const given = values
    .flatMap((value) => value.split(path.delimiter))
    .filter((each) => path.isAbsolute(each) && !searchPath(env).includes(each));
  if (given.length === 0) return [];
  const written = storesOf(env).flatMap((store) => (store.kind === "toolchain" ? [] : store.path));
  const whole = real([
    ...Object.values(folders),
    ...written,
    ...PRIVATE_BY_VARIABLE.map((name) => env[name]),
    "/tmp",
    "/run",
    "/dev",
    "/proc",
  ]);
  const privates = real(PRIVATE_IN_HOME.map((name) => path.join(folders.HOME, name)));
  return given.filter((each) => {
    const [target] = real([each]);
    if (!target || isSpecial(target) || ["/dev", "/proc"].some((folder) => isWithin(folder, target))) return false;
    return !whole.some((folder) => isWithin(target, folder)) && !privates.some((folder) => isWithin(folder, target));
  });
}
