import { symlinkSync, truncateSync } from "node:fs";
import { project } from "@bounded-loops/test-support";
import { describe, expect, test } from "vitest";
import { ANSWER, answerLoop, GOOD } from "../samples.ts";

const workOf = (repo, result) => repo.events(result).find(({ type }) => type === "lap.worked");
const touching = (files: string[]) => files.map((file) => `mkdir -p $(dirname ${file}); echo x >> ${file}`).join("\n");

describe("files that run by themselves later", () => {
  const USUAL = [".envrc", ".github/workflows/ci.yml", ".gitlab-ci.yml", ".husky/pre-commit", "web/.vscode/tasks.json"];

  test("are dropped under any gate, and their neighbours are kept", async () => {
    const repo = project({
      ...ANSWER,
      ".husky/pre-commit": "npm test\n",
      "tools/on-push": "",
      "my-hooks/commit-msg": "",
    });
    repo.git("config", "core.hooksPath", "my-hooks");
    symlinkSync("../tools/on-push", `${repo.dir}/my-hooks/pre-push`);
    const own = ["my-hooks/pre-commit", "tools/on-push"];
    const kept = [".github/CODEOWNERS", "fixtures/app/.github/workflows/ci.yml", "src/hooks/use-thing.js"];
    const result = await repo.until("sh check.sh", `${GOOD}\n${touching([...USUAL, ...own, ...kept])}`);
    const { changed, dropped } = workOf(repo, result);
    expect(changed).toEqual([...kept, "answer"].sort());
    expect(dropped.map(({ path }) => path).sort()).toEqual([...USUAL, ...own].sort());
  });

  test("include a package's install scripts", async () => {
    const repo = project({ ...ANSWER, "a/package.json": "{}", "b/package.json": "{}" });
    const script = (folder, name) => `echo '{"scripts":{"${name}":"true"}}' > ${folder}/package.json`;
    const result = await repo.until(
      "sh check.sh",
      `${script("a", "postinstall")}; ${script("b", "start")}`,
      "--max-iterations=1",
    );
    expect(workOf(repo, result)).toMatchObject({ changed: ["b/package.json"], dropped: [{ path: "a/package.json" }] });
  });

  test("can be released, and can be the subject of a loop's seed", async () => {
    const repo = project({ ...ANSWER, ...answerLoop() });
    const released = await repo.until(
      "sh check.sh",
      `${GOOD}\n${touching([".gitlab-ci.yml"])}`,
      "--allow=.gitlab-ci.yml",
    );
    expect(workOf(repo, released).dropped).toEqual([]);
    const worker = repo.worker(touching(["seed/.github/workflows/ci.yml"]));
    const ofSeed = await repo.bl("run", "loop", ...worker, "--max-iterations=1", "--yes", "--json");
    expect(workOf(repo, ofSeed).changed).toEqual(["seed/.github/workflows/ci.yml"]);
  });
});

describe("a pass against dependencies that were never installed", () => {
  const FILES = {
    ...ANSWER,
    ".gitignore": "node_modules/\n",
    "node_modules/dep": "dep==1\n",
    "requirements.txt": "dep==1\n",
    "install.sh": "mkdir -p node_modules; cp requirements.txt node_modules/dep\n",
    "check.sh": `${ANSWER["check.sh"]}! grep broken node_modules/dep\n`,
  };
  const asking = (version: string) => `${GOOD}; echo dep==${version} > requirements.txt`;
  const install = (repo, ...flags) => repo.bl("resume", "--setup", "sh install.sh", "--yes", "--json", ...flags);

  test("pauses, and is DONE with no further turn once it holds after --setup", async () => {
    const repo = project(FILES);
    const paused = await repo.until("sh check.sh", asking("2"));
    expect(paused).toMatchObject({ code: 3, json: { reason: expect.stringMatching(/requirements\.txt.*--setup/) } });
    expect((await repo.bl("resume", "--yes")).code).toBe(3);
    expect((await install(repo)).json).toMatchObject({ status: "DONE", laps: 1 });
    expect(await repo.bl("verify", "--rerun", "--yes")).toMatchObject({
      code: 0,
      said: expect.stringContaining("install.sh"),
    });
  });

  test("is still DONE with no further turn after a setup command that failed", async () => {
    const repo = project(FILES);
    await repo.until("sh check.sh", asking("2"), "--max-iterations=1");
    expect((await repo.bl("resume", "--setup", "false", "--yes")).code).not.toBe(0);
    expect((await install(repo)).json).toMatchObject({ status: "DONE", laps: 1 });
  });

  test("fails if the new ones break the gate", async () => {
    const repo = project(FILES);
    expect((await repo.until("sh check.sh", asking("broken"))).code).toBe(3);
    expect((await install(repo, "--max-iterations=2")).json).toMatchObject({ status: "HALT", laps: 2 });
  });

  test("is not DONE through an install script that the worker rewrote", async () => {
    const repo = project(FILES);
    await repo.until("sh check.sh", `${asking("broken")}; echo true > install.sh`, "--max-iterations=1");
    expect(await install(repo)).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("undo the edits to install.sh"),
    });
  });

  test("holds a graph in the same way", async () => {
    const nodes = { fix: { until: "sh check.sh", agent_cmd: "sh agent.sh" } };
    const repo = project({ ...FILES, "agent.sh": asking("2"), "graph.json": JSON.stringify({ nodes }) });
    expect((await repo.bl("graph", "run", "graph.json", "--execute")).code).toBe(3);
    expect((await install(repo)).json.status).toBe("DONE");
  });
});

describe("large files", () => {
  test("that are untracked are named in the preview, with a flag that leaves them out", async () => {
    const repo = project(ANSWER);
    const sizes = { "data/my dump.bin": 60, "logs/a": 30, "logs/b": 30, "notes.txt": 1 };
    for (const [file, megabytes] of Object.entries(sizes)) {
      repo.write({ [file]: "" });
      truncateSync(`${repo.dir}/${file}`, megabytes * 2 ** 20);
    }
    const { said } = await repo.bl("until", "sh check.sh", "--agent-cmd", "true");
    expect(said).toContain(
      "data/my dump.bin (60 MB), logs/ (60 MB). To leave them out, add --unlent 'data/my dump.bin' --unlent ./logs",
    );
    const flags = ["--unlent", "data/my dump.bin", "--unlent", "./logs", "--unlent", "answer"];
    const result = await repo.until(
      "sh check.sh",
      `[ -e data -o -e logs ] || { cat answer notes.txt && ${GOOD}; }`,
      ...flags,
    );
    expect(result).toMatchObject({ code: 0, stderr: expect.not.stringContaining("large untracked") });
    await repo.bl("apply");
    expect(Object.keys(sizes).every(repo.has)).toBe(true);
  });

  test("that a worker adds are named in the result, and when it is applied", async () => {
    const repo = project(ANSWER);
    const result = await repo.until("sh check.sh", `${GOOD}; head -c ${6 * 2 ** 20} /dev/zero > dump.bin`);
    expect(result.json.large_files).toEqual([{ path: "dump.bin", bytes: 6 * 2 ** 20 }]);
    for (const { said } of [result, await repo.bl("status"), await repo.bl("apply")])
      expect(said).toContain("dump.bin (6 MB)");
  });
});
