import { expect, test } from "vitest";
import { seatbeltProfile } from "../../src/sandbox/seatbelt.ts";

const policy = {
  ...{ tree: "/u/cache/t", root: "/u/cache/t", cwd: "/u/cache/t", tmp: "/u/cache/tmp" },
  ...{
    writable: ["/u/cache/scratch"],
    readable: ["/u/cache/package", "/u/.cargo/bin"],
    private: [{ dir: "/u/cache/home", at: "/u" }],
    devices: [],
    sockets: ["/u/db.sock"],
    overlays: [],
    network: false,
  },
  hidden: ["/u", '/u/my "repo" \\'],
};

/** Reads a profile as Seatbelt does: the last rule for an operation that matches the path decides. */
function allows(profile, operation, file) {
  const matching = profile.split("\n").filter((rule) => {
    const folders = [...rule.matchAll(/\(subpath ("(?:\\.|[^"\\])*")\)/g)].map(([, quoted]) => JSON.parse(quoted));
    const operations = rule.slice(1, -1).split(" (")[0].split(" ").slice(1);
    const names = (each) =>
      each === "default" || each === operation || (each.endsWith("*") && operation.startsWith(each.slice(0, -1)));
    const isEverywhere = !rule.includes(" (");
    return operations.some(names) && (isEverywhere || folders.some((folder) => `${file}/`.startsWith(`${folder}/`)));
  });
  return matching.at(-1).startsWith("(allow");
}

test.each([
  ["/usr/bin/cc", true, false],
  ["/u/.cargo/bin/cargo", true, false],
  ["/u/.ssh/id_ed25519", false, false],
  ['/u/my "repo" \\/held-out.test.js', false, false],
  ["/u/cache/gate/a.js", false, false],
  ["/u/cache/package/check.ts", true, false],
  ["/u/cache/t/a.js", true, true],
  ["/u/cache/home/.cache/x", true, true],
  ["/u/cache/scratch/report.json", true, true],
])("%s: read %s, write %s", (file, read, write) => {
  const profile = seatbeltProfile(policy);
  expect([allows(profile, "file-read-data", file), allows(profile, "file-write-data", file)]).toEqual([read, write]);
});

test("without a network only loopback can be reached, and only a shared Unix socket either way", () => {
  expect(seatbeltProfile(policy)).not.toContain('"*:*"');
  const online = seatbeltProfile({ ...policy, network: true });
  expect(online).toContain('(allow network-outbound (remote ip "*:*")');
  expect(allows(online, "network-outbound", "/var/run/docker.sock")).toBe(false);
  expect(allows(online, "network-outbound", "/u/db.sock")).toBe(true);
});

test("a hidden file seems absent, and only the folders above the tree can be listed", () => {
  const profile = seatbeltProfile(policy);
  expect(allows(profile, "file-read-metadata", "/u/.yarnrc.yml")).toBe(false);
  expect(profile).toContain('(allow file-read-data (literal "/") (literal "/u") (literal "/u/cache"))');
});

test("a command can use the terminals that it opens, and cannot read the user's", () => {
  const rules = seatbeltProfile(policy).split("\n");
  expect(rules.filter((rule) => rule.includes("/dev/ttys"))).toEqual([
    expect.stringMatching(/^\(deny file-read\*/),
    expect.stringMatching(/^\(allow file-read\* file-write\* file-ioctl \(require-all .*com\.apple\.sandbox\.pty/),
  ]);
});

test("with no network, the preferences and the proxy settings can still be read", () => {
  for (const needed of ["user-preference-read", "com.apple.cfprefsd.agent", "com.apple.SystemConfiguration.configd"])
    expect(seatbeltProfile(policy)).toContain(needed);
});
