import { posix } from "node:path";
import { showLargeFiles } from "../model/text/large-files.ts";
import { exactly, forbidMatcher, type Matcher, matcher } from "../protect/paths/globs.ts";
import { showCommand } from "../system/command-line.ts";
import { shorten, someOf } from "../system/format.ts";
import { largeUntracked } from "../workspace/tree/source.ts";
import type { Job } from "./job/job.ts";

/** Notes for the preview on what the user may not have meant. A package's author has had `bl lint` for that. */
export function hintsOn(job: Job): string[] {
  const { source, pathRules, package: loop } = job;
  const unsupported = (source.unsupported ?? []).map((file) => shorten(file, 200));
  const matchesNothing = (test: Matcher) => !source.files.tree.find(test);
  const unmatched = (flag: string, globs: readonly string[], match: typeof matcher) =>
    loop
      ? []
      : globs.filter((glob) => matchesNothing(match([glob]))).map((glob) => `${flag} ${glob} matches no file yet`);
  return [
    ...notesOnInputs(job),
    ...largeFiles(job),
    ...(unsupported.length > 0
      ? [`left out, since a name is not UTF-8 or a path is too long: ${someOf(unsupported)}`]
      : []),
    ...unmatched("--forbid", pathRules.forbid, forbidMatcher),
    ...unmatched("--allow", pathRules.allow, matcher),
    ...unmatched("--scope", pathRules.scope, matcher),
  ];
}

const MOST_LARGE = 5;

function largeFiles({ source, repository, package: loop }: Job): string[] {
  const large = largeUntracked(source);
  if (large.length === 0) return [];
  const globs = large
    .slice(0, MOST_LARGE)
    .map(({ path }) => posix.relative(`/${repository?.subfolder}`, exactly(path)))
    .map((glob) => (glob.includes("/") ? glob : `./${glob}`));
  const fix = loop ? "list them under unlent" : `add ${showCommand(globs.flatMap((glob) => ["--unlent", glob]))}`;
  return [`large untracked files will be copied and stored: ${showLargeFiles(large)}. To leave them out, ${fix}`];
}

/** What a loop will not see of the user's files, and what it will see in their place. */
export function notesOnInputs(job: Job): string[] {
  const links = (job.source.links ?? []).map((link) => shorten(link, 200));
  const leftOut = links.length > 0 ? [`links and special files are left out, and not checked: ${someOf(links)}`] : [];
  return [...leftOut, ...samplesBesideOwnFiles(job)];
}

/** A user who gives their own expenses and no policy is judged by the sample's policy, and should know it. */
function samplesBesideOwnFiles({ source, package: loop }: Job): string[] {
  const inputs = Object.entries(loop?.inputs ?? {});
  if (!inputs.some(([, { file }]) => file)) return [];
  return inputs
    .filter(([, { file, path }]) => !file && source.files.tree.at(path))
    .map(([port, { path }]) => `${port} is the loop's own ${path}. To use yours, add --input ${port}=FILE`);
}
