// One request and its answer, over a connection of its own. Nothing is retried and no redirect is followed.
import { type IncomingMessage, request, validateHeaderName, validateHeaderValue } from "node:http";
import type { Socket } from "node:net";
import { messageOf } from "@bounded-loops/core/internal/system";
import { type CallRoute, connect } from "./connect.ts";

const MAX_MEGABYTES = 16;
const CONNECT_MS = 30_000;

/** These say where the request goes and where it ends, which is not for a caller to change. */
const OUR_HEADERS = /^(host|content-length|transfer-encoding|connection|upgrade|expect)$/i;

export interface Message {
  headers?: Record<string, string>;
  body?: string | Uint8Array;
  /** The only limit on how long an answer is waited for. */
  signal: AbortSignal;
}

export type Sent =
  /** Whatever the status, a redirect included. Header names are in lower case. */
  | { outcome: "answered"; status: number; headers: Record<string, string>; body: Buffer }
  /** It is certain that no byte of the request left, so sending it again is safe. */
  | { outcome: "unsent"; reason: string }
  /** The server may have acted on it. */
  | { outcome: "unknown"; reason: string };

export async function exchange(route: CallRoute, method: string, message: Message): Promise<Sent> {
  const { signal } = message;
  const host = `${route.name}:${route.port}`;
  const why = (error: unknown) => (signal.aborted ? "the call was stopped" : messageOf(error));
  const connecting = new AbortController();
  const timer = setTimeout(() => connecting.abort(), CONNECT_MS);
  let socket: Socket;
  try {
    signal.throwIfAborted();
    checkHeaders(message.headers ?? {});
    socket = await connect(route, AbortSignal.any([signal, connecting.signal]));
  } catch (error) {
    const cause = connecting.signal.aborted ? `no connection in ${CONNECT_MS / 1000} seconds` : why(error);
    return { outcome: "unsent", reason: `nothing was sent to ${host}: ${cause}` };
  } finally {
    clearTimeout(timer);
  }
  try {
    return await read(await ask(socket, route.url, method, message));
  } catch (error) {
    return { outcome: "unknown", reason: `${host} was sent the request, but gave no whole answer: ${why(error)}` };
  } finally {
    socket.destroy();
  }
}

function checkHeaders(headers: Record<string, string>): void {
  for (const [name, value] of Object.entries(headers)) {
    validateHeaderName(name);
    validateHeaderValue(name, value);
    if (OUR_HEADERS.test(name)) throw new Error(`the header ${name} cannot be set. Leave it out`);
  }
}

const ask = (socket: Socket, url: URL, method: string, { headers, body, signal }: Message) =>
  new Promise<IncomingMessage>((resolve, reject) => {
    // Node frames a body by itself only for some methods.
    const length = body === undefined ? {} : { "content-length": Buffer.byteLength(body) };
    const all = { host: url.host, "user-agent": "bounded-loops", "accept-encoding": "identity", ...headers, ...length };
    request({ createConnection: () => socket, method, path: url.pathname + url.search, headers: all, signal }, resolve)
      .on("error", reject)
      .on("close", () => reject(new Error("the connection closed")))
      .end(body);
  });

async function read(response: IncomingMessage): Promise<Sent> {
  const status = response.statusCode ?? 0;
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of response as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (size > MAX_MEGABYTES * 2 ** 20) throw new Error(`its answer (status ${status}) is over ${MAX_MEGABYTES} MB`);
    chunks.push(chunk);
  }
  const headers = Object.entries(response.headers).map(([name, value]) => [name, [value].flat().join(", ")]);
  return { outcome: "answered", status, headers: Object.fromEntries(headers), body: Buffer.concat(chunks) };
}
