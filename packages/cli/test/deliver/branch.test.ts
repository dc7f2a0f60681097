// The commits that bl apply --branch makes, and the patch that bl diff prints.
import { execFileSync } from "node:child_process";
import { chmodSync } from "node:fs";
import path from "node:path";
import { describeWith, project, toolPath } from "@bounded-loops/test-support";
import { expect, test } from "vitest";
import { ANSWER, GOOD } from "../samples.ts";

const settings = (first: string, token: string) => `${first}\n1\n2\n3\ntoken=${token}\n`;

test("a commit has the task, the evidence and the user's name, and nothing that git calls clean", async () => {
  const repo = project({ ...ANSWER, settings: settings("old", ""), local: "", tool: "", dos: "one\r\n" });
  const config = {
    "user.name": "A Maintainer",
    "user.email": "m@example.invalid",
    "core.fileMode": "false",
    "core.autocrlf": "true",
  };
  for (const pair of Object.entries(config)) repo.git("config", ...pair);
  repo.git("update-index", "--skip-worktree", "settings");
  repo.git("update-index", "--assume-unchanged", "local");
  repo.write({ settings: settings("old", "mine"), local: "mine\n" });
  chmodSync(path.join(repo.dir, "tool"), 0o755);
  const worker = `${GOOD}; echo '${settings("new", "mine").trim()}' > settings; echo x > tool; printf 'two\\r\\n' >> dos`;
  await repo.until(
    "sh check.sh",
    worker,
    "--task",
    "Correct the answer\n\nIt has been bad for a week.",
    "--run-id=r",
    "--no-control",
  );

  expect((await repo.bl("apply", "--branch", "fix")).code).toBe(0);
  expect(repo.git("log", "--format=%an%n%B", "main..fix")).toMatch(
    /^A Maintainer\nCorrect the answer\n\nIt has been bad for a week.\n\n- sh check.sh passes: .*\n\nRun: r\nLedger-Head: \w{64}\n+$/,
  );
  expect(repo.git("diff", "--numstat", "--summary", "main", "fix")).toBe(
    "1\t1\tanswer\n1\t0\tdos\n1\t1\tsettings\n1\t0\ttool\n",
  );
  expect(repo.git("show", "fix:settings")).toBe(settings("new", ""));

  await repo.bl("apply", "--branch", "worded", "--message", "fix: the answer\n\nCloses nothing.");
  expect(repo.git("log", "-1", "--format=%B", "worded")).toMatch(/^fix: the answer\n\nCloses nothing.\n\nRun: r\n/);

  // Git is set to sign, and has no key to sign with.
  for (const pair of Object.entries({ "commit.gpgSign": "true", "gpg.format": "ssh" })) repo.git("config", ...pair);
  expect(await repo.bl("apply", "--branch", "signed")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("could not sign"),
  });
  expect(repo.git("branch", "--list", "signed")).toBe("");
});

test("in the middle of a merge, the commit concludes it, and no marker is ever committed", async () => {
  const repo = project({ ...ANSWER, notes: "" });
  for (const branch of ["side", "other"]) {
    repo.git("checkout", "--quiet", "-b", branch, "main");
    repo.write({ answer: `${branch}\n`, notes: `${branch}\n` });
    repo.git("commit", "--quiet", "--all", "--message", branch);
  }
  expect(() => repo.git("merge", "side")).toThrow();
  await repo.until("sh check.sh", GOOD, "--no-control");
  expect(await repo.bl("apply", "--branch", "fix")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("still in notes"),
  });
  await repo.until("sh check.sh", `${GOOD}; echo both > notes`, "--no-control");
  expect((await repo.bl("apply", "--branch", "fix")).code).toBe(0);
  expect(repo.git("rev-parse", "fix^@")).toBe(repo.git("rev-parse", "other", "side"));
  expect(repo.git("show", "fix:answer", "fix:notes")).toBe("good\nboth\n");
});

describeWith(["git-lfs"], "behind LFS", () => {
  test("git apply takes the patch, and the branch holds pointers", async () => {
    const repo = project(ANSWER, { env: { PATH: toolPath("git-lfs") } });
    repo.git("lfs", "install", "--local");
    repo.write({
      ".gitattributes": "*.bin filter=lfs diff=lfs merge=lfs -text\n",
      "a.bin": "old\n",
      "same.bin": "same\n",
    });
    repo.git("add", "--all");
    repo.git("commit", "--quiet", "--message=Data");
    await repo.until("sh check.sh", `${GOOD}; echo new > a.bin; echo added > b.bin`, "--no-control");
    const { stdout: input, stderr } = await repo.bl("diff");
    expect(stderr).toContain("a.bin, b.bin as git's filters leave them");
    await repo.bl("apply", "--branch", "fix");
    expect(repo.git("log", "--format=", "--name-only", "main..fix")).toBe("a.bin\nanswer\nb.bin\n");
    expect(repo.git("show", "fix:a.bin")).toMatch(/^version https:.*\noid sha256:/);
    execFileSync("git", ["apply"], { cwd: repo.dir, env: repo.env, input });
    expect(["a.bin", "b.bin", "answer"].map(repo.read)).toEqual(["new\n", "added\n", "good\n"]);
  });
});
