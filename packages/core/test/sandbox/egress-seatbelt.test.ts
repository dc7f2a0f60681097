import { temporaryFolder } from "@bounded-loops/test-support";
import { expect, onTestFinished, test } from "vitest";
import { openEgressFilter } from "../../src/sandbox/egress/filter.ts";
import { seatbeltProfile } from "../../src/sandbox/seatbelt.ts";

test("under Seatbelt a caged command may connect only to the proxy and to listed local ports", async () => {
  const tmp = temporaryFolder();
  const cage = await openEgressFilter("seatbelt", tmp, { hosts: ["a.test:443", "localhost:5432"], onBlocked() {} });
  onTestFinished(cage.close);
  const folders = {
    tree: tmp,
    root: tmp,
    cwd: tmp,
    tmp,
    writable: [],
    readable: [],
    hidden: [],
    private: [],
    devices: [],
    overlays: [],
  };
  const profile = seatbeltProfile({ ...folders, network: false, ports: cage.ports });

  const reachable = [...profile.matchAll(/\(remote ip "(.*?)"\)/g)].map(([, address]) => address);
  expect(reachable).toEqual([`localhost:${new URL(cage.env.HTTPS_PROXY).port}`, "localhost:5432"]);
  expect(profile).not.toMatch(/mDNSResponder|dnssd/);
});
