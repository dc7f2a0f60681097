// The repositories that the user has trusted, each for as long as its config, and what that runs, stay as they were.

import { existsSync, readFileSync, rmSync } from "node:fs";
import path from "node:path";
import * as z from "zod";
import { entriesOf, tryReadJson, writeAtomically } from "../../system/disk.ts";
import type { Project } from "../../system/project.ts";
import { Refusal } from "../../system/refusal.ts";
import { sha256 } from "../../system/sha256.ts";

const Trust = z.object({
  root: z.string(),
  until: z.iso.datetime(),
  /** The digest of the project's config, which can give access and name plugins that run outside the sandbox. */
  config: z.string(),
  /** The digest of each file that is run on that trust, by its real path. */
  files: z.record(z.string(), z.string()).default({}),
});
export type Trust = z.infer<typeof Trust>;

const Days = z.coerce.number().positive().max(36_500);
const DAY_MS = 24 * 3600 * 1000;

type User = Pick<Project, "configDir">;

const trustDir = ({ configDir }: User) => path.join(configDir, "trusted");
const fileFor = (user: User, root: string) => path.join(trustDir(user), `${sha256(root).slice(0, 32)}.json`);

function configDigest(root: string): string {
  const file = path.join(root, ".bounded-loops", "config.toml");
  return sha256(existsSync(file) ? readFileSync(file) : "");
}

const digestOf = (file: string) => (existsSync(file) ? sha256(readFileSync(file)) : "");
const digestsOf = (files: readonly string[]) => Object.fromEntries(files.map((file) => [file, digestOf(file)]));

function save(user: User, trust: Trust): Trust {
  writeAtomically(fileFor(user, trust.root), `${JSON.stringify(trust)}\n`, 0o600);
  return trust;
}

export function grantTrust(user: User, root: string, files: readonly string[]): Trust {
  const given = process.env.BOUNDED_LOOPS_TRUST_TTL_DAYS || 30;
  const days = Days.safeParse(given).data;
  if (!days) throw new Refusal(`BOUNDED_LOOPS_TRUST_TTL_DAYS must be a number of days above 0, got ${given}`);
  const until = new Date(Date.now() + days * DAY_MS).toISOString();
  return save(user, { root, until, config: configDigest(root), files: digestsOf(files) });
}

/** Extends an existing trust to further files, as they are now. */
export function bindTrust(user: User, root: string, files: readonly string[]): void {
  const trust = readTrust(fileFor(user, root));
  const added = files.filter((file) => !trust?.files[file]);
  if (trust && added.length > 0) save(user, { ...trust, files: { ...trust.files, ...digestsOf(added) } });
}

/** Returns whether there was anything to revoke. */
export function revokeTrust(user: User, root: string): boolean {
  const wasThere = existsSync(fileFor(user, root));
  rmSync(fileFor(user, root), { force: true });
  return wasThere;
}

/** A record that is missing or damaged trusts nothing. */
const readTrust = (file: string) => tryReadJson(file, Trust);

export const listTrust = (user: User): Trust[] =>
  entriesOf(trustDir(user))
    .flatMap((file) => readTrust(file) ?? [])
    .sort((a, b) => a.root.localeCompare(b.root));

/** Why trust no longer holds, if it does not. */
export function lapseOf({ root, until, config, files }: Trust): string | undefined {
  if (Date.parse(until) <= Date.now()) return "its time ran out";
  if (config !== configDigest(root)) return ".bounded-loops/config.toml has changed";
  const changed = Object.keys(files).find((file) => files[file] !== digestOf(file));
  return changed && `${path.relative(root, changed)} has changed`;
}

/** Undefined if it is trusted, and these files with it. Otherwise a phrase that follows the project's name. */
export function whyUntrusted(user: User, root: string, files: readonly string[] = []): string | undefined {
  const trust = readTrust(fileFor(user, root));
  if (!trust) return "is not trusted";
  const added = files.find((file) => !trust.files[file]);
  const lapse = lapseOf(trust) ?? (added && `${path.relative(root, added)} was not among the files that were trusted`);
  return lapse && `is no longer trusted: ${lapse}`;
}
