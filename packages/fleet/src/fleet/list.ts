// The list of a fleet's repositories, as a person writes it: a folder or a git URL on each line.
import { existsSync, realpathSync } from "node:fs";
import path from "node:path";
import { Refusal } from "@bounded-loops/core";
import { shorten, showCount } from "@bounded-loops/core/internal/model";
import { isFolder, redactor } from "@bounded-loops/core/internal/system";
import * as z from "zod";
import { readEntries } from "./entries.ts";

const MAX_REPOSITORIES = 2000;
const NAME_CHARS = 48;

export const RepositorySource = z
  .object({ folder: z.string() })
  .or(z.object({ url: z.string(), branch: z.string().optional() }));
export type RepositorySource = z.infer<typeof RepositorySource>;

export interface ListedRepository {
  /** Unique in the list, and fit for a file's name. */
  name: string;
  source: RepositorySource;
}

export const showRepository = (source: RepositorySource): string =>
  "folder" in source ? source.folder : [source.url, source.branch].filter(Boolean).join("#");

export function readList(file: string): ListedRepository[] {
  const entries = readEntries(file);
  if (entries.length === 0) throw new Refusal(`${file} lists no repository. Put a folder or a git URL on each line.`);
  if (entries.length > MAX_REPOSITORIES)
    throw new Refusal(
      `${file} lists ${showCount(entries.length)} repositories; the limit is ${showCount(MAX_REPOSITORIES)}. Split it.`,
    );

  const seen = new Map<string, string>();
  const names = new Set<string>();
  return entries.map(({ text, at, folder }) => {
    const source = folder === undefined ? remoteSource(text, at) : localSource(folder, text, at);
    const key = showRepository(source).replace(/(\.git)?\/*(?=#|$)/, "");
    if (seen.has(key)) throw new Refusal(`${at} repeats ${seen.get(key)}, and would be paid for twice. Remove one.`);
    seen.set(key, at);

    const base = "folder" in source ? source.folder : source.url.replace(/(\.git)?\/*$/, "");
    const stem = (base.split(/[/:]/).at(-1) ?? "").replace(/[^\w-]+/g, "-").slice(0, NAME_CHARS) || "repository";
    let name = stem;
    // Some file systems take two spellings for one name.
    for (let count = 2; names.has(name.toLowerCase()); count++) name = `${stem}-${count}`;
    names.add(name.toLowerCase());
    return { name, source };
  });
}

function remoteSource(text: string, at: string): RepositorySource {
  if (/\s/.test(text)) throw new Refusal(`${at} has more than a URL. Put one on each line; a branch goes after a #.`);
  refuseCredentials(text, at);
  const [url = "", branch] = text.split(/#(.*)/s);
  return { url, branch: branch || undefined };
}

function localSource(folder: string, text: string, at: string): RepositorySource {
  if (!isFolder(folder))
    throw new Refusal(
      `${at}: ${shorten(text, 200)} is neither a git URL nor a folder. Each line holds one, a path starts from the list's own folder, and a remark starts with #.`,
    );
  const isBare = ["HEAD", "objects", "refs"].every((name) => existsSync(path.join(folder, name)));
  return isBare ? { url: realpathSync(folder) } : { folder: realpathSync(folder) };
}

/** A URL is shown and recorded, so its secret belongs with git's credential helper. */
export function refuseCredentials(url: string, where: string): void {
  if (/^[^/]*\/\/[^/@]*:[^/]*@/.test(url) || redactor({})(url) !== url)
    throw new Refusal(
      `${where} has a password or token in its URL. Remove it, and let git's credential helper give it.`,
    );
}
