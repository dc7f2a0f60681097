// What ties a run's folder to the git remote and the Temporal namespace where the run is carried out.

import { createHmac } from "node:crypto";
import { existsSync } from "node:fs";
import path from "node:path";
import * as z from "zod";
import type { AnyRun } from "../../ledger/read.ts";
import { signingKey } from "../../ledger/receipt/keys.ts";
import { writeAtomically } from "../../system/disk.ts";
import { MANIFEST_BYTES, readTextFile } from "../../system/input/text-file.ts";
import type { Project } from "../../system/project.ts";
import { Refusal } from "../../system/refusal.ts";

/** Where work is sent. */
export const Venue = z.object({
  /** The git remote. */
  url: z.string(),
  address: z.string(),
  namespace: z.string(),
  queue: z.string(),
  /** How long a worker may be silent before it is taken for dead. */
  heartbeat_s: z.number().positive(),
});
export type Venue = z.infer<typeof Venue>;

const Link = Venue.extend({
  /** The name of both its git ref and its workflow. */
  record: z.string(),
  /** The fleet whose budget it draws on. */
  fleet: z.string().optional(),
});
export type Link = z.infer<typeof Link>;

const linkFile = (dir: string) => path.join(dir, "remote.json");

export const isRemote = (dir: string): boolean => existsSync(linkFile(dir));

const macOf = (project: Project, link: Link) =>
  createHmac("sha256", signingKey(project).export({ type: "pkcs8", format: "der" }))
    .update(JSON.stringify(Link.parse(link)))
    .digest("hex");

export function writeLink(project: Project, dir: string, link: Link): void {
  writeAtomically(linkFile(dir), `${JSON.stringify({ ...link, seal: macOf(project, link) })}\n`);
}

/** Undefined unless this user made it: looking at a folder that someone sent must not contact a host that it names. */
export function readLink(project: Project, dir: string): Link | undefined {
  if (!isRemote(dir)) return undefined;
  const { data } = Link.extend({ seal: z.string() }).safeParse(JSON.parse(readTextFile(linkFile(dir), MANIFEST_BYTES)));
  return data && data.seal === macOf(project, data) ? Link.parse(data) : undefined;
}

export function linkOf(project: Project, { dir, state }: AnyRun): Link {
  const link = readLink(project, dir);
  if (link) return link;
  throw new Refusal(`run ${state.id} was sent to Temporal by someone else, and only they can resume it`);
}
