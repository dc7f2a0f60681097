// The worker of an https connection: one call through the broker, in the engine's own process.
import { defineRunner, Refusal, type Turn, type WorkContext } from "@bounded-loops/core";
import { type Allowance, showCount } from "@bounded-loops/core/internal/model";
import { loadPricer, Registry } from "@bounded-loops/core/internal/plugin";
import type { Engine } from "@bounded-loops/core/internal/prepare";
import * as z from "zod";
import { Endpoint, routeProblems } from "../broker/admitted.ts";
import type { Broker } from "../broker/broker.ts";
import { chat } from "../broker/chat.ts";
import type { Chat } from "../broker/reply.ts";
import { DataClass } from "../manifest/fields.ts";

export const CHAT = "graph-chat";

/** Begins the reason of a turn that failed only because a cap left too little. */
export const NO_ROOM = { tokens: "too few tokens are left", cost: "too little money is left" } as const;

/** A rough rule for English and code. It only sizes the cap on a reply; what is counted is what the server reports. */
const BYTES_IN_A_TOKEN = 4;
/** No model's reply is longer, so a cap above this is not worth sending. */
const MAX_REPLY_TOKENS = 1_000_000;
const CAP_IS_TOO_HIGH = /max\w*tokens.*(too large|at most|less than|exceed|maximum|range)|maximum context length/is;

export const ChatOptions = z.strictObject({
  endpoint: Endpoint,
  provider: z.string(),
  model: z.string(),
  region: z.string(),
  fallback: z.boolean(),
  route_policy_digest: z.string().optional(),
  data_class: DataClass,
});
export type ChatOptions = z.output<typeof ChatOptions>;

export const chatProblems = ({ endpoint, provider, model, data_class, ...route }: ChatOptions, now: number): string[] =>
  routeProblems(endpoint, { ...route, provider_id: provider, model_target: model }, data_class, now);

/** What the runner needs from the attempt of a node with a connection. Without it, nothing can be called. */
export interface ChatEnv {
  broker: Broker;
  prices: Engine["config"]["prices"];
  /** The most that the attempt's earlier calls may have spent without saying so. */
  unreported(measure: keyof Allowance): number;
  /** Records the most that the next call can spend. */
  announce(most: Allowance): void;
}

export const chatRunner = (chatEnv?: ChatEnv) =>
  defineRunner({
    description: "A model that a graph reaches over HTTPS.",
    options: ChatOptions,
    create(options) {
      // A resume can change the model. Expiry is left to each call, since a node that is done makes none.
      const [problem] = chatProblems(options, 0);
      if (problem) throw new Refusal(problem);
      const { endpoint, provider, model } = options;
      const variable = endpoint.credential_env_var_name;
      return {
        label: `${provider}/${model} at ${endpoint.endpoint_host}, through the broker`,
        meters: "tokens",
        model: `${provider}/${model}`,
        account: variable ? `the key in ${variable}, which only the broker reads` : "no one: the server takes no key",
        overshoot: "the error in estimating its prompt",
        work: async (context) =>
          chatEnv ? call(chatEnv, options, context) : { outcome: "failed", reason: "no connection is bound to it" },
      };
    },
  });

/** The same engine, able to call an https connection. */
export function withChatEnv(engine: Engine, chatEnv: ChatEnv): Engine {
  const bound = { [CHAT]: chatRunner(chatEnv) };
  const plugins = engine.registry.plugins.map((plugin) =>
    plugin.runners?.[CHAT] ? { ...plugin, runners: { ...plugin.runners, ...bound } } : plugin,
  );
  return { ...engine, registry: new Registry(plugins) };
}

async function call(chatEnv: ChatEnv, { endpoint, provider, model }: ChatOptions, context: WorkContext): Promise<Turn> {
  const { prompt, signal, spent, doing } = context;
  const priced = `${provider}/${model}`;
  const input = Math.ceil(Buffer.byteLength(prompt) / BYTES_IN_A_TOKEN);
  const pricer = await loadPricer(chatEnv.prices);
  const priceOf = (output: number) => pricer({ model: priced, input, output });
  const less = (left: number | undefined, measure: keyof Allowance) =>
    left === undefined ? null : left - chatEnv.unreported(measure);
  const left = { tokens: less(context.left.tokens, "tokens"), cost_usd: less(context.left.costUsd, "cost_usd") };
  const room = roomFor(input, left, priceOf);
  if (room && room.tokens < 1) {
    const why = chatEnv.unreported("tokens") > 0 ? ", after what a call that was cut off may have spent" : "";
    return { outcome: "failed", reason: `${room.lacking} for a prompt of about ${showCount(input)} tokens${why}` };
  }

  const longest = room?.tokens ?? MAX_REPLY_TOKENS;
  chatEnv.announce({ tokens: input + longest, cost_usd: priceOf(longest) ?? null });
  doing(`waiting for ${endpoint.endpoint_host}`);
  const send = (maxOutputTokens?: number) => chat(chatEnv.broker, endpoint, { model, prompt, maxOutputTokens, signal });
  let answer = await send(room?.tokens);
  // A server that finds the cap too high has a lower one of its own.
  const isUncapped = room && answer.outcome === "failed" && !answer.mayHaveSpent && CAP_IS_TOO_HIGH.test(answer.reason);
  if (isUncapped) answer = await send();
  if (answer.outcome !== "replied") return turnOf(answer);

  const { text, usage, cutShort } = answer;
  if (usage) spent({ ...usage, model: priced });
  if (cutShort && room && usage && usage.output >= room.tokens)
    return { outcome: "failed", reason: `${room.lacking} for a whole reply`, output: text };
  const warning = cutShort ? "the server cut its reply short" : undefined;
  return { outcome: "finished", notes: text, output: text, warning };
}

/** A failed turn has spent nothing, so a call that the model may have served is a turn with no reply. */
function turnOf(answer: Exclude<Chat, { outcome: "replied" }>): Turn {
  const total = { tokens: 0, costUsd: 0 };
  if (answer.outcome === "limited") return { ...answer, total };
  const { reason, mayHaveSpent } = answer;
  return mayHaveSpent ? { outcome: "finished", warning: reason } : { outcome: "failed", reason, total };
}

/** The longest reply that the tighter cap leaves room for. */
function roomFor(input: number, left: Allowance, priceOf: (output: number) => number | undefined) {
  const rooms: { tokens: number; lacking: string }[] = [];
  if (left.tokens !== null) rooms.push({ tokens: left.tokens - input, lacking: NO_ROOM.tokens });
  const ofPrompt = priceOf(0) ?? 0;
  const ofToken = ((priceOf(MAX_REPLY_TOKENS) ?? 0) - ofPrompt) / MAX_REPLY_TOKENS;
  if (left.cost_usd !== null && ofToken > 0)
    rooms.push({ tokens: Math.floor((left.cost_usd - ofPrompt) / ofToken), lacking: NO_ROOM.cost });
  return rooms.filter(({ tokens }) => tokens <= MAX_REPLY_TOKENS).sort((a, b) => a.tokens - b.tokens)[0];
}
