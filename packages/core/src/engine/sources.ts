// Reads a contract's source of truth as it is now, outside the run. Only digests are kept.
import { createHash } from "node:crypto";
import path from "node:path";
import { type SourceOfTruth, showSource } from "../model/contract.ts";
import type { Reading } from "../model/drift.ts";
import { FileTree } from "../model/file-tree.ts";
import { gateVariables } from "../prepare/gate-variables.ts";
import { openExecution } from "../sandbox/execution.ts";
import { messageOf } from "../system/errors.ts";
import { shorten, showDuration } from "../system/format.ts";
import { askGit } from "../system/git.ts";
import { withDeadline } from "../system/process/deadline.ts";
import { Directory } from "../workspace/directory.ts";
import { recordBlocked } from "./check/blocked-hosts.ts";
import type { Session } from "./session.ts";
import { readSourceFiles } from "./source-files.ts";

const ABSENT = "absent";

export async function readSources(session: Session, signal: AbortSignal): Promise<Reading[]> {
  const { workspace, ledger, project, clean } = session;
  const { checkout, subfolder } = workspace;
  const folder = checkout ? path.join(checkout, subfolder) : project.root;

  async function read(source: SourceOfTruth): Promise<Omit<Reading, "name"> | undefined> {
    if (source.kind === "file")
      return readSourceFiles(workspace, workspace.tree(ledger.state.tree), folder, source.name);
    if (source.kind === "command") return { digest: await outputOf(session, source, folder, signal) };
    const digest = askGit(["rev-parse", "--verify", "--quiet", "--end-of-options", source.name], { cwd: folder });
    return digest ? { digest } : undefined;
  }

  const readings: Reading[] = [];
  for (const source of workspace.plan.contract?.source_of_truth ?? []) {
    const found = await read(source).catch((error) => ({ problem: shorten(clean(messageOf(error)), 500) }));
    // A source that vanished after the first reading has changed. One that never existed is a mistake in the contract.
    const missing = ledger.state.sources.agreed ? { digest: ABSENT } : { problem: `there is no such ${source.kind}` };
    readings.push({ name: showSource(source), ...(found ?? missing) });
  }
  return readings;
}

/** The command comes from the loop, so it is sandboxed. It sees the user's own folder, and cannot write there. */
async function outputOf(
  session: Session,
  source: SourceOfTruth & { kind: "command" },
  folder: string,
  outer: AbortSignal,
) {
  const { workspace, ledger, reviewSetup } = session;
  const { settings, laps } = ledger.state;
  const { checkout } = workspace;
  const directory = new Directory(path.join(workspace.slot.dir, "source"), workspace.store, {
    mountedAt: undefined,
    overlays: false,
  });
  await directory.reset(FileTree.empty);
  const gitDir = askGit(["rev-parse", "--git-common-dir"], { cwd: folder });
  const onBlocked = (host: string) => recordBlocked(session)({ lap: laps.length, by: "source", host });
  const timeoutMs = settings.bounds.gate_timeout_s * 1000;

  return withDeadline(outer, timeoutMs, "it timed out", async (signal) => {
    const { context, close } = openExecution(
      directory,
      { ...workspace.sandboxContext, checkout: undefined, subfolder: "" },
      {
        lap: laps.length,
        signal,
        forward: gateVariables({}, settings, reviewSetup.reviewers),
        set: () => ({ GIT_OPTIONAL_LOCKS: "0" }),
        network: source.hosts.length > 0 && { hosts: source.hosts, onBlocked },
        reads: [checkout ?? folder, ...(gitDir ? [path.resolve(folder, gitDir)] : [])],
      },
    );
    const hash = createHash("sha256");
    const onLine = (line: string, stream: string) => void (stream === "stdout" && hash.update(`${line}\n`));
    const argv = ["/bin/sh", "-c", 'cd "$0" && exec "$@"', folder, ...source.argv];
    const { code, output } = await context.exec(argv, { onLine }).finally(close);
    if (code === 0) return hash.digest("hex");
    const ended = code === null ? `it had not finished after ${showDuration(timeoutMs)}` : `it exited ${code}`;
    throw new Error([ended, output.trim().split("\n").at(-1)].filter(Boolean).join(": "));
  });
}
