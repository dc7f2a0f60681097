import { describe, expect, test } from "vitest";
import { AllowedHost, allows, isBypassed } from "../../src/sandbox/egress/hosts.ts";
import { decideEgress, EgressChoice } from "../../src/sandbox/egress/policy.ts";

describe("a host on the list", () => {
  test.each([
    ["api.example.com", "api.example.com:443"],
    [" API.Example.com. ", "api.example.com:443"],
    ["https://api.example.com/", "api.example.com:443"],
    ["http://api.example.com", "api.example.com:80"],
    ["*.example.com:8443", "*.example.com:8443"],
    ["bücher.example", "xn--bcher-kva.example:443"],
    ["[0:0:0:0:0:0:0:1]:5432", "[::1]:5432"],
  ])("%j is kept as %s", (typed, kept) => expect(AllowedHost.parse(typed)).toBe(kept));

  test.each(["", "*", "*.", ".example.com", "a.*.com", "example.com/v1", "me@example.com", "example.com:0", "a:65536"])(
    "%j is refused with the mend",
    (typed) => expect(AllowedHost.safeParse(typed).error.issues[0].message).toContain("such as registry.example.com"),
  );

  test.each([
    ["api.example.com:443", true],
    ["api.example.com:80", false],
    ["evilapi.example.com:443", false],
    ["api.example.com.evil.test:443", false],
    ["a.b.example.org:443", true],
    ["example.org:443", false],
    ["badexample.org:443", false],
    ["a.example.org:4430", false],
  ])("%s is allowed: %s", (wanted, allowed) => {
    expect(allows(["api.example.com:443", "*.example.org:443"], wanted)).toBe(allowed);
  });
});

describe("who decides", () => {
  const decide = (...sources) => decideEgress(...sources.map((source) => EgressChoice.parse(source)));
  const caged = { posture: "Allowlist", allowlist: "a.test; b.test," };

  const listed = (...names) => names.map((name) => `${name}.test:443`);

  test("the runner decides unless someone names a posture", () => {
    expect(decide({}, {}, {})).toEqual({ posture: undefined, listed: [] });
    expect(decide({}, {}, { posture: "open", allowlist: ["a.test"] }).posture).toBe("open");
    expect(decide({}, {}, { allowlist: ["a.test"] })).toEqual({ posture: undefined, listed: listed("a") });
    expect(decide({ posture: "allowlist" }, {}, {})).toEqual({ posture: "allowlist", listed: [] });
    expect(decide({ allowlist: ["a.test"] }, {}, { posture: "open" })).toEqual({
      posture: undefined,
      listed: listed("a"),
    });
  });

  test("a flag can open the network, and a loop cannot", () => {
    expect(decide({ posture: "open" }, caged, caged).posture).toBe("open");
    expect(decide({}, { posture: "open" }, caged)).toEqual({ posture: "allowlist", listed: listed("a", "b") });
    expect(decide({}, { posture: "open" }, {}).posture).toBeUndefined();
  });

  test("the lists add up", () => {
    expect(decide({ allowlist: ["c.test"] }, { allowlist: ["A.test"] }, caged).listed).toEqual(listed("a", "b", "c"));
  });

  test("flags that contradict each other are refused", () => {
    expect(() => decide({ posture: "open", allowlist: ["a.test"] }, {}, {})).toThrow("Leave one of them out");
  });
});

test.each([
  ["localhost, .Example.com", true],
  ["*.example.com:443", true],
  ["api.example.com", true],
  ["*", true],
  ["ample.com,example.com:80", false],
  ["", false],
])("a proxy that is bypassed for %j is bypassed for api.example.com: %s", (list, bypassed) =>
  expect(isBypassed(list, "api.example.com:443")).toBe(bypassed),
);
