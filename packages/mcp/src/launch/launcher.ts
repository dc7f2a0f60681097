// The server's end of a launch.
import { spawnDetached } from "@bounded-loops/core/internal/system";
import type { Bl } from "../bl.ts";
import { Failure } from "../failure.ts";
import { LaunchMessage, type LaunchRequest, type PreviewMessage } from "./protocol.ts";

export interface Started {
  run_id: string;
  dir: string;
  /** Settles when the process has gone, with its failure if it had one. */
  gone: Promise<Failure | undefined>;
}

export interface PendingLaunch extends Pick<PreviewMessage, "preview" | "digest"> {
  go(): Promise<Started>;
}

/** Has a detached process prepare a run. Unless `body` starts that run, the process ends with the call. */
export async function withLaunch<Result>(
  { script, cwd, env, signal }: Bl,
  launch: LaunchRequest,
  body: (launch: PendingLaunch) => Promise<Result>,
): Promise<Result> {
  signal.throwIfAborted();
  const channel = spawnDetached([script, "mcp-launch"], cwd, env, "ignore");

  async function next() {
    const report = LaunchMessage.optional().parse(await channel.next());
    return report?.type === "failed" ? new Failure(report.error_type, report.message, report.problem) : report;
  }
  const unexpected = (report: unknown) =>
    report instanceof Failure ? report : new Failure("InternalError", "the run's process ended without an answer");

  async function go(): Promise<Started> {
    signal.throwIfAborted();
    // From here on, a cancelled call still has to learn the run's id, in order to stop it.
    signal.removeEventListener("abort", channel.close);
    await channel.confirm();
    const started = await next();
    if (started?.type !== "started") throw unexpected(started);
    return { ...started, gone: next().then((last) => (last instanceof Failure ? last : undefined)) };
  }

  signal.addEventListener("abort", channel.close);
  try {
    await channel.send(launch);
    const offer = await next();
    if (offer?.type !== "offer") throw unexpected(offer);
    return await body({ ...offer, go });
  } finally {
    signal.removeEventListener("abort", channel.close);
    channel.close();
  }
}
