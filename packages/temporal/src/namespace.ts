// What a submitter and a worker both ask of a namespace, each over its own kind of connection.
import { Refusal } from "@bounded-loops/core";
import type { Connection } from "@temporalio/client";
import { grpcCodeOf, unreachable } from "./failures.ts";

const NOT_FOUND = 5;
const ACTIVITY_QUEUE = 2;

type Connected = Pick<Connection, "workflowService">;

export async function hasWorkers({ workflowService }: Connected, namespace: string, name: string): Promise<boolean> {
  const asked = { namespace, taskQueue: { name }, taskQueueType: ACTIVITY_QUEUE };
  return (await workflowService.describeTaskQueue(asked)).pollers.length > 0;
}

/** A key for one namespace may lack the right to describe it, so the check uses an ordinary request. */
export async function checkNamespace(connection: Connected, namespace: string, address: string): Promise<void> {
  await hasWorkers(connection, namespace, "bounded-loops").catch((error) => {
    if (grpcCodeOf(error) !== NOT_FOUND) throw unreachable(address, error);
    throw new Refusal(`Temporal at ${address} has no namespace ${namespace}. Create it, or set TEMPORAL_NAMESPACE.`);
  });
}
