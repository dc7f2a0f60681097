// Our profile has never run, and sandbox-runtime's runs on Macs every day. Each difference between them has a reason.
import { execFileSync } from "node:child_process";
import { describeWith, toolFolder } from "@bounded-loops/test-support";
import { expect, test } from "vitest";
import { seatbeltProfile } from "../../src/sandbox/seatbelt.ts";

/** What it allows and we do not. */
const DECLINED = {
  "the keychain, which holds the user's logins": /SecurityServer|securityd/,
  "it starts applications outside the sandbox": /launchservicesd|lsd\.mapdb/,
  "it reaches the user's other programs": /distributed.notification/,
  "sound and graphics": /systemsoundserver|IOSurface/,
  "other machines could connect to a gate": /^network-(bind|inbound) \(local ip "\*:\*"\)/,
  "the user's own terminals": /^file-\S+ \(regex #"\^\/dev\/ttys"\)/,
};

/** What we allow and it does not. */
const ADDED = {
  "Codex reads its preferences": /cfprefsd/,
  "uv reads the proxy settings": /SystemConfiguration\.configd/,
  "test runners watch files": /FSEvents/,
  "Java asks about the processor": /kern\.grade_cputype/,
  "its list of names grows with each runtime, and we deny the one that holds secrets": /^sysctl-read$/,
  "making a socket reaches nothing": /^system-socket$/,
  "servers on loopback, and sockets in the command's own folders":
    /^network-\w+ \((local ip "localhost|subpath "\/tree)/,
  "devices, as it allows them by default through its list of writable paths":
    /^file-\S+ \((regex|require-all \(regex) #"\^\/dev\//,
};

/** Each operation of each `allow` rule, with each of that rule's filters. */
function allowances(profile: string): string[] {
  const stack = [[]];
  for (const [token] of profile.replace(/^\s*;.*/gm, "").matchAll(/#?"(?:\\.|[^"\\])*"|[()]|[^\s()]+/g)) {
    if (token === "(") stack.push([]);
    else if (token === ")") stack.at(-2).push(stack.pop());
    else stack.at(-1).push(token);
  }
  const show = (part) => (Array.isArray(part) ? `(${part.map(show).join(" ")})` : part);
  return stack[0].flatMap(([action, ...parts]) => {
    const [operations, filters] = [
      parts.filter((part) => !Array.isArray(part)),
      parts.filter((part) => Array.isArray(part) && part[0] !== "with"),
    ];
    if (action !== "allow") return [];
    return operations.flatMap((name) => (filters.length > 0 ? filters.map((each) => `${name} ${show(each)}`) : name));
  });
}

/** Whether one of `given` is the same, has no filter, or has a pattern that matches the path. */
function covers(given: string[], wanted: string): boolean {
  const [operation, filter = ""] = wanted.split(/ (.*)/);
  const file = /\(literal "(.*?)"\)/.exec(filter)?.[1];
  return given.some((each) => {
    const [name, own] = each.split(/ (.*)/);
    const pattern = /^\(regex #"(.*)"\)$/.exec(own ?? "")?.[1];
    const hasOperation = name === operation || (name.endsWith("*") && operation.startsWith(name.slice(0, -1)));
    return hasOperation && (!own || own === filter || (pattern && file && new RegExp(pattern).test(file)));
  });
}

describeWith(["sandbox-runtime"], "the Seatbelt profile of a gate, beside sandbox-runtime's", () => {
  test("differs only where a reason is given, and every reason still applies", async () => {
    const library = `${toolFolder("sandbox-runtime")}/node_modules/@anthropic-ai/sandbox-runtime/dist`;
    const { wrapCommandWithSandboxMacOS } = await import(`${library}/sandbox/macos-sandbox-utils.js`);
    const command = wrapCommandWithSandboxMacOS({
      ...{ command: "true", needsNetworkRestriction: true, allowLocalBinding: true, allowPty: true },
      writeConfig: { allowOnly: ["/tree"], denyWithinAllow: [] },
    });
    const words = execFileSync("sh", ["-c", `printf '%s\\0' ${command}`], { encoding: "utf8" }).split("\0");
    const theirs = allowances(words[words.indexOf("-p") + 1]);
    const lists = { private: [], writable: [], readable: [], hidden: [], devices: [] };
    const ours = allowances(seatbeltProfile({ ...lists, tree: "/tree", tmp: "/tree", network: false }));

    for (const [from, other, reasons] of [
      [theirs, ours, DECLINED],
      [ours, theirs, ADDED],
    ]) {
      const extra = from.filter((each) => !covers(other, each));
      expect(extra.filter((each) => !Object.values(reasons).some((pattern) => pattern.test(each)))).toEqual([]);
      expect(Object.keys(reasons).filter((why) => !extra.some((each) => reasons[why].test(each)))).toEqual([]);
    }
  });
});
