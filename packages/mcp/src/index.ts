export { EVIDENCE_CONTRACTS } from "./graph/evidence.ts";
export { registerGraphTools, serve, TOOL_NAMES } from "./server.ts";
export { ConfirmTokens } from "./token.ts";
