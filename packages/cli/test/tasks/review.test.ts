import { expect } from "vitest";
import { onTerminal, terminalTest } from "../safe-defaults/terminal.ts";
import { addsNote, doTask, NOTES_CHECK, notes, OBEYS } from "./cart.ts";

terminalTest(
  "a review sends work back with a note, though its laps are used up, and then accepts and applies it",
  async () => {
    const repo = notes();
    await doTask(repo, OBEYS, `Add a note\n${addsNote("a")}`, ...NOTES_CHECK, "--max-iterations=1");
    const { code, said } = await onTerminal(repo, ["review"], ["x", "s", "$ echo better > notes/a", "y", "a"]);
    expect(said).toMatch(/Fail without the change[\s\S]*\+a\b[\s\S]*type one of[\s\S]*2 laps[\s\S]*\+better/);
    expect(code).toBe(0);
    expect(repo.read("notes/a")).toBe("better\n");
  },
);

terminalTest("a review answers a worker's question, and keeps the reason for a rejection", async () => {
  const repo = notes();
  const asks = `$ [ "$BL_LAP" = 1 ] && echo '{"blocked": "Which note?"}' > "$BL_REPORT"`;
  await doTask(repo, OBEYS.replace("^ *", "^.*"), `Add a note\n${asks}`, ...NOTES_CHECK);
  const { code, said } = await onTerminal(repo, ["review"], ["s", addsNote("a"), "y", "r", "Not needed after all"]);
  expect(said).toContain("Which note?");
  expect(code).toBe(1);
  expect((await repo.bl("status", "--json")).json.reason).toMatch(/^rejected by .*: Not needed after all$/);
  expect(repo.has("notes/a")).toBe(false);
});

terminalTest("a review takes a list item by item, to a branch", async () => {
  const repo = notes();
  repo.write({ "../todo.md": `1. Add a\n\n   ${addsNote("a")}\n2. Add b\n\n   ${addsNote("b")}\n` });
  await doTask(repo, OBEYS, "--list", "../todo.md", ...NOTES_CHECK);
  expect(await onTerminal(repo, ["review"], ["d", "a", "b", "tonight"])).toMatchObject({ code: 0 });
  expect(repo.git("log", "--format=%s", "--name-only", "main..tonight")).toBe("Add b\n\nnotes/b\ntests/wants/b\n");
});

terminalTest(
  "a note for an item of a list whose budget is spent raises the cap, and is given back if that is declined",
  async () => {
    const repo = notes();
    repo.write({ "../todo.md": ["a", "b", "c"].map((name) => `1. Add ${name}\n\n   ${addsNote(name)}\n`).join("") });
    const spends = `${OBEYS}; echo '{"tokens": 10, "cost_usd": 0.4}' > "$BL_REPORT"`;
    await doTask(repo, spends, "--list", "../todo.md", "--max-cost-usd=1", ...NOTES_CHECK);
    const { said } = await onTerminal(repo, ["review"], ["s", "Use UTC", "n"]);
    expect(said).toMatch(/\$2\.00[\s\S]*Start\?[\s\S]*bl resume \S+ --node item-1 --answer 'Use UTC'/);
  },
);

terminalTest("a task asks for the test command where it finds none, and refuses where it cannot ask", async () => {
  const repo = notes();
  const args = ["do", `Add a note\n${addsNote("a")}`, ...repo.worker(OBEYS), "--no-control"];
  expect(await repo.bl(...args, "--yes")).toMatchObject({ code: 2, stderr: expect.stringContaining("--check") });
  expect(await onTerminal(repo, args, ["sh check.sh", "y"])).toMatchObject({ code: 3 });
});
