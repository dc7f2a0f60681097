/** Why an agent's turn went wrong. It comes from a status or an error code, never from what the model wrote. */
export interface TurnError {
  /**
   * `account`: the login or key was rejected. `wait`: a limit, or a provider that is down. `permanent`: no retry can
   * help. `request`: this conversation was rejected, and a fresh one may not be.
   */
  kind: "account" | "wait" | "permanent" | "request";
  message: string;
  retryAt?: number;
}

/** What an HTTP status means for a turn. Without one, the provider was not reached. */
export function kindOfStatus(status: number | null | undefined): TurnError["kind"] {
  if (status === 401 || status === 403) return "account";
  if (status === 402 || status === 404) return "permanent";
  return !status || status === 408 || status === 429 || status >= 500 ? "wait" : "request";
}
