import { existsSync, realpathSync } from "node:fs";
import path from "node:path";
import { someOf } from "@bounded-loops/core/internal/model";
import { lapseOf, listTrust, revokeTrust, trustProject } from "@bounded-loops/core/internal/prepare";
import { findProject, userFolders } from "@bounded-loops/core/internal/system";
import { findRoot, rootOf } from "../hooks/trust.ts";
import type { CommonOptions } from "../locate.ts";
import { table } from "../terminal/layout.ts";
import { printResult } from "../terminal/print.ts";

export async function trust(dir: string, options: CommonOptions): Promise<void> {
  // A folder that has a config, or packages that may be plugins, needs no repository.
  const isProject = [".bounded-loops", "node_modules"].some((name) => existsSync(path.join(dir, name)));
  const root = isProject ? (findRoot(dir) ?? realpathSync(dir)) : rootOf(dir);
  // A repository can hold a project of its own in a subfolder.
  const project = findProject(dir, process.env);
  const granted = await Promise.all(
    [...new Set([root, project.root])].map((each) => trustProject(userFolders(), each)),
  );
  const until = granted[0]?.until ?? "";
  const files = granted.flatMap((each) => Object.keys(each.files)).map((file) => path.relative(root, file));
  printResult(options, { subcommand: "trust", root, until, files }, () => [
    `Trusted ${root} until ${until.slice(0, 10)}: its current config.toml applies in full, and an editor's hooks may run gates there.`,
    ...(files.length > 0 ? [`That config runs ${someOf(files)}. A change to any of those ends the trust.`] : []),
    "To undo: bl trust revoke",
  ]);
}

export function revoke(dir: string, options: CommonOptions): void {
  const root = findRoot(dir) ?? path.resolve(dir);
  const roots = new Set([root, ...(existsSync(dir) ? [findProject(dir, process.env).root] : [])]);
  const revoked = [...roots].map((each) => revokeTrust(userFolders(), each)).includes(true);
  printResult(options, { subcommand: "trust revoke", root, revoked }, () => [
    revoked ? `${root} is no longer trusted.` : `${root} was not trusted.`,
  ]);
}

export function list(options: CommonOptions): void {
  const trusted = listTrust(userFolders()).map((each) => ({
    root: each.root,
    until: each.until,
    lapsed: lapseOf(each) ?? null,
  }));
  const rows = trusted.map(({ root, until, lapsed }) => [root, lapsed ? `lapsed: ${lapsed}` : until.slice(0, 10)]);
  printResult(options, { subcommand: "trust list", trusted }, () =>
    rows.length > 0 ? table(["REPOSITORY", "UNTIL"], rows) : ["No repository is trusted."],
  );
}
