// Checks, before anything is spent, for what would make a call fail.
import { Refusal } from "@bounded-loops/core";
import type { GraphNode, GraphSettings, Settings } from "@bounded-loops/core/internal/model";
import type { Engine } from "@bounded-loops/core/internal/prepare";
import { type Admitted, expiry } from "../broker/admitted.ts";
import { decide, localHosts } from "../broker/decide.ts";
import { readKey } from "../broker/key.ts";
import { CHAT, ChatOptions } from "./chat-runner.ts";

/** Stands for wherever a name will turn out to be. Nothing connects to it. */
const SOMEWHERE_PUBLIC = "1.2.3.4";

function chatIn(settings: Settings | undefined): ChatOptions | undefined {
  const { kind, ...options } = settings?.runner.spec ?? {};
  return kind === CHAT ? ChatOptions.parse(options) : undefined;
}

/** Refuses a URL that its spelling rules out. No name is looked up: the broker does that when it calls. */
async function refuseDenied(url: string, local: string[]): Promise<void> {
  const resolve = async (name: string) => [/(^|\.)localhost\.?$/.test(name) ? "127.0.0.1" : SOMEWHERE_PUBLIC];
  const decision = await decide(url, { local: localHosts(local), resolve });
  if (!decision.allowed) throw new Refusal(decision.reason);
}

/** The variable whose key a publish node would have the broker send, if there is one. */
export const publishKeysOf = (node: GraphNode): string[] =>
  node.kind === "publish" && node.https?.credential ? [node.https.credential.variable] : [];

/** All the variables whose keys the broker will send for a node. */
export const brokeredKeysOf = (node: GraphNode, settings: GraphSettings): string[] =>
  publishKeysOf(node).concat(chatIn(settings.nodes[node.id])?.endpoint.credential_env_var_name ?? []);

export async function refuseUncallable(
  { env, remote }: Engine,
  node: GraphNode,
  settings: GraphSettings,
): Promise<void> {
  if (node.kind === "research_source" && node.url) await refuseDenied(node.url, settings.local_hosts);
  if (node.kind === "publish" && node.https) await refuseDenied(node.https.url, settings.local_hosts);
  const endpoint = chatIn(settings.nodes[node.id])?.endpoint;
  if (!endpoint) return;
  const expired = expiry(endpoint, Date.now());
  if (expired) throw new Refusal(`${expired} Then pass that file with --admitted.`);
  if (endpoint.credential_env_var_name && remote !== "submitter") readKey(env, endpoint.credential_env_var_name);
  await refuseDenied(`${endpoint.endpoint_scheme}://${endpoint.endpoint_host}/`, settings.local_hosts);
}

/** A node's settings under a newer admission of its connection, as when the first has expired. */
export function readmitted(settings: Settings | undefined, admitted: Admitted | undefined): Settings | undefined {
  const id = chatIn(settings)?.endpoint.connection_id;
  if (!settings || id === undefined || !admitted) return settings;
  if (!Object.hasOwn(admitted, id)) throw new Refusal(`--admitted has no entry for ${id}. Add one.`);
  return { ...settings, runner: { ...settings.runner, spec: { ...settings.runner.spec, endpoint: admitted[id] } } };
}
