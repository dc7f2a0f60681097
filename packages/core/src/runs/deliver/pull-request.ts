// Pushes a result's branch, and opens a pull request with the user's own `gh` and login.
import { exec } from "../../system/exec.ts";
import { askGit, git, userGitEnv } from "../../system/git.ts";
import type { Project } from "../../system/project.ts";
import { cleaner } from "../../system/redact.ts";
import { Refusal } from "../../system/refusal.ts";
import { loadGitState } from "../../workspace/git/git-state.ts";
import type { Application } from "../records/applied.ts";
import { untrackedFiles } from "../verify/evidence.ts";
import { applyToBranch, type Branch, type BranchRequest, repositoryWorkOf } from "./branch.ts";
import { commitsOf, pullRequestOf } from "./commits.ts";
import type { Result } from "./result.ts";

const SLUG_CHARS = 40;

interface PullRequestRequest extends Pick<BranchRequest, "message" | "onUncommitted"> {
  branch?: string;
  /** Where this same work has been applied before. */
  earlier: readonly Application[];
  /** Called once the branch exists, before anything is pushed. */
  onBranch(branch: Branch): void;
}

export interface PullRequest extends Branch {
  remote: string;
  url: string;
  /** Untracked files of the base that the branch lacks. */
  not_pushed: string[];
}

export async function openPullRequest(
  project: Project,
  result: Result,
  request: PullRequestRequest,
): Promise<PullRequest> {
  const { work, cwd } = repositoryWorkOf(project, result, "--pr");
  const { plan, tree } = work.state;
  const started = loadGitState(result.store)?.repositories[0]?.branch?.replace(/^refs\/heads\//, "");
  const { remote, owner, base } = destinationOf(cwd, started);
  const run = (program: string, args: string[], input = "") =>
    exec(program, args, { cwd, input, env: { ...userGitEnv(), LC_ALL: process.env.LC_ALL } });
  if ((await run("gh", ["--version"])).exitCode !== 0)
    throw new Refusal(
      "--pr needs GitHub's gh on PATH: https://cli.github.com. Without it, use --branch and push that.",
    );

  const text = pullRequestOf(result, commitsOf(result, tree, request.message));
  // As in an exported receipt, an untracked file that has nothing to do with the run stays on this machine.
  const sharing = { cwd, shared: plan.repository?.commit, include: [], base: plan.base };
  const without = untrackedFiles(result.store, result.loops, sharing).leftOut;
  const name = request.branch ?? branchFor(text.title, result.id);
  const url = request.earlier.find(({ branch }) => branch === name)?.url;
  if (url) throw new Refusal(`${name} has a pull request already: ${url}`);
  const made = await applyToBranch(project, result, { ...request, name, without, reuses: true });
  request.onBranch(made);

  const clean = cleaner(process.env);
  const failure = (what: string, { stderr }: { stderr: string }) =>
    new Error(
      `${what}: ${clean(stderr.trim())}\nThe branch ${name} is kept. Once that is fixed, run the same command again.`,
    );
  const ref = `refs/heads/${name}`;
  // An empty lease lets the push make a branch, and never move one that someone else has made.
  const pushed = await run("git", [
    "push",
    "--set-upstream",
    `--force-with-lease=${ref}:`,
    "--",
    remote,
    `${ref}:${ref}`,
  ]);
  if (pushed.exitCode !== 0) throw failure(`git could not push to ${remote}`, pushed);
  const flags = [
    `--head=${owner ? `${owner}:` : ""}${name}`,
    ...(base ? [`--base=${base}`] : []),
    ...(result.isFinished ? [] : ["--draft"]),
  ];
  const opened = await run("gh", ["pr", "create", ...flags, `--title=${text.title}`, "--body-file=-"], text.body);
  if (opened.exitCode !== 0) throw failure(`${name} was pushed, but gh opened no pull request`, opened);
  return { ...made, remote, url: opened.stdout.trim().split("\n").at(-1) ?? "", not_pushed: without };
}

/**
 * Where git would push a branch made from `started`, and the branch to merge into, if that one has an upstream. `owner`
 * is set if there are several remotes, since this one may then be a fork.
 */
function destinationOf(cwd: string, started: string | undefined): { remote: string; owner?: string; base?: string } {
  const config = (key: string) => askGit(["config", key], { cwd });
  const ofBranch = (key: string) => (started === undefined ? undefined : config(`branch.${started}.${key}`));
  const remotes = git(["remote"], { cwd }).split("\n").filter(Boolean);
  const preferred = [ofBranch("pushRemote"), config("remote.pushDefault"), ofBranch("remote"), "origin"];
  const remote = [...preferred, remotes.length === 1 ? remotes[0] : undefined].find(
    (name) => name && remotes.includes(name),
  );
  if (!remote)
    throw new Refusal(
      remotes.length > 0
        ? "--pr cannot tell which remote to push to. Name it with: git config remote.pushDefault NAME"
        : "--pr needs a remote to push to. Add one with: git remote add origin URL",
    );
  const owner = /([^/:]+)\/[^/]+\/?$/.exec(config(`remote.${remote}.url`) ?? "")?.[1];
  const upstream = remotes.includes(ofBranch("remote") ?? "") ? ofBranch("merge") : undefined;
  const isPushed =
    started && askGit(["rev-parse", "--verify", "--quiet", `refs/remotes/${remote}/${started}`], { cwd });
  const base = upstream?.replace(/^refs\/heads\//, "") ?? (isPushed ? started : undefined);
  return { remote, owner: remotes.length > 1 ? owner : undefined, base };
}

/** The end of the run's id keeps two runs of one task apart. */
function branchFor(title: string, id: string): string {
  const words = (text: string) => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  const slug = [...words(title).join("-")].slice(0, SLUG_CHARS).join("");
  return `bl/${[...words(slug), ...words(id).slice(-1)].join("-")}`;
}
