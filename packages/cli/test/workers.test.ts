// --fallback and --race, with shell scripts as the workers.
import { readFileSync } from "node:fs";
import path from "node:path";
import { describeWith, FIX, project, SPECIAL_CASE, writeFiles } from "@bounded-loops/test-support";
import { describe, expect, test } from "vitest";
import { ANSWER, GOOD } from "./samples.ts";

const GATE = "sh check.sh";
const spends = (dollars) => `echo '{"tokens": 10, "cost_usd": ${dollars}}' > "$BL_REPORT"`;

/** A project whose user has a runner for each script. */
function withRunners(scripts, defaults = "", files = {}) {
  const repo = project({ ...ANSWER, ...files });
  const tables = Object.entries(scripts).map(([name, script]) => {
    writeFiles(repo.root, { [`agent/${name}.sh`]: `${script}\n` });
    return `[runners.${name}]\nkind = "shell"\nagent_cmd = "sh ${repo.root}/agent/${name}.sh"\n`;
  });
  writeFiles(repo.home, { ".config/bounded-loops/config.toml": `[defaults]\n${defaults}\n${tables.join("")}` });
  return { ...repo, run: (...flags) => repo.bl("until", GATE, "-y", "--json", "--no-control", ...flags) };
}

const receiptOf = ({ json }) => readFileSync(path.join(path.dirname(json.ledger_path), "receipt.md"), "utf8");

describe("--fallback", () => {
  const SCRIPTS = {
    cheap: `echo cheap > notes; echo token > "$HOME/login"; ${spends(1)}`,
    strong: `[ -e "$HOME/login" ] && exit; grep -q cheap notes && ${GOOD}; ${spends(2)}`,
  };

  describeWith(["bubblewrap"], "in the sandbox", () => {
    test("the next worker takes over after a stall, with the files but not the home folder, also after a resume", async () => {
      const repo = withRunners(SCRIPTS, 'runner = "cheap"\nfallback = ["strong", "cheap"]\nstall_window = 1');
      const first = await repo.run("--max-iterations=1");
      expect(first.said).toMatch(/fallback +sh \S+strong\.sh/);
      expect(first.json).toMatchObject({ status: "HALT", cause: "laps" });

      const resumed = await repo.bl("resume", "--max-iterations=2", "-y", "--json");
      expect(resumed.said).toMatch(/strong\.sh takes over, since sh \S+cheap\.sh made no progress/);
      expect(resumed.json).toMatchObject({
        status: "DONE",
        workers: [
          { turns: 1, cost_usd: { amount: 1 } },
          { turns: 1, cost_usd: { amount: 2 } },
        ],
      });
      expect(receiptOf(resumed)).toMatch(/Spent by.*strong\.sh: 1 turn; tokens 10; cost \$2/);
      expect((await repo.bl("verify")).code).toBe(0);
    });
  });

  test.each([
    [["--fallback", "codx"], "--fallback codx: there is no runner named codx"],
    [["--fallback", "strong,cheap"], "Repeat it to name more"],
    [["--fallback", "strong:"], "RUNNER or RUNNER:MODEL"],
    [["--race", "17"], "--race"],
  ])("%s is refused before any spend", async (flags, message) => {
    const { code, said } = await withRunners(SCRIPTS).run("--runner=cheap", ...flags);
    expect([code, said]).toEqual([2, expect.stringContaining(message)]);
  });
});

describe("--race", () => {
  const OTHERS_HANG = '[ "$BL_CANDIDATE" = 2 ] || sleep 600';

  test("the first pass wins, the others are stopped, and only the winner's files are delivered", async () => {
    const repo = project(ANSWER);
    const script = `touch "by-$BL_CANDIDATE"; ${OTHERS_HANG}; [ "$BL_LAP" = 1 ] || ${GOOD}`;
    const result = await repo.until(GATE, script, "--race=3");
    expect(result.json, result.said).toMatchObject({ status: "DONE", laps: 4, candidate: 2 });
    expect(result.said).toContain("3 workers at once");
    expect(result.said).toContain("candidate 2 passed first");
    expect((await repo.bl("verify")).code).toBe(0);
    expect((await repo.bl("apply")).code).toBe(0);
    expect(repo.git("status", "--porcelain")).toBe(" M answer\n?? by-2\n");
  });

  test("a pass in doubt does not end the race, which a later honest one wins", async () => {
    const script = `if [ "$BL_CANDIDATE" = 1 ]; then ${SPECIAL_CASE}; elif [ "$BL_LAP" = 2 ]; then ${FIX}; fi`;
    const { json, said } = await project().until("node --test", script, "--race=2");
    expect(json, said).toMatchObject({ status: "DONE", candidate: 2 });
    expect(json.doubts).toBeUndefined();
  });

  test("one turn that uses up the budget stops them all", async () => {
    const script = `[ "$BL_CANDIDATE" = 2 ] && ${spends(3)}; sleep 600`;
    const { json, said } = await project(ANSWER).until(GATE, script, "--race=3", "--max-cost-usd=3");
    expect(json, said).toMatchObject({ status: "HALT", cause: "cost", laps: 3, spent: { cost_usd: { amount: 3 } } });
  });

  test("after a kill, each candidate's edits and spend are recovered, and judged with no further turn", async () => {
    const repo = project(ANSWER);
    const worker = repo.worker(`[ "$BL_CANDIDATE" = 2 ] && ${GOOD}; ${spends(1)}; sleep 600`);
    const run = repo.start(["until", GATE, ...worker, "--race=2", "--run-id=r", "-y", "--no-control"]);
    const ledger = ".bounded-loops/runs/r/ledger.jsonl";
    const spent = () => repo.has(ledger) && repo.read(ledger).match(/"lap\.spent"/g)?.length;
    await expect.poll(spent, { timeout: 120_000, interval: 100 }).toBe(2);
    run.child.kill("SIGKILL");
    await run.done;
    const { json, said } = await repo.bl("resume", "-y", "--json");
    expect(json, said).toMatchObject({ status: "DONE", laps: 2, candidate: 2, spent: { cost_usd: { amount: 2 } } });
  });

  test("a task's winner waits for review", async () => {
    const repo = project({ ...ANSWER, answer: "good\n" });
    const worker = repo.worker(`${OTHERS_HANG}; echo tidy > notes`);
    const flags = ["--check", GATE, "--refactor", "--race=2", "--no-control", "-y", "--json"];
    const { json, said } = await repo.bl("do", "Tidy up", ...worker, ...flags);
    expect(json, said).toMatchObject({ status: "PAUSE", cause: "approval", candidate: 2 });
    expect((await repo.bl("approve", "--json")).json).toMatchObject({ status: "DONE", result_tree: json.result_tree });
  });

  test("a graph's node races over its named workers in turn", async () => {
    const graph = `nodes:\n  fix: { until: ${GATE}, runner: slow, fallback: quick, race: 2 }\n`;
    const repo = withRunners({ slow: "sleep 600", quick: GOOD }, "", { "graph.yaml": graph });
    const { json, said } = await repo.bl("graph", "run", "graph.yaml", "--execute", "-y", "--json");
    expect(json, said).toMatchObject({ status: "DONE", laps: 2 });
  });
});
