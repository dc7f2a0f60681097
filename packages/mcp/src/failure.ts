import { Refusal } from "@bounded-loops/core";
import { messageOf } from "@bounded-loops/core/internal/system";
import * as z from "zod";

export const ERROR_TYPES = ["Refused", "InvalidToken", "RequiresInteractiveApproval", "InternalError"] as const;
export type ErrorType = (typeof ERROR_TYPES)[number];

/** What is wrong with a graph's manifest, and where. */
export const ProblemDetails = z.object({
  code: z.string(),
  pointer: z.string().describe("A JSON pointer into the manifest"),
  line: z.int().nullable(),
  message: z.string(),
  means: z.string(),
  fix: z.string(),
});
export type ProblemDetails = z.infer<typeof ProblemDetails>;

/** Why a call did nothing. The type is for programs, and the message carries the fix. */
export class Failure extends Error {
  readonly type: ErrorType;
  readonly problem: ProblemDetails | undefined;

  constructor(type: ErrorType, message: string, problem?: ProblemDetails) {
    super(message);
    this.type = type;
    this.problem = problem;
  }
}

export function failureOf(error: unknown): Failure {
  if (error instanceof Failure) return error;
  return new Failure(error instanceof Refusal ? "Refused" : "InternalError", messageOf(error));
}
