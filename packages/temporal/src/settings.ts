// Address, namespace, TLS and API key, from Temporal's own variables and its temporal.toml.
import { homedir } from "node:os";
import path from "node:path";
import { Refusal } from "@bounded-loops/core";
import { messageOf } from "@bounded-loops/core/internal/system";
import { loadClientConfigProfile, toClientOptions } from "@temporalio/envconfig";

/**
 * The SDK takes an empty variable for a value, and any TEMPORAL_TLS but `true` or `1` for a no, on which it would send
 * a key in the clear. An empty header does have a meaning: it removes the profile's.
 */
function variables(): Record<string, string> {
  const set = Object.entries(process.env).flatMap(([name, value = ""]) =>
    value !== "" || name.startsWith("TEMPORAL_GRPC_META_") ? [[name, value] as const] : [],
  );
  const env = Object.fromEntries(set);
  const tls = env.TEMPORAL_TLS?.toLowerCase();
  if (tls === undefined) return env;
  if (!["true", "1", "false", "0"].includes(tls)) throw new Error(`TEMPORAL_TLS must be true or false, got ${tls}`);
  return { ...env, TEMPORAL_TLS: tls };
}

export function readTemporalSettings() {
  try {
    const profile = loadClientConfigProfile({ overrideEnvVars: variables() });
    const { clientCert, clientKey, disabled } = profile.tls ?? {};
    // The SDK would connect with neither.
    if (!disabled && !clientCert !== !clientKey) throw new Error("a client certificate and its key go together");
    const { namespace = "default", connectionOptions } = toClientOptions(profile);
    const { address = "localhost:7233", apiKey, tls, metadata } = connectionOptions;
    const keyFile = clientKey && "path" in clientKey ? clientKey.path : undefined;
    return { namespace, keyFile, connection: { address, apiKey, tls, metadata } };
  } catch (error) {
    throw new Refusal(`Temporal's settings cannot be read: ${messageOf(error)}`);
  }
}

export function secretFiles(): string[] {
  const { TEMPORAL_CONFIG_FILE, XDG_CONFIG_HOME } = process.env;
  const usual = process.platform === "darwin" ? "Library/Application Support" : XDG_CONFIG_HOME || ".config";
  return [
    path.resolve(homedir(), usual, "temporalio"),
    ...[TEMPORAL_CONFIG_FILE, readTemporalSettings().keyFile].flatMap((file) => (file ? path.resolve(file) : [])),
  ];
}
