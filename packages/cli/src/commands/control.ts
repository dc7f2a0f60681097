import { isGraph } from "@bounded-loops/core/internal/ledger";
import { decideRun, isRemote, liveRunDir, steerRun, stopRun, summarizeAny } from "@bounded-loops/core/internal/runs";
import type { ExitCode } from "../exit.ts";
import { identity } from "../identity.ts";
import { type CommonOptions, locateRun, projectFor, refuseGraphFlags } from "../locate.ts";
import { printResult } from "../terminal/print.ts";
import { describeResult, reportResult } from "../terminal/result.ts";
import type { ApproveFlags } from "./graph/run.ts";

/** Prefers a live run: during a long turn, it may not be the last one written to. */
const locateLiveRun = (given: string | undefined, options: CommonOptions) =>
  locateRun(given ?? liveRunDir(projectFor(options)), options);

const remote = () => import("../remote/control.ts");

export async function stop(given: string | undefined, options: CommonOptions): Promise<void> {
  const { run, project } = locateLiveRun(given, options);
  const ended = await (isRemote(run.dir) ? (await remote()).stopRemote : stopRun)(project, run);
  printResult(options, { subcommand: "stop", ...summarizeAny(ended) }, () => [
    ...(run.state.ending ? ["It had ended already."] : []),
    ...describeResult(ended),
  ]);
}

export async function steer(text: string, given: string | undefined, options: CommonOptions): Promise<void> {
  const { run, project } = locateLiveRun(given, options);
  if (isRemote(run.dir)) await (await remote()).steerRemote(project, run, text);
  else steerRun(run, text);
  printResult(options, { subcommand: "steer", run_id: run.state.id }, () => [
    `Run ${run.state.id} will have that from its next lap on.`,
  ]);
}

export const approve = (given: string | undefined, options: ApproveFlags): Promise<ExitCode> =>
  decide(locateRun(given, options), options);

/** The decision is on the run as it was read, and is refused if that has moved on. */
export async function decide({ run, project }: ReturnType<typeof locateRun>, options: ApproveFlags): Promise<ExitCode> {
  if (isGraph(run)) return (await import("./graph/run.ts")).approve(run, options);
  refuseGraphFlags(run, { node: options.node, evidence: options.evidence, drop: options.drop });
  if (isRemote(run.dir)) return (await remote()).approveRemote(project, run, options);
  const openEngine = async () => (await import("../plugins.ts")).engineFor({ workspace: project.root });
  const decided = await decideRun({ project, identity: identity(), openEngine }, run, options.decision, options.reason);
  return reportResult(decided, "approve", options);
}
