import { chmodSync } from "node:fs";
import { defaultChecks, openEngine } from "@bounded-loops/core/internal/prepare";
import { project } from "@bounded-loops/test-support";
import { expect, test } from "vitest";
import { installed, NAME } from "./plugins/installed.ts";

const CONFIG = ".bounded-loops/config.toml";
const USER_CONFIG = "../home/.config/bounded-loops/config.toml";
const refusal = (pattern) => ({ code: 2, stderr: expect.stringMatching(pattern) });

test("bl init writes what it finds, keeps what is there, and only another check needs trust", async () => {
  const repo = project({
    "package.json": JSON.stringify({ scripts: { test: "node --test" } }),
    "src/a.js": "",
    [CONFIG]: "# ours\n[defaults]\nmax_iterations = 4 # enough\n",
    [USER_CONFIG]: '[defaults]\nmax_wallclock = "20m"\n',
    "../bin/claude": "#!/bin/sh\nexit 1\n",
    "../home/.claude/settings.json": '{ "model": "claude-sonnet-4-5" }',
  });
  chmodSync(`${repo.root}/bin/claude`, 0o755);
  repo.env.PATH = `${repo.root}/bin:${repo.env.PATH}`;
  const checksIn = async (folder) =>
    defaultChecks(await openEngine({ plugins: [], cwd: `${repo.dir}/${folder}`, env: repo.env })).map(
      ({ command }) => command,
    );

  expect((await repo.bl("init")).stdout).toContain('check = ["npm test"]');
  expect(repo.read(CONFIG)).toBe(
    '# ours\n[defaults]\ncheck = [ "npm test" ]\nrunner = "claude-code"\nmodel = "claude-sonnet-4-5"\nmax_iterations = 4 # enough\n',
  );
  expect([await checksIn(""), await checksIn("src")]).toEqual([["npm test"], ["sh -c 'cd .. && npm test'"]]);

  repo.write({ [CONFIG]: '[defaults]\ncheck = "sh other.sh"\n' });
  await expect(checksIn("")).rejects.toThrow(/sets the check "sh other.sh".*bl trust/);
  await repo.bl("init");
  await expect(checksIn("")).rejects.toThrow(/bl trust/);

  repo.write({ [CONFIG]: '[defaults]\ncheck = "sh other.sh"\n' });
  await repo.bl("trust");
  expect((await repo.bl("init", "--json")).json.defaults).toHaveProperty("runner");
  expect(await checksIn("")).toEqual(["sh other.sh"]);
});

// Its schema is not strict, as a plugin's need not be.
const SCRIBE = `import * as z from "zod";
export default { name: "demo", apiVersion: 1, runners: { scribe: {
  description: "Writes its options.",
  options: z.object({ word: z.string(), times: z.number().default(1), mark: z.string().default("") }),
  create: ({ word, times, mark }) => ({ label: "scribe", meters: "nothing", async work({ exec }) {
    await exec(["sh", "-c", 'echo "$0" > note', word.repeat(times) + mark]);
    return { outcome: "finished" };
  } }),
} } };`;

test("a plugin runner gets its options from the config and the flags, and keeps them for a resume", async () => {
  const user = (mark) => `plugins = ["${NAME}"]\n[runners.scribe]\nword = "a"\nmark = "${mark}"\n`;
  const repo = installed(SCRIBE, {
    note: "",
    [USER_CONFIG]: user("!"),
    [CONFIG]: '[defaults]\nrunner = "scribe"\nmax_iterations = 1\nrunner_option = { word = "b", times = 2 }\n',
  });
  const until = (...flags) => repo.bl("until", "grep -qx 777! note", "--yes", "--json", "--no-control", ...flags);
  expect(await until()).toMatchObject(refusal(/defaults\.runner_option.*bl trust/));
  await repo.bl("trust");
  expect(await until("--runner-option", "time=3")).toMatchObject(
    refusal(/runner scribe: the option time is not a known key. Did you mean times\?/),
  );
  expect(await until("--runner-option", "times=many")).toMatchObject(refusal(/the option times must be a number/));

  expect((await until("--runner-option", "word=7", "--save", "../saved")).json).toMatchObject({ status: "HALT" });
  expect(repo.read("../saved/loop.yaml")).toContain('runner:\n  default: scribe\n  word: "7"\n');
  repo.write({ [USER_CONFIG]: user("?") });
  const resumed = await repo.bl("resume", "--yes", "--json", "--max-iterations", "2", "--runner-option", "times=3");
  expect(resumed.json).toMatchObject({ status: "DONE", laps: 2 });
});

test("your own model is not given to another worker that the project names", async () => {
  const repo = project({
    [USER_CONFIG]: '[defaults]\nrunner = "codex"\nmodel = "gpt-5"\n',
    [CONFIG]: '[defaults]\nagent_cmd = "touch done"\n',
  });
  await repo.bl("trust");
  expect((await repo.bl("until", "test -e done", "--yes", "--no-control")).code).toBe(0);
});
