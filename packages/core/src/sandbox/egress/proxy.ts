import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { RequestError, Server } from "proxy-chain";
import { getProxyForUrl } from "proxy-from-env";
import type { Io } from "../../system/process/context.ts";
import { allows, destination, isBypassed, isLoopback } from "./hosts.ts";

const MOST_CONNECTIONS = 256;

/** proxy-chain knows its error by name, and a bundler may rename the class. */
const refusal = (message: string, status: number) =>
  Object.assign(new RequestError(message, status), { name: "RequestError" });

export interface RunningProxy {
  /** Its port on loopback, unless it listens on a Unix socket. */
  port: number;
  close(): Promise<void>;
}

/**
 * An HTTP proxy that connects only to `hosts`, by way of `upstream` or the proxy that the environment names. It
 * decides by the name asked for, before any look-up, and never opens TLS.
 */
export async function startProxy(
  hosts: readonly string[],
  onBlocked: (host: string) => void,
  socketPath?: string,
  upstream?: Io["proxy"],
): Promise<RunningProxy> {
  const proxy = new Server({
    authRealm: "bounded-loops",
    prepareRequestFunction({ request, hostname, port, isHttp }) {
      // What goes on to a further proxy is spelt so that it cannot be read as any host but the one checked here.
      request.url = isHttp ? new URL(`${request.url}`).href : `${hostname}:${port}`;
      const wanted = hostname.includes("%") ? undefined : destination(hostname, port);
      if (!wanted) throw refusal("That is not a host name.\n", 400);
      if (!allows(hosts, wanted)) {
        onBlocked(wanted);
        throw refusal(`${wanted} is not on this run's allowlist. A person can add it with --allow-host.\n`, 403);
      }
      if (isLoopback(wanted) || isBypassed(upstream?.bypass ?? "", wanted)) return {};
      if (upstream) return { upstreamProxyUrl: upstream.url.includes("://") ? upstream.url : `http://${upstream.url}` };
      return { upstreamProxyUrl: getProxyForUrl(`${isHttp ? "http" : "https"}://${wanted}`) };
    },
  });
  const listener = createServer({ allowHalfOpen: true }, (socket) => {
    // proxy-chain takes a socket with no remote address for a dead one, and a Unix socket never has one.
    if (socketPath) Object.defineProperty(socket, "remoteAddress", { value: "sandbox" });
    proxy.server.emit("connection", socket);
  });
  // Each connection takes two of the engine's descriptors, and the ledger must never go without.
  listener.maxConnections = MOST_CONNECTIONS;
  await once(listener.listen(socketPath ? { path: socketPath } : { host: "127.0.0.1", port: 0 }), "listening");
  return {
    port: socketPath ? 0 : (listener.address() as AddressInfo).port,
    async close() {
      proxy.closeConnections();
      await once(listener.close(), "close");
    },
  };
}
