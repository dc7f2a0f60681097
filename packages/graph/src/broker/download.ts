import { Refusal } from "@bounded-loops/core";
import type { Broker } from "./broker.ts";
import type { Sent } from "./exchange.ts";

const REDIRECTS = [301, 302, 303, 307, 308];
const MAX_HOPS = 5;
const LEASE_MS = 60_000;

/** A GET with no key, which follows redirects. Each hop takes a lease of its own, so a denied one throws a `Refusal`. */
export async function download(broker: Broker, first: string, signal: AbortSignal): Promise<Sent & { url: string }> {
  let url = first;
  let redirectedFrom: string | undefined;
  for (let hop = 0; hop <= MAX_HOPS; hop += 1) {
    const lease = await broker
      .lease({ url, method: "GET", ttlMs: LEASE_MS, redirectedFrom })
      .catch((error: unknown) => {
        throw hop > 0 && error instanceof Refusal
          ? new Refusal(`a redirect was not followed: ${error.message}`)
          : error;
      });
    const sent = await broker.send(lease, { signal });
    const location = sent.outcome === "answered" && REDIRECTS.includes(sent.status) && sent.headers.location;
    const next = location && URL.parse(location, url);
    if (!next) return { ...sent, url };
    [redirectedFrom, url] = [url, next.href];
  }
  throw new Refusal(`${new URL(first).host} redirects more than ${MAX_HOPS} times. Use the address where it ends.`);
}
