// What a graph's result holds, for its author and for a colleague with its exported receipt.
import path from "node:path";
import { project } from "@bounded-loops/test-support";
import { expect, test } from "vitest";
import { withGraph } from "../graph-kinds/graph.ts";
import { ANSWER, GOOD } from "../samples.ts";

const writes = (file: string, word: string, more = "") =>
  `{ until: grep -q ${word} ${file}, agent_cmd: sh -c 'echo ${word} > ${file}'${more} }`;

/** A clone of `author`'s commit, with a home and so a signing key of its own. */
function colleagueOf(author) {
  const repo = project({}, { commit: false });
  repo.git("pull", "--quiet", author.dir, "main");
  return repo;
}

test("after a failed merge, the result holds each node that fits and names the others", async () => {
  const nodes = {
    a: writes("a", "one"),
    b: writes("a", "two"),
    c: writes("c", "three"),
    d: writes("d", "four", ", needs: c"),
  };
  const manifest = Object.entries(nodes).map(([id, node]) => `  ${id}: ${node}\n`);
  const repo = withGraph(`nodes:\n${manifest.join("")}`, { a: "", c: "", d: "" });
  expect((await repo.run("--yes", "--run-id=g")).code).toBe(1);
  const { json, stderr } = await repo.bl("diff", "--json");
  expect(json).toMatchObject({ files: [{ path: "a" }, { path: "c" }, { path: "d" }], missing: [{ node: "b" }] });
  expect(stderr).toContain("its edits conflict in a. To see it: bl diff g --node b");

  expect((await repo.bl("apply", "--node", "d", "--branch", "d")).stdout).toContain("includes the edits of c");
  expect(repo.git("log", "--format=%s", "main..d")).not.toContain("Unfinished");
  repo.write({ c: "mine\n" });
  expect((await repo.bl("apply", "--node", "d")).stderr).toContain("bl apply g --node d --branch NAME");
  repo.git("checkout", "--quiet", "c");
  expect((await repo.bl("apply", "--unfinished")).stderr).toContain("lacks the work of b");
  expect(["a", "c", "d"].map(repo.read)).toEqual(["one\n", "three\n", "four\n"]);
});

test("a colleague reads a graph's receipt, runs its gates again, and applies it", async () => {
  const author = withGraph(`nodes:\n  a: ${writes("a", "one")}\n  b: ${writes("b", "two")}\n`, { a: "", b: "" });
  author.write({ diary: "private\n" });
  expect((await author.run("--yes")).code).toBe(0);
  const file = path.join(author.root, "receipt.json");
  const { public_key, left_out } = (await author.bl("receipt", "--export", file, "--json")).json;
  expect(left_out).toEqual(["diary"]);

  const repo = colleagueOf(author);
  const { code, stdout } = await repo.bl("verify", file, "--key", public_key, "--rerun", "--yes");
  expect([code, stdout.match(/^✓ rerun/gm).length], stdout).toEqual([0, 4]);
  expect((await repo.bl("receipt", file)).stdout).toContain("a gate passed the work of a, b");
  expect((await repo.bl("diff", file, "--node", "b", "--json")).json.files).toEqual([{ path: "b", change: "edited" }]);
  expect((await repo.bl("apply", file, "--key", public_key)).code).toBe(0);
  expect(repo.git("status", "--porcelain")).toBe(" M a\n M b\n");
});

test("an exported receipt's gate runs only with consent, and an altered receipt is refused", async () => {
  const author = project(ANSWER);
  await author.until("sh check.sh", GOOD, "--task", "Correct the answer", "--no-control");
  const file = path.join(author.root, "receipt.json");
  const { public_key } = (await author.bl("receipt", "--export", file, "--json")).json;
  const repo = colleagueOf(author);
  expect(await repo.bl("diff", file)).toMatchObject({
    stdout: expect.stringContaining("-bad\n+good"),
    stderr: expect.stringContaining("was not checked"),
  });
  expect((await repo.bl("receipt", file)).stdout).toContain(`bl apply ${file}`);
  await repo.bl("apply", file, "--branch", "fix");
  expect(repo.git("log", "--format=%s", "main..fix")).toBe("Correct the answer\n");

  const exported = JSON.parse(author.read(file));
  exported.evidence.plan.gate.spec.run = ["true"];
  const payload = btoa(atob(exported.payload).replace("Correct", "Corrupt"));
  repo.write({
    "../gate.json": JSON.stringify(exported),
    "../task.json": JSON.stringify({ ...exported, payload }),
    mine: "",
  });
  expect((await repo.bl("apply", "../gate.json")).stderr).toContain("not what its statement was signed for");
  expect((await repo.bl("apply", "../task.json", "--key", public_key)).stderr).toContain("altered after it was signed");
  expect(await repo.bl("apply", file)).toMatchObject({ code: 2, stderr: expect.stringContaining("Add --yes") });
  expect(repo.read("answer")).toBe("bad\n");
  expect((await repo.bl("apply", file, "--yes")).stdout).toMatch(/wrote +answer\n.*passes on your files/);
});
