import path from "node:path";
import { Refusal } from "@bounded-loops/core";
import { chooseSandbox } from "@bounded-loops/core/internal/sandbox";
import { messageOf } from "@bounded-loops/core/internal/system";
import type { Perform, WorkerRequest } from "@bounded-loops/fleet";
import { interruption } from "../interruption.ts";
import type { EngineFlags } from "../placement.ts";
import { engineFor } from "../plugins.ts";
import { loadTemporal, queueFrom, remoteFrom } from "../remote/connect.ts";
import { inChildProcess } from "../remote/order.ts";
import { facts } from "../terminal/layout.ts";
import { oneLine, print, styled } from "../terminal/print.ts";

const [DEFAULT_JOBS, MAX_JOBS] = [4, 256];

interface WorkerFlags extends Pick<EngineFlags, "remote" | "taskQueue"> {
  jobs?: number;
  env?: string[];
  isolation?: "auto" | "required";
  workspace?: string;
}

export async function worker(flags: WorkerFlags): Promise<void> {
  const { jobs = DEFAULT_JOBS, env = [], isolation = "auto" } = flags;
  const { project } = await engineFor(flags);
  const temporal = await loadTemporal(project);
  if (jobs < 1 || jobs > MAX_JOBS) throw new Refusal(`--jobs must be from 1 to ${MAX_JOBS}, got ${jobs}`);
  const unset = env.find((name) => process.env[name] === undefined);
  if (unset) throw new Refusal(`${unset} is to be forwarded, but it is not set. Export it first.`);
  const sandbox = chooseSandbox(isolation, project.cacheDir, process.env);
  const [url, queue] = [remoteFrom(flags), queueFrom(flags)];

  // A remote on this machine's disk holds every run's held-out checks.
  const onDisk = url.replace(/^file:\/\//, "");
  const perform = inChildProcess({
    workspace: project.root,
    policy: { url, env, isSandboxRequired: isolation === "required" },
    secret: [...temporal.secretFiles(), ...(path.isAbsolute(onDisk) ? [onDisk] : [])],
  });
  const signal = interruption();
  signal.addEventListener("abort", () => {
    print("Taking no more work, and finishing the current laps. A second signal ends them now, and they stay spent.");
    interruption().addEventListener("abort", () => process.kill(process.pid, "SIGKILL"));
  });
  await temporal.serve({
    queue,
    jobs,
    signal,
    perform: logged(perform),
    onReady: ({ address, namespace }) =>
      print(
        styled("bold", `Working on the queue ${queue} in ${namespace} at ${address}`),
        ...facts({
          remote: url,
          folder: project.dir,
          "at once": String(jobs),
          isolation: sandbox.name === "none" ? `NONE: ${sandbox.why}` : sandbox.name,
          "runs may ask for": env.join(", ") || "no variables",
        }),
      ),
  });
}

const logged =
  (perform: Perform): Perform =>
  async (order, signals) => {
    const say = (text: string) => print([styled("dim", `${new Date().toISOString()} ${nameOf(order)}  `), text]);
    if (order.do === "lap" || order.do === "node") say("a lap begins");
    try {
      return await perform(order, signals);
    } catch (error) {
      say(`failed: ${oneLine(messageOf(error))}`);
      throw error;
    }
  };

const nameOf = (order: WorkerRequest) => (order.do === "node" ? `${order.record} ${order.node}` : order.record);
