import { createHash } from "node:crypto";
import { describe, expect, test } from "vitest";
import { folded, isIn, quotationsIn } from "../../src/model-call/quotations.ts";
import { bench } from "./bench.ts";

const NOTES = "The bridge opened in 1932.\r\nIt is unsafe for lorries,\r\nand can’t carry 10.5 tonnes.\r\n";
const PIN = `sha256:${createHash("sha256").update(NOTES).digest("hex")}`;
const claimOn = (source, attempts = 1) => `nodes:
  notes: ${source}
  claim: { kind: research_claim, needs: notes, prompt: Is it safe?, connection_slot: writer, budget: { max_attempts: ${attempts} } }
  post: { kind: publish, needs: claim }`;

describe("quotations", () => {
  test.for([
    ['It "opened in 1932," and “is unsafe”.', ["opened in 1932", "is unsafe"]],
    ["They say:\n> It is unsafe\n> for lorries.\nSo «no» and „nein“.", ["It is unsafe\n for lorries", "no", "nein"]],
    ['A 5" pipe, and "a mark that never closes', ["a mark that never closes"]],
    ['{"claim": "It is old", "quotes": [{"source": "notes", "text": "opened in 1932"}]}', ["opened in 1932"]],
    ['{"claim": "It \\"fell down\\"", "quote": "opened"}', ["fell down", "opened"]],
  ])("in %j", ([reply, found]) => expect(quotationsIn(reply)).toEqual(found));

  test.for([
    ["the BRIDGE opened", true],
    ["for lorries, and can't carry", true],
    ["safe for lorries", false],
    ["for lorries, and can", false],
    ["carry 10", false],
    ["5 tonnes", false],
    ["It is … for lorries", false],
  ])("%j is in the source: %s", ([quotation, isThere]) => expect(isIn(folded(NOTES), quotation)).toBe(isThere));
});

test("a claim passes only once it quotes its source, and is told what was not there", async () => {
  const replies = ['It is "safe for lorries".', "It is not safe.", 'No: it is "unsafe for lorries".'];
  const { run, asked } = await bench(
    claimOn(`{ file: notes.txt, digest: "${PIN}" }`, 3),
    ({ before }) => replies[before],
    {
      "notes.txt": NOTES,
    },
  );
  const { node, status } = await run();

  expect(status).toBe("DONE");
  expect(node.notes.artifacts.source.digest).toBe(PIN);
  expect(node.claim).toMatchObject({ attempt: 3, cause: "passed", gate_passed: true });
  expect(asked[1].prompt).toContain('no source has "safe for lorries"');
  expect(asked[2].prompt).toContain("it quotes no passage");
});

test("a source is still one after a join, and one invented quotation keeps the claim from a publish", async () => {
  const manifest = `nodes:
  notes: { file: notes.txt }
  rumour: { kind: research_source, prompt: Recall it, connection_slot: critic }
  all: { mode: all_successful, needs: [notes, rumour] }
  claim: { kind: research_claim, needs: all, prompt: When?, connection_slot: writer }
  post: { kind: publish, needs: claim }`;
  const reply = ({ model }) => (model === "critic" ? "It fell in 1950" : 'It "opened in 1932" and "fell in 1950".');
  const { node } = await (await bench(manifest, reply, { "notes.txt": NOTES })).run();

  expect(node.claim).toMatchObject({ state: "FAILED", reason: 'no source has "fell in 1950"' });
  expect(node.post.state).toBe("SKIPPED");
});

test("with no document among its sources, a claim is accepted on structure and says so", async () => {
  const manifest = claimOn("{ kind: research_source, prompt: Recall it, connection_slot: critic }");
  const { node } = await (await bench(manifest)).run();

  expect(node.claim).toMatchObject({ state: "SUCCEEDED", cause: "structural", gate_passed: null });
  expect(node.claim.reason).toContain("accepted on structure alone");
});

test("a file that has changed under its pin is refused, with the digest that it has now", async () => {
  const manifest = claimOn(`{ file: notes.txt, digest: "sha256:${"0".repeat(64)}" }`);
  const { prepare } = await bench(manifest, undefined, { "notes.txt": NOTES });

  await expect(prepare()).rejects.toThrow(`To accept it, pin ${PIN}`);
});

test("a page is fetched with no key and held to its pin, and a passing fault waits for a resume", async () => {
  const pages = [{ status: 503, body: "" }, { body: "Edited." }, { body: NOTES }];
  const reply = ({ model, before }) => (model ? 'It "opened in 1932".' : pages[before]);
  const { run, resume, seen } = await bench(claimOn(`{ url: "http://HOST/notes", digest: "${PIN}" }`), reply);

  expect(await run()).toMatchObject({ status: "ERROR", reason: expect.stringContaining("answered 503") });
  expect((await resume()).node.notes).toMatchObject({
    state: "FAILED",
    reason: expect.stringContaining("has changed"),
  });
  expect((await resume({ retry: ["notes"] })).status).toBe("DONE");
  expect(seen.requests[0].headers.authorization).toBeUndefined();
});

test("a source that is not text reaches no model", async () => {
  const { run, asked } = await bench(claimOn("{ file: scan.pdf }"), undefined, {
    "scan.pdf": Buffer.from([37, 255, 0]),
  });

  expect((await run()).node.claim.reason).toContain("is not UTF-8 text");
  expect(asked).toEqual([]);
});
