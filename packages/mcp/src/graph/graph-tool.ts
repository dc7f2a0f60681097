import type * as z from "zod";
import type { ErrorType, Failure, ProblemDetails } from "../failure.ts";
import { defineTool, type McpTool, type ToolDefinition } from "../tool.ts";

/** For a failure that is not a manifest's. Its fix is in its message. */
const PROBLEMS: Record<ErrorType, Pick<ProblemDetails, "code" | "means">> = {
  Refused: { code: "refused", means: "the call cannot be carried out as given" },
  InvalidToken: { code: "invalid_token", means: "what would run is not what was shown" },
  RequiresInteractiveApproval: { code: "needs_person", means: "only a person can decide this" },
  InternalError: { code: "internal_error", means: "bl itself failed" },
};

const refusalOf = ({ type, message, problem }: Failure): ProblemDetails =>
  problem ?? { ...PROBLEMS[type], pointer: "", line: null, message, fix: "" };

/** A tool whose failures also have `ok` and `refusal`. */
export const graphTool = <Shape extends z.ZodRawShape, Output extends z.ZodObject>(
  definition: ToolDefinition<Shape, Output>,
): McpTool => defineTool({ ...definition, explain: (failure) => ({ ok: false, refusal: refusalOf(failure) }) });
