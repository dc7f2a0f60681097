import { existsSync } from "node:fs";
import path from "node:path";
import { findProject, grantTrust, lapseOf, listTrust, revokeTrust } from "@bounded-loops/core/internal";
import { EXIT, type ExitCode } from "../exit.ts";
import { userFolders } from "../hooks/conversation.ts";
import { findRoot, rootOf } from "../hooks/trust.ts";
import type { CommonOptions } from "../locate.ts";
import { table } from "../terminal/layout.ts";
import { answer } from "../terminal/print.ts";

export function trust(dir: string, options: CommonOptions): ExitCode {
  const { root, until } = grantTrust(userFolders(), rootOf(dir));
  // A repository can hold a project of its own in a subfolder.
  const project = findProject(dir, process.env);
  if (project.root !== root) grantTrust(project, project.root);
  answer(options, { subcommand: "trust", root, until }, () => [
    `Trusted ${root} until ${until.slice(0, 10)}: its config.toml may give access as it now stands, and an editor's hooks may run gates there.`,
    "To take that back: bl trust revoke",
  ]);
  return EXIT.done;
}

export function revoke(dir: string, options: CommonOptions): ExitCode {
  const root = findRoot(dir) ?? path.resolve(dir);
  const roots = new Set([root, ...(existsSync(dir) ? [findProject(dir, process.env).root] : [])]);
  const revoked = [...roots].map((each) => revokeTrust(userFolders(), each)).includes(true);
  answer(options, { subcommand: "trust revoke", root, revoked }, () => [
    revoked ? `${root} is no longer trusted.` : `${root} was not trusted.`,
  ]);
  return EXIT.done;
}

export function list(options: CommonOptions): ExitCode {
  const trusted = listTrust(userFolders()).map((each) => ({
    root: each.root,
    until: each.until,
    lapsed: lapseOf(each) ?? null,
  }));
  const rows = trusted.map(({ root, until, lapsed }) => [root, lapsed ? `lapsed: ${lapsed}` : until.slice(0, 10)]);
  answer(options, { subcommand: "trust list", trusted }, () =>
    rows.length > 0 ? table(["REPOSITORY", "UNTIL"], rows) : ["No repository is trusted."],
  );
  return EXIT.done;
}
