// Limits the commands of one turn or check to a list of hosts. Their sandbox can reach nothing but a proxy in the engine.
import { open } from "node:fs/promises";
import type { Io } from "../../system/process/context.ts";
import { behindForwarder, forwarderPort } from "./forwarder.ts";
import { isLoopback, portOf } from "./hosts.ts";

export interface Allowance {
  hosts: readonly string[];
  onBlocked(host: string): void;
}

export interface EgressFilter {
  /** Points clients at the proxy. */
  env: Record<string, string>;
  /** The ports of the machine's loopback that commands may connect to, where they share that loopback. */
  ports?: number[];
  wrap?(argv: string[]): string[];
  close(): Promise<void>;
}

const SOCKET = ".egress.sock";

/** `tmp` is the commands' temporary folder, which they find at `shownAt`. */
export async function openEgressFilter(
  sandbox: "bubblewrap" | "seatbelt",
  tmp: string,
  allowance: Allowance,
  { shownAt = "/tmp", upstream }: { shownAt?: string; upstream?: Io["proxy"] } = {},
): Promise<EgressFilter> {
  const { hosts, onBlocked } = allowance;
  const { startProxy } = await import("./proxy.ts");
  if (sandbox === "seatbelt") {
    const { port, close } = await startProxy(hosts, onBlocked, undefined, upstream);
    const ports = [port, ...hosts.filter(isLoopback).map(portOf)];
    return { env: proxyVariables(port), ports, close };
  }
  // A socket's path may be 107 bytes at most, so the folder is named by its descriptor.
  const folder = await open(tmp);
  const proxy = await startProxy(hosts, onBlocked, `/proc/self/fd/${folder.fd}/${SOCKET}`, upstream);
  return {
    env: proxyVariables(forwarderPort(hosts)),
    wrap: (argv) => behindForwarder(argv, `${shownAt}/${SOCKET}`, hosts),
    close: () => proxy.close().finally(() => folder.close()),
  };
}

function proxyVariables(port: number): Record<string, string> {
  const url = `http://127.0.0.1:${port}`;
  // Servers that a command starts for itself are on its own loopback, and must not be reached through the proxy.
  const variables = { HTTP_PROXY: url, HTTPS_PROXY: url, ALL_PROXY: url, NO_PROXY: "localhost,127.0.0.1,::1" };
  const lowerCase = Object.entries(variables).map(([name, value]) => [name.toLowerCase(), value]);
  return { ...variables, ...Object.fromEntries(lowerCase), NODE_USE_ENV_PROXY: "1" };
}
