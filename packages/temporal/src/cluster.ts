// Temporal as a submitter uses it.
import { setTimeout as sleep } from "node:timers/promises";
import { Refusal } from "@bounded-loops/core";
import type { Cluster } from "@bounded-loops/fleet";
import {
  Client,
  Connection,
  WorkflowExecutionAlreadyStartedError,
  WorkflowFailedError,
  WorkflowNotFoundError,
} from "@temporalio/client";
import { grpcCodeOf, unreachable, withReason } from "./failures.ts";
import { FLEET, MESSAGE, RUN, UNSETTLED } from "./names.ts";
import { checkNamespace, hasWorkers } from "./namespace.ts";
import { readTemporalSettings } from "./settings.ts";

const RECONNECT_MS = 1000;
const QUERY_MS = 5000;
/** The gRPC codes of a server that is down or busy: CANCELLED, DEADLINE_EXCEEDED, RESOURCE_EXHAUSTED, UNAVAILABLE. */
const TRANSIENT = [1, 4, 8, 14];

export async function connect(): Promise<Cluster> {
  const { namespace, connection: options } = readTemporalSettings();
  const { address } = options;
  const connection = await Connection.connect(options).catch((error) => Promise.reject(unreachable(address, error)));
  const { workflow: workflows } = new Client({ connection, namespace });
  const falseIfUnknown = (error: unknown) => (error instanceof WorkflowNotFoundError ? false : withReason(error));

  await checkNamespace(connection, namespace, address);

  return {
    address,
    namespace,
    hasWorkers: (queue) => hasWorkers(connection, namespace, queue),
    async send(taskQueue, input, message) {
      const signal = { signal: MESSAGE, signalArgs: [message] };
      await workflows
        .signalWithStart(RUN, { taskQueue, workflowId: input.record, args: [input], ...signal })
        .catch(withReason);
    },
    signal: (workflow, message) =>
      workflows
        .getHandle(workflow)
        .signal(MESSAGE, message)
        .then(() => true, falseIfUnknown),
    async startFleet(taskQueue, workflowId, input) {
      await workflows.start(FLEET, { taskQueue, workflowId, args: [input] }).catch((error) => {
        if (error instanceof WorkflowExecutionAlreadyStartedError) throw new Refusal("the fleet is running now");
        return withReason(error);
      });
    },
    isOpen: (workflow) =>
      workflows
        .getHandle(workflow)
        .describe()
        .then(({ status }) => status.name === "RUNNING", falseIfUnknown),
    async closing(workflow) {
      for (;;) {
        try {
          await workflows.getHandle(workflow).result();
          return undefined;
        } catch (error) {
          if (error instanceof WorkflowFailedError) return error.cause?.message ?? error.message;
          if (!TRANSIENT.includes(grpcCodeOf(error))) return withReason(error);
          await sleep(RECONNECT_MS);
        }
      }
    },
    unsettled: (workflow) =>
      connection
        .withDeadline(Date.now() + QUERY_MS, () => workflows.getHandle(workflow).query<number[]>(UNSETTLED))
        .catch(() => undefined),
  };
}
