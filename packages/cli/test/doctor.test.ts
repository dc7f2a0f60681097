import { execFileSync } from "node:child_process";
import { symlinkSync } from "node:fs";
import path from "node:path";
import { describeWith, project, temporaryFolder, toolFolder, writeFiles } from "@bounded-loops/test-support";
import { expect, test } from "vitest";

const programPath = (name: string) => execFileSync("sh", ["-c", `command -v ${name}`], { encoding: "utf8" }).trim();

/** A PATH that holds git and these, and nothing else of this machine's. */
function onlyGit(...more: string[]) {
  const bin = temporaryFolder();
  for (const name of ["git", ...more]) symlinkSync(programPath(name), path.join(bin, name));
  return bin;
}
const named = (findings) => Object.fromEntries(findings.map((finding) => [finding.name, finding]));

test("doctor gives the mend for each thing that is missing, and marks what was built from documentation", async () => {
  const { code, json } = await project({}, { env: { PATH: onlyGit(), BOUNDED_LOOPS_ISOLATION: "none" } }).bl(
    "doctor",
    "--json",
  );
  expect([code, json.ready]).toEqual([0, true]);
  expect(named(json.agents)).toMatchObject({
    "claude-code": { ready: false, detail: expect.stringContaining("npm install -g"), from_documentation: false },
    cursor: { ready: false, from_documentation: true },
  });
  expect(json.tools.length).toBeGreaterThan(0);
  for (const { detail } of json.tools) expect(detail).toContain("Install it with: ");
});

test("a git that is too old is not ready", async () => {
  const repo = project({});
  repo.env.PATH = writeFiles(temporaryFolder(), { git: "#!/bin/sh\necho git version 2.9.5\n" });
  expect(await repo.bl("doctor")).toMatchObject({
    code: 1,
    stdout: expect.stringContaining("2.9.5. Install git 2.29 or later"),
  });
});

describeWith(["bubblewrap"], "a toolchain from a snap", () => {
  test.runIf(process.platform === "linux")("is named, until another copy comes first on PATH", async () => {
    const snaps = writeFiles(temporaryFolder(), { snap: "#!/bin/sh\n", "other/go": "#!/bin/sh\n" });
    symlinkSync("snap", path.join(snaps, "go"));
    const found = async (PATH) =>
      named((await project({}, { env: { PATH } }).bl("doctor", "--json")).json.machine).snaps;
    const rest = `${snaps}:${onlyGit()}:${path.dirname(programPath("bwrap"))}`;
    expect(await found(rest)).toMatchObject({ ready: false, detail: expect.stringContaining("another copy of go,") });
    expect(await found(`${snaps}/other:${rest}`)).toBeUndefined();
  });
});

describeWith(["claude-code"], "preflight", () => {
  test("passes only once the agent has a login or a key, and says which without showing it", async () => {
    const repo = project({}, { env: { PATH: `${path.join(toolFolder("claude-code"), "bin")}:${onlyGit()}` } });
    const check = (agent) => repo.bl("preflight", "--profile", agent);
    expect(await check("claude-code")).toMatchObject({ code: 1, stdout: expect.stringContaining("no login or key") });
    repo.env.ANTHROPIC_API_KEY = "a-made-up-key";
    const { code, said } = await check("claude-code");
    expect([code, said.includes("the key in ANTHROPIC_API_KEY"), said.includes("a-made-up-key")]).toEqual([
      0,
      true,
      false,
    ]);
    expect([(await check("codex")).code, (await check("claude")).code]).toEqual([1, 2]);
  });
});

describeWith(["bubblewrap"], "in the sandbox, doctor", () => {
  test("starts each agent and the project's gate, and gives no tick to one that needs a hidden file", async () => {
    const repo = project(
      { "check.sh": "cat ~/needed\n" },
      { env: { ANTHROPIC_API_KEY: "made-up", CODEX_API_KEY: "made-up" } },
    );
    writeFiles(repo.home, {
      needed: "",
      "bin/claude": "#!/bin/sh\ncat ~/needed\n",
      "bin/codex": "#!/bin/sh\necho 1.0.0\n",
      ".config/bounded-loops/config.toml": '[defaults]\ncheck = "sh check.sh"\n',
    });
    repo.env.PATH = [
      `${repo.home}/bin`,
      onlyGit("sh", "cat", "env", "mkfifo", ...(process.platform === "linux" ? ["bwrap"] : [])),
    ].join(":");
    const { code, json } = await repo.bl("doctor", "--json");
    expect(code).toBe(0);
    expect(named([...json.agents, ...json.project])).toMatchObject({
      "claude-code": { ready: false, detail: expect.stringMatching(/does not start in the sandbox.*needed/) },
      codex: { ready: true },
      gate: { ready: false, detail: expect.stringContaining("fails in the sandbox") },
    });

    repo.write({ "check.sh": "true\n" });
    const { stdout, stderr } = await repo.bl("doctor");
    expect(stderr).toContain("running sh check.sh in the sandbox");
    expect(stdout).toContain("✓ gate  passes in the sandbox");
  });
});
