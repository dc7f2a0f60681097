import { createHash, createPublicKey, verify } from "node:crypto";
import { readdirSync, rmSync } from "node:fs";
import path from "node:path";
import { CALC, FIX, IS_FIXED, project } from "@bounded-loops/test-support";
import { describe, expect, test } from "vitest";
import { COUNTDOWN, STEP } from "./samples.ts";

const RUN = ".bounded-loops/runs/r1";
const statuses = ({ json }) => Object.fromEntries(json.checks.map(({ check, status }) => [check, status]));
const keyOf = (repo) => path.join(repo.home, ".config/bounded-loops/signing-key.pub");

async function halted() {
  const repo = project(COUNTDOWN);
  await repo.until("sh check.sh", `${STEP}; seq 2000`, "--run-id=r1", "--max-iterations=2");
  return repo;
}

/** Rewrites a ledger with a sound chain, as someone who knows the rule would. */
function rechain(lines) {
  let prev = "0".repeat(64);
  return lines.map((line) => {
    const rewritten = JSON.stringify({ ...JSON.parse(line), prev });
    prev = createHash("sha256").update(rewritten).digest("hex");
    return `${rewritten}\n`;
  });
}

test("a receipt is an in-toto statement in a DSSE envelope that anyone can check with the public key", async () => {
  const repo = project();
  const { json } = await repo.until("npm test", FIX, "--run-id=r1");
  const { payloadType, payload, signatures } = JSON.parse(repo.read(`${RUN}/receipt.json`));
  const body = Buffer.from(payload, "base64");
  const signed = Buffer.concat([Buffer.from(`DSSEv1 28 application/vnd.in-toto+json ${body.length} `), body]);
  expect(payloadType).toBe("application/vnd.in-toto+json");
  expect(verify(null, signed, createPublicKey(repo.read(keyOf(repo))), Buffer.from(signatures[0].sig, "base64"))).toBe(
    true,
  );
  expect(JSON.parse(String(body))).toMatchObject({
    _type: "https://in-toto.io/Statement/v1",
    subject: [{ digest: { sha256: json.ledger_head } }, { digest: { gitTree: json.result_tree } }],
    predicate: {
      base: { tree: repo.git("rev-parse", "HEAD^{tree}").trim() },
      gate: { label: "npm test" },
      terms: [{ bounds: { max_iterations: 10 } }],
    },
  });
  expect(repo.read(`${RUN}/receipt.md`)).toContain("2 tests, 1 failed, 0 skipped → 2 tests, 0 failed, 0 skipped");
});

test("verify tells each kind of damage apart, and nothing is built on an altered ledger", async () => {
  const repo = await halted();
  const [ledger, receipt] = [repo.read(`${RUN}/ledger.jsonl`), repo.read(`${RUN}/receipt.json`)];
  const lines = ledger.split(/(?<=\n)/);
  const check = async (parts, signed = receipt) => {
    repo.write({ [`${RUN}/ledger.jsonl`]: parts.join(""), [`${RUN}/receipt.json`]: signed });
    const result = await repo.bl("verify", "r1", "--json");
    return { code: result.code, ...statuses(result) };
  };
  const done = lines.with(-1, lines.at(-1).replace("HALT", "DONE"));
  const envelope = JSON.parse(receipt);
  const forged = JSON.stringify({ ...envelope, payload: btoa(atob(envelope.payload).replace("HALT", "DONE")) });

  expect(await check(lines)).toEqual({
    code: 0,
    chain: "VERIFIED",
    completeness: "COMPLETE",
    signature: "SIGNED",
    contents: "VERIFIED",
  });
  expect(await check([...lines, '{"prev":"ab'])).toMatchObject({ code: 1, chain: "TORN_TAIL" });
  expect(await check([ledger.slice(0, -20)])).toMatchObject({ code: 1, chain: "BROKEN" });
  expect(await check(lines.slice(0, -2))).toMatchObject({ code: 1, chain: "VERIFIED", completeness: "TRUNCATED" });
  expect(await check(rechain(lines.with(2, lines[2].replace('"lap":1', '"lap":1,"x":1'))))).toMatchObject({
    code: 1,
    completeness: "MISMATCH",
  });
  expect(await check(lines, forged)).toMatchObject({ code: 1, signature: "BAD_SIGNATURE" });
  expect(await check(done)).toMatchObject({ code: 1, chain: "BROKEN", completeness: "MISMATCH" });
  for (const command of [["apply"], ["receipt", "--write"], ["resume", "-y"]])
    expect((await repo.bl(...command)).code, command[0]).toBe(2);
  expect((await repo.bl("status", "--json")).json.status).toBe("BROKEN");

  expect(await check(lines.with(1, lines[1].replace("3 left", "0 left")))).toMatchObject({ code: 1, chain: "BROKEN" });
  expect((await repo.bl("status", "--json")).json.status).toBe("BROKEN");
  expect((await repo.bl("resume", "-y")).code).toBe(2);

  rmSync(path.join(repo.dir, RUN, "blobs", readdirSync(path.join(repo.dir, RUN, "blobs"))[0]));
  expect(await check(lines)).toMatchObject({ code: 1, contents: "BROKEN" });
});

test("a head that is not the expected one fails, and so does running the gate again on work that never passed", async () => {
  const repo = await halted();
  expect(statuses(await repo.bl("verify", "--expect-head", "ab".repeat(32), "--json")).anchor).toBe("MISMATCH");
  expect(statuses(await repo.bl("verify", "--rerun", "-y", "--json")).rerun).toBe("FAIL");
  expect(await repo.bl("verify", "--rerun")).toMatchObject({ code: 2, stderr: expect.stringContaining("--yes") });
  expect((await repo.bl("receipt")).stdout).toContain("the gate never gave a count of tests");
});

describe("a reviewer with the repository and an exported receipt", () => {
  async function review(author, ...flags) {
    const reviewer = project({}, { commit: false });
    reviewer.git("pull", "--quiet", author.dir);
    expect((await author.bl("receipt", "--export", "../receipt.json", ...flags)).code).toBe(0);
    const file = path.join(author.root, "receipt.json");
    return { file, verify: (...more) => reviewer.bl("verify", file, "--json", "-y", ...more) };
  }

  test("checks the signature with the author's key, and runs the gate without trusting it", async () => {
    const author = project();
    await author.until(IS_FIXED, FIX);
    const { verify, file } = await review(author);
    expect(statuses(await verify("--rerun"))).toEqual({ signature: "UNKNOWN_KEY", rerun: "PASS" });
    expect((await verify("--key", keyOf(author), "--rerun")).code).toBe(0);

    const exported = JSON.parse(author.read(file));
    exported.evidence.plan.gate.spec.run = "true";
    author.write({ [file]: JSON.stringify(exported) });
    expect(await verify("--key", keyOf(author), "--rerun")).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("not what its statement was signed for"),
    });
  });

  test("is told what the author released from protection", async () => {
    const author = project();
    await author.until("node --test", "sed s/21/10/ test/area.test.js > t; mv t test/area.test.js", "--allow=test");
    expect((await author.bl("receipt")).stdout).toContain("| **Released from protection** | test |");
    expect((await author.bl("receipt", "--export", "package.json")).code).toBe(2);
    const { json } = await (await review(author)).verify("--rerun");
    expect(json.checks.at(-1).detail).toContain("released with --allow: test/area.test.js");
  });

  test("is told when the author's base was not the commit", async () => {
    const author = project();
    author.write({ "test/area.test.js": CALC["test/area.test.js"].replace("21", "10") });
    await author.until("node --test", "true");
    const { json } = await (await review(author)).verify("--key", keyOf(author), "--rerun");
    expect(json.checks.at(-1).detail).toMatch(/The base differs from commit \w+ in test\/area\.test\.js/);
  });

  test("gets no path and no output from a redacted one", async () => {
    const author = project();
    await author.until("node --test test/area.test.js", FIX);
    const { verify, file } = await review(author, "--redact");
    const { payload, ...rest } = JSON.parse(author.read(file));
    expect(atob(payload) + JSON.stringify(rest)).not.toMatch(/area|proj|bl-test|worker\.sh|exited/);
    expect((await verify("--key", keyOf(author))).code).toBe(0);
  });
});
