import { execFileSync } from "node:child_process";
import { project } from "@bounded-loops/test-support";
import { expect, test } from "vitest";
import { addsNote, CART, CHECK, doTask, NOTES_CHECK, notes, OBEYS, writesCode, writesTest } from "./cart.ts";

const listOf = (items: Record<string, string>) =>
  Object.entries(items)
    .map(([title, command]) => `- [ ] ${title}\r\n\r\n  ${command}\r\n`)
    .join("");

function start(items: Record<string, string>, ...flags: string[]) {
  const repo = notes();
  repo.write({ "../todo.md": `# Tonight\r\n\r\n- [x] Add the first\r\n${listOf(items)}` });
  return { repo, started: doTask(repo, OBEYS, "--list", "../todo.md", ...NOTES_CHECK, ...flags) };
}

const states = ({ json }) => json.nodes.map(({ state }) => state);

test("a failed item is set aside, a dropped one is taken out, and each of the others makes a commit", async () => {
  const { repo, started } = start(
    {
      "Add a": addsNote("a"),
      "Break it": "$ rm notes/first",
      "Add b": addsNote("b"),
      "Add c, which needs b": addsNote("c", "b c"),
      "Ask first": `$ echo '{"blocked": "Which colour?"}' > "$BL_REPORT"`,
    },
    "--max-iterations=1",
  );
  const waiting = await started;
  expect(waiting.code).toBe(3);
  expect(states(waiting)).toEqual(["SUCCEEDED", "FAILED", "SUCCEEDED", "SUCCEEDED", "FAILED", "AWAITING_APPROVAL"]);
  expect(waiting.json.nodes[4].reason).toContain("Which colour?");
  expect((await repo.bl("diff", "--node", "item-2")).stdout).toMatch(
    /^diff --git a\/notes\/first .*\ndeleted[\s\S]*-1\n$/,
  );
  expect(await repo.bl("apply", "--node", "item-1")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("no person"),
  });
  expect(await repo.bl("approve", "--drop", "2")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("not a finished"),
  });

  const broken = await repo.bl("approve", "--drop", "3");
  expect(broken).toMatchObject({ code: 3, said: expect.stringContaining("without item-3, the checks do not pass") });
  expect(await repo.bl("approve", "--drop", "item-1")).toMatchObject({
    code: 0,
    said: expect.stringContaining("set aside: item-2, item-5"),
  });
  await repo.bl("apply", "--branch", "tonight");
  expect(repo.git("log", "--reverse", "--format=%s", "--name-only", "main..tonight").split(/\n+/)).toEqual([
    ...["Add b", "notes/b", "tests/wants/b"],
    ...["Add c, which needs b", "notes/c", "tests/wants/c", ""],
  ]);
  expect(await repo.bl("verify", "--rerun", "--yes")).toMatchObject({ code: 0 });
});

test("an item that is sent back is merged with the later ones, which are not done again", async () => {
  const { repo, started } = start({ "Add a": addsNote("a"), "Add b": addsNote("b") });
  await started;
  const again = await repo.bl("resume", "--node", "item-1", "--answer", "$ echo better > notes/a", "--yes", "--json");
  expect(again.json).toMatchObject({ status: "PAUSE", laps: 3 });
  await repo.bl("resume", "--node", "item-2", "--answer", "$ rm notes/first", "--max-iterations=2", "--yes");
  const back = await repo.bl("resume", "--node", "item-2", "--last-pass", "--yes", "--json");
  expect(states(back)).toEqual(["SUCCEEDED", "SUCCEEDED", "AWAITING_APPROVAL"]);
  await repo.bl("approve");
  // It holds the first item as that was before the note.
  expect(await repo.bl("apply", "--node", "item-2")).toMatchObject({ code: 2 });
  await repo.bl("apply");
  expect([repo.read("notes/a"), repo.read("notes/b")]).toEqual(["better\n", "b\n"]);
});

const spends = (name: string, usd: number) =>
  `${addsNote(name)}; echo '{"cost_usd": ${usd}, "tokens": 10}' > "$BL_REPORT"`;

test.each([
  ["the default", 6, []],
  ["a given one", 0.6, ["--max-cost-usd=1"]],
])(
  "the items share one cap on cost, %s, and what is finished can be reviewed when it runs out",
  async (_, usd, flags) => {
    const { repo, started } = start({ a: spends("a", usd), b: spends("b", usd), c: spends("c", usd) }, ...flags);
    const waiting = await started;
    expect(states(waiting)).toEqual(["SUCCEEDED", "SUCCEEDED", "FAILED", "AWAITING_APPROVAL"]);
    expect(waiting.said).not.toContain("no cap on cost");
    const sentBack = await repo.bl("resume", "--node", "item-1", "--answer", "Again", "--yes");
    expect(sentBack).toMatchObject({ code: 2, stderr: expect.stringContaining("Add: --max-cost-usd") });
    const raise = waiting.json.next_commands.find((command) => command.includes("--max-cost-usd"));
    const more = await repo.bl(...raise.split(" ").slice(1), "--yes", "--json");
    expect(states(more)).toEqual(["SUCCEEDED", "SUCCEEDED", "SUCCEEDED", "AWAITING_APPROVAL"]);
    expect(more.json.laps).toBe(3);
  },
);

test("an item cannot be dropped if a test that a later one fixed then fails again", async () => {
  const repo = project(CART);
  execFileSync("sh", ["-c", `${writesCode("twice", "0")}; ${writesTest("twice", [2, 3, 12])}`], { cwd: repo.dir });
  repo.write({ "../todo.md": "- Add a product\n- Fix twice\n" });
  const script = `if grep -q "Fix twice"; then ${writesCode("twice", '2 * require("./product").product(a, b)')}; else ${writesCode("product", "a * b")}; fi`;
  await doTask(repo, script, "--list", "../todo.md", ...CHECK, "--refactor");
  expect(await repo.bl("approve", "--drop", "1")).toMatchObject({
    code: 3,
    said: expect.stringMatching(/twice passed with this work, and does not now/),
  });
});

test("an item that no longer merges can be done again on the earlier ones", async () => {
  const appends = (name: string) => `$ echo ${name} >> notes/first`;
  const { repo, started } = start({ "Add a": appends("a"), "Add b": appends("b") }, "--refactor");
  await started;
  const conflict = await repo.bl(
    "resume",
    "--node",
    "item-1",
    "--answer",
    "$ seq 1 > notes/first; echo A >> notes/first",
    "--yes",
  );
  expect(conflict).toMatchObject({ code: 3, said: expect.stringContaining("--retry") });
  await repo.bl("resume", "--retry", "item-2", "--yes");
  await repo.bl("approve");
  await repo.bl("apply");
  expect(repo.read("notes/first")).toBe("1\nA\nb\n");
});
