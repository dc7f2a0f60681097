import { describeWith, project } from "@bounded-loops/test-support";
import { describe, expect, test } from "vitest";

/** A loop that is done when seed/answer.txt says 42. `runner` is the inside of its runner block. */
function loop(runner, files, options?) {
  const made = project(
    {
      "loop/loop.yaml": `name: answer
description: Write the answer.
pattern: evaluator-optimizer
role: [test]
rung: L1
runner: { ${runner} }
gate: { kind: command, run: grep -x 42 seed/answer.txt }
`,
      "loop/bounds.yaml": "max_iterations: 2\n",
      "loop/PROMPT.md": "Die Antwort gehört in seed/answer.txt.\n",
      "loop/seed/answer.txt": "0\n",
      "loop/secret.txt": "not for the worker\n",
      ...files,
    },
    options,
  );
  const run = async (...flags) => {
    const result = await made.bl("run", "loop", "--yes", "--json", ...flags);
    const turns = result.json.ledger_path && made.events(result).filter(({ type }) => type === "lap.worked");
    return { ...result, turns };
  };
  return { ...made, run };
}

// The pytest recipe is the one that shows this machine to have a Python.
describeWith(["pytest"], "python_callable", () => {
  const python = (source, more = "") =>
    loop(`default: python_callable, module_path: agent${more}`, { "loop/agent.py": source });

  test("calls a function of the loop package, which sees its own code and no more of the package", async () => {
    const { run } = loop("default: python_callable, module_path: agent.my-main", {
      "loop/agent/answers.py": "ANSWER = 42\n",
      "loop/agent/my-main.py": `
import os, pathlib, threading, time
from .answers import ANSWER

def run_turn(prompt, workspace):
    assert "gehört" in prompt and os.path.samefile(workspace, ".")
    assert os.listdir(pathlib.Path(__file__).parents[1]) == ["agent"]
    threading.Thread(target=time.sleep, args=[3600]).start()
    pathlib.Path(workspace, "seed/answer.txt").write_text(f"{ANSWER}\\n")
    return {"changed": True, "agent_claimed_done": True, "tokens": 120, "log": "wrote it"}
`,
    });
    const { json, turns } = await run();
    expect(json).toMatchObject({ status: "DONE", laps: 1 });
    expect(turns[0]).toMatchObject({
      turn: { claimed_done: true },
      spend: { tokens: 120 },
      changed: ["seed/answer.txt"],
    });
    expect(turns[0].output).toContain("wrote it");
  });

  test("awaits a coroutine, whose claim of done does not end the run", async () => {
    const source = "async def go(prompt, workspace):\n    return {'agent_claimed_done': True}\n";
    const { json, turns } = await python(source, ", function_name: go").run();
    expect(json).toMatchObject({ status: "HALT", laps: 2 });
    expect(turns[0]).toMatchObject({ turn: { claimed_done: true }, spend: { tokens: null } });
  });

  test.each([
    ["def run_turn(p, w): raise ValueError('no\\nluck')", "ValueError: no luck"],
    ["def run_turn(p, w): return 'done'", "must return a dict, not str"],
    ["def other(p, w): pass", "has no function run_turn"],
    ["import a_missing_framework", "No module named 'a_missing_framework'. Install it for"],
  ])("%s ends the run at once", async (source, reason) => {
    const { json } = await python(source).run();
    expect(json).toMatchObject({ status: "ERROR", reason: expect.stringContaining(reason) });
  });
});

describe("module", () => {
  const javascript = (source) => loop("default: module, module_path: agent.mjs", { "loop/agent.mjs": source });

  test("calls a function of the loop package, with the libraries that the project has installed", async () => {
    const { run } = loop("default: module, module_path: ./agent/main.mjs", {
      "node_modules/six/index.js": "module.exports = 6;\n",
      "loop/agent/seven.cjs": 'module.exports = require("six") + 1;\n',
      "loop/agent/main.mjs": `
import assert from "node:assert";
import { existsSync, writeFileSync } from "node:fs";
import six from "six";
import seven from "./seven.cjs";

export async function runTurn(prompt, workspace) {
  assert(prompt.includes("gehört") && !existsSync(new URL("../secret.txt", import.meta.url)));
  setInterval(() => {}, 1000);
  writeFileSync(workspace + "/seed/answer.txt", six * seven + "\\n");
  return { tokens: 80, cost_usd: 0.25 };
}
`,
    });
    const { json, turns } = await run();
    expect(json).toMatchObject({ status: "DONE", laps: 1 });
    expect(turns[0].spend).toEqual({ tokens: 80, cost_usd: 0.25 });
  });

  test("a default export can ask a question", async () => {
    const { json } = await javascript('export default () => ({ blocked: "Which answer?" });').run();
    expect(json).toMatchObject({ status: "PAUSE", reason: expect.stringContaining("Which answer?") });
  });

  test.each([
    ["export const runTurn = () => { throw new RangeError('no luck'); };", "RangeError: no luck"],
    ["export const runTurn = () => {};", "must return an object"],
    ["import 'a-missing-framework';", "'a-missing-framework'. Install it"],
  ])("%s ends the run at once", async (source, reason) => {
    const { json } = await javascript(source).run();
    expect(json).toMatchObject({ status: "ERROR", reason: expect.stringContaining(reason) });
  });

  test.each([
    ["../agent.mjs", "inside the loop package"],
    ["missing.mjs", "no such file"],
  ])("%s is refused", async (file, reason) => {
    const { code, said } = await loop(`default: module, module_path: ${file}`, {}).run();
    expect([code, said]).toEqual([2, expect.stringContaining(reason)]);
  });
});

describe("names from other tools", () => {
  const shellLoop = () => loop(`default: shell, agent_cmd: "sh -c 'echo 42 > seed/answer.txt'"`, {});

  test("worktree is shell", async () => {
    expect((await shellLoop().run("--runner", "worktree")).json.status).toBe("DONE");
  });

  test("docker is refused with a pointer to the sandbox", async () => {
    const { code, said } = await shellLoop().run("--runner", "docker");
    expect([code, said]).toEqual([2, expect.stringContaining("--isolation required")]);
  });
});
