// Whether a URL may be called, and at which address. Nothing here touches the network.
import { isIP, isIPv4 } from "node:net";
import { Refusal } from "@bounded-loops/core";
import { type Range, rangeOf } from "./ranges.ts";

export type Resolve = (name: string) => Promise<string[]>;

export interface ResolvedUrl {
  url: URL;
  /** The name or address in the URL, with no brackets or final dot. The certificate must be for this. */
  name: string;
  port: number;
  /** The one address to connect to. */
  address: string;
  range: Range;
}

/** A reason names the host alone, because the rest of a URL can be a secret, as in a webhook. */
export type UrlAccess = ({ allowed: true } & ResolvedUrl) | { allowed: false; reason: string };

export interface Rules {
  /** The hosts that the operator named, from `localHosts`. Only these may be local or plain http. */
  local: readonly string[];
  resolve: Resolve;
}

const NEVER: Range[] = ["metadata", "link-local", "unspecified", "multicast"];

const portOf = (url: URL) => Number(url.port || (url.protocol === "https:" ? 443 : 80));
const hostOf = (url: URL) => `${url.hostname.replace(/\.$/, "")}:${portOf(url)}`;
const deny = (reason: string): UrlAccess => ({ allowed: false, reason });
const optIn = (host: string) => `If it is your own server, add --allow-local ${host}.`;

/** Each `host:port` that the operator typed, in the one spelling that `decide` compares. */
export const localHosts = (typed: readonly string[]): string[] =>
  typed.map((text) => {
    const bare = /^(?:https?:\/\/)?((?:\[[^\]]+\]|[\p{L}\d_.-]+):\d+)\/?$/iu.exec(text.trim())?.[1];
    const url = bare && URL.parse(`http://${bare}`);
    if (url) return hostOf(url);
    throw new Refusal(`--allow-local takes one exact host:port, such as localhost:11434, got ${JSON.stringify(text)}.`);
  });

/** Asks the resolver at most once, and not at all about a URL that its spelling rules out. */
export async function decide(typed: string, { local, resolve }: Rules, redirectedFrom?: string): Promise<UrlAccess> {
  const url = URL.parse(typed);
  if (!url || !["https:", "http:"].includes(url.protocol))
    return deny("the URL must be whole and begin with https://.");
  const host = hostOf(url);
  const name = url.hostname.replace(/^\[|\]$|\.$/g, "");
  if (url.username || url.password) {
    return deny(`the URL for ${host} holds a user name or password. Put the credential in a variable, and name that.`);
  }
  if (isIPv4(name) && /\/\/([^/:?#]*)/.exec(typed)?.[1] !== name) {
    return deny(`the URL spells the address ${name} in an unusual way. Write it as four decimal numbers.`);
  }
  const named = local.includes(host);
  if (named && redirectedFrom !== undefined && !local.includes(hostOf(new URL(redirectedFrom)))) {
    return deny(`a server outside redirects to your local server ${host}.`);
  }
  if (url.protocol === "http:" && !named) return deny(`${host} would be called without TLS. Use https. ${optIn(host)}`);

  const addresses = isIP(name) ? [name] : await resolve(url.hostname);
  const places = addresses.map((address) => ({ address, range: rangeOf(address) }));
  const describe = ({ address, range }: (typeof places)[number]) => `${host} is at ${address} (${range})`;
  const never = places.find(({ range }) => range && NEVER.includes(range));
  if (never) return deny(`${describe(never)}, which is never called. Use the server's own address.`);

  // A local server often listens on IPv4 alone, though its name has both.
  const { address, range } = places.find((place) => isIPv4(place.address)) ?? places[0] ?? {};
  if (!address || !range || places.some((place) => !place.range)) return deny(`${name} has no usable address.`);
  const inside = places.find((place) => place.range !== "public");
  if (inside && places.some((place) => place.range === "public")) {
    return deny(`${describe(inside)} and also at a public address. Use a name that has only one kind.`);
  }
  if (inside && !named) return deny(`${describe(inside)}, not on the public internet. ${optIn(host)}`);
  return { allowed: true, url, name, port: portOf(url), address, range };
}
