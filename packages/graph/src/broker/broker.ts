import { ADDRCONFIG } from "node:dns";
import { lookup } from "node:dns/promises";
import { Refusal } from "@bounded-loops/core";
import { type Environment, messageOf } from "@bounded-loops/core/internal/system";
import { type CallRoute, proxyFor } from "./connect.ts";
import { decide, localHosts, type Resolve, type Rules } from "./decide.ts";
import { exchange, type Message, type Sent } from "./exchange.ts";
import { type Credential, readKey, withoutKey } from "./key.ts";

export interface BrokerOptions {
  env: Environment;
  /** Each exact `host:port` that the operator allows to be local or plain http. Never take these from a manifest. */
  local: readonly string[];
  resolve?: Resolve;
  now?: () => number;
  /** Certificate authorities to trust in place of Node's. */
  ca?: string | Buffer;
}

export interface LeaseRequest {
  url: string;
  method: "GET" | "POST" | "PUT" | "PATCH" | "DELETE";
  credential?: Credential;
  ttlMs: number;
  /** The URL whose answer pointed here. */
  redirectedFrom?: string;
}

/** Permission to make one call. It holds no secret, so it may be recorded; a copy of it is not a lease. */
export interface CallLease {
  readonly host: string;
  readonly address: string;
  readonly expiresAt: number;
}

interface Grant {
  route: CallRoute;
  method: string;
  secret?: Credential & { key: string };
}

const systemResolver: Resolve = async (name) =>
  (await lookup(name, { all: true, hints: ADDRCONFIG })).map(({ address }) => address);

/** The one holder of keys, and the one way out to an HTTP server. */
export class Broker {
  readonly now: () => number;
  readonly #env: Environment;
  readonly #rules: Rules;
  readonly #ca: BrokerOptions["ca"];
  readonly #grants = new WeakMap<CallLease, Grant>();

  constructor({ env, local, resolve = systemResolver, now = Date.now, ca }: BrokerOptions) {
    const explained: Resolve = (name) =>
      resolve(name).catch((error: unknown) => {
        throw new Refusal(`${name} could not be looked up (${messageOf(error)}). Check the name and the network.`);
      });
    this.now = now;
    this.#env = env;
    this.#rules = { local: localHosts(local), resolve: explained };
    this.#ca = ca;
  }

  /** Looks the host up once and pins its address. It connects to nothing, and throws a `Refusal` if it says no. */
  async lease({ url, method, credential, ttlMs, redirectedFrom }: LeaseRequest): Promise<CallLease> {
    const secret = credential && { ...credential, key: readKey(this.#env, credential.variable) };
    const decision = await decide(url, this.#rules, redirectedFrom);
    if (!decision.allowed) throw new Refusal(decision.reason);
    const { name, port, address } = decision;
    const lease = Object.freeze({ host: `${name}:${port}`, address, expiresAt: this.now() + ttlMs });
    this.#grants.set(lease, { route: { ...decision, proxy: proxyFor(decision), ca: this.#ca }, method, secret });
    return lease;
  }

  /** Uses the lease up, whatever comes of it. It never throws. */
  async send(lease: CallLease, message: Message): Promise<Sent> {
    const grant = this.#grants.get(lease);
    this.#grants.delete(lease);
    if (!grant) return { outcome: "unsent", reason: `the lease for ${lease.host} has been used` };
    if (this.now() >= lease.expiresAt) return { outcome: "unsent", reason: `the lease for ${lease.host} has expired` };
    const { route, method, secret } = grant;
    if (!secret) return exchange(route, method, message);
    const headers = { ...message.headers, [secret.header]: secret.prefix + secret.key };
    return withoutKey(await exchange(route, method, { ...message, headers }), secret.key);
  }
}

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
