export { EVIDENCE_CONTRACTS } from "./graph/evidence.ts";
export { registerGraphTools } from "./graph/tools.ts";
export { serve, TOOL_NAMES } from "./server.ts";
export { ConfirmTokens } from "./token.ts";
