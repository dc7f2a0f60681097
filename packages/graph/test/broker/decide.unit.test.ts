// Nothing here opens a socket: every address is only text given to a pure function.
import { describe, expect, test, vi } from "vitest";
import { decide, localHosts } from "../../src/broker/decide.ts";

const PUBLIC = "93.184.215.14";
const rules = (addresses, local = []) => ({ local: localHosts(local), resolve: vi.fn(async () => addresses) });
const at = (addresses, local = []) => decide("https://api.test/v1", rules(addresses, local));
const denied = (words) => ({ allowed: false, reason: expect.stringContaining(words) });

const NAMEABLE = {
  loopback: ["127.0.0.1", "127.255.255.254", "::1", "0:0:0:0:0:0:0:1", "::ffff:127.0.0.1", "::ffff:7f00:1"],
  private: ["10.0.0.0", "172.16.0.1", "172.31.255.255", "192.168.1.1", "fd12::1", "64:ff9b::a00:1", "2002:c0a8:101::1"],
  "carrier-grade NAT": ["100.64.0.0", "100.127.255.255", "::ffff:100.64.0.1"],
  reserved: [
    ...["192.0.0.8", "192.0.2.1", "198.19.255.255", "198.51.100.1", "203.0.113.1", "240.0.0.1", "2001:db8::1"],
    ...["2001::1", "2002:5db8:d70e::1", "64:ff9b:1::1", "::127.0.0.1", "::ffff:0:a00:1", "100::1", "fec0::1"],
  ],
};
const NEVER = {
  "link-local": [
    "169.254.1.1",
    "fe80::1",
    "fe80::1%eth0",
    "::ffff:169.254.1.1",
    "64:ff9b::a9fe:101",
    "2002:a9fe:101::",
  ],
  unspecified: ["0.0.0.0", "0.1.2.3", "::"],
  multicast: ["224.0.0.1", "239.255.255.255", "255.255.255.255", "ff02::1"],
  metadata: ["168.63.129.16", "100.100.100.200", "fd00:ec2::254"],
};

describe("an address", () => {
  test.each(Object.entries(NAMEABLE))("that is %s needs the operator's opt-in", async (range, addresses) => {
    for (const address of addresses) {
      expect(await at([address])).toEqual(denied(`${address} (${range})`));
      expect(await at([address], ["api.test:443"])).toMatchObject({ allowed: true, address });
    }
  });

  test.each(Object.entries(NEVER))("that is %s is denied even with it", async (range, addresses) => {
    for (const address of addresses) {
      expect(await at([address], ["api.test:443"])).toEqual(denied(`${address} (${range}), which is never`));
    }
  });

  test("just outside a denied range is allowed, and so is a public one behind NAT64", async () => {
    const edges = ["9.255.255.255", "11.0.0.0", "100.63.255.255", "100.128.0.0", "172.15.255.255", "172.32.0.0"];
    for (const address of [...edges, "169.255.0.0", "223.255.255.255", "2001:200::1", "64:ff9b::5db8:d70e"]) {
      expect(await at([address])).toMatchObject({ allowed: true, address });
    }
  });

  test("is pinned from one look-up, IPv4 first", async () => {
    const asked = rules(["2606:2800::1", PUBLIC]);
    expect(await decide("https://API.test:8443/v1", asked)).toMatchObject({ address: PUBLIC, port: 8443 });
    expect(asked.resolve.mock.calls).toEqual([["api.test"]]);
  });

  test("is denied when the answer is mixed, empty or not addresses", async () => {
    expect(await at([PUBLIC, "10.0.0.1"])).toEqual(denied("also at a public address"));
    expect(await at(["::1", PUBLIC], ["api.test:443"])).toEqual(denied("also at a public address"));
    for (const answer of [[], ["localhost"], [PUBLIC, "0x7f.1"]]) expect(await at(answer)).toEqual(denied("no usable"));
  });
});

test.each([
  ["https://2130706433/", "unusual way"],
  ["https://0x7f.1/", "unusual way"],
  ["https://010.0.0.1/", "unusual way"],
  ["https://127.1/", "unusual way"],
  ["https://%31%32%37.0.0.1/", "unusual way"],
  ["https://１２７。０。０。１/", "unusual way"],
  ["https://127.0.0.1/", "--allow-local 127.0.0.1:443"],
  ["https://[::ffff:10.0.0.1]/", "(private)"],
  ["http://api.test/hunter2", "without TLS"],
  ["https://me:hunter2@api.test/", "user name or password"],
  ["file:///hunter2", "https://"],
  ["api.test/hunter2", "https://"],
])("%s is denied with no look-up, and no secret in the reason", async (url, words) => {
  const asked = rules([PUBLIC]);
  const decision = await decide(url, asked);
  expect(decision).toEqual(denied(words));
  expect(JSON.stringify(decision)).not.toContain("hunter2");
  expect(asked.resolve).not.toHaveBeenCalled();
});

describe("the opt-in", () => {
  const named = rules(["127.0.0.1"], [" http://LocalHost:11434/ ", "[::1]:80"]);

  test("is for one host and port", async () => {
    for (const url of ["http://localhost:11434/v1", "http://[::1]/"]) {
      expect(await decide(url, named)).toMatchObject({ allowed: true });
    }
    for (const url of ["https://localhost:11435/", "https://127.0.0.1:11434/", "https://a.localhost:11434/"]) {
      expect(await decide(url, named)).toEqual(denied("--allow-local"));
    }
  });

  test("does not extend to a redirect from outside", async () => {
    expect(await decide("http://localhost:11434/", named, "https://api.test/")).toEqual(denied("redirects to your"));
  });

  test.each(["localhost", "*:80", "*.test:80", "10.0.0.0/8", "localhost:99999", ""])("cannot be %j", (typed) => {
    expect(() => localHosts([typed])).toThrow("one exact host:port");
  });
});
