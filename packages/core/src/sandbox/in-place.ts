// Seatbelt cannot show a private folder as /tmp or as the home folder, so tools have to be told where those are.
import { rmSync, symlinkSync } from "node:fs";
import { sha256 } from "../system/sha256.ts";
import type { Link } from "./policy.ts";

/** A short name for the temporary folder. A socket's path may be 103 bytes at most on macOS. Every check gets the same name. */
export function linkShortly(tmp: string): Link {
  const link = { path: `/tmp/bl-${sha256(tmp).slice(0, 12)}`, target: tmp };
  rmSync(link.path, { force: true });
  symlinkSync(link.target, link.path);
  return link;
}

/** For the tools that ignore TMPDIR or HOME. `env` is what commands get so far. */
export function inPlaceVariables(env: Record<string, string>, tmp: string): Record<string, string> {
  const java = [
    `-Djava.io.tmpdir=${tmp}`,
    `"-Duser.home=${env.HOME}"`,
    // Seatbelt's localhost leaves out ::ffff:127.0.0.1, which is what Java's dual-stack sockets use.
    "-Djava.net.preferIPv4Stack=true",
  ];
  return {
    // Where zsh writes here-documents.
    TMPPREFIX: `${tmp}/zsh`,
    JAVA_TOOL_OPTIONS: [...java, env.JAVA_TOOL_OPTIONS ?? []].flat().join(" "),
    ...(process.platform === "darwin" && {
      // The user's own caches of these say which programs to run, so no command may write to them.
      xcrun_db: `${env.HOME}/.xcrun_db`,
      CLANG_MODULE_CACHE_PATH: `${env.HOME}/.clang-modules`,
      // Codex and other Rust programs would ask the keychain for the root certificates.
      SSL_CERT_FILE: env.SSL_CERT_FILE ?? "/etc/ssl/cert.pem",
    }),
  };
}
