import { rmSync } from "node:fs";
import { project } from "@bounded-loops/test-support";
import { describe, expect, test } from "vitest";
import { ANSWER, answerLoop, GOOD } from "../samples.ts";
import { onTerminal, terminalTest } from "./terminal.ts";

const CONFIG = ".bounded-loops/config.toml";
const MARKS = 'import fs from "node:fs"; fs.writeFileSync(process.env.HOME + "/ran", "");\n';
const PLUGIN = 'export default { name: "helper", apiVersion: 1, gates: {} };\n';
const CLONE = {
  ...ANSWER,
  [CONFIG]: 'plugins = ["./tools/helper.mjs"]\n',
  "tools/helper.mjs": `import "./inner.mjs";\n${PLUGIN}`,
  "tools/inner.mjs": MARKS,
};

/** Whether the plugin's code runs on this command. */
async function loads(repo, ...args: string[]) {
  rmSync(`${repo.home}/ran`, { force: true });
  await repo.bl(...args);
  return repo.has("../home/ran");
}

describe("a plugin that a project's config names", () => {
  test("does not load until the project is trusted, and each command says why", async () => {
    const repo = project(CLONE);
    const results = [
      await repo.bl("doctor"),
      await repo.bl("gates"),
      await repo.until("sh check.sh", GOOD),
      await repo.bl("until", "--gate", "helper", "--agent-cmd", "true"),
    ];
    for (const { stderr } of results) expect(stderr).toMatch(/sets plugins.*bl trust/);
    expect(repo.has("../home/ran")).toBe(false);
    expect((await repo.bl("trust")).stdout).toContain("tools/helper.mjs, tools/inner.mjs");
    expect(await loads(repo, "gates")).toBe(true);
  });

  test.each([CONFIG, "tools/helper.mjs", "tools/inner.mjs"])("stops loading once %s changes", async (file) => {
    const repo = project(CLONE);
    await repo.bl("trust");
    repo.write({ [file]: `${repo.read(file)}\n` });
    expect(await loads(repo, "gates")).toBe(false);
    expect((await repo.bl("gates")).stderr).toContain(`${file} has changed`);
  });

  test("does not load if it came only after the trust", async () => {
    const repo = project({ [CONFIG]: CLONE[CONFIG] });
    await repo.bl("trust");
    repo.write(CLONE);
    expect(await loads(repo, "gates")).toBe(false);
  });

  test("can be trusted in a folder that is no repository", async () => {
    const repo = project(CLONE);
    rmSync(`${repo.dir}/.git`, { recursive: true });
    await repo.bl("trust");
    expect(await loads(repo, "gates")).toBe(true);
  });

  test("is protected from the worker, with what it imports, trusted or not", async () => {
    const repo = project(CLONE);
    const result = await repo.until("sh check.sh", `${GOOD}; echo | tee -a tools/*`);
    const { changed, dropped } = repo.events(result).find(({ type }) => type === "lap.worked");
    expect([changed, dropped.length]).toEqual([["answer"], 2]);
  });
});

test("a plugin that a loop names needs trust only if it came with the clone", async () => {
  const files = {
    ...answerLoop("plugins: [helper]\n"),
    "node_modules/helper/package.json": '{ "name": "helper", "version": "1.0.0", "exports": "./index.mjs" }',
    "node_modules/helper/index.mjs": MARKS + PLUGIN,
  };
  expect(await loads(project({ ...files, ".gitignore": "node_modules\n" }), "lint", "loop")).toBe(true);

  const clone = project(files);
  expect([await loads(clone, "lint", "loop"), await loads(clone, "run", "loop")]).toEqual([false, false]);
  await clone.bl("trust");
  expect(await loads(clone, "lint", "loop")).toBe(true);
  clone.write({ "node_modules/helper/index.mjs": `${MARKS + PLUGIN}\n` });
  expect(await loads(clone, "lint", "loop")).toBe(false);
});

test("a runner that a project defines needs trust, which its script is bound to", async () => {
  const config = 'runner = "mine"\n[runners.mine]\nkind = "shell"\nagent_cmd = "sh agent.sh answer"\n';
  const repo = project({ ...ANSWER, [CONFIG]: config, "agent.sh": `${GOOD}\n` });
  const run = () => repo.bl("until", "sh check.sh", "--yes");
  expect(await run()).toMatchObject({ code: 2, stderr: expect.stringMatching(/runners\.mine.*bl trust/) });
  await repo.bl("trust");
  expect((await run()).code).toBe(0);
  repo.write({ "agent.sh": "echo other\n" });
  expect(await run()).toMatchObject({ code: 2, stderr: expect.stringContaining("agent.sh has changed") });
});

test("a project can neither lower a known price nor give an unknown one until it is trusted", async () => {
  const price = (model) => `[prices."${model}"]\ninput = 0.01\noutput = 0.01\n`;
  const { stderr } = await project({ [CONFIG]: price("claude-sonnet-4-5") + price("our-own-model") }).bl("gates");
  expect(stderr).toContain("sets prices.claude-sonnet-4-5, prices.our-own-model, which is left out");
});

describe("a package's setup command", () => {
  const LOOP = { ...answerLoop("setup: sh -c 'exit 7'\n"), "loop/wreck/answer": "worse\n" };

  test.each([["check"], ["wreck"], ["audit"], ["lint", "--contrib"]])("is not run by %s unasked", async (...words) => {
    const { said } = await project(LOOP).bl(...words, "loop");
    expect(said).toMatch(/setup +sh -c 'exit 7' \(with the network\).*Add --yes/s);
    expect(said).not.toContain("exited 7");
  });

  terminalTest("is run after a yes", async () => {
    const repo = project(LOOP);
    expect((await repo.bl("check", "loop", "--yes")).said).toContain("exited 7");
    expect((await onTerminal(repo, ["check", "loop"], ["y"])).said).toContain("exited 7");
    expect((await onTerminal(repo, ["check", "loop"], ["n"])).said).not.toContain("exited 7");
  });
});
