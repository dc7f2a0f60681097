import { existsSync, realpathSync } from "node:fs";
import path from "node:path";
import { isWithin } from "../../system/disk.ts";
import { messageOf } from "../../system/errors.ts";
import { git } from "../../system/git.ts";
import { Refusal } from "../../system/refusal.ts";
import { formatOf } from "../../workspace/git/object-id.ts";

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
