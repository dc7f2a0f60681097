// Classifies an IP address, by IANA's registries of special-purpose addresses.
import { BlockList, isIP, isIPv4 } from "node:net";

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

export type Range = keyof typeof SPECIAL;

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
export function rangeOf(text: string): Range | undefined {
  if (!isIP(text)) return undefined;
  const address = text.replace(/%.*/, "");
  return LISTS.find(({ list }) => list.check(address, familyOf(address)))?.range ?? "reserved";
}
