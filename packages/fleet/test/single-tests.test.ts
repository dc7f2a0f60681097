// A fleet's known failures and waiting runs, and what a workflow is told of them.
import { readFileSync } from "node:fs";
import { advance, nextStep } from "@bounded-loops/core/internal/model";
import { CALC, describeWith, FIX, PRINTER, PRINTER_TEST, project, SPECIAL_CASE } from "@bounded-loops/test-support";
import { expect, test } from "vitest";
import { addsNote, notes, OBEYS } from "../../cli/test/tasks/cart.ts";
import { stripEvent } from "../src/remote/strip.ts";

test("a pattern need not match everywhere, a doubt waits, and the stripped events decide as the ledger does", async () => {
  const check = { "check.sh": "node --test\n" };
  const broken = project({ ...CALC, ...PRINTER_TEST, ...check });
  const doubted = project({ ...CALC, ...check });
  const desk = project({ "repos.txt": `${broken.dir}\n${doubted.dir}\n` });
  const worker = desk.worker(`echo '# tests' >> check.sh; ${SPECIAL_CASE}; [ ! -f test/printer.test.js ] || ${FIX}`);
  const flags = ["--known-failure", PRINTER, "--max-iterations=1", ...worker];
  const fleet = await desk.bl("fleet", "repos.txt", "--yes", "--json", "--", "until", "sh check.sh", ...flags);
  expect(fleet.json.repositories, fleet.said).toMatchObject([
    { status: "DONE", tests: { known: { names: [PRINTER] } }, left_out: [{ path: "check.sh" }] },
    { status: "PAUSE", doubts: expect.any(Array) },
  ]);
  const [done, waiting] = fleet.json.repositories;
  const table = (await desk.bl("fleet", "--status")).stdout;
  expect(table).toMatch(/PAUSE .* the pass is in doubt/);
  expect(table).toContain(`bl approve ${waiting.run_id}`);

  await desk.bl("resume", done.run_id, "--allow=/check.sh", "--yes");
  const steps = new Set();
  for (const { ledger_path } of [done, waiting]) {
    let whole;
    let stripped;
    for (const line of readFileSync(ledger_path, "utf8").trimEnd().split("\n")) {
      const outline = stripEvent(JSON.parse(line));
      expect(JSON.stringify(outline)).not.toMatch(/printer|long room|check\.sh|area/);
      [whole, stripped] = [advance(whole, JSON.parse(line)), advance(stripped, outline)];
      const [own, theirs] = [whole, stripped].map((state) => {
        const step = nextStep(state, { clockMs: state.clockMs, wallMs: 0 });
        return step.ending?.cause ?? step.do;
      });
      expect(theirs).toBe(own);
      steps.add(own);
    }
  }
  expect([...steps]).toEqual(expect.arrayContaining(["release", "approval", "passed"]));
});

describeWith(["make"], "among projects that make tests", () => {
  test("a task finds the checks of each repository, and leaves a patch only where a person has accepted it", async () => {
    const found = notes({ Makefile: "test:\n\tsh check.sh\n" });
    const desk = project({ "repos.txt": `${notes().dir}\n${found.dir}\n` });
    const task = ["do", `Add a note\n${addsNote("second")}`, ...desk.worker(OBEYS)];
    const fleet = await desk.bl("fleet", "repos.txt", "--yes", "--json", "--", ...task);
    expect(fleet.json.repositories, fleet.said).toMatchObject([
      { status: "REFUSED", reason: expect.stringContaining("no test command") },
      { status: "PAUSE", cause: "approval", laps: 1, patch: null, proof: { failing: { count: 1 } } },
    ]);
    await desk.bl("approve", fleet.json.repositories[1].run_id);
    found.git("apply", (await desk.bl("fleet", "--status", "--json")).json.repositories[1].patch);
    expect(found.read("notes/second")).toBe("second\n");
  });
});
