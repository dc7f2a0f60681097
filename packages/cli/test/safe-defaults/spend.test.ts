import { project } from "@bounded-loops/test-support";
import { describe, expect, test } from "vitest";
import { ANSWER, answerLoop, COUNTDOWN, GOOD, STEP } from "../samples.ts";

const spending = (report: object) => `echo '${JSON.stringify(report)}' > "$BL_REPORT"; ${STEP}`;
const DEAR = spending({ cost_usd: 250, tokens: 1000 });
const UNPRICED = spending({ tokens: 6e6 });
const CONFIG = ".bounded-loops/config.toml";
const resume = (repo, ...flags: string[]) => repo.bl("resume", "--yes", "--json", ...flags);

describe("a loop with no cap of its own", () => {
  test("halts at $10, stays halted, and goes on once the cap is lifted", async () => {
    const repo = project(COUNTDOWN);
    const first = await repo.until("sh check.sh", DEAR);
    expect(first.json).toMatchObject({ status: "HALT", cause: "cost", laps: 1, bounds: { max_cost_usd: 10 } });
    expect(first.stderr).toMatch(/at most .*\$10\.00\n.*the default.*5,000,000 tokens/);
    expect((await resume(repo)).json).toMatchObject({
      status: "HALT",
      not_resumed: expect.stringMatching(/--max-cost-usd \d+/),
    });
    const lifted = await resume(repo, "--max-cost-usd", "none");
    expect(lifted.json).toMatchObject({ status: "DONE", bounds: { max_cost_usd: null } });
  });

  test("is held by tokens where the price is unknown, and by those alone", async () => {
    const repo = project(COUNTDOWN);
    const first = await repo.until("sh check.sh", UNPRICED);
    expect(first.json).toMatchObject({ status: "HALT", cause: "tokens", laps: 1 });
    // Twice the cap would not cover a second lap of six million.
    expect(first.stderr).toContain("--max-tokens 20000000");
    expect((await resume(repo, "--max-tokens", "50M")).json.status).toBe("DONE");
    expect((await repo.until("sh check.sh", spending({ tokens: 6e6, cost_usd: 1 }))).json.status).toBe("DONE");
  });

  test("runs a worker that reports nothing, which a cap that was asked for does not", async () => {
    const repo = project(COUNTDOWN);
    expect((await repo.until("sh check.sh", STEP, "--max-iterations=1")).json.cause).toBe("laps");
    expect((await resume(repo, "--max-iterations=5")).json.status).toBe("DONE");
    expect((await repo.until("sh check.sh", STEP, "--max-cost-usd=10")).json.cause).toBe("unmetered");
  });

  test("is capped even if its package says null", async () => {
    const repo = project(answerLoop("", "max_cost_usd: null\n"));
    const { json } = await repo.bl("run", "loop", ...repo.worker(DEAR), "--yes", "--json");
    expect(json).toMatchObject({ cause: "cost", laps: 1 });
  });

  test.each(['"none"', "5000"])("takes max_cost_usd = %s from a project only once it is trusted", async (cap) => {
    const repo = project({ ...COUNTDOWN, [CONFIG]: `[defaults]\nmax_cost_usd = ${cap}\n` });
    const untrusted = await repo.until("sh check.sh", DEAR);
    expect(untrusted).toMatchObject({ json: { cause: "cost", laps: 1 }, stderr: expect.stringContaining("bl trust") });
    await repo.bl("trust");
    expect((await repo.until("sh check.sh", DEAR)).json.status).toBe("DONE");
  });

  test("takes a lower cap from any project, and any cap from the person's own config", async () => {
    const repo = project(COUNTDOWN);
    repo.write({ "../home/.config/bounded-loops/config.toml": '[defaults]\nmax_cost_usd = "None"\n' });
    expect((await repo.until("sh check.sh", DEAR)).json.status).toBe("DONE");
    repo.write({ [CONFIG]: "[defaults]\nmax_cost_usd = 2\n" });
    expect((await repo.until("sh check.sh", DEAR)).json).toMatchObject({ cause: "cost", bounds: { max_cost_usd: 2 } });
  });
});

describe("a graph", () => {
  function withWorker(script: string, node = {}) {
    const nodes = { fix: { until: "sh check.sh", agent_cmd: "sh agent.sh", ...node } };
    const repo = project({ ...COUNTDOWN, "agent.sh": script, "graph.json": JSON.stringify({ nodes }) });
    return { ...repo, run: (...flags) => repo.bl("graph", "run", "graph.json", "--execute", "--json", ...flags) };
  }

  test("gives each node $10, until the run has a budget", async () => {
    const repo = withWorker(DEAR);
    expect((await repo.bl("graph", "plan", "graph.json", "--json")).json.execution_bound.cost_usd).toBe(10);
    expect((await repo.run()).json).toMatchObject({ status: "HALT", spent: { cost_usd: { amount: 250 } } });
    expect((await resume(repo, "--max-cost-usd=5000")).json.status).toBe("DONE");
    expect((await repo.run("--max-cost-usd=none")).json.status).toBe("DONE");
  });

  test("holds a node to $10 over all rounds of repair", async () => {
    const nodes = {
      fix: { until: "sh check.sh", agent_cmd: "sh agent.sh" },
      after: { run: "false", gate: "false", needs: "fix", on_failure: { mode: "repair", target: "fix" } },
    };
    const repo = project({
      ...ANSWER,
      "agent.sh": `${GOOD}; echo '{"cost_usd": 6}' > $BL_REPORT`,
      "graph.json": JSON.stringify({ policies: { repair_budget: 4 }, nodes }),
    });
    expect((await repo.bl("graph", "plan", "graph.json", "--json")).json.execution_bound.cost_usd).toBe(10);
    const { json } = await repo.bl("graph", "run", "graph.json", "--execute", "--json");
    expect(json).toMatchObject({ status: "HALT", spent: { cost_usd: { amount: 12 } } });
  });

  test("lifts its ceiling on a resume", async () => {
    const repo = withWorker(DEAR);
    expect((await repo.run("--max-cost-usd=100")).json.cause).toBe("cost");
    expect((await resume(repo, "--max-cost-usd=none")).json.status).toBe("DONE");
  });

  test("counts tokens of unknown price over all of a node's attempts", async () => {
    const repo = withWorker(spending({ tokens: 3e6 }), { budget: { max_attempts: 5, max_iterations: 1 } });
    expect((await repo.run()).json).toMatchObject({ status: "HALT", spent: { tokens: { amount: 6e6 } } });
  });

  test("runs a worker that reports nothing", async () => {
    expect((await withWorker(STEP).run()).json.status).toBe("DONE");
  });
});

describe("a fleet", () => {
  const fleetOf = (script: string) => {
    const repo = project({ ...COUNTDOWN, "repos.txt": ".\n" });
    const loop = ["--", "until", "sh check.sh", ...repo.worker(script)];
    return { ...repo, run: (...flags) => repo.bl("fleet", "repos.txt", "--yes", "--json", ...flags, ...loop) };
  };

  test.each(["none", "5000"])("gives each repository the default cap, until --max-cost-usd %s", async (cap) => {
    const repo = fleetOf(DEAR);
    expect((await repo.run()).json.repositories).toMatchObject([{ status: "HALT", laps: 1 }]);
    expect((await repo.bl("fleet", "--resume", "--max-cost-usd", cap, "--yes", "--json")).json.status).toBe("DONE");
    expect((await repo.run("--max-cost-usd", cap)).json.status).toBe("DONE");
  });

  test("runs a worker that reports nothing, and halts one whose price is unknown", async () => {
    expect((await fleetOf(STEP).run()).json.status).toBe("DONE");
    expect((await fleetOf(UNPRICED).run()).json.repositories).toMatchObject([{ status: "HALT", laps: 1 }]);
  });
});
