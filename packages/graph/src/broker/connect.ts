// Opens the connection for one call. No byte of the request is written here, so any failure means "not sent".
import { once } from "node:events";
import http, { type IncomingMessage } from "node:http";
import https from "node:https";
import net, { isIP, isIPv6, type Socket } from "node:net";
import { unescape as percentDecoded } from "node:querystring";
import tls from "node:tls";
import { Refusal } from "@bounded-loops/core";
import { getProxyForUrl } from "proxy-from-env";
import type { ResolvedUrl } from "./decide.ts";

export interface CallRoute extends ResolvedUrl {
  proxy?: URL;
  /** Certificate authorities to trust in place of Node's. */
  ca?: string | Buffer;
}

/** The proxy that this process's HTTPS_PROXY and NO_PROXY choose. A local server is always called directly. */
export function proxyFor({ url, range }: ResolvedUrl): URL | undefined {
  const named = range === "public" && url.protocol === "https:" && getProxyForUrl(url.href);
  if (!named) return undefined;
  const proxy = URL.parse(named);
  if (proxy?.protocol === "http:" || proxy?.protocol === "https:") return proxy;
  throw new Refusal(`HTTPS_PROXY must be an http:// or https:// URL. Fix it, or add ${url.hostname} to NO_PROXY.`);
}

export async function connect(route: CallRoute, signal: AbortSignal): Promise<Socket> {
  const { url, name, address, port, proxy, ca } = route;
  const socket = proxy
    ? await tunnel(proxy, `${isIPv6(address) ? `[${address}]` : address}:${port}`, signal)
    : await ready(net.connect({ host: address, port }), "connect", signal);
  if (url.protocol === "http:") return socket;
  // `rejectUnauthorized` is explicit, so that NODE_TLS_REJECT_UNAUTHORIZED cannot expose the key.
  const secure = tls.connect({ socket, host: name, servername: isIP(name) ? "" : name, ca, rejectUnauthorized: true });
  return ready(secure, "secureConnect", signal);
}

async function ready(socket: Socket, event: string, signal: AbortSignal): Promise<Socket> {
  socket.on("error", () => socket.destroy());
  try {
    await once(socket, event, { signal });
    return socket;
  } catch (error) {
    socket.destroy();
    throw error;
  }
}

/** The proxy is given the pinned address. Given the name, it would look it up again and could get another. */
async function tunnel(proxy: URL, path: string, signal: AbortSignal): Promise<Socket> {
  const login = Buffer.from(percentDecoded(`${proxy.username}:${proxy.password}`)).toString("base64");
  const headers = { host: path, ...(proxy.username && { "proxy-authorization": `Basic ${login}` }) };
  const client = proxy.protocol === "https:" ? https : http;
  const servername = isIP(proxy.hostname.replace(/^\[|\]$/g, "")) ? "" : proxy.hostname;
  const asked = client.request(proxy.origin, { method: "CONNECT", path, headers, servername, agent: false, signal });
  const [{ statusCode }, socket] = (await once(asked.end(), "connect")) as [IncomingMessage, Socket];
  if (statusCode === 200) return socket;
  socket.destroy();
  throw new Error(`the proxy ${proxy.host} answered ${statusCode} when asked for ${path}`);
}
