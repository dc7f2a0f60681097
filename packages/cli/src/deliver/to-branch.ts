// `bl apply --branch` and `--pr`.
import { Refusal } from "@bounded-loops/core";
import { someOf } from "@bounded-loops/core/internal/model";
import { applyToBranch, openPullRequest } from "@bounded-loops/core/internal/runs";
import { confirm } from "../terminal/preview.ts";
import { type Line, printNote } from "../terminal/print.ts";
import type { Delivered, Taking } from "./taking.ts";

const describeUncommitted = (files: string[]): Line[] =>
  files.length > 0 ? [`It also holds what was uncommitted when the run started: ${someOf(files, 10)}`] : [];

export async function toBranch({ project, result, options, mark }: Taking, name: string): Promise<Delivered> {
  const made = await applyToBranch(project, result, { name, message: options.message });
  mark({ to: "branch", branch: made.branch, commit: made.commit });
  return {
    document: made,
    lines: [
      `Committed to the new branch ${name}. Your files are as they were.`,
      ...describeUncommitted(made.uncommitted),
    ],
  };
}

export async function toPullRequest({ project, result, options, earlier, mark }: Taking): Promise<Delivered> {
  const made = await openPullRequest(project, result, {
    branch: options.branch,
    message: options.message,
    earlier,
    onBranch: ({ branch, commit }) => mark({ to: "branch", branch, commit }),
    async onUncommitted(files) {
      const what = `the pull request would also publish what was uncommitted when the run started: ${someOf(files, 20)}`;
      if (options.yes) return;
      if (process.stdin.isTTY) printNote(what);
      if (!process.stdin.isTTY || !(await confirm("Push that too?")))
        throw new Refusal(`${what}. Add --yes to agree, or use --branch alone and push what you choose.`);
    },
  });
  const { branch, commit, remote, url, uncommitted, not_pushed } = made;
  mark({ to: "branch", branch, commit, url });
  return {
    document: made,
    lines: [
      `Pushed the new branch ${branch} to ${remote}, and opened ${url}`,
      ...describeUncommitted(uncommitted),
      ...(not_pushed.length > 0
        ? [`It lacks these untracked files, so add any that the gate needs: ${someOf(not_pushed, 10)}`]
        : []),
    ],
  };
}
