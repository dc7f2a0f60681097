import { expect, test } from "vitest";
import { addsNote, doTask, NOTES_CHECK, notes, OBEYS } from "./cart.ts";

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
  await repo.bl("approve");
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
    const raise = waiting.json.next_commands.find((command) => command.includes("--max-cost-usd"));
    const more = await repo.bl(...raise.split(" ").slice(1), "--yes", "--json");
    expect(states(more)).toEqual(["SUCCEEDED", "SUCCEEDED", "SUCCEEDED", "AWAITING_APPROVAL"]);
    expect(more.json.laps).toBe(3);
  },
);
