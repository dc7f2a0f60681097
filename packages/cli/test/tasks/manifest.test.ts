import { describeWith } from "@bounded-loops/test-support";
import { expect, test } from "vitest";
import { addsNote, notes, OBEYS } from "./cart.ts";

const adds = (name: string, more = {}) => ({ do: `Add ${name}\n${addsNote(name)}`, check: "sh check.sh", ...more });

function withNodes(nodes: object) {
  const repo = notes({ "graph.yaml": JSON.stringify({ nodes }) });
  const run = () => repo.bl("graph", "run", "graph.yaml", "--execute", "--json", ...repo.worker(OBEYS));
  return { ...repo, run };
}

describeWith(["bubblewrap"], "with a command that publishes", () => {
  test("tasks in a chain are all put to their review, and the effect after it gets only what was kept", async () => {
    const repo = withNodes({
      a: adds("a"),
      b: adds("b", { needs: "a" }),
      look: { kind: "review", needs: "b" },
      ship: { kind: "publish", needs: "look", run: "sh -c 'test -f notes/b && test ! -f notes/a'" },
    });
    const { json: plan } = await repo.bl("graph", "plan", "graph.yaml", "--mermaid", "--json");
    expect(plan.nodes[2]).toMatchObject({ kind: "review", needs: ["b", "a"] });
    expect(plan.mermaid).toContain('n2{{"look: review"}}');

    const { json: waiting } = await repo.run();
    expect(waiting.questions).toMatchObject([{ node: "look", releases: [{ node: "ship" }] }]);
    const done = await repo.bl("approve", "--drop", "a");
    expect(done.code, done.said).toBe(0);
    await repo.bl("apply");
    expect([repo.has("notes/a"), repo.has("notes/b")]).toEqual([false, true]);
  });
});

test("a task that a tool follows waits by itself, and its review's branch holds all the work", async () => {
  const repo = withNodes({
    a: adds("a"),
    count: { run: "ls notes", needs: "a" },
    b: adds("b"),
    other: { until: "test -f other.txt", task: "$ touch other.txt" },
    look: { kind: "review", needs: ["a", "count", "b", "other"] },
  });
  const { json: first } = await repo.run();
  expect(first.awaiting_approval).toEqual(["a"]);
  expect(first.nodes.find(({ node_id }) => node_id === "count").state).toBe("PENDING");
  expect((await repo.bl("approve", "--json")).json.awaiting_approval).toEqual(["look"]);
  expect(await repo.bl("approve")).toMatchObject({ code: 0 });
  await repo.bl("apply", "--branch", "all");
  expect(repo.git("diff", "--name-only", "main", "all", "--", "notes", "other.txt")).toBe(
    "notes/a\nnotes/b\nother.txt\n",
  );
});

test("a review shows the tests that were written first, and they are dropped with their code", async () => {
  const repo = withNodes({
    tests: adds("a", { do: "$ echo a > tests/wants/a", tests_only: true }),
    code: adds("a", { do: "$ touch notes/a", needs: "tests", implements: "tests" }),
    b: adds("b"),
    look: { kind: "review", needs: ["code", "b"] },
  });
  await repo.run();
  expect((await repo.bl("review")).stdout).toMatch(/diff --git a\/tests\/wants\/a.*diff --git a\/notes\/a/s);
  expect(await repo.bl("approve", "--drop", "code")).toMatchObject({ code: 0 });
  expect((await repo.bl("diff")).stdout.match(/(?<=^\+\+\+ b.).*/gm)).toEqual(["notes/b", "tests/wants/b"]);
});

test("a lone task is DONE only by a person, whose reason is kept", async () => {
  const repo = withNodes({ a: adds("a") });
  expect(await repo.run()).toMatchObject({ code: 3, json: { nodes: [{ proof: { failing: { count: 1 } } }] } });
  expect(await repo.bl("approve", "--reason", "As asked")).toMatchObject({ code: 0 });
  expect((await repo.bl("receipt")).stdout).toContain("As asked");
});
