// Asking the person behind the client. The answer comes through the protocol, which the model cannot write to.
import {
  CLIENT_CAPABILITIES_META_KEY,
  CLIENT_INFO_META_KEY,
  type InputRequiredResult,
  inputRequired,
  inputResponse,
  type McpServer,
  type ServerContext,
} from "@modelcontextprotocol/server";
import * as z from "zod";
import { DecisionValue } from "./launch/protocol.ts";
import type { ConfirmTokens } from "./token.ts";

/** Names the person on a connection. Undefined if nobody there may decide. */
export type Identify = (context: ServerContext) => string | undefined | Promise<string | undefined>;

/** It has no default, so a client that accepts a form without showing it decides nothing. */
const Form = z.object({ decision: DecisionValue.meta({ title: "Your decision" }) });

const Client = z.object({
  [CLIENT_INFO_META_KEY]: z.object({ name: z.string() }).optional(),
  [CLIENT_CAPABILITIES_META_KEY]: z
    .object({ elicitation: z.object({ form: z.unknown().optional(), url: z.unknown().optional() }).optional() })
    .optional(),
});

export interface Approver {
  /** Undefined if the client cannot show a form, or the connection names nobody. */
  name(): Promise<string | undefined>;
  /** The result that has the client ask, and then repeat the call. */
  ask(message: string, digest: string): InputRequiredResult;
  /** In a repeated call: what they chose, if anything, and a check that it was about this exact digest. */
  answer(): { decision: DecisionValue | undefined; verify(digest: string): void } | undefined;
}

export function approverOn(
  { server }: McpServer,
  context: ServerContext,
  { tokens, user, identify }: { tokens: ConfirmTokens; user(): string; identify?: Identify },
): Approver {
  const { envelope = {}, inputResponses = {} } = context.mcpReq;
  // Apart from the tokens of previews, which the model gets to see.
  const subjectOf = (digest: string) => `asked ${digest}`;
  return {
    async name() {
      // Revision 2026-07-28 describes the client in each request, and earlier ones in the handshake.
      const described = Client.parse(envelope);
      const { elicitation } = described[CLIENT_CAPABILITIES_META_KEY] ?? server.getClientCapabilities() ?? {};
      if (!elicitation || (elicitation.url && !elicitation.form)) return undefined;
      if (identify) return identify(context);
      // Over HTTP, the account that runs the server says nothing of who is calling.
      if (context.http) return undefined;
      const client = (described[CLIENT_INFO_META_KEY] ?? server.getClientVersion())?.name.replace(/[^\w .-]/g, "");
      return `${user()} (through ${client?.slice(0, 60) || "MCP"})`;
    },
    // The token is the question's key and not `requestState`, which an application's own verifier would refuse.
    ask: (message, digest) =>
      inputRequired({
        inputRequests: { [tokens.issue(subjectOf(digest))]: inputRequired.elicit({ message, requestedSchema: Form }) },
      }),
    answer() {
      const [key] = Object.keys(inputResponses);
      if (key === undefined) return undefined;
      const response = inputResponse(inputResponses, key);
      const filled = response.kind === "elicit" && response.action === "accept" ? response.content : undefined;
      return {
        decision: Form.safeParse(filled).data?.decision,
        verify: (digest) => tokens.redeem(key, subjectOf(digest)),
      };
    },
  };
}
