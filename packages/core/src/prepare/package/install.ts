// Installs a package atomically, and only if it has the digest that was asked for.
import fs, { existsSync, realpathSync } from "node:fs";
import path from "node:path";
import * as z from "zod";
import { isWithin, removeAll } from "../../system/disk.ts";
import { messageOf } from "../../system/errors.ts";
import { git } from "../../system/git.ts";
import { Refusal } from "../../system/refusal.ts";
import { formatOf } from "../../workspace/git/object-id.ts";
import { packageDigest, packageEntries } from "./digest.ts";

/** A package as data. Packing for a registry drops some dotfiles, empty folders and modes, but cannot drop these. */
export const Archive = z.array(
  z.object({
    path: z.string().refine((name) => !name.split("/").includes("..")),
    /** Absent for a folder. */
    base64: z.string().optional(),
    executable: z.boolean(),
  }),
);
export type Archive = z.infer<typeof Archive>;

export const archiveOf = (dir: string): Archive =>
  Array.from(packageEntries(dir), ({ relative, file, stats }) => ({
    path: relative,
    base64: stats.isFile() ? fs.readFileSync(file, "base64") : undefined,
    executable: (stats.mode & 0o111) !== 0,
  }));

export function refuseOtherDigest(dir: string, digest: string): void {
  const found = packageDigest(dir);
  if (found !== digest) throw new Refusal(`the package's digest is ${found}, not ${digest}. Nothing was installed.`);
}

/** Writes the package beside `dir`, checks it, and then swaps it for whatever is there. */
export function installArchive(archive: Archive, digest: string, dir: string): void {
  fs.mkdirSync(path.dirname(dir), { recursive: true });
  const stage = fs.mkdtempSync(path.join(path.dirname(dir), ".install-"));
  const [fresh, old] = [path.join(stage, "new"), path.join(stage, "old")];
  try {
    fs.mkdirSync(fresh);
    for (const { path: relative, base64, executable } of archive) {
      const file = path.join(fresh, relative);
      if (base64 === undefined) fs.mkdirSync(file);
      else fs.writeFileSync(file, base64, { encoding: "base64", mode: executable ? 0o777 : 0o666 });
    }
    refuseOtherDigest(fresh, digest);
    if (fs.lstatSync(dir, { throwIfNoEntry: false })) fs.renameSync(dir, old);
    fs.renameSync(fresh, dir);
  } finally {
    if (fs.existsSync(old) && !fs.existsSync(dir)) fs.renameSync(old, dir);
    removeAll(stage);
  }
}

/** `scheme://...`, or `user@host:path` as ssh has it. */
export const isGitUrl = (text: string): boolean => /^((https?|ssh|git|file):\/\/|\w[\w.-]*@[\w.-]+:)/.test(text);

/** Checks out one commit of a repository into the empty folder `into`, and returns the package's folder in it. */
export function fetchPackage(url: string, { ref = "HEAD", folder = "." }, into: string): string {
  try {
    // Git fetches only between repositories of one object format. A ref that the remote does not list may be an id.
    const [id] = /^\w+/.exec(git(["ls-remote", "--", url, ref], { cwd: into })) ?? /^[0-9a-f]{64}$/i.exec(ref) ?? [];
    git(["init", "--quiet", "--template=", `--object-format=${id ? formatOf(id) : "sha1"}`], { cwd: into });
    git(["fetch", "--quiet", "--depth=1", "--", url, ref], { cwd: into });
    // The digest is of the bytes as committed, and the user's hooks must not run.
    const plainly = ["core.autocrlf=false", "core.eol=lf", "core.hooksPath=/dev/null"].flatMap((each) => ["-c", each]);
    git([...plainly, "checkout", "--quiet", "FETCH_HEAD"], { cwd: into });
  } catch (error) {
    throw new Refusal(messageOf(error));
  }
  const dir = path.resolve(into, folder);
  if (!existsSync(path.join(dir, "loop.yaml")) || !isWithin(realpathSync(into), realpathSync(dir)))
    throw new Refusal(`the repository has no ${path.join(folder, "loop.yaml")}. Name the loop's folder with --path.`);
  return dir;
}
