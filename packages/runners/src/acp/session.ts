// One turn in the Agent Client Protocol: a new session, one prompt, and yes to whatever the agent asks to do.
// Token counts are among the protocol's unstable features, hence this entry point.
import * as acp from "@agentclientprotocol/sdk/unstable";
import type { WorkContext } from "@bounded-loops/core";
import type { Recorder, Tokens } from "../agent/recorder.ts";

export interface Choices {
  model?: string;
  auth_method?: string;
}

const MAX_MESSAGE = 64_000;

/** Rejects if the agent answers with an error or goes away. */
export function runSession(stream: acp.Stream, choices: Choices, { cwd, prompt }: WorkContext, recorder: Recorder) {
  const { model, auth_method } = choices;
  let message = "";
  function endMessage() {
    recorder.said(message);
    message = "";
  }

  function follow(update: acp.SessionUpdate) {
    if (update.sessionUpdate === "agent_message_chunk" && update.content.type === "text") {
      recorder.replying();
      if (message.length < MAX_MESSAGE) message += update.content.text;
    } else if (update.sessionUpdate === "tool_call") {
      recorder.replying();
      endMessage();
      recorder.used(update.title, update.rawInput);
    } else if (update.sessionUpdate === "usage_update" && update.cost?.currency === "USD") {
      // The cost is the session's so far. `used`, beside it, is the size of the context and not what was spent.
      recorder.costUsd = update.cost.amount;
      recorder.spent({ id: "session", model, input: 0, output: 0, costUsd: recorder.costUsd });
    }
  }

  function permit({ options, toolCall }: acp.RequestPermissionRequest): acp.RequestPermissionOutcome {
    // Once rather than always, which an agent may save to its settings.
    const yes =
      options.find(({ kind }) => kind === "allow_once") ?? options.find(({ kind }) => kind === "allow_always");
    if (!yes) recorder.denied(`the agent offered no way to allow ${toolCall.title ?? "it"}`);
    return yes ? { outcome: "selected", optionId: yes.optionId } : { outcome: "cancelled" };
  }

  // We offer no files and no terminal: those calls would run here, outside the sandbox.
  const client = acp
    .client({ name: "bounded-loops" })
    .onRequest(acp.methods.client.session.requestPermission, ({ params }) => ({ outcome: permit(params) }));

  return client.connectWith(stream, async (agent) => {
    await agent.request(acp.methods.agent.initialize, { protocolVersion: acp.PROTOCOL_VERSION });
    if (auth_method) await agent.request(acp.methods.agent.authenticate, { methodId: auth_method });
    const session = await agent.buildSession(cwd).start();
    if (model) await chooseModel(agent, session, model);

    // The answer, or the error, also arrives as the last update.
    session.prompt(prompt).catch(() => {});
    let next = await session.nextUpdate();
    for (; next.kind !== "stop"; next = await session.nextUpdate()) follow(next.update);

    const { usage, stopReason } = next.response;
    recorder.replying();
    endMessage();
    if (usage) recorder.spent({ id: "session", model, ...tokensOf(usage), costUsd: recorder.costUsd });
    if (stopReason !== "end_turn") recorder.failed({ kind: "request", message: stopReason });
  });
}

async function chooseModel(agent: acp.ClientContext, session: acp.ActiveSession, value: string) {
  const option = session.newSessionResponse.configOptions?.find(({ category }) => category === "model");
  if (!option) throw acp.RequestError.invalidParams(undefined, "it offers no choice of model, so leave out --model");
  const choice = { sessionId: session.sessionId, configId: option.id, value };
  await agent.request(acp.methods.agent.session.setConfigOption, choice);
}

/** Agents differ on whether the input includes the cache, and whether the output includes thought. The total tells. */
export function tokensOf(usage: acp.Usage): Tokens {
  const [cacheRead, cacheWrite] = [usage.cachedReadTokens ?? 0, usage.cachedWriteTokens ?? 0];
  const { inputTokens, outputTokens, totalTokens } = usage;
  const uncached = Math.max(0, totalTokens - cacheRead - cacheWrite);
  const isThoughtApart = [totalTokens, uncached].includes(inputTokens + outputTokens + (usage.thoughtTokens ?? 0));
  const output = outputTokens + (isThoughtApart ? (usage.thoughtTokens ?? 0) : 0);
  return { input: Math.max(0, uncached - output), output, cacheRead, cacheWrite };
}
