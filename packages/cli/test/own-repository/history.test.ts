// Commands see the checkout's own history, refs and index, and nothing else of its .git.
import { describeWith, project } from "@bounded-loops/test-support";
import { expect, test } from "vitest";
import { checking, gateSaid, MEND, once, shell, workerSaid } from "./answer.ts";

const GIT = "git -c user.name=T -c user.email=t@example.invalid";
const VIEW =
  "git branch -a; git describe --tags; git log --format=%s; git status --porcelain; git diff --name-only main...HEAD";
const EVERY_OBJECT = "git cat-file --batch-all-objects --batch; cat .git/config";

test("worker and gate see the branches, tags, remote refs and index that the person does", async () => {
  const repo = checking(VIEW, { staged: "", unstaged: "" });
  shell(
    repo,
    `${GIT} tag -a v1 -m one; git update-ref refs/remotes/origin/main HEAD; git symbolic-ref refs/remotes/origin/HEAD refs/remotes/origin/main
    git checkout -qb feature; echo 1 > new; git add new; ${GIT} commit -qm Second; echo 1 | tee staged unstaged untracked; git add staged`,
  );
  const own = shell(repo, VIEW);
  const result = await once(repo, `${VIEW}; ${MEND}; echo 2 > unstaged; touch added`);
  expect([workerSaid(repo, result), gateSaid(repo, result)[0]]).toEqual([own, own]);
  // The worker's edits are staged for the gate, but for those to a file that was not.
  expect(gateSaid(repo, result)[1]).toContain("A  added\nM  answer\nM  staged\n M unstaged\n?? untracked\n");
  expect(shell(repo, VIEW)).toBe(own);
});

test("a resume judges against the branches as they were at the start", async () => {
  const repo = checking('[ -n "$(git diff --name-only main...HEAD)" ] || exit 0');
  shell(repo, `git checkout -qb feature; echo worse > answer; ${GIT} commit -qam Second`);
  expect((await once(repo, "touch $BL_LAP")).json.status).toBe("HALT");
  shell(repo, "git branch -f main feature");
  expect((await repo.bl("resume", "--max-iterations=2", "--yes", "--json")).json).toMatchObject({
    status: "HALT",
    laps: 2,
  });
});

test("a shallow clone, and a repository with no commit, have what history there is", async () => {
  const repo = checking("git log --format=%s");
  shell(
    repo,
    `${GIT} commit -qm Second --allow-empty; git clone -q --depth=1 "file://$PWD" ../shallow; rm -rf .git; mv ../shallow/.git .`,
  );
  expect(gateSaid(repo, await once(repo))).toEqual(["Second\n", "Second\n"]);
  const fresh = project({ "check.sh": "git ls-files; test -f new\n" }, { commit: false });
  fresh.git("add", "check.sh");
  expect(gateSaid(fresh, await once(fresh, "touch new"))).toEqual(["check.sh\n", "check.sh\nnew\n"]);
});

describeWith(["bubblewrap"], "the history", () => {
  test("has no stash, no credential and nothing that was amended away, even if an earlier run saw it", async () => {
    const repo = checking(":");
    shell(repo, `echo amended-away > slip; git add slip; ${GIT} commit -qm Slip`);
    expect(workerSaid(repo, await once(repo, EVERY_OBJECT))).toContain("amended-away");
    shell(
      repo,
      `git reset -q --hard HEAD^; echo stashed-away > note; ${GIT} stash -qu; git remote add origin https://me:a-password@example.invalid/r`,
    );
    const said = workerSaid(repo, await once(repo, `${EVERY_OBJECT}; git stash list`));
    expect(said).toContain("Start");
    expect(said).not.toMatch(/amended-away|stashed-away|a-password|stash@/);
  });

  test("is kept beside a held-out file that git never had, and left out once it has", async () => {
    const repo = checking(":");
    repo.write({ "hidden.sh": "the-held-out-text\n" });
    const look = async () =>
      workerSaid(
        repo,
        await once(repo, `git log --format=%s; { ${EVERY_OBJECT}; } | grep -ac held-out-text`, "--held-out=hidden.sh"),
      );
    expect(await look()).toBe("Start\n0\n");
    shell(
      repo,
      `cp hidden.sh earlier-name; git add earlier-name; ${GIT} commit -qm Add; git rm -q earlier-name; ${GIT} commit -qm Remove`,
    );
    expect(await look()).toBe("The base of this run\n0\n");
  });

  test("that is left out gives no free pass to a gate that needs it", async () => {
    const repo = checking('[ -n "$(git diff --name-only main...HEAD)" ] || exit 0', { "hidden.sh": "" });
    shell(repo, `git checkout -qb feature; echo worse > answer; ${GIT} commit -qam Second`);
    expect(await once(repo, MEND, "--held-out=hidden.sh")).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("needs git's history"),
    });
  });
});
