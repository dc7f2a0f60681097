// What Temporal's errors mean to a person. The SDK's own message only names the call: the reason is in its cause.
import { Refusal } from "@bounded-loops/core";
import { messageOf } from "@bounded-loops/core/internal/system";
import { isGrpcServiceError } from "@temporalio/client";

/** The gRPC codes PERMISSION_DENIED and UNAUTHENTICATED. */
const DENIED = [7, 16];

const rootOf = (error: unknown): unknown => (error instanceof Error && error.cause ? rootOf(error.cause) : error);

export const grpcCodeOf = (error: unknown): number =>
  isGrpcServiceError(error) ? error.code : error instanceof Error ? grpcCodeOf(error.cause) : 0;

export const withReason = (error: unknown): Promise<never> =>
  Promise.reject(new Error(`a call to Temporal failed: ${messageOf(rootOf(error))}`));

export function unreachable(address: string, error: unknown): Refusal {
  const reason = messageOf(rootOf(error));
  return new Refusal(
    DENIED.includes(grpcCodeOf(error))
      ? `Temporal at ${address} does not let you in (${reason}). Check TEMPORAL_API_KEY and TEMPORAL_NAMESPACE.`
      : `Temporal cannot be reached at ${address} (${reason}). Check TEMPORAL_ADDRESS and TEMPORAL_TLS, or start a server with: temporal server start-dev`,
  );
}
