// Whether a URL may be called, and at which address. Nothing here touches the network.
import { BlockList, isIP, isIPv4 } from "node:net";
import { Refusal } from "@bounded-loops/core";

// Classifies an IP address, by IANA's registries of special-purpose addresses.

/** The first kind that holds an address names it. */
const SPECIAL = {
  // The services by which Azure, Alibaba and AWS hand a machine its credentials, where these are not link-local.
  metadata: ["168.63.129.16/32", "100.100.100.200/32", "fd00:ec2::/32"],
  "link-local": ["169.254.0.0/16", "fe80::/10"],
  unspecified: ["0.0.0.0/8", "::/128"],
  multicast: ["224.0.0.0/4", "255.255.255.255/32", "ff00::/8"],
  loopback: ["127.0.0.0/8", "::1/128"],
  private: ["10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "fc00::/7"],
  "carrier-grade NAT": ["100.64.0.0/10"],
  reserved: [
    ...["192.0.0.0/24", "192.0.2.0/24", "192.88.99.0/24", "198.18.0.0/15", "198.51.100.0/24", "203.0.113.0/24"],
    ...["240.0.0.0/4", "2001::/23", "2001:db8::/32", "2002::/16", "3fff::/20"],
  ],
  // The rest of IPv4, and the only part of IPv6 that is given out.
  public: ["0.0.0.0/0", "2000::/3"],
};

type Range = keyof typeof SPECIAL;

const familyOf = (address: string) => (isIPv4(address) ? "ipv4" : "ipv6");

/** Holds each IPv4 range in its NAT64 and 6to4 forms too. BlockList itself knows the IPv4-mapped form. */
function listOf(subnets: string[]): BlockList {
  const list = new BlockList();
  for (const subnet of subnets) {
    const [address = "", length] = subnet.split("/");
    list.addSubnet(address, Number(length), familyOf(address));
    if (!isIPv4(address)) continue;
    const hex = Buffer.from(address.split(".").map(Number)).toString("hex");
    list.addSubnet(`64:ff9b::${address}`, 96 + Number(length), "ipv6");
    list.addSubnet(`2002:${hex.slice(0, 4)}:${hex.slice(4)}::`, 16 + Number(length), "ipv6");
  }
  return list;
}

const LISTS = Object.entries(SPECIAL).map(([range, subnets]) => ({ range: range as Range, list: listOf(subnets) }));

/** Undefined if the text is not an address. */
function rangeOf(text: string): Range | undefined {
  if (!isIP(text)) return undefined;
  const address = text.replace(/%.*/, "");
  return LISTS.find(({ list }) => list.check(address, familyOf(address)))?.range ?? "reserved";
}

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
