// A Temporal worker with our workflows and our one activity, which hands each request to the command line.
import { fileURLToPath } from "node:url";
import { messageOf } from "@bounded-loops/core/internal/system";
import type { Perform, TemporalModule, WorkerReport, WorkerRequest } from "@bounded-loops/fleet";
import { Context } from "@temporalio/activity";
import { DefaultLogger, makeTelemetryFilterString, NativeConnection, Runtime, Worker } from "@temporalio/worker";
import { unreachable } from "./failures.ts";
import { checkNamespace } from "./namespace.ts";
import { readTemporalSettings } from "./settings.ts";

/** A stop reaches a lap in the answer to a heartbeat, so they are sent this often however long the timeout is. */
const BEAT_MS = 1000;
/** Longer than any lap may be. */
const DRAIN = "22 days";

export const serve: TemporalModule["serve"] = async ({ queue, jobs, perform, signal, onReady }) => {
  const filter = makeTelemetryFilterString({ core: "ERROR", other: "ERROR" });
  // The SDK logs the error that ends a worker. What `run` throws is often only its failure to shut down afterwards.
  let onFatal: (error: unknown) => void;
  const fatal = new Promise<never>((_, reject) => {
    onFatal = (error) => reject(new Error(`Temporal ended this worker: ${messageOf(error)}`));
  });
  const usualLogger = new DefaultLogger("ERROR");
  Runtime.install({
    logger: new DefaultLogger("ERROR", ({ level, message, meta }) =>
      message === "Worker failed" ? onFatal(meta?.error) : usualLogger.log(level, message, meta),
    ),
    shutdownSignals: [],
    telemetryOptions: { logging: { filter, forward: {} } },
  });
  const { namespace, connection: options } = readTemporalSettings();
  const { address } = options;
  const connection = await NativeConnection.connect(options).catch((error) =>
    Promise.reject(unreachable(address, error)),
  );
  await checkNamespace(connection, namespace, address);
  const worker = await Worker.create({
    connection,
    namespace,
    taskQueue: queue,
    workflowBundle: { codePath: fileURLToPath(new URL("workflows.js", import.meta.url)) },
    activities: { boundedLoopsOrder: (request: WorkerRequest) => withHeartbeat(perform, request) },
    maxConcurrentActivityTaskExecutions: jobs,
    // A worker that hangs is still given a task for each poll that it has open, and each of those fails a request.
    maxConcurrentActivityTaskPolls: 1,
    maxConcurrentWorkflowTaskPolls: 2,
    maxHeartbeatThrottleInterval: BEAT_MS,
    // What a dead worker had cached is offered to the others after this long.
    stickyQueueScheduleToStartTimeout: "3s",
    shutdownGraceTime: DRAIN,
  }).catch((error) => Promise.reject(unreachable(address, error)));

  onReady({ address, namespace });
  // Not `runUntil`, whose error does not say what ended the worker.
  signal.addEventListener("abort", () => worker.getState() === "RUNNING" && worker.shutdown());
  if (!signal.aborted) await Promise.race([fatal, worker.run()]);
  await connection.close();
};

async function withHeartbeat(perform: Perform, request: WorkerRequest): Promise<WorkerReport> {
  const context = Context.current();
  const [stopped, lost] = [new AbortController(), new AbortController()];
  // Any other cancellation means that Temporal has given this activity up.
  context.cancellationSignal.addEventListener("abort", () =>
    (context.cancellationDetails?.cancelRequested ? stopped : lost).abort(),
  );
  const beating = setInterval(() => context.heartbeat(), BEAT_MS);
  try {
    return await perform(request, { stopped: stopped.signal, lost: lost.signal });
  } finally {
    clearInterval(beating);
  }
}
