import { Refusal } from "./refusal.ts";

export const codeOf = (error: unknown): unknown => (error instanceof Error && "code" in error ? error.code : undefined);

/** An error's message, with the fix if the cause is a full disk. */
export function explain(error: unknown): string {
  const isFull =
    ["ENOSPC", "EDQUOT"].includes(String(codeOf(error))) || /No space left on device/.test(messageOf(error));
  return isFull
    ? `the disk is full (${messageOf(error)}). Make room; bl prune frees what old runs hold`
    : messageOf(error);
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** What `action` returns, or undefined if it throws. */
export function orUndefined<Result>(action: () => Result): Result | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

/** Runs `action`. If it throws, refuses with `what` and the cause. */
export function orRefuse<Result>(what: string, action: () => Result): Result {
  try {
    return action();
  } catch (error) {
    throw new Refusal(`${what}: ${explain(error)}`);
  }
}
